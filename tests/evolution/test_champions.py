import pytest

from waizards.evolution.champion import strength
from waizards.evolution.run_plan import make_plan
from waizards.script.syntax.parser import load_script
from waizards.storage.library import SCRIPTS

CHAMPIONS = SCRIPTS.files_in(SCRIPTS.bundled_folder / "champions")


def test_the_champions_differ_in_style():
    assert len({load_script(path).loadout.basic for path in CHAMPIONS}) == len(CHAMPIONS) >= 2


@pytest.mark.parametrize("path", CHAMPIONS, ids=lambda path: path.stem)
def test_a_champion_is_found_by_name_and_beats_a_field_that_it_is_no_part_of(path):
    plan = make_plan(1)
    assert SCRIPTS.find(path.stem) == path
    assert path.stem not in [fighter.name for fighter in plan.references]
    assert strength(plan, load_script(path)) > 0.5
