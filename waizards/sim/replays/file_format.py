"""Records a match as a replay file, and safely opens one that may come from anyone."""

import hashlib
import lzma
from dataclasses import dataclass
from itertools import accumulate, chain
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct, field, msgpack

from waizards.errors import BadInput
from waizards.levels.file_format import level_text, parse_level
from waizards.levels.level import Level
from waizards.sim.frames import TICKS_PER_SECOND, Event, Frame, Name
from waizards.sim.lineup import LATEST_BLEED
from waizards.sim.match import Match
from waizards.sim.replays.match_inputs import MatchInputs, inputs_of, match_of
from waizards.sim.replays.recorded_frames import TICKS_A_FRAME, RecordedFrames, RecordedMatch, record_frames
from waizards.spellbook.book import Spellbook
from waizards.storage.files import MB, check_size, reporting_errors
from waizards.storage.formats import Format

SUFFIX = ".replay"

# These limits refuse a small file that would take much time or memory to open. The match that packs best,
# 256 wizards who stand still until the bleed comes, needs a third of each allowance per packed byte.
LARGEST_UNPACKED = 128 * MB
LARGEST_WITHOUT_FRAMES = 8 * MB  # The level, the scripts and the line-ups.
BYTES_PER_PACKED_BYTE = 2000
ITEMS_PER_PACKED_BYTE = 40  # Wizards, missiles, ground effects, objectives, events and their tiles.
MOST_FRAMES = (LATEST_BLEED + 60) * TICKS_PER_SECOND // TICKS_A_FRAME  # The bleed kills within 20 s.
MOST_RECORDED_EVENTS = 1_000_000


class _UndecodedFrames(Struct):
    frames: Annotated[list[Raw], Meta(max_length=MOST_FRAMES)]
    events: Annotated[list[Raw], Meta(max_length=MOST_RECORDED_EVENTS)]


class _UndecodedRecording(Struct):
    recorded: _UndecodedFrames = field(name="film")


class _Recording(Struct):
    level_name: Name
    level: str
    inputs: MatchInputs
    digest: str
    recorded: RecordedFrames = field(name="film")


class _Packed(Struct):
    recording: bytes  # MessagePack, compressed as XZ.
    sha256: str


REPLAY_FORMAT = Format("replay", 1, _Packed, limit=32 * MB)


@dataclass(frozen=True)
class Replay:
    level: Level
    inputs: MatchInputs
    digest: str
    recorded: RecordedFrames

    def recorded_match(self) -> RecordedMatch:
        """Return the match as its recorded frames show it. This always works, and needs no engine."""
        return RecordedMatch(self.recorded, self.level, self.inputs.seed, self.spellbook())

    def spellbook(self) -> Spellbook | None:
        """Return the book that the match was played by, or None if this game cannot read it."""
        try:
            return self.inputs.book()
        except BadInput:
            return None

    def match(self) -> Match:
        """Return the match at tick 0. Raise `BadInput` unless today's rules play it to the recorded end."""
        match = match_of(self.inputs, self.level)
        match.seek(self.recorded.frames[-1].tick)
        if not match.over or match.result().digest != self.digest:
            raise BadInput("today's rules play it differently")
        return match.fresh_copy()


def record(match: Match) -> Replay:
    """Record the whole match, whatever tick it has reached."""
    twin = match.fresh_copy()
    frames = record_frames(twin)
    return Replay(match.lineup.level, inputs_of(match), twin.result().digest, frames)


def save_replay(path: Path, replay: Replay) -> None:
    level = replay.level
    recording = _Recording(level.name, level_text(level), replay.inputs, replay.digest, replay.recorded)
    data = msgpack.encode(recording)
    check_size(path, len(data), LARGEST_UNPACKED)
    packed = lzma.compress(data, preset=2)
    REPLAY_FORMAT.export(path, _Packed(packed, hashlib.sha256(packed).hexdigest()))


def looks_like_replay(path: Path) -> bool:
    """Tell by its suffix or its first bytes whether a file is a replay."""
    with reporting_errors(path), path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or file.read(32).startswith(b'{"format":"replay"')


def load_replay(path: Path) -> Replay:
    packed = REPLAY_FORMAT.load(path)
    if hashlib.sha256(packed.recording).hexdigest() != packed.sha256:
        raise BadInput(f"{path}: damaged, or changed since it was recorded")
    size, unpacker = len(packed.recording), lzma.LZMADecompressor(memlimit=LARGEST_UNPACKED)
    limit = min(LARGEST_UNPACKED, size * BYTES_PER_PACKED_BYTE)
    try:
        data = unpacker.decompress(packed.recording, limit + 1)
        if len(data) > limit or not _is_within_limits(data, size):
            raise BadInput(f"{path}: damaged (it unpacks to far more than a match can hold)")
        recording = msgpack.decode(data, type=_Recording)
    except (lzma.LZMAError, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: damaged ({error})") from error
    level = parse_level(recording.level, recording.level_name, f"{path}: its level")
    if not recording.recorded.fits(level):
        raise BadInput(f"{path}: damaged (its frames do not fit together)")
    return Replay(level, recording.inputs, recording.digest, recording.recorded)


def _is_within_limits(data: bytes, packed_size: int) -> bool:
    """Tell whether an unpacked recording is safe to decode whole, decoding one frame or event at a time."""
    raw = msgpack.decode(data, type=_UndecodedRecording).recorded
    if len(data) - sum(map(len, raw.frames)) - sum(map(len, raw.events)) > LARGEST_WITHOUT_FRAMES:
        return False
    frames = map(msgpack.Decoder(Frame).decode, raw.frames)
    items = chain(
        (
            sum(map(len, (each.wizards, each.missiles, each.ground_effects, each.objectives)))
            for each in frames
        ),
        (1 + len(event.tiles) for event in map(msgpack.Decoder(Event).decode, raw.events)),
    )
    return all(total <= packed_size * ITEMS_PER_PACKED_BYTE for total in accumulate(items))
