import re
from itertools import product

import numpy as np
import pygame
import pytest

from waizards.script.syntax.tree import Direction
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.spells import Shape
from waizards.storage.places import RESOURCES
from waizards.ui.art import icon, portrait, team_badge, team_colour
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import sheet, table
from waizards.ui.art.spell_styles import style_of
from waizards.ui.art.wizard_sprites import Pose, looks, wizard_sprite

BOOK = bundled_spellbook()
FACINGS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


def all_differ(pictures):
    seen = [pygame.image.tobytes(picture, "RGBA") for picture in pictures]
    return len(set(seen)) == len(seen)


@pytest.mark.parametrize("name", sorted(path.stem for path in (RESOURCES / "art").glob("*.txt")))
def test_pictures_use_only_the_palette(name):
    known = {*table("palette"), *".123567zZ"}
    for title, grid in sheet(name).items():
        assert set(grid.letters.tobytes().decode()) <= known, title


def test_every_spell_and_passive_has_its_own_square_icon():
    names = [*BOOK.spells, *BOOK.passives]
    assert set(names) <= set(sheet("icons"))
    assert {icon(name, 37).size for name in names} == {(37, 37)}
    assert all_differ(icon(name, 32) for name in names)


@pytest.mark.parametrize("shape", Shape)
def test_a_new_spell_borrows_the_looks_of_its_shape(home, shape):
    name = f"NEW_{shape.name}"
    figures = f'about = ""\nshape = "{shape.value}"\nmana = 1\ncooldown = 1\nrange = 2\nspeed = 4'
    (home / "spellbook.toml").write_text(f"[basics.{name}]\n{figures}")
    model = style_of(name).model
    assert BOOK.spells[model].shape is shape
    assert all_differ([icon(name, 32), icon(model, 32)])
    assert portrait("", 0, 64, name).size == (64, 64)


def test_bundled_icons_need_no_readable_spellbook_of_the_players(home):
    (home / "spellbook.toml").write_text("[half written")
    assert all_differ([icon("LICHDOM", 19), icon("FIREBALL", 19)])


def test_no_two_of_256_teams_share_a_badge():
    assert all_differ(team_badge(team, 16) for team in range(256))


def test_the_first_eight_teams_differ_in_shape_alone():
    shapes = {(pygame.surfarray.array_alpha(team_badge(team, 16)) > 127).tobytes() for team in range(8)}
    assert len(shapes) == 8


def test_every_layer_of_a_look_has_a_picture():
    for look in looks().values():
        for file, layers in (("bodies", look.body), ("heads", look.head)):
            assert set(layers) <= {re.sub(r"\..*", "", title) for title in sheet(file)}


def test_every_look_has_its_own_silhouette():
    outlines = {pygame.surfarray.array_alpha(portrait(look, 0, 64)).tobytes() for look in looks()}
    assert len(outlines) == len(looks())


def test_an_unknown_look_is_a_plain_wizard():
    assert not all_differ([portrait("../dragon", 0, 64), portrait("", 0, 64)])


@pytest.mark.parametrize("look", looks())
def test_every_facing_and_pose_differs_and_shows_the_team(look):
    colour = team_colour(0)
    pictures = [wizard_sprite(look, colour, "FIREBALL", *stance, 24) for stance in product(FACINGS, Pose)]
    assert all_differ(pictures)
    for picture in pictures:
        assert np.all(pygame.surfarray.array3d(picture) == colour, axis=2).sum() >= 8


def test_the_weapon_shows_the_basic_in_every_stance():
    for stance in product(FACINGS, Pose):
        assert all_differ(wizard_sprite("", team_colour(0), basic, *stance, 24) for basic in BOOK.basics)


def test_an_archer_holds_a_bow_only_for_its_usual_basic():
    assert not all_differ([portrait("archer", 0, 32), portrait("archer", 0, 32, "SNIPE")])
    shapes = (pygame.surfarray.array_alpha(portrait("archer", 0, 32, basic)) for basic in ("SNIPE", "CLEAVE"))
    assert not np.array_equal(*shapes)


def test_a_picture_is_kept_while_it_is_in_use_and_no_longer():
    make = cached_picture(lambda _: pygame.Surface((512, 512)))
    used, forgotten = make("used"), make("forgotten")
    for number in range(600):
        make(number)
        assert make("used") is used
    assert make("forgotten") is not forgotten
