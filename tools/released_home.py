"""Plays the game to leave a home with a file of every stored kind: `python -m tools.released_home`.

Run it for a release. The home goes to tests/storage/released/VERSION, and every later version must open it.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest

from tests.ui.driver import Driver
from waizards.campaign.rules.state import Phase
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.workshop.request import PageRequest

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = (
    "match kiter brawler --level duel --seed 1 --seconds 3 --record {home}/replays/duel.replay",
    "evolve --out {home}/runs/run-1 --from waizard1 --against kiter --level duel --seed 1 --generations 2",
    "trials first_steps tests/trials/solutions/first_steps.txt",
)


def write_a_script(game: Driver) -> None:
    """Save a new script, and leave unsaved edits to it."""
    game.app.go("Workshop")
    game.step(2)
    type_in_dialog(game, "Ctrl+N", "mine")
    game.click(game.app.ui.pixel(game.tab.page.document.editor.pane.text_area.centre))
    game.press("Ctrl+End")
    game.type("# Not saved yet.")


def paint_a_level(game: Driver) -> None:
    """Save a new level, and leave unsaved edits to it."""
    game.app.go(PageRequest("Levels"))
    game.step(2)
    type_in_dialog(game, "Ctrl+S", "moat")
    game.click(game.tab.page.canvas.camera.tile_rect(6, 3).center)


def type_in_dialog(game: Driver, key: str, text: str) -> None:
    game.press(key)
    game.step()
    game.type(text)
    game.press("Enter")
    game.step(2)


def play_campaigns(game: Driver) -> None:
    """Play one campaign to its end, and another to its second round."""
    begin(game, 1)
    while game.tab.running:
        move_on(game)
    begin(game, 2)
    while game.tab.running.round < 2:
        move_on(game)


def begin(game: Driver, seed: int) -> None:
    game.app.go(CampaignRequest(seed=seed))
    game.wait(lambda: game.tab.running)


def move_on(game: Driver) -> None:
    session = game.tab.session
    stage = session.phase_key
    if session.campaign.phase is Phase.SHOP:
        game.press("1")
    session.moving_on = True
    game.wait(lambda: session.phase_key != stage)


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    kept = ROOT / "tests" / "storage" / "released" / version
    if kept.exists():
        sys.exit(f"{kept} is what that release wrote, and is never replaced. Raise the version first.")
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        for command in COMMANDS:
            words = [word.format(home=home) for word in command.split()]
            subprocess.run([sys.executable, "-m", "waizards", *words], cwd=ROOT, check=True)
        game = Driver(patch)
        game.press("M")
        for activity in (write_a_script, paint_a_level, play_campaigns):
            activity(game)
        if problems := game.app.save():
            sys.exit("\n".join(problems))
        game.app.close()
        for name in "worth.json", "places.json":  # As `waizards fit` wrote them.
            shutil.copy(ROOT / "resources" / "campaign" / name, home)
        shutil.copytree(home, kept)
    print(f"Wrote {kept}")


if __name__ == "__main__":
    main()
