"""What a new run starts from, where it trains, and against whom."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from waizards.errors import counted
from waizards.evolution.run_plan import RunPlan, make_plan, training_levels
from waizards.levels.file_format import load_level, looks_like_level
from waizards.script.syntax.parser import load_script
from waizards.sim.lineup import Fighter, load_fighters
from waizards.sim.seeds import chosen_seed
from waizards.storage.files import read_text
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.pickers.levels import LevelsPicker
from waizards.ui.pickers.scripts import ScriptsPicker
from waizards.ui.widgets import Box, Ui, button, toggle


class RunOptions:
    def __init__(self) -> None:
        self.starts: Sequence[str] = ()
        self.against: Sequence[str] = ()
        self.levels = training_levels()
        self.locked = False

    def plan(self) -> RunPlan:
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
            ui.open(ScriptsPicker("Start from", self.starts, choose, "Start from nothing"))
        if self.starts:
            tip = "Change only the blocks. All keep the spells and passives of the first script."
            self.locked = toggle(ui, box.cut_top(28, 8), "Keep its loadout", self.locked, tip=tip)
        where = self.levels[0].name if len(self.levels) == 1 else counted(len(self.levels), "level")
        if _choice(ui, box, "Train on", where, "The more levels, the less it relies on any one", "V"):
            ui.open(LevelsPicker(self.levels, partial(setattr, self, "levels")))
        tip = "They always fight each other. Add scripts that they should learn to beat."
        if _choice(ui, box, "Against", _named(self.against, "Each other"), tip, "U"):
            choose = partial(setattr, self, "against")
            ui.open(ScriptsPicker("Train against", self.against, choose, "Only each other"))


def _choice(ui: Ui, box: Box, question: str, answer: str, tip: str, key: str) -> bool:
    line = box.cut_top(32, 8)
    ui.text(line.cut_left(88), question, theme.QUIET)
    return button(ui, line, answer, tip=tip, key=key, about=f"{question}…")


def _named(names: Sequence[str], without: str) -> str:
    return Path(names[0]).stem if len(names) == 1 else counted(len(names), "script") if names else without


def _fighters(names: Sequence[str]) -> list[Fighter]:
    return load_fighters([SCRIPTS.find(name) for name in names])
