"""Provides immediate-mode widgets: a screen lays them out, draws them and reacts on every frame.

    inside = panel(ui, box.cut_right(320, gap=8), "Shop")
    if button(ui, inside.cut_bottom(36), "Fight", key="F", style="primary"):
        ...

Lengths are logical units, on a grid of 8. Lay out for any screen from 1024 by 600 units up.
"""

from waizards.ui.widgets.box import Box, Point
from waizards.ui.widgets.buttons import (
    button,
    button_width,
    clickable_meter,
    meter,
    row,
    segments,
    slider,
    toggle,
)
from waizards.ui.widgets.context import Ui
from waizards.ui.widgets.dialogs import Confirm, Dialog, Menu, Prompt, picker
from waizards.ui.widgets.notices import keycap, keycap_width
from waizards.ui.widgets.panels import banner, heading, panel
from waizards.ui.widgets.scrolling import Column, Scroll, choice_list, table
from waizards.ui.widgets.text_field import TextField

__all__ = [
    "Box", "Column", "Confirm", "Dialog", "Menu", "Point", "Prompt", "Scroll", "TextField", "Ui",
    "banner", "button", "button_width", "choice_list", "clickable_meter", "heading", "keycap",
    "keycap_width", "meter", "panel", "picker", "row", "segments", "slider", "table", "toggle",
]  # fmt: skip
