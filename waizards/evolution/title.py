"""The title of champion: who takes it, how it is measured, and the hall of those who held it."""

from collections.abc import Sequence
from dataclasses import dataclass

from waizards.evolution.fitness import bulk, draw_fixtures, examine
from waizards.evolution.plan import Plan
from waizards.evolution.pruning import prune
from waizards.script.tree import Script

TITLE_FIXTURES = 60
YARDSTICK_FIXTURES = 60
WIZARDS_IN_A_FIXTURE = 10
LEAD = 0.005  # The merit by which a challenger must be ahead.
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
    dice = plan.dice("title", generation)
    fixtures = draw_fixtures(dice, plan.stages, rivals, TITLE_FIXTURES, WIZARDS_IN_A_FIXTURE)
    scripts = list(dict.fromkeys([holder.script, *challengers] if holder else challengers))
    marks = examine(scripts, fixtures)
    merits = marks.merit - list(map(bulk, scripts))
    best = int(merits.argmax())
    if holder and (merits[best] < merits[0] + LEAD or marks.conduct[best] == marks.conduct[0]):
        return holder
    script = prune(scripts[best], fixtures)
    return Champion(script, generation, float(marks.score[best]), strength(plan, script))


def strength(plan: Plan, script: Script) -> float:
    """Always on the same matches, so that a rise is the script's doing."""
    rivals = [fighter.script for fighter in plan.yardstick]
    fixtures = draw_fixtures(
        plan.dice("yardstick"), plan.stages, rivals, YARDSTICK_FIXTURES, WIZARDS_IN_A_FIXTURE
    )
    return float(examine([script], fixtures).score[0])


def admit(hall: Sequence[Champion], champion: Champion) -> tuple[Champion, ...]:
    """A full hall loses the one whose neighbours are nearest in time, so that every age stays represented."""
    members = [*hall, champion]
    if len(members) > HALL_SIZE:
        inner = range(1, len(members) - 1)
        del members[min(inner, key=lambda at: members[at + 1].crowned / members[at - 1].crowned)]
    return tuple(members)
