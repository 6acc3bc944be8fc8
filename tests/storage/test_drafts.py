import subprocess
import sys

import pytest

from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.drafts import ChangedOnDisk, Draft, has_draft
from waizards.storage.files import read_text
from waizards.storage.library import LEVELS, SCRIPTS


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.txt").write_text("saved")
    return path


def edited(path, text):
    draft = Draft(path)
    draft.edit(text)
    draft.flush()
    return draft


def test_a_draft_outlasts_a_kill_and_leaves_the_file_alone(file):
    program = f"""
import os, pathlib, time
from waizards.storage.drafts import Draft, has_draft
path = pathlib.Path({str(file)!r})
Draft(path).edit("typed")
while not has_draft(path):
    time.sleep(0.01)
os._exit(9)"""
    subprocess.run([sys.executable, "-c", program], timeout=60, check=False)
    assert (Draft(file).text, file.read_text()) == ("typed", "saved")


def test_saving_writes_the_file_and_clears_the_draft(file):
    draft = edited(file, "typed")
    draft.save()
    assert (file.read_text(), draft.unsaved, has_draft(file)) == ("typed", False, False)


@pytest.mark.parametrize("reopened", [False, True])
def test_what_another_editor_wrote_is_overwritten_only_when_asked(file, reopened):
    draft = edited(file, "typed")
    file.write_text("theirs")
    draft = Draft(file) if reopened else draft
    with pytest.raises(ChangedOnDisk):
        draft.save()
    assert (file.read_text(), draft.text) == ("theirs", "typed")
    draft.save(overwrite=True)
    assert file.read_text() == "typed"


def test_save_as_leaves_the_first_file_as_it_was(file):
    draft = edited(file, "typed")
    draft.save_as(copy := file.with_name("copy.txt"))
    assert (Draft(file).text, copy.read_text(), draft.path) == ("saved", "typed", copy)


def test_two_copies_of_the_game_lose_neither_draft(file):
    idle, second = Draft(file), Draft(file)
    edited(file, "first")
    idle.flush()
    assert Draft(file).text == "first"
    second.edit("second")
    second.flush()
    assert Draft(file).text == "second"
    assert [path.read_text() for name, path in SCRIPTS.listing().items() if "drafts/" in name] == ["first"]


def test_a_damaged_draft_is_reported_and_kept(file, home):
    edited(file, "typed")
    (store,) = (home / "drafts").iterdir()
    store.write_text("{typed")
    assert "damaged" in Draft(file).problem
    edited(file, "more")
    assert "{typed" in [path.read_text() for path in (home / "drafts").iterdir()]


def test_a_draft_that_cannot_be_kept_says_so(file, home):
    (home / "drafts").write_text("in the way")
    with pytest.raises(BadInput, match="cannot be kept"):
        edited(file, "typed")


@pytest.mark.parametrize("installed", [False, True])
def test_only_the_first_script_of_a_checkout_is_edited_in_place(installed, home, monkeypatch):
    monkeypatch.setattr(places, "INSTALLED", installed)
    assert Draft(SCRIPTS.find("waizard1")).path.is_relative_to(home) == installed
    assert Draft(LEVELS.find("box"), library=LEVELS).path == home / "levels/level_box.txt"


@pytest.mark.parametrize("installed", [False, True])
def test_a_bundled_script_is_saved_to_the_home(installed, home, tmp_path, monkeypatch):
    monkeypatch.setattr(places, "INSTALLED", installed)
    monkeypatch.setattr(places, "RESOURCES", tmp_path)
    (tmp_path / "ai").mkdir()
    (bundled := tmp_path / "ai" / "kiter.txt").write_text("bundled")
    draft = Draft(bundled)
    draft.edit(draft.text + " and mine")
    draft.save()
    assert (bundled.read_text(), (home / "ai" / "kiter.txt").read_text()) == ("bundled", "bundled and mine")


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "NUL", "x" * 49, "WAIzard1"])
def test_a_new_name_is_plain_and_not_taken(name):
    with pytest.raises(BadInput):
        SCRIPTS.unused(name)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"# caf\xe9\nold\n", b"# caf\xe9!\nnew\nold\n"),
        (b"\xef\xbb\xbf# caf\xc3\xa9\r\nold\r\n", b"\xef\xbb\xbf# caf\xc3\xa9!\r\nnew\r\nold\r\n"),
        (b"#\nold\r\nold\xe2\x80\xa8old", b"#!\nnew\nold\r\nold\xe2\x80\xa8old"),
    ],
)
def test_bytes_that_were_not_edited_stay_even_through_a_stored_draft(before, after, file):
    file.write_bytes(before)
    edited(file, Draft(file).text.replace("\n", "!\nnew\n", 1))
    Draft(file).save()
    assert file.read_bytes() == after


def test_two_windows_that_edit_in_turn_leave_one_conflict_file(file, home):
    windows = {"a": Draft(file), "b": Draft(file)}
    for letter in "ab" * 10:
        windows[letter].edit(windows[letter].text + letter)
        windows[letter].flush()
    (conflict,) = (home / "ai/drafts").iterdir()
    assert (conflict.read_text(), Draft(file).text) == (windows["a"].text, windows["b"].text)
    conflict.write_text("edited by hand")
    windows["a"].edit("more")
    windows["a"].flush()
    assert conflict.read_text() == "edited by hand"


def test_an_unsaved_copy_of_a_bundled_script_still_reverts_to_it():
    bundled = SCRIPTS.find("kiter")
    reopened = Draft(edited(bundled, "typed").path)
    assert (reopened.text, reopened.saved, reopened.source) == ("typed", read_text(bundled), bundled)


def test_a_draft_from_when_bundled_scripts_were_edited_in_place_opens(monkeypatch):
    bundled = SCRIPTS.find("kiter")
    with monkeypatch.context() as before:
        before.setattr("waizards.storage.drafts.is_edited_in_place", lambda path: True)
        assert edited(bundled, "typed").path == bundled
    assert Draft(bundled).text == "typed"
