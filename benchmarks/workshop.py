"""Times how soon the Workshop answers, and what a frame costs while typing, on SDL's dummy display.

The wait runs on the wall clock, from the last key to the frame that shows a win rate, so it includes
parsing. A frame's cost is this thread's CPU time, with the battle running and the
workers busy.
"""

import os
import tempfile
import time
from pathlib import Path
from random import Random

import numpy as np
import pygame

from benchmarks.frames import SIZE, summary
from waizards.evolution.block_mutations import new_block
from waizards.evolution.random_nodes import NodeMaker
from waizards.jobs.executors import main_script_hidden
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import MOST_BLOCKS, Script
from waizards.script.syntax.walking import block_count
from waizards.storage.files import read_text
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.ui.app import App
from waizards.ui.screens.workshop.request import WorkshopRequest

TEAM_FILE = Path(__file__).with_name("thinking_team.txt")
EDITS, EDITS_OF_LONG_SCRIPTS = 7, 3
FRAMES_A_LETTER = 5  # Twelve letters a second.


class Typist:
    def __init__(self, app: App, path: Path, text: str) -> None:
        self.app, self.clock, self.frames = app, pygame.Clock(), []
        path.write_text(text)
        app.go(WorkshopRequest(path))
        while "Workshop" not in app.tabs or app.tabs["Workshop"].caption != str(path):
            self.frame()
        self.win_rate = app.tabs["Workshop"].page.job
        self.editor = self.win_rate.editor
        while not self.win_rate.report:
            self.frame()
        self.frames.clear()

    def frame(self) -> None:
        seconds, start = self.clock.tick(60) / 1000, time.thread_time()
        self.app.step(seconds)
        self.frames.append((time.thread_time() - start) * 1000)

    def add_block(self, number: int) -> float:
        """Type a block halfway down, and return the milliseconds from the last key to a win rate."""
        self.app.ui.give_focus(self.editor)
        spans = self.editor.diagnostics.spans
        line = spans[len(spans) // 2][0]
        self.editor.go_to(line)
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="\n"))
        self.frame()
        self.editor.go_to(line)
        for letter in f"if Health < {number} Move Away":
            for _ in range(FRAMES_A_LETTER):
                self.frame()
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=letter))
        typed = time.perf_counter()
        self.frame()
        while not (self.win_rate.report and self.editor.diagnostics):
            self.frame()
        assert self.win_rate.report.matches * self.win_rate.slots[0].lineup.wizards >= 400  # 200 duels.
        return (time.perf_counter() - typed) * 1000


def main(home: Path) -> None:
    maker, app = NodeMaker(Random(1)), App("Workshop")
    app.window._window.size = SIZE
    longest = Script(blocks=tuple(new_block(maker) for _ in range(MOST_BLOCKS)))
    while block_count(longest) > MOST_BLOCKS - EDITS_OF_LONG_SCRIPTS:  # Some hold others.
        longest = Script(blocks=longest.blocks[1:])
    scripts = {
        FIRST_SCRIPT: read_text(SCRIPTS.find(FIRST_SCRIPT)),
        "a team of four": read_text(TEAM_FILE),
        f"{MOST_BLOCKS} blocks": script_text(longest),
    }
    for name, text in scripts.items():
        typist = Typist(app, home / f"{name}.txt", text)
        edits = EDITS if name == FIRST_SCRIPT else EDITS_OF_LONG_SCRIPTS
        waits = [typist.add_block(number) for number in range(edits)]
        print(name)
        print(f"  last key to first win rate, ms: median {np.median(waits):.0f}, worst {max(waits):.0f}")
        print(f"  a frame, ms: {summary(typist.frames)}")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, main_script_hidden():
        os.environ.update(WAIZARDS_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        main(Path(folder))
