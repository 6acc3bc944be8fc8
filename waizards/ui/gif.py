"""Renders part of a match as an animated GIF, with no window."""

import io
import math
from collections.abc import Callable, Iterator

import numpy as np
import pygame
from PIL import Image

from waizards.errors import BadInput
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.replays.recorded_frames import RecordedMatch
from waizards.ui import theme
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.score_strip import draw_score, score_room
from waizards.ui.battle.status_line import STATUS_HEIGHT, draw_feed
from waizards.ui.battlefield.camera import FOOT_ROOM, HEAD_ROOM, SIDE_ROOM, used_tiles
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.view import LONGEST_EFFECT
from waizards.ui.widgets import Ui

FRAME_RATE = 20  # A GIF counts in hundredths of a second.
END_SECONDS = 1.5  # Seconds after the last blow.
MOST_PIXELS = 600_000_000  # Of all frames together, since the encoder holds them all.
COLOURS = 255  # One more is for "as in the frame before".
SAMPLES = 40  # Frames from which the colours are chosen.
FEED_FROM_WIDTH = 480


class Gif:
    def __init__(self, recording: RecordedMatch, start: float, end: float | None, width: int) -> None:
        lasts = recording.forecast().ticks / TICKS_PER_SECOND
        end = lasts + END_SECONDS if end is None else min(end, lasts + END_SECONDS)
        if not 0 <= start < end or start > lasts:
            raise BadInput(f"the stretch must start before it ends, and between 0 and {lasts:.1f} s")
        _, _, columns, rows = used_tiles(recording.scene.level)
        shape = (rows + HEAD_ROOM + FOOT_ROOM) / (columns + 2 * SIDE_ROOM)
        self.recording, self.start = recording, start
        self.size = width, round(width * min(max(shape, 0.3), 1))
        self.length = math.ceil((end - start) * FRAME_RATE)
        if self.length * math.prod(self.size) > MOST_PIXELS:
            most = MOST_PIXELS // math.prod(self.size) // FRAME_RATE
            raise BadInput(f"a GIF this wide can last {most} s; choose a shorter stretch or a smaller width")

    def palette(self) -> Image.Image:
        """Choose the GIF's colours from a sample of its frames. This is slow and reports no progress."""
        return _palette(list(self._frames(every=math.ceil(self.length / SAMPLES))))

    def encode(self, palette: Image.Image, progress: Callable[[int], None]) -> bytes:
        """Return the GIF's bytes. Frames share one undithered palette, so what stays still is stored once."""

        def frames() -> Iterator[Image.Image]:
            for frame in self._frames():
                progress(1)
                yield frame.quantize(palette=palette, dither=Image.Dither.NONE)

        data, rest = io.BytesIO(), frames()
        options = {"duration": 1000 // FRAME_RATE, "loop": 0, "optimize": True, "palette": palette.palette}
        next(rest).save(data, "GIF", save_all=True, append_images=rest, **options)
        return data.getvalue()

    def _frames(self, every: int = 1) -> Iterator[Image.Image]:
        surface, ui = pygame.Surface(self.size, depth=32), Ui(lambda sound: None)
        ui.draw_on(surface)
        playback, lead = Playback(self.recording), min(self.start, LONGEST_EFFECT / TICKS_PER_SECOND)
        while playback.poll():  # It finds the deaths before the start, from which wizards wait to return.
            pass
        playback.seek(round((self.start - lead) * TICKS_PER_SECOND))
        for _ in range(round(lead * FRAME_RATE)):  # So that spells already cast are seen.
            playback.run(1 / FRAME_RATE)
        field = ui.box(surface.get_rect())
        feed = field.cut_bottom(STATUS_HEIGHT if surface.width >= FEED_FROM_WIDTH else 0)
        options = DrawOptions(shake=False, top_room=score_room(ui, field, playback))
        for number in range(self.length):
            if number % every == 0:
                playback.field.draw(surface, ui.rect(field), playback.moment, options)
                with ui.frame(1 / FRAME_RATE, 1):
                    draw_score(ui, field, playback)
                    if feed.height:
                        ui.fill(feed, theme.DARK)
                        draw_feed(ui, feed.inset(8, 0), playback)
                yield Image.frombytes("RGB", self.size, pygame.image.tobytes(surface, "RGB"))
            playback.run(1 / FRAME_RATE)


def _palette(frames: list[Image.Image]) -> Image.Image:
    """Choose colours, weighting each by the root of its area so that small, bright spells get some."""
    packed = np.concatenate([np.asarray(frame.convert("RGBX")).view(np.uint32).ravel() for frame in frames])
    colours, areas = np.unique(packed, return_counts=True)
    weighted = np.repeat(colours, np.sqrt(areas).astype(np.int64))
    sample = Image.frombytes("RGB", (len(weighted), 1), weighted.tobytes(), "raw", "RGBX")
    return sample.quantize(COLOURS, Image.Quantize.MEDIANCUT, kmeans=2)
