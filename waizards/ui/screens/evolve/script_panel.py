"""The script on show: its record, what it learned, and where it can be sent."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from waizards.script.syntax.printer import script_text
from waizards.storage.library import FIRST_SCRIPT, SCRIPTS
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.art import portrait
from waizards.ui.screens.arena.request import ArenaRequest
from waizards.ui.screens.evolve.ancestor_battles import AncestorBattles
from waizards.ui.screens.evolve.lineage import EvolvedScript, lessons
from waizards.ui.screens.evolve.request import EvolveRequest
from waizards.ui.screens.workshop.request import WorkshopRequest
from waizards.ui.script_diff import Difference, difference
from waizards.ui.script_highlighting import REMOVED
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

MOST_STRUCK = 6  # Any more lines struck out would push the script itself out of sight.

_tidy = lru_cache(maxsize=8)(script_text)


class ScriptPanel:
    def __init__(self, app: App, exhibition: AncestorBattles) -> None:
        self.app, self.exhibition = app, exhibition
        self._difference = Difference()
        stage = exhibition.lineage.plan.stages[0]
        self._unit, self._look = exhibition.lineage.plan.unit, stage.lineup.teams[0][0].look

    def draw_head(self, ui: Ui, box: Box, star: EvolvedScript, caption: str) -> None:
        frame = box.cut_left(box.height, 10)
        ui.plate(frame, theme.VOID, theme.LINE, radius=8)
        ui.picture(frame.inset(2), partial(portrait, self._look, 0, basic=star.script.loadout.basic))
        ui.tip(box, "\n".join([*star.record, str(star.path or "")]).strip())
        ui.text(box.cut_top(28), star.name, theme.GOLD, Face.TITLE, 18)
        ui.text(box, caption, theme.QUIET)

    def draw_script(self, ui: Ui, box: Box, star: EvolvedScript, before: EvolvedScript | None) -> None:
        if before:
            note = f"Since {before.name.replace('Generation', 'generation')}: "
            ui.paragraph(box, f"{note}{lessons(before.script, star.script)}.", theme.QUIET, gap=6)
        old, new = _tidy((before or star).script), _tidy(star.script)
        removed = sum(sign == REMOVED and bool(line) for sign, line in difference(old, new))
        self._difference.draw(ui, box, old, new, removed <= MOST_STRUCK)

    def draw_actions(self, ui: Ui, box: Box, star: EvolvedScript) -> None:
        actions: list[tuple[str, str, str, str, Callable[[EvolvedScript], object]]] = [
            ("Arena", "swords", "A", f"Keep a copy, and set it on {FIRST_SCRIPT} in the Arena", self._book),
            ("Workshop", "edit", "W", "Keep a copy, and edit that in the Workshop", self._edit),
            ("Keep", "save", "K", f"Copy it to {SCRIPTS.own_folder}, for the campaign too", self._shelve),
        ]
        for place, (label, glyph, key, tip, act) in zip(box.columns(3), actions, strict=True):
            if button(ui, place, label, glyph=glyph, tip=tip, key=key, about=tip, enabled=bool(star.path)):
                with ui.complaining():
                    act(star)

    def keep(self, star: EvolvedScript, advice: str = "") -> Path:
        path = SCRIPTS.adopt(f"evolved {self._unit or star.script.loadout.basic}", star.text)
        self.app.ui.toast(f"Kept as {path}{advice}", theme.HEALTH)
        return path

    def deliver(self, star: EvolvedScript, apprentice: EvolveRequest) -> None:
        apprentice.deliver(self.keep(star))
        self.app.go(apprentice.back)

    def _shelve(self, star: EvolvedScript) -> None:
        self.keep(star, "\nTo field it in the campaign, click one of your units, then Choose mind.")

    def _book(self, star: EvolvedScript) -> None:
        """A copy, because the Arena invites edits, and the run's own files are its record."""
        scripts = self.keep(star), SCRIPTS.find(FIRST_SCRIPT)
        self.app.go("Arena", ArenaRequest(scripts, self.exhibition.view.match.lineup.level))

    def _edit(self, star: EvolvedScript) -> None:
        self.app.go("Workshop", WorkshopRequest(self.keep(star)))
