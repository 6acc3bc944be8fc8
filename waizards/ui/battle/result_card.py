"""Draws the card that shows a match's result."""

import math
from collections.abc import Sequence
from functools import partial

from waizards.sim.frames import NOBODY
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.art import portrait, team_badge
from waizards.ui.battle.playback import MatchSource
from waizards.ui.battle.wording import cause_of_death, clock, team_name
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Column, Scroll, Ui, table

CARD_DELAY = 1.0  # Seconds, so that the last blow is seen first.
ROW_HEIGHT = 28
MOST_ROWS = 6
COLUMNS = (
    Column("Side", 152),
    Column("Alive", 52, "right"),
    Column("Kills", 48, "right"),
    Column("Dealt", 60, "right", "Blows dealt to enemies, in full even where they had less health left"),
    Column("Health", 60, "right", "Full health: what was taken, plus what is left"),
    Column("Taken", 60, "right", "Health lost to enemies, the bleed and falls"),
    Column("Left", 52, "right", "Health at the end"),
    Column("", 8),
    Column("Died of"),
)


class ResultCard:
    """The card lists the teams from the winner down to the first to fall."""

    def __init__(self, match: MatchSource, names: Sequence[str] = ()) -> None:
        self.report, self.scene = match.forecast(), match.scene
        self.teams, self.rules_notice = self.report.teams, rules_notice(match.spellbook)
        self.names = list(names) or [team_name(match.scene, team) for team in range(len(self.teams))]
        lasted = [0.0] * len(self.teams)
        for wizard in self.report.wizards:
            lasted[wizard.team] = max(lasted[wizard.team], wizard.died or math.inf)
        self.order = sorted(range(len(self.teams)), key=lambda team: -lasted[team])
        self._scroll = Scroll()

    def draw(self, ui: Ui, field: Box, footer: float = 0) -> tuple[Box, Box]:
        """Draw the card centred on the field. Return its box, and a box `footer` high for buttons."""
        height = 136 + ROW_HEIGHT * min(MOST_ROWS, len(self.teams)) + (footer and footer + 12)
        width = min(720, field.width - 16)
        notice_height = ui.paragraph_height(self.rules_notice, width - 40) + 8 if self.rules_notice else 0
        card = field.centred(width, min(height + notice_height, field.height - 16))
        card = card.moved(0, ui.ease(self, 0, start=24))
        ui.rounded(card, theme.PANEL, theme.mix(theme.LINE, theme.GOLD, 0.5), radius=12)
        inside = card.inset(20, 16)
        foot = inside.cut_bottom(footer, 12 if footer else 0)
        self._draw_verdict(ui, inside.cut_top(64, 12))
        if self.rules_notice:
            ui.paragraph(inside.cut_top(notice_height), self.rules_notice, theme.GOLD)
        for place, cells in table(ui, inside, self._scroll, COLUMNS, len(self.order), ROW_HEIGHT):
            self._draw_side(ui, cells, self.order[place])
        return card, foot

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        winner = self.report.winner
        if winner != NOBODY:
            player = next(player for player in self.scene.players if player.team == winner)
            picture = partial(portrait, player.look, winner, basic=player.loadout.basic)
            ui.picture(box.cut_left(64, 12), picture)
        box.cut_right(32)
        verdict = "A draw" if winner == NOBODY else f"Victory for {self.names[winner]}"
        ui.text(box.cut_top(38), verdict, theme.GOLD, Face.TITLE, 26)
        ui.text(box.cut_top(20), f"After {clock(self.report.ticks)} on {self.scene.level.name}", theme.QUIET)

    def _draw_side(self, ui: Ui, cells: list[Box], team: int) -> None:
        side, (name, *figures, _, causes) = self.teams[team], cells
        ui.picture(name.cut_left(16, 6), partial(team_badge, team))
        ui.text(name, self.names[team], theme.GOLD if team == self.report.winner else theme.TEXT)
        totals = side.alive, side.kills, side.dealt, side.health, side.lost, side.left
        for cell, figure in zip(figures, totals, strict=True):
            ui.text(cell, f"{figure:,}", theme.TEXT if figure else theme.FAINT, align="right")
        deaths = ", ".join(
            cause_of_death(cause, spell) + (f" ({count})" if count > 1 else "")
            for cause, spell, count in side.deaths
        )
        ui.text(causes, deaths, theme.QUIET)
        ui.tip(causes, deaths)
