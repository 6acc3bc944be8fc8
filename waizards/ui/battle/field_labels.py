"""Draws labels on the battlefield, clear of the living wizards and of one another."""

from itertools import product

from waizards.sim.frames import Status
from waizards.ui import theme
from waizards.ui.battle.playback import Playback
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui

HEIGHT = 22
# Where a label may go instead, the nearest first.
SHIFTS = sorted(product(range(-60, 61, 12), repeat=2), key=lambda shift: abs(complex(*shift)))


class FieldLabels:
    """These are the labels of one frame."""

    def __init__(self, ui: Ui, field: Box, playback: Playback) -> None:
        self._ui, self._field = ui, field
        living = (each for each in playback.frame.wizards if not each.status & Status.GONE)
        self._taken = [playback.field.camera.tile_rect(round(each.x), round(each.y)) for each in living]

    def draw(self, at: complex, side: complex, words: str, colour: Colour) -> None:
        """Draw a label that touches a pixel and lies to that side of it, or as near as there is room."""
        ui = self._ui
        width, at = ui.measure(words, Face.STRONG, 13) + 16, at / ui.scale
        centre = Box(at.real + side.real * width / 2, at.imag + side.imag * HEIGHT / 2, 0, 0)
        wanted = centre.centred(width, HEIGHT).within(self._field)
        places = (wanted.moved(*shift).within(self._field) for shift in SHIFTS)
        label = next((place for place in places if ui.rect(place).collidelist(self._taken) < 0), wanted)
        self._taken.append(ui.rect(label))
        ui.rounded(label, theme.DARK, colour, radius=HEIGHT / 2, opacity=0.8)
        ui.text(label, words, colour, Face.STRONG, 13, "centre")
