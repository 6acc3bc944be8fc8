"""Writes files on a thread, so that the window never waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from waizards.errors import BadInput

_thread = ThreadPoolExecutor(1)  # A single thread keeps all writes in order.


class BackgroundWriter:
    """Keeps one file up to date. `problem` starts with `failure` and says why the last write failed."""

    def __init__(self, failure: str) -> None:
        self.problem = ""
        self._failure = failure
        self._newest: Future[None] | None = None

    @property
    def busy(self) -> bool:
        return self._newest is not None and not self._newest.done()

    def submit(self, write: Callable[[], object]) -> None:
        """Queue a write. It replaces this writer's previous one if that has not begun."""
        if self._newest:
            self._newest.cancel()
        self._newest = _thread.submit(self._run, write)

    def flush(self) -> None:
        """Wait for the last write, and raise `BadInput` if it failed."""
        if self._newest:
            self._newest.result()
        if self.problem:
            raise BadInput(self.problem)

    def _run(self, write: Callable[[], object]) -> None:
        try:
            write()
            self.problem = ""
        except BadInput as error:
            self.problem = f"{self._failure}: {error}"
