"""Lists every form and word of the language, with a line on what it means."""

from collections.abc import Mapping
from typing import Any

from waizards.script.syntax.forms import (
    DIRECTION,
    FIGURES,
    OBJECT,
    RANK,
    SENSES,
    SIDE,
    SUBJECT,
    VERBS,
    Form,
    WordSlot,
)
from waizards.script.syntax.headers import HEADERS
from waizards.script.syntax.tree import Direction, ObjectKind, Rank, Subject

DIRECTIONS = {
    Direction.UP: "Up the screen.",
    Direction.RIGHT: "To the screen's right.",
    Direction.DOWN: "Down the screen.",
    Direction.LEFT: "To the screen's left.",
    Direction.FORWARD: "The way you face.",
    Direction.CLOCKWISE: "Your right hand.",
    Direction.BACKWARD: "Behind you.",
    Direction.COUNTERCLOCKWISE: "Your left hand.",
    Direction.FOCUSED: "What Focus last remembered.",
    Direction.RANDOM: "One of the four, rolled each time.",
    Direction.UNTRIED: "Random, but not where you were just blocked.",
    Direction.CURRENT: "The way the current action points.",
    Direction.TOWARD: "The next step on the way to the nearest enemy, or to the one picked.",
    Direction.AIM: "At the nearest enemy in line with you, or the one picked; else Toward.",
    Direction.AWAY: "The free step furthest from the nearest enemy, or from the one picked.",
    Direction.INWARD: "The next step to where the bleed comes last.",
    Direction.SAFE: "The free step least in DANGER, then least in the bleed. It ignores EXPOSED.",
    Direction.LEAD: "At the tile that the target is stepping to; else Aim.",
    Direction.LINE: "The way to a tile from which your basic reaches the target. There, a move stands still.",
    Direction.BEHIND: "The way to the tile at the target's back. There, a move stands still.",
    Direction.TOWARD_TARGET: "The next step on the way to the target.",
    Direction.TOWARD_ENEMY: "The next step on the way to the nearest enemy, whoever is picked.",
    Direction.TOWARD_ALLY: "The next step to the nearest team-mate. Beside it, a move stands still.",
    Direction.AIM_TARGET: "At the target, if it is in line with you; else Toward Target.",
    Direction.AIM_ENEMY: "At the nearest enemy in line with you; else Toward ENEMY.",
    Direction.AIM_ALLY: "At the nearest team-mate in line with you; else Toward ALLY.",
    Direction.AWAY_TARGET: "The free step furthest from the target.",
    Direction.AWAY_ENEMY: "The free step furthest from the nearest enemy, whoever is picked.",
    Direction.AWAY_ALLY: "The free step furthest from the nearest team-mate.",
} | {
    Direction[f"{way}_{goal}"]: about.format(goal)
    for goal in ("SHRINE", "HELD", "ORB", "ALTAR")
    for way, about in {
        "TOWARD": "The next step on the way to the nearest {0}. On it, a move stands still.",
        "AIM": "At the nearest {0} in line with you; else Toward {0}.",
        "AWAY": "The free step furthest from the nearest {0}.",
    }.items()
}

THINGS = {
    ObjectKind.FLOOR: "Ground to stand on.",
    ObjectKind.WALL: "A wall, built or conjured.",
    ObjectKind.EMPTY: "The void. A step into it is a fall.",
    ObjectKind.WAIZARD: "Any living wizard but you.",
    ObjectKind.ENEMY: "A wizard of another team.",
    ObjectKind.ALLY: "A team-mate.",
    ObjectKind.SPELL: "A missile or ground effect, even yours.",
    ObjectKind.THREAT: "An enemy's missile or ground effect.",
    ObjectKind.DANGER: "A tile that an enemy's missile, pool, burst or landing will cover.",
    ObjectKind.EXPOSED: "A tile that an enemy's basic could hit, from where it stands or is stepping to.",
    ObjectKind.SHRINE: "A shrine that your team does not hold.",
    ObjectKind.HELD: "A shrine that your team holds.",
    ObjectKind.ORB: "An orb, lying or carried.",
    ObjectKind.ALTAR: "Your team's altar, to which orbs are brought.",
}

SUBJECTS = {
    Subject.TARGET: "About the target: the nearest enemy, until a Pick finds someone.",
    Subject.ENEMY: "About the nearest enemy.",
    Subject.ALLY: "About the nearest team-mate.",
}

RANKS = {
    Rank.NEAREST: "The one fewest rows plus columns away.",
    Rank.FURTHEST: "The one most rows plus columns away.",
    Rank.WEAKEST: "The one with the fewest health points.",
    Rank.STRONGEST: "The one with the most health points.",
}

SLOT_WORDS: dict[WordSlot, Mapping[Any, str]] = {
    DIRECTION: DIRECTIONS,
    OBJECT: THINGS,
    SIDE: THINGS,
    SUBJECT: SUBJECTS,
    RANK: RANKS,
}

# For each word, how it is used and what it means.
STRUCTURE = {
    "if": ("if TEST ACTION", "A block. The last action planned is the one taken."),
    "else": ("else ACTION", "Fires if the block above did not. 'else and TEST' adds a condition."),
    "also": ("also ACTION", "Fires if the block above did. 'also and TEST' adds a condition."),
    "and": ("TEST and TEST", "Both hold. Between actions: does both, in order."),
    "not": ("not TEST", "The test does not hold. ! means the same."),
    "or": ("TEST or TEST", "At least one holds. 'and' binds tighter than 'or'."),
    "(": ("( TEST or TEST )", "Brackets group tests."),
    "elif": ("elif TEST ACTION", "Fires only if no block of its chain has. 'else if' means the same."),
    "when": ("when TEST … end", "The blocks inside run only if the test holds."),
    "routine": ("routine NAME … end", "Names some blocks, for Run to run."),
    "end": ("end", "Closes the latest 'when' or 'routine'."),
    "where": ("Pick … where ( TEST )", "Picks only among those for whom it holds. Target is each in turn."),
}
HEADER_LINES = {
    header: (f"{header}: NAME", f"Chooses the wizard's {noun}.") for header, noun in HEADERS.items()
} | {
    "States": ("States: NAME, NAME", "Declares states. One is current, at the start the first."),
    "Memory": ("Memory: NAME, NAME", "Declares whole numbers of the wizard's own, 0 at the start."),
    "Shared": ("Shared: NAME, NAME", "Declares whole numbers that the whole team shares, 0 at the start."),
    "Wizard": ("Wizard: NAME", "Starts one member of a team. What is above the first belongs to all."),
}

# The words that a first script needs. What is written with these alone comes first in the handbook.
_CORE = """
    Basic: Ultimate: Passive1: Passive2: NAME if else also and not TEST ACTION OBJECT DIRECTION N X Y True
    FIGURE < Health Mana TimeMark1 Random within at through Attacking Moving BasicReaches UltimateReaches
    BasicReady UltimateReady Bleeding Do Nothing Move Basic Ultimate SetMark1 Reset Focus Cancel Attack
    Moves Attacks Action Actions Change Direction Up Right Down Left Forward Clockwise Backward
    Counterclockwise Focused Untried Current Toward Aim Away Inward FLOOR WALL EMPTY WAIZARD ENEMY ALLY
    SPELL THREAT
"""


def reference() -> dict[str, dict[str, str]]:
    """Return, under each heading, what to write and what it means. The core of the language comes first."""

    def of_forms(forms: Mapping[Any, Form]) -> dict[str, str]:
        return {form.wording: form.about for form in forms.values()}

    def of_words(slot: WordSlot) -> dict[str, str]:
        return {word: SLOT_WORDS[slot][value] for value, word in slot.words.items() if word}

    topics = {
        "Headers": dict(HEADER_LINES.values()),
        "Blocks": dict(STRUCTURE.values()),
        "Conditions": of_forms(SENSES),
        "Figures": of_forms(FIGURES),
        "Actions": of_forms(VERBS),
        "Directions": of_words(DIRECTION),
        "Objects": of_words(OBJECT),
    }
    core: dict[str, dict[str, str]] = {}
    more: dict[str, dict[str, str]] = {}
    for title, rows in topics.items():
        for wording, about in rows.items():
            is_core = set(wording.split()) <= set(_CORE.split()) and not (
                title == "Directions" and " " in wording
            )
            page = core.setdefault(title, {}) if is_core else more.setdefault(f"More {title.lower()}", {})
            page[wording] = about
    others = {f"{word} Health": about for word, about in of_words(SUBJECT).items()}
    return core | more | {"Figures and tests about another wizard": others, "Ranks for Pick": of_words(RANK)}
