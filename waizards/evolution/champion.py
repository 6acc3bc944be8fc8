"""The title of champion: who takes it, how it is measured, and the hall of those who held it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from waizards.evolution.fitness import Fixture, deal, draw_fixtures, examine, fixture_in, length_penalty
from waizards.evolution.pruning import prune
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.tree import Script

FIXTURES = 60
RETEST_PAIRINGS = 160
WIZARDS_IN_A_FIXTURE = 10
FEWEST_MATCHES = 3
HALL_SIZE = 16


@dataclass(frozen=True, slots=True)
class Champion:
    script: Script
    crowned: int  # In which generation.
    score: float  # Against the rivals of that time: the share of matches won, a draw counting half.
    strength: float  # The same against the yardstick.
    retest: float | None = None  # Of one that was picked for its strength: the same again, on other matches.

    @property
    def fair_strength(self) -> float:
        """Gives the strength to quote, since the highest of many figures owes something to luck."""
        return self.strength if self.retest is None else self.retest


def contest(
    plan: RunPlan,
    generation: int,
    holder: Champion | None,
    challengers: Sequence[Script],
    rivals: Sequence[Script],
) -> Champion:
    """Played on fresh matches, since a challenger was picked for doing well in the old ones."""
    fixtures = _fixtures(plan.dice("title", generation), plan, rivals)
    scripts = list(dict.fromkeys([holder.script, *challengers] if holder else challengers))
    marks = examine(scripts, fixtures)
    merits = marks.merit - list(map(length_penalty, scripts))
    best = int(merits.argmax())
    saving = length_penalty(scripts[0]) - length_penalty(scripts[best])
    if holder and (marks.sure_lead(best, 0) + saving <= 0 or marks.conduct[best] == marks.conduct[0]):
        return holder
    script = prune(scripts[best], fixtures)
    # The matches that chose it would flatter it, so its record comes from others.
    record = examine([script], _fixtures(plan.dice("record", generation), plan, rivals))
    return Champion(script, generation, float(record.score[0]), strength(plan, script))


def strength(plan: RunPlan, script: Script) -> float:
    """Always on the same matches, so that a rise is the script's doing."""
    return _against_yardstick(plan.dice("yardstick"), plan, script, FIXTURES)


def retested(plan: RunPlan, champion: Champion) -> Champion:
    """Measures the champion again, on matches that have chosen nothing."""
    dice = plan.dice("retest", champion.crowned)
    return replace(champion, retest=_against_yardstick(dice, plan, champion.script, RETEST_PAIRINGS))


def _against_yardstick(dice: Random, plan: RunPlan, script: Script, pairings: int) -> float:
    """Returns the script's share of wins. Each pairing of a stage and a rival is played from both sides."""
    fixtures: list[Fixture] = []
    for stage, rival in zip(
        deal(dice, plan.stages, pairings), deal(dice, plan.yardstick, pairings), strict=True
    ):
        first = _lengthened(fixture_in(dice, stage.ring(0, rival.script), WIZARDS_IN_A_FIXTURE))
        fixtures += first, replace(first, ring=stage.ring(1, rival.script))
    return float(examine([script], fixtures).score[0])


def _fixtures(dice: Random, plan: RunPlan, rivals: Sequence[Script]) -> list[Fixture]:
    return list(map(_lengthened, draw_fixtures(dice, plan.stages, rivals, FIXTURES, WIZARDS_IN_A_FIXTURE)))


def _lengthened(fixture: Fixture) -> Fixture:
    return replace(fixture, matches=max(fixture.matches, FEWEST_MATCHES))


def admit(hall: Sequence[Champion], champion: Champion) -> tuple[Champion, ...]:
    """A full hall loses the one whose neighbours are nearest in time, so that every age stays represented."""
    members = [*hall, champion]
    if len(members) > HALL_SIZE:
        inner = range(1, len(members) - 1)
        del members[min(inner, key=lambda at: members[at + 1].crowned / members[at - 1].crowned)]
    return tuple(members)
