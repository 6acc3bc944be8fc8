"""Draws the tab bar above every tab, and the key hints below it."""

from collections.abc import Mapping, Sequence

from waizards.ui import theme
from waizards.ui.app_context import AppContext
from waizards.ui.screens.help import Help
from waizards.ui.screens.settings import SettingsDialog
from waizards.ui.tab import TABS, Tab
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui, button, keycap, keycap_width

FRAME_BUDGET = 1 / 60


def draw_header(app: AppContext, box: Box, tabs: Mapping[str, Tab], showing: str) -> None:
    ui = app.ui
    ui.fill(box, theme.PANEL)
    ui.fill(box.cut_bottom(1), theme.LINE)
    box = box.inset(16, 0)
    for letters, colour in (("W", theme.TEXT), ("AI", theme.GOLD), ("zards", theme.TEXT)):
        box.cut_left(ui.text(box, letters, colour, Face.TITLE, 26))
    box.cut_left(32)
    for number, name in enumerate(TABS, 1):
        place = box.cut_left(ui.measure(name, Face.TITLE, 17) + 40)
        chosen = name == showing
        ink = theme.GOLD if chosen else mix(theme.QUIET, theme.TEXT, ui.hover_fade(place))
        ui.text(place, name, ink, Face.TITLE, 17, "centre")
        if chosen:
            left, width = ui.ease("tab's left", place.x + 12), ui.ease("tab's width", place.width - 24)
            ui.rounded(Box(left, place.bottom - 2, width, 3), theme.GOLD, radius=1)
        if working := tabs[name].working if name in tabs else "":
            ui.rounded(Box(place.right - 16, place.y + 12, 8, 8), theme.HEALTH, radius=4)
        ui.tip(place, working or name, f"Ctrl+{number}")
        if ui.clicked(place) or ui.key(f"Ctrl+{number}", f"The {name} tab"):
            ui.play("click")
            app.go(name)

    tools, settings = box.inset(0, 8), app.settings
    if button(ui, tools.cut_right(36, 4), glyph="settings", tip="Settings", key="F10", style="quiet"):
        ui.open(SettingsDialog(settings))
    glyph, tip = ("mute", "Turn the sound on") if settings.muted else ("sound", "Turn the sound off")
    if button(ui, tools.cut_right(36, 4), glyph=glyph, tip=tip, style="quiet"):
        settings.muted = not settings.muted
    tip = "Keys, language and spellbook"
    if button(ui, tools.cut_right(36), glyph="help", tip=tip, key="F1", style="quiet"):
        ui.open(Help())


def draw_footer(ui: Ui, box: Box) -> None:
    """Draw the toasts, and the hints of this frame's keys as far as they fit."""
    box = box.inset(12, 0)
    if "Esc" in ui.hints:
        _draw_hint(ui, box.cut_right(_hint_width(ui, "Esc"), 20), "Esc")
    ui.place_toasts(box)
    for key in (key for key in ui.hints if key != "Esc"):
        if _hint_width(ui, key) > box.width:
            break
        _draw_hint(ui, box.cut_left(_hint_width(ui, key), 20), key)


def _hint_width(ui: Ui, key: str) -> float:
    return keycap_width(ui, key) + 6 + ui.measure(ui.hints[key])


def _draw_hint(ui: Ui, box: Box, key: str) -> None:
    """Draw a key and what it does. Clicking it presses the key."""
    if ui.clicked(box):
        ui.controls.press(key)
    ink = mix(theme.QUIET, theme.TEXT, ui.hover_fade(box))
    keycap(ui, box.cut_left(keycap_width(ui, key), 6), key)
    ui.text(box, ui.hints[key], ink)


def draw_frame_times(ui: Ui, seconds: Sequence[float]) -> None:
    """Draw the debug overlay: a bar for each recent frame, full height at a sixtieth of a second."""
    box = Box(ui.screen.right - 440, 8, 300, 32)
    ui.rounded(box, theme.DARK, theme.LINE)
    chart = box.cut_right(124).inset(2)
    for number, taken in enumerate(seconds):
        bar = Box(chart.x + number, chart.y, 1, chart.height).cut_bottom(chart.height * taken / FRAME_BUDGET)
        ui.fill(bar, theme.HEALTH if taken < FRAME_BUDGET else theme.DANGER)
    mean, worst = sum(seconds) / len(seconds), max(seconds)
    ui.text(box.inset(8, 0), f"{mean * 1000:.1f} ms, worst {worst * 1000:.0f}", face=Face.CODE)
