"""Keeps the figures about the script being edited up to date."""

from collections.abc import Sequence
from typing import NamedTuple

from waizards.arena.odds import Estimate
from waizards.arena.sparring import Ring, Verdict, spar
from waizards.arena.weighing import Gains, weigh_blocks, weigh_words
from waizards.jobs.latest import Latest
from waizards.jobs.service import Workers
from waizards.script.alternatives import Alternatives
from waizards.script.review import gist
from waizards.ui.editor.editor import Editor

PAUSE = 0.25  # Seconds without typing, after which a script is tried.
MOST_VERSIONS = 40


class Version(NamedTuple):
    text: str
    rate: float


class Judge:
    """`verdict` and `without` are always of the script as it stands, or else empty."""

    def __init__(self, workers: Workers) -> None:
        self.rings: tuple[Ring, ...] = ()
        self.verdict: Verdict | None = None
        self.without: Gains = ()  # What deleting each block would change, as far as that is known.
        self.problem = ""
        self.versions: dict[str, Version] = {}  # By their gist, as they fared in these rings.
        self._sparring: Latest[Verdict] = Latest(workers)
        self._blocks: Latest[Gains] = Latest(workers)
        self._words: Latest[Gains] = Latest(workers)
        self._valid = False

    def follow(self, editor: Editor, saved: str, rings: tuple[Ring, ...], busy: bool) -> None:
        """Call on every frame. While the page is `busy` with a dialog, the workers are left to that."""
        if rings != self.rings:
            self.versions = {}
        self.rings, self.verdict, self.without, self.problem = rings, None, (), ""
        if not busy:
            self._words.forget()
        if editor.review:
            self._valid = not editor.review.error
        if not (rings and self._valid and editor.resting >= PAUSE):
            self.rest()
            return
        job = self._sparring.ask(spar, rings, editor.gist, gist(saved))
        self.verdict, self.problem = job.value, job.error
        if job.value:
            self.versions[editor.gist] = Version(editor.text, job.value.rate.value)
            self.versions = dict(list(self.versions.items())[-MOST_VERSIONS:])
        if job.running or job.error:
            self._blocks.forget()
        else:
            blocks = self._blocks.ask(weigh_blocks, rings, editor.gist)
            self.without = blocks.value or ()

    def weigh(self, options: Alternatives) -> Sequence[Estimate] | None:
        if not (self.rings and self._valid):
            return None
        return self._words.ask(weigh_words, self.rings, options).value or ()

    def rest(self) -> None:
        self._sparring.forget()
        self._blocks.forget()
