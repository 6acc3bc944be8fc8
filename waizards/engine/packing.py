"""Converts levels, spells, traits and scripts into the engine's records."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict

from waizards.engine.constants import MARGIN, NO_BLEED, ORBS_TO_WIN, PIXEL, POINT, ROWS, SCORE_PER_SHRINE
from waizards.engine.enums import TICKS_PER_SECOND
from waizards.engine.inputs import PackedInstruction, PackedLevel, PackedSpell, ShapeCode, Stats
from waizards.engine.records import RecordArray, dtype_of, packer, zeroed
from waizards.levels.connectivity import DEEPEST, depths, islands
from waizards.levels.level import Level, Mode, Spot, Tile
from waizards.script.compile import Program, name_id
from waizards.script.syntax.forms import NameKind
from waizards.script.syntax.headers import HEADERS, check_loadout, loadout_names
from waizards.script.syntax.tree import Loadout
from waizards.spellbook.book import Spellbook
from waizards.spellbook.traits import Traits, stack

# How many of the engine's units make one of the data file's.
_SCALES = {
    POINT: "health mana mana_gain mana_gain_when_hurt mana_shield_price burn_damage burn_mana blink_mana"
    " bounce_mana damage flank_damage slam_damage poison heal",
    PIXEL: "speed speed_when_hurt",
    TICKS_PER_SECOND: "cooldown lasts lingers shield dodge_cooldown blink_cooldown undeath opening_shield",
    1: "number shape range width through_walls push slow basic ultimate mana_per_wound power power_when_hurt"
    " haste armour walking_armour slam_armour poison_armour footing mana_shield burn_push rescues"
    " rescue_cost push_power life_steal death_blast opening_ultimate"
    " basic_name ultimate_name passive1_name passive2_name",
}
_SCALE_OF = {name: scale for scale, names in _SCALES.items() for name in names.split()}


def tile_number(spot: Spot) -> int:
    return (spot[0] + MARGIN) * ROWS + spot[1] + MARGIN


def spot_of(tile: int) -> Spot:
    return tile // ROWS - MARGIN, tile % ROWS - MARGIN


def spots_in(tiles: RecordArray) -> list[Spot]:
    """Return the tiles in one of the engine's sets."""
    return [
        (column - MARGIN, row - MARGIN)
        for column, rows in enumerate(tiles.tolist())
        if rows
        for row in range(ROWS)
        if rows >> row & 1
    ]


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def winning_score(mode: Mode, objectives: int) -> int:
    """Return the score that wins a match in that mode, with so many shrines, orbs or flags."""
    return {Mode.SHRINES: SCORE_PER_SHRINE * objectives, Mode.ORBS: ORBS_TO_WIN}.get(mode, objectives)


@lru_cache(maxsize=64)
def bleed_ticks(level: Level, mode: Mode, start: float, end: float) -> tuple[tuple[int, ...], ...]:
    """Return, row by row, the tick on which the bleed covers each tile."""
    first, last = (NO_BLEED, NO_BLEED) if mode.is_scored else (to_ticks(start), to_ticks(end))
    return tuple(tuple(first + (last - first) * depth // DEEPEST for depth in row) for row in depths(level))


@lru_cache(maxsize=64)
def pack_level(
    level: Level, mode: Mode, flags: tuple[Spot, ...], book: Spellbook, bleed_from: float, bleed_until: float
) -> bytes:
    packed = zeroed(PackedLevel)
    record = packed[0]
    record["width"], record["height"], record["mode"] = level.width, level.height, mode
    record["bleed_from"] = NO_BLEED if mode.is_scored else to_ticks(bleed_from)
    bleed = bleed_ticks(level, mode, bleed_from, bleed_until)
    record["bleed_ticks"] = record["bleed_from"]
    for y, row in enumerate(level.rows):
        for x, tile in enumerate(row):
            record["bleed_ticks"][tile_number((x, y))] = bleed[y][x]
            if tile is not Tile.VOID:
                _add_spots(record["floor" if tile.is_floor else "walls"], [(x, y)])
    lateness = depths(level) if mode.is_scored else bleed  # With no bleed, Inward leads to the middle.
    for island in islands(level):
        last = max(lateness[y][x] for x, y in island)
        _add_spots(record["last_to_bleed"], [(x, y) for x, y in island if lateness[y][x] == last])
    objectives = flags or level.objectives(mode)
    record["objective_count"], record["winning_score"] = len(objectives), winning_score(mode, len(objectives))
    record["objective_tiles"][: len(objectives)] = [tile_number(spot) for spot in objectives]
    if mode is Mode.SHRINES:
        _add_spots(record["shrines"], objectives)
    if mode is Mode.ORBS:
        _add_spots(record["altars"][0], level.spots_of(Tile.FIRST_TEAM_ALTAR))
        _add_spots(record["altars"][1], level.spots_of(Tile.SECOND_TEAM_ALTAR))
    record["floor_count"] = len(level.floor)
    record["floor_tiles"][: len(level.floor)] = [tile_number(spot) for spot in level.floor]
    for side, spawns in enumerate([*level.team_spawns, level.spawns]):
        record["spawn_counts"][side] = len(spawns)
        record["spawns"][side][: len(spawns)] = [tile_number(spot) for spot in spawns]
    for number, spell in enumerate(book.spells.values()):
        figures = asdict(spell) | {"number": number, "shape": ShapeCode[spell.shape.name]}
        record["spells"][number] = tuple(_scaled(PackedSpell, figures).values())
    return packed.tobytes()


@lru_cache(maxsize=8192)
def pack_stats(book: Spellbook, loadout: Loadout, perks: tuple[Traits, ...]) -> bytes:
    check_loadout(loadout, book)
    names = list(book.spells)
    passives = [book.passives[name] for name in dict.fromkeys(loadout.passives)]
    figures = asdict(stack([*passives, *perks]))
    figures |= {"basic": names.index(loadout.basic), "ultimate": names.index(loadout.ultimate)}
    for header, name in zip(HEADERS, loadout_names(loadout), strict=True):
        figures[f"{header.lower()}_name"] = name_id(NameKind.LOADOUT, name)
    return packer(Stats)(**_scaled(Stats, figures))


def pack_program(program: Program) -> bytes:
    pack = packer(PackedInstruction)
    return b"".join([pack(**instruction) for instruction in program.instructions])


def _add_spots(tiles: RecordArray, spots: Iterable[Spot]) -> None:
    for x, y in spots:
        tiles[x + MARGIN] |= 1 << y + MARGIN


def _scaled(kind: type, figures: Mapping[str, Any]) -> dict[str, int]:
    return {name: round(figures[name] * _SCALE_OF[name]) for name in dtype_of(kind).names or ()}
