"""The title of champion: who takes it, how it is measured, and the hall of those who held it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from waizards.evolution.fitness import Fixture, bulk, draw_fixtures, examine
from waizards.evolution.plan import Plan
from waizards.evolution.pruning import prune
from waizards.script.tree import Script

FIXTURES = 60
WIZARDS_IN_A_FIXTURE = 10
FEWEST_MATCHES = 3
HALL_SIZE = 16


@dataclass(frozen=True, slots=True)
class Champion:
    script: Script
    crowned: int  # In which generation.
    score: float  # Against the rivals of that time: the share of matches won, a draw counting half.
    strength: float  # The same against the yardstick.


def contest(
    plan: Plan,
    generation: int,
    holder: Champion | None,
    challengers: Sequence[Script],
    rivals: Sequence[Script],
) -> Champion:
    """Played on fresh matches, since a challenger was picked for doing well in the old ones."""
    fixtures = _fixtures(plan.dice("title", generation), plan, rivals)
    scripts = list(dict.fromkeys([holder.script, *challengers] if holder else challengers))
    marks = examine(scripts, fixtures)
    merits = marks.merit - list(map(bulk, scripts))
    best = int(merits.argmax())
    saving = bulk(scripts[0]) - bulk(scripts[best])
    if holder and (marks.sure_lead(best, 0) + saving <= 0 or marks.conduct[best] == marks.conduct[0]):
        return holder
    script = prune(scripts[best], fixtures)
    return Champion(script, generation, float(marks.score[best]), strength(plan, script))


def strength(plan: Plan, script: Script) -> float:
    """Always on the same matches, so that a rise is the script's doing."""
    fixtures = _fixtures(plan.dice("yardstick"), plan, [fighter.script for fighter in plan.yardstick])
    return float(examine([script], fixtures).score[0])


def _fixtures(dice: Random, plan: Plan, rivals: Sequence[Script]) -> list[Fixture]:
    drawn = draw_fixtures(dice, plan.stages, rivals, FIXTURES, WIZARDS_IN_A_FIXTURE)
    return [replace(fixture, matches=max(fixture.matches, FEWEST_MATCHES)) for fixture in drawn]


def admit(hall: Sequence[Champion], champion: Champion) -> tuple[Champion, ...]:
    """A full hall loses the one whose neighbours are nearest in time, so that every age stays represented."""
    members = [*hall, champion]
    if len(members) > HALL_SIZE:
        inner = range(1, len(members) - 1)
        del members[min(inner, key=lambda at: members[at + 1].crowned / members[at - 1].crowned)]
    return tuple(members)
