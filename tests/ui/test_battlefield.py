import weakref
from dataclasses import replace
from random import Random

import numpy as np
import pygame
import pytest
from msgspec.structs import replace as changed

from tests.random_scripts import random_script
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Direction, Loadout
from waizards.sim.frames import (
    Cause,
    Event,
    EventKind,
    Frame,
    MatchScene,
    Motion,
    Status,
    WizardIdentity,
    WizardView,
)
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.traits import Traits
from waizards.ui.art.picture_cache import pictures
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.running_number import RunningNumber
from waizards.ui.battlefield.scenery import draw_level
from waizards.ui.battlefield.view import Battlefield

BOOK = bundled_spellbook()
LEVEL = parse_level("0 0 0 0 0 0 0 0\n0 2 2 2 2 2 2 0\n0 3 1 1 1 1 3 0\n0 3 1 0 1 1 3 0\n0 1 1 1 1 1 1 0")
AREA = pygame.Rect(10, 20, 300, 240)
BLEED_TICK = 600
STAGE = MatchScene(
    LEVEL, ((BLEED_TICK,) * 8,) * 5, tuple(WizardIdentity("", "", 0, team, Loadout()) for team in (0, 1))
)
WIZARD = WizardView(1, 2, Direction.DOWN, Motion.RESTING, 0, 100, 100, 100, 100, 0, 0, 0)


def frame(tick, **changes):
    return Frame(tick, (changed(WIZARD, **changes), changed(WIZARD, x=6)), (), ())


def showing(*frames, events=()):
    field = Battlefield(STAGE)
    for earlier in frames[:-1]:
        field.show(earlier)
    field.show(frames[-1], events)
    return field


def picture(field, moment, area=AREA, **options):
    surface = pygame.Surface((320, 280))
    field.draw(surface, area, moment, DrawOptions(**options))
    return pygame.image.tobytes(surface, "RGB")


def wound(tick):
    return Event(EventKind.HURT, tick, 0, 1, 2, amount=40, cause=Cause.SPELL, spell="FIREBALL")


def test_a_wizard_glides_between_frames():
    halfway = showing(frame(10, x=1), frame(12, x=2))
    assert picture(halfway, 11) == picture(showing(frame(11, x=1.5)), 11)


def test_a_wizard_that_blinks_does_not_glide():
    field = showing(frame(10), frame(11, x=4), events=[Event(EventKind.APPEARED, 11, 0, 4, 2)])
    picture(field, 10.5)
    assert field.wizard_at(field.camera.tile_rect(4, 2).center) == 0


def test_pausing_freezes_the_picture():
    field = showing(frame(10), frame(11, health=60), events=[wound(11)])
    assert picture(field, 11) == picture(field, 11) != picture(field, 11.5)


def test_effects_play_out_and_a_seek_drops_them():
    hurt, quiet = frame(11, health=60), showing(frame(11, health=60))
    field = showing(frame(10), hurt, events=[wound(11)])
    assert picture(field, 20) != picture(quiet, 20)
    assert picture(field, 100) == picture(quiet, 100)
    field = showing(frame(10), hurt, events=[wound(11)])
    field.jump(hurt)
    assert picture(field, 11) == picture(quiet, 11)


def test_wounds_in_quick_succession_share_one_number():
    number, shown = RunningNumber(), []
    for tick in (10, 14, 45, 120):
        number.add(wound(tick))
        shown.append(number.amount)
    assert shown == [-40, -80, -120, -40]


def test_a_reload_shows_while_paused():
    field = showing(frame(10))
    before = picture(field, 10)
    field.change_scene(
        changed(STAGE, players=(WizardIdentity("", "", 0, 0, Loadout("CLEAVE")), STAGE.players[1]))
    )
    rearmed = picture(field, 10)
    field.show(frame(10, mana=20))
    assert len({before, rearmed, picture(field, 10)}) == 3


def test_each_option_and_status_changes_the_picture():
    death = Event(EventKind.DIED, 11, 1, 6, 2, cause=Cause.SPELL)
    field = showing(frame(10), frame(11, health=60), events=[wound(11), death])
    choices = [{}, {"selected": 0}, {"marked": {(4, 3): "red"}}, {"hit_boxes": True}]
    choices += [{name: False} for name in ("health_bars", "mana_bars", "shake", "flashes")]
    assert len({picture(field, 11, **options) for options in choices}) == len(choices)
    statuses = 0, *~Status.CARRYING  # A carried orb is drawn with the objectives.
    assert len({picture(showing(frame(5, status=int(status))), 5) for status in statuses}) == len(statuses)


def test_a_field_that_is_left_frees_its_backdrop_and_later_looks_the_same():
    field = showing(frame(BLEED_TICK))
    before = picture(field, BLEED_TICK)
    backdrop = weakref.ref(field._last_backdrop[0])
    pictures.release_all()
    assert backdrop() is None
    assert picture(field, BLEED_TICK) == before


def test_the_bleed_has_an_edge_and_leaves_most_of_the_floor_alone_and_rewinding_clears_it():
    by_column = (BLEED_TICK,) * 4 + (2 * BLEED_TICK,) * 4
    field = Battlefield(changed(STAGE, bleed_ticks=(by_column,) * 5))

    def floor_at(tick):
        field.jump(frame(tick))
        pixels = np.frombuffer(picture(field, tick), np.uint8).reshape(280, 320, 3).astype(int)
        rects = (field.camera.tile_rect(x, 4) for x in (2, 3, 5))
        return [pixels[rect.top : rect.bottom, rect.left : rect.right] for rect in rects]

    clear, (covered, edge, spared) = floor_at(10), floor_at(BLEED_TICK)
    assert 0.6 < np.all(covered == clear[0], axis=2).mean() < 0.9
    assert np.all(edge[:, -2, 0] > 240)
    assert np.array_equal(spared, clear[2])
    assert np.array_equal(floor_at(10), clear)


def test_pixels_name_their_tile_and_wizard():
    field = showing(frame(1))
    picture(field, 1)
    assert all(field.camera.tile_at(field.camera.tile_rect(*spot).center) == spot for spot in LEVEL.floor)
    assert [field.wizard_at(field.camera.tile_rect(x, 2).center) for x in (1, 3, 6)] == [0, None, 1]


def test_a_level_is_cropped_unless_its_whole_grid_is_asked_for():
    surface = pygame.Surface((320, 280))
    cropped, whole = (draw_level(surface, AREA, LEVEL, cropped=choice) for choice in (True, False))
    assert cropped.tile > whole.tile
    assert AREA.contains(whole.tile_rect(0, 0).union(whole.tile_rect(7, 4)))


def test_every_spell_looks_different_in_a_still():
    stills = set()
    for name in BOOK.spells:
        slot = "Basic" if name in BOOK.basics else "Ultimate"
        caster = Fighter(parse(f"{slot}: {name}\nif True\n{slot} Right"), spawn=(1, 2))
        match = Match(Lineup(LEVEL, ((caster,), (Fighter(parse("if ! True\nMove Up"), spawn=(6, 3)),))), 1)
        events = []
        while not any(event.kind is EventKind.CAST for event in events):
            events = match.advance()
        events += match.advance(8)
        # Shown on the same tick, stage and wizards, so that only the spell can tell stills apart.
        shift, real = 100 - match.tick, match.frame()
        still = Frame(
            100,
            frame(100, status=real.wizards[0].status, leap=real.wizards[0].leap).wizards,
            real.missiles,
            tuple(changed(effect, since=90, until=200) for effect in real.ground_effects),
        )
        stills.add(picture(showing(still, events=[changed(e, tick=e.tick + shift) for e in events]), 100))
    assert len(stills) == len(BOOK.spells)


@pytest.mark.parametrize("seed", range(8))
def test_random_battles_stay_inside_their_rect_at_any_size_and_speed(seed):
    random = Random(seed)
    eager = parse("if True\nMove Random\nif Random < 60\nBasic Random\nif Random < 50\nUltimate Random")
    fighters = [
        Fighter(replace(eager, loadout=random_script(random, BOOK).loadout), "", (Traits(health=400),), spot)
        for spot in random.sample(LEVEL.floor, 8)
    ]
    match = Match(Lineup(LEVEL, tuple((fighter,) for fighter in fighters), Rules(BOOK, 8, 16)), seed)
    field, surface = Battlefield(match.scene), pygame.Surface((320, 280))
    area = [AREA, pygame.Rect(10, 20, 40, 30), pygame.Rect(10, 20, 3, 2), AREA][seed % 4]
    while not match.over:
        events = match.advance(random.choice((1, 1, 2, 5, 64)))
        field.show(match.frame(), events)
        field.draw(surface, area, match.tick - random.random(), DrawOptions(selected=0, hit_boxes=True))
    for late in range(0, 90, 3):
        field.draw(surface, area, match.tick + late, DrawOptions())
    assert surface.get_clip() == surface.get_rect()
    assert np.any(pygame.surfarray.array3d(surface))
    surface.fill("black", area)
    assert not np.any(pygame.surfarray.array3d(surface))
