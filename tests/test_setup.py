import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from tools import environment

ROOT = Path(__file__).resolve().parents[1]


@pytest.mark.parametrize(
    ("system", "machine", "minor", "bits", "suits"),
    [
        ("linux", "x86_64", 11, 64, True),
        ("linux", "x86_64", 10, 64, False),
        ("linux", "x86_64", 16, 64, False),
        ("darwin", "arm64", 14, 64, True),
        ("darwin", "x86_64", 14, 64, False),
        ("darwin", "x86_64", 13, 64, True),
        ("win32", "AMD64", 13, 64, True),
        ("win32", "AMD64", 13, 32, False),
    ],
)
def test_an_interpreter_suits_only_if_numba_is_built_for_it(monkeypatch, system, machine, minor, bits, suits):
    python = SimpleNamespace(platform=system, version_info=(3, minor, 1), maxsize=2 ** (bits - 1) - 1)
    monkeypatch.setattr(environment, "sys", python)
    monkeypatch.setattr(environment.platform, "machine", lambda: machine)
    assert environment.has_numba_wheel() == suits


@pytest.mark.skipif(os.name == "nt", reason="the stand-in interpreters are shell scripts")
@pytest.mark.parametrize(
    ("suitable", "status", "words"), [("-3.12", 0, "set up by -3.12"), ("none", 1, "needs a 64-bit Python")]
)
def test_set_up_passes_over_interpreters_that_do_not_suit(tmp_path, suitable, status, words):
    for name, text in {"python3": "exit 1", "py": f'[ "$1" = {suitable} ] && echo "set up by $1"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    command = [shutil.which("sh"), "-euc", '. "$root/tools/setup.sh"; set_up']
    run = subprocess.run(command, env={"PATH": tmp_path, "root": ROOT}, capture_output=True, text=True)
    assert run.returncode == status
    assert words in run.stdout + run.stderr
