"""Presents a result as text, as HTML, as JSON or as CSV. In each, what players wrote stays text."""

import csv
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from html import escape
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, ClassVar, NamedTuple

from waizards.api.arguments import PathLike, path_of
from waizards.errors import printable
from waizards.storage.files import check_replaceable, write_bytes

ROWS_AT_ONCE = 10_000
# A spreadsheet runs a cell that starts so. In some countries it also starts a new cell at each semicolon.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')

Row = dict[str, Any]


class TextTable(NamedTuple):
    """A table has names in its first column, and figures in the others."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Result(ABC):
    """A result's public fields are the keys of its command's JSON."""

    @abstractmethod
    def _summary(self) -> Iterable[str | TextTable]:
        """Return the lines and tables that people read."""

    def as_dict(self) -> dict[str, Any]:
        """Return the result as plain data."""
        return {each.name: getattr(self, each.name) for each in fields(self) if not each.name.startswith("_")}

    def show(self, file: IO[str] | None = None) -> None:
        """Print the result as its command does."""
        for part in self._summary():
            if isinstance(part, TextTable):
                print_table(*part, file)
            else:
                print(printable(part), file=file)

    def __str__(self) -> str:
        self.show(text := io.StringIO())
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        """Return what a notebook shows. The classes keep it from reading a name with a $ as mathematics."""
        parts = (
            _html_table(part) if isinstance(part, TextTable) else _html_text("div", part or " ")
            for part in self._summary()
        )
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


@dataclass(frozen=True)
class ResultWithRows(Result):
    """This result can also be had as the rows of one flat table."""

    _CSV_START: ClassVar[bytes]  # By which a file of such rows is known, and may be replaced.

    @abstractmethod
    def _each_row(self) -> Iterator[Row]: ...

    @property
    def rows(self) -> list[Row]:
        """Return the rows as dictionaries, which `pandas.DataFrame` takes."""
        return list(self._each_row())

    def save_csv(self, path: PathLike) -> None:
        """Write the rows as CSV in UTF-8. A file that holds anything but such rows is not replaced."""
        self.check_csv_path(target := path_of("path", path))
        write_bytes(target, _csv_pieces(self._each_row()))

    @classmethod
    def check_csv_path(cls, path: Path) -> None:
        check_replaceable(path, "table of these results", cls._CSV_START)


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], file: IO[str] | None = None) -> None:
    """Print a table with names in its first column and right-aligned figures in the others."""
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(heading, justify="right") for heading in headings[1:])
    table = Table(headings[0], *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    # Any narrower, and rich would cut figures short to fit. A notebook would have it colour even a string.
    console = Console(file=file, width=10_000, force_jupyter=False, color_system=None if file else "auto")
    console.print(table)


def percent_range(low: float, high: float) -> str:
    return f"{low * 100:.1f} to {high:.1%}"


def unless_empty(line: str) -> list[str]:
    return [line] if line else []


def _html_text(tag: str, text: str, side: str = "left") -> str:
    return f'<{tag} style="white-space: pre-wrap; text-align: {side}">{escape(printable(text))}</{tag}>'


def _html_table(table: TextTable) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        figures = "".join(_html_text(tag, each, "right") for each in cells[1:])
        return f"<tr>{_html_text(tag, cells[0])}{figures}</tr>"

    body = "".join(row("td", cells) for cells in table.rows)
    return f"<table><thead>{row('th', table.headings)}</thead><tbody>{body}</tbody></table>"


def _csv_pieces(rows: Iterator[Mapping[str, object]]) -> Iterator[bytes]:
    first = next(rows)
    lines = chain([first.keys()], (map(_csv_cell, row.values()) for row in chain([first], rows)))
    while some := list(islice(lines, ROWS_AT_ONCE)):
        csv.writer(text := io.StringIO()).writerows(some)
        yield text.getvalue().encode()


def _csv_cell(value: object) -> object:
    if not isinstance(value, str) or value.isalnum():
        return value
    return _FORMULA_START.sub(r"\1'", printable(value))
