"""Tests team files in the Arena: reloading them, making them in the picker, and their replays."""

from dataclasses import replace

import pytest

from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import load_script, parse
from waizards.sim.lineup import Fighter, line_up
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.ui.screens.arena.replays import _script_text
from waizards.ui.screens.arena.request import ArenaRequest, ReplayRequest

HALL = parse_level("411115\n411115\n411115", "hall")
TANK = "Wizard: tank\nMemory: beats\nif True Set beats to beats + 1\n"
MAGE, SCOUT = "Wizard: mage\nif True Basic Aim\n", "Wizard: scout\nif True Do Nothing\n"


@pytest.fixture
def scripts(home):
    (home / "ai").mkdir()
    paths = home / "ai" / "a_pair.txt", home / "ai" / "a_rock.txt"
    paths[0].write_text(TANK + MAGE)
    paths[1].write_text("# Waits.\nif True Do Nothing")
    return paths


@pytest.fixture
def game(open_app, scripts):
    game = open_app(ArenaRequest(scripts, HALL, seed=7))
    game.press("Space")
    game.tab.view.playback.seek(100)
    return game


def teams(match):
    return {tick: lineup.teams for tick, lineup in match.lineups.items()}


def members(match):
    return [[fighter.script.name for fighter in team] for team in match.lineup.teams]


def test_a_new_member_joins_the_next_match_and_the_others_keep_their_memory(game, scripts):
    match = game.tab.view.match
    tank = next(wizard for wizard in range(4) if match.fighter(wizard).script.name == "tank")
    beats = match.memory(tank).own["beats"]
    scripts[0].write_text(SCOUT + TANK.replace("Memory:", "Memory: spare,") + MAGE)
    game.press("L")
    assert beats > 0 and match.memory(tank).own == {"spare": 0, "beats": beats}
    assert members(match) == [["tank", "mage"], ["", ""]]
    assert game.sees("The next match has 2 teams of 3") and game.sees("a_pair.txt, line 4:")
    game.press("N")
    assert members(game.tab.view.match) == [["scout", "tank", "mage"], ["", "", ""]]


def test_a_team_can_lose_a_member_and_a_script_become_a_team_and_the_replay_holds(game, scripts):
    scripts[0].write_text(MAGE)
    scripts[1].write_text(SCOUT + TANK + MAGE)
    game.press("L")
    match = game.tab.view.match
    assert members(match) == [["mage", "mage"], ["scout", "tank"]]
    assert teams(record(match).match()) == teams(match)


def test_a_change_to_any_member_is_judged(game, scripts):
    scripts[0].write_text(TANK + "Wizard: mage\nif True Move Line\nif BasicReaches Aim Basic Aim")
    game.press("L")
    job = game.tab.side.comparison.job
    game.wait(lambda: job.error or (job.value and job.value.change))
    assert not job.error
    assert game.sees("Better: the new A Pair wins")


def mix(game):
    game.press("U")
    assert game.sees("Team of 2: tank, mage")
    for label in ("Clear", "A Rock", "Mix", "A Pair"):
        game.click(label)


def test_a_mixed_team_plays_as_the_file_that_it_is_saved_in(game, home):
    mix(game)
    game.click("Fight")
    path = home / "ai" / "team-a_rock-a_pair.txt"
    assert members(game.tab.view.match) == [["a_rock", "tank", "mage"]] * 2
    assert tuple(each.script for each in game.tab.view.match.lineup.teams[0]) == load_script(path).wizards
    assert game.tab.files[0].path == path and "# Waits." in path.read_text()


def test_a_mixed_team_is_saved_under_a_name_that_is_free(game, scripts, home):
    mix(game)
    game.click("Save")
    for name in ("a_pair", "crew"):
        game.press("Ctrl+A")
        game.type(name)
        game.press("Enter")
    game.click("Fight")
    assert [file.path for file in game.tab.files] == [home / "ai" / "crew.txt"]
    assert scripts[0].read_text() == TANK + MAGE


def test_the_replay_of_a_team_without_a_text_plays_and_shows_every_member(open_app, home):
    bred = replace(
        parse("Shared: plan\nroutine go if plan = 0 Move Aim end\n" + TANK + "if True Run go\n" + MAGE)
    )
    match = Match(line_up(HALL, [Fighter(bred, "bred")] * 2), 3)
    save_replay(path := home / "bred.replay", record(match))
    assert teams(load_replay(path).match()) == teams(match)
    game = open_app(ReplayRequest(path))
    game.wait(lambda: game.tab.replays.shown)
    text = _script_text(game.tab.replays.shown.view.match.lineup, "bred")
    assert parse(text).wizards == bred.wizards
