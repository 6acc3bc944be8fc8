"""Converts teams to plain data for files, and back."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from waizards.errors import BadInput
from waizards.levels.level import MOST_SPAWNS, Spot
from waizards.script.syntax.headers import check_loadout
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import source_of
from waizards.script.syntax.tree import Loadout, Script
from waizards.sim.frames import Count, Name
from waizards.sim.lineup import Fighter, Team
from waizards.spellbook.book import Spellbook
from waizards.spellbook.traits import Traits


class StoredFighter(Struct, frozen=True, omit_defaults=True):
    """A stored fighter names its script by a place in a list of texts, since team-mates share them."""

    script: Count
    loadout: Loadout
    name: Name
    perks: Annotated[tuple[dict[str, float | int], ...], Meta(max_length=32)] = ()
    spawn: Spot | None = None
    look: str = ""
    stars: Annotated[int, Meta(ge=0, le=9)] = 0
    member: Count = 0  # Which wizard of that text it is, if the text is a team file.


StoredTeams = Annotated[
    list[Annotated[list[StoredFighter], Meta(max_length=MOST_SPAWNS)]], Meta(max_length=MOST_SPAWNS)
]


def stored_teams(teams: Sequence[Team], scripts: dict[str, int]) -> StoredTeams:
    """Return the teams as plain data, adding the texts that are new to `scripts`, which numbers them."""

    def stored(fighter: Fighter) -> StoredFighter:
        text, member = source_of(fighter.script)
        number = scripts.setdefault(text, len(scripts))
        perks = msgspec.to_builtins(fighter.perks)
        return StoredFighter(
            number,
            fighter.script.loadout,
            fighter.name,
            perks,
            fighter.spawn,
            fighter.look,
            fighter.stars,
            member or 0,
        )

    return [list(map(stored, team)) for team in teams]


def team_reader(scripts: Sequence[str], spellbook: Spellbook) -> Callable[[StoredTeams], tuple[Team, ...]]:
    """Return a function that reads stored teams, or raises `BadInput` for what this game would refuse."""

    @cache
    def wizards(number: int) -> tuple[Script, ...]:
        return parse(scripts[number], spellbook=spellbook).wizards if number < len(scripts) else ()

    @cache
    def script(number: int, member: int, loadout: Loadout) -> Script:
        if member >= len(wizards(number)):
            raise BadInput("a script is missing")
        check_loadout(loadout, spellbook)
        return wizards(number)[member].with_loadout(loadout)

    def fighter(stored: StoredFighter) -> Fighter:
        try:
            perks = msgspec.convert(stored.perks, tuple[Traits, ...])
        except msgspec.ValidationError as error:
            raise BadInput(f"a fighter's figures: {error}") from error
        return Fighter(
            script(stored.script, stored.member, stored.loadout),
            stored.name,
            perks,
            stored.spawn,
            stored.look,
            stored.stars,
        )

    return lambda teams: tuple(tuple(map(fighter, team)) for team in teams)
