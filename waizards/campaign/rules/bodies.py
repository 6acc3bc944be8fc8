"""Works out the figures with which a seat's units fight, after relics, tomes, ranks and bosses' rules."""

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import cast

from msgspec.structs import replace

from waizards.campaign.rules import board
from waizards.campaign.rules.board import COLUMNS
from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.effects import Group, Measure, UnitEffect
from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.relics import RELICS, modifiers
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import body, synergy
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import ROSTERS_KEPT, UNITS, OwnedUnit
from waizards.spellbook.traits import Traits, stack

STEP = 5  # So much gold, or lost life, counts as one for an effect's `per`.


def bodies(seat: Seat, figures: BattleFigures, enemy: Seat | None = None) -> dict[int, Traits]:
    """Return the figures of the units on the board, by slot. The passives of their loadouts come on top."""
    units = board.fielded(seat.slots)
    applied: dict[int, list[tuple[UnitEffect, int]]] = {slot: [] for slot in units}
    for owner, is_enemy in [(seat, False), *([(enemy, True)] if enemy else [])]:
        for effect in _effects_of(owner):
            if effect.enemies == is_enemy:
                times = _times(effect.per, owner)
                for slot in _slots_of(effect.who, seat, units):
                    applied[slot].append((effect, times))
    among = synergy(units.values())
    return {
        slot: _changed(body(unit, figures, among), _tome_power(seat, unit.name), tuple(applied[slot]))
        for slot, unit in units.items()
    }


def slots_helped(seat: Seat, relic: str) -> list[int]:
    """Return the slots of the seat's units on which that relic works, or would, as they now stand."""
    units = board.fielded(seat.slots)
    effects = [each for each in RELICS[relic].effects if not each.enemies and _times(each.per, seat)]
    return sorted({slot for effect in effects for slot in _slots_of(effect.who, seat, units)})


def relic_reach(seat: Seat, relic: str) -> float:
    """Return how often that relic works on the average unit of the board. One on the enemy counts as 1."""
    units = board.fielded(seat.slots)
    reaches = [
        1
        if effect.enemies
        else _times(effect.per, seat) * len(_slots_of(effect.who, seat, units)) / len(units)
        for effect in (RELICS[relic].effects if units else ())
    ]
    return max(reaches, default=0)


def _effects_of(seat: Seat) -> Iterable[UnitEffect]:
    if seat.boss:
        return BOSSES[seat.boss].effects_in(seat.round)
    return [effect for modifier in modifiers(seat.relics, seat.rank) for effect in modifier.effects]


def _tome_power(seat: Seat, unit: str) -> float:
    return prod(TOMES.get(tome, 100) / 100 for tome in seat.tomes_for(unit))


@lru_cache(maxsize=ROSTERS_KEPT)
def _changed(plain: Traits, tome_power: float, applied: tuple[tuple[UnitEffect, int], ...]) -> Traits:
    """Return a unit's figures after its tomes and those effects, each applied so many times."""
    health = 1 + sum(effect.health * times for effect, times in applied) / 100
    power = tome_power * (1 + sum(effect.power * times for effect, times in applied) / 100)
    scaled = replace(
        plain,
        health=round(plain.health * health),
        power=round(plain.power * power),
        power_when_hurt=round(plain.power_when_hurt * power),
    )
    return stack([scaled, *(effect.traits for effect, _ in applied)])


def _times(measure: Measure, seat: Seat) -> int:
    """Return how many times an effect counts for the seat."""
    match measure:
        case "once":
            return 1
        case "round":
            return seat.round
        case "bench":
            return sum(bool(seat.slots[slot]) for slot in board.BENCH_SLOTS)
        case "gold":
            return seat.gold // STEP
        case "lost_life":
            return (FIRST_LIFE - seat.life) // STEP
        case "school":
            return sum(map(bool, synergy(seat.board).tiers.values()))


def _slots_of(who: str, seat: Seat, units: dict[int, OwnedUnit]) -> list[int]:
    if who in UNITS:
        return [slot for slot, unit in units.items() if unit.name == who]
    return [slot for slot in units if _is_in(cast("Group", who), slot, seat, units)]


def _is_in(group: Group, slot: int, seat: Seat, units: dict[int, OwnedUnit]) -> bool:
    unit = units[slot]
    match group:
        case "all":
            return True
        case "melee" | "ranged":
            return unit.kind.trait.lower() == group
        case "front":
            return slot % COLUMNS == COLUMNS - 1
        case "back":
            return slot % COLUMNS == 0
        case "alone":
            return sum(other // COLUMNS == slot // COLUMNS for other in units) == 1
        case "flanked":
            return slot - COLUMNS in units and slot + COLUMNS in units
        case "one_star":
            return unit.stars == 1
        case "twins":
            return sum(other.name == unit.name for other in units.values()) > 1
        case "champion":
            return slot == max(units, key=lambda at: units[at].kind.cost * units[at].copies)
        case "taught":
            return bool(seat.tomes_for(unit.name))
        case "boss":
            return bool(seat.boss)
