"""Everything that fixes a match, as text and plain figures."""

from dataclasses import replace
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from waizards.arena.frames import Count
from waizards.arena.lineup import Fighter, Lineup, Rules
from waizards.arena.match import Match
from waizards.errors import BadInput
from waizards.levels.level import MOST_SPAWNS, Level, Spot
from waizards.script.parser import parse
from waizards.script.printer import source_text
from waizards.script.tree import Loadout, Script
from waizards.spellbook.book import Figures, from_figures
from waizards.spellbook.traits import Traits


class Entry(Struct, frozen=True, omit_defaults=True):
    """A fighter. Its script is a place in `Inputs.scripts`, since team-mates mostly share one."""

    script: Count
    loadout: Loadout
    name: str
    perks: tuple[dict[str, float | int], ...] = ()
    spawn: Spot | None = None
    look: str = ""
    stars: Annotated[int, Meta(ge=0, le=9)] = 0


Teams = Annotated[list[Annotated[list[Entry], Meta(max_length=MOST_SPAWNS)]], Meta(max_length=MOST_SPAWNS)]


class Inputs(Struct, frozen=True):
    seed: int
    number: Count
    spellbook: Figures
    bleed: tuple[float, float]
    seconds: float | None
    scripts: list[str]
    teams: dict[Count, Teams]  # From tick 0, then after each reload.


def inputs_of(match: Match) -> Inputs:
    scripts: dict[str, int] = {}

    def entry(fighter: Fighter) -> Entry:
        number = scripts.setdefault(source_text(fighter.script), len(scripts))
        perks = msgspec.to_builtins(fighter.perks)
        return Entry(
            number, fighter.script.loadout, fighter.name, perks, fighter.spawn, fighter.look, fighter.stars
        )

    teams = {tick: [list(map(entry, team)) for team in each.teams] for tick, each in match.lineups.items()}
    rules = match.lineup.rules
    bleed = rules.bleed_from, rules.bleed_until
    return Inputs(
        match.seed, match.number, rules.spellbook.figures(), bleed, rules.seconds, [*scripts], teams
    )


def match_of(inputs: Inputs, level: Level) -> Match:
    """At tick 0. Raises `BadInput` if this game would not accept those scripts or figures."""
    rules = Rules(from_figures(inputs.spellbook, "the replay's spellbook"), *inputs.bleed, inputs.seconds)

    @cache
    def script(number: int, loadout: Loadout) -> Script:
        if number >= len(inputs.scripts):
            raise BadInput("a script is missing")
        return replace(parse(inputs.scripts[number], spellbook=rules.spellbook), loadout=loadout)

    def fighter(entry: Entry) -> Fighter:
        try:
            perks = msgspec.convert(entry.perks, tuple[Traits, ...])
        except msgspec.ValidationError as error:
            raise BadInput(f"a fighter's figures: {error}") from error
        return Fighter(
            script(entry.script, entry.loadout), entry.name, perks, entry.spawn, entry.look, entry.stars
        )

    if 0 not in inputs.teams:
        raise BadInput("the opening line-up is missing")
    lineups = {
        tick: Lineup(level, tuple(tuple(map(fighter, team)) for team in teams), rules)
        for tick, teams in inputs.teams.items()
    }
    return Match.reloaded(lineups, inputs.seed, inputs.number)
