import shutil

from waizards.storage import places
from waizards.storage.library import SCRIPTS
from waizards.ui.screens.workshop.request import WorkshopRequest


def append_and_save(game, text):
    game.click(game.app.ui.pixel(game.tab.page.document.editor.pane.text_area.centre))
    game.press("Ctrl+End")
    game.type(text)
    game.press("Ctrl+S")
    game.step()


def test_saving_a_bundled_script_gives_the_player_a_copy(open_app, home, tmp_path, monkeypatch):
    monkeypatch.setattr(places, "RESOURCES", shutil.copytree(places.RESOURCES, tmp_path / "resources"))
    bundled = SCRIPTS.find("kiter")
    before = bundled.read_bytes()
    game = open_app(WorkshopRequest(bundled))
    append_and_save(game, "# Mine.")
    assert game.sees("Saved your own copy of kiter.txt")
    assert (bundled.read_bytes(), (home / "ai/kiter.txt").read_bytes()) == (before, before + b"# Mine.")


def test_a_script_from_an_old_windows_editor_keeps_its_bytes(open_app, home):
    (path := home / "mine.txt").write_bytes(before := b"# caf\xe9\r\nif True Move Toward\r\n")
    game = open_app(WorkshopRequest(path))
    assert not game.tab.page.document.draft.unsaved
    append_and_save(game, "# Mine.")
    assert path.read_bytes() == before + b"# Mine."
