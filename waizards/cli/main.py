"""The `waizards` program.

A command is a module, and a line here. Every start loads all of them, so each imports what is slow to load
(the parser, the engine, pygame, rich) inside its function.
"""

import io
import sys
import traceback

import typer

from waizards.cli import (
    advise,
    autoplay,
    campaign,
    check,
    evolve,
    fit,
    match,
    replay,
    tournament,
    trials,
    watch,
)
from waizards.cli.output import complain
from waizards.errors import BadInput, printable
from waizards.storage.crashes import write_log
from waizards.storage.library import furnish_home

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
app.command()(watch.watch)
app.command()(check.check)
app.command()(match.match)
app.command()(replay.replay)
app.command()(tournament.tournament)
app.command()(evolve.evolve)
app.command()(campaign.campaign)
app.command()(trials.trials)
app.command()(advise.advise)
app.command()(autoplay.autoplay)
app.command()(fit.fit)


@app.callback()
def waizards() -> None:
    """Script wizards, watch them fight, breed them, draft them. With no command, opens the window."""
    furnish_home()


def main(arguments: list[str] | None = None) -> None:
    """Runs the command in `arguments`, or else the one on the command line."""
    if not (sys.argv[1:] if arguments is None else arguments):
        arguments = ["watch"]
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # There is no console under pythonw.
            setattr(sys, stream, io.StringIO())  # Not the null file, which Windows calls a terminal.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every file name.
    try:
        app(arguments, prog_name="waizards")  # Only when given None does typer expand wildcards on Windows.
    except BadInput as error:
        complain(error)
        sys.exit(2)
    except Exception as error:
        cause, log = printable(str(error) or repr(error)), write_log(traceback.format_exc())
        sys.exit(f"WAIzards met an unexpected error: {cause}\n{log}")
