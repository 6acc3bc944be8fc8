"""Draws the figures beside each block: how often it fired and decided, and what it is worth."""

from waizards.analysis.statistics import Estimate
from waizards.ui import theme
from waizards.ui.screens.workshop.scripts.win_rate_job import WinRateJob
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui
from waizards.ui.win_rate_display import gain_style, gain_text

COLUMNS = {
    "times": "How often the condition held for one wizard in a match, and how often the action was taken.",
    "worth": "How many points of win rate the script would lose without it. Grey may be luck.",
}
WIDTH = 48 * len(COLUMNS) + 6


def draw_headings(ui: Ui, box: Box) -> None:
    for (name, about), cell in zip(COLUMNS.items(), _cells(box), strict=True):
        ui.text(cell, name, theme.QUIET, align="right")
        ui.tip(cell, about, title="For each block")
        ui.fill(Box(cell.right + 3, cell.y + 4, 1, cell.height - 8), theme.LINE)


def draw_figures(job: WinRateJob, ui: Ui, box: Box, line: int) -> None:
    report, diagnostics = job.report, job.editor.diagnostics
    if not (report and diagnostics and line in diagnostics.blocks_by_line):
        return
    block, (times, worth) = diagnostics.blocks_by_line[line], _cells(box)
    opens = line == diagnostics.spans[block][0]
    if block in report.left_out:
        ui.text(times, "out" if opens else "", theme.FAINT, align="right")
        ui.tip(box, "This member does not play: the team has too few places.")
        return
    if not report.fired[block]:
        ui.text(times, "never" if opens else "", theme.GOLD, align="right")
        ui.tip(box, "Its condition did not hold once in all these matches.")
        return
    fired, decided = _count(report.fired[block]), _count(report.decided[block])
    figure, colour = (fired, theme.QUIET) if opens else (decided, theme.FAINT)
    ui.text(times, figure, colour, Face.CODE, align="right")
    about = f"For one wizard in a match it fires {fired} times, and has the last word {decided} times."
    for change in job.deletion_gains[block : block + 1]:
        gain = Estimate(-change.value, -change.high, -change.low)
        if opens:
            ui.text(worth, gain_text(gain.value), gain_style(gain).colour, Face.CODE, align="right")
        about += f" Deleting it would change the win rate by {gain_text(change.value)} points."
    ui.tip(box, about)


def _cells(box: Box) -> list[Box]:
    return box.inset().cut_left(box.width - 6).columns(len(COLUMNS), 0)


def _count(times: float) -> str:
    return f"{times:.0f}" if times >= 9.95 or not times else f"{times:.1f}" if times >= 0.05 else "<0.1"
