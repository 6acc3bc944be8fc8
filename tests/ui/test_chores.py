import gc
import weakref
from contextlib import closing

from waizards.ui import theme
from waizards.ui.chores import COMMON_FONTS, SPARE_SECONDS, Chores
from waizards.ui.widgets.canvas import Canvas


class Cycle:
    def __init__(self):
        self.itself = self


def test_fonts_are_loaded_and_old_garbage_is_collected_but_never_in_a_slow_frame():
    with closing(Chores()) as chores:
        canvas, cycle = Canvas(), Cycle()
        for _ in range(20):
            gc.collect(1)  # This ages the cycle, and brings a full collection nearer.
        garbage, cycle = weakref.ref(cycle), None
        theme._font.cache_clear()
        for frame_seconds, is_done in (SPARE_SECONDS, False), (0, True):
            for _ in range(len(COMMON_FONTS) + 1):
                chores.do_one(canvas, frame_seconds)
            assert (garbage() is None) == is_done
            assert theme._font.cache_info().currsize == len(COMMON_FONTS) * is_done
