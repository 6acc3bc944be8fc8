"""Adds up what a wizard has just lost or regained, and draws it as one number."""

from collections.abc import Container
from dataclasses import dataclass

from waizards.levels.level import Spot
from waizards.sim.frames import Cause, Event, EventKind
from waizards.ui.art.small_sprites import outlined_text
from waizards.ui.battlefield.statuses import POISON
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour

DAMAGE: Colour = (255, 244, 226)
HEALING: Colour = (110, 255, 170)
SHOWN_TICKS, FADING_TICKS, BOUNCE_TICKS = 36, 8, 6
SMALLEST_TEXT = 11  # Pixels.


@dataclass(slots=True)
class RunningNumber:
    """The number grows for as long as wounds keep coming. A turn to healing, or back, starts it again."""

    amount: int = 0  # Less than 0 for damage.
    changed_on: int = 0
    colour: Colour = DAMAGE

    def add(self, event: Event) -> None:
        """Count a HURT or a HELPED event."""
        change = event.amount if event.kind is EventKind.HELPED else -event.amount
        if not change:
            return
        colour = HEALING if change > 0 else POISON if event.cause is Cause.POISON else DAMAGE
        if change * self.amount > 0 and event.tick < self.changed_on + SHOWN_TICKS:
            change, colour = change + self.amount, colour if colour == self.colour else DAMAGE
        self.amount, self.changed_on, self.colour = change, event.tick, colour

    def draw(self, brush: TilePainter, at: complex, max_health: int, taken: Container[Spot]) -> None:
        """Draw it over the hat of a wizard that stands there, or on the hat if the tile above is `taken`.

        A busy fight leaves out scratches.
        """
        age = brush.moment - self.changed_on
        if age >= SHOWN_TICKS or abs(self.amount) <= max_health * 0.12 * (1 - brush.detail):
            return
        size = max(SMALLEST_TEXT, brush.pixels(0.29))
        picture = outlined_text(f"{self.amount:+}", self.colour, size)
        height = 0.36 if (round(at.real), round(at.imag) - 1) in taken else 0.7
        bounce = 0.06 * max(1 - age / BOUNCE_TICKS, 0)
        brush.stamp(picture, at - (height + bounce) * 1j, (SHOWN_TICKS - age) / FADING_TICKS)
