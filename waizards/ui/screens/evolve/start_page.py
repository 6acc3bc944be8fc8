"""Draws the page before a run: its options, and a battle of wizards that know nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from waizards.errors import counted
from waizards.evolution.fitness import sample_evenly
from waizards.evolution.population import Population
from waizards.evolution.run_plan import RunPlan, make_plan, training_levels
from waizards.levels.file_format import is_level_file, load_level
from waizards.script.syntax.parser import load_script
from waizards.sim.lineup import Fighter, Lineup, Rules, load_fighters
from waizards.sim.match import Match
from waizards.sim.seeds import chosen_seed
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import level_title, script_title
from waizards.ui.pickers.levels import LevelsPicker
from waizards.ui.pickers.scripts import ScriptsPicker
from waizards.ui.screens.evolve.ancestor_battles import USUAL_SPEED
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, heading, panel, picker, toggle

STEPS = (
    ("dice", "Guess", "Every wizard starts with a line or two of random script. Most just stand there."),
    ("swords", "Fight", "They fight thousands of matches, far faster than you could watch. The best go on."),
    ("star", "Breed", "Winners' scripts are mixed and changed a little. That is one generation. Repeat."),
)
LEVEL = "level_skyisle"  # With drops, for those who walk without looking.
SECONDS = 14
TEAM_CHOICES = {0: "One script", 1: "A duellist"} | {size: f"A team of {size}" for size in range(2, 9)}


class RunOptions:
    def __init__(self) -> None:
        self.starts: Sequence[str] = ()
        self.against: Sequence[str] = ()
        self.levels = training_levels()
        self.locked = False
        self.team_size = 0

    def plan(self) -> RunPlan:
        starts, against = (load_fighters(list(map(SCRIPTS.find, n))) for n in (self.starts, self.against))
        return make_plan(
            chosen_seed(), self.levels, starts, against, self.locked and bool(starts), self.team_size
        )

    def take_files(self, paths: Sequence[Path]) -> None:
        """Take dropped scripts to start from, and dropped levels to train on."""
        levels = [path for path in paths if is_level_file(path)]
        scripts = [str(path) for path in paths if path not in levels and load_script(path)]
        self.levels, self.starts = list(map(load_level, levels)) or self.levels, scripts or self.starts

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw the options, cutting their room off the top of the box."""
        tip = "Random blocks, or scripts of yours to improve on"
        if _choice(ui, box, "Start from", _named(self.starts, "Nothing"), tip, "S"):
            choose = partial(setattr, self, "starts")
            ui.open(ScriptsPicker("Start from", self.starts, choose, "Start from nothing"))
        if self.starts:
            tip = "Change only the blocks. All keep the spells and passives of the first script."
            self.locked = toggle(ui, box.cut_top(28, 8), "Keep its loadout", self.locked, tip=tip)
        where = (
            level_title(self.levels[0].name) if len(self.levels) == 1 else counted(len(self.levels), "level")
        )
        if _choice(ui, box, "Train on", where, "The more levels, the less it relies on any one", "V"):
            ui.open(LevelsPicker(self.levels, partial(setattr, self, "levels")))
        tip = (
            "They always fight each other and the bundled styles. Add scripts that they should learn to beat."
        )
        if _choice(ui, box, "Against", _named(self.against, "The usual rivals"), tip, "U"):
            choose = partial(setattr, self, "against")
            ui.open(ScriptsPicker("Train against", self.against, choose, "Only the usual rivals"))
        line = box.cut_top(32, 8)
        ui.text(line.cut_left(88), "Breed", theme.QUIET)
        tip = "One script for any number of wizards, or a team whose members each have their own"
        picker(
            ui,
            line,
            TEAM_CHOICES[self.team_size],
            lambda: list(TEAM_CHOICES.values()),
            self._choose_size,
            tip=tip,
        )

    def _choose_size(self, label: str) -> None:
        self.team_size = next(size for size, each in TEAM_CHOICES.items() if each == label)


def _choice(ui: Ui, box: Box, question: str, answer: str, tip: str, key: str) -> bool:
    line = box.cut_top(32, 8)
    ui.text(line.cut_left(88), question, theme.QUIET)
    return button(ui, line, answer, tip=tip, key=key, about=f"{question}…")


def _named(names: Sequence[str], without: str) -> str:
    if len(names) == 1:
        return script_title(Path(names[0]).stem)
    return counted(len(names), "script") if names else without


class EvolveStartPage:
    def __init__(self, app: AppContext, start: Callable[[], object]) -> None:
        self.options, self._start = RunOptions(), start
        self._plan = plan = self.options.plan()
        self._novices = [script for family in Population.first(plan).families for script in family.members]
        self._level = load_level(LEVELS.bundled_folder / f"{LEVEL}.txt")
        self.view = BattleView(app, self._match(0))
        self.view.playback.speed = USUAL_SPEED
        self.view.loop(lambda: self.view.start(self._match(self.view.match.number + 1)), 0)

    def draw(self, ui: Ui, area: Box, side: Box) -> None:
        """Draw the page, cutting the options' room off the top of `side`."""
        width = area.columns(len(STEPS))[0].width - 24
        foot = area.cut_bottom(66 + max(ui.paragraph_height(text, width, size=15) for *_, text in STEPS), 8)
        self.view.draw(ui, area, transport=False, caption=_draw_caption)
        for number, (place, step) in enumerate(zip(foot.columns(len(STEPS)), STEPS, strict=True), 1):
            _draw_step(ui, panel(ui, place), number, *step)
        heading(ui, side.cut_top(24, 8), "A new run")
        self.options.draw(ui, side)
        if button(ui, side.cut_top(44, 16), "Start evolving", glyph="play", key="Enter", style="primary"):
            ui.behind_fade(self._start)

    def _match(self, number: int) -> Match:
        novices = sample_evenly(self._plan.rng("novices", number), self._novices, len(self._level.spawns))
        teams = tuple((Fighter(script, "Novice"),) for script in novices)
        rules = Rules(self._plan.rules.spellbook, seconds=SECONDS)
        return Match(Lineup(self._level, teams, rules), self._plan.seed, number)


def _draw_caption(ui: Ui, line: Box) -> None:
    words = "These wizards know nothing. Give them a minute."
    line.cut_left(ui.text(line.inset(4, 0), words, theme.GOLD, Face.TITLE, 16), 24)


def _draw_step(ui: Ui, box: Box, number: int, glyph: str, title: str, text: str) -> None:
    top = box.cut_top(36, 4)
    badge = top.cut_left(36, 12)
    ui.rounded(badge, theme.RAISED, theme.LINE, radius=18)
    ui.glyph(badge, glyph, theme.GOLD, 22)
    ui.text(top, f"{number}. {title}", theme.GOLD, Face.TITLE, 18)
    ui.paragraph(box, text, size=15)
