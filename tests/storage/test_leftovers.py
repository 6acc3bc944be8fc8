"""What earlier runs left behind is cleared away, and nothing else."""

import os
import sys

import pytest

from waizards.storage.files import write_bytes
from waizards.storage.leftovers import clear_temporary_files, clear_unused_engines


def test_only_our_own_old_temporary_files_are_deleted(home, monkeypatch):
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr("pathlib.Path.unlink", lambda *_, **__: None)
        killed.setattr("os.fsync", sys.exit)
        write_bytes(home / "runs" / "first" / "run.json", b"{}")
    (stray,) = (home / "runs" / "first").iterdir()
    players = [home / "notes.tmp", home / ".notes.tmp"]
    for path in players:
        path.touch()
        os.utime(path, (0, 0))
    clear_temporary_files()
    assert stray.exists()
    os.utime(stray, (0, 0))
    clear_temporary_files()
    assert not stray.exists() and all(path.exists() for path in players)


def test_an_engine_goes_once_nothing_has_used_it_for_a_week(tmp_path):
    for name in ("engine-ours", "engine-old", "engine-recent", "other"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "play.nbc").touch()
        if name != "engine-recent":
            os.utime(tmp_path / name, (0, 0))
    clear_unused_engines(tmp_path / "engine-ours")
    assert {path.name for path in tmp_path.iterdir()} == {"engine-ours", "engine-recent", "other"}
