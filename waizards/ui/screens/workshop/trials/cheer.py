"""What is shown over the field when a script that passes has played its match."""

from waizards.ui import theme
from waizards.ui.art.team_colours import COLOURS
from waizards.ui.battlefield.tile_painter import chance
from waizards.ui.screens.workshop.trials.stars import draw_stars
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

CONFETTI = 90


def draw_cheer(ui: Ui, field: Box, stars: int, onward: str, age: float) -> bool:
    """True when the player chooses to go `onward`."""
    for scrap in range(CONFETTI):
        x = field.width * chance(scrap) + 40 * (chance(scrap, 1) - 0.5) * age
        y = field.height * (age * (0.5 + 0.5 * chance(scrap, 2)) - 0.6 * chance(scrap, 3))
        turn = abs((age * 3 + chance(scrap, 4)) % 1 - 0.5)
        ui.fill(Box(field.x + x, field.y + y, 6, 1 + 14 * turn), COLOURS[scrap % 5])
    card = field.centred(min(280, field.width - 16), 148).moved(0, 24 * max(0, 1 - age * 5) ** 2)
    ui.plate(card, theme.PANEL, theme.GOLD, radius=12, opacity=0.94)
    inside = card.inset(16, 12)
    ui.text(inside.cut_top(28, 4), "Trial passed", theme.GOLD, Face.TITLE, 22, "centre")
    draw_stars(ui, inside.cut_top(48), stars, 48, age)
    return button(ui, inside.cut_bottom(34), onward, style="primary")
