import pytest

from waizards.evolution.run_plan import make_plan
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.lineup import Fighter

YARD = "2222222\n2311112\n2111112\n2111132\n2222222"


@pytest.fixture(scope="session")
def yard():
    return parse_level(YARD, "yard")


@pytest.fixture(scope="session")
def plan(yard):
    """A quick one: with a locked loadout there are few families."""
    return make_plan(7, [yard], [Fighter(parse("if True Do Nothing"), "idler")], locked=True, team_size=1)
