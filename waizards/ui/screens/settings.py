"""Draws the settings dialog."""

from waizards.storage import places
from waizards.storage.settings import Settings
from waizards.ui import theme
from waizards.ui.widgets import Box, Dialog, Ui, slider, toggle

SWITCHES = {
    "health_bars": ("Health bars", "H"),
    "mana_bars": ("Mana bars", "M"),
    "state_names": ("Names of states", "Z"),
    "shake": ("Screen shake", ""),
    "flashes": ("Flashes", ""),
    "full_screen": ("Full screen", "F11"),
}


class SettingsDialog(Dialog):
    title = "Settings"
    size = 440, 432

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def draw(self, ui: Ui, box: Box) -> None:
        settings, line = self.settings, box.cut_top(36, 4)
        ui.text(line.cut_left(120), "Volume")
        volume = "off" if settings.muted else f"{settings.volume:.0%}"
        ui.text(line.cut_right(48), volume, theme.QUIET, align="right")
        settings.volume = slider(ui, line, settings.volume)
        if ui.held(line):
            settings.muted = False
        if ui.clicked(line):
            ui.play("click")
        for field, (label, key) in SWITCHES.items():
            setattr(settings, field, toggle(ui, box.cut_top(36, 4), label, getattr(settings, field), key=key))
        box.cut_top(8)
        ui.paragraph(box, f"Your scripts, levels and saves are in\n{places.home()}", theme.QUIET)
        if ui.key("F10"):
            self.close(ui)
