"""Lists who is still alive: a row for each script, with a badge for each of its wizards."""

import math
from collections.abc import Container
from functools import partial

from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import wizard_name
from waizards.ui.battlefield.animated_wizards import OUT
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Scroll, Ui, panel

BADGE = 18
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
        """Draw the roster, in room cut off the top of the box. `broken` names scripts with errors."""
        players, selected = self.playback.source.stage.players, self.playback.selected
        groups: dict[str, list[int]] = {}
        for wizard in sorted(range(len(players)), key=lambda wizard: players[wizard].team):
            groups.setdefault(players[wizard].name, []).append(wizard)
        wanted = self.chosen if selected is None else players[selected].name
        self.chosen = wanted if wanted in groups else next(iter(groups))
        across = int((box.width - NAME_WIDTH - COUNT_WIDTH - 40) // BADGE)
        heights = [math.ceil(len(group) / across) * BADGE + 10 for group in groups.values()]
        most = box.height * (0.3 if selected is None else 0.13)
        inside = panel(ui, box.cut_top(min(sum(heights), most) + 12, 8), padding=6)
        with self._scroll.area(ui, inside, sum(heights)) as content:
            for (name, group), height in zip(groups.items(), heights, strict=True):
                line = content.cut_top(height)
                if ui.shows(line):
                    chosen = len(groups) > 1 and name == self.chosen
                    if chosen or ui.hovered(line):
                        ui.plate(line, theme.RAISED)
                    ink = theme.DANGER if name in broken else theme.GOLD if chosen else theme.TEXT
                    self._draw_row(ui, line, name, group, across, ink)

    def _draw_row(self, ui: Ui, box: Box, name: str, group: list[int], across: int, ink: Colour) -> None:
        rest = box.inset(6, 5)
        alive = sum(not self.playback.frame.wizards[wizard].status & OUT for wizard in group)
        count = f"{alive} alive" if alive else "out"
        ui.text(rest.cut_right(COUNT_WIDTH).cut_top(BADGE), count, theme.QUIET, align="right")
        badges = rest.cut_right(min(across, len(group)) * BADGE, 4)
        ui.text(rest.cut_top(BADGE), name, ink if alive else theme.mix(ink, theme.PANEL, 0.5))
        ui.tip(box, f"{alive} of {len(group)} alive", title=name)
        for place, wizard in enumerate(group):
            row, column = divmod(place, across)
            self._draw_badge(ui, Box(badges.x + column * BADGE, badges.y + row * BADGE, BADGE, BADGE), wizard)
        if ui.clicked(box):
            self.choose(name)

    def _draw_badge(self, ui: Ui, box: Box, wizard: int) -> None:
        playback = self.playback
        scene, view = playback.source.stage, playback.frame.wizards[wizard]
        if wizard == playback.selected:
            ui.plate(box.inset(-1), None, theme.TEXT, radius=4)
        if view.status & OUT:
            ui.glyph(box, "close", theme.FAINT, 12)
        else:
            ui.picture(box.inset(1), partial(team_badge, scene.players[wizard].team))
        if ui.hovered(box):
            ui.tip(box, f"{view.health} health. Click to inspect.", title=wizard_name(scene, wizard))
        if ui.clicked(box):
            playback.select(None if wizard == playback.selected else wizard)
