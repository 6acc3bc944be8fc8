"""Draws rows of stars."""

import math

from waizards.trials.trial import MOST_STARS
from waizards.ui import theme
from waizards.ui.widgets import Box, Ui

POP_SECONDS = 0.25  # For each star in turn.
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
