"""Shows, verifies or exports a replay, for `waizards replay`."""

from pathlib import Path
from typing import Annotated

import typer

import waizards
from waizards.api.arguments import GIF_WIDTHS, USUAL_GIF_WIDTH
from waizards.cli.options import AsJson, path_option
from waizards.cli.output import print_changed_rules, print_json, print_lines
from waizards.errors import BadInput


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A replay: a path, or a name in your home.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and check that it ends as recorded.")
    ] = False,
    gif: Annotated[Path | None, path_option("OUT", "Write it as an animated GIF.")] = None,
    start: Annotated[float, typer.Option("--from", metavar="S", help="The GIF's first second.")] = 0,
    end: Annotated[float | None, typer.Option("--to", metavar="S", help="The GIF's last second.")] = None,
    width: Annotated[
        int,
        typer.Option(metavar="W", min=GIF_WIDTHS[0], max=GIF_WIDTHS[1], help="The GIF's width in pixels."),
    ] = USUAL_GIF_WIDTH,
    as_json: AsJson = False,
) -> None:
    """Watch a replay in the window. With --verify or --gif, no window opens."""
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.spellbook.differences import changed_rules

    if gif is None and (start, end, width) != (0, None, USUAL_GIF_WIDTH):
        raise BadInput("--from, --to and --width go with --gif")
    if as_json and not (verify or gif):
        raise BadInput("--json goes with --verify or --gif")
    recording, feedback = waizards.load_replay(file), TerminalFeedback()
    if not (verify or gif):
        waizards.watch(recording)
        return
    report: dict[str, object] = {"level": recording.level, "seed": recording.seed}
    lines, book = [], recording._replay.spellbook()
    if verify:
        recording.verify(feedback)
        report |= {"digest": recording.digest, "ticks": recording._replay.recorded.report.ticks}
        lines.append(f"{recording._source} plays as recorded, to digest {recording.digest}")
    if gif:
        recording.save_gif(gif, start=start, end=end, width=width, _feedback=feedback)
        report |= {"gif": str(gif), "bytes": (size := gif.stat().st_size)}
        lines.append(f"Wrote {gif}, {size / 1e6:.2f} MB")
    if as_json:
        print_json(report | {"changed_rules": changed_rules(book)})
    else:
        print_lines(*lines)
        print_changed_rules(book)
