"""Fades the window out while a thread prepares the next screen, and in again once that is ready."""

from collections.abc import Callable

import pygame

from waizards.jobs.thread_task import ThreadTask
from waizards.ui.widgets.canvas import darken

SECONDS = 0.1  # From full brightness to the darkest, and back.
DARKEST = 0.5  # The share of the brightness that is lost.


class Fade:
    def __init__(self) -> None:
        self._task: ThreadTask[None] | None = None
        self._darkness = 0.0

    @property
    def is_preparing(self) -> bool:
        """Return whether the thread is at work. Until it is done, it alone may touch the screens."""
        return self._task is not None

    def begin(self, prepare: Callable[[], None]) -> None:
        self._task = ThreadTask(prepare)

    def wait(self, seconds: float | None = None) -> None:
        """Wait up to that long for the thread, if there is one."""
        if self._task:
            self._task.wait(seconds)

    def end_if_ready(self) -> None:
        """Take the screens back if the thread has ended, and raise any error that it met."""
        if (task := self._task) and task.future.done():
            self._task = None
            task.future.result()

    def fade_out(self, picture: pygame.Surface, seconds: float) -> None:
        """Darken the last frame's picture a little more."""
        before, self._darkness = self._darkness, min(DARKEST, self._darkness + DARKEST * seconds / SECONDS)
        darken(picture, 1 - (1 - self._darkness) / (1 - before))

    def fade_in(self, picture: pygame.Surface, seconds: float) -> bool:
        """Darken a new frame by what is left of the fade, and return whether anything is."""
        self._darkness = max(0, self._darkness - DARKEST * seconds / SECONDS)
        darken(picture, self._darkness)
        return self._darkness > 0
