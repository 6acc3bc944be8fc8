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


def dab(document, x, tile=Tile.WALL):
    document.painting.end_step()
    document.painting.paint([(x, 0)], tile, Mirror())
    document.keep()
    document.draft.flush()


def test_unsaved_work_comes_back_even_without_a_spawn_and_the_file_is_left_alone(file):
    dab(LevelDocument(file), 0)
    assert LevelDocument(last_path()).level.rows == ((Tile.WALL, Tile.FLOOR, Tile.FLOOR),)
    assert file.read_text() == "# A ledge.\n311\n"


def test_saving_writes_the_plain_format_under_the_comments(file):
    document = LevelDocument(file)
    dab(document, 2)
    document.save()
    assert file.read_text() == "# A ledge.\n3 1 2\n" and not document.draft.unsaved


def test_undoing_everything_leaves_nothing_unsaved(file):
    document = LevelDocument(file)
    dab(document, 2)
    document.painting.undo()
    document.keep()
    assert not document.draft.unsaved


def test_a_level_that_the_game_could_not_load_is_not_saved(file):
    document = LevelDocument(file)
    dab(document, 0)
    with pytest.raises(BadInput, match="at least one spawn"):
        document.save()
    assert load_level(file).spawns


def test_nothing_is_overwritten_unasked(file):
    document = LevelDocument(file)
    dab(document, 2)
    file.write_text("333")
    with pytest.raises(ChangedOnDisk):
        document.save()
    for taken in ("mine", "LEVEL_BOX"):
        with pytest.raises(BadInput, match="already"):
            document.save_as(taken)
    assert file.read_text() == "333"


def test_going_back_to_the_file_can_be_undone_and_is_refused_if_that_is_broken(file):
    document = LevelDocument(file)
    dab(document, 2)
    painted = document.level
    file.write_text("3x1")
    with pytest.raises(BadInput, match="unknown tile"):
        document.revert()
    assert LevelDocument(file).level == painted
    file.write_text("333")
    document.revert()
    assert len(document.level.spawns) == 3
    document.painting.undo()
    assert document.level == painted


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
    document = LevelDocument(file)
    document.painting.resize(edge, outward, Mirror())
    document.save()
    assert file.read_text() == expected


def test_the_painter_comes_back_to_a_bundled_level():
    LevelDocument(LEVELS.find("box"))
    assert last_path() == LEVELS.find("box")


def test_painting_and_resizing_keep_the_place(file):
    file.write_text("# A ledge.\nPlace: desert\n311\n")
    document = LevelDocument(file)
    dab(document, 2)
    document.painting.resize("top", 1, Mirror())
    document.save()
    assert file.read_text() == "# A ledge.\nPlace: desert\n0 0 0\n3 1 2\n"
