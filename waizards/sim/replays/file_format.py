"""Replay files: recording a match, and opening a recording that may come from anyone."""

import hashlib
import lzma
from dataclasses import dataclass
from pathlib import Path

import msgspec

from waizards.errors import BadInput
from waizards.levels.file_format import level_text, parse_level
from waizards.levels.level import Level
from waizards.sim.frames import Name
from waizards.sim.match import Match
from waizards.sim.replays.match_inputs import MatchInputs, inputs_of, match_of
from waizards.sim.replays.recorded_frames import RecordedFrames, RecordedMatch, record_frames
from waizards.sim.replays.size_limits import LARGEST_UNPACKED, is_within_limits, unpacked_limit
from waizards.spellbook.book import Spellbook
from waizards.storage.files import MB, check_size, reported
from waizards.storage.formats import Format

SUFFIX = ".replay"


class _Recording(msgspec.Struct):
    level_name: Name
    level: str
    inputs: MatchInputs
    digest: str
    film: RecordedFrames


class _Packed(msgspec.Struct):
    recording: bytes  # MessagePack, compressed as XZ.
    sha256: str


REPLAY_FORMAT = Format("replay", 1, _Packed, limit=32 * MB)


@dataclass(frozen=True)
class Replay:
    level: Level
    inputs: MatchInputs
    digest: str
    film: RecordedFrames

    def screening(self) -> RecordedMatch:
        """Always works, and needs no engine."""
        return RecordedMatch(self.film, self.level, self.inputs.seed, self.spellbook())

    def spellbook(self) -> Spellbook | None:
        """Returns the book that the match was played by, or None if this game cannot read it."""
        try:
            return self.inputs.book()
        except BadInput:
            return None

    def match(self) -> Match:
        """At tick 0. Raises `BadInput` unless today's rules still play it to the recorded end."""
        return self._played().twin()

    def verify(self) -> str:
        """The digest that playing it gives. Raises `BadInput` unless that is the recorded one."""
        return self._played().outcome().digest

    def _played(self) -> Match:
        match = match_of(self.inputs, self.level)
        match.seek(self.film.frames[-1].tick)
        if not match.over or match.outcome().digest != self.digest:
            raise BadInput("today's rules play it differently")
        return match


def record(match: Match) -> Replay:
    """The whole match, wherever it stands now."""
    twin = match.twin()
    film = record_frames(twin)
    return Replay(match.lineup.level, inputs_of(match), twin.outcome().digest, film)


def save_replay(path: Path, replay: Replay) -> None:
    level = replay.level
    data = msgspec.msgpack.encode(
        _Recording(level.name, level_text(level), replay.inputs, replay.digest, replay.film)
    )
    check_size(path, len(data), LARGEST_UNPACKED)
    packed = lzma.compress(data, preset=2)
    REPLAY_FORMAT.export(path, _Packed(packed, hashlib.sha256(packed).hexdigest()))


def looks_like_replay(path: Path) -> bool:
    """By its name, or by how it begins, since it may have been saved under any."""
    with reported(path), path.open("rb") as file:
        return path.suffix.lower() == SUFFIX or file.read(32).startswith(b'{"format":"replay"')


def load_replay(path: Path) -> Replay:
    packed = REPLAY_FORMAT.load(path)
    if hashlib.sha256(packed.recording).hexdigest() != packed.sha256:
        raise BadInput(f"{path}: damaged, or changed since it was recorded")
    size, unpacker = len(packed.recording), lzma.LZMADecompressor(memlimit=LARGEST_UNPACKED)
    try:
        data = unpacker.decompress(packed.recording, unpacked_limit(size) + 1)
        if not is_within_limits(data, size):
            raise BadInput(f"{path}: damaged (it unpacks to far more than a match can hold)")
        recording = msgspec.msgpack.decode(data, type=_Recording)
    except (lzma.LZMAError, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"{path}: damaged ({error})") from error
    level = parse_level(recording.level, recording.level_name, f"{path}: its level")
    if not recording.film.fits(level):
        raise BadInput(f"{path}: damaged (its frames do not fit together)")
    return Replay(level, recording.inputs, recording.digest, recording.film)
