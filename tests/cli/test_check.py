import subprocess
import sys

from waizards.storage import places
from waizards.storage.library import LEVELS, SCRIPTS


def test_the_2016_games_files_pass(waizards, classic):
    run = waizards("check", "--json", *sorted(classic.glob("*/*.txt")))
    assert run.status == 0
    assert [file["kind"] for file in run.json["files"]] == ["script"] * 2 + ["level"] * 4


def test_bundled_files_pass_without_a_warning(waizards):
    run = waizards("check", *SCRIPTS.listing().values(), *LEVELS.listing().values())
    assert run.status == 0
    assert "warning" not in run.out


def test_a_warning_is_shown_and_passes(waizards):
    run = waizards("check", "a.txt", a="also Move Up")
    assert run.status == 0
    assert run.out.startswith("a.txt:1:1: warning: 'also' has no block above it")


def test_every_file_is_checked_and_errors_go_to_standard_error(waizards):
    run = waizards("check", "a.txt", "b.txt", "c.txt", "box", a="if True\nMove Foward", b="1 3\n1")
    assert run.status == 2
    assert run.err.startswith(
        "a.txt:2:6: unknown direction 'Foward'; did you mean 'Forward'?\n"
        "    Move Foward\n"
        "         ^^^^^^\n"
        "b.txt:2:1: this row is too short"
    )
    assert "no script named 'c'" in run.err
    assert "ok, a level of 30 by 16" in run.out


def test_json_says_where_the_error_is(waizards):
    run = waizards("check", "a.txt", "--json", a="if True\nMove Foward")
    [error] = run.json["files"][0]["errors"]
    assert (run.status, run.json["ok"]) == (2, False)
    assert (error["line"], error["column"], error["length"]) == (2, 6, 6)


def test_a_script_cannot_send_codes_to_the_terminal(waizards):
    run = waizards("check", "a.txt", "\x1b[2J.txt", a="if \x1b]0;title\x07")
    assert run.status == 2
    assert run.err.replace("\n", "").isprintable()


def test_check_loads_neither_the_engine_nor_the_window():
    command = [sys.executable, "-X", "importtime", "-m", "waizards", "check", "waizard1"]
    run = subprocess.run(command, cwd=places.RESOURCES.parent, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "waizards.script.syntax.parser" in loaded
    assert not loaded & {"numba", "numpy", "pygame", "rich"}


def test_a_misspelled_name_gets_the_nearest(waizards):
    run = waizards("check", "waizrd1", "level_bx")
    assert "did you mean 'waizard1'?" in run.err
    assert "did you mean 'level_box'?" in run.err


def test_a_folder_is_checked_file_by_file(waizards):
    run = waizards("check", ".", "--json", a="if Tru", b="3 1 3", c="Move")
    verdicts = [(file["file"], file["ok"]) for file in run.json["files"]]
    assert (run.status, verdicts) == (2, [("a.txt", False), ("b.txt", True), ("c.txt", False)])


def test_a_line_separator_ends_a_comment(waizards, tmp_path):
    (tmp_path / "a.txt").write_bytes("# mine\u2028if True Move Up".encode())
    assert "a script of 1 block" in waizards("check", tmp_path / "a.txt").out


def test_an_empty_file_is_called_empty(waizards):
    assert waizards("check", "a.txt", a="\n").out == "a.txt: ok, but the file is empty\n"
