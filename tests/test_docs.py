"""Every example in the README and the manual is run, and every link is followed."""

import re
import shlex
from inspect import signature
from pathlib import Path

import pytest

import waizards
from waizards import env
from waizards.api import evolving
from waizards.cli.main import main
from waizards.levels.file_format import load_level, parse_level
from waizards.script.syntax.parser import parse
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, line_up
from waizards.storage.library import LEVELS
from waizards.ui.app import App

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = ("waizards", "./run_release.sh")
# A command does the same with less of these.
EFFORT = {"--minutes": 0.005, "--generations": 1, "--games": 1, "--matches": 4}


def fenced(language):
    """For each page, its blocks in that language."""
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = {page.name: fence.findall(page.read_text(encoding="utf-8")) for page in PAGES}
    return [pytest.param(blocks, id=name) for name, blocks in found.items() if blocks]


@pytest.mark.parametrize("texts", fenced("waizard"))
def test_each_script_plays_without_a_warning(texts):
    for text in texts:
        script = parse(text)
        assert not warnings_for(script)
        assert play([MatchSeries(line_up(load_level(LEVELS.find("box")), [Fighter(script)]), 0)])[0].ticks > 0


@pytest.mark.parametrize("texts", fenced("level"))
def test_each_level_plays(texts):
    for text in texts:
        assert play([MatchSeries(line_up(parse_level(text), [Fighter(parse(""))]), 0)])[0].ticks > 0


def show_one_frame(app):
    while app.showing not in app.tabs:
        app.step()
        assert not app._problem


@pytest.fixture
def newcomer(tmp_path, monkeypatch, short_generations):
    """Work in an empty folder, and close each window as soon as it has opened."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(App, "run", show_one_frame)


@pytest.mark.parametrize("blocks", fenced("python"))
def test_each_pages_programs_work_in_order(blocks, newcomer, short_coaching, monkeypatch):
    monkeypatch.setattr("waizards.evolution.executor.cores", lambda: 1)
    exec("".join(blocks), {})


def test_the_python_page_names_all_that_is_public():
    words = set(re.findall(r"\w+", (ROOT / "docs/python.md").read_text(encoding="utf-8")))
    functions = [getattr(waizards, name) for name in waizards.__all__ if name.islower()]
    arguments = {name for each in [*functions, env.parallel_env] for name in signature(each).parameters}
    fields = re.findall(r"[a-z_]+", " ".join(env.FIELDS))
    assert {*waizards.__all__, *arguments, *fields, str(len(env.FIELDS))} - words == {"_feedback"}


@pytest.mark.parametrize("blocks", fenced("sh"))
def test_each_pages_commands_work_in_order_from_an_empty_folder(blocks, newcomer, monkeypatch):
    monkeypatch.setattr(evolving, "USUAL_MINUTES", EFFORT["--minutes"])
    for line in "".join(blocks).splitlines():
        program, *words = shlex.split(line, comments=True)
        assert program in PROGRAMS
        words = [str(EFFORT.get(before, word)) for before, word in zip(["", *words], words, strict=False)]
        if words[:1] == ["evolve"]:
            words += ["--jobs", "1"]  # Other processes would not have the short generations.
        with pytest.raises(SystemExit) as ended:
            main(words)
        assert not ended.value.code, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-") for words in headings]
