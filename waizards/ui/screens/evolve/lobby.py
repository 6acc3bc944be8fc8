"""What is shown before a run: wizards that know nothing, and how they will learn."""

from collections.abc import Callable

from waizards.arena.entry import chosen_seed
from waizards.arena.lineup import Fighter, Lineup, Rules
from waizards.arena.match import Match
from waizards.evolution.plan import make_plan
from waizards.evolution.population import founders
from waizards.ui import theme
from waizards.ui.app import App
from waizards.ui.battle.view import BattleView
from waizards.ui.screens.evolve.exhibition import RESULT_SECONDS, USUAL_SPEED
from waizards.ui.screens.evolve.recipe import Recipe
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button, heading, panel

STEPS = (
    ("dice", "Guess", "Every wizard starts with a line or two of random script. Most just stand there."),
    ("swords", "Fight", "They fight thousands of matches, far faster than you could watch. The best go on."),
    ("star", "Breed", "Winners' scripts are mixed and changed a little. That is one generation. Repeat."),
)
CROWD = 12


class Lobby:
    def __init__(self, app: App, start: Callable[[], object]) -> None:
        self.recipe, self._start = Recipe(), start
        self._plan = plan = make_plan(chosen_seed())
        self._novices = [Fighter(script, "Novice") for script in founders(plan).heads]
        self._level = min(plan.levels, key=lambda level: abs(len(level.spawns) - CROWD))
        self.view = BattleView(app, self._match(0))
        self.view.playback.speed = USUAL_SPEED

    def draw(self, ui: Ui, stage: Box, foot: Box, side: Box) -> None:
        """Cuts what it takes off the top of `side`."""
        self.view.draw(ui, stage, transport=False, over=_draw_pitch)
        if self.view.playback.aftermath > RESULT_SECONDS:
            self.view.start(self._match(self.view.match.number + 1))
        for number, (place, step) in enumerate(zip(foot.columns(len(STEPS)), STEPS, strict=True), 1):
            _draw_step(ui, panel(ui, place, padding=16), number, *step)
        heading(ui, side.cut_top(24, 8), "A new run")
        self.recipe.draw(ui, side)
        if button(ui, side.cut_top(44, 16), "Start evolving", glyph="play", key="Enter", style="primary"):
            with ui.complaining():
                self._start()

    def _match(self, number: int) -> Match:
        teams = tuple((novice,) for novice in self._novices[: len(self._level.spawns)])
        return Match(
            Lineup(self._level, teams, Rules(self._plan.rules.spellbook, 15, 30)), self._plan.seed, number
        )


def _draw_pitch(ui: Ui, field: Box) -> None:
    words = "These wizards know nothing. Give them a minute."
    place = field.inset(8).cut_bottom(44).centred(ui.measure(words, Face.TITLE, 20) + 40, 44)
    ui.plate(place, theme.VOID, theme.RAISED, radius=10, opacity=0.85)
    ui.text(place, words, theme.GOLD, Face.TITLE, 20, "centre")


def _draw_step(ui: Ui, box: Box, number: int, glyph: str, title: str, text: str) -> None:
    top = box.cut_top(40, 8)
    badge = top.cut_left(40, 12)
    ui.plate(badge, theme.RAISED, theme.LINE, radius=20)
    ui.glyph(badge, glyph, theme.GOLD, 24)
    ui.text(top, f"{number}. {title}", theme.GOLD, Face.TITLE, 18)
    ui.paragraph(box, text, size=15)
