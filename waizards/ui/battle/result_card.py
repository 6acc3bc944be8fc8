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
FIGURES = {
    column.title: column
    for column in (
        Column("Score", 56, "right"),
        Column("Alive", 52, "right"),
        Column("Kills", 48, "right"),
        Column("Deaths", 60, "right"),
        Column("Dealt", 60, "right", "Blows dealt to enemies, in full even where they had less health left"),
        Column("Health", 60, "right", "Full health. With any that it got back, that is Taken plus Left"),
        Column("Healed", 60, "right", "Health got back by healing"),
        Column("Revived", 66, "right", "Health got back by returning to the field"),
        Column("Taken", 60, "right", "Health lost to enemies, the bleed and falls"),
        Column("Left", 52, "right", "Health at the end"),
    )
}


class ResultCard:
    """The card lists the teams from the winner down to the first to fall, or by their scores."""

    def __init__(self, match: MatchSource, names: Sequence[str] = ()) -> None:
        self.report, self.scene = match.forecast(), match.scene
        self.teams, self.rules_notice = self.report.teams, rules_notice(match.spellbook)
        self.names = list(names) or [team_name(match.scene, team) for team in range(len(self.teams))]
        lasted = [0.0] * len(self.teams)
        for wizard in self.report.wizards:
            lasted[wizard.team] = max(lasted[wizard.team], wizard.died or math.inf)
        self.order = sorted(range(len(self.teams)), key=lambda team: -lasted[team])
        self.is_scored = self.scene.mode.is_scored
        if self.is_scored:
            self.order.sort(key=lambda team: (team != self.report.winner, team))
        self.figures = [self._figures_of(team) for team in range(len(self.teams))]
        unused = {"Alive"} if self.is_scored else {"Score", "Deaths", "Revived"}
        if not any(figures["Healed"] for figures in self.figures):
            unused.add("Healed")
        self._shown = [column for title, column in FIGURES.items() if title not in unused]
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
        columns = [Column("Side", 0 if self.is_scored else 152), *self._shown]
        columns += [] if self.is_scored else [Column("", 8), Column("Died of")]
        for place, cells in table(ui, inside, self._scroll, columns, len(self.order), ROW_HEIGHT):
            self._draw_side(ui, cells, self.order[place])
        return card, foot

    def _figures_of(self, team: int) -> dict[str, int]:
        side, wizards = self.teams[team], [each for each in self.report.wizards if each.team == team]
        regained = sum(wizard.regained for wizard in wizards)
        # Healing goes only to allies, so what a team gave is what it got, but for rounding.
        healed = min(sum(wizard.healed for wizard in wizards), regained) if self.is_scored else regained
        return {
            "Score": self.report.scores[team] if self.is_scored else 0,
            "Alive": side.alive,
            "Kills": side.kills,
            "Deaths": sum(wizard.deaths for wizard in wizards),
            "Dealt": side.dealt,
            "Health": side.health,
            "Healed": healed,
            "Revived": regained - healed,
            "Taken": side.lost,
            "Left": side.left,
        }

    def _how_it_ended(self) -> str:
        report, scene = self.report, self.scene
        when = f"{clock(report.ticks)} on {scene.level.name}"
        if not self.is_scored:
            return f"After {when}"
        high, low = sorted(report.scores, reverse=True)
        if high >= scene.winning_score:
            return f"Won on score, {high} to {low}, after {when}"
        if high > low:
            return f"Ahead on score, {high} to {low}, when time ran out at {when}"
        first = "" if report.winner == NOBODY else ", but there first,"
        return f"Level at {high} all{first} when time ran out at {when}"

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        winner = self.report.winner
        if winner != NOBODY:
            player = next(player for player in self.scene.players if player.team == winner)
            picture = partial(portrait, player.look, winner, basic=player.loadout.basic)
            ui.picture(box.cut_left(64, 12), picture)
        box.cut_right(32)
        verdict = "A draw" if winner == NOBODY else f"Victory for {self.names[winner]}"
        ui.text(box.cut_top(38), verdict, theme.GOLD, Face.TITLE, 26)
        ui.text(box.cut_top(20), self._how_it_ended(), theme.QUIET)

    def _draw_side(self, ui: Ui, cells: list[Box], team: int) -> None:
        name, *figures = cells
        ui.picture(name.cut_left(16, 6), partial(team_badge, team))
        ui.text(name, self.names[team], theme.GOLD if team == self.report.winner else theme.TEXT)
        for cell, column in zip(figures, self._shown, strict=False):
            figure = self.figures[team][column.title]
            ui.text(cell, f"{figure:,}", theme.TEXT if figure else theme.FAINT, align="right")
        if not self.is_scored:
            self._draw_causes(ui, cells[-1], team)

    def _draw_causes(self, ui: Ui, causes: Box, team: int) -> None:
        deaths = ", ".join(
            cause_of_death(cause, spell) + (f" ({count})" if count > 1 else "")
            for cause, spell, count in self.teams[team].deaths
        )
        ui.text(causes, deaths, theme.QUIET)
        ui.tip(causes, deaths)
