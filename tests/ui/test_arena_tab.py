import math
import random

import pygame
import pytest
from msgspec.structs import replace

from tests.scenes import Scene
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, line_up, load_fighters
from waizards.sim.match import Match
from waizards.storage.workshop_state import load_workshop_state
from waizards.ui.battle.wording import team_name
from waizards.ui.screens.arena.request import FIRST_EDIT, ArenaRequest, opening_request
from waizards.ui.watched_script import WatchedScript
from waizards.ui.widgets.cached_layer import CachedLayer
from waizards.ui.window import first_size

CORRIDOR = "2222222\n2311132\n2222222"
IS_SAME = CachedLayer._is_same  # The fixture turns it off.
SHOOTER = "if True Basic Aim"


@pytest.fixture
def scripts(home):
    (home / "ai").mkdir()
    paths = home / "ai" / "a_shooter.txt", home / "ai" / "a_target.txt"
    for path, text in zip(paths, (SHOOTER, "if True Do Nothing"), strict=True):
        path.write_text(text)
    return paths


@pytest.fixture
def game(open_app, scripts):
    return open_app(ArenaRequest(scripts, parse_level(CORRIDOR, "corridor"), seed=7))


def finish(game):
    game.tab.view.playback.speed = 64
    while not game.sees("Victory"):
        game.step(seconds=0.1)


def test_pause_freezes_the_picture_and_stops_drawing_and_a_step_is_one_tick(game):
    game.press("Space")
    game.step(3)
    tick, picture = game.tab.view.match.tick, pygame.image.tobytes(game.app.ui.surface, "RGB")
    game.step(seconds=5)
    assert pygame.image.tobytes(game.app.ui.surface, "RGB") == picture
    assert not game.app.ui.moving
    game.press(".")
    assert game.tab.view.match.tick == tick + 1


def test_speed_runs_from_a_quarter_to_64_and_never_changes_the_match(game):
    game.press(*"---")
    assert game.sees("0.25x")
    game.press(*"+" * 9)
    assert game.sees("64x")
    finish(game)
    unwatched = Match(game.tab.view.match.lineup, 7)
    unwatched.seek(10_000)
    assert game.tab.view.match.report() == unwatched.report()


def test_r_plays_the_same_seed_again_and_n_another(game):
    game.step(10)
    game.press("R")
    assert (game.tab.view.match.seed, game.tab.view.match.tick < 5) == (7, True)
    game.press("N")
    assert game.tab.view.match.seed != 7


def test_the_result_is_shown_and_the_next_match_waits_only_for_a_selected_wizard(game):
    finish(game)
    assert game.sees("Victory for A Shooter") and game.sees("Fireball")
    finished = game.tab.view.match
    game.tab.view.selected = 0
    game.step(65, seconds=0.1)
    assert game.tab.view.match is finished
    game.tab.view.selected = None
    game.step(65, seconds=0.1)
    assert game.tab.view.match is not finished


def test_clicking_a_wizard_shows_its_loadout_and_script(game, scripts):
    view = game.tab.view
    target = [player.name for player in view.match.scene.players].index("a_target")
    wizard = view.playback.frame.wizards[target]
    game.click(view.playback.field.camera.tile_rect(round(wizard.x), round(wizard.y)).center)
    assert view.selected == target
    assert game.sees("a_target.txt") and game.sees("Do Nothing")


def test_a_change_on_disk_is_hinted_at_and_waits_for_l(game, scripts):
    scripts[0].write_text("Basic: SNIPE\n" + SHOOTER)
    game.press("N")
    assert game.sees("a_shooter.txt has changed")
    assert game.tab.view.match.lineup.teams[0][0].script.loadout.basic == "FIREBALL"
    game.click("reload")
    assert game.tab.view.match.lineup.teams[0][0].script.loadout.basic == "SNIPE"
    assert not game.sees("has changed")


def test_dropped_files_are_loaded_and_bad_ones_refused(game, tmp_path):
    for name, text in {"pit.txt": "3113", "new.txt": SHOOTER, "bad.txt": "if Wrong"}.items():
        (tmp_path / name).write_text(text)
    game.drop(tmp_path / "pit.txt", tmp_path / "new.txt")
    match = game.tab.view.match
    assert match.lineup.level.name == "pit"
    assert [fighter.name for fighter in match.lineup.fighters] == ["new", "a_target"]
    for path in (tmp_path / "bad.txt", tmp_path / "gone.txt"):
        game.drop(path)
        assert game.tab.view.match is match and game.sees(path.name)


def test_the_level_picker_finds_new_files_and_survives_broken_ones(game, home):
    (home / "levels").mkdir()
    (home / "levels" / "a_pit.txt").write_text("3113")
    (home / "levels" / "a_wreck.txt").write_text("39")
    game.press("V")
    game.click("A Wreck")
    game.click("A Pit")
    assert (game.tab.level.name, game.app.ui.dialogs) == ("a_pit", [])


def test_the_line_up_picker_starts_a_match(game):
    game.press("U")
    for label in ("Clear", "A Shooter", "A Shooter", "Fight"):
        game.click(label)
    assert [fighter.name for fighter in game.tab.view.match.lineup.fighters] == ["a_shooter", "a_shooter (2)"]


def test_a_tournament_shows_its_standings_and_a_pairing_can_be_watched(game):
    before = game.tab.view.match
    game.press("U")
    game.click("Tournament")
    game.wait(lambda: game.sees("Rating"))
    assert game.sees("100%")
    game.click("100")
    assert game.tab.view.match is not before and not game.app.ui.dialogs


def test_a_broken_first_script_opens_the_window_and_says_why(open_app, scripts):
    scripts[0].write_text("if True Move Foward")
    assert open_app(ArenaRequest(scripts)).sees("Line 1: unknown direction")


def test_random_keys_and_clicks_break_nothing(game):
    rng, way_out = random.Random(1), game.find("quit")
    keys = [*"HMLRNVUOB,.-+", "Space", "Enter", "F1", "F10", "Left", "Right", "Down"]
    for _ in range(80):
        if rng.random() < 0.4:
            game.press(rng.choice(keys))
        elif game.app.ui.dialogs and rng.random() < 0.3:
            game.press("Esc")
        else:
            game.click(rng.choice([place for _, place in game.texts if math.dist(place, way_out) > 64]))
    assert game.app.running


def test_escape_closes_the_inspector_and_then_the_result_before_it_quits(game):
    finish(game)
    game.tab.view.selected = 0
    game.press("Esc")
    assert (game.tab.view.selected, game.sees("Victory"), game.app.running) == (None, True, True)
    game.press("Esc")
    assert (game.sees("Victory"), game.app.running) == (False, True)
    game.press("Esc")
    assert not game.app.running


def test_changed_rules_are_named_in_the_battle_the_result_and_the_standings(game, home):
    assert not game.sees("Changed rules")
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 50")
    game.press("N")
    assert game.sees("Changed rules")
    game.press("U")
    game.click("Tournament")
    game.wait(lambda: game.sees("Rating"))
    assert game.sees("FIREBALL damage 50 (was 40)")
    game.press("Esc", "Esc")
    finish(game)
    assert game.sees("FIREBALL damage 50 (was 40)")


@pytest.mark.parametrize(
    ("drawing", "names"),
    [("A.B", ["Blue Night Watch", "Orange Night Watch"]), ("A.B.C", ["Aldric", "Belwen", "Corvin"])],
)
def test_teams_that_run_one_script_are_told_apart_by_name(drawing, names):
    scene = Scene(drawing).match.scene
    scene = replace(scene, players=tuple(replace(each, name="night_watch") for each in scene.players))
    assert [team_name(scene, team) for team in range(len(names))] == names


def test_the_seed_and_the_scripts_path_are_one_hover_away(game, scripts):
    game.press("Space")
    for place, hidden in ("0:00", "Seed 7"), ("a_shooter.txt", "Click to copy"):
        assert not game.sees(hidden) and not game.sees(str(scripts[0].parent))
        game.post(pygame.MOUSEMOTION, pos=game.find(place))
        game.step(2, seconds=1)
        assert game.sees(hidden)
    assert str(scripts[0]) in "".join(text for text, _ in game.texts)


def test_the_last_blow_is_slow_and_comes_before_the_result(game):
    playback = game.tab.view.playback
    playback.seek(playback.forecast.ticks - 5)
    game.step(10)
    assert not playback.source.over
    game.step(10)
    assert playback.source.over and not game.sees("Victory")


def test_panels_from_kept_pictures_look_as_if_drawn_afresh(game, monkeypatch, scripts):
    def side_panel(is_same):
        monkeypatch.setattr(CachedLayer, "_is_same", is_same)
        game.step(4, seconds=0.1)
        return pygame.image.tobytes(game.app.ui.surface.subsurface(680, 100, 344, 580), "RGB")

    game.press("Space")
    seen, view = set(), game.tab.view
    for change in (
        lambda: None,
        lambda: view.playback.seek(10_000),
        lambda: (scripts[0].write_text("# New.\n" + SHOOTER), game.tab.files[0].reload()),
    ):
        side_panel(IS_SAME)
        change()
        seen.add(kept := side_panel(IS_SAME))
        assert not game.sees("Click a wizard to see it think")
        assert kept == side_panel(lambda *_: False)
    assert len(seen) == 3


def test_the_first_edit_turns_the_opening_match():
    request = opening_request()
    first, rival = load_fighters(request.scripts)
    edited = Fighter(parse(first.script.source.text.replace(FIRST_EDIT, "")))
    series = [MatchSeries(line_up(request.level, [own, rival]), 1, 60) for own in (first, edited)]
    before, after = ((each.winners == 0).mean() for each in play(series))
    assert before < 0.2 and after > 0.6


def test_a_large_desktop_opens_a_large_window():
    assert (first_size((1920, 1080)), first_size((1366, 768))) == ([1536, 864], [1280, 720])


def test_the_first_edit_is_one_key_and_leads_back_to_the_opening_match(open_app, home):
    (home / "ai").mkdir()
    opening = opening_request(seed=7)
    (own := home / "ai" / "waizard1.txt").write_text(opening.scripts[0].read_text())
    game = open_app(ArenaRequest((own, opening.scripts[1]), opening.level, seed=7))
    game.press("E")
    game.step(2)
    assert game.sees("Against Ambush")
    assert game.sees(f"Delete “{FIRST_EDIT}”")
    assert game.sees("Throw fire at whoever")  # The editor has scrolled there.
    game.press("Delete")
    game.step()
    assert game.sees("Now click Back to the Arena")
    game.click("Back to the Arena")
    assert own.read_text() == opening.scripts[0].read_text().replace(FIRST_EDIT, "")
    assert (game.app.showing, game.tab.level, game.tab.view.match.seed) == ("Arena", opening.level, 7)
    game.click("Got it")
    assert game.sees("Learn by playing")  # The tip about the edit is left out.


def test_a_script_comes_back_from_the_workshop_to_its_own_side_and_is_compared(game):
    game.click("A Target")
    game.press("E")
    game.step(2)
    assert game.sees("Against A Shooter")
    assert load_workshop_state().script.endswith("a_target.txt")
    game.tab.page.document.editor.buffer.rewrite(SHOOTER)
    game.click("Back to the Arena")
    assert [team[0].script for team in game.tab.view.match.lineup.teams] == [parse(SHOOTER)] * 2
    assert game.tab.side.comparison.name == "A Target"


@pytest.mark.parametrize(
    ("comment", "summary"),
    [
        ("# The Sentry\n# Walks to the\n# middle. It waits.", "Walks to the middle."),
        ("# Bites once.\n# Then it hides.", "Bites once."),
        ("# The Sentry", "The Sentry"),
        ("", ""),
    ],
)
def test_a_scripts_summary_passes_over_a_title(scripts, comment, summary):
    scripts[0].write_text(f"{comment}\n{SHOOTER}")
    assert WatchedScript(scripts[0]).summary == summary
