"""Reads and writes levels as rows of tile codes, typed or saved from a spreadsheet."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from waizards.errors import BadText, Message, printable, quoted
from waizards.levels.level import MOST_COLUMNS, MOST_OBJECTIVES, MOST_ROWS, MOST_SPAWNS, Level, Spot, Tile
from waizards.levels.place_names import PLACES
from waizards.storage.files import check_size, read_text, split_lines

_TILES = {f"{tile.value}{decimals}": tile for tile in Tile for decimals in ("", ".0", ".00")} | {
    "": Tile.VOID,
    "-1": Tile.VOID,  # An empty cell, as the Tiled editor exports it.
}
_LEGEND = "0 void, 1 floor, 2 wall, 3 spawn, 4 and 5 team spawns, 6 shrine, 7 orb, 8 and 9 altars"

# Comments, and the line in which a spreadsheet names its separator. An error value like #REF! is no comment.
_IGNORED = re.compile(r"#(?!N/A\b|[A-Z]+(/0)?[!?]([,;\t]|$)).*|^sep=.$")
# A spreadsheet pads this line with empty cells, like any other.
_PLACE_LINE = re.compile(r"\s*place\s*:\s*+([^,;]*+)[\s,;]*", re.IGNORECASE)

Cell = tuple[int, str]
"""A cell is the column at which a code stands in its line, and the code; an empty cell's is ""."""


class LevelError(BadText):
    """This error points to a mistake in a level's text."""


@dataclass(frozen=True)
class _LevelText:
    source: str
    lines: list[str]

    def message(self, line: int, text: str, cell: Cell) -> Message:
        column, code = cell
        return Message.at(self.source, self.lines, line, column, len(code) or 1, text)

    def error(self, line: int, text: str, cell: Cell = (1, "")) -> LevelError:
        return LevelError(self.message(line, text, cell))


def load_level(path: Path) -> Level:
    return parse_level(read_text(path), printable(path.stem), str(path))


def parse_level(text: str, name: str = "level", source: str | None = None, finished: bool = True) -> Level:
    """Parse a level, which may lack spawns if it is not `finished`. Errors name `source`, or else `name`."""
    file = _LevelText(source or name, split_lines(text))
    check_size(file.source, len(text))
    rows = _rows(file)
    _drop_trailing_commas(list(rows.values()))
    if finished or not any(code for cells in rows.values() for _, code in cells):
        _check_spawns(file, rows)
    _check_objectives(file, rows)
    # The odd row out is the one to blame, even if it is the first.
    widths = Counter(len(cells) for cells in rows.values() if any(code for _, code in cells))
    width = max(widths, key=lambda width: (widths[width], width))
    return Level(tuple(_tiles(file, line, cells, width) for line, cells in rows.items()), name, _place(file))


def message_at(source: str, text: str, spot: Spot, remark: str) -> Message:
    """Return a remark that points to a floor tile's code, in the text of a valid level."""
    file = _LevelText(source, split_lines(text))
    line, cells = list(_rows(file).items())[spot[1]]
    return file.message(line, remark, cells[spot[0]])


def level_text(level: Level) -> str:
    return _place_line(level) + "".join(f"{row}\n" for row in _row_texts(level))


def _place_line(level: Level) -> str:
    return f"Place: {level.place}\n" if level.place else ""


def _row_texts(level: Level) -> list[str]:
    return [" ".join(str(tile.value) for tile in row) for row in level.rows]


def level_text_with_comments(level: Level, original: str) -> str:
    """Return the level's text with the comments of the text that it was painted from, each by its row.

    The comment of a row that was cut gets a line of its own.
    """
    file = _LevelText("level", split_lines(original))
    shift = _rows_added_above(parse_level(original, finished=False), level)
    row_lines, rows = list(_rows(file)), _row_texts(level)
    above = [""] * (len(rows) + 1)
    for number, line in enumerate(file.lines, 1):
        found = _IGNORED.search(line)
        if found and found[0].startswith("#"):
            rows_before = bisect_left(row_lines, number)
            y = rows_before + shift
            if number in row_lines and 0 <= y < len(rows):
                rows[y] += f" {found[0]}"
            else:
                above[min(max(y, 0), len(rows)) if rows_before else 0] += f"{found[0]}\n"
    above[0] += _place_line(level)
    return "".join(f"{comments}{row}\n" for comments, row in zip(above, rows, strict=False)) + above[-1]


def _rows_added_above(old: Level, new: Level) -> int:
    """Return how far down the old rows have moved: the shift at which most of them are found again."""
    before, after = ([bytes(row).strip(b"\0") for row in level.rows] for level in (old, new))
    growth = new.height - old.height

    def matches(shift: int) -> int:
        return sum(row == after[y] for y, row in enumerate(before, shift) if 0 <= y < new.height)

    return max(sorted(range(min(0, growth), max(0, growth) + 1), key=abs), key=matches)


def looks_like_level(text: str) -> bool:
    """Return whether the text, valid or not, is more like a level than like a script."""
    content = "".join(map(_tile_codes, split_lines(text)))
    return sum(map(str.isdigit, content)) > sum(map(str.isalpha, content))


def is_level_file(path: Path) -> bool:
    return looks_like_level(read_text(path))


def _content(line: str) -> str:
    # Quotes and byte order marks become spaces, so that columns stay where they were.
    return re.sub('["\ufeff]', " ", _IGNORED.sub("", line))


def _tile_codes(line: str) -> str:
    content = _content(line)
    return "" if _PLACE_LINE.fullmatch(content) else content


def _place(file: _LevelText) -> str:
    """Return the place that the text names, or "" if it names none."""
    place = ""
    for line, content in enumerate(map(_content, file.lines), 1):
        if found := _PLACE_LINE.fullmatch(content):
            word = found[1].rstrip()
            cell = found.start(1) + 1, word
            if place:
                raise file.error(line, "the level has a place already", cell)
            if (place := word.lower()) not in PLACES:
                raise file.error(line, f"unknown place {quoted(word)}; use {', '.join(PLACES)}", cell)
    return place


def _rows(file: _LevelText) -> dict[int, list[Cell]]:
    """Return the cells of each row, by line number."""
    contents = [_tile_codes(line) for line in file.lines]
    # A tab marks off a cell, perhaps an empty one, only where nothing else stands between codes.
    typed = any(re.search(r"[,;]|\d[^\S\t]*\d", content) for content in contents)
    separator = re.compile("[,;]" if typed else "\t")
    rows: dict[int, list[Cell]] = {}
    for line, content in enumerate(contents, 1):
        if not content.strip() and not separator.search(content):
            continue
        if len(rows) == MOST_ROWS:
            raise file.error(line, f"too many rows; the most is {MOST_ROWS}")
        rows[line] = _cells(separator.split(content))
        for cell in rows[line]:
            if cell[1] not in _TILES:
                raise file.error(line, f"unknown tile code {quoted(cell[1])}; use {_LEGEND}", cell)
        if len(rows[line]) > MOST_COLUMNS:
            raise file.error(line, f"too many columns; the most is {MOST_COLUMNS}", rows[line][MOST_COLUMNS])
    return rows


def _drop_trailing_commas(rows: list[list[Cell]]) -> None:
    """Remove the empty cell that comes of a comma after every row but the last, as Tiled writes a layer."""
    if all(len(cells) == len(rows[-1]) + 1 and not cells[-1][1] for cells in rows[:-1]):
        for cells in rows[:-1]:
            cells.pop()


def _cells(fields: list[str]) -> list[Cell]:
    unseparated = len(fields) == 1 and len(fields[0].split()) == 1
    cells: list[Cell] = []
    column = 1
    for field in fields:
        codes = re.finditer(r"\S" if unseparated else r"\S+", field)
        cells += [(column + code.start(), code[0]) for code in codes] or [(column, "")]
        column += len(field) + 1
    return cells


def _check_spawns(file: _LevelText, rows: dict[int, list[Cell]]) -> None:
    spawns = [(line, cell) for line, cells in rows.items() for cell in cells if _TILES[cell[1]].is_spawn]
    if not spawns:
        raise file.error(min(rows, default=1), "the level has no spawn; mark at least one tile 3, 4 or 5")
    if len(spawns) > MOST_SPAWNS:
        line, cell = spawns[MOST_SPAWNS]
        raise file.error(line, f"too many spawns; the most is {MOST_SPAWNS}", cell)


def _check_objectives(file: _LevelText, rows: dict[int, list[Cell]]) -> None:
    for kind in (Tile.SHRINE, Tile.ORB):
        found = [(line, cell) for line, cells in rows.items() for cell in cells if _TILES[cell[1]] is kind]
        if len(found) > MOST_OBJECTIVES:
            line, cell = found[MOST_OBJECTIVES]
            raise file.error(line, f"too many {kind.name.lower()}s; the most is {MOST_OBJECTIVES}", cell)


def _tiles(file: _LevelText, line: int, cells: list[Cell], width: int) -> tuple[Tile, ...]:
    codes = [code for _, code in cells]
    if not any(codes):
        return (Tile.VOID,) * width
    if len(codes) < width or any(codes[width:]):
        problem = f"this row is too {'short' if len(codes) < width else 'long'}"
        raise file.error(line, f"{problem}: {len(codes)} tiles where others have {width}", cells[-1])
    return tuple(_TILES[code] for code in codes[:width])
