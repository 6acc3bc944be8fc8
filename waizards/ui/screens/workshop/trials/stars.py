"""Draws rows of stars, and the row of buttons that chooses a trial."""

import math
from collections.abc import Sequence

from waizards.trials.trial import MOST_STARS, Trial
from waizards.ui import theme
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

POP_SECONDS = 0.25  # For each star in turn.
TRIAL_BUTTON_WIDTH = 60
UNWON = theme.mix(theme.LINE, theme.FAINT, 0.6)


def draw_stars(ui: Ui, box: Box, stars: int, size: int, age: float = math.inf) -> None:
    """Draw a row of stars. Those won `age` seconds ago pop in, one after another."""
    for number, place in enumerate(box.centred(size * MOST_STARS, size).columns(MOST_STARS, 0)):
        ui.glyph(place, "star", UNWON, size)
        grown = min(age / POP_SECONDS - number, 1)
        if number < stars and grown > 0:
            ui.glyph(place, "star", theme.GOLD, round(size * (grown + 0.8 * math.sin(math.pi * grown))))
    if age < POP_SECONDS * stars:
        ui.animate()


def draw_trial_buttons(ui: Ui, box: Box, trials: Sequence[Trial], stars: Sequence[int], chosen: int) -> int:
    """Draw a button with stars for every trial, and return the index of the chosen one."""
    total = box.cut_right(76, 4)
    ui.tip(total, f"You have passed {sum(map(bool, stars))} of {len(trials)} trials.")
    total.cut_right(ui.text(total, f"{sum(stars)} / {MOST_STARS * len(trials)}", align="right"), 4)
    ui.glyph(total.cut_right(18), "star", theme.GOLD)
    places, picked = box.cut_left(TRIAL_BUTTON_WIDTH * len(trials)).columns(len(trials), 3), chosen
    for number, (place, trial) in enumerate(zip(places, trials, strict=True)):
        if button(ui, place, style="chosen" if number == chosen else "plain"):
            picked = number
        ui.tip(place, f"Teaches: {trial.idea}", title=f"{number + 1}. {trial.title}")
        ink = theme.GOLD if number == chosen else theme.TEXT if stars[number] else theme.QUIET
        ui.text(place.cut_top(19), str(number + 1), ink, Face.STRONG, align="centre")
        draw_stars(ui, place.cut_top(10), stars[number], 10)
    return picked
