"""Defines a wizard's traits, such as health and speed. Passives, units and schools each change a few."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, fields

from waizards.spellbook.spells import Cooldown, Percent, Points, Seconds, Tiles

Pace = Annotated[float, Meta(ge=0.25, le=8)]
Change = Annotated[float, Meta(ge=-1000, le=1000)]


class Traits(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The defaults are a plain wizard's. resources/spellbook.toml explains each figure."""

    health: Annotated[int, Meta(ge=1, le=10_000)] = 100
    mana: Annotated[int, Meta(ge=1, le=10_000)] = 100
    mana_gain: Points = 2
    mana_gain_when_hurt: Change = 0
    mana_per_wound: Percent = 0
    speed: Pace = 2
    speed_when_hurt: Annotated[float, Meta(ge=-8, le=8)] = 0
    power: Annotated[int, Meta(ge=0, le=2000)] = 100
    power_when_hurt: Annotated[int, Meta(ge=0, le=2000)] = 0
    haste: Percent = 0
    armour: Percent = 0
    walking_armour: Percent = 0
    slam_armour: Percent = 0
    poison_armour: Percent = 0
    footing: Tiles = 0
    mana_shield: Percent = 0
    mana_shield_price: Annotated[float, Meta(ge=0.1, le=100)] = 2
    burn_damage: Points = 0
    burn_push: Tiles = 0
    burn_mana: Points = 0
    dodge_cooldown: Cooldown = 0
    blink_cooldown: Cooldown = 0
    blink_mana: Points = 0
    bounce_mana: Points = 0
    rescues: Annotated[int, Meta(ge=0, le=9)] = 0
    rescue_cost: Percent = 50
    undeath: Seconds = 0
    push_power: Annotated[int, Meta(ge=0, le=400)] = 100
    life_steal: Percent = 0
    death_blast: Percent = 0
    opening_shield: Seconds = 0
    opening_ultimate: Annotated[int, Meta(ge=0, le=1)] = 0


class Passive(Traits, frozen=True, forbid_unknown_fields=True):
    about: str = ""
    walking_armour: Annotated[int, Meta(ge=-100, le=100)] = 0  # Below 0, it only takes from another's.


_PLAIN = asdict(Traits())


def changes(traits: Traits) -> dict[str, float]:
    """Return how far each figure lies from a plain wizard's, for those that differ."""
    return {name: change for name, plain in _PLAIN.items() if (change := getattr(traits, name) - plain)}


def stack(layers: Iterable[Traits]) -> Traits:
    """Add every layer's changes to a plain wizard, keeping each figure within its limits."""
    figures: dict[str, Any] = {}
    for layer in layers:
        for name, change in changes(layer).items():
            figures[name] = figures.get(name, _PLAIN[name]) + change
    limits = _limits()
    return Traits(
        **{name: min(max(value, limits[name][0]), limits[name][1]) for name, value in figures.items()}
    )


@cache
def _limits() -> dict[str, tuple[Any, Any]]:
    metas = {field.name: get_args(field.type)[1] for field in fields(Traits)}
    return {name: (meta.ge, meta.le) for name, meta in metas.items()}
