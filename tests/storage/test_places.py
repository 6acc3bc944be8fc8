import pytest

from waizards.storage import places
from waizards.storage.files import write_text


def test_a_stored_path_follows_the_home_and_the_game(home, tmp_path, monkeypatch):
    outside = tmp_path / "project/ai/mine.txt"
    write_text(outside, "")
    stored = [
        places.from_home(path) for path in (home / "ai/mine.txt", places.RESOURCES / "ai/a.txt", outside)
    ]
    monkeypatch.setenv("WAIZARDS_HOME", str(tmp_path / "moved"))
    monkeypatch.setattr(places, "RESOURCES", tmp_path / "game")
    write_text(own := tmp_path / "moved/ai/mine.txt", "")
    assert list(map(places.locate, stored)) == [own, tmp_path / "game/ai/a.txt", outside]


@pytest.mark.parametrize("old", ["/gone/ai/home/", "C:\\Users\\Ann\\waizards\\"])
def test_a_full_path_from_another_computer_is_found_here(old, home):
    write_text(own := home / "ai/units/knight.txt", "")
    assert places.locate(old + old[-1].join(["ai", "units", "knight.txt"])) == own
    bundled = places.locate(old + old[-1].join(["resources", "ai", "kiter.txt"]))
    assert bundled == places.RESOURCES / "ai/kiter.txt"


def test_a_full_path_in_a_copied_home_leads_to_the_copy(home, tmp_path):
    for folder in (tmp_path, home):
        write_text(folder / "ai/mine.txt", "")
        write_text(folder / "campaign/campaign.json", "")
    assert places.locate(str(tmp_path / "ai/mine.txt")) == home / "ai/mine.txt"
