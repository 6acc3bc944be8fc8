import pytest

from waizards.campaign.rules.board import COLUMNS, ROWS
from waizards.campaign.rules.maps import levels
from waizards.levels.file_format import parse_level
from waizards.levels.level import Mode

each_map = pytest.mark.parametrize("level", levels(), ids=lambda level: level.name)


def square(x, y):
    return {(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)}


def single_file_tiles(level):
    """The floor that a block of two by two wizards cannot walk to."""
    floor, reached, waiting = set(level.floor), set(), [level.team_spawns[0][0]]
    while waiting:
        x, y = corner = waiting.pop()
        if corner not in reached and square(x, y) <= floor:
            reached.add(corner)
            waiting += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return floor.difference(*(square(*corner) for corner in reached))


def test_there_are_twelve_different_maps_or_more_in_every_mode():
    assert len(set(levels())) == len(levels()) >= 12
    assert {level.mode(2) for level in levels()} == {Mode.ELIMINATION, Mode.SHRINES, Mode.ORBS}


@each_map
def test_a_map_is_the_same_for_both_sides(level):
    assert all(row == tuple(tile.for_other_team for tile in reversed(row)) for row in level.rows)


@each_map
def test_a_map_has_a_spawn_for_each_place_on_the_board(level):
    left, top = level.team_spawns[0][0]
    assert level.team_spawns[0] == tuple((left + x, top + y) for y in range(ROWS) for x in range(COLUMNS))


@each_map
def test_no_map_forces_single_file(level):
    assert single_file_tiles(level) == set()


def test_a_gate_one_tile_wide_counts_as_single_file():
    assert (2, 0) in single_file_tiles(parse_level("4 1 1 1 5\n1 1 2 1 1"))
