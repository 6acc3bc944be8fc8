"""Starts the `waizards` program.

Each command is the function of its name in the module of its name. Every start loads all of them, so each
imports what is slow to load (the parser, the engine, pygame, rich) inside its function.
"""

import io
import re
import sys
import threading
import traceback
from importlib import import_module

import typer

from waizards.api.arguments import BadArgument
from waizards.cli.options import option_of
from waizards.cli.output import print_error
from waizards.errors import BadInput, printable
from waizards.storage.crashes import write_log
from waizards.storage.leftovers import clear_temporary_files
from waizards.storage.library import copy_first_script_home

COMMANDS = (
    "watch", "check", "match", "coach", "replay", "tournament", "evolve",
    "campaign", "trials", "advise", "autoplay", "fit",
)  # fmt: skip

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for command in COMMANDS:
    app.command()(getattr(import_module(f"waizards.cli.{command}"), command))


@app.callback()
def waizards() -> None:
    """Script wizards, watch them fight, breed them, draft them. With no command, opens the window."""
    copy_first_script_home()
    threading.Thread(target=clear_temporary_files, daemon=True).start()  # A large home takes a while.


def main(arguments: list[str] | None = None) -> None:
    """Run the command in `arguments`, or else the one on the command line."""
    if not (sys.argv[1:] if arguments is None else arguments):
        arguments = ["watch"]
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # There is no console under pythonw.
            setattr(sys, stream, io.StringIO())  # Not the null file, which Windows calls a terminal.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show every file name.
    try:
        app(arguments, prog_name="waizards")  # Only when given None does typer expand wildcards on Windows.
    except BadArgument as error:
        print_error(BadInput(re.sub(r"`(\w+)`", lambda name: option_of(name[1]), str(error), count=1)))
        sys.exit(2)
    except BadInput as error:
        print_error(error)
        sys.exit(2)
    except Exception as error:
        cause, log = printable(str(error) or repr(error)), write_log(traceback.format_exc())
        sys.exit(f"WAIzards met an unexpected error: {cause}\n{log}")
