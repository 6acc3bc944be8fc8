import shutil
from contextlib import closing
from dataclasses import replace

import pytest

from tests.ui.layout_check import layout_faults
from waizards.evolution import champion, families
from waizards.evolution.run_folder import RunFolder, home_folders
from waizards.evolution.run_plan import FixedUnit, make_plan
from waizards.evolution.runner import RunLimits, evolve, read_progress
from waizards.evolution.saves import save_run
from waizards.jobs import worker_pool
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import load_script, parse
from waizards.sim.lineup import Fighter, line_up
from waizards.ui.screens.evolve.lineage import describe_changes
from waizards.ui.screens.evolve.request import EvolveRequest

CORRIDOR = "2222222\n2411152\n2222222"
IDLER = "Basic: SNIPE\nif True\nDo Nothing\n"


@pytest.fixture(scope="module")
def bred(tmp_path_factory):
    """A small run, as the command would leave it."""
    folder = RunFolder(tmp_path_factory.mktemp("bred") / "old")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(families, "CHILDREN", 6)
        patch.setattr(champion, "CONTESTS", 8)
        plan = make_plan(1, [parse_level(CORRIDOR, "corridor")])
        with closing(evolve(folder, plan, RunLimits(generations=30, jobs=1))) as run:
            return next(progress for progress in run if len(progress.champions) > 1)


@pytest.fixture(autouse=True)
def full_priority(monkeypatch):
    """Or a busy machine would starve the run that a test waits for."""
    monkeypatch.setattr(worker_pool, "LASTING_NICENESS", 0)
    monkeypatch.setattr(worker_pool, "QUICK_NICENESS", 0)


@pytest.fixture
def old(bred, home):
    return RunFolder(shutil.copytree(bred.folder.path, home / "runs" / "old"))


@pytest.fixture
def game(open_app, old):
    game = open_app("Evolve")
    game.click("old")
    game.wait(lambda: game.sees("Resume"))
    return game


def fighting(game):
    return [team[0].script for team in game.tab.run_page.battles.view.match.lineup.teams]


def test_a_run_is_started_goes_on_out_of_sight_and_is_paused_and_resumed(open_app, home):
    (level := home / "corridor.txt").write_text(CORRIDOR)
    (script := home / "idler.txt").write_text(IDLER)
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 1\n")
    game = open_app("Evolve")
    game.drop(level, script)
    game.click("Keep its loadout")
    game.click("Start evolving")
    job = game.tab.run_page.job
    game.press("Ctrl+1")
    game.wait(lambda: job.progress.generation > 0)
    game.click("Evolve")
    game.click("Pause")
    game.wait(lambda: game.sees("Resume"))
    (folder,) = home_folders()
    saved = read_progress(folder)
    assert game.sees(f"{saved.generation} generation")
    assert [each.name for each in saved.plan.levels] == ["corridor"]
    assert load_script(folder.champion).loadout.basic == "SNIPE"
    game.press("R")
    assert fighting(game)[0] == load_script(folder.champion)
    assert game.sees("Changed rules: FIREBALL damage 1")
    folder.champion.write_text(IDLER)
    game.click("Resume")
    game.wait(lambda: job.progress.generation > saved.generation)
    assert game.sees("Your edited champion.txt is kept as")
    assert not job.problem


def test_any_generation_or_style_can_be_watched(game, old, bred):
    assert game.sees(f"Since generation {min(bred.champions)}")
    assert fighting(game)[0] == load_script(old.champion)
    assert not layout_faults(game)
    game.press("[")
    assert game.sees("A past champion")
    assert fighting(game)[0] == load_script(old.of_generation(1))
    game.press("G")
    game.type("999")
    game.press("Enter")
    assert game.sees(f"Give a number from 0 to {bred.generation}")
    game.press("Ctrl+A")
    game.type("0")
    game.press("Enter")
    game.step()
    assert game.sees("Where it all begins")
    game.click("Basics")
    assert not layout_faults(game)
    x, y = game.find("The best with each basic spell")
    game.click((x + 8, y + 26))
    basic = fighting(game)[0].loadout.basic
    assert game.sees("Best with")
    assert fighting(game)[0] == load_script(old.of_style(basic))
    game.click("Newest")
    assert fighting(game)[0] == load_script(old.champion)
    game.press("N")
    assert fighting(game)[1] == load_script(old.of_generation(1))
    game.press("I")
    view = game.tab.run_page.battles.view
    assert view.match.fighter(view.selected).script == load_script(old.champion)


def test_a_script_is_kept_once_and_overwrites_nothing(game, old, home):
    name = f"evolved-{load_script(old.champion).loadout.basic.lower()}"
    (home / "ai").mkdir()
    (mine := home / "ai" / f"{name}.txt").write_text(IDLER)
    kept = home / "ai" / f"{name}-2.txt"
    game.click("Keep")
    game.press("A")
    game.step()
    assert game.tab.files[0].path == kept
    game.click("Evolve")
    game.press("W")
    game.step()
    assert game.tab.caption == str(kept)
    assert set((home / "ai").iterdir()) == {mine, kept}
    assert (mine.read_text(), kept.read_text()) == (IDLER, old.champion.read_text())


def test_a_folder_is_dropped_or_typed_and_a_damaged_run_is_reported_and_kept(open_app, bred, old):
    old.state.write_text("{")
    shutil.rmtree(old.of_generation(1).parent)
    game = open_app("Arena")
    game.drop(bred.folder.path)
    game.wait(lambda: game.sees("Resume"))
    game.click("Runs")
    game.wait(lambda: game.sees("Cannot be read"))
    game.click("Open another folder")
    game.type(f'"{old.path}"')
    game.press("Enter")
    game.wait(lambda: game.sees("damaged"))
    assert old.state.read_text() == "{"
    assert game.tab.run_page.job.folder == bred.folder


def test_the_list_reads_a_run_again_only_if_it_has_changed(open_app, old):
    game = open_app("Evolve")
    game.wait(lambda: game.sees("from nothing"))
    game.tab.save()  # As on leaving the tab.
    game.settle()
    assert game.sees("from nothing")
    old.state.write_text("{")
    game.tab.save()
    game.wait(lambda: game.sees("Cannot be read"))


def test_a_unit_is_handed_a_mind_that_fits_its_body(open_app, home):
    mind, delivered = parse(IDLER), []
    battle = line_up(parse_level(CORRIDOR, "corridor"), [Fighter(mind, "Knight")] * 2)
    game = open_app(EvolveRequest(FixedUnit("Knight", mind, (battle,)), "Arena", delivered.append))
    job = game.tab.run_page.job
    game.wait(lambda: job.progress.generation > 0)
    game.press("R")
    game.click("Give this mind to the Knight")
    assert delivered == [home / "ai" / "evolved-knight.txt"]
    assert load_script(delivered[0]).loadout == mind.loadout
    assert game.app.showing == "Arena"
    game.wait(lambda: not job.busy)


def test_the_strongest_mind_of_a_unit_is_on_show_not_the_newest(open_app, old):
    run = old.open()
    first, *later = run.population.champions
    population = replace(run.population, strongest=replace(first, retest=0.56))
    save_run(old.state, replace(run, plan=replace(run.plan, unit="Knight"), population=population))
    game = open_app("Evolve")
    game.click("old")
    game.wait(lambda: game.sees("Resume"))
    assert fighting(game)[0] == first.script
    assert game.sees("it wins 56%")
    game.press("]")
    game.step()
    assert fighting(game)[0] == later[0].script
    game.click("Best")
    assert fighting(game)[0] == first.script
    for key, expected in (("PageDown", later[0]), ("PageUp", first)):
        game.press(key)
        game.step()
        assert fighting(game)[0] == expected.script


@pytest.mark.parametrize(
    ("new", "words"),
    [
        ("if True Move Toward if True Basic Aim", "the same script"),
        ("if True Basic Aim if True Move Toward", "rearranged"),
        ("Basic: SNIPE if True Move Away", "took up Snipe, changed 1 block, dropped 1 block"),
        ("if True Move Toward if True Basic Aim if Bleeding Move Inward", "learned 1 block"),
    ],
)
def test_changes_are_told_in_plain_words(new, words):
    assert describe_changes(parse("if True Move Toward if True Basic Aim"), parse(new)) == words
