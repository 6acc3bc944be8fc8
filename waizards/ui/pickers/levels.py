"""Lets the player choose one level, or several, by their pictures."""

from collections.abc import Callable, Sequence
from pathlib import Path

from waizards.errors import BadInput, counted
from waizards.evolution.run_plan import training_levels
from waizards.levels.file_format import load_level
from waizards.levels.level import Level
from waizards.storage.library import LEVELS
from waizards.ui import theme
from waizards.ui.battle.wording import about_mode, level_title
from waizards.ui.battlefield.scenery import draw_level
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, button

COLUMNS = 4
CARD_HEIGHT = 168


class _LevelGrid(Dialog):
    """A grid has a card for each level. A subclass says which are chosen, and what a click does."""

    size = 1000, 620

    def __init__(self) -> None:
        self.files = list(LEVELS.listing().items())
        self._levels: dict[Path, Level | BadInput] = {}
        self._scroll = Scroll()

    def is_chosen(self, level: Level) -> bool:
        raise NotImplementedError

    def choose(self, ui: Ui, name: str, level: Level) -> None:
        raise NotImplementedError

    def draw(self, ui: Ui, box: Box) -> None:
        note = box.cut_bottom(20, 8)
        ui.text(note, "Paint your own in the Workshop, or put files in your levels folder.", theme.QUIET)
        ui.tip(note, str(LEVELS.own_folder))
        for number, card in self._scroll.grid(ui, box, len(self.files), COLUMNS, CARD_HEIGHT):
            name, path = self.files[number]
            self._draw_card(ui, card.inset(0, 4), name, self._level(path))

    def _level(self, path: Path) -> Level | BadInput:
        if path not in self._levels:
            try:
                self._levels[path] = load_level(path)
            except BadInput as error:
                self._levels[path] = error
        return self._levels[path]

    def _draw_card(self, ui: Ui, card: Box, name: str, level: Level | BadInput) -> None:
        chosen = isinstance(level, Level) and self.is_chosen(level)
        rim = theme.GOLD if chosen else theme.mix(theme.LINE, theme.TEXT, ui.hover_fade(card))
        ui.rounded(card, theme.RAISED, rim, radius=8)
        picture = card.inset(6)
        label = picture.cut_bottom(24, 2).inset(4, 0)
        if isinstance(level, BadInput):
            ui.glyph(picture, "warning", theme.DANGER, 40)
            ui.tip(card, str(level), title="This level cannot be read")
        else:
            draw_level(ui.surface, ui.rect(picture), level, marked=True)
            _draw_labels(ui, picture.inset(4), level)
            if ui.clicked(card):
                self.choose(ui, name, level)
        ui.tip(label, name)
        ui.text(label, level_title(name), theme.GOLD if chosen else theme.TEXT)


class LevelPicker(_LevelGrid):
    """This dialog calls `then` with the chosen level's name and the level."""

    title = "Choose a level"

    def __init__(self, current: Level | None, then: Callable[[str, Level], object]) -> None:
        super().__init__()
        self.current, self.then = current, then

    def is_chosen(self, level: Level) -> bool:
        return level == self.current

    def choose(self, ui: Ui, name: str, level: Level) -> None:
        def change() -> None:
            self.then(name, level)
            self.close(ui)

        ui.behind_fade(change)


class LevelsPicker(_LevelGrid):
    """This dialog chooses several levels. A click adds a level or takes it out."""

    title = "Choose the levels to train on"

    def __init__(self, levels: Sequence[Level], then: Callable[[list[Level]], object]) -> None:
        super().__init__()
        self.chosen, self.then = list(levels), then

    def is_chosen(self, level: Level) -> bool:
        return level in self.chosen

    def choose(self, ui: Ui, name: str, level: Level) -> None:
        ui.play("click")
        self.chosen = [each for each in self.chosen if each != level] + [level] * (level not in self.chosen)

    def draw(self, ui: Ui, box: Box) -> None:
        foot = self.footer_line(box)
        if self.footer(ui, box, f"Train on {counted(len(self.chosen), 'level')}", enabled=bool(self.chosen)):
            self.close(ui)
            self.then(self.chosen)
        if button(ui, foot.cut_left(112, 8), "The usual"):
            self.chosen = training_levels()
        if button(ui, foot.cut_left(72), "Clear", enabled=bool(self.chosen)):
            self.chosen = []
        super().draw(ui, box)


def _draw_labels(ui: Ui, box: Box, level: Level) -> None:
    """Label a level's picture with the mode in which two teams play there, and with its spawns."""
    mode, line = level.mode(2), box.cut_bottom(20)
    for cut, words, colour, tip in (
        (line.cut_left, mode.name.title(), theme.GOLD if mode.is_scored else theme.QUIET, about_mode(mode)),
        (line.cut_right, counted(len(level.spawns), "spawn"), theme.QUIET, ""),
    ):
        label = cut(ui.measure(words, size=12) + 16)
        ui.rounded(label, theme.DARK, radius=10, opacity=0.85)
        ui.text(label, words, colour, size=12, align="centre")
        ui.tip(label, tip)
