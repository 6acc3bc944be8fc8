"""Times the Campaign tab: `python -m benchmarks.shop [SEED [FIRST_ROUND LAST_ROUND]]`.

Takes the advice through those rounds, at 60 frames a second. By default they are a boss's and a relic's, with
full boards. A wait runs from the key press to the end of the first frame that shows the answer. At some shops
a hurried player also changes the outlook while the advisor is still checking. Without a display, set
SDL_VIDEODRIVER=dummy.
"""

import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pygame

from waizards.campaign.ai.advisor import first_advice, follow
from waizards.campaign.rules.battles import CHANCE_STEPS
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Campaign, Phase
from waizards.campaign.saves import save_campaign
from waizards.campaign.session import new_campaign, start_next_round
from waizards.ui.app import App
from waizards.ui.screens.campaign.battle_scene import BattleScene
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.campaign.shop import Shop
from waizards.ui.screens.campaign.summary import SummaryScene

BATTLE_FRAMES = 90  # Watched before the rest is skipped.
HURRIED_EVERY = 8  # Shops.
HURRIED_FRAMES = 10  # Between the two keys.


class Player:
    def __init__(self) -> None:
        self.app, self.clock = App(CampaignRequest()), pygame.Clock()
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.shops = 0

    @property
    def scene(self) -> object:
        return getattr(self.app.tabs.get("Campaign"), "scene", None)

    def frame(self) -> None:
        self.clock.tick(60)
        before, began = self.scene, time.thread_time()
        self.app.next_frame(1 / 60)
        kind = type(before).__name__ if self.scene is before else "first"
        if before:
            self.seconds[f"CPU of a {kind} frame"].append(time.thread_time() - began)

    def wait(self, until: Callable[[], object]) -> None:
        while not until():
            self.frame()

    def take_advice(self, shop: Shop) -> None:
        def is_refined() -> bool:
            return bool(shop.advisor.advice and shop.advisor.advice.refined)

        self.wait(is_refined)
        self.shops += 1
        if self.shops % HURRIED_EVERY == 0:
            self.hurry(shop)
            self.wait(is_refined)
        self.app.ui.controls.press("A")
        began, before = time.perf_counter(), shop.session.campaign
        self.wait(lambda: shop.session.campaign is not before or shop.session.moving_on)
        if shop.session.moving_on:
            self.wait(lambda: self.scene is not shop)
            self.seconds["wait for the battle"].append(time.perf_counter() - began)
        awaited = {"first advice": lambda: shop.advisor.advice, "refined advice": is_refined}
        if shop.session.campaign.player.board != before.player.board:
            awaited["first win chance"] = lambda: shop.chance.battles
            awaited["refined win chance"] = lambda: shop.chance.battles == sum(CHANCE_STEPS)
        while awaited and self.scene is shop:
            for name in [name for name, shown in awaited.items() if shown()]:
                self.seconds[f"wait for {name}"].append(time.perf_counter() - began)
                del awaited[name]
            self.frame()

    def hurry(self, shop: Shop) -> None:
        """Change the outlook and change it back, the second time while the workers are busy."""
        self.app.ui.controls.press("O")
        for _ in range(HURRIED_FRAMES):
            self.frame()
        self.app.ui.controls.press("O")
        began = time.perf_counter()
        self.frame()
        self.wait(lambda: shop.advisor.advice)
        self.seconds["wait for first advice, hurried"].append(time.perf_counter() - began)

    def skip(self, battle: BattleScene) -> None:
        for frame in range(BATTLE_FRAMES + 30):
            if frame == BATTLE_FRAMES:
                self.app.ui.controls.press("Enter")
            self.frame()
        self.app.ui.controls.press("Enter")
        began = time.perf_counter()
        self.wait(lambda: self.scene is not battle)
        self.seconds["wait for the next round"].append(time.perf_counter() - began)


def played_until(seed: int, round: int) -> Campaign:
    """Return a campaign that has followed the advisor's first guesses up to that round."""
    campaign = new_campaign(seed)
    while campaign.round < round and campaign.phase is Phase.SHOP:
        option = first_advice(campaign).best
        campaign = follow(campaign, option)
        if option.fights:
            campaign = start_next_round(fight(campaign))
    return campaign


def main(seed: int = 1, first_round: int = 8, last_round: int = 9) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["WAIZARDS_HOME"] = home
        save_campaign(played_until(seed, first_round))
        player = Player()
        player.wait(lambda: player.scene)
        while (
            not isinstance(scene := player.scene, SummaryScene) and scene.session.campaign.round <= last_round
        ):
            player.take_advice(scene) if isinstance(scene, Shop) else player.skip(scene)
        player.app.save()
        player.app.close()
    print(f"{'ms':32}{'count':>7}{'median':>8}{'95%':>8}{'99%':>8}{'worst':>8}")
    for name, seconds in sorted(player.seconds.items()):
        figures = "".join(f"{1000 * figure:8.1f}" for figure in np.percentile(seconds, [50, 95, 99, 100]))
        print(f"{name:32}{len(seconds):7}{figures}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
