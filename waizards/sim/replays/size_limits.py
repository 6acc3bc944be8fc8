"""Refuses a small replay file that would take much time or memory to open.

The allowances grow with the file's size. The match that packs best, 256 wizards who stand still until the
bleed comes, needs a third of them.
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Raw, Struct, msgpack

from waizards.sim.frames import TICKS_PER_SECOND, Event, Frame
from waizards.sim.lineup import LATEST_BLEED
from waizards.sim.replays.recorded_frames import TICKS_A_FRAME
from waizards.storage.files import MB

LARGEST_UNPACKED = 128 * MB
LARGEST_WITHOUT_FILM = 8 * MB  # The level, the scripts and the line-ups.
BYTES_PER_PACKED_BYTE = 2000
ITEMS_PER_PACKED_BYTE = 40  # Wizards, missiles, patches, events and their tiles, over all frames.
MOST_FRAMES = (LATEST_BLEED + 60) * TICKS_PER_SECOND // TICKS_A_FRAME  # The bleed kills within 20 s.
MOST_RECORDED_EVENTS = 1_000_000


class _UndecodedFilm(Struct):
    frames: Annotated[list[Raw], Meta(max_length=MOST_FRAMES)]
    events: Annotated[list[Raw], Meta(max_length=MOST_RECORDED_EVENTS)]


class _UndecodedRecording(Struct):
    film: _UndecodedFilm


def unpacked_limit(packed_size: int) -> int:
    return min(LARGEST_UNPACKED, packed_size * BYTES_PER_PACKED_BYTE)


def is_within_limits(data: bytes, packed_size: int) -> bool:
    """Tells whether an unpacked recording is safe to decode whole. It holds one frame or event at a time."""
    if len(data) > unpacked_limit(packed_size):
        return False
    film = msgpack.decode(data, type=_UndecodedRecording).film
    if len(data) - sum(map(len, film.frames)) - sum(map(len, film.events)) > LARGEST_WITHOUT_FILM:
        return False
    allowed = packed_size * ITEMS_PER_PACKED_BYTE
    return all(total <= allowed for total in accumulate(_item_counts(film)))


def _item_counts(film: _UndecodedFilm) -> Iterator[int]:
    for frame in map(msgpack.Decoder(Frame).decode, film.frames):
        yield len(frame.wizards) + len(frame.missiles) + len(frame.patches)
    for event in map(msgpack.Decoder(Event).decode, film.events):
        yield 1 + len(event.tiles)
