"""What the inspector is told, and that seeking by snapshots loses none of it."""

from dataclasses import replace
from random import Random

import pytest

from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.script.syntax.tree import Direction, Figure, Verb
from waizards.sim import snapshots
from waizards.sim.frames import EventKind
from waizards.sim.match import Match


def first_thought(script):
    match = Scene("A..B", A=script).match
    match.inspect(0)
    match.advance_until(lambda thought: True)
    return match.last_decision()


@pytest.mark.parametrize(
    ("actions", "decider"),
    [
        ([], None),
        (["Move Up", "Move Right"], 1),
        (["Move Up", "Move Right", "Cancel Move"], 0),
        (["Move Up", "Cancel Move"], None),
        (["Move Up", "Change Direction Right", "SetMark1"], 1),
        (["Basic Up", "Move Up", "Basic Up", "Move Right", "Cancel Moves"], 2),
        (["Move Right", "Ultimate Right"], 0),
    ],
)
def test_the_deciding_block_is_the_one_whose_action_was_left_on_top(actions, decider):
    assert first_thought("".join(f"if True {action}\n" for action in actions)).decider == decider


def test_with_nothing_planned_the_choice_is_to_do_nothing():
    assert first_thought("if Bleeding Move Up").choice == (Verb.NOTHING, None)
    assert first_thought("if True Move Toward").choice == (Verb.MOVE, Direction.RIGHT)


@pytest.mark.parametrize("seed", range(8))
def test_every_decision_is_stopped_at_and_reads_as_what_the_wizard_did(seed):
    match = Match(random_lineup(Random(seed)), seed)
    decisions = [decision for decision in match.fresh_copy().trace() if decision.wizard == 0]
    match.inspect(0)
    for decision in decisions:
        events = match.advance_until(lambda thought: True)
        assert sum(event.kind is EventKind.DECIDED and event.wizard == 0 for event in events) == 1
        thought = match.last_decision()
        assert (match.tick, thought.tick, thought.choice[0]) == (decision.tick, decision.tick, decision.verb)
        if decision.verb is not Verb.NOTHING:
            assert thought.vector(thought.decider)[-1] == (decision.verb, decision.direction)


def state_of(match):
    thought = match.last_decision()
    blocks = range(len(thought.blocks) if thought else 0)
    notes = thought and (
        thought.tick,
        thought.fired,
        [(thought.vector(n), thought.looked(n)) for n in blocks],
    )
    return match.frame(), match.report(), match.result().digest, match.scene, notes


@pytest.mark.parametrize("spacing", [0, 1e9], ids=["snapshots", "none"])
@pytest.mark.parametrize("seed", range(5))
def test_seeking_gives_what_playing_gave_across_reloads(seed, spacing, monkeypatch):
    monkeypatch.setattr(snapshots, "CLOSEST", spacing)
    monkeypatch.setattr(snapshots, "MOST_KEPT", 6)
    dice = Random(seed)
    lineup = random_lineup(dice)
    match = Match(lineup, seed)
    for share in (0.6, 0.3, 0.5):  # The second forgets the first.
        match.seek(int(match.forecast().ticks * share))
        fighters = iter(dice.sample(lineup.fighters, len(lineup.fighters)))
        teams = tuple(
            tuple(replace(fighter, script=next(fighters).script) for fighter in team) for team in lineup.teams
        )
        match.reload(replace(lineup, teams=teams))
    played, end = match.fresh_copy(), match.forecast().ticks
    for each in (match, played):
        each.inspect(0)
    seen = {}
    for tick in sorted({*dice.choices(range(end), k=20), *match.lineups, 31, end}):
        played.advance(tick - played.tick)
        seen[tick] = state_of(played)
    assert played.report() == match.forecast()
    for tick in dice.sample(list(seen), len(seen)):
        match.seek(tick)
        assert state_of(match) == seen[tick]


def test_figures_are_those_worked_out_outside_any_where():
    thought = first_thought("if Distance = 0 or Mana > 0  Pick Nearest ENEMY where (Target Health > 0)")
    assert [(term.figure, value) for term, value in thought.figures(0)] == [(Figure.DISTANCE, 0)]
    assert (thought.picks(0), thought.target) == ([1], 1)
