"""Levels as text: rows of tile codes, typed or saved from a spreadsheet."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from waizards.errors import BadText, Message, printable, quoted
from waizards.levels.level import MOST_COLUMNS, MOST_ROWS, MOST_SPAWNS, Level, Tile
from waizards.storage.files import check_size, read_text, split_lines

_TILES = {f"{tile.value}{decimals}": tile for tile in Tile for decimals in ("", ".0", ".00")} | {
    "": Tile.VOID
}
_LEGEND = "0 void, 1 floor, 2 wall, 3 spawn, 4 and 5 team spawns"

# Comments, and the line in which a spreadsheet names its separator. An error value like #REF! is no comment.
_IGNORED = re.compile(r"#(?!N/A\b|[A-Z]+(/0)?[!?]([,;\t]|$)).*|^sep=.$")

Cell = tuple[int, str]
"""The column at which a code stands in its line, and the code; an empty cell's is ""."""


class LevelError(BadText):
    """A mistake in a level."""


@dataclass(frozen=True)
class _Sheet:
    source: str
    lines: list[str]

    def error(self, line: int, text: str, cell: Cell = (1, "")) -> LevelError:
        column, code = cell
        return LevelError(Message.at(self.source, self.lines, line, column, len(code) or 1, text))


def load_level(path: Path) -> Level:
    return parse_level(read_text(path), printable(path.stem), str(path))


def parse_level(text: str, name: str = "level", source: str | None = None, finished: bool = True) -> Level:
    """Messages name `source`, or else the level. One that is not `finished` may lack spawns."""
    sheet = _Sheet(source or name, split_lines(text))
    check_size(sheet.source, len(text))
    rows = _rows(sheet)
    if finished or not any(code for cells in rows.values() for _, code in cells):
        _check_spawns(sheet, rows)
    # The odd row out is the one to blame, even if it is the first.
    widths = Counter(len(cells) for cells in rows.values() if any(code for _, code in cells))
    width = max(widths, key=lambda width: (widths[width], width))
    return Level(tuple(_tiles(sheet, line, cells, width) for line, cells in rows.items()), name)


def level_text(level: Level) -> str:
    return "".join(" ".join(str(tile.value) for tile in row) + "\n" for row in level.rows)


def looks_like_level(text: str) -> bool:
    """Whether the text, be it valid or not, is more like a level than like a script."""
    content = "".join(map(_content, split_lines(text)))
    return sum(map(str.isdigit, content)) > sum(map(str.isalpha, content))


def _content(line: str) -> str:
    # Quotes and byte order marks become spaces, so that columns stay where they were.
    return re.sub('["\ufeff]', " ", _IGNORED.sub("", line))


def _rows(sheet: _Sheet) -> dict[int, list[Cell]]:
    """The cells of each row, by line number."""
    contents = [_content(line) for line in sheet.lines]
    # A tab marks off a cell, perhaps an empty one, only where nothing else stands between codes.
    typed = any(re.search(r"[,;]|\d[^\S\t]*\d", content) for content in contents)
    separator = re.compile("[,;]" if typed else "\t")
    rows: dict[int, list[Cell]] = {}
    for line, content in enumerate(contents, 1):
        if not content.strip() and not separator.search(content):
            continue
        if len(rows) == MOST_ROWS:
            raise sheet.error(line, f"too many rows; the most is {MOST_ROWS}")
        rows[line] = _cells(separator.split(content))
        for cell in rows[line]:
            if cell[1] not in _TILES:
                raise sheet.error(line, f"unknown tile code {quoted(cell[1])}; use {_LEGEND}", cell)
        if len(rows[line]) > MOST_COLUMNS:
            raise sheet.error(line, f"too many columns; the most is {MOST_COLUMNS}", rows[line][MOST_COLUMNS])
    return rows


def _cells(fields: list[str]) -> list[Cell]:
    unseparated = len(fields) == 1 and len(fields[0].split()) == 1
    cells: list[Cell] = []
    column = 1
    for field in fields:
        codes = re.finditer(r"\S" if unseparated else r"\S+", field)
        cells += [(column + code.start(), code[0]) for code in codes] or [(column, "")]
        column += len(field) + 1
    return cells


def _check_spawns(sheet: _Sheet, rows: dict[int, list[Cell]]) -> None:
    spawns = [(line, cell) for line, cells in rows.items() for cell in cells if _TILES[cell[1]].is_spawn]
    if not spawns:
        raise sheet.error(min(rows, default=1), "the level has no spawn; mark at least one tile 3, 4 or 5")
    if len(spawns) > MOST_SPAWNS:
        line, cell = spawns[MOST_SPAWNS]
        raise sheet.error(line, f"too many spawns; the most is {MOST_SPAWNS}", cell)


def _tiles(sheet: _Sheet, line: int, cells: list[Cell], width: int) -> tuple[Tile, ...]:
    codes = [code for _, code in cells]
    if not any(codes):
        return (Tile.VOID,) * width
    if len(codes) < width or any(codes[width:]):
        problem = f"this row is too {'short' if len(codes) < width else 'long'}"
        raise sheet.error(line, f"{problem}: {len(codes)} tiles where others have {width}", cells[-1])
    return tuple(_TILES[code] for code in codes[:width])
