"""Loads the engine and shows the progress of long work, for the commands that need no window."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from waizards.api.feedback import Feedback
from waizards.cli.output import interruptible, print_error, print_warning, progress_bar
from waizards.errors import BadInput, Message
from waizards.sim.batch import Play

if TYPE_CHECKING:
    from waizards.evolution.runner import RunProgress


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


def load_engine() -> None:
    TerminalFeedback().load_engine()


def threaded_play(jobs: int | None, matches: int) -> AbstractContextManager[Play]:
    return TerminalFeedback().threaded_play(jobs, matches)
