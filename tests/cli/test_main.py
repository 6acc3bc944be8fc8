import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core

from waizards.cli.main import main


def test_wildcards_are_expanded_on_windows_where_no_shell_does_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("one.txt", "two.txt"):
        Path(name).write_text("if True Basic Aim")
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["waizards", "check", "*.txt"])
    with pytest.raises(SystemExit) as ended:
        main()
    assert (ended.value.code, capsys.readouterr().out.count(": ok")) == (0, 2)


def test_a_command_runs_without_a_console(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit) as ended:
        main(["match", "kiter", "brawler", "--level", "duel", "--matches", "2"])
    assert ended.value.code == 0
    assert not sys.stderr.isatty()
