"""What a new run starts from, where it trains, and against whom."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from waizards.arena.entry import chosen_seed, load_fighters
from waizards.arena.lineup import Fighter
from waizards.errors import counted
from waizards.evolution.plan import Plan, make_plan, training_levels
from waizards.levels.level import Level
from waizards.levels.text import load_level, looks_like_level
from waizards.script.parser import load_script
from waizards.storage.files import read_text
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.screens.arena.levels import LevelPicker
from waizards.ui.screens.workshop.scripts.opponents import OpponentPicker
from waizards.ui.widgets import Box, Ui, button, toggle


class Recipe:
    def __init__(self) -> None:
        self.starts: Sequence[str] = ()
        self.against: Sequence[str] = ()
        self.levels = training_levels()
        self.locked = False

    def plan(self) -> Plan:
        starts, against = _fighters(self.starts), _fighters(self.against)
        return make_plan(chosen_seed(), self.levels, starts, against, self.locked and bool(starts))

    def take(self, paths: Sequence[Path]) -> None:
        """Scripts to start from, and levels to train on."""
        levels = [path for path in paths if looks_like_level(read_text(path))]
        scripts = [str(path) for path in paths if path not in levels and load_script(path)]
        self.levels, self.starts = list(map(load_level, levels)) or self.levels, scripts or self.starts

    def draw(self, ui: Ui, box: Box) -> None:
        """Cuts what it takes off the top of the box."""
        tip = "Random blocks, or scripts of yours to improve on"
        if _choice(ui, box, "Start from", _named(self.starts, "Nothing"), tip, "S"):
            choose = partial(setattr, self, "starts")
            ui.open(ScriptsPicker("Start from", self.starts, "Start from nothing", choose))
        if self.starts:
            tip = "Change only the blocks. All keep the spells and passives of the first script."
            self.locked = toggle(ui, box.cut_top(28, 8), "Keep its loadout", self.locked, tip=tip)
        where = self.levels[0].name if len(self.levels) == 1 else counted(len(self.levels), "level")
        if _choice(ui, box, "Train on", where, "The more levels, the less it relies on any one", "V"):
            ui.open(LevelsPicker(self.levels))
        tip = "They always fight each other. Add scripts that they should learn to beat."
        if _choice(ui, box, "Against", _named(self.against, "Each other"), tip, "U"):
            choose = partial(setattr, self, "against")
            ui.open(ScriptsPicker("Train against", self.against, "Only each other", choose))


class ScriptsPicker(OpponentPicker):
    """Any number of scripts. `without` is what it means to choose none."""

    def __init__(
        self, title: str, chosen: Sequence[str], without: str, then: Callable[[Sequence[str]], object]
    ) -> None:
        super().__init__(chosen, then)
        self.title, self.without = title, without
        self.chosen &= set(chosen)

    def conclude(self, ui: Ui, box: Box) -> None:
        label = f"{self.title} {counted(len(self.chosen), 'script')}" if self.chosen else self.without
        if self.footer(ui, box, label):
            self.close(ui)
            self.then(sorted(self.chosen))


class LevelsPicker(LevelPicker):
    """A click adds a level to the list, or takes it out."""

    title = "Choose the levels to train on"

    def __init__(self, levels: list[Level]) -> None:
        super().__init__(None, lambda _: None)
        self.kept, self.chosen = levels, levels.copy()

    def is_chosen(self, level: Level) -> bool:
        return level in self.chosen

    def choose(self, ui: Ui, level: Level) -> None:
        ui.play("click")
        self.chosen = [each for each in self.chosen if each != level] + [level] * (level not in self.chosen)

    def draw(self, ui: Ui, box: Box) -> None:
        foot = box.inset().cut_bottom(36)
        if self.footer(ui, box, f"Train on {counted(len(self.chosen), 'level')}", enabled=bool(self.chosen)):
            self.close(ui)
            self.kept[:] = self.chosen
        if button(ui, foot.cut_left(112, 8), "The usual"):
            self.chosen = training_levels()
        if button(ui, foot.cut_left(72), "Clear", enabled=bool(self.chosen)):
            self.chosen = []
        super().draw(ui, box)


def _choice(ui: Ui, box: Box, question: str, answer: str, tip: str, key: str) -> bool:
    line = box.cut_top(32, 8)
    ui.text(line.cut_left(88), question, theme.QUIET)
    return button(ui, line, answer, tip=tip, key=key, about=f"{question}…")


def _named(names: Sequence[str], without: str) -> str:
    return Path(names[0]).stem if len(names) == 1 else counted(len(names), "script") if names else without


def _fighters(names: Sequence[str]) -> list[Fighter]:
    return load_fighters([SCRIPTS.find(name) for name in names])
