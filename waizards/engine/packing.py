"""Turning levels, spells, traits and scripts into the engine's records."""

from collections.abc import Mapping
from functools import lru_cache
from struct import Struct
from typing import Any

from msgspec.structs import asdict

from waizards.engine import inputs
from waizards.engine.inputs import Body, Form, Instruction, Venue
from waizards.engine.records import blank, layout
from waizards.engine.terms import TICKS_PER_SECOND
from waizards.engine.units import MARGIN, PIXEL, POINT, ROWS
from waizards.levels.level import Level, Spot, Tile
from waizards.levels.ways import DEEPEST, depths, islands
from waizards.script.headers import check_loadout
from waizards.script.tree import Block, Loadout, Script, Sense
from waizards.spellbook.book import Spellbook
from waizards.spellbook.traits import Traits, stack

# How many of the engine's units make one of the data file's. Other figures are used as they are.
_SCALES = {
    POINT: "health mana mana_gain mana_gain_when_hurt mana_shield_price burn_damage burn_mana blink_mana"
    " bounce_mana damage flank_damage slam_damage poison",
    PIXEL: "speed speed_when_hurt",
    TICKS_PER_SECOND: "cooldown lasts lingers dodge_cooldown blink_cooldown undeath",
}
_SCALE_OF = {name: scale for scale, names in _SCALES.items() for name in names.split()}


@lru_cache
def packer(kind: type) -> Struct:
    """Packs a record whose fields are all plain integers, given in their order."""
    return Struct(f"{len(layout(kind).names or ())}q")


def tile_number(spot: Spot) -> int:
    return (spot[0] + MARGIN) * ROWS + spot[1] + MARGIN


def spot_of(tile: int) -> Spot:
    return tile // ROWS - MARGIN, tile % ROWS - MARGIN


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


@lru_cache(maxsize=64)
def bleed_ticks(level: Level, start: float, end: float) -> tuple[tuple[int, ...], ...]:
    """By row: the tick on which the bleed covers each tile."""
    first, last = to_ticks(start), to_ticks(end)
    return tuple(tuple(first + (last - first) * depth // DEEPEST for depth in row) for row in depths(level))


@lru_cache(maxsize=64)
def pack_venue(level: Level, book: Spellbook, bleed_from: float, bleed_until: float) -> bytes:
    packed = blank(Venue)
    venue = packed[0]
    venue["width"], venue["height"], venue["bleed_from"] = level.width, level.height, to_ticks(bleed_from)
    bleed = bleed_ticks(level, bleed_from, bleed_until)
    venue["bleed_ticks"] = venue["bleed_from"]
    for y, row in enumerate(level.rows):
        for x, tile in enumerate(row):
            venue["bleed_ticks"][tile_number((x, y))] = bleed[y][x]
            if tile is not Tile.VOID:
                venue["floor" if tile.is_floor else "walls"][x + MARGIN] |= 1 << y + MARGIN
    for island in islands(level):
        last = max(bleed[y][x] for x, y in island)
        for x, y in island:
            venue["heart"][x + MARGIN] |= (bleed[y][x] == last) << y + MARGIN
    venue["floor_count"] = len(level.floor)
    venue["floor_tiles"][: len(level.floor)] = [tile_number(spot) for spot in level.floor]
    for side, spawns in enumerate([*level.team_spawns, level.spawns]):
        venue["spawn_counts"][side] = len(spawns)
        venue["spawns"][side][: len(spawns)] = [tile_number(spot) for spot in spawns]
    for number, spell in enumerate(book.spells.values()):
        figures = asdict(spell) | {"number": number, "form": Form[spell.shape.name]}
        venue["spells"][number] = _scaled(inputs.Spell, figures)
    return packed.tobytes()


@lru_cache(maxsize=8192)
def pack_body(book: Spellbook, loadout: Loadout, perks: tuple[Traits, ...]) -> bytes:
    check_loadout(loadout, book)
    names = list(book.spells)
    passives = [book.passives[name] for name in dict.fromkeys(loadout.passives)]
    figures = asdict(stack([*passives, *perks]))
    figures |= {"basic": names.index(loadout.basic), "ultimate": names.index(loadout.ultimate)}
    return packer(Body).pack(*_scaled(Body, figures))


def pack_script(script: Script) -> bytes:
    return b"".join(map(_pack_block, script.blocks))


def _pack_block(block: Block) -> bytes:
    pack, action = packer(Instruction).pack, block.action
    code, marks = b"", 0
    for index, check in enumerate(block.checks):
        left = len(block.checks) - index
        code += pack(
            *(check.sense, left, check.negated, check.thing, check.direction),
            *(check.above, check.amount, check.mark - 1, check.x, check.y, 0, 0, 0),
        )
        marks |= (check.sense is Sense.TIME_MARK) << check.mark - 1
    resets = marks if action.reset else 0
    return code + pack(action.verb, 0, 0, 0, action.direction, 0, 0, action.mark - 1, 0, 0, resets, 0, 0)


def _scaled(kind: type, figures: Mapping[str, Any]) -> tuple[int, ...]:
    return tuple(round(figures[name] * _SCALE_OF.get(name, 1)) for name in layout(kind).names or ())
