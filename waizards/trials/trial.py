"""A trial as its file in `resources/trials` describes it."""

from enum import Enum
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from waizards.errors import BadInput, quoted
from waizards.spellbook.traits import Traits
from waizards.storage import places
from waizards.storage.formats import load_toml

MATCHES = 100
MOST_STARS = 3
FLAG = "F"  # On a map.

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
    par: Blocks  # Earns every star.
    room: Blocks  # No longer script is let in.
    maps: Annotated[tuple[str, ...], Meta(min_length=1)]  # The matches take turns on them.
    opponents: tuple[Opponent, ...] = ()
    needed: Annotated[int, Meta(ge=1, le=MATCHES)] = 95
    sealed: tuple[str, ...] = ()  # Words that may not be used.
    carved: int = 0  # So many of the starter's blocks must stay at the top.
    own_loadout: bool = False  # Otherwise the starter's is used, whatever the script says.
    advice: bool = False  # The editor tells what each other spell or word would gain.
    bleed: bool = False

    @property
    def aim(self) -> str:
        several = self.maps[0].count(FLAG) > 1
        return {
            Goal.FLAGS: f"Reach {'every' if several else 'the'} flag within {self.seconds} seconds",
            Goal.DEFEAT: "Win the fight"
            if self.bleed
            else f"Defeat every enemy within {self.seconds} seconds",
            Goal.SURVIVE: f"Stay alive for {self.seconds} seconds",
        }[self.goal]

    def stars(self, blocks: int) -> int:
        """For a script of that length that passes: two up to halfway from par to the limit."""
        return MOST_STARS - (blocks > self.par) - (2 * blocks > self.par + self.room + 1)


@cache
def all_trials() -> tuple[Trial, ...]:
    """From the easiest on. A file is named for its place and its trial: 01_first_steps.toml."""
    return tuple(map(load_trial, sorted((places.RESOURCES / "trials").glob("*.toml"))))


def load_trial(path: Path) -> Trial:
    return load_toml(path, Trial, name=path.stem.partition("_")[2])


def find_trial(wanted: str) -> Trial:
    """By its name, its title or its number."""
    spelling = wanted.strip().casefold().replace("-", "_")
    for number, trial in enumerate(all_trials(), 1):
        if spelling.lstrip("0") in (trial.name, trial.title.casefold(), str(number)):
            return trial
    raise BadInput(f"no trial named {quoted(wanted)}; `waizards trials` lists them")
