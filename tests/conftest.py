from pathlib import Path

import pytest

from tests.short_generations import shorten_generations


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


@pytest.fixture
def short_generations(monkeypatch):
    shorten_generations(monkeypatch)


@pytest.fixture
def short_coaching(monkeypatch):
    """Make the coach's searches far smaller, for tests that are not about how much it finds."""
    monkeypatch.setattr("waizards.analysis.coach.blame.PLAY_OUTS", 2000)
    monkeypatch.setattr("waizards.analysis.coach.mistakes.MOST_PLAY_OUTS", 1500)
    monkeypatch.setattr("waizards.analysis.coach.evidence.MATCHES", 12)
    monkeypatch.setattr("waizards.analysis.coach.lessons.PROPOSALS", 20)
    monkeypatch.setattr("waizards.analysis.coach.lessons.SHOWING_MATCHES", 1000)
