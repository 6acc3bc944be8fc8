"""Tests replays in the window, and the first launch, which plays one."""

import subprocess
import sys
from dataclasses import replace
from itertools import product
from random import Random

import pygame
import pytest
from msgspec.structs import replace as altered

from tests.scenes import Scene, book_with
from waizards.script.syntax.tree import Direction
from waizards.sim.frames import Cause, Event, EventKind, GroundEffectView, MissileView, Motion
from waizards.sim.lineup import Rules
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.sim.replays.saved_replays import REPLAYS
from waizards.spellbook.book import load_spellbook
from waizards.storage.settings import load_settings
from waizards.ui.battle.playback import Playback
from waizards.ui.battlefield.draw_options import DrawOptions


@pytest.fixture
def replay():
    return record(Scene("A..B", A="if True Basic Right").match)


def test_a_battle_is_saved_then_opened_from_the_picker_and_inspected(open_app):
    game = open_app()
    live = game.tab.view.match
    game.press("F9", "Esc")
    assert game.sees("still being written")
    game.press("Esc")
    game.wait(lambda: game.sees("Saved"))
    [name] = REPLAYS.listing()
    game.press("O")
    game.click(name)
    game.wait(lambda: game.tab.replays.shown)
    view = game.tab.replays.shown.view
    assert view.match.forecast() == live.forecast()
    view.selected = 0
    game.step()
    game.press("Right")
    assert game.sees("by line")
    game.click("Back to the live match")
    assert game.tab.view.match is live and game.sees("Line-up")


def test_one_from_other_rules_plays_from_its_frames_and_a_cut_one_is_refused(open_app, replay, tmp_path):
    old, cut = tmp_path / "old.json", tmp_path / "cut.replay"
    save_replay(old, replace(replay, digest="0"))
    cut.write_bytes(old.read_bytes()[:99])
    game = open_app()
    game.drop(old)
    game.wait(lambda: game.sees("cannot be inspected"))
    game.drop(cut)
    game.wait(lambda: game.sees("damaged"))
    view = game.tab.replays.shown.view
    view.selected = 0
    game.press("Right", "F9", ",", ".", "Space")
    view.selected, view.playback.speed = None, 64
    game.step(20, seconds=0.1)
    assert game.sees("Victory")


@pytest.mark.parametrize("only_frames", [False, True])
def test_a_replay_names_its_own_rules_and_escape_leaves_it(open_app, tmp_path, only_frames):
    rules = Rules(book_with(FIREBALL={"damage": 50}))
    replay = record(Scene("A..B", rules=rules, A="if True Basic Right").match)
    save_replay(tmp_path / "a.replay", replace(replay, digest="0") if only_frames else replay)
    game = open_app()
    game.drop(tmp_path / "a.replay")
    game.wait(lambda: game.tab.replays.shown)
    view = game.tab.replays.shown.view
    view.selected, view.playback.speed = 0, 64
    game.press("Esc")
    game.step(20, seconds=0.1)
    assert game.sees("FIREBALL damage 50 (was 40)")
    game.press("Esc")
    assert game.app.running and game.sees("Line-up") and not game.sees("Changed rules")


def test_any_recording_that_loads_can_be_drawn(replay, tmp_path):
    random, film = Random(7), replay.recorded
    spells, places, counts = [*load_spellbook().spells, "", "\0?"], (-4, 0, 1, 1, 84), (0, 1, 9, 10**9)

    def spot():
        return random.choice(places), random.choice(places)

    def way():
        return Direction(random.randrange(4))

    def event(tick, kind, spell):
        at = spot()
        tiles = random.choice([(), (at,), (at, spot()), (spot(), spot())])
        return Event(
            kind, tick, 0, *at, -1, spell, way(), random.choice(counts), random.choice([*Cause]), tiles=tiles
        )

    def frame(tick):
        wizards = tuple(
            altered(
                view,
                x=spot()[0],
                motion=random.choice([*Motion]),
                status=random.randrange(256),
                leap=random.random(),
            )
            for view in film.frames[0].wizards
        )
        missile = MissileView(random.choice(counts), random.choice(spells), 1, *spot(), way())
        patch = GroundEffectView(
            random.choice(spells), 1, *spot(), random.random() < 0.5, *random.choices(counts, k=2)
        )
        return altered(
            film.frames[0], tick=tick, wizards=wizards, missiles=(missile,), ground_effects=(patch,)
        )

    kinds = [*EventKind, *[EventKind.CAST, EventKind.LANDED] * 3]
    events = [event(1 + n * 2, *each) for n, each in enumerate(product(kinds, spells))]
    frames = [frame(tick) for tick in range(0, events[-1].tick + 4, 4)]
    forged = altered(film, events=events, frames=frames, report=altered(film.report, ticks=frames[-1].tick))
    save_replay(tmp_path / "odd.replay", replace(replay, recorded=forged))
    playback, surface = (
        Playback(load_replay(tmp_path / "odd.replay").recorded_match()),
        pygame.Surface((96, 64)),
    )
    while playback.seconds_since_end < 1:
        playback.run(0.06)
        playback.field.draw(surface, surface.get_rect(), playback.moment, DrawOptions(selected=0))
    assert playback.frame == frames[-1]


FIRST_LAUNCH = """
import sys
from waizards.jobs.worker_pool import Job, Workers
from waizards.ui import loading
from waizards.ui.app import App
from waizards.ui.art import gradual_painting

gradual_painting.SECONDS_PER_FRAME = 1e9
loading.is_compiled = lambda: False
Workers.start = lambda *_, **__: Job(b"", None)  # A compiler that never ends.
app, seen = App(), set()
for _ in range(5):
    app.step(0.1)
    seen.add(bytes(app.ui.surface.subsurface(0, 100, 600, 400).copy().get_buffer()))
app.ui.controls.press("F1")
app.ui.controls.press("Right")
app.step()
app.step()
assert app.ui.dialogs[0].page == 1
assert len(seen) == 5 and "numba" not in sys.modules
"""


def test_a_recorded_battle_plays_while_the_engine_compiles(open_app, pytestconfig):
    assert subprocess.run([sys.executable, "-c", FIRST_LAUNCH], cwd=pytestconfig.rootpath).returncode == 0


def test_a_newcomers_tips_lead_on_and_stay_dismissed(open_app, monkeypatch):
    game, went = open_app(), []
    monkeypatch.setattr(game.app, "go", lambda request: went.append((request.tab, request.page)))
    for label in ("Show me", "Got it", "Start the trials"):
        game.click(label)
    assert game.tab.view.selected is not None and went == [("Workshop", "Trials")]
    game.press("Esc", "Esc")
    assert not game.sees("of 3") and load_settings().notes_read == 3
