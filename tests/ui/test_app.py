import os
import subprocess
import sys
import threading
from pathlib import Path

import pygame
import pytest

from waizards.errors import BadInput
from waizards.storage.settings import load_settings
from waizards.ui import launch, theme
from waizards.ui.app import App
from waizards.ui.tab import TABS, Tab
from waizards.ui.tab_requests import DroppedFiles
from waizards.ui.theme import Face
from waizards.ui.widgets import Prompt, Scroll, button, choice_list, picker, slider
from waizards.ui.window import Window


class SampleTab(Tab):
    """This tab draws one of each widget, and records what was done with them."""

    def __init__(self, app):
        super().__init__(app)
        self.done, self.share, self.scroll = [], 0, Scroll()

    def receive(self, request):
        self.done.append(request)

    def draw(self, ui, box):
        if button(ui, box.cut_top(32), "Go", key="G"):
            self.done.append("go")
        card, slot = box.cut_top(32), box.cut_top(32)
        ui.text(card, "card")
        ui.text(slot, "slot")
        ui.drag(card, "ace")
        if thing := ui.dropped(slot):
            self.done.append(thing)
        picker(ui, box.cut_top(32), "fruit", lambda: ["fig", "plum"], self.done.append)
        self.share = slider(ui, box.cut_top(32), self.share)
        choice_list(ui, box, self.scroll, [f"row {number}" for number in range(1000)], None)


@pytest.fixture
def game(open_app, monkeypatch):
    monkeypatch.setitem(TABS, "Arena", f"{__name__}:SampleTab")
    return open_app()


def test_a_button_takes_clicks_and_its_key_however_fast_they_come(game):
    game.press("G", "G")
    game.click("Go")
    game.drag("Go", "slot")
    assert game.tab.done == ["go"] * 3


def test_a_tooltip_names_the_key(game):
    game.post(pygame.MOUSEMOTION, pos=game.find("Go"))
    game.step(2, seconds=1)
    assert game.find("G")


def test_a_click_puts_the_tooltip_away_until_the_mouse_moves_on(game):
    x, y = game.find("Go")
    game.click("Go")
    game.app.ui.behind_fade()
    game.step(2, seconds=1)
    assert "G" not in dict(game.texts)
    game.post(pygame.MOUSEMOTION, pos=(x + 30, y))
    game.step(2, seconds=1)
    assert game.find("G")


def test_typing_puts_the_tooltip_away(game):
    game.post(pygame.MOUSEMOTION, pos=game.find("Go"))
    game.type("x")
    game.step(2, seconds=1)
    assert "G" not in dict(game.texts)


def test_dragging_picking_sliding_and_scrolling(game):
    game.drag("card", "slot")
    x, y = game.find("fruit")
    game.drag((x, y + 32), (5000, 0))
    game.click("fruit")
    game.click("plum")
    assert (game.tab.done, game.tab.share) == (["ace", "plum"], 1)
    game.post(pygame.MOUSEMOTION, pos=game.find("row 3"))
    game.post(pygame.MOUSEWHEEL, y=-1000)
    game.step(10, seconds=0.1)
    assert game.sees("row 999") and not game.sees("row 3 ")


def test_a_dialog_takes_all_input_and_escape_closes_it_before_quitting(game):
    game.app.ui.open(Prompt("Name", "old", "Save", game.tab.done.append))
    game.press("G")
    game.type("né\0w!")
    game.press("Backspace", "Enter")
    assert game.tab.done == ["né?w"]
    game.press("F1", "G", "Esc")
    assert game.app.running and game.tab.done == ["né?w"]
    game.press("Esc")
    assert not game.app.running


def test_tabs_are_built_when_first_shown_and_get_their_request(game, monkeypatch):
    monkeypatch.setitem(TABS, "Other", TABS["Arena"])
    monkeypatch.setattr(game.app.workers, "warm", lambda prepare: None)
    game.step()
    assert list(game.app.tabs) == ["Arena"]
    game.app.go(request := DroppedFiles("Other", []))
    game.step()
    assert (game.app.showing, game.tab.done) == ("Other", [request])


def test_quitting_asks_first_when_work_cannot_be_saved(game):
    def save():
        raise BadInput("the disk is full")

    game.tab.save = save
    game.press("Esc")
    assert game.app.running and game.sees("the disk is full")
    game.click("Quit anyway")
    assert not game.app.running


def test_settings_are_remembered_and_a_damaged_file_is_reported_and_kept(open_app, home):
    (home / "settings.json").write_text("{oops")
    game = open_app()
    assert game.sees("damaged")
    game.press("H", "F10")
    game.click("Screen shake")
    game.press("Esc", "Esc")
    settings = load_settings()
    assert (settings.health_bars, settings.mana_bars, settings.shake) == (False, True, False)
    assert (home / "settings.json.unreadable-1").read_text() == "{oops"


def test_the_handbook_lists_the_keys_of_the_tab_on_show(open_app):
    game = open_app()
    game.press("F1")
    assert (
        game.sees("Reload the scripts from disk") and game.sees("Slower") and not game.sees("Move lines up")
    )
    game.press("Esc", "Ctrl+4", "F1")
    assert game.sees("Move lines up") and game.sees("Full screen") and not game.sees("A new match")


def test_the_handbook_and_a_screenshot_of_it(game, home):
    game.press("F1", "Right")
    assert game.sees("Always holds")
    game.press("Right", "F12")
    assert game.sees("40 damage")
    [path] = (home / "screenshots").iterdir()
    assert pygame.image.load(path).size == game.app.ui.surface.size


def test_a_crash_saves_the_work_and_names_its_log(open_app, home, monkeypatch, capsys):
    def run(app):
        app.settings.muted = True
        raise ZeroDivisionError

    monkeypatch.setattr(App, "run", run)
    monkeypatch.setattr(Window, "alert", lambda window, message: None)
    with pytest.raises(SystemExit):
        launch.open_window()
    [log] = (home / "logs").iterdir()
    assert str(log) in capsys.readouterr().err and "ZeroDivisionError" in log.read_text()
    assert load_settings().muted


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_a_clear_message(pytestconfig):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-m", "waizards"]
    ended = subprocess.run(command, env=env, cwd=pytestconfig.rootpath, capture_output=True, timeout=240)
    assert (ended.returncode, ended.stdout) == (2, b"")
    assert b"no display" in ended.stderr


@pytest.mark.parametrize(
    "text", ["", "\0\x1b[31m", "\u0301", "\udc80", "w" * 100_000, "a b " * 999, "🧙/" * 99], ids=len
)
def test_any_text_can_be_drawn_within_its_width(text):
    lines = [*theme.wrap(text, Face.LABEL, 14, 90), theme.shorten(text, Face.LABEL, 14, 90)]
    assert all(theme.render(line, Face.LABEL, 14).width <= 90 for line in lines)


def test_a_slow_change_dims_the_window_and_keys_wait_for_it(game):
    app, is_done = game.app, threading.Event()
    brightness = sum(pygame.transform.average_color(app.window.surface)[:3])
    app.ui.behind_fade(lambda: (is_done.wait(60), game.tab.done.append("changed")))
    app.next_frame(0.1)
    game.post(pygame.KEYDOWN, key=pygame.K_g, mod=0, scancode=0)
    app.next_frame(0.1)
    assert sum(pygame.transform.average_color(app.window.surface)[:3]) < 0.6 * brightness
    is_done.set()
    game.settle(2)
    assert game.tab.done == ["changed", "go"]


def test_an_error_behind_the_fade_is_shown_or_raised_as_in_a_frame(game):
    game.app.ui.behind_fade(lambda: Path("gone.txt").read_text())
    game.step()
    assert game.sees("gone.txt")
    game.app.ui.behind_fade(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.step()


def test_toasts_stay_in_the_footer_with_errors_first(game):
    game.app.ui.show_error("wrong " * 30)
    game.app.ui.toast("news " * 30)
    game.step()
    lines = [y for text, (_, y) in game.texts if text.startswith("wrong")]
    assert len(lines) == 2 and min(lines) > game.app.ui.surface.height - 36
    assert not game.sees("news") and game.sees("quit")
