import json
from pathlib import Path
from typing import NamedTuple

import pytest

from waizards.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def waizards(capsys, tmp_path, monkeypatch):
    """Runs the program in an empty folder, after writing each keyword there as NAME.txt."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            Path(f"{name}.txt").write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Run(ended.value.code, *capsys.readouterr())

    return run
