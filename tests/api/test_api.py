"""What `import waizards` offers."""

import base64
import csv
import io
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import waizards
from waizards.api import playing, watching
from waizards.cli.main import main
from waizards.levels.level import Level, Tile
from waizards.script.syntax.tree import Action, Block, Script, Verb
from waizards.ui.screens.arena.request import ReplayRequest

SHOOTER, STATUE = "if True Basic Aim", "if True Do Nothing"
HALL = waizards.ParsedLevel("4 1 1 5", "hall")
DUEL = {"level": HALL, "seed": 1}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(capsys, line):
    with pytest.raises(SystemExit) as ended:
        main(line.split())
    return ended.value.code, capsys.readouterr().out


def read_csv(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_importing_loads_nothing_and_every_name_is_there(pytestconfig):
    program = (
        "import sys, waizards; print([name for name in sys.modules if 'waizards' in name or name == 'numpy'])"
    )
    assert subprocess.check_output(
        [sys.executable, "-c", program], cwd=pytestconfig.rootpath, text=True
    ).split() == ["['waizards']"]
    assert sorted(name for names in waizards._NAMES_BY_MODULE.values() for name in names) == waizards.__all__
    assert all(getattr(waizards, name).__doc__ for name in dir(waizards))
    assert not hasattr(waizards, "plays")


def test_play_gives_what_the_command_prints(capsys, monkeypatch):
    line = "match kiter brawler --level shrines_keep --team-size 2 --matches 5 --seed 3"
    result = waizards.play("kiter", "brawler", level="shrines_keep", team_size=2, matches=np.int64(5), seed=3)
    printed = json.loads(command(capsys, f"{line} --json")[1])
    assert printed == result.as_dict() | {"elapsed_seconds": printed["elapsed_seconds"]}
    assert command(capsys, f"{line} --csv a.csv")[1].split("Played")[0] == str(result).split("Played")[0]
    monkeypatch.setenv("FORCE_COLOR", "1")  # As in a notebook.
    assert "\x1b" not in str(result)
    written = [
        {key: "" if value is None else str(value) for key, value in row.items()} for row in result.rows
    ]
    assert read_csv("a.csv") == written
    assert [
        sum(row["won"] for row in result.rows if row["team"] == team) / 2 for team in (0, 1)
    ] == result.wins
    assert np.mean([row["score"] for row in result.rows if row["team"] == 0]) == result.mean_scores[0]


def test_a_name_a_path_and_a_text_are_the_same_script():
    Path("mine.txt").write_text(SHOOTER)
    ways = "mine.txt", Path("mine.txt"), waizards.parse(SHOOTER, "mine")
    first, *others = (waizards.play(each, "kiter", matches=3, **DUEL) for each in ways)
    assert others == [first, first]


def test_rows_say_how_each_wizard_fared():
    rows = waizards.play(waizards.parse(STATUE), waizards.parse(SHOOTER), matches=2, **DUEL).rows
    keys = "match", "side", "script", "won", "kills", "deaths", "died_of"
    assert [[row[key] for key in keys] for row in rows] == [
        each
        for number in (0, 1)
        for each in (
            [number, number, "script", False, 0, 1, "FIREBALL"],
            [number, number, "script (2)", True, 1, 0, ""],
        )
    ]
    loser, winner = rows[:2]
    assert (loser["died_at"], loser["health"], winner["died_at"]) == (loser["seconds"], 0, None)
    assert loser["taken"] == winner["dealt"] >= winner["health"] > 0


def test_rows_that_were_too_many_to_keep_are_played_again(monkeypatch):
    kept = waizards.play("kiter", "brawler", matches=5, **DUEL)
    monkeypatch.setattr(playing, "MOST_ROWS_KEPT", 9)
    dropped = pickle.loads(pickle.dumps(waizards.play("kiter", "brawler", matches=5, **DUEL)))
    assert (dropped._kept, dropped.rows) == ([], kept.rows)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @x", "' @x"),
        ("\t-2", "' -2"),
        ("a;+1", "a;'+1"),
        ('<b>é, "x"\n$y$', '<b>é, "x" $y$'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet_and_in_a_notebook(name, cell):
    scripts = waizards.parse(SHOOTER, name), waizards.parse(STATUE, "<script>")
    for result in (waizards.play(*scripts, **DUEL), waizards.tournament(*scripts, levels=HALL, matches=1)):
        Path("a.csv").unlink(missing_ok=True)
        result.save_csv("a.csv")
        assert read_csv("a.csv")[0]["script"] == cell
        html = result._repr_html_()
        assert set(re.findall(r"<(\w+)", html)) == {"div", "table", "thead", "tbody", "tr", "th", "td"}
        assert "&lt;script&gt;" in html


@pytest.mark.parametrize(
    "line", ["match kiter --seconds 1", "tournament kiter golem --level duel --matches 1"]
)
def test_a_table_replaces_only_one_of_its_own_kind(line, capsys):
    Path("level.csv").write_text("3,1,3")
    assert command(capsys, f"{line} --csv level.csv") == (2, "")
    assert Path("level.csv").read_text() == "3,1,3"
    assert [command(capsys, f"{line} --csv a.csv")[0] for _ in range(2)] == [0, 0]


def test_a_tournaments_rows_end_with_those_that_forfeit():
    Path("class").mkdir()
    for name, text in {"statue": "", "broken": "if"}.items():
        Path(f"class/{name}.txt").write_text(text)
    with pytest.warns(UserWarning, match="Forfeits: .*broken"):
        result = waizards.tournament("class", waizards.parse(SHOOTER), levels=[HALL], matches=2)
    result.save_csv("a.csv")
    assert [
        (row["place"], row["script"], row["wins"], row["against_2"], bool(row["error"]))
        for row in read_csv("a.csv")
    ] == [
        ("1", "script", "4", "1.0", False),
        ("2", "statue", "0", "", False),
        ("", "broken", "", "", True),
    ]


def test_a_scripts_warnings_are_pythons():
    with pytest.warns(UserWarning, match="^mine:1:"):
        waizards.play(waizards.parse("if Health > 100 Move Up", "mine"), seconds=1)


def test_a_recording_is_the_match_that_was_played_and_shows_as_an_animation():
    options = DUEL | {"seconds": 0.6}
    recording = waizards.record("kiter", "brawler", **options)
    result = waizards.play("kiter", "brawler", **options)
    recording.save("a.replay")
    assert waizards.load_replay("a.replay") == result.record() == recording
    assert (recording.digest, recording.winner, recording.seconds) == (result.digest, None, 0.6)
    (data,) = re.findall(r'base64,(.*)"', recording._repr_html_())
    assert Image.open(io.BytesIO(base64.b64decode(data))).n_frames > 10


def test_the_window_is_given_files_for_what_had_none(monkeypatch, home):
    opened = []

    def open_window(request):
        opened.append(waizards.load_replay(request.path) if isinstance(request, ReplayRequest) else request)

    monkeypatch.setattr(watching, "open_window", open_window)
    waizards.watch(waizards.parse(SHOOTER, "../Mine"), "kiter", **DUEL)
    waizards.watch(recording := waizards.record("kiter", seconds=1))
    assert (opened[0].scripts[0], opened[0].seed, opened[1]) == (home / "ai/mine.txt", 1, recording)
    assert opened[0].scripts[0].read_text() == SHOOTER


def test_workers_do_not_run_a_script_that_has_no_guard(pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    Path("program.py").write_text(
        "from waizards.jobs.executors import main_script_hidden, processes\n"
        "print('start', flush=True)\n"
        "with main_script_hidden(), processes(1) as pool:\n"
        "    print(pool.submit(abs, -1).result())\n"
        "print(__file__[-10:])\n"
    )
    assert subprocess.check_output([sys.executable, "program.py"], text=True).split() == [
        "start",
        "1",
        "program.py",
    ]


def forged(**fields):
    script = waizards.parse("")
    vars(script).update(fields)
    return script


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: waizards.play(), "`scripts` is empty"),
        (lambda: waizards.play(["kiter", "golem"]), "`scripts` must be"),
        (lambda: waizards.play("a\0b"), "`scripts` must be"),
        (lambda: waizards.play(Script(blocks=(Block(None, (Action(Verb.MOVE, 99),)),))), "`scripts` must be"),
        (lambda: waizards.play(forged(text=Script())), "`text` must be a string"),
        (lambda: waizards.play(forged(text="if True Move 99")), "script:1:14"),
        (lambda: waizards.play(forged(name="x" * 2000)), "`name` must be"),
        (lambda: waizards.play("kiter", level=Level(((Tile.SPAWN,) * 999,))), "`level` must be"),
        (lambda: waizards.play("kiter", level=waizards.ParsedLevel("3" * 999)), "too many columns"),
        (lambda: waizards.play("kiter", matches=0), "`matches` must be a whole number from 1 to 10,000,000"),
        (lambda: waizards.play("kiter", matches=2.0), "`matches` must be"),
        (lambda: waizards.play("kiter", team_size="3"), "`team_size` must be a whole number, not '3'"),
        (lambda: waizards.play("kiter", team_size=-1), "a team size of -1"),
        (lambda: waizards.play("kiter", seed=0.5), "`seed` must be"),
        (lambda: waizards.play("kiter", seconds=float("nan")), "`seconds` must be above 0"),
        (lambda: waizards.play("kiter", jobs=0), "`jobs` must be"),
        (lambda: waizards.play("kiter", seconds=1).record(1), "`match` must be"),
        (lambda: waizards.play("kiter", seconds=1).save_csv(None), "`path` must be"),
        (lambda: waizards.parse(b"if"), "`text` must be"),
        (lambda: waizards.parse_level("1 1"), "level:1:1: the level has no spawn"),
        (lambda: waizards.record("kiter", seconds=1).save_gif("a.gif", width=5), "`width` must be"),
        (lambda: waizards.watch(waizards.record("kiter", seconds=1), seed=1), "watch alone"),
        (lambda: waizards.tournament("kiter", "golem", levels=[3]), "`levels` must be"),
        (lambda: waizards.evolve("run", starts=[3]), "`starts` must be"),
        (lambda: waizards.evolve("run", generations=0), "`generations` must be"),
        (lambda: waizards.coach_replay("a.replay", team=-1), "`team` must be"),
        (lambda: waizards.advise(gold=-1, shop="Mage"), "`gold` must be"),
        (lambda: waizards.advise(gold=1, shop=[]), "`shop` takes 1 to 3"),
        (lambda: waizards.advise(gold=1, shop="Mage", outlook="best"), "`outlook` must be"),
    ],
)
def test_a_wrong_argument_is_named(call, complaint):
    with pytest.raises(waizards.BadInput, match=re.escape(complaint)):
        call()
    assert not list(Path().iterdir())
