"""Tests full disks, kills and damaged files. Each gives normal play or a message, and loses nothing."""

import errno
import os
import pickle
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from tests.abuse.damage import damaged_json
from waizards.campaign.ai.classic_catalogue import load_catalogue
from waizards.cli.main import main
from waizards.engine import cache
from waizards.errors import BadInput
from waizards.jobs.worker import EndReport
from waizards.jobs.worker_pool import Job
from waizards.sim.engine_loading import warm_up
from waizards.storage import places
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.storage.settings import Settings, load_settings, save_settings
from waizards.storage.workshop_state import WorkshopState, save_workshop_state
from waizards.ui.screens.workshop.request import PageRequest
from waizards.ui.screens.workshop.tab import PAGES
from waizards.ui.tab import TABS

RELEASED = Path(__file__).parents[1] / "storage" / "released" / "0.1.0"
SCREENS = [*TABS, *map(PageRequest, PAGES)]


@pytest.fixture
def released_home(home):
    return shutil.copytree(RELEASED, home, dirs_exist_ok=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def visit_screens(game):
    """Open every screen, and return all that was written on them."""
    seen = []
    for screen in SCREENS:
        game.app.go(screen)
        game.step(3)
        seen += [text for text, _ in game.texts]
    return " ".join(seen)


def raising(number):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    return refuse


def exit_code(*arguments):
    with pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return ended.value.code


@pytest.mark.parametrize("moment", ["fsync", "replace"])
def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(moment, pytestconfig):
    save_settings(Settings(volume=0.25))
    program = f"""if True:
        import os
        from waizards.storage.settings import Settings, save_settings
        os.{moment} = lambda *_: os._exit(9)
        save_settings(Settings(volume=1))"""
    assert subprocess.run([sys.executable, "-c", program], cwd=pytestconfig.rootpath).returncode == 9
    assert load_settings().volume == 0.25


def test_a_full_disk_loses_nothing_and_the_work_is_saved_once_there_is_room(open_app, released_home, caplog):
    game, before = open_app("Campaign"), contents(released_home)
    with pytest.MonkeyPatch.context() as full:
        full.setattr(os, "fsync", raising(errno.ENOSPC))
        game.press("S")
        visit_screens(game)
        game.tab.pages["Scripts"].document.editor.buffer.rewrite("# Precious.")
        problems = game.app.save()
        assert len(problems) == 2 and all(os.strerror(errno.ENOSPC) in problem for problem in problems)
        assert contents(released_home) == before and "Traceback" not in caplog.text
    assert not game.app.save()
    after = contents(released_home)
    assert after[campaign := released_home / "campaign" / "campaign.json"] != before[campaign]
    assert any(b"# Precious." in data for data in after.values())


@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "full"), EOFError(), pickle.UnpicklingError()])
def test_the_engine_starts_although_its_cache_is_full_or_damaged(fault, monkeypatch, tmp_path):
    engine, calls = import_module("waizards.engine.play"), []

    def play(*tables):
        calls.append(tables)
        if len(calls) == 1:
            raise fault

    (damaged := tmp_path / "engine").mkdir()
    monkeypatch.setattr(cache, "folder", lambda: damaged)
    monkeypatch.setattr(engine, "play", play)
    warm_up()
    assert len(calls) == 2 and not damaged.exists()


def test_a_home_that_cannot_be_entered_is_named(open_app, home, monkeypatch, capsys):
    def stat(path, *arguments, stat=os.stat, **options):
        return (raising(errno.EACCES) if f"{home}{os.sep}" in str(path) else stat)(
            path, *arguments, **options
        )

    with monkeypatch.context() as locked:
        locked.setattr(os, "stat", stat)
        assert exit_code("match", "waizard1") == 2
        assert os.strerror(errno.EACCES) in capsys.readouterr().err
        assert os.strerror(errno.EACCES) in visit_screens(open_app())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such names")
def test_files_whose_names_are_not_utf_8_play_and_are_recorded(tmp_path):
    script = shutil.copy(SCRIPTS.find("kiter"), tmp_path / os.fsdecode(b"caf\xe9.txt"))
    level = shutil.copy(LEVELS.find("duel"), tmp_path / os.fsdecode(b"ar\xe8ne.txt"))
    assert (
        exit_code("match", script, "--level", level, "--seconds", 1, "--record", tmp_path / "a.replay") == 0
    )
    with pytest.raises(BadInput, match=r"caf\?.txt: this file's name is not UTF-8"):
        save_workshop_state(WorkshopState(str(script)))


def test_an_accent_saved_apart_from_its_letter_is_the_one_that_is_typed(tmp_path):
    (path := tmp_path / "units.csv").write_text(
        "name,cost,value,trait\nE\u0301lf,1,1,Melee", encoding="utf-8"
    )
    assert load_catalogue(path)[0].name == "\xc9lf"


def test_every_screen_opens_without_the_bundled_scripts_and_levels(open_app, monkeypatch, tmp_path):
    game = open_app(PageRequest("Levels"))
    bare = shutil.copytree(places.RESOURCES, tmp_path / "bare", ignore=shutil.ignore_patterns("ai", "levels"))
    monkeypatch.setattr(places, "RESOURCES", bare)
    assert "no script named 'waizard1'" in visit_screens(game)


def test_a_save_by_renaming_is_followed_and_never_overwrites_a_draft(open_app, home):
    def save_elsewhere(text):
        (new := home / "new").write_text(text)
        path.rename(home / "backup")
        game.step(3, seconds=0.5)
        new.rename(path)
        game.step(3, seconds=0.5)
        (home / "backup").unlink()

    (path := home / "mine.txt").write_text("if True Move Up")
    save_workshop_state(WorkshopState(str(path)))
    game = open_app("Workshop")
    editor = game.tab.page.document.editor
    save_elsewhere("if True Move Left")
    assert editor.text == "if True Move Left"
    editor.buffer.rewrite("if True Move Down")
    save_elsewhere("if True Move Right")
    assert editor.text == "if True Move Down" and game.sees("Something else has changed mine.txt")


def test_every_screen_opens_on_damaged_files(open_app, released_home):
    game, rng = open_app(), Random(1)
    originals = {path: data for path, data in contents(released_home).items() if path.suffix == ".json"}
    for _ in range(4):
        for path, data in originals.items():
            path.write_bytes(damaged_json(rng, data))
        game.app.tabs.clear()
        visit_screens(game)
        assert game.app.tabs.keys() == TABS.keys() and not game.app.save()


def test_a_stored_path_that_no_file_can_have_counts_as_damage(open_app, released_home):
    for path in (released_home / "easel.json", released_home / "workbench.json"):
        path.write_text(path.read_text().replace(".txt", "\\u0000.txt"))
    assert "damaged" in visit_screens(open_app())


def test_a_command_that_crashes_names_its_log(home, monkeypatch):
    monkeypatch.setattr("waizards.cli.check.print_lines", lambda *_: 1 / 0)
    message = exit_code("check", "waizard1")
    [log] = (home / "logs").iterdir()
    assert str(log) in message and "Traceback" not in message and "ZeroDivisionError" in log.read_text()


def test_background_work_that_crashes_names_its_log(home):
    (job := Job(b"", None)).receive(EndReport("It failed.", "The trace."))
    [log] = (home / "logs").iterdir()
    assert str(log) in job.error and "The trace." in log.read_text()
