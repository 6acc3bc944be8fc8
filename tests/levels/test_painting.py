from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from waizards.errors import BadInput
from waizards.levels.file_format import level_text, parse_level
from waizards.levels.flaws import Flaw, flaws
from waizards.levels.level import Tile
from waizards.levels.painting import Mirror, Painting, flood_area, line, rectangle


def drawn(rows):
    return parse_level(rows.replace(" ", "\n"), finished=False)


@pytest.mark.parametrize(
    ("mirror", "tile", "rows"),
    [
        (Mirror(), Tile.WALL, "211 111 111"),
        (Mirror(across=True), Tile.WALL, "212 111 111"),
        (Mirror(across=True), Tile.FIRST_TEAM_SPAWN, "415 111 111"),
        (Mirror(down=True), Tile.SECOND_TEAM_SPAWN, "511 111 411"),
        (Mirror(True, True), Tile.FIRST_TEAM_SPAWN, "415 111 415"),
        (Mirror(True, True), Tile.SPAWN, "313 111 313"),
    ],
)
def test_a_mirror_repeats_the_paint_and_gives_the_far_side_to_the_other_team(mirror, tile, rows):
    painting = Painting(drawn("111 111 111"))
    painting.paint([(0, 0), (-1, 0), (9, 9)], tile, mirror)
    assert painting.level == drawn(rows)


def test_a_stroke_is_undone_as_one_and_paint_that_changes_nothing_is_no_step():
    painting = Painting(drawn("111"))
    for x in (0, 1):
        painting.paint([(x, 0)], Tile.WALL, Mirror())
    painting.end_step()
    painting.paint([(0, 0)], Tile.WALL, Mirror())
    painting.undo()
    assert painting.level == drawn("111")
    painting.redo()
    assert painting.level == drawn("221")


def test_each_edge_moves_by_itself():
    painting = Painting(drawn("12 34"))
    painting.resize("left", 1, Mirror(down=True))
    painting.resize("bottom", -1, Mirror(across=True))
    assert painting.level == drawn("012")


def test_under_a_mirror_both_edges_move():
    painting = Painting(drawn("45"))
    painting.resize("right", 1, Mirror(across=True))
    painting.resize("top", 1, Mirror(down=True))
    assert painting.level == drawn("0000 0450 0000")


@pytest.mark.parametrize(("edge", "outward"), [("left", -2), ("top", -1), ("right", 79), ("bottom", 60)])
def test_a_size_past_the_limits_is_refused(edge, outward):
    painting = Painting(drawn("12"))
    with pytest.raises(BadInput, match="1 to 80 columns"):
        painting.resize(edge, outward, Mirror())
    assert painting.level == drawn("12")


def test_too_many_spawns_are_refused():
    painting = Painting(drawn(" ".join(["1" * 20] * 20)))
    with pytest.raises(BadInput, match="256 spawns"):
        painting.paint(flood_area(painting.level, (0, 0)), Tile.SPAWN, Mirror())
    assert not painting.level.spawns


def test_a_fill_stops_at_other_tiles_and_does_not_leak_through_corners():
    assert flood_area(drawn("121 211 111"), (0, 0)) == {(0, 0)}
    assert len(flood_area(drawn("121 211 111"), (2, 2))) == 6


def test_a_line_can_be_walked():
    for end in rectangle((-4, -4), (4, 4)):
        spots = line((0, 0), end)
        assert spots[-1] == end and len(spots) == abs(end[0]) + abs(end[1]) + 1
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in pairwise(spots))


@pytest.mark.parametrize("seed", range(5))
def test_any_painting_is_read_back_and_can_be_undone_and_redone(seed):
    dice, painting = Random(seed), Painting(drawn(" ".join(["1" * 10] * 10)))
    history = [painting.level]
    for _ in range(40):
        corners = [(dice.randint(-2, 12), dice.randint(-2, 12)) for _ in range(2)]
        if dice.random() < 0.1:
            painting.resize(dice.choice(["left", "right", "top", "bottom"]), dice.randint(-1, 1), Mirror())
        else:
            mirror = Mirror(dice.random() < 0.5, dice.random() < 0.5)
            with suppress(BadInput):  # Too many shrines or orbs.
                painting.paint(dice.choice([line, rectangle])(*corners), dice.choice(list(Tile)), mirror)
        painting.end_step()
        assert parse_level(level_text(painting.level), finished=False) == painting.level
        history += [painting.level] * (painting.level != history[-1])
    for level in history[-2::-1]:
        painting.undo()
        assert painting.level == level
    for level in history[1:]:
        painting.redo()
        assert painting.level == level


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ("313", []),
        ("4315", []),
        ("111", [("A fight needs at least two spawns.", ())]),
        ("32313", [("1 spawn cannot reach the others on foot.", ((0, 0),))]),
        ("310 003", [("1 spawn cannot reach the others on foot.", ((2, 1),))]),
        ("445", [("The first team has 2 spawns and the second has 1.", ())]),
    ],
)
def test_flaws(rows, found):
    assert flaws(drawn(rows)) == found


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("48795", []),
        ("48695", []),
        ("4875", [Flaw("An orb is plain floor until each team has an altar.", ((2, 0),))]),
        ("485", [Flaw("An altar is plain floor until there is an orb.", ((1, 0),))]),
        ("467895", [Flaw("Where there are shrines, orbs are plain floor.", ((2, 0),))]),
        ("479528", [Flaw("The first team cannot reach 1 objective on foot.", ((5, 0),))]),
        (
            "33606",
            [Flaw(f"The {n} team cannot reach 1 objective on foot.", ((4, 0),)) for n in ("first", "second")],
        ),
    ],
)
def test_flaws_of_objectives(row, found):
    assert flaws(parse_level(row)) == found


def test_an_altar_is_mirrored_as_the_other_teams_and_a_seventeenth_shrine_is_refused():
    painting = Painting(parse_level("111" + "6" * 16 + "111", finished=False))
    painting.paint([(0, 0)], Tile.FIRST_TEAM_ALTAR, Mirror(across=True))
    assert painting.level.spots_of(Tile.SECOND_TEAM_ALTAR) == ((21, 0),)
    with pytest.raises(BadInput, match="at most 16 shrines"):
        painting.paint([(1, 0)], Tile.SHRINE, Mirror())
