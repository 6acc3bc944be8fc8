"""Drives the window a frame at a time, as a player would: by what is written on it."""

import time
from unittest import mock

import pygame

from waizards.ui.app import App
from waizards.ui.widgets.canvas import Canvas

KEY_NAMES = {"Esc": "escape", "Enter": "return", "PageUp": "page up", "PageDown": "page down"}
MODIFIERS = {"Ctrl": pygame.KMOD_CTRL, "Shift": pygame.KMOD_SHIFT, "Alt": pygame.KMOD_ALT}


def busy_clipboard():
    """Return a context in which the clipboard fails, as when another program holds it."""
    refuse = mock.Mock(side_effect=pygame.error("Couldn't open clipboard"))
    return mock.patch.multiple(pygame.scrap, put_text=refuse, get_text=refuse)


class Driver:
    def __init__(self, monkeypatch, start="Arena"):
        self.texts = []  # Each text of the last frame, and its centre in pixels.
        draw_text = Canvas.text

        def record(canvas, box, text, *args, **kwargs):
            if canvas is self.app.ui and canvas.shows(box):
                self.texts.append((text, canvas.rect(box).center))
            return draw_text(canvas, box, text, *args, **kwargs)

        self.app = App(start)
        draw_screen = self.app._draw_screen

        def draw_afresh(ui):
            self.texts = []
            draw_screen(ui)

        self.app._draw_screen = draw_afresh
        monkeypatch.setattr(Canvas, "text", record)
        pygame.event.clear()
        self.wait(lambda: self.app.loading is None)

    @property
    def tab(self):
        return self.app.tabs[self.app.showing]

    def step(self, frames=1, seconds=1 / 60):
        for _ in range(frames):
            self.app.step(seconds)

    def wait(self, until):
        """Draw frames until that holds. The game's clock stands still while a worker is busy."""
        deadline = time.monotonic() + 240
        self.step()
        while not until():
            assert time.monotonic() < deadline
            self._wait_for_report()
            self.step(seconds=0 if self._expects_answer() else 1 / 60)

    def _wait_for_report(self):
        """While workers are busy, draw no frame until one of them reports, or for a fifth of a second."""
        pools = [
            each for each in (self.app.workers, self.app.spare_work.workers) if getattr(each, "_busy", None)
        ]
        for _ in range(10 if pools else 0):
            time.sleep(0.02)
            if any(pool._reports for pool in pools):
                break

    def _expects_answer(self):
        workers = self.app.workers
        return self.app.loading or len(workers._idle) < len(workers._quick)

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def settle(self, frames=1):
        """Draw until all input is handled. Workers are not polled, so their speed changes nothing."""
        with mock.patch.object(self.app.workers, "poll", lambda: False):
            self.step(frames)
            while self.app.ui.controls.backlog:
                self.step()

    def press(self, *strokes):
        for stroke in strokes:
            *held, name = ["+"] if stroke == "+" else stroke.split("+")
            key, mod = pygame.key.key_code(KEY_NAMES.get(name, name)), sum(MODIFIERS[word] for word in held)
            self.post(pygame.KEYDOWN, key=key, mod=mod, scancode=0)
            self.post(pygame.KEYUP, key=key, mod=mod)
        self.settle()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.settle()

    def find(self, place):
        """Return the pixel of the topmost text that reads so. A pixel is returned as it is."""
        return dict(self.texts)[place] if isinstance(place, str) else place

    def drag(self, start, end):
        start, end = self.find(start), self.find(end)
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.post(pygame.MOUSEMOTION, pos=end)
        self.settle()
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=1)
        self.settle(2)

    def click(self, place):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.find(place), button=1)
        self.post(pygame.MOUSEBUTTONUP, pos=self.find(place), button=1)
        self.settle(4)

    def drop(self, *paths):
        for path in paths:
            self.post(pygame.DROPFILE, file=str(path))
        self.settle(2)

    def sees(self, words):
        return words in " ".join(text for text, _ in self.texts)
