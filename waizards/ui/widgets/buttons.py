"""Draws things to click. Each returns what the player did with it on this frame."""

from collections.abc import Sequence
from typing import Literal

from waizards.ui import theme
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets.box import Box
from waizards.ui.widgets.context import Ui

Style = Literal["plain", "primary", "danger", "quiet", "chosen"]

# Fill, border and ink.
_STYLES: dict[Style, tuple[Colour, Colour | None, Colour]] = {
    "plain": (theme.RAISED, theme.LINE, theme.TEXT),
    "primary": (theme.GOLD, None, theme.DARK),
    "danger": (mix(theme.RAISED, theme.DANGER, 0.25), theme.DANGER, theme.TEXT),
    "quiet": (theme.PANEL, None, theme.QUIET),
    "chosen": (mix(theme.RAISED, theme.GOLD, 0.15), theme.GOLD, theme.GOLD),
}
_DISABLED = theme.PANEL, theme.RAISED, theme.FAINT


def button_width(ui: Ui, label: str, glyph: str = "") -> float:
    return ui.measure(label, Face.STRONG) + (48 if glyph else 28)


def button(
    ui: Ui,
    box: Box,
    label: str = "",
    *,
    glyph: str = "",
    tip: str = "",
    key: str = "",
    about: str = "",
    style: Style = "plain",
    enabled: bool = True,
    repeat: bool = False,
) -> bool:
    """Draw a button, and return whether it was clicked or its `key` was pressed.

    `about` describes the key in the handbook, where the label would not say enough.
    """
    fill, border, ink = _STYLES[style] if enabled else _DISABLED
    glow = ui.hover_fade(box) if enabled else 0
    face = box.moved(0, 1) if enabled and ui.held(box) else box
    if style != "quiet" or glow:
        ui.rounded(face, mix(fill, theme.TEXT, glow * (0.3 if style == "primary" else 0.1)), border)
    ink = mix(ink, theme.TEXT, glow) if style == "quiet" else ink
    font = Face.STRONG if style == "primary" else Face.LABEL
    width = (ui.measure(label, font) if label else 0) + (18 if glyph else 0) + (6 if label and glyph else 0)
    content = face.centred(min(width, max(18, face.width - 12)), face.height)
    if glyph:
        ui.glyph(content.cut_left(18, 6), glyph, ink)
    if label:
        ui.text(content, label, ink, font)
    ui.tip(box, tip or (label if key or content.width + 1 < ui.measure(label, font) else ""), key)
    ui.list_key(key, about or label or tip)
    if enabled and ui.clicked(box):
        ui.play("click")
        return True
    return enabled and ui.key(key, repeat=repeat)


def toggle(ui: Ui, box: Box, label: str, on: bool, *, tip: str = "", key: str = "") -> bool:
    """Draw a labelled switch, and return its new state."""
    rest = box.inset()
    track = rest.cut_right(36, 8).centred(36, 20)
    share = ui.ease(("toggle", label), on)
    ui.text(rest, label)
    ui.rounded(
        track, mix(mix(theme.LINE, theme.GOLD, share), theme.TEXT, ui.hover_fade(box) * 0.15), radius=10
    )
    knob = Box(track.x + 3 + 16 * share, track.y + 3, 14, 14)
    ui.rounded(knob, mix(theme.QUIET, theme.DARK, share), radius=7)
    ui.tip(box, tip or (label if key else ""), key)
    if ui.clicked(box) or ui.key(key, label):
        ui.play("click")
        return not on
    return on


def slider(ui: Ui, box: Box, share: float, *, tip: str = "") -> float:
    """Draw a slider, and return its new value, from 0 to 1."""
    track = box.centred(box.width - 16, 6)
    if ui.held(box):
        share = min(1, max(0, (ui.mouse[0] - track.x) / max(1, track.width)))
    meter(ui, track, share, theme.GOLD)
    side = 14 + 4 * ui.hover_fade(box)
    knob = Box(track.x + track.width * share, track.y, 0, track.height).centred(side, side)
    ui.rounded(knob, theme.TEXT, radius=side / 2)
    ui.tip(box, tip)
    return share


def meter(ui: Ui, box: Box, share: float, colour: Colour, ground: Colour = theme.LINE) -> None:
    """Draw a bar filled to `share`."""
    ui.rounded(box, ground, radius=4)
    if share > 0:
        ui.rounded(box.inset().cut_left(max(2, box.width * share)), colour, radius=4)


def clickable_meter(ui: Ui, box: Box, share: float, colour: Colour) -> bool:
    """Draw a meter that is dim enough to write on, and return whether it was clicked."""
    ground = mix(theme.RAISED, theme.LINE, ui.hover_fade(box))
    meter(ui, box, share, mix(ground, colour, 0.3), ground)
    return ui.clicked(box)


def segments(ui: Ui, box: Box, labels: Sequence[str], chosen: int, tips: Sequence[str] = ()) -> int:
    """Draw a row of options of which one is chosen, and return that one's index."""
    ui.rounded(box, theme.DARK, theme.LINE)
    cells = box.inset(3).columns(len(labels), 0)
    place = ui.ease(("segments", *labels), chosen)
    ui.rounded(cells[0].moved(place * cells[0].width, 0), theme.LINE, radius=4)
    for number, (cell, label) in enumerate(zip(cells, labels, strict=True)):
        ink = theme.GOLD if number == chosen else mix(theme.QUIET, theme.TEXT, ui.hover_fade(cell))
        ui.text(cell.inset(4, 0), label, ink, align="centre")
        ui.tip(cell, tips[number] if tips else "")
        if ui.clicked(cell):
            ui.play("click")
            chosen = number
    return chosen


def row(ui: Ui, box: Box, chosen: bool = False) -> bool:
    """Draw the background of a list's row, and return whether it was clicked."""
    if chosen:
        ui.rounded(box, *_STYLES["chosen"][:2])
    elif ui.hovered(box):
        ui.rounded(box, theme.RAISED)
    return ui.clicked(box)
