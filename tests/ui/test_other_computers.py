"""Tests keyboards, mice, desktops, fonts and system errors that this computer may not have."""

import sys
from unittest import mock

import pygame
import pytest

from tests.ui.driver import busy_clipboard
from waizards.storage.settings import Settings
from waizards.ui import launch, theme
from waizards.ui.app import App
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.key_commands import run_command
from waizards.ui.tab import TABS
from waizards.ui.theme import Face
from waizards.ui.widgets import Prompt
from waizards.ui.widgets.canvas import Canvas
from waizards.ui.widgets.input_state import InputState
from waizards.ui.widgets.key_names import stroke_name
from waizards.ui.window import Window

CTRL, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT


@pytest.fixture
def display(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame.display.init()


@pytest.mark.parametrize("tab", TABS)
def test_f1_after_a_typo_in_the_spellbook_shows_the_message(open_app, home, tab):
    game = open_app(tab)
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 5,5\n")
    game.press("F1")
    assert game.app.running and game.sees("spellbook.toml") and game.sees("line 2")
    (home / "spellbook.toml").unlink()
    game.press("F1")
    assert game.sees("Handbook")


@pytest.mark.parametrize("refusal", [pygame.error("refused"), PermissionError(13, "refused", "a.txt")])
@pytest.mark.parametrize(
    "where",
    [
        "app.draw_header",
        "app.draw_footer",
        "app.Window.present",
        "app.Window.handle_event",
        "app_context.Workers.poll",
        "app.Confirm.frame",
    ],
)
def test_a_refusal_anywhere_in_a_frame_is_shown_and_the_game_goes_on(open_app, where, refusal):
    game = open_app()
    game.app.saving.append(mock.Mock(running=True))
    game.press("Esc")
    with mock.patch(f"waizards.ui.{where}", side_effect=refusal):
        game.post(pygame.MOUSEMOTION, pos=(0, 0))
        game.step()
    game.step()
    assert game.app.running and game.sees("refused")


def test_escape_closes_the_dialog_then_the_inspector_and_then_quits(open_app):
    game = open_app()
    game.tab.view.selected = 0
    game.press("F10", "Esc")
    assert game.tab.view.selected == 0 and game.app.ui.hints["Esc"].startswith("close")
    game.press("Esc")
    assert game.app.running and game.tab.view.selected is None and game.app.ui.hints["Esc"] == "quit"
    game.press("Esc")
    assert not game.app.running


@pytest.mark.parametrize(
    ("printed", "position", "held", "name"),
    [
        ("ы", pygame.KSCAN_S, CTRL, "Ctrl+S"),
        ("ю", pygame.KSCAN_PERIOD, 0, "."),
        (";", pygame.KSCAN_Q, 0, "Q"),  # Greek
        ("z", pygame.KSCAN_Y, CTRL | SHIFT, "Ctrl+Shift+Z"),  # German
        ("-", pygame.KSCAN_SLASH, 0, "-"),
        ("é", pygame.KSCAN_2, 0, "2"),  # French
        ("&", pygame.KSCAN_1, SHIFT, "1"),
        (",", pygame.KSCAN_M, 0, ","),
        (";", pygame.KSCAN_COMMA, CTRL | SHIFT, "Ctrl+."),
        (")", pygame.KSCAN_MINUS, 0, "-"),
        ("=", pygame.KSCAN_EQUALS, SHIFT, "+"),
        (pygame.K_KP_PLUS, pygame.KSCAN_KP_PLUS, 0, "+"),
        (pygame.K_KP_3, pygame.KSCAN_KP_3, 0, "3"),
    ],
)
def test_a_key_is_named_by_its_print_or_else_by_its_position(display, printed, position, held, name):
    key = ord(printed) if isinstance(printed, str) else printed
    assert stroke_name(pygame.Event(pygame.KEYDOWN, key=key, scancode=position, mod=held)) == name


def test_a_flick_of_the_wheel_arrives_whole_in_one_frame():
    controls = InputState()
    for _ in range(80):
        controls.queue(pygame.Event(pygame.MOUSEBUTTONDOWN, button=4, pos=(0, 0)))
        controls.queue(pygame.Event(pygame.MOUSEBUTTONUP, button=4, pos=(0, 0)))
        controls.queue(pygame.Event(pygame.MOUSEWHEEL, y=1, precise_y=0.1))
    controls.advance(0, 1)
    assert controls.wheel == 80 and not controls.backlog


def test_a_busy_clipboard_is_reported_and_cutting_loses_nothing(open_app):
    game, buffer = open_app(), Buffer("if True Move Up")
    game.app.ui.open(prompt := Prompt("Name", "old", "Save", print))
    with busy_clipboard():
        game.press("Ctrl+C", "Ctrl+V")
        with game.app.ui.showing_errors():
            run_command(buffer, "Ctrl+X")
    assert game.sees("clipboard cannot be used")
    assert (prompt.field.text, buffer.text) == ("old", "if True Move Up")


def test_text_input_is_on_only_in_a_field_and_the_screensaver_may_start(open_app, monkeypatch):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("off"))
    game = open_app()
    assert switches == ["off"] and pygame.display.get_allow_screensaver()
    game.app.ui.open(Prompt("Name", "", "Save", print))
    game.step(3)
    assert switches == ["off", "on"]
    game.press("Esc")
    assert switches == ["off", "on", "off"]


@pytest.mark.parametrize(
    ("density", "points"), [(1, (1536, 864)), (1.5, (1280, 624)), (1.75, (1097, 521)), (2, (960, 444))]
)
def test_the_window_and_its_layout_fit_a_scaled_1080p_windows_desktop(display, monkeypatch, density, points):
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(Window, "density", density)
    window, canvas = Window(Settings()), Canvas()
    size = window._window.size
    window.close()
    assert size == points
    canvas.draw_on(surface := pygame.Surface([round(length * density) for length in size]), density)
    assert canvas.rect(canvas.screen) == surface.get_rect()


@pytest.mark.parametrize(("face", "letters"), [(Face.TITLE, "ЖЯ"), (Face.TITLE, "λξ"), (Face.CODE, "λξ")])
def test_letters_that_a_face_lacks_are_not_drawn_as_boxes(face, letters):
    pictures = [theme.render(f"a{letter}", face, 14) for letter in (*letters, "\U00013000")]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 3


def test_borrowed_letters_keep_to_the_columns_of_code():
    assert theme.render("ωιωιωιωι", Face.CODE, 14).width == theme.measure("mmmmmmmm", Face.CODE, 14)


def test_the_crash_box_opens_when_there_is_no_console(display, monkeypatch):
    for stream in ("stdout", "stderr", "__stderr__"):
        monkeypatch.setattr(sys, stream, None)
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(App, "run", lambda app: 1 / 0)
    monkeypatch.setattr(pygame.display, "message_box", box := mock.Mock())
    with pytest.raises(SystemExit):
        launch.open_window()
    assert "Your work is saved" in box.call_args.args[1]
