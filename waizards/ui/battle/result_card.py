"""Draws the card that shows a match's result beside the field."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

from waizards.sim.frames import NOBODY, Cause
from waizards.spellbook.differences import rules_notice
from waizards.ui import theme
from waizards.ui.art import portrait, team_badge
from waizards.ui.battle.playback import MatchSource
from waizards.ui.battle.wording import cause_of_death, clock, level_title, team_name
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Scroll, Ui
from waizards.ui.widgets.scrolling import BAR_WIDTH

CARD_DELAY = 1.0  # Seconds, so that the last blow is seen first.
LINE_HEIGHT = 20
TIPS = {
    "Dealt": "Blows dealt to enemies, in full even where they had less health left",
    "Taken": "Health lost to enemies, the bleed and falls",
    "Left": "Health at the end",
}


class ResultCard:
    """The card lists the teams from the winner down to the first to fall, or by their scores."""

    def __init__(self, match: MatchSource) -> None:
        self.report, self.scene = match.forecast(), match.scene
        self.teams, self.rules_notice = self.report.teams, rules_notice(match.spellbook)
        self.names = [team_name(match.scene, team) for team in range(len(self.teams))]
        lasted = [0.0] * len(self.teams)
        for wizard in self.report.wizards:
            lasted[wizard.team] = max(lasted[wizard.team], wizard.died or math.inf)
        self.order = sorted(range(len(self.teams)), key=lambda team: -lasted[team])
        self.is_scored = self.scene.mode.is_scored
        if self.is_scored:
            self.order.sort(key=lambda team: (team != self.report.winner, team))
        self.figures = [self._figures_of(team) for team in range(len(self.teams))]
        counts = ("Score", "Kills", "Deaths") if self.is_scored else ("Alive", "Kills")
        self._columns = (*counts, "Dealt", "Taken", "Left")
        self._details = [
            ("" if self.is_scored else _causes_line(side.deaths)) + _health_sum(figures)
            for side, figures in zip(self.teams, self.figures, strict=True)
        ]
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box, footer: float) -> Box:
        """Fill the box with the card, and return a box `footer` high for buttons."""
        glow = ui.ease(self, 0, start=0.3, rate=4)
        ui.rounded(box, theme.mix(theme.PANEL, theme.GOLD, glow), theme.GOLD, radius=8)
        inside = box.inset(12)
        foot = inside.cut_bottom(footer, 8)
        self._draw_verdict(ui, inside)
        ui.paragraph(inside, self.rules_notice, theme.GOLD, gap=4)
        width = inside.width - BAR_WIDTH
        head = inside.cut_top(LINE_HEIGHT, 2).cut_left(width)
        for title, cell in zip(self._columns, self._cells(head), strict=True):
            ui.text(cell, title, theme.QUIET, size=13, align="right")
            ui.tip(cell, TIPS.get(title, ""))
        heights = [
            2 * LINE_HEIGHT + 12 + ui.paragraph_height(self._details[team], width - 12, size=13)
            for team in self.order
        ]
        with self._scroll.area(ui, inside, sum(heights)) as content:
            for team, height in zip(self.order, heights, strict=True):
                if ui.shows(place := content.cut_top(height).cut_left(width).inset(0, 2)):
                    self._draw_side(ui, place, team)
        return foot

    def _cells(self, line: Box) -> list[Box]:
        return line.inset().cut_left(line.width - 6).columns(len(self._columns), 0)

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
        when = f"{clock(report.ticks)} on {level_title(scene.level.name)}"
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
        """Draw who won and how, in room cut off the top of the box."""
        winner, words = self.report.winner, box.inset()
        if winner != NOBODY:
            player = next(player for player in self.scene.players if player.team == winner)
            picture = partial(portrait, player.look, winner, basic=player.loadout.basic)
            ui.picture(words.cut_left(48, 8).cut_top(48), picture)
        verdict = "A draw" if winner == NOBODY else f"Victory for {self.names[winner]}"
        ui.paragraph(words, verdict, theme.GOLD, Face.TITLE, 18)
        ui.paragraph(words, self._how_it_ended(), theme.QUIET)
        box.cut_top(max(48, words.y - box.y), 4)

    def _draw_side(self, ui: Ui, box: Box, team: int) -> None:
        figures = self.figures[team]
        ui.rounded(box, theme.RAISED)
        box = box.inset(0, 4)
        name = box.cut_top(LINE_HEIGHT).inset(6, 0)
        ui.picture(name.cut_left(16, 6), partial(team_badge, team))
        ui.text(name, self.names[team], theme.GOLD if team == self.report.winner else theme.TEXT, Face.STRONG)
        for title, cell in zip(self._columns, self._cells(box.cut_top(LINE_HEIGHT)), strict=True):
            ui.text(cell, f"{figures[title]:,}", theme.TEXT if figures[title] else theme.FAINT, align="right")
        ui.paragraph(box.inset(6, 0), self._details[team], theme.QUIET, size=13)


def _causes_line(deaths: Iterable[tuple[Cause, str, int]]) -> str:
    causes = [cause_of_death(cause, spell) + f" ({count})" * (count > 1) for cause, spell, count in deaths]
    return f"Died of: {', '.join(causes)}\n" if causes else ""


def _health_sum(figures: Mapping[str, int]) -> str:
    """Show how a side's health adds up."""
    had = (
        f"{figures[title]:,} {title.lower()}" for title in ("Health", "Healed", "Revived") if figures[title]
    )
    return f"{' + '.join(had)} = {figures['Taken']:,} taken + {figures['Left']:,} left"
