"""Works out how far to indent a line as it is typed."""

import re

from waizards.script.syntax.printer import INDENT
from waizards.script.tooling.outline import blank_comments, open_structures


def margin_at(text: str, place: int) -> str:
    """Return the white space that the line of that place starts with, up to the place."""
    line = text[text.rfind("\n", 0, place) + 1 : place]
    return line[: len(line) - len(line.lstrip())]


def margin_of_next_line(text: str, place: int) -> str:
    """Return the margin for a line begun at that place: one step more after `when` or `routine`."""
    opened = open_structures(text, place)
    return margin_at(text, place) + INDENT * bool(opened and "\n" not in text[opened[-1] : place])


def margin_of_end(text: str, place: int) -> str | None:
    """Return the margin of what it closes, if the line is just `end` up to that place."""
    start = text.rfind("\n", 0, place) + 1
    if not re.fullmatch(r"\s*end\s*", blank_comments(text)[start:place], re.IGNORECASE):
        return None
    opened = open_structures(text, start)
    return margin_at(text, opened[-1]) if opened else None
