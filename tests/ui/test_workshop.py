import shutil

import pytest

from tests.ui.layout_check import layout_faults
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.lineup import Fighter
from waizards.sim.script_slot import slot_against
from waizards.storage import places
from waizards.storage.drafts import Draft
from waizards.storage.library import LEVELS, STYLE_NAMES, bundled_styles
from waizards.storage.workshop_state import WorkshopState, load_workshop_state, save_workshop_state
from waizards.ui import theme
from waizards.ui.editor.editor import PAUSE
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.script_diff import difference

CORRIDOR = "2222222\n2411152\n2222222"
IDLER = "# Mine.\nif True\nDo Nothing\n"


@pytest.fixture
def file(home):
    (home / "ai").mkdir()
    (home / "levels").mkdir()
    (home / "levels" / "corridor.txt").write_text(CORRIDOR)
    (home / "ai" / "rival.txt").write_text("if Random < 30 Basic Aim")
    (path := home / "ai" / "mine.txt").write_text(IDLER)
    save_workshop_state(WorkshopState(str(path), ("rival",), "corridor"))
    return path


@pytest.fixture
def game(open_app, file):
    return open_app("Workshop")


def write(game, text, pause=PAUSE):
    """Type at the end of the script, and let that many seconds pass."""
    game.click(game.app.ui.pixel(game.tab.page.document.editor.pane.text_area.centre))
    game.press("Ctrl+End")
    game.type(text)
    game.app.ui.time += pause


def test_an_edit_is_compared_with_the_saved_version_and_no_stale_figure_shows(game, file):
    game.wait(lambda: game.sees("0% won"))
    game.click("Watch a loss")
    game.tab.page.battle.view.playback.speed = 64
    game.wait(lambda: game.sees("lost to"))
    write(game, "if True Basic Aim")
    assert not game.sees("won, of")
    game.wait(lambda: game.sees("Better"))
    game.wait(lambda: game.sees(" beat "))
    game.type(" # Only a comment.")
    assert game.sees("Better")
    game.press("Ctrl+S")
    assert file.read_text() == IDLER + "if True Basic Aim # Only a comment."
    assert not game.sees("Better")


def test_a_paused_decision_is_lit_and_taken_again_by_the_edited_script(game):
    battle = game.tab.page.battle
    game.wait(lambda: battle.marks().lit)
    game.press("Space")
    tick = battle.view.match.tick
    assert battle.marks().lit == {2: theme.GOLD, 3: theme.GOLD}
    write(game, "if True Move Right")
    game.wait(lambda: 4 in battle.marks().lit)
    assert battle.marks().lit == {2: theme.HEALTH, 3: theme.HEALTH, 4: theme.GOLD}
    assert battle.view.match.tick == tick
    battle.view.selected = 1
    game.step(2)
    assert game.sees("Random") and not battle.marks().lit


def test_a_word_is_completed_a_misspelling_mended_and_a_better_word_found(game):
    editor = game.tab.page.document.editor
    write(game, "if Tr")
    game.press("Tab")
    game.type(" Basic Lefft")
    game.wait(lambda: game.sees("did you mean 'Left'"))
    game.click("Fix")
    game.press("Ctrl+T")
    game.wait(lambda: any(text.startswith("+") for text, _ in game.texts))
    game.click("Right")
    assert editor.text == IDLER + "if True Basic Right"
    game.click("Passive2")
    game.click("Mana Star")
    assert editor.text == f"Passive2: MANA_STAR\n{IDLER}if True Basic Right"


def test_an_improvement_changes_the_text_only_once_it_is_accepted(game):
    editor = game.tab.page.document.editor
    write(game, "if True Basic Left")
    game.wait(lambda: editor.script)
    before = editor.text
    game.click("Improve this")
    game.wait(lambda: game.sees("On 7 levels") and game.sees("Here on Corridor"))
    game.click("Several levels")
    game.wait(lambda: game.sees("On Corridor") and not game.sees("Here on"))
    game.wait(lambda: game.sees("best so far") or game.sees("best that it found"))
    assert editor.text == before
    game.press("Enter")
    assert parse(editor.text) != parse(before)
    game.press("Ctrl+Z")
    assert editor.text == before


def test_escape_leaves_the_editor_then_quits_and_the_draft_is_kept(game, file):
    write(game, "if half a thought ")
    game.press("Esc")
    assert game.app.running
    game.press("Esc")
    assert not game.app.running
    assert (Draft(file).text, file.read_text()) == (IDLER + "if half a thought ", IDLER)


def test_a_change_from_outside_is_followed_or_else_asked_about(game, file):
    editor = game.tab.page.document.editor
    file.write_text("# Theirs.\n")
    game.step(2, seconds=1)
    assert editor.text == "# Theirs.\n"
    write(game, "# Mine.")
    file.write_text("# Theirs again.\n")
    game.press("Ctrl+S")
    assert file.read_text() == "# Theirs again.\n"
    game.step(30)
    game.click("Overwrite")
    assert file.read_text() == "# Theirs.\n# Mine."


def test_save_as_makes_a_copy_and_the_page_opens_on_it_next_time(game, file):
    write(game, "# More.")
    game.press("Ctrl+Shift+S", "Enter")
    game.step()
    copy = file.with_name("my_mine.txt")
    assert (file.read_text(), copy.read_text()) == (IDLER, IDLER + "# More.")
    assert load_workshop_state().script == "ai/my_mine.txt"


def test_a_missing_opponent_is_reported_and_the_editor_still_works(open_app, file):
    file.with_name("rival.txt").unlink()
    game = open_app("Workshop")
    write(game, "# More.")
    assert game.sees("no script named 'rival'")
    assert game.tab.page.document.editor.text.endswith("# More.")


def test_an_empty_script_can_be_compared_with_the_saved_one(open_app, file):
    file.write_text("")
    game = open_app("Workshop")
    write(game, "\n")
    game.press("Ctrl+D")
    game.step(30)
    game.click("Revert")
    assert game.tab.page.document.editor.text == ""


def test_a_request_starts_from_its_slots_script_and_is_delivered_saved(open_app, home):
    slot = slot_against(Fighter(parse(IDLER), "rival"), parse_level(CORRIDOR, "corridor"), "Knight")
    path, delivered = home / "ai" / "knight_mind.txt", []
    game = open_app(WorkshopRequest(path, slot, "Knight's board", "Arena", delivered.append))
    assert game.sees("Knight's board")
    write(game, "if True Basic Aim")
    game.click("Back to the Arena")
    assert (delivered, game.app.showing) == ([path], "Arena")
    assert parse(path.read_text()) == parse("if True Basic Aim")


def test_a_difference_goes_block_by_block():
    old = "if True\nMove Up\n\nelse\nDo Nothing\n\nalso\nMove Left"
    new = "if True\nBasic Up\n\nif True\nMove Up\n\nelse\nDo Nothing\n\nalso\nMove Away"
    marked = [sign + line for sign, line in difference(old, new) if line and sign != " "]
    assert marked == ["+if True", "+Basic Up", "-Move Left", "+Move Away"]
    assert "\n".join(line for sign, line in difference(old, new) if sign != "-") == new


def test_a_level_in_a_subfolder_is_not_mistaken_for_its_namesake(game, home):
    (home / "levels" / "more").mkdir()
    (home / "levels" / "more" / "corridor.txt").write_text("3113")
    game.press("V")
    game.app.ui.dialogs[-1].files.reverse()  # Subfolders are listed last, out of sight.
    game.step(2)
    game.click("Corridor (more)")
    assert game.tab.page.matchup.level == parse_level("3113")


def test_paragraphs_that_are_mostly_alike_are_compared_line_by_line():
    old, new = "a\n\nb\nc\nd\n\ne", "b\nc\nD\n\ne"
    assert [sign + line for sign, line in difference(old, new) if line and sign != " "] == ["-a", "-d", "+D"]


def test_the_players_files_do_not_alter_every_style(open_app, file, tmp_path, monkeypatch):
    resources = tmp_path / "resources"
    shutil.copytree(places.RESOURCES, resources)
    monkeypatch.setattr(places, "RESOURCES", resources)
    for path in resources / "ai" / "waizard1.txt", resources / "ai" / "half.txt", file.with_name("kiter.txt"):
        path.write_text("if half a thought")
    save_workshop_state(WorkshopState(str(file), (), "corridor"))
    game = open_app("Workshop")
    game.wait(lambda: game.sees("won, of"))
    assert [slot.opponent_name for slot in game.tab.page.slots] == list(STYLE_NAMES)


def test_changed_rules_are_named_beside_the_figures(game, home):
    assert not game.sees("Changed rules")
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 1\n")
    game.press("L")
    game.step()
    assert game.sees("Changed rules: FIREBALL damage 1")


def test_the_script_and_a_dropped_level_are_found_in_a_copied_home(game, home, monkeypatch):
    game.tab.drop([home / "levels" / "corridor.txt"])
    game.step()
    copy = shutil.copytree(home, home.with_name("copied home"))
    monkeypatch.setenv("WAIZARDS_HOME", str(copy))
    state = load_workshop_state()
    assert places.locate(state.script) == copy / "ai" / "mine.txt"
    assert state.level == str(copy / "levels" / "corridor.txt")


def test_a_bundled_style_reopens_and_stays_the_opponent_of_its_copy(open_app, file):
    kiter = bundled_styles()["kiter"]
    save_workshop_state(WorkshopState(str(file), ("kiter",), "corridor"))
    game = open_app(WorkshopRequest(kiter))
    game.step()
    assert places.locate(load_workshop_state().script) == kiter
    write(game, "if True Do Nothing")
    game.wait(lambda: game.tab.page.document.editor.script)
    game.press("Ctrl+S", "Esc", "L")
    assert load_workshop_state().script == "ai/kiter.txt"
    assert game.tab.page.matchup.paths == [kiter]


PAIR = "Memory: steps\nWizard: scout\nif True Set steps to steps + 1\nWizard: gunner\nif True Basic Aim\n"


def test_the_team_size_follows_the_members_until_the_player_chooses_one(open_app, file):
    file.write_text(PAIR)
    game = open_app("Workshop")
    game.wait(lambda: game.sees("2 v 2") and game.sees("deals 0"))
    assert game.sees("Courtyard") and load_workshop_state().level == "corridor"
    write(game, "Wizard: third if True Move Up")
    game.wait(lambda: game.sees("3 v 3") and game.sees("won, of"))
    game.click("3 v 3")
    game.click("2 v 2")
    game.wait(lambda: game.sees("does not play") and "out" in dict(game.texts))
    assert (load_workshop_state().team_size, load_workshop_state().fits_members) == (2, False)
    game.click("2 v 2")
    game.click("One each")
    assert game.sees("3 v 3")
    game.tab.page.matchup.choose(level="corridor")
    game.step(2)
    assert game.sees("1 v 1") and game.sees("Corridor")


def test_a_team_file_as_the_opponent_sets_the_team_size(open_app, file):
    file.with_name("rival.txt").write_text(PAIR)
    game = open_app("Workshop")
    game.wait(lambda: game.sees("2 v 2") and game.sees("won, of"))
    own, rivals = game.tab.page.battle.view.match.lineup.teams
    assert (len(own), [fighter.script.name for fighter in rivals]) == (2, ["scout", "gunner"])


def test_the_battle_takes_up_an_edited_member_and_keeps_memory(open_app, file):
    file.write_text(PAIR)
    game = open_app("Workshop")
    game.step(30, seconds=0.1)
    battle = game.tab.page.battle
    match = battle.view.match
    game.click("gunner")
    game.press("Space")
    assert set(battle.marks().lit) == {5}
    scout = next(wizard for wizard in range(4) if match.fighter(wizard).script.name == "scout")
    tick, steps = match.tick, match.memory(scout).own["steps"]
    write(game, "when True\nif True Move Up\nend")
    game.wait(lambda: 7 in battle.marks().lit)
    assert (battle.view.match, match.tick, match.memory(scout).own["steps"]) == (match, tick, steps)
    assert steps > 1


def test_the_win_rate_does_not_wait_for_a_pause_but_the_list_of_versions_does(game):
    job = game.tab.page.job
    game.wait(lambda: job.versions)
    write(game, "if True Basic Aim", pause=0)
    game.wait(lambda: job.report)
    assert not job.editor.typing_paused and len(job.versions) == 1
    game.wait(lambda: len(job.versions) == 2)


def test_a_list_of_alternatives_cannot_undo_what_another_editor_saved_meanwhile(game, file):
    game.click("Passive2")
    file.write_text("if True Move Left\n")
    game.step(2, seconds=0.5)
    game.press("Down", "Enter")
    assert game.tab.page.document.editor.text == "if True Move Left\n"


def test_the_names_of_a_battle_and_of_every_level_fit_the_smallest_window(game, file):
    game.tab.page.matchup.choose(level=max(LEVELS.listing(), key=game.app.ui.measure))
    assert not layout_faults(game)
    slot = slot_against(Fighter(parse(IDLER), "rival"), parse_level(CORRIDOR, "crevasse"), "mine")
    game.app.go(WorkshopRequest(file, slot, "Your Necromancer against The Juggernaut", "Campaign"))
    assert not layout_faults(game) and game.sees("Crevasse")
