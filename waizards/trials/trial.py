"""Describes the trials, and loads them from `resources/trials` and `resources/ai/ladder`."""

from enum import Enum
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from waizards.errors import BadInput, counted, quoted
from waizards.script.syntax.tree import MOST_BLOCKS_IN_FILE
from waizards.script.tooling.outline import heading_comment
from waizards.spellbook.traits import Traits
from waizards.storage import places
from waizards.storage.files import read_text
from waizards.storage.formats import load_toml
from waizards.storage.library import SCRIPTS

MATCHES = 100
MOST_STARS = 3
FLAG = "F"  # Marks a flag on a map.

LADDER_LEVELS = "level_duel", "level_courtyard", "level_ruins", "level_bridges", "level_hourglass"
WINS_FOR_STARS = 60, 75, 90  # On a rung.

Blocks = Annotated[int, Meta(ge=1)]


class Chapter(Enum):
    BASICS = "basics"
    TACTICS = "tactics"
    TEAMS = "teams"
    LADDER = "ladder"

    @property
    def heading(self) -> str:
        return _HEADINGS[self]


_HEADINGS = {
    Chapter.BASICS: "The basics",
    Chapter.TACTICS: "Tactics",
    Chapter.TEAMS: "Teams and objectives",
    Chapter.LADDER: "The ladder",
}


class Goal(Enum):
    FLAGS = "flags"
    DEFEAT = "defeat"
    SURVIVE = "survive"
    PROTECT = "protect"
    SCORE = "score"


class Opponent(Struct, frozen=True, forbid_unknown_fields=True):
    letter: Annotated[str, Meta(pattern="^[a-z]$")]  # Marks its places on the maps.
    name: str
    script: str = ""
    look: str = ""
    body: Traits = Traits()


class Trial(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    title: str
    idea: str
    lesson: str
    hint: str
    starter: str
    goal: Goal
    seconds: Annotated[int, Meta(ge=1)]
    par: Blocks  # A script this short earns every star.
    max_blocks: Blocks = field(name="room")
    maps: Annotated[tuple[str, ...], Meta(min_length=1)]  # The matches take turns on them.
    opponents: tuple[Opponent, ...] = ()
    body: Traits = Traits()  # Of each of the player's wizards.
    needed: Annotated[int, Meta(ge=1, le=MATCHES)] = 95  # Matches that must meet the goal.
    banned_words: tuple[str, ...] = field(default=(), name="sealed")
    locked_blocks: int = field(default=0, name="carved")  # Of the starter; they must stay at the top.
    own_loadout: bool = False  # Otherwise the starter's is used, whatever the script says.
    advice: bool = False  # The editor tells what each other spell or word would gain.
    bleed: bool = False
    chapter: Chapter = Chapter.BASICS
    looks_ahead: bool = False  # Look-ahead overrules the opponents' scripts.

    @property
    def goal_text(self) -> str:
        if self.goal is Goal.FLAGS:
            which = "every" if self.maps[0].count(FLAG) > 1 else "the"
            return f"Reach {which} flag within {self.seconds} seconds"
        if self.goal is Goal.SURVIVE:
            return f"Stay alive for {self.seconds} seconds"
        if self.goal is Goal.PROTECT:
            return f"Defeat every enemy in {self.seconds} seconds, and lose nobody"
        if self.goal is Goal.SCORE:
            return "Win on score"
        return "Win the fight" if self.bleed else f"Defeat every enemy within {self.seconds} seconds"

    @property
    def limits_text(self) -> str:
        return f"In {self.needed} of {MATCHES} matches, with at most {counted(self.max_blocks, 'block')}."

    def pass_quality(self, blocks: int, met: int) -> int:
        """Return a figure that is higher for the better of two passes."""
        return -blocks

    def stars_text(self, blocks: int, met: int) -> str:
        """Return what earns more stars than a script of that length, which met the goal that often."""
        if blocks > self.par:
            return f"{counted(blocks, 'block')}. Do it in {self.par} for three stars."
        return f"{counted(blocks, 'block')}. Short enough for three stars."

    def stars(self, blocks: int, met: int) -> int:
        """Return the stars for a pass of that length: three at par, two up to halfway to the limit."""
        return MOST_STARS - (blocks > self.par) - (2 * blocks > self.par + self.max_blocks + 1)


class Rung(Trial, frozen=True):
    """A rung is a trial of the ladder: duels against one opponent, on the levels that its `maps` name."""

    @property
    def goal_text(self) -> str:
        return f"Beat {self.title}"

    @property
    def limits_text(self) -> str:
        return f"In {self.needed} of {MATCHES} duels, from both sides of {len(self.maps)} levels."

    def pass_quality(self, blocks: int, met: int) -> int:
        return met

    def stars_text(self, blocks: int, met: int) -> str:
        wanted = [wins for wins in WINS_FOR_STARS if wins > met]
        return f"Win {wanted[0]} for the next star." if wanted else "Enough for three stars."

    def stars(self, blocks: int, met: int) -> int:
        return sum(met >= wins for wins in WINS_FOR_STARS)


@cache
def all_trials() -> tuple[Trial, ...]:
    """Return the trials, easiest first. A file is named by number and name: 01_first_steps.toml."""
    lessons = map(load_trial, sorted((places.RESOURCES / "trials").glob("*.toml")))
    rungs = list(map(load_rung, SCRIPTS.files_in(SCRIPTS.bundled_folder / "ladder")))
    return *lessons, *rungs, with_look_ahead(rungs[-1])


def with_look_ahead(rung: Rung) -> Rung:
    """Return the ladder's last rung: an opponent with that rung's script, which look-ahead overrules."""
    title, idea = (
        "The Oracle",
        f"It has the script of {rung.title}, and looks ahead at some of its decisions.",
    )
    return replace(
        rung,
        name="oracle",
        title=title,
        idea=idea,
        lesson=f"{idea} It knows your script, but not your dice.\n\nIts duels take a while to play.",
        hint="A script that always does the same is easy to foresee. `Random` is not.",
        opponents=(replace(rung.opponents[0], name=title),),
        advice=False,
        looks_ahead=True,
    )


def trials_in(chapter: Chapter) -> list[Trial]:
    return [trial for trial in all_trials() if trial.chapter is chapter]


def number_of(trial: Trial) -> int:
    """Return the number on a trial's button. Rungs are counted on their own, from 1."""
    return (trials_in(Chapter.LADDER) if isinstance(trial, Rung) else all_trials()).index(trial) + 1


def load_trial(path: Path) -> Trial:
    return load_toml(path, Trial, name=path.stem.partition("_")[2])


def load_rung(path: Path) -> Rung:
    """Load a rung from its script. The opening comment is a line of title, and then a description."""
    script = read_text(path)
    title, *about = heading_comment(script)
    return Rung(
        name=path.stem.partition("_")[2],
        title=title,
        idea=" ".join(about),
        lesson="\n".join([*about, "", _LADDER_LESSON]),
        hint=_LADDER_HINT,
        starter=_LADDER_STARTER,
        goal=Goal.DEFEAT,
        seconds=120,
        par=MOST_BLOCKS_IN_FILE,
        max_blocks=MOST_BLOCKS_IN_FILE,
        maps=LADDER_LEVELS,
        opponents=(Opponent("r", title, script),),
        needed=WINS_FOR_STARS[0],
        own_loadout=True,
        advice=True,
        bleed=True,
        chapter=Chapter.LADDER,
    )


_LADDER_LESSON = """Your script goes with you from rung to rung, and may be any length. To start from one of
your own, click the copy button."""
_LADDER_HINT = """Press F3 to watch a duel that you lost, and click your opponent to read its script.
The Coach button says why you lose, and offers edits. Each list of spells and passives shows what a choice
would gain."""
_LADDER_STARTER = """Basic: FIREBALL
Ultimate: LASER_BEAM
Passive1: NONE
Passive2: NONE

# Write your blocks here.
"""


def find_trial(wanted: str) -> Trial:
    """Find a trial by its name, its title or its number."""
    spelling = wanted.strip().casefold().lstrip("0")
    for number, trial in enumerate(all_trials(), 1):
        if spelling in (trial.title.casefold(), str(number)) or spelling.replace("-", "_") == trial.name:
            return trial
    raise BadInput(f"no trial named {quoted(wanted)}; `waizards trials` lists them")
