"""Evolution's offer of a better script, to accept or refuse."""

from waizards.arena.ring import Ring
from waizards.arena.seeds import chosen_seed
from waizards.errors import counted
from waizards.evolution.improve import Improvement, improve
from waizards.jobs.latest import Latest
from waizards.jobs.service import Job, Workers
from waizards.ui import theme
from waizards.ui.diff import Difference
from waizards.ui.editor.buffer import Buffer
from waizards.ui.rates import rate_colour
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Dialog, Ui, button, meter, toggle

SECONDS = 20


class Improver(Dialog):
    title = "Improve this"
    size = 760, 672

    def __init__(self, workers: Workers, rings: tuple[Ring, ...], buffer: Buffer) -> None:
        self.rings, self.buffer = rings, buffer
        self.keep_loadout, self.seed = True, chosen_seed()
        self._breeding: Latest[Improvement] = Latest(workers)
        self._difference = Difference()

    def close(self, ui: Ui) -> None:
        super().close(ui)
        self._breeding.forget()

    def draw(self, ui: Ui, box: Box) -> None:
        if self not in ui.dialogs:  # Its cross was clicked on this frame.
            return
        text, foot = self.buffer.text, box.inset().cut_bottom(36)
        job = self._breeding.ask(improve, self.rings, text, SECONDS, self.keep_loadout, self.seed)
        offer = job.value.text if job.value else text
        accepted = self.footer(ui, box, "Accept", enabled=offer != text)
        if button(ui, foot.cut_left(112, 16), "Try again", glyph="dice", tip="Start afresh, with other luck"):
            self.seed = chosen_seed()
        if not self.rings[0].locked:
            self.keep_loadout = toggle(ui, foot.cut_left(160), "Keep my loadout", self.keep_loadout)
        _draw_progress(ui, box.cut_top(52, 12), job, found=offer != text)
        self._difference.draw(ui, box, text, offer)
        if accepted:
            self.close(ui)
            self.buffer.rewrite(offer)


def _draw_progress(ui: Ui, box: Box, job: Job[Improvement], found: bool) -> None:
    best = job.value
    if best is None or job.error:
        ui.paragraph(box, job.error or "Starting…", theme.DANGER if job.error else theme.QUIET)
        return
    rates = box.cut_left(208 if found else 88, 8)
    ui.tip(rates, "Win rates, in matches that had no part in choosing the changes.")
    ui.text(rates.cut_left(88), f"{best.before:.0%}", rate_colour(best.before), Face.STRONG, 32)
    if found:
        ui.glyph(rates.cut_left(20, 10), "arrow right", theme.QUIET)
        ui.text(rates, f"{best.after:.0%}", rate_colour(best.after), Face.STRONG, 32)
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
