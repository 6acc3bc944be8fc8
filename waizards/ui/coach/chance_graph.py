"""Draws each team's chance to win along the timeline, with a mark on each mistake."""

from functools import lru_cache

import pygame

from waizards.analysis.coach.curve import CurvePoint
from waizards.analysis.coach.mistakes import MatchMistake
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.battle.wording import exact_clock, team_name, wizard_name
from waizards.ui.coach.match_coach import MatchCoach
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui

MARK = 16
OVERSAMPLING = 2
TEAMS_NAMED = 3


class ChanceGraph:
    """A graph is laid out for one frame, in a box whose width stands for `span` ticks."""

    def __init__(self, coach: MatchCoach, box: Box, span: int) -> None:
        self.coach, self.box, self.span = coach, box, span
        self._seen = coach.seen_curve
        self._marks: dict[MatchMistake, Box] = {}
        for mistake in coach.mistakes:
            self._marks[mistake] = self._place_mark(mistake)

    def is_mark_held(self, ui: Ui) -> bool:
        return any(map(ui.held, self._marks.values()))

    def draw_curve(self, ui: Ui) -> None:
        coach, rest = self.coach, self.box.inset()
        if coach.findings is None:
            return
        ui.fill(rest, theme.DARK)
        if self._seen:
            reached = self._x(self._seen[-1].tick) - rest.x
            with ui.clipped(rest.cut_left(min(reached, ui.ease(coach.findings, reached, rate=8)), 8)):
                rect = ui.rect(self.box)
                ui.surface.blit(_picture(coach.curve, coach.team, self.span, rect.size), rect)
        # The label keeps clear of the marks, which lie in the part that has been seen.
        rest = self.box.inset().cut_right(self.box.right - self._x(coach.playback.furthest) - MARK)
        words = "Pause for the chances" if coach.waits_for_pause else "Chance to win"
        words = "The coach failed" if coach.error else words
        if rest.width > ui.measure(words, size=12) + 12:
            ui.text(rest.inset(6, 0), words, theme.FAINT, size=12, align="right")
        ui.tip(self.box, coach.error)

    def draw_marks(self, ui: Ui) -> None:
        """Draw the marks, the worst on top, and open the mistake whose mark is clicked."""
        coach = self.coach
        for mistake, mark in reversed(self._marks.items()):
            colour = theme.QUIET if mistake.within_noise else theme.GOLD
            is_lit = mistake == coach.mistake or ui.hovered(mark)
            disc = mark.inset(-2 * is_lit)
            ui.rounded(disc, theme.TEXT if is_lit else colour, theme.DARK, radius=disc.width / 2)
            ui.text(disc, "?", theme.DARK, Face.STRONG, 12, "centre")
            if ui.hovered(mark):
                who = wizard_name(coach.playback.source.scene, mistake.wizard)
                ui.tip(mark, mistake.text, title=f"{who}, at {exact_clock(mistake.tick)}")
        for mistake, mark in self._marks.items():
            if ui.clicked(mark):
                coach.open(mistake)

    def words_at(self, tick: int) -> str:
        """Return the chances at a tick that has been seen: the coached team's, and its strongest rivals'."""
        if not self._seen or tick > self.coach.playback.furthest:
            return ""
        chances, own = self._point_at(tick).chances, self.coach.team
        teams = sorted(range(len(chances)), key=lambda team: (team != own, -chances[team]))[:TEAMS_NAMED]
        scene = self.coach.playback.source.scene
        return ", ".join(f"{team_name(scene, team)} {chances[team]:.0%}" for team in teams)

    def _x(self, tick: int) -> float:
        return self.box.x + self.box.width * min(1, tick / self.span)

    def _point_at(self, tick: int) -> CurvePoint:
        return min(self._seen, key=lambda point: abs(point.tick - tick))

    def _place_mark(self, mistake: MatchMistake) -> Box:
        """Return a place at the top of the graph or, if a worse mistake has that, below or beside it."""
        mark = Box(self._x(mistake.tick) - MARK / 2, self.box.y - 3, MARK, MARK)
        places = (mark.moved(MARK * right, MARK * down) for right in (0, -1, 1) for down in (0, 1))
        taken = [each.inset(-MARK / 3) for each in self._marks.values()]
        return next((place for place in places if not any(place.centre in each for each in taken)), mark)


@lru_cache(maxsize=2)
def _picture(curve: tuple[CurvePoint, ...], own: int, span: int, size: tuple[int, int]) -> pygame.Surface:
    """Return a band for each team, stacked with the coached one lowest. The gap above them is a draw."""
    width, height = (side * OVERSAMPLING for side in size)
    picture = pygame.Surface((width, height), depth=32)
    picture.fill(theme.RAISED)
    if len(curve) > 1:
        across = [width * point.tick / span for point in curve]
        below, edges = [float(height)] * len(curve), []
        for team in sorted(range(len(curve[0].chances)), key=lambda team: team != own):
            above = [y - height * point.chances[team] for y, point in zip(below, curve, strict=True)]
            edges.append(list(zip(across, above, strict=True)))
            if above != below:
                band = edges[-1] + list(zip(across, below, strict=True))[::-1]
                colour = mix(theme.DARK, team_colour(team), 0.6 if team == own else 0.4)
                pygame.draw.polygon(picture, colour, band)
            below = above
        pygame.draw.line(picture, theme.FAINT, (0, height // 2), (width, height // 2))
        pygame.draw.lines(picture, theme.TEXT, False, edges[0], max(2, height // 24))
    return pygame.transform.smoothscale(picture, size)
