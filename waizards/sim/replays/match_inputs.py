"""Converts between a match and everything that determines it, as text and plain figures."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct, field

from waizards.errors import BadInput
from waizards.levels.level import Level, Spot
from waizards.sim.frames import Count
from waizards.sim.lineup import Lineup, Rules
from waizards.sim.match import Match
from waizards.sim.overrides import Override
from waizards.sim.packed_batch import SEEDS
from waizards.sim.stored_teams import StoredTeams, stored_teams, team_reader
from waizards.spellbook.book import Spellbook, from_figures
from waizards.storage.files import MB

MOST_RELOADS = 1000
MOST_OVERRIDES = 65_536  # A learning environment gives up to 240 for each of 256 wizards.
MOST_SCRIPT_TEXT = MB


class MatchInputs(Struct, frozen=True):
    seed: int
    number: Count
    spellbook: dict[str, dict[str, dict[str, str | int | float | tuple[str, ...]]]]
    bleed: tuple[float, float]
    seconds: float | None
    scripts: list[str]
    teams: dict[Count, StoredTeams]  # From tick 0, then after each reload.
    flags: tuple[Spot, ...] = ()  # A trial's.
    overrides: Annotated[tuple[Override, ...], Meta(max_length=MOST_OVERRIDES)] = field(
        default=(), name="orders"
    )

    def book(self) -> Spellbook:
        return from_figures(self.spellbook, "the replay's spellbook")


def inputs_of(match: Match) -> MatchInputs:
    scripts: dict[str, int] = {}
    teams = {tick: stored_teams(lineup.teams, scripts) for tick, lineup in match.lineups.items()}
    rules = match.lineup.rules
    bleed = rules.bleed_from, rules.bleed_until
    seed = match.seed if abs(match.seed) < SEEDS else match.seed % SEEDS  # The same match, in 64 bits.
    book = rules.spellbook.figures()
    return MatchInputs(
        seed, match.number, book, bleed, rules.seconds, [*scripts], teams, rules.flags, match.overrides
    )


def match_of(inputs: MatchInputs, level: Level) -> Match:
    """Return the match at tick 0. Raise `BadInput` if this game would not accept its scripts or figures."""
    if len(inputs.teams) > MOST_RELOADS or _script_text_size(inputs) > MOST_SCRIPT_TEXT:
        raise BadInput("it has too many reloads or too much script to play again")
    rules = Rules(inputs.book(), *inputs.bleed, inputs.seconds, inputs.flags)
    teams_of = team_reader(inputs.scripts, rules.spellbook)
    if 0 not in inputs.teams:
        raise BadInput("the opening line-up is missing")
    lineups = {tick: Lineup(level, teams_of(teams), rules) for tick, teams in inputs.teams.items()}
    return Match.reloaded(lineups, inputs.seed, inputs.number, inputs.overrides)


def _script_text_size(inputs: MatchInputs) -> int:
    """Add up the scripts' lengths, once for each loadout and reload, since each is prepared separately.

    A team file's members share its length, so it counts as often as the member with the most loadouts.
    """
    sizes, total = dict(enumerate(map(len, inputs.scripts))), 0
    for teams in inputs.teams.values():
        uses = {(fighter.script, fighter.member, fighter.loadout) for team in teams for fighter in team}
        loadouts = Counter((script, member) for script, member, _ in uses)
        most = {script: times for (script, _), times in reversed(loadouts.most_common())}
        total += sum(sizes.get(script, 0) * times for script, times in most.items())
    return total
