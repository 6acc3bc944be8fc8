"""What is shown before a run: wizards that know nothing, and how they will learn."""

from collections.abc import Callable

from waizards.evolution.fitness import deal
from waizards.evolution.population import founders
from waizards.levels.file_format import load_level
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.storage.library import LEVELS
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.evolve.ancestor_battles import USUAL_SPEED
from waizards.ui.screens.evolve.run_options import RunOptions
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, heading, panel

STEPS = (
    ("dice", "Guess", "Every wizard starts with a line or two of random script. Most just stand there."),
    ("swords", "Fight", "They fight thousands of matches, far faster than you could watch. The best go on."),
    ("star", "Breed", "Winners' scripts are mixed and changed a little. That is one generation. Repeat."),
)
LEVEL = "level_skyisle"  # With drops, for those who walk without looking.
SECONDS = 14


class EvolveStartPage:
    def __init__(self, app: App, start: Callable[[], object]) -> None:
        self.recipe, self._start = RunOptions(), start
        self._plan = plan = self.recipe.plan()
        self._novices = [script for family in founders(plan).families for script in family.members]
        self._level = load_level(LEVELS.bundled_folder / f"{LEVEL}.txt")
        self.view = BattleView(app, self._match(0))
        self.view.playback.speed = USUAL_SPEED

    def draw(self, ui: Ui, stage: Box, side: Box) -> None:
        """Cuts what it takes off the top of `side`."""
        width = stage.columns(len(STEPS))[0].width - 24
        foot = stage.cut_bottom(66 + max(ui.paragraph_height(text, width, size=15) for *_, text in STEPS), 8)
        self.view.draw(ui, stage, transport=False, over=_draw_pitch if self.view.selected is None else None)
        if self.view.playback.aftermath > 0 and self.view.selected is None:
            self.view.start(self._match(self.view.match.number + 1))
        for number, (place, step) in enumerate(zip(foot.columns(len(STEPS)), STEPS, strict=True), 1):
            _draw_step(ui, panel(ui, place), number, *step)
        heading(ui, side.cut_top(24, 8), "A new run")
        self.recipe.draw(ui, side)
        if button(ui, side.cut_top(44, 16), "Start evolving", glyph="play", key="Enter", style="primary"):
            with ui.complaining():
                self._start()

    def _match(self, number: int) -> Match:
        novices = deal(self._plan.dice("lobby", number), self._novices, len(self._level.spawns))
        teams = tuple((Fighter(script, "Novice"),) for script in novices)
        return Match(
            Lineup(self._level, teams, Rules(self._plan.rules.spellbook, seconds=SECONDS)),
            self._plan.seed,
            number,
        )


def _draw_pitch(ui: Ui, field: Box) -> None:
    words = "These wizards know nothing. Give them a minute."
    size = 20 if field.width > 760 else 16
    place = field.inset(8).cut_bottom(44).centred(ui.measure(words, Face.TITLE, size) + 40, 44).within(field)
    ui.plate(place, theme.VOID, theme.RAISED, radius=10, opacity=0.85)
    ui.text(place, words, theme.GOLD, Face.TITLE, size, "centre")


def _draw_step(ui: Ui, box: Box, number: int, glyph: str, title: str, text: str) -> None:
    top = box.cut_top(36, 4)
    badge = top.cut_left(36, 12)
    ui.plate(badge, theme.RAISED, theme.LINE, radius=18)
    ui.glyph(badge, glyph, theme.GOLD, 22)
    ui.text(top, f"{number}. {title}", theme.GOLD, Face.TITLE, 18)
    ui.paragraph(box, text, size=15)
