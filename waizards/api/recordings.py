"""Saves, opens, verifies and animates a recorded match."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from waizards.api.arguments import GIF_WIDTHS, USUAL_GIF_WIDTH, PathLike, path_of, real_number, whole_number
from waizards.api.feedback import PROGRAM_FEEDBACK, Feedback
from waizards.errors import BadInput
from waizards.sim.frames import NOBODY, TICKS_PER_SECOND
from waizards.sim.match import Match
from waizards.sim.replays import file_format
from waizards.sim.replays.saved_replays import REPLAYS
from waizards.storage.files import check_replaceable, write_output

GIF_SIGNATURE = b"GIF8"
NOTEBOOK_WIDTH = 480


@dataclass(frozen=True)
class Recording:
    """A recording is one whole match. A notebook shows it as an animation."""

    level: str
    seed: int
    winner: int | None  # A team, or None for a draw.
    seconds: float
    digest: str
    _replay: file_format.Replay = field(repr=False, compare=False)
    _path: Path | None = field(repr=False, compare=False)  # From which it was loaded.

    def save(self, path: PathLike) -> None:
        """Write a replay file. A file that is not a replay is not replaced."""
        file_format.save_replay(path_of("path", path), self._replay)

    def save_gif(
        self,
        path: PathLike,
        *,
        start: float = 0,
        end: float | None = None,
        width: int = USUAL_GIF_WIDTH,
        _feedback: Feedback = PROGRAM_FEEDBACK,
    ) -> None:
        """Write the match from second `start` to second `end` as a looping GIF."""
        check_replaceable(target := path_of("path", path), "GIF", GIF_SIGNATURE)
        start, end = real_number("start", start), None if end is None else real_number("end", end)
        gif = self._gif(start, end, whole_number("width", width, *GIF_WIDTHS), _feedback)
        write_output(target, gif, "GIF", GIF_SIGNATURE)

    def verify(self, _feedback: Feedback = PROGRAM_FEEDBACK) -> None:
        """Play the match again, and raise `BadInput` unless it ends as it was recorded."""
        _feedback.load_engine()
        try:
            self._replay.match()
        except BadInput as error:
            problem = f"{self._source}: not verified: {error}. It can still be watched from its frames."
            raise BadInput(problem) from error

    @property
    def _source(self) -> str:
        return str(self._path or "the recording")

    def _repr_html_(self) -> str:
        return self._animation

    @cached_property
    def _animation(self) -> str:
        gif = b64encode(self._gif(0, None, NOTEBOOK_WIDTH, PROGRAM_FEEDBACK)).decode()
        return f'<img alt="A recorded match" src="data:image/gif;base64,{gif}">'

    def _gif(self, start: float, end: float | None, width: int, feedback: Feedback) -> bytes:
        from waizards.ui.gif import Gif

        gif = Gif(self._replay.recorded_match(), start, end, width)
        with feedback.native_call():
            palette = gif.palette()
        with feedback.progress("Drawing", gif.length) as advance:
            return gif.encode(palette, advance)


def load_replay(replay: PathLike) -> Recording:
    """Open a replay file, by its path or by its name in the home's `replays` folder."""
    path = REPLAYS.find(path_of("replay", replay, "a replay's name or path"))
    return _wrapped(file_format.load_replay(path), path)


def recording_of(match: Match) -> Recording:
    return _wrapped(file_format.record(match), None)


def _wrapped(replay: file_format.Replay, path: Path | None) -> Recording:
    report = replay.recorded.report
    winner, seconds = None if report.winner == NOBODY else report.winner, report.ticks / TICKS_PER_SECOND
    return Recording(replay.level.name, replay.inputs.seed, winner, seconds, replay.digest, replay, path)
