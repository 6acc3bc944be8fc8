"""Tests that nothing is cut off or covered on any screen, in the smallest window."""

import pytest

from tests.ui.layout_check import layout_faults
from tests.ui.tour import PARTS, breeding, coach, faults_on_tour
from waizards.ui.tab import TABS, Tab
from waizards.ui.widgets import Box, button
from waizards.ui.widgets.canvas import SMALLEST_SIZE


# The coach and a run are slow to reach, so their own tests check their layouts.
@pytest.mark.parametrize("part", [part for part in PARTS if part not in (coach, breeding)])
def test_a_screen_and_its_dialogs_fit_the_smallest_window(open_app, part):
    assert list(faults_on_tour(open_app(), SMALLEST_SIZE, [part])) == []


class FaultyTab(Tab):
    def draw(self, ui, box):
        ui.text(Box(10, 100, 30, 20), "shortened")
        ui.paragraph(Box(10, 130, 50, 20), "far too many words")
        ui.text(Box(1000, 160, 200, 20), "off the screen")
        ui.text(Box(10, 200, 200, 20), "under")
        ui.text(Box(20, 200, 200, 20), "over")
        button(ui, Box(10, 300, 100, 30), "OK")
        ui.text(Box(90, 300, 200, 30), "half on a button")
        ui.text(Box(10, 400, 200, 20), "fine")


def test_the_check_finds_each_kind_of_fault(open_app, monkeypatch):
    monkeypatch.setitem(TABS, "Arena", f"{__name__}:FaultyTab")
    named = [fault.split("'")[1] for fault in layout_faults(open_app())]
    assert named == ["shortened", "far too many words", "off the screen", "over", "half on a button"]


def test_the_check_finds_a_covered_wizard(open_app):
    game = open_app()
    game.tab.view._draw_controls = lambda ui, bar: ui.rounded(Box(8, 140, 640, 400), (0, 0, 0))
    assert any("overlaps wizard" in fault for fault in layout_faults(game))


def test_the_completion_list_never_covers_the_typed_line(open_app):
    game = open_app("Workshop")
    game.app.window._window.size = SMALLEST_SIZE
    editor = game.tab.page.document.editor
    game.app.ui.give_focus(editor)
    for line in range(0, 16, 3):
        editor.buffer.rewrite("\n" * line)
        editor.buffer.move(line)
        game.type("if ")
        game.step(3, seconds=0.1)
        word, offer = editor.pane.box_at(editor.buffer.caret), editor._completion_box()
        assert offer.height and (offer.y >= word.bottom or offer.bottom <= word.y)
