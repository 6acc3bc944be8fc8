import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from waizards.sim.replays.file_format import load_replay, save_replay

FILE = Path("duel.replay")


@pytest.fixture
def digest(waizards):
    arguments = ["--level", "duel", "--seed", 1, "--seconds", 3, "--record", FILE, "--json"]
    return waizards("match", "waizard1", *arguments).json["digest"]


def test_verifying_gives_the_matchs_digest(waizards, digest):
    assert waizards("replay", FILE, "--verify", "--json").json["digest"] == digest
    assert digest in waizards("replay", FILE, "--verify").out


def test_a_replay_from_other_rules_is_not_verified_but_still_makes_a_gif(waizards, digest):
    save_replay(FILE, replace(load_replay(FILE), digest=digest[::-1]))
    run = waizards("replay", FILE, "--verify")
    assert (run.status, run.out, "play it differently" in run.err) == (2, "", True)
    assert waizards("replay", FILE, "--gif", "a.gif", "--from", 1, "--to", 2, "--width", 200).status == 0
    with Image.open("a.gif") as gif:
        first = gif.convert("RGB")
        gif.seek(gif.n_frames - 1)
        assert (gif.width, gif.n_frames, gif.info["duration"]) == (200, 20, 50)
        assert ImageChops.difference(first, gif.convert("RGB")).getbbox()


def test_a_gif_needs_neither_a_display_nor_the_engine(digest, pytestconfig, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    program = "import sys; sys.modules['numba'] = None; from waizards.cli.main import main; main()"
    arguments = ["replay", FILE, "--gif", "a.gif", "--to", "0.2", "--json"]
    assert subprocess.check_output([sys.executable, "-c", program, *arguments]).startswith(b'{"level"')


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["gone.replay", "--verify"], "no replay named"),
        (["cut.replay"], "damaged"),
        ([FILE, "--gif", "a.gif", "--from", 60], "between 0 and 3.0 s"),
        ([FILE, "--gif", "a.gif", "--from", 2, "--to", 1], "start before it ends"),
        ([FILE, "--gif", "a.gif", "--to", "nan"], "start before it ends"),
        ([FILE, "--gif", FILE], "not a GIF"),
        ([FILE, "--to", 2], "go with --gif"),
        ([FILE, "--json"], "goes with --verify"),
    ],
)
def test_bad_input_gets_a_clear_message(waizards, digest, arguments, complaint):
    Path("cut.replay").write_bytes(FILE.read_bytes()[:-20])
    run = waizards("replay", *arguments)
    assert (run.status, complaint in run.err, Path("a.gif").exists()) == (2, True, False)


@pytest.mark.parametrize("seed", [-5, 10**30, -(10**30)])
def test_any_seed_can_be_recorded(waizards, seed):
    played = waizards("match", "waizard1", "--seed", seed, "--seconds", 3, "--record", FILE, "--json")
    assert waizards("replay", FILE, "--verify", "--json").json["digest"] == played.json["digest"]


def test_a_tilde_is_the_users_folder_in_every_path(waizards, home, monkeypatch):
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    assert waizards("match", "waizard1", "--seconds", 1, "--record=~/a.replay").status == 0
    assert waizards("replay", "~/a.replay", "--gif=~/a.gif", "--to", 0.2).status == 0
    assert (home / "a.gif").exists()
    assert waizards("evolve", "--out=~no-such-user/run", "--resume").status == 2


@pytest.mark.parametrize("command", ["replay duel.replay --to 0.2 --gif", "match kiter --seconds 1 --record"])
def test_an_output_replaces_only_a_file_of_its_own_kind(waizards, digest, command):
    run = waizards(*command.split(), "mine.txt", mine="if True Move Up")
    assert (run.status, "so it is kept" in run.err) == (2, True)
    assert [path.read_text() for path in Path().glob("mine*")] == ["if True Move Up"]
    assert [waizards(*command.split(), "output").status for _ in range(2)] == [0, 0]
    assert len(list(Path().glob("output*"))) == 1


def test_a_replay_names_the_rules_that_it_was_played_by(waizards, digest, home):
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 5")
    assert waizards("replay", FILE, "--verify", "--json").json["changed_rules"] == []
    waizards("match", "kiter", "--seconds", 1, "--record", FILE)
    (home / "spellbook.toml").unlink()
    change = "FIREBALL damage 5 (was 40)"
    assert waizards("replay", FILE, "--verify", "--json").json["changed_rules"] == [change]
    assert change in waizards("replay", FILE, "--gif", "a.gif", "--to", 0.2).out
