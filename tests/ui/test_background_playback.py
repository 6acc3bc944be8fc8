"""Tests that a costly match, played on threads, goes exactly as it does when played directly."""

import threading
import time
from random import Random

import pytest

from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.lineup import Fighter, line_up
from waizards.sim.match import Match
from waizards.sim.packed_batch import PackedBatch
from waizards.ui.battle.playback import Playback

LEVEL = parse_level("3111113\n1111111\n3111113", "room")
IDLING = "if Mana < 0  Pick Nearest ENEMY where (Target Health < 5 or Target Walking)\n" * 50
FIGHTING = "if Random < 50  Move Random\nelse  Move Toward\nif BasicReaches Aim  Basic Aim\n"


def lineup(text):
    return line_up(LEVEL, [Fighter(parse(text))])


def finish(playback):
    deadline = time.monotonic() + 240
    while playback.poll():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def shown(playback):
    decision = playback.match.last_decision()
    return playback.frame, playback.forecast, decision and (decision.tick, decision.fired, decision.choice)


def test_a_match_is_costly_if_any_of_its_line_ups_is():
    cheap, costly = lineup(FIGHTING), lineup(IDLING)
    assert not Match(cheap, 1).is_costly
    assert Match(costly, 1).is_costly and Match.reloaded({0: cheap, 50: costly}, 1).is_costly


@pytest.mark.parametrize("seed", range(3))
def test_threads_change_nothing_that_is_shown(seed):
    random, lineups = (
        Random(seed),
        [lineup(IDLING + FIGHTING), lineup(FIGHTING + IDLING + "if True  Basic Up")],
    )
    threaded, direct = (Playback(Match(lineups[0], seed), threads) for threads in (True, False))
    for _ in range(25):
        name, *arguments = random.choice(
            [
                ("seek", random.randrange(600)),
                ("select", random.randrange(4)),
                ("reload", random.choice(lineups)),
                ("step",),
                *([("next_decision",), ("previous_decision",)] if direct.selected is not None else []),
            ]
        )
        for playback in (threaded, direct):
            getattr(playback, name)(*arguments)
        finish(threaded)
        assert shown(threaded) == shown(direct)


def test_the_window_plays_no_tick_itself_and_the_latest_seek_wins(monkeypatch):
    play, played_here = PackedBatch.play, []

    def watched_play(batch, states):
        before = int(states["tick"][0])
        play(batch, states)
        if threading.current_thread() is threading.main_thread() and states["tick"][0] > before:
            played_here.append(before)

    monkeypatch.setattr(PackedBatch, "play", watched_play)
    playback = Playback(Match(lineup(IDLING + FIGHTING), 1), may_use_threads=True)
    playback.run(1)
    playback.select(0)
    playback.reload(lineup(FIGHTING))
    playback.seek(9999)
    playback.seek(70)
    playback.select(1)
    finish(playback)
    assert (playback.frame.tick, played_here) == (70, [])
