"""Keeps the figures about the script being edited up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from waizards.analysis.ablation import Gains, gains_from_words, gains_without_blocks
from waizards.analysis.statistics import Estimate
from waizards.analysis.win_rate import WinRateReport, measure_win_rate
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Job, Workers
from waizards.script.tooling.alternatives import Alternatives
from waizards.script.tooling.diagnostics import without_layout
from waizards.sim.script_slot import ScriptSlot
from waizards.ui.editor.editor import Editor

MOST_VERSIONS = 32


class Version(NamedTuple):
    text: str
    rate: float


class WinRateJob:
    """Its figures are of the editor's script as it stands: with the first key that alters that, they go."""

    def __init__(self, workers: Workers, editor: Editor) -> None:
        self.editor = editor
        self.rings: tuple[ScriptSlot, ...] = ()
        self.versions: dict[str, Version] = {}  # By their gist, as they fared in these rings.
        self._sparring: LatestJob[WinRateReport] = LatestJob(workers)
        self._blocks: LatestJob[Gains] = LatestJob(workers)
        self._words: LatestJob[Gains] = LatestJob(workers)
        self._judged: tuple[str, Job[WinRateReport]] | None = None
        self._without: Gains = ()

    @property
    def verdict(self) -> WinRateReport | None:
        return self._judged[1].value if self._judged and self._judged[0] == self.editor.gist else None

    @property
    def without(self) -> Gains:
        """What deleting each block would change, as far as that is known."""
        return self._without if self.verdict else ()

    @property
    def excuse(self) -> str:
        """Why there is no verdict."""
        if self.editor.review and self.editor.review.error:
            return f"Mend line {self.editor.review.error.line} to see its win rate."
        return (self._judged and self.editor.review and self._judged[1].error) or "Playing it…"

    def follow(self, rings: tuple[ScriptSlot, ...], saved: str, weighing: bool) -> None:
        """Call on every frame. Unless a list of alternatives is open and `weighing`, its job is dropped."""
        editor = self.editor
        if rings != self.rings:
            self.versions = {}
        self.rings = rings
        if not weighing:
            self._words.forget()
        if not (rings and editor.at_rest) or (editor.review and editor.review.error):
            self.rest()
            return
        job = self._sparring.ask(measure_win_rate, rings, editor.gist, without_layout(saved))
        self._judged, self._without = (editor.gist, job), ()
        if job.value:
            self.versions[editor.gist] = Version(editor.text, job.value.rate.value)
            self.versions = dict(list(self.versions.items())[-MOST_VERSIONS:])
        if job.running or job.error:
            self._blocks.forget()
        else:
            self._without = self._blocks.ask(gains_without_blocks, rings, editor.gist).value or ()

    def weigh(self, options: Alternatives) -> Sequence[Estimate] | None:
        if not self.rings:
            return None
        job = self._words.ask(gains_from_words, self.rings, options)
        return None if job.error else job.value or ()

    def rest(self) -> None:
        self._judged = None
        self._sparring.forget()
        self._blocks.forget()
