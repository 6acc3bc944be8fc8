import pytest

from waizards.levels.connectivity import islands
from waizards.levels.file_format import load_level
from waizards.levels.level import Mode, Tile
from waizards.storage.library import LEVELS

BUNDLED = {path.stem: load_level(path) for path in LEVELS.bundled()}
FOR_TEAMS = [name for name, level in BUNDLED.items() if any(level.team_spawns)]


@pytest.mark.parametrize("name", BUNDLED)
def test_all_floor_is_joined_and_reaches_the_middle(name):
    level = BUNDLED[name]
    assert len(islands(level)) == 1
    assert level.tile(level.width // 2, level.height // 2).is_floor


@pytest.mark.parametrize("name", FOR_TEAMS)
def test_a_level_for_teams_is_the_same_from_both_sides(name):
    for row in BUNDLED[name].rows:
        assert row == tuple(tile.for_other_team for tile in reversed(row))


@pytest.mark.parametrize("name", BUNDLED)
def test_the_name_shows_the_mode(name):
    named = {"shrines": Mode.SHRINES, "orbs": Mode.ORBS}.get(name.split("_")[1], Mode.ELIMINATION)
    assert BUNDLED[name].mode(2) is named
    assert len(BUNDLED[name].spots_of(Tile.FIRST_TEAM_ALTAR)) == (named is Mode.ORBS)


@pytest.mark.parametrize("mode", [Mode.SHRINES, Mode.ORBS])
def test_each_objective_has_several_levels_for_teams_of_four(mode):
    rooms = [len(level.team_spawns[0]) for level in BUNDLED.values() if level.mode(2) is mode]
    assert len(rooms) >= 3 and min(rooms) >= 4


def test_nobody_can_walk_out_of_the_box():
    box = BUNDLED["level_box"]
    beside = {box.tile(x + dx, y + dy) for x, y in box.floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    assert (box.width, box.height) == (30, 16)
    assert Tile.VOID not in beside
