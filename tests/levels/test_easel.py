import pytest

from waizards.errors import BadInput
from waizards.levels.file_format import load_level
from waizards.levels.level import Tile
from waizards.levels.level_document import LevelDocument, last_path, unnamed_path
from waizards.levels.painting import Mirror
from waizards.storage.drafts import ChangedOnDisk
from waizards.storage.library import LEVELS


@pytest.fixture
def file(home):
    (home / "levels").mkdir()
    path = home / "levels" / "mine.txt"
    path.write_text("# A ledge.\n311\n")
    return path


def dab(easel, x, tile=Tile.WALL):
    easel.painting.lift()
    easel.painting.paint([(x, 0)], tile, Mirror())
    easel.keep()
    easel.draft.flush()


def test_unsaved_work_comes_back_even_without_a_spawn_and_the_file_is_left_alone(file):
    dab(LevelDocument(file), 0)
    assert LevelDocument(last_path()).level.rows == ((Tile.WALL, Tile.FLOOR, Tile.FLOOR),)
    assert file.read_text() == "# A ledge.\n311\n"


def test_saving_writes_the_plain_format_under_the_comments(file):
    easel = LevelDocument(file)
    dab(easel, 2)
    easel.save()
    assert file.read_text() == "# A ledge.\n3 1 2\n" and not easel.draft.unsaved


def test_undoing_everything_leaves_nothing_unsaved(file):
    easel = LevelDocument(file)
    dab(easel, 2)
    easel.painting.undo()
    easel.keep()
    assert not easel.draft.unsaved


def test_a_level_that_the_game_could_not_load_is_not_saved(file):
    easel = LevelDocument(file)
    dab(easel, 0)
    with pytest.raises(BadInput, match="at least one spawn"):
        easel.save()
    assert load_level(file).spawns


def test_nothing_is_overwritten_unasked(file):
    easel = LevelDocument(file)
    dab(easel, 2)
    file.write_text("333")
    with pytest.raises(ChangedOnDisk):
        easel.save()
    for taken in ("mine", "LEVEL_BOX"):
        with pytest.raises(BadInput, match="already"):
            easel.save_as(taken)
    assert file.read_text() == "333"


def test_going_back_to_the_file_can_be_undone_and_is_refused_if_that_is_broken(file):
    easel = LevelDocument(file)
    dab(easel, 2)
    painted = easel.level
    file.write_text("3x1")
    with pytest.raises(BadInput, match="unknown tile"):
        easel.revert()
    assert LevelDocument(file).level == painted
    file.write_text("333")
    easel.revert()
    assert len(easel.level.spawns) == 3
    easel.painting.undo()
    assert easel.level == painted


def test_only_the_players_own_text_files_are_saved_in_place(file):
    sheet = file.with_suffix(".csv")
    sheet.write_text("3,1,3")
    paths = file, sheet, LEVELS.find("box"), unnamed_path()
    assert [LevelDocument(path).saves_in_place for path in paths] == [True, False, False, False]


def test_two_copies_of_the_game_painting_one_level_lose_nothing(file):
    first, second = LevelDocument(file), LevelDocument(file)
    dab(first, 1)
    dab(second, 2)
    aside = [load_level(path) for name, path in LEVELS.listing().items() if name.startswith("drafts/")]
    assert aside == [first.level] and LevelDocument(file).level == second.level


@pytest.mark.parametrize(
    ("edge", "outward", "expected"),
    [
        ("right", 1, "# top\n3 1 3 0 # open\n# between\n2 2 2 0 # wall\n# end\n"),
        ("top", 1, "# top\n0 0 0\n3 1 3 # open\n# between\n2 2 2 # wall\n# end\n"),
        ("bottom", -1, "# top\n3 1 3 # open\n# between\n# wall\n# end\n"),
    ],
)
def test_comments_stay_by_their_rows(edge, outward, expected, file):
    file.write_text("# top\n313 # open\n# between\n222 # wall\n# end\n")
    easel = LevelDocument(file)
    easel.painting.resize(edge, outward, Mirror())
    easel.save()
    assert file.read_text() == expected


def test_the_painter_comes_back_to_a_bundled_level():
    LevelDocument(LEVELS.find("box"))
    assert last_path() == LEVELS.find("box")
