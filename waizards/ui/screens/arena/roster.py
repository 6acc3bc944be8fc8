"""Who is still standing: a row for each script, with a badge for each of its wizards."""

import math
from collections.abc import Container
from functools import partial

from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import wizard_name
from waizards.ui.battlefield.animated_wizards import OUT
from waizards.ui.widgets import Box, Scroll, Ui, panel

PIP = 18
NAME_WIDTH = 88
COUNT_WIDTH = 64


class Roster:
    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.chosen = ""  # The name whose script is on show: always the selected wizard's.
        self._scroll = Scroll()

    def choose(self, name: str) -> None:
        if name != self.chosen:
            self.chosen = name
            self.playback.select(None)

    def draw(self, ui: Ui, box: Box, broken: Container[str] = ()) -> None:
        """Cuts the room that it takes off the top of the box."""
        players, selected = self.playback.reel.stage.players, self.playback.selected
        crews: dict[str, list[int]] = {}
        for wizard in sorted(range(len(players)), key=lambda wizard: players[wizard].team):
            crews.setdefault(players[wizard].name, []).append(wizard)
        wanted = self.chosen if selected is None else players[selected].name
        self.chosen = wanted if wanted in crews else next(iter(crews))
        across = int((box.width - NAME_WIDTH - COUNT_WIDTH - 40) // PIP)
        heights = [math.ceil(len(crew) / across) * PIP + 10 for crew in crews.values()]
        most = box.height * (0.3 if selected is None else 0.13)
        inside = panel(ui, box.cut_top(min(sum(heights), most) + 12, 8), padding=6)
        with self._scroll.area(ui, inside, sum(heights)) as content:
            for (name, crew), height in zip(crews.items(), heights, strict=True):
                line = content.cut_top(height)
                if ui.shows(line):
                    chosen = len(crews) > 1 and name == self.chosen
                    if chosen or ui.hovered(line):
                        ui.plate(line, theme.RAISED)
                    ink = theme.DANGER if name in broken else theme.GOLD if chosen else theme.TEXT
                    self._draw_crew(ui, line, name, crew, across, ink)

    def _draw_crew(
        self, ui: Ui, box: Box, name: str, crew: list[int], across: int, ink: theme.Colour
    ) -> None:
        rest = box.inset(6, 5)
        alive = sum(not self.playback.frame.wizards[wizard].status & OUT for wizard in crew)
        count = f"{alive} alive" if alive else "out"
        ui.text(rest.cut_right(COUNT_WIDTH).cut_top(PIP), count, theme.QUIET, align="right")
        pips = rest.cut_right(min(across, len(crew)) * PIP, 4)
        ui.text(rest.cut_top(PIP), name, ink if alive else theme.mix(ink, theme.PANEL, 0.5))
        ui.tip(box, f"{alive} of {len(crew)} alive", title=name)
        for place, wizard in enumerate(crew):
            self._draw_pip(
                ui, Box(pips.x + place % across * PIP, pips.y + place // across * PIP, PIP, PIP), wizard
            )
        if ui.clicked(box):
            self.choose(name)

    def _draw_pip(self, ui: Ui, box: Box, wizard: int) -> None:
        playback = self.playback
        stage, view = playback.reel.stage, playback.frame.wizards[wizard]
        if wizard == playback.selected:
            ui.plate(box.inset(-1), None, theme.TEXT, radius=4)
        if view.status & OUT:
            ui.glyph(box, "close", theme.FAINT, 12)
        else:
            ui.picture(box.inset(1), partial(team_badge, stage.players[wizard].team))
        if ui.hovered(box):
            ui.tip(box, f"{view.health} health. Click to inspect.", title=wizard_name(stage, wizard))
        if ui.clicked(box):
            playback.select(None if wizard == playback.selected else wizard)
