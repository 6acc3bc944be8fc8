"""Finds the decisions at which another action would have given a better chance to win.

Decisions and their actions are raced: all get a few play-outs, and the most promising get more. The chances
that are reported come from further play-outs, which had no part in the choice.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from waizards.analysis.coach.decisions import Decision, decisions_of
from waizards.analysis.coach.look_ahead import ActionRace, Use
from waizards.analysis.statistics import paired_change
from waizards.errors import BadInput
from waizards.jobs.executors import in_order, threads
from waizards.script.syntax.tree import Verb
from waizards.sim.decision_trace import Choice
from waizards.sim.match import Match
from waizards.sim.overrides import Override

Item = TypeVar("Item")

DUEL_BUDGET, TEAM_BUDGET = 400_000, 700_000  # Wizard-seconds of play-outs for one match.
MOST_PLAY_OUTS = 20_000  # For one match, however short.
MOST_MISTAKES = 6  # For one match.
MOST_WIZARDS = 8  # Whose decisions are looked at in one match.
USUAL_CHOICES = 14
# For each round: its share of the play-outs, and the other actions that a decision keeps after it.
ROUNDS = ((0.4, 3), (0.2, 2), (0.1, 1))
SHOWING_SHARE = 0.3
FEWEST_TO_CHOOSE, MOST_TO_CHOOSE = 3, 32  # Play-outs of an action in a round.
FEWEST_TO_SHOW, MOST_TO_SHOW = 60, 400
WIZARDS_IN_A_TASK = 1500  # Summed over its play-outs.


@dataclass(frozen=True)
class MatchMistake:
    """A mistake is a decision at which another action had a better chance to win."""

    match: int  # Which of the matches that were searched.
    tick: int
    wizard: int
    tile: tuple[int, int]
    line: int | None  # None if no block gave the action.
    action: Choice
    better: Choice
    chance: float
    better_chance: float
    within_noise: bool

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance

    @property
    def text(self) -> str:
        """Return such words as "Line 14 moved left: 31% to win. Casting up: 68%."."""
        who = f"Line {self.line}" if self.line else "The wizard"
        done, better = _words(self.action, 0), _words(self.better, 1).capitalize()
        noise = " That is within noise." * self.within_noise
        return f"{who} {done}: {self.chance:.0%} to win. {better}: {self.better_chance:.0%}.{noise}"


class MistakeReport(NamedTuple):
    progress: float  # It is 1 only in the last report.
    mistakes: tuple[MatchMistake, ...] = ()  # Worst first.


class Suspect(NamedTuple):
    """A suspect is a decision that may prove to be a mistake."""

    match: int
    decision: Decision
    race: ActionRace | None = None  # Once it has been played out.

    @property
    def promise(self) -> float:
        """Return a cautious estimate of what the best other action gains."""
        assert self.race
        return float((self.race.gains - self.race.errors / 2)[1:].max())


def suspects_in(match: Match, wizard: int, index: int = 0) -> list[Suspect]:
    """Return a wizard's decisions in the match of that index, without their traces, of about 16 kB each."""
    return [Suspect(index, decision._replace(trace=None)) for decision in decisions_of(match, wizard)]


def match_mistakes(match: Match, team: int = 0, jobs: int | None = 1) -> Iterator[MistakeReport]:
    """Yield reports on the worst mistakes of a team in one match."""
    teams = len(match.lineup.teams)
    if not 0 <= team < teams:
        raise BadInput(f"the match has no such team; it has {teams}")
    wizards = [wizard for wizard, player in enumerate(match.scene.players) if player.team == team]
    budget = DUEL_BUDGET if match.lineup.wizards == 2 else TEAM_BUDGET
    halfway = max(1, match.fresh_copy().look_ahead().wizard_seconds / 2)
    play_outs = min(int(budget / halfway), MOST_PLAY_OUTS)
    with threads(jobs) as pool:
        suspects: list[Suspect] = []
        for some in in_order(pool, partial(suspects_in, match), spread(wizards, MOST_WIZARDS)):
            suspects += some
            yield MistakeReport(0)
        yield from race_suspects(pool, {0: match}, by_urgency(suspects), play_outs, MOST_MISTAKES)


def with_better_action(match: Match, mistake: MatchMistake) -> Match:
    """Return the match at tick 0, with an override to come that puts the mistake right.

    As in the play-outs, the scripts then stay as they are: later reloads and overrides are left out.
    """
    before = mistake.tick - 1
    lineups = {tick: lineup for tick, lineup in match.lineups.items() if tick <= before}
    overrides = [each for each in match.overrides if each.tick <= before]
    # Of two overrides for one decision, the later stands.
    overrides.append(Override(before, mistake.wizard, *mistake.better))
    return Match.reloaded(lineups, match.seed, match.number, overrides)


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """Return at most that many of the items, evenly spaced."""
    count = min(len(items), most)
    return [items[(2 * index + 1) * len(items) // (2 * count)] for index in range(count)]


def by_urgency(suspects: Collection[Suspect]) -> list[Suspect]:
    """Sort decisions for when not all can be looked at: first those that harm followed, the rest mixed."""
    return sorted(suspects, key=lambda each: (-each.decision.hurt, hash((each.match, each.decision.tick))))


def race_suspects(
    pool: Executor, matches: Mapping[int, Match], suspects: Sequence[Suspect], play_outs: int, most: int
) -> Iterator[MistakeReport]:
    """Yield reports on at most that many mistakes among the suspects, of which the first are preferred."""
    done, choices = 0.0, USUAL_CHOICES
    suspects = suspects[: max(most, int(play_outs * ROUNDS[0][0] / choices / FEWEST_TO_CHOOSE))]
    for share, kept in ROUNDS:
        each = int(play_outs * share / choices / max(1, len(suspects)))
        played: list[Suspect] = []
        for some in play_out(pool, matches, suspects, min(max(each, FEWEST_TO_CHOOSE), MOST_TO_CHOOSE), kept):
            played += some
            yield MistakeReport(done + share * len(played) / len(suspects))
        played.sort(key=lambda suspect: -suspect.promise)
        going_on = most if kept == 1 else max(len(played) // 3, 2 * most)
        suspects = [suspect for suspect in played[:going_on] if suspect.promise > 0]
        done, choices = done + share, kept + 1
    each = min(max(int(play_outs * SHOWING_SHARE / 2 / most), FEWEST_TO_SHOW), MOST_TO_SHOW)
    fresh = [
        suspect._replace(race=ActionRace(old.wizard, old.choices, Use.SHOWING))
        for suspect in suspects
        if (old := suspect.race)
    ]
    found: list[MatchMistake] = []
    for some in play_out(pool, matches, fresh, each):
        found += [mistake for mistake in map(_mistake, some) if mistake.cost > 0]
        found.sort(key=lambda mistake: -mistake.cost)
        done += SHOWING_SHARE * len(some) / (len(fresh) + 1)
        yield MistakeReport(done, tuple(found))
    yield MistakeReport(1, tuple(found))


def play_out(
    pool: Executor,
    matches: Mapping[int, Match],
    suspects: Sequence[Suspect],
    play_outs: int,
    kept: int | None = None,
) -> Iterator[list[Suspect]]:
    """Give each action of each suspect more play-outs, and yield the suspects a few at a time."""

    def play(task: list[Suspect]) -> list[Suspect]:
        twin, played = matches[task[0].match].fresh_copy(), []
        for index, decision, race in task:
            twin.seek(decision.tick - 1)
            if race is None:
                others = [choice for choice in twin.choices(decision.wizard) if choice != decision.action]
                race = ActionRace(decision.wizard, [decision.action, *others])
            race.play(twin, play_outs)
            if kept:
                race.keep_best(kept)
            played.append(Suspect(index, decision, race))
        return played

    tasks = []
    ordered = sorted(suspects, key=lambda each: (each.match, each.decision.tick, each.decision.wizard))
    for index, group in groupby(ordered, key=lambda each: each.match):
        own = list(group)
        choices = len(own[0].race.choices) if own[0].race else USUAL_CHOICES
        size = max(1, WIZARDS_IN_A_TASK // (play_outs * choices * matches[index].lineup.wizards))
        tasks += [own[start : start + size] for start in range(0, len(own), size)]
    return in_order(pool, play, tasks)


def _mistake(suspect: Suspect) -> MatchMistake:
    index, decision, race = suspect
    assert race
    assert race.choices[1]
    taken, better = race.wins
    return MatchMistake(
        match=index,
        tick=decision.tick,
        wizard=decision.wizard,
        tile=decision.tile,
        line=decision.line,
        action=decision.action,
        better=race.choices[1],
        chance=float(taken.mean()),
        better_chance=float(better.mean()),
        within_noise=paired_change(better, taken).low <= 0,
    )


_WORDS = {
    Verb.NOTHING: ("stood still", "standing still"),
    Verb.MOVE: ("moved", "moving"),
    Verb.BASIC: ("cast", "casting"),
    Verb.ULTIMATE: ("cast the ultimate", "casting the ultimate"),
    Verb.PARRY: ("parried", "parrying"),
    Verb.MEDITATE: ("meditated", "meditating"),
}


def _words(choice: Choice, tense: int) -> str:
    verb, direction = choice
    return _WORDS[verb][tense] + ("" if direction is None else f" {direction.name.lower()}")
