import pygame

from waizards.script.syntax.parser import parse
from waizards.storage.workshop_state import WorkshopState, save_workshop_state

PAIR = "States: calm, angry\nWizard: tank\nif True Move Line\nWizard: archer\nif True Basic Lead\n"


def test_the_loadout_buttons_and_completion_serve_the_member_at_the_caret(open_app, home):
    (path := home / "pair.txt").write_text(PAIR)
    save_workshop_state(WorkshopState(str(path)))
    game = open_app("Workshop")
    editor = game.tab.page.document.editor
    assert game.sees("Defaults for all 2 wizards")
    game.post(pygame.MOUSEMOTION, pos=game.app.ui.pixel(editor.pane.box_at(PAIR.index("ine")).centre))
    game.step(2, seconds=1)
    assert game.sees("from which your basic reaches the target")
    game.click(game.app.ui.pixel(editor.pane.text_area.centre))
    game.press("Ctrl+End")
    game.type("if calm Become an")
    game.press("Tab")
    assert editor.text == PAIR + "if calm Become angry"
    assert game.sees("Wizard 2 of 2: archer")
    game.click("Fireball")
    game.press("Down", "Enter")
    assert [each.loadout.basic == "FIREBALL" for each in parse(editor.text).wizards] == [True, False]
