"""Lists the blocks that evolution tries most often. Each pairs a test with the action that it is about.

A habit is a few blocks with one purpose, so a script seldom needs more than one of them. Selection decides
which habits help a wizard, and in what form.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from waizards.levels.level import Mode
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import block_text
from waizards.script.syntax.tree import Block, Verb
from waizards.spellbook.book import bundled_spellbook

Habit = tuple[Block, ...]

# Blank lines part the habits. They stand in their usual order: the last plan wins, so the urgent come late.
_WALKING = """
if True Pick Weakest ENEMY within 4

if True Move Toward
if True Move Line
if True Move Inward

if Target Distance > 2 Move Behind
if Target Distance > 2 and Target Range > 2 Move Behind

if Target Range > Range Move Line
if Target Range > Range Move Toward
if ENEMY within 8 Move Line

if not BasicReady and ENEMY within 6 Move Away
if BasicWait > 5 and ENEMY within 4 Move Away
if BasicWait > Target BasicWait and ENEMY within 6 Move Away
if Mana < 20 Move Away

if ENEMY within 2 Move Away
if ENEMY within 3 Move Away
if ENEMY within 4 Move Away

if Target Range < Range and Target Distance <= Target Range + 2 Move Away
if Target Range = 1 and ENEMY within 3 Move Away

if UltimateWait > 10 and ENEMY within 5 Move Away
if UltimateWait > 20 and ENEMY within 8 Move Away

if Target Poisoned and ENEMY within 4 Move Away
if Aura < Target Aura and ENEMY within 5 Move Away

if Health > Target Health and not ENEMY within 3 Move Inward
if Health > Target Health + 10 and ENEMY within 6 Move Away

if Clock > 20 Move Inward
if Clock > 20 and not ENEMY within 5 Move Inward

if EMPTY within 2 and ENEMY within 6 Move Inward
if Moving and ENEMY within 5 and EMPTY within 3 Current Move Inward

if Target Mana < 20 Move Toward
if Target BasicWait > 5 Move Toward
if Target BasicWait > 10 Move Line

if UltimateReady and ENEMY within 6 Move Toward
if Health < Target Health Move Toward
"""
_OBJECTIVES = {
    Mode.SHRINES: """
if True Move Toward SHRINE
if not ENEMY within 2 Move Toward SHRINE

if Score > RivalScore Move Toward HELD

if SHRINE Here Do Nothing
""",
    Mode.ORBS: """
if True Pick Nearest ENEMY where (Target Carrying)

if True Move Toward ORB
if not ENEMY within 2 Move Toward ORB

if Carrying Move Toward ALTAR
""",
}
_FIGHTING = """
if Moving and EXPOSED Current and not EXPOSED Here and Target BasicWait < 6 Do Nothing
if Moving and EXPOSED Current and not EXPOSED Here and Target BasicWait < 6 Move Away
if Moving and EXPOSED Current and not EXPOSED Here and Target BasicWait < 9 and ENEMY within 5 Do Nothing

if Aura < 3 and not EXPOSED Here and not ENEMY within 3 Meditate
if Aura < 3 and not EXPOSED Here Meditate
if Aura < 3 and not ENEMY within 2 Meditate

when EXPOSED Here and Target BasicWait < 6 and Target Range > 4
  if FLOOR Clockwise and not EXPOSED Clockwise Move Clockwise
  elif FLOOR Counterclockwise and not EXPOSED Counterclockwise Move Counterclockwise
end
if EXPOSED Here and FLOOR Clockwise and not EXPOSED Clockwise Move Clockwise

if Shielded Move Line
if Shielded Move Toward

if Target Shielded and ENEMY within 4 Move Away
if Target Shielded and not Shielded Move Away

if Bleeding Move Inward
if Bleeding and Health < Target Health + 20 Move Inward

if Moving and DANGER Current Do Nothing
if Moving and DANGER Current Move Safe
if Moving and DANGER Current and not ENEMY within 2 Move Safe

if DANGER Here Move Safe
if (DANGER Here or Moving and DANGER Current) and not Shielded Move Safe

if DANGER Here and not THREAT within 6 Move Away

if EXPOSED Here and Target BasicWait <= Target NextDecision and Target Range < 5 Parry Aim
if EXPOSED Here and Target BasicWait <= Target NextDecision and ENEMY within 2 Parry Aim

if Target Distance = 1 Move Toward
if Target Distance = 1 and not Target Shielded and not Target has FIRE_ALIGNMENT Move Toward

if Target Approaching and Target Distance < 4 Basic Lead
if Target Approaching and not Target FacingMe and Target Distance < 6 Basic Lead
if Target Approaching and EXPOSED Toward and Target NextDecision > 2 Basic Lead
if EXPOSED Here and Target Distance <= Range and not Target Shielded Basic Lead

if BasicReaches Aim Basic Aim
if BasicReaches Aim and not Target Shielded Basic Aim
if BasicReaches Lead and not Target Shielded Basic Lead

if Attacking and Target Distance > 3 and not EXPOSED Here Cancel Attacks
if Attacking and Mana < 70 and UltimateWait < 20 and not ENEMY within 3 Cancel Attacks

if Attacking and Target Parrying Cancel Attacks

if Attacking and DANGER Here and not DANGER Safe and not THREAT within 1 Move Safe
if Attacking and DANGER Here and not Shielded and not ENEMY within 2 Move Safe

if THREAT within 2 Aim and Target Range > 4 Parry Aim
if THREAT within 2 Aim and DANGER Here Parry Aim
"""
_ULTIMATE = """
if UltimateReaches Aim and not Target Shielded Ultimate Aim
if UltimateReaches Aim and not Attacking and ENEMY within 6 Ultimate Aim
if ENEMY within 3 Ultimate Aim
if ENEMY within 5 and (EXPOSED Here or DANGER Here) Ultimate Aim
if ENEMY within 2 and EXPOSED Here Ultimate Aim
if (Health < 80 or Mana < 50) and not Attacking Ultimate Aim
"""


@cache
def habits(modes: frozenset[Mode]) -> tuple[Habit, ...]:
    """Return the habits that mean something in those modes, in their usual order."""
    objectives = (text for mode, text in _OBJECTIVES.items() if mode in modes)
    text = "".join([_WALKING, *objectives, _FIGHTING, _ULTIMATE])
    book = bundled_spellbook()
    return tuple(parse(each, spellbook=book).with_source(None).blocks for each in text.split("\n\n"))


def ultimate_habit() -> Habit:
    """Return the usual ways to cast an ultimate. Each suits some spells and not others."""
    return habits(frozenset())[-1]


def casts_ultimate(block: Block) -> bool:
    return any(action.verb is Verb.ULTIMATE for action in block.actions)


def usual_place(habit: int, others: Sequence[int]) -> int:
    """Return the place among blocks of those habits where one more breaks the usual order least."""

    def disorder(place: int) -> int:
        return sum(other > habit if at < place else other < habit for at, other in enumerate(others))

    return min(range(len(others) + 1), key=disorder)


@lru_cache(maxsize=4096)
def nearest_habit(block: Block, modes: frozenset[Mode]) -> tuple[int, float]:
    """Return the number of the habit that a block is most like, and the share of words that they share."""
    own = _words(block)
    likeness = [
        max(len(own & words) / len(own | words) for words in map(_words, habit)) for habit in habits(modes)
    ]
    return likeness.index(max(likeness)), max(likeness)


@lru_cache(maxsize=4096)
def _words(block: Block) -> frozenset[str]:
    """Return a block's capitalised words. That leaves out its numbers, and such words as `if` and `and`."""
    return frozenset(re.findall(r"\b[A-Z]\w*", block_text(block)))
