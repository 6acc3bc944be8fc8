import pytest

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.files import write_text
from waizards.storage.library import LEVELS, SCRIPTS, bundled_styles, copy_first_script_home, style_paths


@pytest.mark.parametrize("name", ["level_box", "Level_Box.TXT", "box", "BOX.txt"])
def test_a_name_is_found_whatever_its_case_suffix_or_prefix(name):
    assert LEVELS.find(name) == places.RESOURCES / "levels" / "level_box.txt"


def test_a_path_comes_before_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_text(tmp_path / "waizard1.txt", "")
    assert SCRIPTS.find("waizard1.txt") == tmp_path / "waizard1.txt"


def test_a_path_that_leads_nowhere_is_not_taken_for_a_name():
    with pytest.raises(BadInput, match="no such script"):
        SCRIPTS.find("elsewhere/waizard1.txt")


def test_a_misspelled_name_gets_the_nearest():
    with pytest.raises(BadInput, match="no level named 'brigdes'; did you mean 'level_bridges'"):
        LEVELS.find("brigdes")


def test_a_new_file_is_listed_at_once_even_in_a_subfolder(home):
    assert "zoo/Imp.v2" not in SCRIPTS.listing()
    for name in ("zoo/Imp.v2.txt", "zoo/._Imp.txt", "zoo/notes.md"):
        write_text(home / "ai" / name, "")
    assert [name for name in SCRIPTS.listing() if name.startswith("zoo")] == ["zoo/Imp.v2"]
    assert SCRIPTS.find("imp.v2") == SCRIPTS.find("zoo/imp.v2") == home / "ai/zoo/Imp.v2.txt"


def test_a_checkout_prefers_its_own_first_script_and_copies_nothing(home):
    copy_first_script_home()
    assert not list(home.iterdir())
    write_text(home / "ai/waizard1.txt", "")
    assert SCRIPTS.find("waizard1").parent == SCRIPTS.bundled_folder
    assert SCRIPTS.find("home/waizard1") == home / "ai/waizard1.txt"


def test_an_installed_game_copies_the_first_script_home_once(home, monkeypatch):
    monkeypatch.setattr(places, "INSTALLED", True)
    copy_first_script_home()
    own = SCRIPTS.find("waizard1")
    assert own == home / "ai/waizard1.txt"
    assert own.read_text() == (SCRIPTS.bundled_folder / "waizard1.txt").read_text()
    own.write_text("# mine")
    copy_first_script_home()
    assert own.read_text() == "# mine"


def test_an_installed_game_plays_with_a_home_that_cannot_be_written(home, monkeypatch):
    monkeypatch.setattr(places, "INSTALLED", True)
    (home / "ai").write_text("a file in the way")
    copy_first_script_home()
    assert SCRIPTS.find("waizard1").parent == SCRIPTS.bundled_folder


def test_the_players_file_takes_the_name_and_the_bundled_one_stays_in_reach(home):
    write_text(own := home / "ai/Kiter.txt", "")
    assert SCRIPTS.find("kiter") == own
    assert SCRIPTS.find("bundled/kiter") == SCRIPTS.bundled_folder / "kiter.txt"
    assert [SCRIPTS.find(name) for name in bundled_styles()] == style_paths()


def test_a_file_beside_the_bundled_styles_does_not_join_them(tmp_path, monkeypatch):
    shipped = [path.name for path in SCRIPTS.bundled() if path.stem != "waizard1"]
    monkeypatch.setattr(places, "RESOURCES", tmp_path)
    for name in (*shipped, "waizard1.txt", "unfinished.txt"):
        write_text(tmp_path / "ai" / name, "if (")
    assert [path.name for path in bundled_styles().values()] == shipped


@pytest.mark.parametrize("wanted", ["mine", "mine.txt", "{home}/ai/mine.txt"])
@pytest.mark.parametrize("saved", ["mine.txt.txt", "mine.rtf"])
def test_a_suffix_that_an_editor_added_is_named(wanted, saved, home):
    write_text(home / "ai" / saved, "")
    with pytest.raises(BadInput, match=f"{saved}: your editor added .{saved[-3:]}; .* named 'mine.txt'"):
        SCRIPTS.find(wanted.format(home=home))


def test_every_file_is_listed_under_a_name_that_finds_it(home):
    own = [home / "levels" / name for name in ("a.txt", "a.csv", "a.tsv", "a.txt.txt", "level_box.csv")]
    for path in own:
        write_text(path, "")
    assert {LEVELS.find(name) for name in LEVELS.listing()} == {*own, *LEVELS.bundled()}


def test_a_name_that_windows_reserves_is_refused_with_the_reason():
    with pytest.raises(BadInput, match="Windows keeps the name 'con'"):
        SCRIPTS.unused("con")
