"""Lists the decisions that a wizard made in a match, with the block that made each."""

from collections.abc import Iterator
from typing import NamedTuple

from waizards.script.syntax.tree import Direction, Verb
from waizards.sim.decision_trace import Choice, DecisionTrace, choice_text
from waizards.sim.frames import DECISION_TICKS, TICKS_PER_SECOND, EventKind
from waizards.sim.match import Match
from waizards.sim.packed_batch import ENDLESS

HURT_WITHIN = 2 * TICKS_PER_SECOND


class Decision(NamedTuple):
    tick: int
    wizard: int
    tile: tuple[int, int]
    action: Choice
    line: int | None  # Of the block that gave the action, if one did and no override replaced it.
    trace: DecisionTrace | None  # None if the script was reloaded on that tick.
    hurt: float = 0  # The share of its health that it lost soon after, and 1 more if it died.


def decisions_of(match: Match, wizard: int, until: int = ENDLESS) -> list[Decision]:
    """Return the decisions of that wizard up to that tick. The match itself is not disturbed."""
    twin = match.fresh_copy()
    twin.begin_inspecting(wizard)
    health = float(twin.full_health[twin.fighter_numbers[wizard]])
    decisions, wounds = [], []
    for ticks in _steps(twin, until):
        for event in twin.advance(ticks):
            if event.wizard != wizard:
                continue
            if event.kind is EventKind.DECIDED:
                action = plain_choice(event.verb, event.direction)
                trace = None if event.tick in twin.lineups else twin.last_decision()
                tile = round(event.x), round(event.y)
                decisions.append(Decision(event.tick, wizard, tile, action, _line_of(action, trace), trace))
            elif event.kind in (EventKind.HURT, EventKind.DIED):
                wounds.append((event.tick, 1 if event.kind is EventKind.DIED else event.amount / health))
    return [
        each._replace(hurt=sum(share for tick, share in wounds if 0 < tick - each.tick <= HURT_WITHIN))
        for each in decisions
    ]


def plain_choice(verb: Verb, direction: Direction | None) -> Choice:
    """Return an action as one of `CHOICES`, in which standing still has no direction."""
    return verb, None if verb in (Verb.NOTHING, Verb.MEDITATE) else direction


def _line_of(action: Choice, trace: DecisionTrace | None) -> int | None:
    if trace is None or trace.decider is None or choice_text(trace.choice) != choice_text(action):
        return None
    return trace.blocks[trace.decider].block.line


def _steps(match: Match, until: int) -> Iterator[int]:
    """Yield how far to advance next. A reload forgets the latest trace, so each has a step to itself."""
    stops = [until, *(tick - before for tick in match.lineups for before in (1, 0))]
    while not match.over and match.tick < until:
        yield min([DECISION_TICKS, *(stop - match.tick for stop in stops if stop > match.tick)])
