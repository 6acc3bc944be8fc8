"""Judges, after a reload, whether the new version of a script is better than the one that it replaced."""

from waizards.analysis.statistics import Estimate
from waizards.analysis.win_rate import WinRateReport, measure_win_rate
from waizards.jobs.worker_pool import Job, Workers
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, Lineup, largest_team, line_up
from waizards.sim.script_slot import ScriptSlot
from waizards.ui import theme
from waizards.ui.battle.wording import script_title
from waizards.ui.widgets import Box, Ui, banner
from waizards.ui.win_rate_display import gain_style, gain_text

MATCHES = 2000


class ReloadComparison:
    """Both versions play the opponents on screen, from both sides and on the same seeds.

    A script that has no opponent but itself plays against its previous version.
    """

    def __init__(self, workers: Workers, lineup: Lineup, before: Fighter, after: Script) -> None:
        self.name = script_title(before.name)
        self.has_opponents = any(fighter.script not in after.wizards for fighter in lineup.fighters)
        if self.has_opponents:
            team = [team[0].name for team in lineup.teams].index(before.name)
            slot = ScriptSlot.for_whole_team(lineup, team)
            self.opponent = script_title(slot.opponent_name) if len(lineup.teams) == 2 else "the others"
        else:
            size = min(len(lineup.teams[0]), largest_team(lineup.level, 2))
            slot = ScriptSlot.for_whole_team(line_up(lineup.level, [before, before], size, lineup.rules))
            self.opponent = "the previous version"
        baseline = before.script if self.has_opponents else after
        texts = source_text(after), source_text(baseline)
        self.job: Job[WinRateReport] = workers.start(measure_win_rate, [slot], *texts, MATCHES)

    def draw(self, ui: Ui, box: Box) -> bool:
        """Draw the result in room cut off the top of the box. Return True when it is clicked away."""
        report = self.job.value
        gain = self._gain(report) if report else None
        if report is None or gain is None:
            waiting = f"Playing the new {self.name} against {self.opponent}…"
            return ui.clicked(banner(ui, box, self.job.error or waiting, theme.QUIET, "swords"))
        word, colour, glyph = gain_style(gain)
        text = f"{word}: the new {self.name} wins {report.rate.value:.0%} against {self.opponent}."
        if self.has_opponents:
            text += f" The old one wins {max(0, report.rate.value - gain.value):.0%}."
        note = banner(ui, box, text, colour, glyph)
        ui.tip(
            note,
            f"{report.matches:,} matches on this level, from both sides; a draw counts half.\n"
            f"95% interval of the gain: {gain_text(gain.low)} to {gain_text(gain.high)} points.\n"
            "Click to dismiss.",
        )
        return ui.clicked(note)

    def _gain(self, report: WinRateReport) -> Estimate | None:
        return report.change if self.has_opponents else Estimate(*(figure - 0.5 for figure in report.rate))
