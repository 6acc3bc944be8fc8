"""Sends the window random keys, clicks, drags, drops and resizes, while files and the clipboard fail.

For a long run: python -m tests.abuse.monkey 100000 [SEED]
"""

import errno
import logging.handlers
import multiprocessing
import os
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pygame
import pytest

from tests.abuse.damage import damaged_text
from tests.ui.driver import Driver, busy_clipboard
from waizards.jobs.executors import main_script_hidden
from waizards.storage import places
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui.tab import TABS
from waizards.ui.widgets import Box, Ui
from waizards.ui.widgets.canvas import Canvas

ACTS_A_VISIT = 60
MOTIONS = ["Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"]
KEYS = [*MOTIONS, "Space", "Enter", "Esc", "Tab", "Backspace", "Delete", "F1", "F10", *".,-+123"]
CHORDS = [f"{held}+{key}" for held in ("Ctrl", "Shift", "Ctrl+Shift") for key in [*"ACSVXYZ", "Left", "End"]]
WORDS = (
    "if ",
    "True ",
    "Move ",
    "Basic: ",
    "Toward",
    "#",
    "7",
    "-1",
    "é",
    "名",
    "\U0001f9d9",
    "../x",
    "x" * 300,
)
SIZES = ((1024, 600), (1280, 720), (1025, 1100), (1700, 600))
DRAW_TEXT = Canvas.text
FILE_CALLS = ("open", "replace", "rename", "unlink", "mkdir", "iterdir", "stat")


class Monkey:
    """The monkey tester aims mostly at what can be clicked and at keys that work, so that it gets far."""

    def __init__(self, driver, monkeypatch, seed):
        self.driver, self.rng = driver, Random(seed)
        self.targets, self.keys = [], []
        self.seen = Counter()
        self.damaged = {}  # What each damaged file held before, or None if it did not exist.
        self.files = [*SCRIPTS.listing().values(), *LEVELS.listing().values(), places.RESOURCES]
        # As if installed, so that what it saves goes to the home and not over the bundled scripts.
        monkeypatch.setattr(places, "INSTALLED", True)
        monkeypatch.setattr(Canvas, "text", DRAW_TEXT)  # It reads nothing, so the driver need record nothing.
        for question in ("clicked", "drag", "dropped", "held", "focused"):
            monkeypatch.setattr(Ui, question, self._noting_box(getattr(Ui, question)))
        monkeypatch.setattr(Ui, "key", self._noting_key(Ui.key))

    def _noting_box(self, question):
        def noted(ui, *arguments):
            if ui.live:
                for box in arguments:
                    if isinstance(box, Box):
                        self.targets.append((box.x, box.y, box.width, box.height))
            return question(ui, *arguments)

        return noted

    def _noting_key(self, question):
        def noted(ui, stroke, *arguments, **options):
            if ui.live and stroke not in ("", "F11", "F12") and not stroke[-2:].lstrip("+").isdigit():
                self.keys.append(stroke)
            return question(ui, stroke, *arguments, **options)

        return noted

    def play(self, acts):
        weights = {self.click: 40, self.press: 25, self.drag: 12, self.type: 8, self.scroll: 5}
        weights |= {self.point: 5, self.right_click: 2, self.wait: 2, self.drop: 0.5, self.resize: 0.5}
        weights |= {self.damage_file: 1, self.restore_files: 1, self.lock_files: 3, self.lock_clipboard: 1}
        app, tabs = self.driver.app, list(TABS)
        for act in range(acts):
            if act % ACTS_A_VISIT == 0:
                app.go(tabs[act // ACTS_A_VISIT % len(tabs)])
            self.rng.choices(list(weights), weights.values())[0]()
            self.targets, self.keys = [], []
            self.driver.settle()
            with app.ui.showing_errors():
                app.workers.poll()
            self.seen[app.showing] += 1
            self.seen.update(type(dialog).__name__ for dialog in app.ui.dialogs)

    def spot(self):
        ui, is_aimed = self.driver.app.ui, self.targets and self.rng.random() < 0.85
        rect = ui.rect(Box(*self.rng.choice(self.targets))) if is_aimed else ui.surface.get_rect()
        return rect.x + self.rng.random() * rect.width, rect.y + self.rng.random() * rect.height

    def click(self, button=pygame.BUTTON_LEFT):
        spot = self.spot()
        self.driver.post(pygame.MOUSEBUTTONDOWN, pos=spot, button=button)
        self.driver.post(pygame.MOUSEBUTTONUP, pos=spot, button=button)

    def right_click(self):
        self.click(pygame.BUTTON_RIGHT)

    def point(self):
        self.driver.post(pygame.MOUSEMOTION, pos=self.spot())
        self.driver.step(2, seconds=1)

    def drag(self):
        self.driver.post(pygame.MOUSEBUTTONDOWN, pos=self.spot(), button=1)
        self.driver.post(pygame.MOUSEMOTION, pos=self.spot())
        self.driver.settle()
        if self.rng.random() < 0.1:
            self.press()
        self.driver.post(pygame.MOUSEBUTTONUP, pos=self.spot(), button=1)

    def press(self):
        self.driver.app.ui.controls.press(self.rng.choice(self.rng.choice([KEYS, CHORDS, self.keys or KEYS])))

    def type(self):
        self.driver.post(pygame.TEXTINPUT, text=self.rng.choice(WORDS))

    def scroll(self):
        self.driver.post(pygame.MOUSEMOTION, pos=self.spot())
        self.driver.post(pygame.MOUSEWHEEL, y=self.rng.randint(-20, 20))

    def wait(self):
        self.driver.step(10, seconds=0.1)

    def drop(self):
        stored = sorted(places.home().rglob("*"))
        self.driver.drop(*self.rng.sample(self.files + stored, self.rng.randint(1, 2)))

    def resize(self):
        self.driver.app.window._window.size = self.rng.choice(SIZES)

    def damage_file(self):
        """Damage or delete a file in the home, or put a damaged spellbook there."""
        stored = sorted(path for path in places.home().rglob("[!.]*") if path.is_file())
        path = self.rng.choice([*stored, places.home() / "spellbook.toml"])
        with suppress(FileNotFoundError):  # A worker may remove it, or its folder, just now.
            before = path.read_bytes() if path.is_file() else None
            self.damaged.setdefault(path, before)
            if self.rng.random() < 0.2:
                path.unlink(missing_ok=True)
            else:
                path.write_bytes(damaged_text(self.rng, before or b"[basics.FIREBALL]\ndamage = 5\n"))

    def restore_files(self):
        """Undo the damage, so that the run does not stay in front of one error message."""
        while self.damaged:
            path, before = self.damaged.popitem()
            if before is None:
                path.unlink(missing_ok=True)
            elif path.parent.is_dir():
                path.write_bytes(before)

    def lock_files(self):
        with denied_access(self.rng.sample(FILE_CALLS, self.rng.randint(1, len(FILE_CALLS)))):
            self.rng.choice([self.click, self.press, self.save])()
            self.driver.settle(2)

    def save(self):
        self.driver.app.ui.controls.press("Ctrl+S")
        self.driver.app.save()

    def lock_clipboard(self):
        with busy_clipboard():
            self.click()
            self.driver.press(self.rng.choice(["Ctrl+C", "Ctrl+X", "Ctrl+V"]))


@contextmanager
def denied_access(calls):
    """Make those methods of `Path` raise `PermissionError` for all that is in the home."""
    home = places.home()

    def denying(call):
        def denied(path, *arguments, **options):
            if path.is_relative_to(home):
                raise PermissionError(errno.EACCES, "Access is denied", str(path))
            return call(path, *arguments, **options)

        return denied

    with pytest.MonkeyPatch.context() as patch:
        for name in calls:
            patch.setattr(Path, name, denying(getattr(Path, name)))
        yield


def main(acts, seed=0):
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as monkeypatch:
        os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        monkey = Monkey(Driver(monkeypatch), monkeypatch, seed)
        multiprocessing.set_forkserver_preload(["tests.abuse.monkey_preload"])
        errors = logging.handlers.BufferingHandler(capacity=sys.maxsize)
        logging.getLogger("waizards").addHandler(errors)
        try:
            monkey.play(acts)
        finally:
            monkey.driver.app.close()
            print(dict(monkey.seen))
    print(*map(errors.format, errors.buffer), sep="\n")
    print(f"{acts} acts, no crash, and {len(errors.buffer)} errors logged")


if __name__ == "__main__":
    with main_script_hidden():  # Or each new worker would import pytest and pygame.
        main(*map(int, sys.argv[1:]))
