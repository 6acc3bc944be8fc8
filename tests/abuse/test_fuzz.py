import pytest

from tests.abuse.fuzz import KINDS, fuzz
from tests.abuse.tiny_generations import shrink_generations

SLOW = {"runs": 4, "campaigns": 20}


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_plays_or_is_refused_with_a_message(kind, home, monkeypatch):
    shrink_generations(monkeypatch)
    assert fuzz(kind, home, SLOW.get(kind, 150)) > 0
