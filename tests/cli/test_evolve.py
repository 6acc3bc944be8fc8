import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from waizards.campaign.rules.minds import stock_mind
from waizards.evolution.run_folder import RunFolder
from waizards.script.syntax.parser import load_script

ROOT = Path(__file__).resolve().parents[2]
CELL = "22222\n23132\n22222"
RUN = "evolve", "--out", "run", "--level", "cell.txt", "--seed", "4", "--jobs", "1"

pytestmark = pytest.mark.usefixtures("short_generations")


def test_a_killed_run_resumes_to_the_same_champion(waizards, tmp_path):
    Path("cell.txt").write_text(CELL)
    command = [sys.executable, "-m", "tests.short_generations", *RUN, "--out", tmp_path / "run"]
    command[command.index("cell.txt")] = tmp_path / "cell.txt"
    with subprocess.Popen([*command, "--generations", "1000"], cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"Breeding")
        assert process.stdout.readline().startswith(b"generation 1 ")
        process.kill()
    last = RunFolder(Path("run")).open().generation + 1
    whole = waizards(*RUN, "--out", "whole", "--generations", last, "--json").json
    assert (whole["generations"], whole["seed"], whole["levels"]) == (last, 4, ["cell"])
    assert "already holds a run" in waizards(*RUN).err
    assert "different --seed" in waizards(*RUN, "--seed", 5, "--resume").err
    resumed = waizards(*RUN, "--generations", last, "--resume")
    champion = Path("run/champion.txt").read_text()
    assert champion == Path(whole["champion"]).read_text()
    assert champion in resumed.out


def test_changed_rules_and_kept_edits_are_named(waizards, home):
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 1\n")
    assert "Changed rules: FIREBALL damage 1" in waizards(*RUN, "--generations", 1, cell=CELL).out
    (home / "spellbook.toml").write_text("[broken")
    Path("run/champion.txt").write_text("# Mine")
    resumed = waizards("evolve", "--out", "run", "--resume", "--generations", 2, "--jobs", 1, "--json")
    (change,), (kept,) = resumed.json["changed_rules"], resumed.json["kept_edits"]
    assert change.startswith("FIREBALL damage 1")
    assert Path(kept).read_text() == "# Mine"
    assert kept in resumed.err


def test_a_unit_keeps_its_loadout(waizards):
    run = waizards(
        "evolve", "--out", "run", "--unit", "archer", "--from", "golem", "--minutes", 1e-6, "--jobs", 1
    )
    assert "the usual Archer mind" in run.out
    assert load_script(Path("run/champion.txt")).loadout == stock_mind("Archer").loadout


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--resume"], "holds no run"),
        (["--minutes", "0"], "--minutes must be above 0"),
        (["--minutes", "nan"], "--minutes must be above 0"),
        (["--from", "kitter"], "did you mean 'kiter'"),
        (["--unit", "Knigt"], "Knight"),
        (["--unit", "Knight", "--level", "duel"], "leave out --level"),
        (["--level", "lonely.txt"], "too few"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(waizards, options, complaint):
    run = waizards("evolve", "--out", "run", *options, lonely="131")
    assert run.status == 2
    assert complaint in run.err
    assert not Path("run").exists()


def test_the_command_that_resumes_a_stopped_run_quotes_its_folder(waizards, monkeypatch):
    monkeypatch.setattr("waizards.evolution.runner.next_generation", Mock(side_effect=KeyboardInterrupt))
    run = waizards("evolve", "--out", "my run", "--level", "duel", "--jobs", 1)
    assert run.status == 130 and 'waizards evolve --out "my run" --resume' in run.out
