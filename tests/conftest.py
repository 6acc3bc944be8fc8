from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test has an empty home of its own. Compiled code stays in the shared cache."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("WAIZARDS_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def classic():
    """The folder of the 2016 game's scripts and levels, where it lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "classic"
    if not folder.is_dir():
        pytest.skip("the 2016 game's files are not here")
    return folder
