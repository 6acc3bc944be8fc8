"""Who starts where."""

import pytest

from waizards.errors import BadInput
from waizards.levels.file_format import parse_level
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter, Lineup, line_up
from waizards.sim.match import Match

IDLE = Fighter(Script())


def teams_in_reading_order(row, scripts, seed=0, team_size=None):
    match = Match(line_up(parse_level(row), [IDLE] * scripts, team_size), seed)
    return tuple(player.team for player in match.scene.players)


def test_one_script_fills_every_spawn_each_for_itself():
    assert sorted(teams_in_reading_order("34531", 1)) == [0, 1, 2, 3]


def test_several_scripts_are_equal_teams_dealt_by_the_seed():
    deals = {teams_in_reading_order("33333", 2, seed) for seed in range(60)}
    assert {tuple(sorted(deal)) for deal in deals} == {(0, 0, 1, 1)}
    assert len(deals) == 6


def test_two_scripts_start_on_the_team_spawns():
    assert {teams_in_reading_order("5534443", 2, seed) for seed in range(9)} == {(1, 1, 0, 0)}


@pytest.mark.parametrize(("scripts", "size"), [(4, None), (2, 2), (2, 0)])
def test_what_does_not_fit_is_refused(scripts, size):
    with pytest.raises(BadInput, match=r"too few|does not fit"):
        teams_in_reading_order("333", scripts, team_size=size)


@pytest.mark.parametrize("spawns", [[(1, 0)], [(9, 9)], [(0, 0), (0, 0)], [(0, 0), None]])
def test_a_line_up_that_would_lead_the_engine_astray_is_refused(spawns):
    with pytest.raises(BadInput):
        Lineup(parse_level("321"), (tuple(Fighter(Script(), spawn=spawn) for spawn in spawns),))
