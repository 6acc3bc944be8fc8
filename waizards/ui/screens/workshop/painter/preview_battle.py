"""Plays a fight on the level being painted."""

from functools import partial

from waizards.levels.level import Level
from waizards.sim.lineup import line_up, load_fighters
from waizards.sim.match import Match
from waizards.sim.seeds import chosen_seed
from waizards.storage.library import SCRIPTS
from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.art import team_badge
from waizards.ui.battle.view import BattleView
from waizards.ui.widgets import Box, Ui, button, heading, picker

RESULT_SECONDS = 3


class PreviewBattle:
    """The preview takes a script's name for each of two teams, and changes that list in place."""

    def __init__(self, app: AppContext, level: Level, scripts: list[str]) -> None:
        self.level, self.scripts = level, scripts
        self.view = BattleView(app, _new_match(level, scripts))
        self.view.loop(self._start_again, RESULT_SECONDS)

    def draw(self, ui: Ui, side: Box, box: Box) -> None:
        heading(ui, side.cut_top(24, 8), "Who fights")
        for team, name in enumerate(self.scripts):
            place = side.cut_top(32, 8)
            ui.picture(place.cut_left(16, 8), partial(team_badge, team))
            picker(ui, place, name, lambda: list(SCRIPTS.listing()), partial(self._choose, team))
        if button(ui, side.cut_top(32, 12), "New match", glyph="dice", key="N"):
            self._start_again()
        ui.paragraph(side, "Save the level, and the Arena and the Scripts page list it too.", theme.QUIET)
        self.view.draw(ui, box)

    def _start_again(self) -> None:
        self.view.start(Match(self.view.match.lineup, chosen_seed()))

    def _choose(self, team: int, name: str) -> None:
        scripts = [name if place == team else kept for place, kept in enumerate(self.scripts)]
        self.view.start(_new_match(self.level, scripts))
        self.scripts[:] = scripts


def _new_match(level: Level, scripts: list[str]) -> Match:
    return Match(line_up(level, load_fighters(list(map(SCRIPTS.find, scripts)))), chosen_seed())
