"""Runs evolution on the edited script, and offers the result to accept or refuse."""

from waizards.errors import counted
from waizards.evolution.improve import Comparison, Improvement, improve
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Job, Workers
from waizards.sim.script_slot import Slots
from waizards.sim.seeds import chosen_seed
from waizards.ui import theme
from waizards.ui.battle.wording import level_title
from waizards.ui.editor.buffer import Buffer
from waizards.ui.script_diff import DiffListing
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Dialog, Ui, button, meter, toggle
from waizards.ui.win_rate_display import draw_rules_notice, gain_style, gain_text, rate_colour

SECONDS = 20


class ImproveDialog(Dialog):
    title = "Improve this"
    size = 840, 672

    def __init__(self, workers: Workers, slots: Slots, other_slots: Slots, buffer: Buffer) -> None:
        self.slots, self.other_slots, self.buffer = slots, other_slots, buffer
        self.keep_loadout, self.all_levels, self.seed = True, True, chosen_seed()
        self._job: LatestJob[Improvement] = LatestJob(workers)
        self._difference = DiffListing()

    def close(self, ui: Ui) -> None:
        super().close(ui)
        self._job.forget()

    def draw(self, ui: Ui, box: Box) -> None:
        if self not in ui.dialogs:  # Its cross was clicked on this frame.
            return
        text, foot = self.buffer.text, self.footer_line(box)
        others = self.other_slots if self.all_levels else ()
        job = self._job.ask(improve, self.slots, text, SECONDS, self.keep_loadout, self.seed, others)
        offer = job.value.text if job.value else text
        accepted = self.footer(ui, box, "Accept", enabled=offer != text)
        if button(ui, foot.cut_left(112, 16), "Try again", glyph="dice", tip="Start afresh, with other luck"):
            self.seed = chosen_seed()
        if not self.slots[0].locked:
            self.keep_loadout = toggle(ui, foot.cut_left(160, 16), "Keep my loadout", self.keep_loadout)
        if self.other_slots:
            tip = "Bred on one level alone, a script may do worse on the others"
            self.all_levels = toggle(ui, foot.cut_left(148), "Several levels", self.all_levels, tip=tip)
        _draw_progress(ui, box.cut_top(52, 4), job, found=offer != text)
        self._draw_figures(ui, box, job.value, others, found=offer != text)
        self._difference.draw(ui, box, text, offer)
        if accepted:
            self.close(ui)
            self.buffer.rewrite(offer)

    def _draw_figures(self, ui: Ui, box: Box, best: Improvement | None, others: Slots, found: bool) -> None:
        """Say where the figures were measured and how sure they are, in lines cut off the box's top."""
        lineup, first, second = self.slots[0].lineup, box.cut_top(22), box.cut_top(22, 8)
        draw_rules_notice(ui, box, lineup.rules.spellbook)
        if best is None:
            return
        levels = {slot.lineup.level for slot in (*self.slots, *others)}
        where = f"On {counted(len(levels), 'level')}" if others else f"On {level_title(lineup.level.name)}"
        _draw_comparison(ui, first, where, best.overall, found)
        if others:
            _draw_comparison(ui, second, f"Here on {level_title(lineup.level.name)}", best.on_screen, found)


def _draw_comparison(ui: Ui, box: Box, where: str, comparison: Comparison, found: bool) -> None:
    gain, (word, colour, _) = comparison.gain, gain_style(comparison.gain)
    rates = f"{comparison.before:.0%}" + (f" now, {comparison.after:.0%} with the changes" if found else "")
    if found:
        summary = f"{word}: {gain_text(gain.value)} ({gain_text(gain.low)} to {gain_text(gain.high)})"
        ui.tip(box, "Points of win rate. The true gain lies in this range, 19 times out of 20.")
        box.cut_right(ui.text(box, summary, colour, Face.STRONG, align="right"), 8)
    ui.text(box, f"{where}: {rates}, over {counted(comparison.matches, 'match', 'matches')}", theme.QUIET)


def _draw_progress(ui: Ui, box: Box, job: Job[Improvement], found: bool) -> None:
    best = job.value
    if best is None or job.error:
        ui.paragraph(box, job.error or "Starting…", theme.DANGER if job.error else theme.QUIET)
        return
    before, after = best.overall.before, best.overall.after
    rates = box.cut_left(208 if found else 88, 8)
    ui.tip(rates, "Win rates, in matches that had no part in choosing the changes.")
    ui.text(rates.cut_left(88), f"{before:.0%}", rate_colour(before), Face.STRONG, 32)
    if found:
        ui.glyph(rates.cut_left(20, 10), "arrow right", theme.QUIET)
        ui.text(rates, f"{after:.0%}", rate_colour(after), Face.STRONG, 32)
    news = {
        (True, True): "The best so far. Accept it, or wait.",
        (True, False): "Breeding variations of your script…",
        (False, True): "This is the best that it found.",
        (False, False): "It found nothing clearly better.",
    }[job.running, found]
    line = box.cut_top(28, 6)
    line.cut_right(ui.text(line, f"{counted(best.tried, 'version')} tried", theme.QUIET, align="right"), 8)
    ui.text(line, news)
    meter(ui, box.cut_top(8), best.done, theme.ARCANE)
