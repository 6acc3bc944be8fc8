"""Plays the program in a real window under Xvfb, with real key presses."""

import json
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import ImageGrab

from waizards.campaign.saves import load_campaign, save_campaign
from waizards.campaign.session import new_campaign
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.art.pixel_grids import WHITE

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="needs Xvfb, xdotool and setxkbmap"
)

PATIENCE = 240  # Enough to compile the engine on a loaded machine.

HEALTH_BAR = theme.mix(team_colour(0), WHITE, 0.3)  # Its top edge.
MANA_BAR = theme.ARCANE
# X11's codes for physical keys, named as on a US keyboard.
ONE, TWO, THREE = "10", "11", "12"
A, E, H, L, M, S, W, Y, Z = "38", "26", "43", "46", "58", "39", "25", "29", "52"
CTRL, SEMICOLON, MINUS = "37", "47", "82"  # The minus is the keypad's.


@pytest.fixture
def layout():
    return "us"


@pytest.fixture
def display(layout):
    """Provide the name of a display just the size of the window, with that keyboard layout."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            name = f":{int(server.stdout.readline())}"
            subprocess.run(["setxkbmap", "-display", name, layout], check=True)
            yield name
        finally:
            server.terminate()


class Game:
    def __init__(self, display, report, root, *arguments):
        self.display, self.report = display, report
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        command = [sys.executable, "-m", "tests.ui.probe", report, *arguments]
        self.process = subprocess.Popen(command, env=self.env, cwd=root)

    def __getitem__(self, name):
        return json.loads(self.report.read_text())[name]

    def xdotool(self, *words):
        subprocess.run(["xdotool", *words], env=self.env, check=True)

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert self.process.poll() is None and time.monotonic() < deadline
            time.sleep(0.03)

    def press(self, key, then):
        self.xdotool("key", key)
        self.until(then)

    def pixels(self, colour):
        """Count the battlefield's pixels that have that colour on the screen."""
        x, y, width, height = self["field"]
        field = np.asarray(ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display))
        return int((field[..., :3] == colour).all(axis=2).sum())


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "idler.txt"
    path.write_text("Basic: BOULDER\nif True Do Nothing\n")
    return path


@pytest.fixture
def game(display, script, tmp_path, pytestconfig):
    arguments = "watch", script, "--level", "level_duel", "--seed", "7"
    game = Game(display, tmp_path / "report.json", pytestconfig.rootpath, *arguments)
    try:
        game.until(game.report.exists)
        game.xdotool("mousemove", "1000", "20", "click", "1")
        game.press(MINUS, lambda: "0.5x" in game["text"])
        game.press(MINUS, lambda: "0.25x" in game["text"])  # Now the match outlasts any test.
        yield game
    finally:
        game.process.kill()
        game.process.wait()


def test_h_m_enter_and_escape(game):
    game.until(lambda: game.pixels(HEALTH_BAR) > 10 and game.pixels(MANA_BAR) > 10)
    game.press("h", lambda: game.pixels(HEALTH_BAR) == 0 and game.pixels(MANA_BAR) > 10)
    game.press("m", lambda: game.pixels(MANA_BAR) == 0)
    game.press("h", lambda: game.pixels(HEALTH_BAR) > 10 and game.pixels(MANA_BAR) == 0)
    game.press("Return", lambda: game["level"] == "level_box")
    game.xdotool("key", "Escape")
    assert game.process.wait(PATIENCE) == 0


def test_l_reloads_in_mid_match_and_a_bad_file_changes_nothing(game, script):
    def reload(shown, basic):
        tick = game["tick"]
        game.press("l", lambda: shown in game["text"] and "has changed" not in game["text"])
        assert (game["seed"], game["basic"]) == (7, basic) and game["tick"] >= tick
        game.until(lambda: game["tick"] > tick)

    script.write_text("Basic: SNIPE\nif True Do Nothing\n")
    game.until(lambda: "idler.txt has changed" in game["text"])
    reload("SNIPE", basic="SNIPE")
    script.write_text("Basic: CLEAVE\nif True\nMove Foward\n")
    reload("Line 3: unknown direction", basic="SNIPE")
    script.write_text("Basic: CLEAVE\nif Health <")
    reload("Line 2:", basic="SNIPE")
    script.write_text("")
    reload("the file is empty", basic="SNIPE")
    script.unlink()
    reload("No such file", basic="SNIPE")
    script.write_text("Basic: CLEAVE\n")
    reload("CLEAVE", basic="CLEAVE")
    assert "last good version" not in game["text"]


@pytest.mark.parametrize(
    ("layout", "m_key", "z_key", "letter"),
    [
        ("us", M, Z, "a"),
        ("fr", SEMICOLON, W, "q"),
        ("de", M, Y, "a"),
        ("ru", M, Z, "ф"),
        ("gr", M, Z, "\u03b1"),
    ],
    ids=["us", "fr", "de", "ru", "gr"],
)
def test_shortcuts_work_on_any_keyboard_layout(game, script, m_key, z_key, letter):
    game.press(H, lambda: game["bars"] == [False, True])
    game.press(m_key, lambda: game["bars"] == [False, False])
    script.write_text(before := "Basic: SNIPE\nif True Do Nothing # Note ")
    game.press(L, lambda: game["basic"] == "SNIPE")

    game.press(E, lambda: "Improve this" in game["text"])
    game.xdotool("mousemove", "300", "400", "click", "1")
    game.until(lambda: "leave the editor" in game["text"])
    game.xdotool("key", A, f"{CTRL}+{S}")
    game.until(lambda: script.read_text(encoding="utf-8").strip() == before + letter)
    game.xdotool("key", f"{CTRL}+{z_key}", f"{CTRL}+{S}")
    game.until(lambda: script.read_text(encoding="utf-8").strip() == before.strip())

    campaign = new_campaign(5)
    rich = replace(campaign.player, gold=30, picks=3)
    save_campaign(replace(campaign, seats=(rich, *campaign.seats[1:])))
    game.press(f"{CTRL}+{TWO}", lambda: "Buy a pick" in game["text"])
    for offer, key in enumerate((ONE, TWO, THREE)):
        wanted = [*owned_units(), load_campaign().player.shop[offer]]
        game.press(key, lambda wanted=wanted: owned_units() == sorted(wanted))


def owned_units():
    return sorted(piece.name for piece in load_campaign().player.slots if piece)
