"""Spreads the painting of large pictures over frames, so that none makes a frame late."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

import pygame

from waizards.ui.art.picture_cache import pictures

SECONDS_PER_FRAME = 0.003
NEW_PICTURE_SHARE = 0.25  # A frame that asks for a new picture has a new layout, and is slow already.
UNSEEN_SHARES = 16  # Enough for a level, but not for a page of thumbnails.
FADE_FRAMES = 8

Steps = Iterator[object]  # Each does a little of some work.


@dataclass
class _Job:
    picture: pygame.Surface
    steps: Steps
    is_painted: bool = False
    fading_frames: int = 0  # Still to come. A picture that kept nobody waiting has none.


class GradualPainter:
    """The painter gives slow work a share of each of the window's frames.

    Work for any other surface, such as a GIF's, is done at once.
    """

    def __init__(self) -> None:
        self._window: pygame.Surface | None = None
        self._seconds_left = 0.0
        self._is_unseen = False
        self._jobs: dict[Hashable, _Job] = {}
        self._earlier_jobs: dict[Hashable, _Job] = {}  # Dropped, unless this frame asks for them too.

    @property
    def is_busy(self) -> bool:
        """Return whether this frame has left a picture unfinished, or still fading in."""
        return bool(self._jobs)

    def begin_frame(self, window: pygame.Surface, is_unseen: bool = False) -> None:
        """Begin a frame on that surface. One that is drawn unseen, behind a fade, has far more time."""
        self._window, self._is_unseen = window, is_unseen
        self._seconds_left = SECONDS_PER_FRAME * (UNSEEN_SHARES if is_unseen else 1)
        self._earlier_jobs, self._jobs = self._jobs, {}

    def _work(self, surface: pygame.Surface, steps: Steps) -> bool:
        """Take as many steps as there is time for, and return whether they have run out."""
        while surface is not self._window or self._seconds_left > 0:
            began = time.perf_counter()
            try:
                next(steps)
            except StopIteration:
                return True
            self._seconds_left -= time.perf_counter() - began
        return False

    def picture(
        self, surface: pygame.Surface, size: tuple[int, int], paint: Callable[..., Steps], *details: Hashable
    ) -> tuple[pygame.Surface | None, float]:
        """Return what `paint(picture, *details)` makes, or None as yet, and how far it has faded in.

        `surface` is where it will be drawn. A finished picture is cached.
        """
        key = paint, size, details
        job = self._jobs.get(key) or self._earlier_jobs.get(key)
        if job is None:
            if picture := pictures.find(key):
                return picture, 1
            self._seconds_left *= 1 if self._is_unseen else NEW_PICTURE_SHARE
            began = time.perf_counter()
            blank = pygame.Surface(size, depth=32)  # Clearing a large one can take the frame's whole share.
            self._seconds_left -= time.perf_counter() - began
            job = _Job(blank, paint(blank, *details))
        job.is_painted = job.is_painted or self._work(surface, job.steps)
        if not job.is_painted:
            self._jobs[key], job.fading_frames = job, FADE_FRAMES
            return None, 0
        if surface is self._window and job.fading_frames:
            self._jobs[key], job.fading_frames = job, job.fading_frames - 1
            return job.picture, 1 - job.fading_frames / FADE_FRAMES
        return pictures.keep(key, job.picture), 1


gradual_painter = GradualPainter()
