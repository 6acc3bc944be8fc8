"""Plays a round robin: every script meets every other on every level, from both sides."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from waizards.analysis.statistics import Estimate, ratings, win_rate
from waizards.errors import BadInput
from waizards.levels.level import Level
from waizards.sim.batch import Counts, MatchSeries, Play, play
from waizards.sim.lineup import Fighter, Lineup, Rules, largest_team, line_up

MOST_ENTRANTS = 200


@dataclass(frozen=True, slots=True)
class Tournament:
    fighters: tuple[Fighter, ...]
    levels: tuple[Level, ...]
    seed: int
    matches: int  # For each pair, level and side.
    team_size: int | None = None
    rules: Rules = field(default_factory=Rules)

    def __post_init__(self) -> None:
        if not 2 <= len(self.fighters) <= MOST_ENTRANTS:
            raise BadInput(f"a tournament takes 2 to {MOST_ENTRANTS} scripts, not {len(self.fighters)}")
        for level in self.levels:  # A level that the teams do not fit is refused before anything is played.
            self.pairing(0, 1, level)

    def pairing(self, first: int, second: int, level: Level) -> Lineup:
        """Return the line-up of two entrants. Their teams are of one size: by default the larger file's."""
        pair = self.fighters[first], self.fighters[second]
        members = min(max(len(each.script.members) for each in pair), largest_team(level, 2))
        size = (members or None) if self.team_size is None else self.team_size
        return line_up(level, pair, size, self.rules)

    @property
    def total_matches(self) -> int:
        return len(self.fighters) * (len(self.fighters) - 1) * len(self.levels) * self.matches


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int  # Its place among the tournament's fighters.
    name: str
    rating: Estimate
    win_rate: Estimate  # A draw counts half.
    wins: int
    draws: int
    losses: int
    against: tuple[float | None, ...]  # Its row of the cross table: a win rate against each standing.


def play_tournament(tournament: Tournament, player: Play = play) -> list[Standing]:
    """Return the standings, best first. `player` is called once per script, and may spread the work."""
    *_, standings = tournament_progress(tournament, player)
    assert isinstance(standings, list)
    return standings


def tournament_progress(tournament: Tournament, player: Play = play) -> Iterator[float | list[Standing]]:
    """Yield the share played so far, and lastly the standings."""
    count = len(tournament.fighters)
    wins, draws = np.zeros((2, count, count), dtype=np.int64)
    played = 0
    for entrant in range(count):
        opponents, series = [], []
        for opponent in [*range(entrant), *range(entrant + 1, count)]:
            for level in tournament.levels:
                lineup = tournament.pairing(entrant, opponent, level)
                opponents.append(opponent)
                series.append(MatchSeries(lineup, tournament.seed, tournament.matches, first=played))
                played += tournament.matches
        for opponent, outcome in zip(opponents, player(series), strict=True):
            wins[entrant, opponent] += outcome.wins(0)
            wins[opponent, entrant] += outcome.wins(1)
            draws[[entrant, opponent], [opponent, entrant]] += outcome.draws
        yield (entrant + 1) / count
    yield _standings([fighter.name for fighter in tournament.fighters], wins, draws)


def _standings(names: list[str], wins: Counts, draws: Counts) -> list[Standing]:
    points = wins + draws / 2
    met = wins + wins.T + draws
    rated = ratings(points)
    order = sorted(range(len(names)), key=lambda entrant: -round(rated[entrant].value, 6))
    return [
        Standing(
            entrant=own,
            name=names[own],
            rating=rated[own],
            win_rate=win_rate(float(points[own].sum()), int(met[own].sum())),
            wins=int(wins[own].sum()),
            draws=int(draws[own].sum()),
            losses=int(wins[:, own].sum()),
            against=tuple(None if row == own else float(points[own, row] / met[own, row]) for row in order),
        )
        for own in order
    ]
