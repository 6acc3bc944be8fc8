"""Draws panels, headings and banners."""

from waizards.ui import theme
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets.box import Box
from waizards.ui.widgets.context import Ui


def panel(ui: Ui, box: Box, title: str = "", padding: float = 12) -> Box:
    """Draw a panel, and return the room inside."""
    ui.rounded(box, theme.PANEL, theme.RAISED, radius=8)
    inside = box.inset(padding)
    if title:
        heading(ui, inside.cut_top(24, 8), title)
    return inside


def heading(ui: Ui, box: Box, title: str, note: str = "") -> None:
    """Draw a title, a line, and a grey note at the far end."""
    rest = box.inset()
    rest.cut_left(ui.text(rest, title, theme.GOLD, Face.TITLE, 16), 8)
    if note:
        rest.cut_right(ui.text(rest, note, theme.QUIET, align="right"), 8)
    ui.fill(rest.centred(rest.width, 1), theme.LINE)


def banner(ui: Ui, box: Box, text: str, colour: Colour = theme.DANGER, glyph: str = "warning") -> Box:
    """Draw a message in a piece cut off the top of the box, and return that piece."""
    piece = box.cut_top(ui.paragraph_height(text, box.width - 48) + 16, 8)
    ui.rounded(piece, theme.mix(theme.PANEL, colour, 0.16), colour)
    inside = piece.inset(10, 8)
    ui.glyph(inside.cut_left(20, 8).cut_top(20), glyph, colour)
    ui.paragraph(inside, text)
    return piece
