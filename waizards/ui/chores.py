"""Does work that would make a busy frame late, at the end of frames that have time to spare."""

import gc
import string
import time

from waizards.ui import theme
from waizards.ui.theme import Face
from waizards.ui.widgets.canvas import Canvas

SPARE_SECONDS = 0.012  # A frame and its chore together should take no longer.
FONT_SECONDS = 0.004  # To load a font's letters.
PATIENCE = 10  # Python collects garbage by itself only once that is this many times overdue.
COMMON_FONTS = (
    *((Face.LABEL, size) for size in (12, 13, 14, 15)),
    *((Face.STRONG, size) for size in (12, 13, 14, 15, 16)),
    *((Face.TITLE, size) for size in (16, 18, 22)),
    (Face.CODE, 14),
)


class Chores:
    """The chores are to load fonts before a panel needs them, and to collect garbage.

    Left alone, Python makes a full collection when much is being allocated, which is in the slowest frames.
    """

    def __init__(self) -> None:
        self._usual_thresholds = young, middle, full = gc.get_threshold()
        gc.set_threshold(young, middle, full * PATIENCE)
        self._collection_seconds = 0.0
        self._scale = 0.0
        self._fonts_to_load: list[tuple[Face, int]] = []

    def do_one(self, canvas: Canvas, frame_seconds: float) -> None:
        """Do a chore, if one is due and a frame that has taken so long leaves room for it."""
        spare = SPARE_SECONDS - frame_seconds
        if canvas.scale != self._scale:
            self._scale, self._fonts_to_load = canvas.scale, list(COMMON_FONTS)
        if self._fonts_to_load and spare > FONT_SECONDS:
            face, size = self._fonts_to_load.pop()
            theme.font(face, canvas.px(size)).render(string.ascii_letters + string.digits, True, theme.TEXT)
        elif gc.get_count()[2] > self._usual_thresholds[2] and spare > self._collection_seconds:
            began = time.thread_time()
            gc.collect()
            self._collection_seconds = time.thread_time() - began

    def close(self) -> None:
        gc.set_threshold(*self._usual_thresholds)
