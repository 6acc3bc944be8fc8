"""Draws the strip above the battlefield that says who is winning."""

import math
from functools import partial

from waizards.sim.frames import TICKS_PER_SECOND, TIME_LIMIT
from waizards.ui import theme
from waizards.ui.art import team_badge, team_colour
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import about_mode, clock
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter

SCORE_WIDTH, SCORE_HEIGHT = 320, 36
LAST_SECONDS = 10


def score_room(ui: Ui, playback: Playback) -> int:
    """Return how many pixels the battlefield should leave free at its top."""
    return ui.px(SCORE_HEIGHT) if playback.source.scene.mode.is_scored else 0


def draw_score(ui: Ui, box: Box, playback: Playback, middle: float) -> None:
    """Draw the scores and the time left, if the match has them, in room cut off the top of the box.

    They are centred as near to `middle` as the box allows.
    """
    scene, frame = playback.source.scene, playback.frame
    if not scene.mode.is_scored:
        return
    width, goal = min(SCORE_WIDTH, box.width), scene.winning_score
    board = Box(min(middle - width / 2, box.right - width), box.y, width, SCORE_HEIGHT)
    box.cut_top(SCORE_HEIGHT, 4)
    ui.rounded(board, theme.DARK, theme.LINE, radius=12, opacity=0.9)
    ui.tip(board, f"{about_mode(scene.mode)} The first to {goal} wins, or the leader when time is up.")
    inside = board.inset(12, 3)
    side = max(0, inside.width - 64) / 2
    for team, place in enumerate((inside.cut_left(side), inside.cut_right(side))):
        score, colour = frame.scores[team], team_colour(team)
        meter(ui, place.cut_bottom(7).cut_top(4), min(score / goal, 1), colour)
        ui.picture(place.cut_left(14, 6), partial(team_badge, team))
        if side > 80:
            place.cut_right(ui.text(place, f"of {goal}", theme.QUIET, size=12, align="right"))
        ui.text(place, str(score), colour, Face.STRONG, 18)
    left = max(0, math.ceil((TIME_LIMIT - playback.source.tick) / TICKS_PER_SECOND))
    ink = theme.DANGER if left <= LAST_SECONDS else theme.TEXT
    ui.text(inside, clock(left * TICKS_PER_SECOND), ink, Face.CODE, 16, align="centre")
