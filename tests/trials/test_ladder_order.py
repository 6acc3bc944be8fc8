"""The bundled rungs. Their ratings on levels that nothing was tuned on come from benchmarks/ladder.py."""

import pytest

from waizards.analysis.tournament import Tournament, play_tournament
from waizards.levels.file_format import load_level
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.lineup import load_fighters
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.trials.trial import LADDER_LEVELS

RUNGS = load_fighters(SCRIPTS.files_in(SCRIPTS.bundled_folder / "ladder"))


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.name)
def test_a_rung_has_no_warnings(rung):
    assert not warnings_for(rung.script)


def test_a_tournament_on_the_ladders_own_levels_ranks_the_rungs_in_order():
    levels = tuple(load_level(LEVELS.find(name)) for name in LADDER_LEVELS)
    standings = play_tournament(Tournament(tuple(RUNGS), levels, seed=1, matches=8, team_size=1))
    assert [standing.name for standing in reversed(standings)] == [rung.name for rung in RUNGS]
    assert len(RUNGS) >= 12 and standings[0].rating.value - standings[-1].rating.value >= 900
