"""Animates moves: units fly to their places, merge in a burst, or turn to coins."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from waizards.campaign.rules.board import fielded
from waizards.campaign.rules.economy import sale_price
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.units import OwnedUnit
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.art.small_sprites import outlined_text
from waizards.ui.battlefield.tile_painter import ease_out, scatter
from waizards.ui.screens.campaign.unit_drawing import StandingUnit, draw_units, painter_at
from waizards.ui.widgets import Box, Point, Ui

HOP_SECONDS = 0.24
GATHER_SECONDS = 0.45
BURST_SECONDS = 1.3
MERGE_WORDS = {2: "Two stars!", 3: "Three stars!"}


@dataclass
class FlyingUnit:
    unit: OwnedUnit
    start: Point
    slot: int
    seconds: float
    age: float = 0


@dataclass
class Burst:
    slot: int
    words: str
    stars: int  # Of the unit that a merge made; 0 for a sale or a tome.
    age: float = 0  # Below 0 while the parts gather.


class ShopAnimations:
    def __init__(self) -> None:
        self._flights: list[FlyingUnit] = []
        self._bursts: list[Burst] = []

    def notice(
        self, ui: Ui, before: Seat, after: Seat, tiles: Mapping[int, Box], source: Point, lifted: int | None
    ) -> None:
        """Animate a move. New units, and the one `lifted` from its slot, fly from `source`."""
        changed = [slot for slot in tiles if before.slots[slot] != after.slots[slot]]
        gone = {slot: unit for slot in changed if (unit := before.slots[slot])}
        came = {slot: unit for slot in changed if (unit := after.slots[slot])}
        self._flights = [flight for flight in self._flights if flight.slot not in changed]

        def fly(origin: int, slot: int, seconds: float) -> None:
            start = source if origin == lifted else tiles[origin].centre
            self._flights.append(FlyingUnit(gone.pop(origin), start, slot, seconds))

        for slot, unit in list(came.items()):
            for origin in [origin for origin in gone if gone[origin] == unit][:1]:
                fly(origin, slot, HOP_SECONDS)
                del came[slot]
        for slot, unit in came.items():
            seconds = GATHER_SECONDS if unit.stars > 1 else HOP_SECONDS
            self._flights.append(FlyingUnit(OwnedUnit(unit.name), source, slot, seconds))
            if unit.stars > 1:
                self._bursts.append(Burst(slot, MERGE_WORDS[unit.stars], unit.stars, -seconds))
                for origin in [origin for origin in gone if gone[origin].name == unit.name]:
                    fly(origin, slot, seconds)
        self._bursts += [
            Burst(slot, f"+{sale_price(unit, before.rules)} gold", 0) for slot, unit in gone.items()
        ]
        for tome in set(after.tomes) - set(before.tomes):
            taught = [slot for slot, unit in fielded(after.slots).items() if unit.name == tome.unit]
            self._bursts += [Burst(slot, f"{title(tome.spell)}!", 0) for slot in taught]
        if came or gone:
            ui.play("buy" if came else "sell")

    def awaited(self, slot: int) -> bool:
        """Return whether a unit is still flying to that slot."""
        return any(flight.slot == slot for flight in self._flights)

    def leap(self, slot: int) -> float:
        """Return how many tiles high a unit that has just merged is jumping."""
        ages = [burst.age for burst in self._bursts if burst.slot == slot and burst.stars]
        return max((0.7 * abs(math.sin(age * 8)) * math.exp(-age * 4) for age in ages), default=0)

    def draw(self, ui: Ui, tiles: Mapping[int, Box], seat: Seat, flashes: bool) -> None:
        for flight in self._flights:
            flight.age += ui.dt
            _draw_flight(ui, flight, tiles[flight.slot], seat)
        for burst in self._bursts:
            if burst.age < 0 <= burst.age + ui.dt:
                ui.play("merge")
            burst.age += ui.dt
            _draw_burst(ui, burst, tiles[burst.slot], flashes)
        if self._flights or self._bursts:
            ui.animate()
        self._flights = [flight for flight in self._flights if flight.age < flight.seconds]
        self._bursts = [burst for burst in self._bursts if burst.age < BURST_SECONDS]


def _draw_flight(ui: Ui, flight: FlyingUnit, tile: Box, seat: Seat) -> None:
    share, merging = min(flight.age / flight.seconds, 1), flight.seconds == GATHER_SECONDS
    left = 1 - (share**2 if merging else ease_out(share))  # Parts rush together; a hop settles.
    away = complex(*flight.start) - complex(*tile.centre)
    arc = math.sin(math.pi * share) * (tile.height if merging else min(abs(away) / 6, tile.height / 2))
    tile = tile.moved(away.real * left, away.imag * left - arc)
    if merging:
        painter_at(ui, tile).glow(-0.2j, 1.2, theme.GOLD, share)
    draw_units(ui, [StandingUnit(tile, flight.unit)], seat)


def _draw_burst(ui: Ui, burst: Burst, tile: Box, flashes: bool) -> None:
    painter, share, stars = painter_at(ui, tile, flashes), burst.age / BURST_SECONDS, burst.stars
    if not 0 <= share < 1:
        return
    painter.sparks(-0.2j, theme.GOLD, share, burst.slot, 12 + 14 * stars, 1 + stars, fall=0.8)
    if stars:
        painter.flash(-0.2j, 2.4, theme.GOLD, 1 - share * 2)
        painter.shock(-0.2j, 0.9 * stars, theme.GOLD, share * 1.8)
        painter.shock(-0.2j, 0.55 * stars, WHITE, share * 2.6)
        for star in range(4 * stars):
            painter.twinkle(scatter(stars, star) * stars * ease_out(share) - 0.2j, 0.3 * (1 - share), WHITE)
    words = outlined_text(burst.words, theme.GOLD, ui.px(22 if stars else 16))
    painter.stamp(words, -1j - 0.6j * ease_out(share * 2), 3 * (1 - share))
