"""Describes spells and passives in words, for the window and the manual.

`python -m waizards.spellbook.describe > docs/spellbook.md` writes the manual's page.
"""

from collections.abc import Mapping

from msgspec.structs import asdict

from waizards.errors import counted
from waizards.spellbook.book import FILE_NAME, Spellbook, bundled_spellbook
from waizards.spellbook.spells import TILES_A_SECOND, Shape, Spell
from waizards.spellbook.traits import Passive, Traits, changes

WHOLE_LEVEL = 80

_SHAPES = {
    Shape.MISSILE: "flies {reach} at {pace}",
    Shape.SEEKER: "seeks for {reach} at {pace}",
    Shape.WAVE: "rolls {reach} at {pace}",
    Shape.LINE: "strikes {reach} in a line",
    Shape.CONE: "strikes {reach} ahead in a cone",
    Shape.LEAP: "lands after {lasts:g} s and strikes {reach} all round",
    Shape.POOL: "covers the caster's tile and {reach} more for {lasts:g} s",
    Shape.WALL: "stands for {lasts:g} s, then bursts {reach}",
    Shape.SHIELD: "lasts {lasts:g} s",
    Shape.FREE_BASICS: "lasts {lasts:g} s",
    Shape.ALLY_LINE: "reaches the first ally within {reach} in a line",
    Shape.ALLY_ROUND: "reaches the caster and all allies within {reach}",
}

_EFFECTS = {
    "damage": "{damage:g} damage",
    "flank_damage": "{flank_damage:g} more from behind or the side",
    "push": "pushes {shove}",
    "slam_damage": "{slam_damage:g} damage on a slam",
    "poison": "{poison:g} poison a second for {lingers:g} s",
    "slow": "{slow}% slower for {lingers:g} s",
    "heal": "heals {heal:g}",
    "shield": "shields for {shield:g} s",
    "through_walls": "passes {walls}",
}

# `value` is the figure, and `change` how far that lies from a plain wizard's.
_TRAITS = {
    "health": "{change:+g} health",
    "mana": "{change:+g} mana",
    "mana_gain": "{value:g} mana a decision, not {plain:g}",
    "mana_gain_when_hurt": "up to {change:+g} mana a decision as health falls",
    "mana_per_wound": "{value}% of damage taken returns as mana",
    "speed": "walks at {share:.0%} speed",
    "speed_when_hurt": "up to {speed_change:+.0%} speed as health falls",
    "power": "{change:+g}% damage",
    "power_when_hurt": "up to {change:+g}% damage as health falls",
    "haste": "{value}% shorter cooldowns",
    "armour": "takes {value}% less damage",
    "walking_armour": "takes {value}% less damage while moving",
    "slam_armour": "takes {value}% less from slams",
    "poison_armour": "takes {value}% less from poison",
    "footing": "pushed {tiles} less",
    "mana_shield": "pays {value}% of damage in mana, at {mana_shield_price:g} a point",
    "burn_damage": "burns for {value:g} damage, at {burn_mana:g} mana",
    "burn_push": "pushes back {tiles}",
    "dodge_cooldown": "dodges once in {value:g} s",
    "blink_cooldown": "jumps once in {value:g} s, for {blink_mana:g} mana",
    "bounce_mana": "{value:g} mana a bounce",
    "rescues": "survives {falls}, for {rescue_cost}% of its health",
    "undeath": "fights on for {value:g} s",
    "push_power": "pushes {value}% as far",
    "life_steal": "heals by {value}% of the damage that it deals",
    "death_blast": "the first to die explodes for {value}% of its health",
    "opening_shield": "shielded for the first {value:g} s",
    "opening_ultimate": "starts with {value} ultimate ready",
}
_LOWERED = {"walking_armour": "no extra protection while moving"}
_WORDED_WITH_ANOTHER = {"mana_shield_price", "burn_mana", "blink_mana", "rescue_cost"}


def title(name: str) -> str:
    """Turn a name such as LASER_BEAM into "Laser Beam"."""
    return name.replace("_", " ").title()


def price(spell: Spell) -> str:
    return f"{spell.mana:g} mana, {spell.cooldown:g} s cooldown"


def spell_figures(spell: Spell) -> str:
    """Describe what a spell does in numbers, leaving out its price."""
    words = asdict(spell) | {
        "reach": "the whole level" if spell.range >= WHOLE_LEVEL else counted(spell.range, "tile"),
        "pace": f"{spell.speed * TILES_A_SECOND:.1f} tiles a second",
        "shove": counted(spell.push, "tile"),
        "walls": "all walls" if spell.through_walls >= WHOLE_LEVEL else counted(spell.through_walls, "wall"),
    }
    phrases = [_SHAPES[spell.shape], *(phrase for figure, phrase in _EFFECTS.items() if words[figure])]
    return _sentence([phrase.format(**words) for phrase in phrases])


def trait_figures(traits: Traits) -> str:
    """Describe how the traits differ from a plain wizard's. The text is empty if they do not."""
    figures, plain, phrases = asdict(traits), Traits(), []
    for name, change in changes(traits).items():
        if name not in _WORDED_WITH_ANOTHER:
            value = figures[name]
            phrase = _TRAITS.get(name, name.replace("_", " ") + " {change:+g}")
            phrase = _LOWERED.get(name, phrase) if value < 0 else phrase
            words = {"value": value, "change": change, "plain": getattr(plain, name)}
            words |= {"tiles": counted(int(value), "tile"), "falls": counted(int(value), "fall")}
            words |= {"share": value / plain.speed, "speed_change": change / plain.speed}
            phrases.append(phrase.format(**figures, **words))
    return _sentence(phrases)


def figures(entry: Spell | Passive) -> str:
    """Describe all of a spell's or a passive's numbers."""
    return f"{price(entry)}. {spell_figures(entry)}" if isinstance(entry, Spell) else trait_figures(entry)


def sections(book: Spellbook) -> dict[str, Mapping[str, Spell | Passive]]:
    return {"Basics": book.basics, "Ultimates": book.ultimates, "Passives": book.passives}


def _sentence(phrases: list[str]) -> str:
    text = "; ".join(phrases)
    return text and f"{text[0].upper()}{text[1:]}."


def manual_page(book: Spellbook) -> str:
    lines = [
        "# The spellbook",
        "",
        "A wizard carries one basic spell, one ultimate and two passives, named in its script's header.",
        "A slam is a push that a wall or a wizard stops. F1 in the window shows this page too.",
        "",
        f"This page is made from `resources/{FILE_NAME}`, which explains each figure. To change one for",
        f"yourself, put just its heading and its line in a `{FILE_NAME}` in your home folder.",
    ]
    for heading, entries in sections(book).items():
        lines += ["", f"## {heading}", "", "| name | what it does | figures |", "|---|---|---|"]
        lines += [f"| `{name}` | {entry.about} | {figures(entry)} |" for name, entry in entries.items()]
    return "\n".join(lines)


if __name__ == "__main__":
    print(manual_page(bundled_spellbook()))
