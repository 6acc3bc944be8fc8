"""Homes as each release left them, by `python -m tools.released_home`. They must open for ever."""

import json
import pkgutil
import re
import shutil
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

import waizards
from waizards.campaign.rules.rounds import fight
from waizards.campaign.saves import load_campaign, load_history, logged_picks
from waizards.evolution.run_folder import home_folders
from waizards.levels.level_document import LevelDocument, last_path
from waizards.sim.replays.file_format import load_replay
from waizards.sim.replays.saved_replays import REPLAYS
from waizards.storage.drafts import Draft
from waizards.storage.formats import Format
from waizards.storage.settings import load_settings
from waizards.storage.workshop_state import load_workshop_state
from waizards.trials.saved_solutions import best_solution
from waizards.trials.trial import find_trial

RELEASES = sorted((Path(__file__).parent / "released").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture(scope="module")
def formats():
    found = {}
    for module in pkgutil.walk_packages(waizards.__path__, "waizards."):
        if "Format(" in Path(module.module_finder.find_spec(module.name).origin).read_text(encoding="utf-8"):
            values = vars(import_module(module.name)).values()
            found |= {value.name: value for value in values if isinstance(value, Format)}
    return found


def stored_in(folder):
    paths = (path for path in folder.rglob("*") if path.suffix in (".json", ".replay"))
    return {path: json.loads(path.read_bytes()) for path in paths}


def holds(now, then):
    """Whether everything that was stored is still there. Fields may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) >= len(then) and all(map(holds, now, then))
    return now == then


def test_every_format_has_a_released_file(formats):
    released = {stored["format"] for release in RELEASES for stored in stored_in(release).values()}
    assert released == formats.keys()


@each_release
def test_no_field_of_a_released_file_is_lost(release, formats):
    for path, stored in stored_in(release).items():
        content = formats[stored["format"]].load(path)
        assert holds(json.loads(msgspec.json.encode(content)), stored["content"]), path
        assert not re.search(r'"(/\w+/\w+/|[A-Z]:\\\\)', path.read_text(encoding="utf-8")), "a machine's path"


@each_release
def test_a_released_home_opens_whole_wherever_it_is_put(release, home):
    shutil.copytree(release, home, dirs_exist_ok=True)
    assert not load_settings().mana_bars
    script = Draft(home / load_workshop_state().script)
    assert script.path.stem == "mine" and script.text == script.saved + "# Not saved yet."
    easel = LevelDocument(last_path())
    assert easel.name == "moat" and easel.draft.unsaved
    assert best_solution(find_trial("first_steps")).blocks == 1
    campaign = load_campaign()
    assert (campaign.seed, campaign.round) == (2, 2) and len(fight(campaign).player_battles) == 2
    assert [run.seed for run in load_history()] == [1]
    assert (
        len(logged_picks())
        == sum(map(len, stored_in(home)[home / "campaign/picks.json"]["content"].values()))
        > 0
    )
    assert [folder.open().generation for folder in home_folders()] == [2]
    assert load_replay(REPLAYS.find("duel")).recorded_match().seed == 1
