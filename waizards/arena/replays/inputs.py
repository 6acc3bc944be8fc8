"""Everything that fixes a match, as text and plain figures."""

from msgspec import Struct

from waizards.arena.docket import SEEDS
from waizards.arena.frames import Count
from waizards.arena.lineup import Lineup, Rules
from waizards.arena.match import Match
from waizards.arena.stored import StoredTeams, stored_teams, team_reader
from waizards.errors import BadInput
from waizards.levels.level import Level
from waizards.spellbook.book import Figures, from_figures


class Inputs(Struct, frozen=True):
    seed: int
    number: Count
    spellbook: Figures
    bleed: tuple[float, float]
    seconds: float | None
    scripts: list[str]
    teams: dict[Count, StoredTeams]  # From tick 0, then after each reload.


def inputs_of(match: Match) -> Inputs:
    scripts: dict[str, int] = {}
    teams = {tick: stored_teams(lineup.teams, scripts) for tick, lineup in match.lineups.items()}
    rules = match.lineup.rules
    bleed = rules.bleed_from, rules.bleed_until
    seed = match.seed if abs(match.seed) < SEEDS else match.seed % SEEDS  # The same match, in 64 bits.
    return Inputs(seed, match.number, rules.spellbook.figures(), bleed, rules.seconds, [*scripts], teams)


def match_of(inputs: Inputs, level: Level) -> Match:
    """At tick 0. Raises `BadInput` if this game would not accept those scripts or figures."""
    rules = Rules(from_figures(inputs.spellbook, "the replay's spellbook"), *inputs.bleed, inputs.seconds)
    teams_of = team_reader(inputs.scripts, rules.spellbook)
    if 0 not in inputs.teams:
        raise BadInput("the opening line-up is missing")
    lineups = {tick: Lineup(level, teams_of(teams), rules) for tick, teams in inputs.teams.items()}
    return Match.reloaded(lineups, inputs.seed, inputs.number)
