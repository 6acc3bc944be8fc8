import errno
import os
import random
from pathlib import Path
from typing import Literal

import pytest
from msgspec import Struct

from waizards.errors import BadInput
from waizards.storage.files import FileWatcher, read_text, write_edited_text, write_output, write_text
from waizards.storage.formats import Format


class Score(Struct):
    points: int


SCORE = Format("score", 2, Score)


def test_writing_makes_the_folder_and_leaves_only_the_file(tmp_path):
    path = tmp_path / "new földer" / "a.txt"
    write_text(path, "one")
    write_text(path, "twö")
    assert read_text(path) == "twö"
    assert list(path.parent.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_text(tmp_path / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match=r"a\.txt: No space left"):
        write_text(tmp_path / "a.txt", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_writing_through_a_link_keeps_the_link(tmp_path):
    (tmp_path / "link.txt").symlink_to(tmp_path / "real.txt")
    write_text(tmp_path / "link.txt", "new")
    assert (tmp_path / "link.txt").is_symlink()
    assert (tmp_path / "real.txt").read_text() == "new"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b"x" * 2000, "too large; the limit is 1 KB"),
        ("if".encode("utf-16"), "UTF-8"),
        (rb"{\rtf1 if}", "rich text"),
    ],
)
def test_what_cannot_be_read_as_text_says_why(data, problem, tmp_path):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(BadInput, match=problem):
        read_text(tmp_path / "a.txt", limit=1024)


def test_what_is_saved_loads(tmp_path):
    for points in (1, 2):
        SCORE.save(tmp_path / "score.json", Score(points))
    assert SCORE.load(tmp_path / "score.json") == Score(2)
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (b'{"format":"score","version":2,"content":{"poi', "damaged"),
        (b'{"format":"score","version":2,"content":{"points":"many"}}', "points"),
        (b'{"format":"score","version":3,"content":[]}', "version 3; this game reads version 2"),
        (b'{"format":"replay","version":2,"content":{"points":1}}', "not a 'score' file"),
        (b'{"format":"\xff"}', "damaged"),
        pytest.param(b'{"content":' + b"[" * 100_000, "damaged", id="deep"),
    ],
)
def test_an_unreadable_file_is_reported_and_outlives_the_next_save(data, problem, tmp_path):
    path = tmp_path / "score.json"
    path.write_bytes(data)
    with pytest.raises(BadInput, match=problem):
        SCORE.load(path)
    SCORE.save(path, Score(1))
    assert SCORE.load(path) == Score(1)
    assert (tmp_path / "score.json.unreadable-1").read_bytes() == data


def test_a_message_does_not_quote_a_damaged_file_at_length(tmp_path):
    Format("ranks", 1, list[str]).save(tmp_path / "ranks.json", ["gold" * 10_000])
    with pytest.raises(BadInput, match=r"ranks\.json: damaged.*goldgold.*at `\$\[0\]`") as refusal:
        Format("ranks", 1, list[Literal["gold"]]).load(tmp_path / "ranks.json")
    assert len(str(refusal.value)) < 1000


def test_an_output_replaces_only_a_file_of_its_own_kind(tmp_path):
    write_text(script := tmp_path / "mine.txt", "Basic Right")
    with pytest.raises(BadInput, match="not a score file, so it is kept"):
        SCORE.export(script, Score(1))
    with pytest.raises(BadInput, match="not a GIF, so it is kept"):
        write_output(script, b"GIF89a", "GIF", b"GIF8")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Basic Right"]
    for points in (1, 2):
        SCORE.export(tmp_path / "score.json", Score(points))
    assert SCORE.load(tmp_path / "score.json") == Score(2)


def test_any_text_file_is_saved_as_it_was_and_any_edit_reads_back(tmp_path):
    pieces = [b"a", b"#", b"\n", b"\r\n", b"\r", b"\xe9", b"\xff", "\u2028".encode(), "\u00e9".encode()]
    path, chance = tmp_path / "a.txt", random.Random(1)
    for _ in range(60):
        path.write_bytes(data := b"".join(chance.choices(pieces, k=12)))
        write_edited_text(path, text := read_text(path), path)
        assert path.read_bytes() == data
        write_edited_text(path, edit := "\n".join(chance.choices([*text.split("\n"), ""], k=6)), path)
        assert read_text(path) == edit


def deny(monkeypatch, method, times):
    """Makes a method of `Path` fail that many times, as it does on Windows while a file is held."""
    real, denials = getattr(Path, method), iter(range(times))

    def held(*arguments, **options):
        if next(denials, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(*arguments, **options)

    monkeypatch.setattr("time.sleep", lambda seconds: None)
    monkeypatch.setattr(Path, method, held)


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_is_held_for_a_moment_is_saved(method, tmp_path, monkeypatch):
    SCORE.save(path := tmp_path / "score.json", Score(1))
    deny(monkeypatch, method, 3)
    SCORE.save(path, Score(2))
    assert (SCORE.load(path), list(tmp_path.iterdir())) == (Score(2), [path])


@pytest.mark.parametrize("method", ["open", "replace"])
def test_a_file_that_stays_held_is_not_taken_for_damaged(method, tmp_path, monkeypatch):
    SCORE.save(path := tmp_path / "score.json", Score(1))
    with monkeypatch.context() as holding:
        deny(holding, method, 100)
        with pytest.raises(BadInput, match="Access is denied"):
            SCORE.save(path, Score(2))
    assert (SCORE.load(path), list(tmp_path.iterdir())) == (Score(1), [path])


def test_a_watcher_notices_a_file_being_edited_and_removed(tmp_path):
    write_text(path := tmp_path / "script.txt", "one")
    watcher = FileWatcher(path)
    assert (watcher.read(), watcher.changed) == ("one", False)
    write_text(path, "another")
    assert watcher.changed
    assert (watcher.holds("one"), watcher.holds("another")) == (False, True)
    path.unlink()
    assert not watcher.holds("another")
