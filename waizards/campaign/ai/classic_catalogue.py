"""Reads a catalogue for the classic advisor from a CSV file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from waizards.campaign.rules.units import CatalogueItem
from waizards.errors import UNDECODED_BYTE, BadInput, quoted
from waizards.storage.files import read_text

COLUMNS = ("name", "cost", "value", "trait")
MOST_UNITS = 500
LARGEST = 1_000_000


def load_catalogue(path: Path) -> list[CatalogueItem]:
    items: dict[str, CatalogueItem] = {}
    try:
        for line, row in _rows(path):
            item = _parse_item(row, f"{path}:{line}")
            if items.setdefault(item.name.casefold(), item) is not item:
                raise BadInput(f"{path}:{line}: a second unit named {quoted(item.name)}")
    except csv.Error as error:
        raise BadInput(f"{path}: {error}") from error
    if not 1 <= len(items) <= MOST_UNITS:
        raise BadInput(f"{path}: {len(items)} units; it needs 1 to {MOST_UNITS}")
    return list(items.values())


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield each row with its line number. The heading shows the separator; titles above it are skipped."""
    text = unicodedata.normalize("NFC", read_text(path))  # Accents as a keyboard types them.
    for separator in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = ([" ".join(cell.split()) for cell in row] for row in reader)
        headings = ([cell.lower() for cell in row] for row in rows)
        heading = next((row for row in headings if set(COLUMNS) <= set(row)), None)
        if heading:
            break
    else:
        raise BadInput(f"{path}: no heading row with the columns {', '.join(COLUMNS)}")
    for column in COLUMNS:
        if heading.count(column) > 1:
            raise BadInput(f"{path}:{reader.line_num}: two columns are headed {column}")
    for row in rows:
        if any(row[len(heading) :]):
            raise BadInput(f"{path}:{reader.line_num}: more cells than headings")
        if any(row) and not row[0].startswith("#") and [cell.lower() for cell in row] != heading:
            yield reader.line_num, dict(zip(heading, row, strict=False))


def _parse_item(row: dict[str, str], place: str) -> CatalogueItem:
    for column in COLUMNS:
        if not row.get(column):
            raise BadInput(f"{place}: the {column} is missing")
    if "," in row["name"]:
        raise BadInput(f"{place}: a name cannot hold a comma, as commas part the names in --shop")
    if "\ufffd" in row["name"] or UNDECODED_BYTE.search(row["name"]):
        raise BadInput(f"{place}: the name cannot be read; save the file as CSV with the encoding UTF-8")
    trait = row["trait"].lower()
    if trait not in ("melee", "ranged"):
        raise BadInput(f"{place}: the trait {quoted(row['trait'])} is neither Melee nor Ranged")
    cost, value = (_number(row[column], f"{place}: the {column}") for column in ("cost", "value"))
    if cost < 0 or not cost.is_integer():
        raise BadInput(f"{place}: the cost {quoted(row['cost'])} is not a whole number of gold")
    return CatalogueItem(row["name"], int(cost), value, "Melee" if trait == "melee" else "Ranged")


def _number(cell: str, what: str) -> float:
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell):
        raise BadInput(f"{what} {quoted(cell)} could be thousands or a fraction; write it without the comma")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", cell):
        raise BadInput(f"{what} {quoted(cell)} is not a number")
    number = float(cell.replace(",", "."))
    if abs(number) > LARGEST:
        raise BadInput(f"{what} {quoted(cell)} is over the limit of {LARGEST:,}")
    return number
