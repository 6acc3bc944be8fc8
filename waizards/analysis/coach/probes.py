"""Finds out what the words of the language would have said at a wizard's decisions.

The match is played again with a script of probes, one block for each test and action. Every action of the
team is overridden with the one first taken, so the match is the same, and the probes' traces give
the answers.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from waizards.analysis.coach.decisions import decisions_of, plain_choice
from waizards.levels.level import Mode
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import ALWAYS, Action, Block, Condition
from waizards.sim.decision_trace import Choice
from waizards.sim.frames import ActionFailure, EventKind
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.overrides import Override

# The words that lessons are made of. Of two that do equally well, the earlier is offered.
TESTS = """
    DANGER Here, BasicReaches Aim, UltimateReaches Aim, BasicReaches Lead, UltimateReaches Lead, Bleeding,
    EXPOSED Here, BasicReady, UltimateReady, ENEMY within 1, ENEMY within 2, ENEMY within 3, ENEMY within 4,
    ENEMY within 6, ENEMY within 8, THREAT within 2, THREAT within 4, Health < 30, Health < 60, Mana < 30,
    Mana < 60, Health < ENEMY Health, ENEMY Health < 30, ENEMY BasicReady, ENEMY UltimateReady,
    ENEMY Approaching, ENEMY Walking, ENEMY FacingMe, ENEMY Shielded, ENEMY Bleeding, Poisoned, Shielded,
    Clock > 10, Clock > 25, FLOOR Forward, FLOOR Clockwise, FLOOR Counterclockwise, FLOOR Backward,
    DANGER Toward, DANGER Away, EXPOSED Toward, EXPOSED Away, Aura < 3, Aura < ENEMY Aura, ENEMY Parrying,
    ENEMY Meditating, THREAT within 2 Aim
"""
ACTIONS = """
    Move Safe, Move Toward, Move Away, Move Line, Move Inward, Move Behind, Move Clockwise,
    Move Counterclockwise, Do Nothing, Basic Aim, Basic Lead, Ultimate Aim, Ultimate Lead, Meditate, Parry Aim
"""
IN_TEAMS = (
    "ALLY within 1, ALLY within 3, ALLY Health < 50, Count ENEMY within 4 >= 2, BasicReaches Aim ALLY",
    "Move Toward ALLY, Basic Aim ALLY",
)
BY_MODE = {
    Mode.SHRINES: ("SHRINE Here, HELD Here, SHRINE within 3, Score > RivalScore", "Move Toward SHRINE"),
    Mode.ORBS: (
        "Carrying, ENEMY Carrying, ORB within 4, Score > RivalScore",
        "Move Toward ORB, Move Toward ALTAR",
    ),
}


class Vocabulary(NamedTuple):
    tests: list[Condition]
    actions: list[Action]


class Reading(NamedTuple):
    """A reading is what a vocabulary said at one decision."""

    held: list[bool]  # For each test.
    choices: list[Choice | None]  # For each action: what it came to, or None for a spell that was not ready.


def vocabulary_for(lineups: Sequence[Lineup]) -> Vocabulary:
    """Return the tests and actions that mean something in those line-ups."""
    lists = [(TESTS, ACTIONS)]
    lists += [IN_TEAMS] * any(len(team) > 1 for lineup in lineups for team in lineup.teams)
    lists += [words for mode, words in BY_MODE.items() if any(lineup.mode is mode for lineup in lineups)]
    tests, actions = (",".join(column).split(",") for column in zip(*lists, strict=True))
    tested = parse(" ".join(f"if {test} Do Nothing" for test in tests)).blocks
    acting = parse(" ".join(f"if True {action}" for action in actions)).blocks
    return Vocabulary([each.condition or ALWAYS for each in tested], [each.actions[0] for each in acting])


def readings(match: Match, wizard: int, vocabulary: Vocabulary, ticks: Sequence[int]) -> list[Reading]:
    """Return a reading for each of a wizard's decisions on those ticks, in a match without reloads."""
    players, lineup = match.scene.players, match.lineup
    overrides = [
        Override(event.tick - 1, event.wizard, *plain_choice(event.verb, event.direction))
        for event in match.fresh_copy().advance(max(ticks, default=0))
        if event.kind is EventKind.DECIDED and players[event.wizard].team == players[wizard].team
    ]
    probes = (*map(Block, vocabulary.tests), *(Block(ALWAYS, (action,)) for action in vocabulary.actions))
    fighters, number = lineup.fighters, match.fighter_numbers[wizard]
    fighters[number] = replace(fighters[number], script=replace(fighters[number].script, blocks=probes))
    places = iter(fighters)
    probed = replace(lineup, teams=tuple(tuple(next(places) for _ in team) for team in lineup.teams))
    again = Match.reloaded({0: probed}, match.seed, match.number, overrides)
    tests = len(vocabulary.tests)
    return [
        Reading(
            trace.fired[:tests],
            [
                plain_choice(*trace.vector(at)[-1]) if trace.failure(at)[0] is ActionFailure.NONE else None
                for at in range(tests, len(probes))
            ],
        )
        for decision in decisions_of(again, wizard, max(ticks, default=0))
        if decision.tick in ticks and (trace := decision.trace)
    ]
