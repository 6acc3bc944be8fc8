"""Shows, verifies or exports a replay, for `waizards replay`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waizards.cli.options import AsJson, path_option
from waizards.cli.output import interruptible, print_changed_rules, print_json, print_lines, progress_bar
from waizards.errors import BadInput
from waizards.storage.files import check_replaceable, write_output

if TYPE_CHECKING:
    from waizards.sim.replays.file_format import Replay

USUAL_WIDTH = 640
GIF_SIGNATURE = b"GIF8"


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A replay: a path, or a name in your home.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and check that it ends as recorded.")
    ] = False,
    gif: Annotated[Path | None, path_option("OUT", "Write it as an animated GIF.")] = None,
    start: Annotated[float, typer.Option("--from", metavar="S", help="The GIF's first second.")] = 0,
    end: Annotated[float | None, typer.Option("--to", metavar="S", help="The GIF's last second.")] = None,
    width: Annotated[
        int, typer.Option(metavar="W", min=160, max=1920, help="The GIF's width in pixels.")
    ] = USUAL_WIDTH,
    as_json: AsJson = False,
) -> None:
    """Watch a replay in the window. With --verify or --gif, no window opens."""
    from waizards.sim.replays.file_format import load_replay
    from waizards.sim.replays.saved_replays import REPLAYS
    from waizards.spellbook.differences import changed_rules

    if gif is None and (start, end, width) != (0, None, USUAL_WIDTH):
        raise BadInput("--from, --to and --width go with --gif")
    if as_json and not (verify or gif):
        raise BadInput("--json goes with --verify or --gif")
    path = REPLAYS.find(file)
    loaded = load_replay(path)
    if not (verify or gif):
        from waizards.ui.launch import open_window
        from waizards.ui.screens.arena.request import ReplayRequest

        open_window(ReplayRequest(path))
        return
    if gif:
        check_replaceable(gif, "GIF", GIF_SIGNATURE)
    report: dict[str, object] = {"level": loaded.level.name, "seed": loaded.inputs.seed}
    lines = []
    if verify:
        from waizards.cli.batch_runner import load_engine

        load_engine()
        try:
            loaded.match()
        except BadInput as error:
            problem = f"{path}: not verified: {error}. It can still be watched from its frames."
            raise BadInput(problem) from error
        report |= {"digest": loaded.digest, "ticks": loaded.recorded.report.ticks}
        lines.append(f"{path} plays as recorded, to digest {loaded.digest}")
    if gif:
        report |= {"gif": str(gif), "bytes": (size := _export(loaded, gif, start, end, width))}
        lines.append(f"Wrote {gif}, {size / 1e6:.2f} MB")
    if as_json:
        print_json(report | {"changed_rules": changed_rules(loaded.spellbook())})
    else:
        print_lines(*lines)
        print_changed_rules(loaded.spellbook())


def _export(loaded: Replay, path: Path, start: float, end: float | None, width: int) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from waizards.ui.gif import Gif

    gif = Gif(loaded.recorded_match(), start, end, width)
    with interruptible():
        palette = gif.palette()
    with progress_bar("Drawing", gif.length) as advance:
        data = gif.encode(palette, advance)
    write_output(path, data, "GIF", GIF_SIGNATURE)
    return len(data)
