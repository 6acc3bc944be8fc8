"""Says what the API's caller is told while a call is at work."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from waizards.errors import BadInput, Message, printable
from waizards.jobs.executors import threads
from waizards.sim.batch import Play, play_on
from waizards.sim.engine_loading import is_compiled, warm_up

if TYPE_CHECKING:
    from waizards.evolution.runner import RunProgress


class Feedback:
    """Feedback for a program is Python's warnings, and no progress. The commands override that."""

    tells_of_compiling = True

    def warn(self, warning: Message) -> None:
        warnings.warn(printable(str(warning)), stacklevel=4)

    def forfeit(self, error: BadInput) -> None:
        warnings.warn(printable(f"Forfeits: {error}"), stacklevel=3)

    def progress(self, label: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
        """Provide a function to call with each further amount of the total that is done."""
        return nullcontext(lambda done: None)

    def generations(self) -> AbstractContextManager[Callable[[RunProgress], None]]:
        """Provide a function to call after each generation of a run."""
        return nullcontext(lambda progress: None)

    def native_call(self) -> AbstractContextManager[None]:
        """Enclose a long call during which Python cannot notice Ctrl-C."""
        return nullcontext()

    def load_engine(self) -> None:
        if self.tells_of_compiling and not is_compiled():
            print("Compiling the engine. This happens once, and takes about half a minute.", file=sys.stderr)
        with self.native_call():
            warm_up()

    @contextmanager
    def threaded_play(self, jobs: int | None, matches: int) -> Iterator[Play]:
        """Provide a function that plays on `jobs` threads, and shows the progress of that many matches."""
        self.load_engine()
        with threads(jobs) as pool, self.progress("Playing", matches) as advance:
            yield partial(play_on, pool, progress=advance)


PROGRAM_FEEDBACK = Feedback()
