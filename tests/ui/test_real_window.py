"""The program in a real window under Xvfb, played with real key presses."""

import json
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab

from waizards.ui import theme

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)

PATIENCE = 240  # Enough to compile the engine on a loaded machine.


@pytest.fixture
def display():
    """The name of a display just the size of the window."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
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
        """How many of the battlefield's have that colour on the screen."""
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
        game.press("minus", lambda: "0.5x" in game["text"])
        game.press("minus", lambda: "0.25x" in game["text"])  # Now the match outlasts any test.
        yield game
    finally:
        game.process.kill()
        game.process.wait()


def test_h_m_enter_and_escape(game):
    game.until(lambda: game.pixels(theme.HEALTH) > 50 and game.pixels(theme.MANA) > 50)
    game.press("h", lambda: game.pixels(theme.HEALTH) == 0 and game.pixels(theme.MANA) > 50)
    game.press("m", lambda: game.pixels(theme.MANA) == 0)
    game.press("h", lambda: game.pixels(theme.HEALTH) > 50 and game.pixels(theme.MANA) == 0)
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
