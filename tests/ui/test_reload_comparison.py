"""Tests the Arena's comparison of a reloaded script with its previous version."""

from waizards.levels.file_format import parse_level
from waizards.ui.screens.arena.request import ArenaRequest

CORRIDOR = parse_level("222222222\n241111152\n222222222", "corridor")
SHOOTER, IDLER = "if True Basic Aim", "if True Do Nothing"


def reload_as(open_app, scripts, text):
    game = open_app(ArenaRequest(scripts, CORRIDOR, seed=7))
    scripts[-1].write_text(text)
    game.press("L")
    return game


def test_a_change_is_judged_against_the_opponent_on_screen(open_app, home):
    (target := home / "target.txt").write_text("")
    (mine := home / "mine.txt").write_text(IDLER)
    game = reload_as(open_app, (target, mine), SHOOTER)
    game.wait(lambda: game.sees("Better: the new Mine wins 100% against Target. The old one wins 50%."))


def test_a_script_with_no_opponent_is_judged_against_its_previous_version(open_app, home):
    (mine := home / "mine.txt").write_text(SHOOTER)
    game = reload_as(open_app, (mine,), IDLER)
    game.wait(lambda: game.sees("Worse: the new Mine wins 0% against the previous version."))
