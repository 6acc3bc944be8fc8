"""Shows warnings and the progress of long work on the terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

from waizards.api.feedback import Feedback
from waizards.cli.output import interruptible, print_error, print_warning, progress_bar
from waizards.errors import BadInput, Message
from waizards.jobs.executors import cores, in_order, processes

if TYPE_CHECKING:
    from waizards.evolution.runner import RunProgress

Game = TypeVar("Game")
Outcome = TypeVar("Outcome")


class TerminalFeedback(Feedback):
    """Feedback for a command is progress bars, and each warning once on standard error."""

    def __init__(self, as_json: bool = False) -> None:
        self.tells_of_compiling = sys.stderr.isatty()
        self._as_json = as_json
        self._warned: set[Message] = set()

    def warn(self, warning: Message) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            print_warning(warning)

    def forfeit(self, error: BadInput) -> None:
        print_error(error, "Forfeits: ")

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
        return progress_bar(label, total)

    def generations(self) -> AbstractContextManager[Callable[[RunProgress], None]]:
        from waizards.cli.evolve_status import status_line

        return status_line(quiet=self._as_json)

    def native_call(self) -> AbstractContextManager[None]:
        return interruptible()

    def play_in_processes(
        self, play: Callable[[Game], Outcome], games: Iterable[Game], count: int, jobs: int | None
    ) -> Iterator[Outcome]:
        """Yield the outcomes of those `count` games in order, and show their progress."""
        self.load_engine()  # Or else each process would compile it.
        with processes(min(jobs or cores(), count)) as pool, self.progress("Playing", count) as advance:
            for outcome in in_order(pool, play, games):
                advance(1)
                yield outcome
