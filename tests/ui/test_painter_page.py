import pygame
import pytest

from waizards.levels.file_format import load_level
from waizards.levels.level import Tile
from waizards.storage.library import LEVELS
from waizards.ui.screens.workshop.painter.level_picture import LevelPicture
from waizards.ui.screens.workshop.request import PageRequest


@pytest.fixture
def painter(open_app):
    return open_app(PageRequest("Levels"))


def at(painter, x, y):
    return painter.tab.page.canvas.camera.tile_rect(x, y).center


def level(painter):
    return painter.tab.page.document.level


def test_paint_a_level_fight_on_it_save_it_and_find_it_in_the_arena(painter, home):
    blank = level(painter)
    painter.drag(at(painter, 6, 3), at(painter, 6, 6))
    assert {level(painter).tile(x, y) for x in (6, 10) for y in range(3, 7)} == {Tile.WALL}
    painter.press("Ctrl+Z")
    assert level(painter) == blank
    painter.press("Ctrl+Y", "T")
    assert painter.tab.page.preview.view.match.lineup.level == level(painter) != blank
    painter.press("Ctrl+S")
    painter.step()
    painter.type("moat")
    painter.press("Enter")
    assert load_level(home / "levels" / "moat.txt") == level(painter)
    painter.app.go("Arena")
    painter.step(2)
    painter.press("V")
    painter.step(2)
    assert "moat" in dict(painter.app.ui.dialogs[-1].files)


def test_the_teams_that_tried_a_level_go_with_it_to_the_arena(painter):
    painter.press("T")
    painter.tab.page.preview.scripts[1] = "kiter"
    painted = level(painter)
    painter.click("Arena")
    painter.step(2)
    assert (painter.tab.level, [file.path.stem for file in painter.tab.files]) == (
        painted,
        ["waizard1", "kiter"],
    )


def test_a_chasm_draws_a_warning_and_outlasts_the_window(painter, open_app):
    painter.press("3", "X")
    painter.drag(at(painter, 7, 0), at(painter, 8, 10))
    assert painter.sees("2 spawns cannot reach")
    painted = level(painter)
    painter.app.quit()
    assert level(open_app(PageRequest("Levels"))) == painted


def test_a_bundled_level_is_saved_only_under_a_new_name(painter):
    before = LEVELS.find("duel").read_text()
    painter.drop(LEVELS.find("duel"))
    painter.press("F")
    painter.click(at(painter, 0, 0))
    painter.press("Ctrl+S")
    painter.step()
    painter.press("Enter")
    assert load_level(LEVELS.find("my_duel")) == level(painter) != load_level(LEVELS.find("duel"))
    assert LEVELS.find("duel").read_text() == before


def test_the_picture_drawn_bit_by_bit_is_the_one_drawn_afresh(painter):
    canvas = painter.tab.page.canvas
    pictures, surfaces = (LevelPicture(), LevelPicture()), [painter.app.ui.surface.copy() for _ in range(2)]
    while pictures[0].draw(surfaces[0], canvas.camera, level(painter), "forest"):
        pass
    painter.drag(at(painter, 1, 1), at(painter, 7, 9))
    for picture, surface in zip(pictures, surfaces, strict=True):
        while picture.draw(surface, canvas.camera, level(painter), "forest"):
            pass
    assert pygame.image.tobytes(surfaces[0], "RGB") == pygame.image.tobytes(surfaces[1], "RGB")


def test_escape_ends_a_preview_battle(painter):
    painter.press("T")
    painter.step()
    assert painter.sees("New match")
    painter.press("Esc")
    painter.step()
    assert painter.app.running and not painter.sees("New match")


def test_the_place_is_chosen_from_a_list_and_can_be_undone(painter):
    painter.click("Castle")
    painter.click("Glacier")
    assert "Place: glacier\n" in painter.tab.page.document.draft.text
    painter.press("Ctrl+Z")
    assert level(painter).place == "castle"
