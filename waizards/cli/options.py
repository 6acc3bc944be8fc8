"""Defines the options that several commands share."""

from typing import Annotated, Any

from typer import Option

from waizards.api.arguments import MOST_JOBS
from waizards.storage.files import typed_path

LevelName = Annotated[str, Option("--level", metavar="LEVEL", help="A level's name or path.")]
Seed = Annotated[
    int | None,
    Option("--seed", metavar="N", help="Fixes everything that is random. Fresh if left out."),
]
TeamSize = Annotated[
    int | None,
    Option(
        "--team-size",
        metavar="K",
        help="Wizards in a team. If left out, a team file's members, or as many as fit.",
    ),
]
Jobs = Annotated[
    int | None,
    Option("--jobs", metavar="J", min=1, max=MOST_JOBS, help="Cores to use. All of them if left out."),
]
Seconds = Annotated[float | None, Option(metavar="S", help="Stop each match after this much game time.")]
OneSide = Annotated[bool, Option("--one-side", help="Keep the first script on the first team's spawns.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]


def option_of(argument: str) -> str:
    """Return what a command's help calls an argument of the API."""
    others = {"levels": "--level", "starts": "--from", "scripts": "SCRIPT"}
    return others.get(argument, f"--{argument.replace('_', '-')}")


def comma_separated(names: str) -> list[str]:
    return [name for name in names.split(",") if name.strip()]


def path_option(metavar: str, help: str) -> Any:
    return Option(metavar=metavar, parser=typed_path, help=help)
