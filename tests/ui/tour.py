"""Visits every screen and dialog as a player would, for the check of layouts and the benchmark of frames.

To check the layouts at other sizes, and keep a picture of each stop:
python -m tests.ui.tour FOLDER 1280x720 1920x1080 3840x2160
"""

import math
import os
import sys
import tempfile
from pathlib import Path

import pygame
import pytest

from tests.ui.driver import Driver
from tests.ui.layout_check import layout_faults
from waizards.levels.file_format import load_level
from waizards.storage import places
from waizards.storage.library import FIRST_SCRIPT, LEVELS, SCRIPTS
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.campaign.request import CampaignRequest
from waizards.ui.screens.workshop.request import PageRequest, WorkshopRequest

END = 10**6  # A tick after any match's end.


def dialogs(game, keys):
    """Open each dialog by its key, yield its name, and close it."""
    for name, key in keys.items():
        game.press(key)
        assert game.app.ui.dialogs, name
        yield name
        game.press("Esc")


def show_result(game, view):
    view.playback.seek(END)
    view.playback.moment += 90
    game.step()


def arena(game):
    view = game.tab.view
    game.app.go(ArenaRequest(seed=1))
    yield "Arena"
    view.playback.seek(300)
    view.selected = 0
    yield "inspector"
    game.press("Esc", "L")
    show_result(game, view)
    yield "result"
    yield from dialogs(game, {"levels": "V", "line-up": "U", "no replays": "O", "settings": "F10"})
    game.press("F1")
    for page in "keys", "language", "spellbook":
        yield f"handbook's {page}"
        game.press("Right")
    game.press("Esc", "U")
    game.step(12, seconds=0.1)
    game.click("Tournament")
    game.wait(lambda: game.sees("Rating"))
    yield "tournament"
    game.press("Esc", "Esc")
    game.app.go(ArenaRequest((SCRIPTS.find(FIRST_SCRIPT),), load_level(LEVELS.find("box")), seed=1))
    yield "free-for-all"
    show_result(game, view)
    yield "free-for-all's result"
    teams = SCRIPTS.find("infirmary"), SCRIPTS.find("raiders")
    game.app.go(ArenaRequest(teams, load_level(LEVELS.find("shrines_keep")), seed=1))
    game.step()
    view.playback.seek(900)
    game.press("F9")
    game.wait(lambda: not game.app.saving)
    yield "shrines"
    show_result(game, view)
    yield "result on score"
    game.drop(*(places.home() / "replays").iterdir())
    game.wait(lambda: game.tab.replays.shown)
    yield "replay"
    show_result(game, game.tab.replays.shown.view)
    yield "replay's result"
    game.press("B")


def scripts(game):
    game.app.go("Workshop")
    game.wait(lambda: game.sees("won, of"))
    page = game.tab.page
    yield "Scripts"
    page.battle.view.playback.seek(120)
    page.battle.view.selected = 0
    yield "Scripts' inspector"
    game.press("Esc")
    yield from dialogs(game, {"opponents": "U", "save as": "Ctrl+Shift+S"})
    game.click("Ultimate")
    yield "ultimates"
    game.press("Esc")
    game.app.ui.give_focus(page.document.editor)
    game.press("Ctrl+End")
    game.type("if Ba")
    yield "completion"
    game.press("Esc")
    game.type("sicReachs Aim Basic Aim")
    game.wait(lambda: game.sees("Fix"))
    yield "script's error"
    game.press("Ctrl+.")
    game.wait(lambda: game.sees("Better"))
    yield "better script"
    yield from dialogs(game, {"changes": "Ctrl+D"})
    game.press("Ctrl+I")
    game.wait(lambda: game.sees("Here on"))
    yield "Improve this"
    game.press("Esc")
    game.app.go(WorkshopRequest(SCRIPTS.find("vanguard")))
    game.wait(lambda: game.sees("deals"))
    yield "team file"


def coach(game):
    game.app.go(WorkshopRequest(SCRIPTS.find(FIRST_SCRIPT)))
    game.step()
    page = game.tab.page
    page.matchup.choose(["kiter"])
    game.press("F4")
    game.wait(lambda: game.sees("It dies of"))
    yield "coach's losses"
    game.click(next(text for text, _ in game.texts if text.startswith("Lessons")))
    game.wait(lambda: game.sees("Apply") or page.coach.findings.lessons.finished)
    yield "coach's lessons"
    game.click("Costly lines")
    game.wait(lambda: game.sees("costing up to"))
    yield "coach's lines"
    game.click(next(text for text, _ in game.texts if "costing up to" in text))
    yield "mistake"
    game.press("Y")
    yield "what if"


def trials(game):
    game.app.go(PageRequest("Trials"))
    game.wait(lambda: game.sees("Not yet"))
    game.press("F2")
    yield "Trials"
    game.tab.page.trial_view.document.editor.buffer.rewrite("if True\nMove Right\n")
    game.wait(lambda: game.sees("Passed"))
    show_result(game, game.tab.page.trial_view.attempt_view.view)
    yield "passed trial"
    for chapter in "Tactics", "Teams and objectives", "The ladder":
        game.click(chapter)
        game.wait(lambda: game.tab.page.trial_view.grade_job.grade)
        yield chapter


def levels(game):
    game.app.go(PageRequest("Levels", LEVELS.find("orbs_court")))
    yield "Levels"
    game.press("T")
    yield "trying a level"


def campaign(game):
    game.app.go("Campaign")
    yield "Campaign"
    game.app.go(CampaignRequest(seed=1))
    game.wait(lambda: game.tab.scene)
    yield "shop"
    shop = game.tab.scene
    game.press("1", "F")
    game.wait(lambda: game.tab.scene is not shop)
    yield "campaign's battle"
    game.press("Enter")
    yield "round's result"


def evolve(game):
    game.app.go("Evolve")
    yield "Evolve"
    yield from dialogs(game, {"levels to train on": "V"})


def breeding(game):
    game.tab.start_page.options.levels = [load_level(LEVELS.find("duel"))]
    game.press("Enter")
    game.wait(lambda: game.tab.run_page.job.progress.generation)
    game.press("P", "R")
    yield "run"
    game.click("Basics")
    yield "run's loadouts"
    game.press("Backspace")
    yield "past runs"


PARTS = arena, scripts, coach, trials, levels, campaign, evolve, breeding


def faults_on_tour(game, size, parts=PARTS, pictures=None):
    """Yield each layout fault at that size of window. `pictures` is a folder for a picture of each stop."""
    game.app.window._window.size = size
    for part in parts:
        for stop in part(game):
            yield from (f"{stop}: {fault}" for fault in layout_faults(game, size))
            if pictures:
                pygame.image.save(game.app.ui.surface, pictures / f"{size[0]} {stop}.jpg")


def main(folder, *sizes):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for size in sizes:
        with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as monkeypatch:
            os.environ.update(WAIZARDS_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
            monkeypatch.setattr("waizards.ui.art.gradual_painting.SECONDS_PER_FRAME", math.inf)
            game = Driver(monkeypatch)
            print(size, flush=True)
            for fault in faults_on_tour(game, tuple(map(int, size.split("x"))), pictures=Path(folder)):
                print(" ", fault, flush=True)
            game.app.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
