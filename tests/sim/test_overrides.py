"""Actions given from outside, and playing a match on from a copy of it."""

from random import Random

import msgspec
import numpy as np
import pytest

from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.engine.enums import EventKind
from waizards.engine.records import dtype_of, lazily_zeroed
from waizards.engine.state import State
from waizards.errors import BadInput
from waizards.script.syntax.tree import Direction, Verb
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay

WALKER = "Memory: n if True Move Right and Set n to n + 1"
CAST_DOWN = Verb.BASIC, Direction.DOWN
# What means nothing between two ticks, or is not about the match.
NOT_COPIED = {
    *("watched", "inspected", "traced_on", "covered_count", "event_count", "output", "blank_wizard"),
    *("awake", "leaving_tile", "deciding", "shared_writes", "decision", "covered", "occupants"),
    *("goals", "free_ground", "nearest_goals", "floods", "danger", "danger_ticks", "exposed"),
    *("calendar", "first_effect_ends", "missiles_wake_at", "present_tiles", "present_teams"),
}


def test_an_override_replaces_one_action_and_the_script_still_runs():
    scene = Scene("A.... ....B", A=WALKER)
    scene.match.override_decision(0, CAST_DOWN)
    assert scene.actions("A", 2) == ["Basic Down", "Move Right"]
    assert scene.match.memory(0).own == {"n": 2}


def test_an_override_to_cast_what_is_not_ready_stands_still():
    scene = Scene("A.... ....B", A=WALKER)
    scene.match.override_decision(0, (Verb.ULTIMATE, Direction.UP))
    assert scene.actions("A", 1) == ["Do Nothing"]


@pytest.mark.parametrize(
    ("wizard", "choice"),
    [(2, CAST_DOWN), (-1, CAST_DOWN), (0, (Verb.RUN, None)), (0, (Verb.MOVE, Direction.AIM))],
)
def test_an_impossible_override_is_refused(wizard, choice):
    with pytest.raises(BadInput, match="an override"):
        Scene("A.B").match.override_decision(wizard, choice)


def test_a_spell_that_can_be_paid_for_is_a_choice_even_if_wounds_would_drain_mana():
    scene = Scene("A.B", traits={"A": {"mana_gain_when_hurt": -200}})
    assert CAST_DOWN in scene.match.choices(0)


def test_overrides_outlast_rewinding_and_a_replay(tmp_path):
    scene = Scene("A.... B....", A=WALKER)
    plain, match = scene.match.fresh_copy(), scene.match
    for tick in (0, 60, 120):
        match.seek(tick)
        match.override_decision(0, CAST_DOWN)
    for each in (match, plain):
        each.seek(10_000)
    digest = match.result().digest
    match.seek(0)
    match.seek(10_000)
    assert match.result().digest == digest != plain.result().digest
    save_replay(tmp_path / "a.replay", record(match))
    replay = load_replay(tmp_path / "a.replay")
    assert replay.match().overrides == match.overrides  # `match` checks the digest.
    assert len(msgspec.to_builtins(replay.inputs)["orders"]) == 3  # The key in stored files.


def test_play_outs_tell_the_better_action():
    scene = Scene("A B", traits={"B": {"health": 40}}, A="", B="if Clock > 1 Basic Up")
    stood, cast = scene.match.play_outs(1, 20, branches=[None, (0, CAST_DOWN)])
    assert (stood.wins(0), cast.wins(0), scene.match.tick) == (0, 20, 0)


def test_a_hit_that_has_yet_to_land_lands_in_play_outs():
    scene = Scene("A B", traits={"B": {"health": 1}}, A="Basic: CLEAVE if True Basic Down", B="")
    while not any(event.kind is EventKind.CAST for event in scene.match.advance()):
        pass
    (result,) = scene.match.play_outs(1, 5)
    assert result.wins(0) == 5 and set(result.ticks) == {scene.match.tick + 1}


def test_play_outs_never_read_the_matchs_own_random_numbers():
    wanderer = "if FLOOR Random Move Untried if Random < 50 Basic Aim"
    match = Scene("##### #A..# #..B# #####", A=wanderer, B=wanderer).until(100).match
    (before,) = match.play_outs(5, 30)
    match._state["seed"] += 1
    assert match.play_outs(5, 30)[0].digest == before.digest != match.play_outs(6, 30)[0].digest
    assert len(set(before.ticks.tolist())) > 10


@pytest.mark.parametrize("seed", range(12))
def test_a_branch_copies_all_that_a_match_needs(seed):
    state = lazily_zeroed(State)
    for lineup in (random_lineup(Random(100 + seed)), random_lineup(Random(seed))):
        match = Match(lineup, seed)
        match.seek(200)
        match._batch.branched([None], 1, 0, 1, match.tick).play(state, match._states)
    origin = match._state
    used = {"wizards": "wizard_count", "memories": "wizard_count", "missiles": "missile_count"}
    used |= dict.fromkeys(["team_living", "team_occupied", "team_memories"], "team_count")
    sizes = {name: origin[count] for name, count in used.items()}
    sizes |= {
        "ground_effects": origin["ground_effect_count"],
        "objectives": origin["level"]["objective_count"],
    }
    for name in set(dtype_of(State).names) - NOT_COPIED - {"seed"}:
        ours, theirs = state[name][0], origin[name]
        if name in sizes:
            ours, theirs = ours[: sizes[name]], theirs[: sizes[name]]
        elif name == "held":
            ours, theirs = (each[:, : lineup.level.width + 4] for each in (ours, theirs))
        if name == "missiles":  # A branch has every missile look round again.
            ours, theirs = (
                each[[field for field in each.dtype.names if field != "wake_at"]] for each in (ours, theirs)
            )
        assert np.array_equal(ours, theirs), name
