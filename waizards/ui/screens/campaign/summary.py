"""Sums up a finished campaign: the player's place, last board, relics, battles and damage by unit."""

from collections.abc import Callable

from waizards.campaign.rules.relics import MOST_RANK, RANKS
from waizards.campaign.rules.state import PLAYER, Campaign
from waizards.campaign.rules.units import OwnedUnit
from waizards.campaign.saves import summary
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battlefield.sky import sky
from waizards.ui.battlefield.tile_painter import chance
from waizards.ui.screens.campaign.relic_cards import RELIC_SIZE, draw_relics
from waizards.ui.screens.campaign.round_result import VERDICTS
from waizards.ui.screens.campaign.standings import draw_standings
from waizards.ui.screens.campaign.status_bar import difficulty_text
from waizards.ui.screens.campaign.unit_drawing import (
    StandingUnit,
    draw_opponent_face,
    draw_portrait,
    draw_units,
    ordinal,
    painter_at,
    title_of,
)
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, meter, panel

DAMAGE_ROWS = 6
FIREWORKS = 5
RESULT_COLOURS = {0: theme.HEALTH, 1: theme.DANGER, None: theme.QUIET}


class SummaryScene:
    def __init__(self, campaign: Campaign, leave: Callable[[], object]) -> None:
        self.campaign, self.leave = campaign, leave
        self.run = summary(campaign)
        self.shown = PLAYER  # Whose last board is on show.

    def draw(self, ui: Ui, box: Box) -> None:
        if self.shown != PLAYER and ui.escaped("your board"):
            self.shown = PLAYER
        left = box.cut_left(232, 8)
        if button(ui, left.cut_bottom(48, 8), "Play again", key="Enter", style="primary"):
            self.leave()
        inside = panel(ui, left, "Standings", padding=8)
        clicked = draw_standings(ui, inside, self.campaign, self.shown or None)
        self.shown = self.shown if clicked is None else clicked
        battles, damage = box.cut_bottom(min(256, box.height * 0.45), 8).columns(2)
        self._draw_last_board(ui, box)
        self._draw_battles(ui, panel(ui, battles, "Your battles"))
        self._draw_damage(ui, panel(ui, damage, "Damage dealt"))

    def _draw_last_board(self, ui: Ui, box: Box) -> None:
        run, seat = self.run, self.campaign.seats[self.shown]
        with ui.clipped(box):
            ui.surface.blit(sky(ui.rect(box).size), ui.rect(box))
            if run.place == 1:
                _draw_fireworks(ui, box)
        ui.rounded(box, None, theme.RAISED, radius=0)
        box = box.inset(16)
        title = "Champion!" if run.place == 1 else f"You came {ordinal(run.place)}"
        ui.text(box.cut_top(60), title, theme.GOLD, Face.TITLE, 46, "centre")
        counts = (run.rounds, "round"), (run.wins, "win"), (run.losses, "loss", "losses")
        words = ", ".join(counted(*count) for count in (*counts, (run.merges, "merge")))
        line = box.cut_top(24)
        ui.text(line, f"{difficulty_text(run.difficulty, run.rank)}: {words}.", size=16, align="centre")
        ui.tip(line, f"Seed {run.seed}")
        if run.place == 1 and run.rank < MOST_RANK:
            opened = f"Rank {run.rank + 1} is open: {RANKS[run.rank].text}"
            ui.text(box.cut_top(22), opened, theme.GOLD, align="centre")
        side = int(self.shown != PLAYER)
        whose = "Your" if self.shown == PLAYER else f"{seat.name}'s"
        caption = f"{whose} last board" + " and relics" * bool(seat.relics)
        foot = box.cut_bottom(RELIC_SIZE)
        foot = foot.centred(ui.measure(caption) + 10 + (RELIC_SIZE + 2) * len(seat.relics), RELIC_SIZE)
        ui.text(foot.cut_left(ui.measure(caption), 10), caption, theme.QUIET)
        draw_relics(ui, foot, seat.relics, side)
        tile = min(96, box.height / 1.3, box.width / 1.25 / max(1, len(seat.board)))
        row = box.centred(len(seat.board) * tile * 1.25, tile).columns(len(seat.board), tile / 4)
        units = list(map(StandingUnit, row, seat.board))
        draw_units(ui, units, seat, side)
        for each in units:
            ui.tip(each.tile, title_of(each.unit))

    def _draw_battles(self, ui: Ui, box: Box) -> None:
        battles = self.campaign.player_battles
        across = max(7, -(-len(battles) // 3))
        places = [place for line in box.rows(3, 4) for place in line.columns(across, 4)]
        for battle, place in zip(battles, places, strict=False):
            ink = RESULT_COLOURS[battle.winner]
            rival = battle.pairing.boss or self.campaign.seats[battle.pairing.seats[1]].name
            ui.rounded(place, theme.mix(theme.PANEL, ink, 0.2), theme.mix(theme.PANEL, ink, 0.6))
            cost = f" It cost {battle.losses[0]} life." if battle.losses[0] else ""
            about = f"{VERDICTS[battle.winner][0]} against {rival}.{cost}"
            ui.tip(place, about, title=f"Round {battle.round}")
            words = f"-{battle.losses[0]}" if battle.losses[0] else "won"
            ui.text(place.cut_bottom(20), words, ink, align="centre")
            draw_opponent_face(ui, place.inset(2).moved(0, 2), self.campaign, battle.pairing)

    def _draw_damage(self, ui: Ui, box: Box) -> None:
        for (name, dealt), line in zip(self.run.dealt, box.rows(DAMAGE_ROWS, 0), strict=False):
            draw_portrait(ui, line.cut_left(32, 6), OwnedUnit(name))
            ui.text(line.cut_left(100), name)
            ui.text(line.cut_right(56, 8), f"{dealt:,}", align="right")
            share = ui.ease(("damage", name), dealt / max(1, self.run.dealt[0][1]), start=0, rate=5)
            meter(ui, line.centred(line.width, 10), share, team_colour(0), theme.DARK)


def _draw_fireworks(ui: Ui, box: Box) -> None:
    ui.animate()
    for rocket in range(FIREWORKS):
        whole, share = divmod(ui.time / 1.8 + rocket / FIREWORKS, 1)
        seed = int(whole) * FIREWORKS + rocket
        spot = Box(box.x + box.width * chance(seed), box.y + box.height * chance(seed, 1) * 0.6, 32, 32)
        painter_at(ui, spot).sparks(0, team_colour(seed), share, seed, 40, 2.6, fall=1.2)
