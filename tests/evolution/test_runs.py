import csv
import json
import shutil
import socket
from dataclasses import replace
from pathlib import Path

import pytest

from tests.short_generations import hand_out_few_tasks
from waizards.errors import BadInput
from waizards.evolution import champion, change_race, families, population, schedule
from waizards.evolution import run_folder as folders
from waizards.evolution.run import MOST_POINTS, HistoryPoint, extended
from waizards.evolution.run_folder import RunFolder, home_folders, new_folder
from waizards.evolution.run_plan import make_plan
from waizards.evolution.runner import RunLimits, evolve, read_progress
from waizards.jobs import executors
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.tree import Verb
from waizards.script.syntax.walking import all_blocks
from waizards.script.tooling.warnings import warnings_for
from waizards.storage import places

LAST = 3


def bred(path, plan, generations=LAST, jobs=1, cluster=None):
    *_, progress = evolve(RunFolder(path), plan, RunLimits(generations, jobs=jobs, cluster=cluster))
    return progress


def contents(path):
    """All of a run's files but for its times."""
    files = {file.relative_to(path): file.read_text() for file in path.rglob("*.txt")}
    rows = [row | {"seconds": ""} for row in csv.DictReader((path / "history.csv").read_text().splitlines())]
    return files, rows, RunFolder(path).open().population


@pytest.fixture(scope="module", autouse=True)
def few_tasks():
    with pytest.MonkeyPatch.context() as patch:
        hand_out_few_tasks(patch)
        yield


@pytest.fixture(scope="module")
def finished(tmp_path_factory, plan):
    return bred(tmp_path_factory.mktemp("run"), plan)


def test_a_mature_run_that_is_resumed_after_each_generation_ends_the_same(tmp_path, plan, monkeypatch):
    for module in families, population, schedule:
        monkeypatch.setattr(module, "FIRST_MATURE", 2)
    monkeypatch.setattr(change_race, "CLEAR_GAIN", 1)  # Every race stalls, so that stalls are saved too.
    monkeypatch.setattr(schedule, "SAMPLES", schedule.ENEMIES)  # A race for each enemy needs its own sample.
    bred(tmp_path / "whole", plan, 6)
    for generation in range(1, 7):
        bred(tmp_path / "parts", plan if generation == 1 else None, generation)
    *_, ended = whole = contents(tmp_path / "whole")
    assert contents(tmp_path / "parts") == whole and any(family.stalls for family in ended.families)


def test_an_idler_learns_to_fight(finished):
    assert finished.history[-1].strength > finished.history[0].strength
    assert Verb.BASIC in {
        action.verb for _, block in all_blocks(parse(finished.champion)) for action in block.actions
    }
    assert warnings_for(parse(finished.champion)) == []


def test_a_run_leaves_ordinary_scripts_and_a_table(finished):
    folder = finished.folder
    assert folder.champion.read_text() == folder.of_generation(LAST).read_text() == finished.champion
    assert finished.champion.startswith(
        f"# Champion of generation {finished.history[-1].crowned}, bred from idler"
    )
    assert load_script(folder.of_style("FIREBALL")) == parse(finished.styles["FIREBALL"])
    _, rows, _ = contents(folder.path)
    assert [float(row["strength"]) for row in rows] == [point.strength for point in finished.history]
    assert replace(read_progress(folder), plan=finished.plan) == finished


def test_several_processes_breed_the_same(finished, plan, tmp_path):
    bred(tmp_path, plan, jobs=2)
    assert contents(tmp_path) == contents(finished.folder.path)


def test_a_team_is_bred_and_resumed_with_members_that_differ_and_keep_to_the_cap(plan, tmp_path):
    hall = parse_level("2222222\n2411152\n2111112\n2411152\n2222222", "hall")
    bred(tmp_path, make_plan(1, [hall], plan.starts, locked=True, team_size=2, most_blocks=2), generations=1)
    assert len(parse(bred(tmp_path, None, generations=2).champion).members) == 2
    members = [
        member for family in RunFolder(tmp_path).open().population.families for member in family.members
    ]
    assert any(member.wizards[0].blocks != member.wizards[1].blocks for member in members)
    assert max(len(wizard.blocks) for member in members for wizard in member.wizards) == 2


def test_a_cluster_breeds_the_same(finished, plan, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CLUSTER_TIMEOUT", 500)
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **loopback) as cluster:
        bred(tmp_path, plan, cluster=cluster.scheduler_address)
    assert contents(tmp_path) == contents(finished.folder.path)


def test_without_a_scheduler_nothing_is_written(plan, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CLUSTER_TIMEOUT", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{silent.getsockname()[1]}", ""):
            with pytest.raises(BadInput, match="no dask scheduler"):
                bred(tmp_path, plan, cluster=address)
    assert not list(tmp_path.iterdir())


def test_a_run_cut_off_while_saving_resumes_to_the_same_end(finished, plan, tmp_path, monkeypatch):
    bred(tmp_path, plan, generations=1)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):

        def cut_off(path, run):
            raise KeyboardInterrupt

        patch.setattr(folders, "save_run", cut_off)
        bred(tmp_path, None)
    assert read_progress(RunFolder(tmp_path)).generation == 1
    bred(tmp_path, None)
    assert contents(tmp_path) == contents(finished.folder.path)


def test_edited_scripts_are_kept_and_the_player_is_told_where(finished, plan, tmp_path):
    folder = bred(tmp_path, plan, generations=1).folder
    edits = {
        folder.champion: b"# Caf\xe9\nif True Move Away",
        folder.of_style("FIREBALL"): "if True".encode("utf-16"),
        folder.of_generation(2): b"# Mine",
    }
    for path, text in edits.items():
        path.write_bytes(text)
    folder.of_generation(1).write_text("# Notes")
    progress = bred(tmp_path, None, generations=2)
    assert {edited: kept.read_bytes() for kept, edited in progress.edits.items()} == edits
    assert f"Your edited champion.txt is kept as {tmp_path / 'edited' / 'champion-1.txt'}" in progress.notices
    folder.champion.write_text("# Again")
    (again,) = bred(tmp_path, None).edits
    assert (again.name, again.read_text()) == ("champion-2.txt", "# Again")
    assert folder.of_generation(1).read_text() == "# Notes"
    assert folder.champion.read_text() == finished.champion


def test_a_run_of_the_first_release_resumes_with_nothing_taken_for_an_edit(tmp_path, short_generations):
    shutil.copytree(Path(__file__).parents[1] / "storage/released/0.1.0/runs/run-1", tmp_path / "run")
    assert bred(tmp_path / "run", None).notices == []
    assert [row["generation"] for row in contents(tmp_path / "run")[1]] == ["1", "2", "3"]


def test_an_edited_table_is_only_added_to(plan, tmp_path, short_generations):
    table = bred(tmp_path, plan, generations=1).folder.table
    table.write_bytes(edited := table.read_bytes() + b"2027,caf\xe9\r\n2")
    bred(tmp_path, None, generations=2)
    assert table.read_bytes().startswith(edited + b"\n2,")


def test_a_table_that_another_program_holds_stops_nothing_and_catches_up(
    finished, plan, tmp_path, monkeypatch
):
    def open_unless_held(path, *arguments, open=Path.open, **options):
        if path.suffix == ".csv":
            raise PermissionError(13, "Access is denied")
        return open(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_unless_held)
        (notice,) = bred(tmp_path, plan).notices
    assert "history.csv: Access is denied" in notice
    assert bred(tmp_path, None).notices == []
    assert contents(tmp_path) == contents(finished.folder.path)


def test_a_run_resumes_in_a_moved_home(finished, plan, home, tmp_path, monkeypatch):
    bred(new_folder().path, plan, generations=1)
    monkeypatch.setenv("WAIZARDS_HOME", str(home.rename(tmp_path / "moved")))
    (folder,) = home_folders()
    bred(folder.path, None)
    assert contents(folder.path) == contents(finished.folder.path)
    assert not home.exists()


def test_a_unit_is_offered_its_strongest_mind_with_a_figure_from_other_matches(plan, tmp_path, monkeypatch):
    strengths = iter([0.51, 0.59, 0.52])
    monkeypatch.setattr(
        "waizards.evolution.population.choose_champion",
        lambda plan, generation, *_: champion.Champion(plan.starts[0].script, generation, 0, next(strengths)),
    )
    monkeypatch.setattr(champion, "MOST_CHAMPIONS", 2)
    bred(tmp_path, replace(plan, unit="Knight", references=plan.starts))
    progress = read_progress(RunFolder(tmp_path))
    # It is the usual mind itself, so from both sides it wins exactly half.
    assert (progress.best.crowned, progress.best.fair_strength) == (2, pytest.approx(0.5))
    assert progress.folder.champion.read_text() == progress.champion
    assert "generation 2," in progress.champion
    assert "50% against the usual Knight mind" in progress.champion
    assert not (tmp_path / "edited").exists()


def test_the_reference_opponents_are_not_altered_by_the_players_files(plan, tmp_path, home, monkeypatch):
    monkeypatch.setattr(places, "RESOURCES", shutil.copytree(places.RESOURCES, tmp_path / "resources"))
    (home / "ai").mkdir()
    for path in (
        places.RESOURCES / "ai/waizard1.txt",
        places.RESOURCES / "ai/new.txt",
        home / "ai/kiter.txt",
    ):
        path.write_text("if")
    assert make_plan(1).references == plan.references


@pytest.mark.parametrize("name", ["run.json", "champion.txt", "history.csv"])
def test_a_new_run_overwrites_nothing(plan, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match="another folder"):
        bred(tmp_path, plan)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_of_two_copies_in_one_folder_the_slower_stops(plan, tmp_path, short_generations):
    slower = evolve(RunFolder(tmp_path), plan, RunLimits(jobs=1))
    next(slower)
    bred(tmp_path, None, generations=1)
    with pytest.raises(BadInput, match="another copy"):
        next(slower)
    assert len(contents(tmp_path)[1]) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda run: run.update(hall=[]),
        lambda run: run.update(history=[]),
        lambda run: run.update(families=[]),
        lambda run: run["families"][0].update(basic="../elsewhere"),
        lambda run: run["families"][0].update(members=["if"]),
        lambda run: run["plan"].update(levels=[]),
        lambda run: run["plan"].update(team_size=3),
        lambda run: run["plan"].update(yardstick=[]),
        lambda run: run["plan"]["stages"][0].update(places=2),
        lambda run: run["plan"]["starts"][0]["loadout"].update(basic="../elsewhere"),
    ],
)
def test_a_damaged_run_is_reported(finished, tmp_path, damage):
    saved = json.loads(finished.folder.state.read_text())
    damage(saved["content"])
    (tmp_path / "run.json").write_text(json.dumps(saved))
    with pytest.raises(BadInput, match=r"run\.json: damaged"):
        read_progress(RunFolder(tmp_path))


def test_a_long_history_keeps_an_even_sample():
    history = ()
    for generation in range(1, 3001):
        history = extended(history, HistoryPoint(generation, 0, 1, 0, 0, {}, {}, {}))
        assert len(history) <= MOST_POINTS + 1
    assert [point.generation for point in history] == [*range(1, 3000, 16), 3000]


def test_runs_in_the_home_get_names_of_their_own(plan, home):
    first = bred(new_folder("../Ice Mage").path, plan, generations=0).folder
    assert first.path.parent == home / "runs"
    assert new_folder("../Ice Mage") != first
    assert home_folders() == [first]
