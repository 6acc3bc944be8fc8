"""What commands print. Players' names and words reach the terminal as plain text only."""

import json
import sys
from collections.abc import Mapping

from waizards.errors import BadInput, BadText, Message, printable


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(printable(line).encode(encoding, "replace").decode(encoding))


def say_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))


def remark(message: Message, label: str = "") -> list[str]:
    """A message over its underlined excerpt."""
    return [f"{message.place}: {label}{message.text}", *(f"    {line}" for line in message.underlined)]


def complaint(error: BadInput) -> str:
    lines = remark(error.message) if isinstance(error, BadText) else [str(error)]
    return "\n".join(map(printable, lines))


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
