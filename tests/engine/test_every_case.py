"""The engine has a case for every word and figure, and a snapshot holds all that a match needs."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import waizards.engine
from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.engine.inputs import PackedSpell, ShapeCode, StartMode, Stats
from waizards.engine.records import dtype_of, lazily_zeroed
from waizards.engine.state import State
from waizards.script.syntax.tree import (
    ALWAYS,
    Action,
    Block,
    Check,
    Direction,
    Figure,
    ObjectKind,
    Rank,
    Routine,
    Script,
    Sense,
    Subject,
    Term,
    Verb,
)
from waizards.sim import snapshots
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter
from waizards.sim.packed_batch import PackedBatch
from waizards.spellbook.spells import Shape, Spell
from waizards.spellbook.traits import Traits

NO_SUCH_WORD = 99


def block_testing(check):
    return Block(check, (Action(Verb.NOTHING),))


def block_doing(action):
    return Block(ALWAYS, (action,))


BLOCK_WITH = {
    Sense: lambda word: block_testing(Check(word)),
    Figure: lambda word: block_testing(
        Check(Sense.COMPARE, left=(Term(word),), right=(Term(Figure.NUMBER),))
    ),
    ObjectKind: lambda word: block_testing(Check(Sense.BESIDE, thing=word)),
    Subject: lambda word: block_testing(Check(Sense.BLEEDING, subject=word)),
    Verb: lambda word: block_doing(Action(word, name="empty" if word is Verb.RUN else "")),
    Direction: lambda word: block_doing(Action(Verb.FOCUS, word)),
    Rank: lambda word: block_doing(Action(Verb.PICK, rank=word)),
}


def play_block(block):
    lineup = Scene("A.B").lineup
    teams = ((Fighter(Script(blocks=(block,), routines=(Routine("empty"),))),), lineup.teams[1][:1])
    return play([MatchSeries(replace(lineup, teams=teams), seed=1)])[0]


@pytest.mark.parametrize("kind", BLOCK_WITH)
def test_every_word_has_a_case_and_one_without_is_an_error(kind):
    for word in kind:
        assert play_block(BLOCK_WITH[kind](word)).ticks[0] > 60
    with pytest.raises(NotImplementedError, match="no case"):
        play_block(BLOCK_WITH[kind](NO_SUCH_WORD))


@pytest.mark.parametrize(("figures", "record"), [(Spell, PackedSpell), (Traits, Stats)])
def test_every_figure_is_packed_and_read_by_a_rule(figures, record):
    rules = "".join(path.read_text() for path in Path(waizards.engine.__file__).parent.rglob("*.py"))
    for name in set(figures.__struct_fields__) - {"about", "also_spelled"}:
        assert name in dtype_of(record).names
        assert f"spell.{name}" in rules or f"stats.{name}" in rules or f").{name}" in rules, name


def test_every_shape_has_a_case():
    casting = (Path(waizards.engine.__file__).parent / "spells" / "casting.py").read_text()
    assert [shape.name for shape in ShapeCode] == [shape.name for shape in Shape]
    assert [shape for shape in Shape if f"ShapeCode.{shape.name}" not in casting] == []


def test_a_snapshot_leaves_out_only_the_output_for_a_viewer():
    assert dtype_of(State).names[-1] == "output"


@pytest.mark.parametrize("seed", range(10))
def test_a_match_goes_on_from_a_snapshot_whatever_else_the_state_holds(seed, monkeypatch):
    monkeypatch.setattr(snapshots, "CLOSEST", 0)
    lineup, batch, state, kept = (
        random_lineup(Random(seed)),
        PackedBatch(),
        lazily_zeroed(State),
        snapshots.Snapshots(),
    )
    batch.add(lineup, seed)
    batch.close()
    end, batch.requests["last_tick"] = batch.requests["last_tick"][0], 200
    batch.play(state)
    kept.offer(state)
    other = lazily_zeroed(State)
    other.view(np.uint8)[:] = 0x55
    kept.restore(int(state["tick"][0]), other)
    batch.requests["start"], batch.requests["last_tick"] = StartMode.RESUMED, end
    batch.play(other)
    assert batch.results["digest"] == play([MatchSeries(lineup, seed)])[0].results["digest"]
