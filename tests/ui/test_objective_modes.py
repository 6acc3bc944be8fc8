"""The window shows shrines, orbs, scores, returns and healing, live and from recordings."""

from dataclasses import replace
from random import Random

import pygame
import pytest
from msgspec.structs import replace as changed

from tests.scenes import Scene
from waizards.errors import BadInput
from waizards.levels.file_format import parse_level
from waizards.levels.level import Mode, Tile
from waizards.sim.frames import NOBODY, TIME_LIMIT, Event, EventKind, ObjectiveView
from waizards.sim.lineup import Rules
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.result_card import ResultCard
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.running_number import RunningNumber
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.request import PageRequest

KEEN = "if True Move Toward SHRINE if Count ORB > 0 Move Toward ORB if Carrying Move Toward ALTAR"
KILLER = "if BasicReaches Aim Basic Aim"
MEDIC = "BASIC: MEND if True Basic Right"


def picture(playback):
    surface = pygame.Surface((320, 120))
    playback.field.draw(surface, surface.get_rect(), playback.moment, DrawOptions())
    return pygame.image.tobytes(surface, "RGB")


def at_tick(match, tick):
    playback = Playback(match)
    while playback.poll():
        pass
    playback.seek(tick)
    return playback


@pytest.mark.parametrize("tiles", ["6..", "789"])
def test_objectives_are_plain_floor_unless_two_teams_meet(tiles):
    def looks_plain(wizards):
        marked, plain = (picture(Playback(Scene(wizards + each).match)) for each in (tiles, "..."))
        return marked == plain

    assert looks_plain("ABC") and not looks_plain("AB")


def test_a_shrine_shows_its_holder_and_how_far_it_is_taken():
    playback, seen = Playback(Scene("A.6.B").match), set()
    for team, wizard, progress in (
        (NOBODY, NOBODY, 0),
        (NOBODY, 0, 0.3),
        (NOBODY, 0, 0.8),
        (0, -1, 0),
        (1, -1, 0),
    ):
        playback.field.jump(
            changed(playback.frame, objectives=(ObjectiveView(2, 0, team, wizard, progress, 0),))
        )
        seen.add(picture(playback))
    assert len(seen) == 5


@pytest.mark.parametrize("drawing", ["A6...B", "A8.7.9B"])
def test_a_seek_shows_the_same_highlights_and_picture_as_playing_there(drawing):
    scene = Scene(drawing, A=KEEN, B=KILLER).until_first(EventKind.DIED, "A").wait(200)
    tick, played = scene.match.tick, Playback(scene.match.fresh_copy())
    while played.source.tick < tick:
        played.step()
    sought = at_tick(scene.match.fresh_copy(), tick)
    assert played.highlights.events == sought.highlights.until(tick) != []
    assert picture(played) == picture(sought)


def test_a_reload_forgets_the_highlights_that_were_to_come():
    playback = at_tick(Scene("A...6.B", A=KEEN).match, 10)
    assert [event.kind for event in playback.highlights.events] == [EventKind.CAPTURED]
    playback.reload(Scene("A...6.B").lineup)
    while playback.poll():
        pass
    assert playback.highlights.events == []


def test_healing_is_added_up_apart_from_damage():
    number, shown = RunningNumber(), []
    for kind, amount in ((EventKind.HURT, 40), *((EventKind.HELPED, each) for each in (35, 5, 0))):
        number.add(Event(kind, 5, 0, 1, 1, amount=amount))
        shown.append(number.amount)
    assert shown == [-40, 35, 40, 40]


@pytest.mark.parametrize("drawing", ["Aa..B6", "Aa..B"])
def test_the_result_card_adds_up_with_healing_and_returns(drawing):
    medic = "Basic: MEND if ALLY Health < 100 and Clock < 4 Basic Right"  # A shielded ally is never hurt.
    card = ResultCard(Scene(drawing, A=medic, B=KILLER).until(TIME_LIMIT).match)
    assert card.figures[0]["Healed"] > 0
    assert (card.figures[0]["Revived"] > 0) == ("6" in drawing)
    for side in card.figures:
        assert side["Health"] + side["Healed"] + side["Revived"] == side["Taken"] + side["Left"]


def test_one_script_plays_both_sides_of_an_objective_level_and_wins_on_score(open_app, home):
    (script := home / "keen.txt").write_text(KEEN)
    game = open_app(ArenaRequest((script,), parse_level("46111\n41111\n22222\n11155", "yard"), seed=1))
    match = game.tab.view.match
    assert (match.lineup.mode, list(map(len, match.lineup.teams))) == (Mode.SHRINES, [2, 2])
    game.tab.view.playback.run(4)
    game.step()
    assert game.sees("takes a shrine") and game.sees(f"of {match.scene.winning_score}")
    game.press("L")
    game.tab.view.playback.seek(TIME_LIMIT)
    game.tab.view.playback.run(2)
    game.step()
    assert game.sees(f"Won on score, {match.scene.winning_score} to 0")
    assert game.sees("Deaths")
    game.press("V")
    game.step(2)
    assert game.sees("Elimination")


def test_picking_a_level_says_if_no_script_seeks_its_objectives(open_app, home):
    (script := home / "killer.txt").write_text(KILLER)
    game = open_app(ArenaRequest((script,)))
    game.press("V")
    game.app.ui.dialogs[-1].choose(game.app.ui, "yard", parse_level("48795"))
    game.step(30)
    assert game.tab.view.match.lineup.mode is Mode.ORBS and game.sees("No script here looks for ORB")


def test_the_painter_paints_mirrors_and_tries_orbs(open_app):
    game = open_app(PageRequest("Levels"))
    page = game.tab.page
    game.press("8")
    game.click(page.canvas.camera.tile_rect(8, 5).center)
    assert game.sees("until each team has an altar")
    game.press("9")
    game.click(page.canvas.camera.tile_rect(4, 5).center)
    assert page.document.level.tile(12, 5) is Tile.SECOND_TEAM_ALTAR
    game.press("T")
    assert page.preview.view.match.lineup.mode is Mode.ORBS


def test_a_replay_of_a_trial_keeps_its_flags(tmp_path):
    scene = Scene("A...", A="if True Move Right", rules=Rules(flags=((2, 0),)))
    save_replay(tmp_path / "a.replay", record(scene.match))
    assert load_replay(tmp_path / "a.replay").match().forecast().winner == 0


@pytest.mark.parametrize("drawing", ["A6.B", "A879B", "A..B"])
def test_forged_objectives_are_drawn_or_refused(drawing, tmp_path):
    replay, dice = record(Scene(drawing, rules=Rules(seconds=1)).match), Random(1)

    def forged(wizards):
        def objective():
            place, team = dice.choices([-4, 0.5, 84], k=2), dice.choice([NOBODY, 0, 1])
            return ObjectiveView(*place, team, dice.choice(wizards), dice.random(), dice.choice([0, 10**9]))

        frames = [
            changed(
                frame, objectives=tuple(objective() for _ in range(dice.randrange(17))), scores=(10**9, 0)
            )
            for frame in replay.recorded.frames
        ]
        save_replay(tmp_path / "a.replay", replace(replay, recorded=changed(replay.recorded, frames=frames)))
        return load_replay(tmp_path / "a.replay")

    playback = Playback(forged([NOBODY, 0, 1]).recorded_match())
    while not playback.source.over:
        playback.run(0.06)
        picture(playback)
    assert playback.frame.scores[0] == 10**9
    with pytest.raises(BadInput, match="do not fit together"):
        forged([2])
