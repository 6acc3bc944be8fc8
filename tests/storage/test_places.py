import pytest

from waizards.storage import places
from waizards.storage.files import write_text


def test_a_stored_path_follows_the_home_and_the_game(home, tmp_path, monkeypatch):
    outside = tmp_path / "project/ai/mine.txt"
    write_text(outside, "")
    write_text(tmp_path / "project/campaign/campaign.json", "")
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


@pytest.mark.parametrize("name", ["ai/mine.txt", "runs/run-1/champion.txt", "dropped.txt"])
def test_a_full_path_in_a_copied_home_never_leads_to_the_first_home(name, home, tmp_path):
    write_text(tmp_path / name, "")
    assert places.locate(str(tmp_path / name)) == tmp_path / name
    write_text(tmp_path / "campaign/campaign.json", "")
    assert places.locate(str(tmp_path / name)) == home / name
