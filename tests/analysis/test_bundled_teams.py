"""Each bundled team is sound, fights well and plays for the objective."""

import pytest

from benchmarks.teams import (
    TEAMS,
    ignores_objectives,
    levels,
    played,
    support_of,
    win_rate,
    without_objectives,
)
from waizards.script.syntax.parser import parse
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.frames import TIME_LIMIT, EventKind
from waizards.sim.lineup import Fighter, line_up
from waizards.sim.match import Match
from waizards.storage.library import LEVELS

NAMED = {team.name: team for team in TEAMS}
IDLE = Fighter(parse(""))
WALKER = Fighter(parse("if True Move Toward if BasicReaches Aim Basic Aim"))
SCORED = [level for level in levels(*(p.stem[6:] for p in LEVELS.bundled())) if level.mode(2).is_scored]
each_team = pytest.mark.parametrize("team", TEAMS, ids=list(NAMED))


def test_there_are_eight_teams_and_every_support_spell_is_used():
    assert len(TEAMS) >= 8
    assert set().union(*map(support_of, TEAMS)) == {"MEND", "WARD", "RALLY"}


@each_team
def test_it_has_four_members_that_differ_and_no_warning(team):
    assert len(team.script.members) == 4
    assert len({wizard.loadout for wizard in team.script.wizards}) > 1
    assert not warnings_for(team.script)


@each_team
def test_it_beats_wizards_that_only_walk_up_and_cast(team):
    assert win_rate(team, [WALKER], levels("courtyard", "ruins"), 10) > 0.7


@each_team
def test_it_scores_and_wins_on_every_objective_level_against_idlers(team):
    result = played([(team, IDLE)], SCORED, 1, seed=1)
    assert result.wins(0) == len(SCORED)


def test_a_team_without_its_objective_routine_loses_to_itself():
    whole = NAMED["wolfpack"]
    blind = without_objectives(whole)
    assert ignores_objectives(blind) and not ignores_objectives(whole)
    assert win_rate(blind, [whole], SCORED, 2) < 0.2


def test_the_medic_heals():
    result = played([(NAMED["infirmary"], NAMED["wolfpack"])], levels("courtyard"), 20, seed=1)
    assert result.by_fighter("healed")[:, 3].mean() > 50


@pytest.mark.parametrize("name", ["vanguard", "escort"])
def test_the_first_member_is_warded(name):
    match = Match(line_up(*levels("orbs_court"), [NAMED[name], WALKER], 4), seed=1)
    warded = [
        event.wizard
        for event in match.advance(TIME_LIMIT)
        if event.spell == "WARD" and event.kind is EventKind.HELPED
    ]
    assert any(match.fighter(wizard).script == NAMED[name].script.wizards[0] for wizard in warded)


def test_the_garrison_splits_so_that_three_members_take_the_three_lanes():
    result = played([(NAMED["garrison"], IDLE)], levels("shrines_cloister"), 20, seed=1)
    assert ((result.by_fighter("objectives")[:, :4] > 0).sum(axis=1) == 3).mean() > 0.5
