"""Teaches a script to fight each basic spell in its own way.

What helps against one spell often harms against another, so one set of blocks soon stops improving. Here each
enemy basic has its own joint search. Where they disagree, a block gets a test such as `Target has SNIPE`.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from waizards.evolution.enemy_tests import only_against, split_enemies
from waizards.evolution.joint_search import Choice, JointSearch, Option
from waizards.evolution.variation import Breeder, parts_of, with_part
from waizards.script.syntax.tree import Block, Script

# In log odds: the lead that an exception starts a search with, and the lead that it needs at the end.
HEAD_START, NEEDED_LEAD = 1.7, 1.5


def per_enemy_searches(
    breeder: Breeder, parent: Script, mates: Sequence[Script], enemies: Sequence[str]
) -> list[JointSearch]:
    """Start a search against each of those basics. All try the same changes, so that they can be merged."""
    basics, unlimited = breeder.spellbook.basics, parent
    for member, wizard in enumerate(parts_of(parent)):
        blocks = tuple(split_enemies(block, basics)[0] for block in wizard.blocks)
        unlimited = with_part(unlimited, member, blocks=blocks)
    common = replace(JointSearch.start(replace(breeder, headers=()), unlimited, mates), parent=parent)
    in_use = _options_in_use(common, basics)

    def starting_choices(enemy: str) -> list[Choice]:
        return [
            choice.led_by(options[enemy], _usual(options), HEAD_START)
            for choice, options in zip(common.choices, in_use, strict=True)
        ]

    return [replace(common, choices=starting_choices(enemy), against=enemy) for enemy in enemies]


def merged(searches: Sequence[JointSearch], basics: Collection[str]) -> Script:
    """Return the parent with what each search found, limited to the basic that it was found against."""
    first, blocks = searches[0], []
    for number, options in enumerate(_options_in_use(first, basics)):
        usual = _usual(options)
        options |= {each.against: each.choices[number].likeliest(usual, NEEDED_LEAD) for each in searches}
        for option in dict.fromkeys(options.values()):
            if isinstance(option, Block):
                enemies = [name for name in basics if options[name] == option]
                blocks.append(only_against(option, enemies, basics))
    return with_part(first.parent, first.member, blocks=tuple(blocks))


def _options_in_use(search: JointSearch, basics: Collection[str]) -> list[dict[str, Option]]:
    """Return, for each choice, the option that the parent uses against each basic."""
    old_blocks, in_use = iter(parts_of(search.parent)[search.member].blocks), []
    for choice in search.choices:
        old = choice.options[0]
        enemies = split_enemies(next(old_blocks), basics)[1] if isinstance(old, Block) else basics
        in_use.append({name: old if name in enemies else None for name in basics})
    return in_use


def _usual(options: dict[str, Option]) -> Option:
    """Return the option that is used against most basics. Any other is an exception."""
    used = list(options.values())
    return max(used, key=used.count)
