"""Loads the trials from their files in `resources/trials`."""

from enum import Enum
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field

from waizards.errors import BadInput, quoted
from waizards.spellbook.traits import Traits
from waizards.storage import places
from waizards.storage.formats import load_toml

MATCHES = 100
MOST_STARS = 3
FLAG = "F"  # Marks a flag on a map.

Blocks = Annotated[int, Meta(ge=1)]


class Goal(Enum):
    FLAGS = "flags"
    DEFEAT = "defeat"
    SURVIVE = "survive"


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
    needed: Annotated[int, Meta(ge=1, le=MATCHES)] = 95  # Matches that must meet the goal.
    banned_words: tuple[str, ...] = field(default=(), name="sealed")
    locked_blocks: int = field(default=0, name="carved")  # Of the starter; they must stay at the top.
    own_loadout: bool = False  # Otherwise the starter's is used, whatever the script says.
    advice: bool = False  # The editor tells what each other spell or word would gain.
    bleed: bool = False

    @property
    def goal_text(self) -> str:
        if self.goal is Goal.FLAGS:
            which = "every" if self.maps[0].count(FLAG) > 1 else "the"
            return f"Reach {which} flag within {self.seconds} seconds"
        if self.goal is Goal.SURVIVE:
            return f"Stay alive for {self.seconds} seconds"
        return "Win the fight" if self.bleed else f"Defeat every enemy within {self.seconds} seconds"

    def stars(self, blocks: int) -> int:
        """Return the stars for a pass of that length: three at par, two up to halfway to the limit."""
        return MOST_STARS - (blocks > self.par) - (2 * blocks > self.par + self.max_blocks + 1)


@cache
def all_trials() -> tuple[Trial, ...]:
    """Return the trials, easiest first. A file is named by number and name: 01_first_steps.toml."""
    return tuple(map(load_trial, sorted((places.RESOURCES / "trials").glob("*.toml"))))


def load_trial(path: Path) -> Trial:
    return load_toml(path, Trial, name=path.stem.partition("_")[2])


def find_trial(wanted: str) -> Trial:
    """Find a trial by its name, its title or its number."""
    spelling = wanted.strip().casefold().replace("-", "_")
    for number, trial in enumerate(all_trials(), 1):
        if spelling.lstrip("0") in (trial.name, trial.title.casefold(), str(number)):
            return trial
    raise BadInput(f"no trial named {quoted(wanted)}; `waizards trials` lists them")
