"""Runs one function on a thread of its own."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

Result = TypeVar("Result")


class ThreadTask(Generic[Result]):
    """A task's thread does not hold up quitting, as a pool's thread would."""

    def __init__(self, function: Callable[[], Result], niceness: int = 0) -> None:
        self._niceness = niceness
        self.future = Future[Result]()
        self._thread = Thread(target=self._run, args=[function], daemon=True)
        self._thread.start()

    def wait(self, seconds: float | None) -> None:
        """Wait up to that long for the function to end."""
        self._thread.join(seconds)

    def _run(self, function: Callable[[], Result]) -> None:
        try:
            if self._niceness and sys.platform == "linux":  # Elsewhere this would slow the whole process.
                os.nice(self._niceness)
            self.future.set_result(function())
        except BaseException as error:
            self.future.set_exception(error)
