"""Checks that a still of a battle can be read: who is whose, who is hurt, and who is winning."""

from dataclasses import replace
from itertools import product

import numpy as np
import pygame
import pytest
from msgspec.structs import replace as changed

from tests.scenes import Scene
from waizards.levels.file_format import load_level, parse_level
from waizards.levels.place_names import PLACES
from waizards.script.syntax.tree import Direction, Loadout, Verb
from waizards.sim.frames import (
    NOBODY,
    Cause,
    Event,
    EventKind,
    Frame,
    GroundEffectView,
    MatchScene,
    MissileView,
    Motion,
    Status,
    WizardIdentity,
    WizardView,
)
from waizards.sim.intents import Intent, NextMoves
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.storage.library import LEVELS
from waizards.ui.art import gradual_painting, team_colour
from waizards.ui.art.gradual_painting import GradualPainter
from waizards.ui.art.pixel_grids import table
from waizards.ui.art.team_edges import area_edge, team_ring
from waizards.ui.art.wizard_sprites import looks
from waizards.ui.battle.score_strip import team_standings
from waizards.ui.battlefield import scenery
from waizards.ui.battlefield.animated_wizards import LEAP_HEIGHT
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.plates import Plate, draw_plate
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.battlefield.view import Battlefield
from waizards.ui.screens.arena.request import ArenaRequest

YARD = parse_level("Place: castle\n2222222\n2111112\n2111112\n2113112\n2111112\n1111111")
SIZE = 320, 300
CROWD = list(product((2, 3, 4), (2, 3, 4)))
# Each maps linear light to what is seen. The two for missing cones are Viénot, Brettel and Mollon's.
EYES = {
    "usual": np.eye(3),
    "no red cones": [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    "no green cones": [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
    "grey": [[0.2126, 0.7152, 0.0722]] * 3,
}


def seen_by(eyes, pixels):
    return 255 * ((np.asarray(pixels) / 255) ** 2.2 @ np.transpose(EYES[eyes])).clip(0, 1) ** (1 / 2.2)


def wizard(spot, health=100, status=0):
    return WizardView(*spot, Direction.DOWN, Motion.RESTING, status, health, 100, 100, 100, 0, 0, 0)


def stage(teams, level=YARD, look="", stars=0):
    players = tuple(WizardIdentity("", look, stars, team, Loadout()) for team in teams)
    return MatchScene(level, ((9999,) * level.width,) * level.height, players)


def still(scene, wizards, missiles=(), ground_effects=(), events=(), surface=None):
    """Return the pixels by column and row, and the camera."""
    field, surface = Battlefield(scene), surface or pygame.Surface(SIZE)
    field.show(Frame(100, tuple(wizards), missiles, ground_effects), events)
    field.draw(surface, surface.get_rect(), 104, DrawOptions(shake=False))
    return pygame.surfarray.array3d(surface).astype(int), field.camera


def part(pixels, rect):
    return pixels[rect.left : rect.right, rect.top : rect.bottom]


def plate_pixels(camera, spot, plate):
    """Return where a plate is opaque, and its colours there."""
    surface = pygame.Surface(SIZE, pygame.SRCALPHA)
    draw_plate(TilePainter(surface, camera), complex(*spot), plate)
    opaque = pygame.surfarray.array_alpha(surface) == 255
    return opaque, pygame.surfarray.array3d(surface)[opaque]


def test_in_a_full_crowd_under_fire_nothing_hides_a_plate_and_each_keeps_to_its_tile():
    teams = [number % 2 for number in range(9)]
    blows = [
        Event(kind, 100, number, *spot, spell="FIREBALL", amount=amount, cause=Cause.SPELL)
        for number, spot in enumerate(CROWD)
        for kind, amount in ((EventKind.HURT, 888), (EventKind.MISSILE_HIT, 0))
    ]
    wizards = [wizard(spot, 10 + 10 * number) for number, spot in enumerate(CROWD)]
    pixels, camera = still(stage(teams, look="mage", stars=3), wizards, events=blows)
    for spot, team, view in zip(CROWD, teams, wizards, strict=True):
        opaque, colours = plate_pixels(camera, spot, Plate(team, 3, 100, view.health / 100, 0, 1))
        assert np.array_equal(pixels[opaque], colours)
        assert part(opaque, camera.tile_rect(*spot).inflate(0, 2)).sum() == opaque.sum()


def test_no_wizard_hides_the_face_of_the_one_above():
    for look in looks():
        alone, camera = still(stage([0], look=look), [wizard((3, 2))])
        stacked, _ = still(stage([0, 0], look=look), [wizard((3, 2)), wizard((3, 3))])
        upper = camera.tile_rect(3, 2).move_to(height=camera.tile * 3 // 4)
        assert np.array_equal(part(alone, upper), part(stacked, upper)), look


@pytest.mark.parametrize(("place", "eyes"), list(product(PLACES, EYES)))
def test_the_two_teams_stand_out_from_the_floor_and_from_each_other(place, eyes):
    level = replace(YARD, place=place)
    (blue, camera), (orange, _) = (still(stage([team], level, "knight"), [wizard((3, 3))]) for team in (0, 1))
    floor = seen_by(eyes, part(blue, camera.tile_rect(2, 2))).mean((0, 1))
    first, second = (seen_by(eyes, team_colour(team)) for team in (0, 1))
    assert (
        min(abs(one - other).max() for one, other in ((first, second), (first, floor), (second, floor))) > 30
    )
    tile = camera.tile_rect(3, 3)
    differences = abs(seen_by(eyes, part(blue, tile)) - seen_by(eyes, part(orange, tile))).max(2)
    assert (differences > 25).mean() > 0.15


def test_rings_and_edges_tell_teams_apart_by_shape_alone():
    for make in (lambda team: team_ring(team, 36, 28, 36), lambda team: area_edge(team, (True,) * 4, 36, 1)):
        first, second = (pygame.surfarray.array_alpha(make(team)) > 180 for team in (0, 1))
        assert (first ^ second).sum() > 0.3 * first.sum()


@pytest.mark.parametrize("spell", ["FIREBALL", "BOULDER", "SNIPE", "MUD_SLIDE", "MAGIC_MISSILE"])
def test_a_missile_has_its_casters_edge(spell):
    for team in (0, 1):
        missile = MissileView(1, spell, 0, 4, 2, Direction.RIGHT)
        pixels, camera = still(stage([team]), [wizard((1, 5))], (missile,))
        assert (abs(part(pixels, camera.tile_rect(4, 2)) - team_colour(team)).max(2) < 30).sum() > 20


def test_pools_and_instant_spells_show_their_casters_team():
    pool = GroundEffectView("TOXIC_TRAIL", 0, 4, 2, False, 0, 999)
    cast = Event(EventKind.CAST, 100, 0, 1, 2, spell="LIGHTNING_BOLT", tiles=((4, 2),))
    for spell in ({"ground_effects": (pool,)}, {"events": [cast]}):
        (blue, camera), (orange, _) = (still(stage([team]), [wizard((1, 5))], **spell) for team in (0, 1))
        assert (abs(part(blue - orange, camera.tile_rect(4, 2))).max(2) > 60).mean() > 0.1


def test_a_laser_has_its_casters_colour():
    tiles = tuple((x, 2) for x in range(2, 7))
    cast = Event(EventKind.CAST, 100, 0, 1, 2, spell="LASER_BEAM", direction=Direction.RIGHT, tiles=tiles)
    for team, spot in product((0, 1), tiles[2:]):  # Beyond the flash on the staff.
        pixels, camera = still(stage([team]), [wizard((1, 2))], events=[cast])
        assert (part(pixels, camera.tile_rect(*spot)) == team_colour(team)).all(2).mean() > 0.05


def test_a_leaping_wizard_takes_its_plate_along_and_leaves_a_shadow_on_its_tile():
    leaping = changed(wizard((3, 3)), motion=Motion.LEAPING, leap=0.5)
    (pixels, camera), (bare, _) = (still(stage([0]), [view]) for view in (leaping, wizard((1, 5))))
    opaque, colours = plate_pixels(camera, (3, 3 - LEAP_HEIGHT), Plate(0, 0, 100, 1, 0, 1))
    assert np.array_equal(pixels[opaque], colours)
    assert part(opaque, camera.tile_rect(3, 3)).sum() == opaque.sum()
    feet = tuple(map(round, camera.point(3, 3.3)))
    assert pixels[feet].sum() < 0.75 * bare[feet].sum()


def test_the_nearly_dead_and_the_top_rank_are_marked():
    def change(before, after):
        (first, _), (second, _) = (
            still(stage([0], stars=stars), [wizard((3, 3), health)]) for stars, health in (before, after)
        )
        return (abs(first - second).max(2) > 40).sum()

    assert change((0, 26), (0, 25)) > 100 > change((0, 27), (0, 26))
    assert change((2, 100), (3, 100)) > 3 * change((1, 100), (2, 100)) > 0


def test_every_place_has_a_look_of_its_own_and_every_bundled_level_a_place():
    assert list(table("places")) == list(PLACES)
    assert {load_level(path).place for path in LEVELS.bundled()} == set(PLACES)
    stills = [still(stage([0], replace(YARD, place=place)), [wizard((3, 3))])[0] for place in PLACES]
    assert all(abs(one - other).mean() > 8 for one, other in product(stills, stills) if one is not other)


def test_a_place_changes_no_match_and_a_replay_keeps_it(tmp_path):
    lineup = Scene("A...B", A="if True Basic Right").lineup
    plain, placed = (
        record(Match(replace(lineup, level=replace(lineup.level, place=place)), 1))
        for place in ("", "desert")
    )
    save_replay(tmp_path / "a.replay", placed)
    assert plain.digest == placed.digest
    assert load_replay(tmp_path / "a.replay").level.place == "desert"


def test_on_the_window_a_level_is_painted_over_several_frames_and_fades_in_to_the_same_picture(monkeypatch):
    painter, window, brightness = GradualPainter(), pygame.Surface((301, 203)), []
    monkeypatch.setattr(scenery, "gradual_painter", painter)
    monkeypatch.setattr(gradual_painting, "SECONDS_PER_FRAME", 1e-12)  # One step.
    while painter.is_busy or not brightness:
        painter.begin_frame(window)
        scenery.draw_level(window, window.get_rect(), YARD)
        brightness.append(sum(pygame.transform.average_color(window)[:3]))
    assert brightness.count(brightness[0]) > len(YARD.floor)
    assert brightness[-8:] == sorted(brightness[-8:]) and len(set(brightness)) > 6
    at_once = window.copy()
    list(scenery._paint_backdrop(at_once, YARD, "castle", Camera.fitting(YARD, window.get_rect()), False))
    assert pygame.image.tobytes(window, "RGB") == pygame.image.tobytes(at_once, "RGB")


def test_the_old_picture_stands_in_while_a_battlefield_is_painted_at_a_new_size(monkeypatch):
    field, window, painter = Battlefield(stage([0])), pygame.Surface(SIZE), GradualPainter()
    field.show(Frame(1, (wizard((3, 3)),), (), ()))
    field.draw(window, window.get_rect(), 1, DrawOptions())
    floor = pygame.transform.average_color(window, field.camera.tile_rect(2, 4))
    monkeypatch.setattr(scenery, "gradual_painter", painter)
    monkeypatch.setattr(gradual_painting, "SECONDS_PER_FRAME", 0)
    painter.begin_frame(window)
    field.draw(window, pygame.Rect(9, 7, 233, 211), 1, DrawOptions())
    assert painter.is_busy
    assert np.allclose(pygame.transform.average_color(window, field.camera.tile_rect(2, 4)), floor, atol=4)


def test_standings_go_by_health_without_liches_or_else_by_score():
    wizards = wizard((1, 1), 30), wizard((2, 1), 90, Status.LICH), wizard((3, 1), 20), wizard((4, 1), 20)
    frame = Frame(0, wizards, (), (), scores=(2, 1))
    standings = team_standings(stage([0, 0, 1, 1]), frame)
    assert [(each.team, each.alive, each.health) for each in standings] == [(1, 2, 40), (0, 1, 30)]
    shrines = changed(stage([0, 0, 1, 1]), level=parse_level("4615"))
    assert [each.team for each in team_standings(shrines, frame)] == [0, 1]


@pytest.mark.parametrize("most_without_thread", [0, 2])
def test_the_window_says_who_leads_and_shows_the_next_moves_only_while_paused(
    open_app, home, monkeypatch, most_without_thread
):
    monkeypatch.setattr("waizards.ui.battle.paused_moves.MOST_WITHOUT_THREAD", most_without_thread)
    scripts = home / "keen.txt", home / "idle.txt"
    for path, text in zip(scripts, ("if True Basic Right", "if ! True Move Up"), strict=True):
        path.write_text(text)
    game = open_app(ArenaRequest(scripts, parse_level("41115"), seed=1))
    game.wait(lambda: game.sees("Neck and neck"))
    game.tab.view.playback.seek(120)
    game.step()
    assert game.sees("Blue leads") and not game.sees("next step")
    game.press("Space")
    tick = game.tab.view.match.tick
    game.wait(lambda: game.sees("next step"))
    assert game.tab.view.match.tick == tick


def test_a_paused_picture_shows_each_intent_target_state_and_danger():
    wizards = wizard((1, 3)), changed(wizard((4, 3)), state="hiding"), wizard((4, 2))
    field, surface = Battlefield(stage([0, 1, 1])), pygame.Surface(SIZE)
    field.show(Frame(1, wizards, (), ()))

    def picture(paused=True, **moves):
        options = DrawOptions(paused=paused, next_moves=NextMoves(**{"intents": {}, "danger": {}} | moves))
        field.draw(surface, surface.get_rect(), 1, options)
        return pygame.image.tobytes(surface, "RGB")

    step = Intent((1, 3), Verb.MOVE, Direction.UP, NOBODY)
    changes = [{}, {"direction": Direction.RIGHT}, {"target": 1}, {"target": 2}, {"struck": ((2, 3),)}]
    changes += [{"verb": verb} for verb in (Verb.NOTHING, Verb.BASIC, Verb.ULTIMATE)]
    pictures = [picture(intents={0: step._replace(**change)}) for change in changes]
    pictures += [picture(danger={(2, 4): frozenset(teams)}) for teams in ([0], [1], [0, 1])]
    pictures += [picture(), picture(paused=False)]
    assert len(set(pictures)) == len(pictures)
