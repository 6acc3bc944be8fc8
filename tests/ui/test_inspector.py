"""Tests the inspector, the timeline and the note after a reload, as a player uses them."""

import pygame
import pytest

from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.walking import expand
from waizards.ui.battle.block_layout import lay_out_blocks
from waizards.ui.battle.decision_wording import block_summary
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.workshop.battle_overlays import decision_marks

CORRIDOR = "222222222\n241111152\n222222222"
THINKER = """\
# Comes to nothing until the ultimate is ready.
if True
Ultimate Right
if ENEMY through Right 20 and True
Move Left
if TimeMark1 > 20
Basic Right
"""


@pytest.fixture
def script(home):
    (home / "thinker.txt").write_text(THINKER)
    (home / "target.txt").write_text("")
    return home / "thinker.txt"


@pytest.fixture
def game(open_app, script):
    scripts = script, script.with_name("target.txt")
    game = open_app(ArenaRequest(scripts, parse_level(CORRIDOR, "corridor"), seed=7))
    game.press("Space")
    game.tab.view.playback.seek(0)
    game.click(game.tab.view.playback.field.camera.tile_rect(1, 1).center)
    return game


def point(game, place):
    game.post(pygame.MOUSEMOTION, pos=game.find(place))
    game.step(3, seconds=1)


def test_the_arrows_step_through_the_wizards_decisions(game):
    match = game.tab.view.match
    ticks = [decision.tick for decision in match.fresh_copy().trace() if decision.wizard == 0]
    assert game.sees("No decision yet")
    visited = []
    for key in ["Right"] * 3 + ["Left"] * 4:
        game.press(key)
        visited.append(match.tick)
    assert visited == [*ticks[:3], ticks[1], ticks[0], 0, 0]


def test_it_says_why_an_action_came_to_nothing_and_which_line_decided(game):
    game.press("Right")
    assert game.sees("Do Nothing") and game.sees("Ultimate: ") and game.sees("Comes to nothing")
    game.press(*["Right"] * 3)
    assert game.sees("Basic Right") and game.sees("by line 6")


def test_pointing_at_a_condition_marks_the_tiles_it_looked_at_and_names_the_test_that_failed(game):
    game.press("Right")
    point(game, "ENEMY")
    assert game.sees("“ENEMY through Right 20” was false")
    assert set(game.tab.view.inspector.take_marks()) == {(2, 1), (3, 1), (4, 1)}
    point(game, (0, 0))
    assert not game.tab.view.inspector.take_marks()


def test_a_clicked_block_pauses_the_match_on_the_very_tick_that_it_fires(game):
    playback = game.tab.view.playback
    fires = [
        each.tick for each in playback.match.fresh_copy().trace() if each.wizard == 0 and 6 in each.blocks
    ]
    game.click("TimeMark1")
    playback.speed = 64
    for tick in fires[:2]:
        game.press("Space")
        game.step(3, seconds=0.1)
        assert (playback.paused, playback.match.tick) == (True, tick)
    game.click("TimeMark1")
    game.press("Space")
    game.step(3, seconds=0.1)
    assert not playback.paused


def test_the_timeline_is_dragged_to_either_end(game):
    match, (x, y) = game.tab.view.match, game.find("1x")
    game.drag((x + 200, y), (5000, y))
    assert match.over and match.report().winner == 0
    game.drag((x + 200, y), (0, y))
    assert match.tick == 0


def test_reloading_while_rewound_plays_on_from_there_and_rates_the_new_version(game, script):
    playback = game.tab.view.playback
    playback.seek(9999)
    playback.seek(100)
    script.write_text("if True Do Nothing")
    game.press("L")
    assert (list(playback.match.lineups), playback.match.forecast().wizards[0].dealt) == ([0, 100], 0)
    game.press("Left")
    assert game.sees("Ultimate: ") and 0 < playback.match.tick < 100
    game.wait(lambda: game.sees("Worse"))
    # The new version only draws. The old one wins from the left, and from the right it shoots at the wall.
    assert game.sees("the new Thinker wins 50% against Target. The old one wins 75%.")


def test_edit_opens_the_script_in_the_workshop(game, script, monkeypatch):
    went = []
    monkeypatch.setattr(game.app, "go", lambda request: went.append((request.tab, request.path)))
    game.click("Edit")
    assert went == [("Workshop", script)]


@pytest.mark.parametrize("tab", ["Arena", "Evolve", "Workshop"])
def test_escape_closes_the_inspector_and_not_the_game(open_app, monkeypatch, tab):
    shown, draw = [], BattleView.draw
    monkeypatch.setattr(
        BattleView, "draw", lambda view, *args, **more: (shown.append(view), draw(view, *args, **more))
    )
    game = open_app(tab)
    game.step()
    game.app.ui.focus, view = None, shown[-1]
    view.selected = 0
    game.step()
    game.press("Esc")
    assert (view.selected, game.app.running) == (None, True)


TEAM = """\
States: calm, angry
Memory: seen
Shared: alarm
routine look
  if Target Health > 50  Set seen to seen + 1
  if not (Health < 5 or Mana > 5)  Move Up
end
Wizard: scout
if True  Pick Nearest ENEMY and Call and Set alarm to 7
when angry
  if True  Run look
end
if calm  Become angry and Stop
if not Bleeding  Do Nothing
"""


@pytest.fixture
def team_game(open_app, script):
    script.write_text(TEAM)
    scripts = script, script.with_name("target.txt")
    game = open_app(ArenaRequest(scripts, parse_level(CORRIDOR, "corridor"), seed=7))
    game.press("Space")
    game.tab.view.playback.seek(0)
    game.tab.view.selected = 0
    game.press("Right")
    return game


def summaries(match):
    decision = match.last_decision()
    return {each.block.line: block_summary(decision, each.number, str) for each in decision.blocks}


def test_it_shows_a_members_name_memory_figures_and_target(team_game):
    team_game.press("Right")
    team_game.tab.view.inspector.blocks.wanted = 0  # The list follows the block that decided.
    team_game.step(30)
    for words in ("scout", "State angry", "seen 1", "alarm 7", "Called Target", "Found Target"):
        assert team_game.sees(words), team_game.texts
    blocks = team_game.tab.view.match.program(0).blocks
    assert lay_out_blocks(blocks, "", 40, 0)[3].comment == "routine look"
    assert "Target Health was 100.\nseen was 0." in summaries(team_game.tab.view.match)[5]
    assert team_game.tab.view.playback.target == 1


def test_it_says_why_a_block_was_not_reached_or_did_not_fire(team_game):
    said = summaries(team_game.tab.view.match)
    assert said[5] == "Not reached: line 10 did not fire."
    assert said[14] == "Not reached: a Stop ended the decision before it."
    team_game.press("Right")
    assert summaries(team_game.tab.view.match)[6].startswith("Did not fire: “Mana > 5” was true.")


def test_a_breakpoint_in_a_routine_pauses_and_the_files_lines_light_up(team_game):
    playback = team_game.tab.view.playback
    match, first = playback.match, playback.match.tick
    playback.stops = {(each.path, each.block) for each in match.program(0).blocks if each.block.line == 5}
    team_game.press("Space")
    team_game.step(20, seconds=0.1)
    assert (playback.paused, match.tick) == (True, first + 30)
    margin = decision_marks(match, match.fighter(0).script)
    assert (set(margin.lit), margin.asides[9]) == ({5, 9, 10, 11, 14}, "Found Target")
    assert not decision_marks(match, match.fighter(1).script).lit


def test_a_key_hides_the_names_of_states(team_game):
    def pixels_above_wizard():
        above = team_game.tab.view.playback.field.camera.tile_rect(1, 0)
        return pygame.image.tobytes(team_game.app.ui.surface.subsurface(above), "RGB")

    named = pixels_above_wizard()
    team_game.press("Z")
    assert not team_game.app.settings.state_names and pixels_above_wizard() != named


def test_every_block_is_laid_out_whole_with_its_tests_in_place():
    script = parse(
        "States: a, n\nif a and not n or (n and Health + 1 > Mana)  Move Up and Become n\nelse and a  Stop"
    )
    for columns in range(8, 70):
        first, second = lay_out_blocks(expand(script), "", columns, 999)
        assert [first.text[start:end] for start, end in first.clauses] == [
            "a",
            "not n",
            "n",
            "Health + 1 > Mana",
        ]
        assert second.clauses == [(9, 10)]
        assert "".join("".join(first.text[slice(*row)] for row in first.rows).split()) == "".join(
            first.text.split()
        )
