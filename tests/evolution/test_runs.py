import csv
import json
import socket
from dataclasses import replace

import pytest

from waizards.errors import BadInput
from waizards.evolution import folder as folders
from waizards.evolution.folder import Folder, home_folders, new_folder
from waizards.evolution.history import MOST_POINTS, Point, extended
from waizards.evolution.jobs import Effort, evolve, look_up
from waizards.jobs import executors
from waizards.script.parser import load_script, parse
from waizards.script.tree import Verb

LAST = 3


def bred(path, plan, generations=LAST, jobs=1, cluster=None):
    *_, progress = evolve(Folder(path), plan, Effort(generations, jobs=jobs, cluster=cluster))
    return progress


def contents(path):
    """All of a run's files but for its times."""
    files = {file.relative_to(path): file.read_text() for file in path.rglob("*.txt")}
    rows = [row | {"seconds": ""} for row in csv.DictReader((path / "history.csv").read_text().splitlines())]
    return files, rows, Folder(path).open().population


@pytest.fixture(scope="module")
def finished(tmp_path_factory, plan):
    return bred(tmp_path_factory.mktemp("run"), plan)


def test_an_idler_learns_to_fight(finished):
    assert finished.history[-1].strength > finished.history[0].strength
    assert Verb.BASIC in {block.action.verb for block in parse(finished.champion).blocks}


def test_a_run_leaves_ordinary_scripts_and_a_table(finished):
    folder = finished.folder
    assert folder.champion.read_text() == folder.of_generation(LAST).read_text() == finished.champion
    assert finished.champion.startswith(
        f"# Champion of generation {finished.history[-1].crowned}, bred from idler"
    )
    assert load_script(folder.of_style("FIREBALL")) == parse(finished.styles["FIREBALL"])
    _, rows, _ = contents(folder.path)
    assert [float(row["strength"]) for row in rows] == [point.strength for point in finished.history]
    assert replace(look_up(folder), plan=finished.plan) == finished


def test_several_processes_breed_the_same(finished, plan, tmp_path):
    bred(tmp_path, plan, jobs=2)
    assert contents(tmp_path) == contents(finished.folder.path)


def test_a_cluster_breeds_the_same(finished, plan, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CLUSTER_PATIENCE", 500)
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, processes=False, **loopback) as cluster:
        bred(tmp_path, plan, cluster=cluster.scheduler_address)
    assert contents(tmp_path) == contents(finished.folder.path)


def test_without_a_scheduler_nothing_is_written(plan, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "CLUSTER_PATIENCE", 0.1)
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
    assert look_up(Folder(tmp_path)).generation == 1
    bred(tmp_path, None)
    assert contents(tmp_path) == contents(finished.folder.path)


@pytest.mark.parametrize("name", ["run.json", "champion.txt", "history.csv"])
def test_a_new_run_overwrites_nothing(plan, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BadInput, match="another folder"):
        bred(tmp_path, plan)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_of_two_copies_in_one_folder_the_slower_stops(plan, tmp_path):
    slower = evolve(Folder(tmp_path), plan, Effort(jobs=1))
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
        look_up(Folder(tmp_path))


def test_a_long_history_keeps_an_even_sample():
    history = ()
    for generation in range(1, 3001):
        history = extended(history, Point(generation, 0, 1, 0, 0, {}, {}, {}))
        assert len(history) <= MOST_POINTS + 1
    assert [point.generation for point in history] == [*range(1, 3000, 16), 3000]


def test_runs_in_the_home_get_names_of_their_own(plan, home):
    first = bred(new_folder("../Ice Mage").path, plan, generations=0).folder
    assert first.path.parent == home / "runs"
    assert new_folder("../Ice Mage") != first
    assert home_folders() == [first]
