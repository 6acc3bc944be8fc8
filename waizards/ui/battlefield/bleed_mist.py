"""Draws the bleed as a red mist that closes in from the rim."""

import cmath
from bisect import bisect_right

import pygame

from waizards.levels.level import Spot, Tile
from waizards.sim.frames import MatchScene
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.tile_painter import TilePainter, chance

RED, HAZE = (235, 36, 60), (225, 70, 84)
EDGE = (150, 44, 66)
STAIN, STAIN_GLOW = (205, 140, 150), (20, 0, 2)
WARNING_TICKS = 70  # A tile reddens for this long before it starts to hurt.
MOST_CLOUDS = 70


class BleedMist:
    def __init__(self, scene: MatchScene) -> None:
        level = scene.level
        covered = sorted(
            (scene.bleed_ticks[y][x], (x, y))
            for y, row in enumerate(level.rows)
            for x, tile in enumerate(row)
            if tile is not Tile.VOID
        )
        self._ticks = [tick for tick, _ in covered]
        self._spots = [spot for _, spot in covered]
        shuffled = sorted(covered, key=lambda entry: chance(*entry[1]))
        self._clouds = shuffled[: min(len(covered) // 7, MOST_CLOUDS)]
        self._clean: pygame.Surface | None = None
        self._stained = pygame.Surface((0, 0))
        self._count = 0  # Of the tiles stained so far.
        self._front: list[tuple[complex, complex]] = []

    def stain(self, clean: pygame.Surface, camera: Camera, moment: float) -> pygame.Surface:
        """Return the backdrop with the covered tiles red. Each is stained once, not on every frame."""
        count = bisect_right(self._ticks, moment)
        if count == 0:
            self._clean, self._count, self._front = None, 0, []
            return clean
        if clean is not self._clean or count < self._count:
            self._clean, self._stained, self._count = clean, clean.copy(), 0
        if count > self._count:
            for spot in self._spots[self._count : count]:
                self._stained.fill(STAIN, camera.tile_rect(*spot), pygame.BLEND_RGB_MULT)
                self._stained.fill(STAIN_GLOW, camera.tile_rect(*spot), pygame.BLEND_RGB_ADD)
            self._count, self._front = count, _borders(set(self._spots[:count]), self._spots[count:])
        return self._stained

    def draw_edge(self, brush: TilePainter, moment: float) -> None:
        """Redden the tiles that the bleed takes next, and draw a line along its edge."""
        for index in range(self._count, bisect_right(self._ticks, moment + WARNING_TICKS)):
            nearness = 1 - (self._ticks[index] - moment) / WARNING_TICKS
            brush.tint([complex(*self._spots[index])], RED, 0.25 * nearness)
        for middle, outward in self._front:
            brush.line((middle - outward * 0.5j, middle + outward * 0.5j), 0.04, EDGE)

    def draw_clouds(self, brush: TilePainter) -> None:
        """Draw clouds along the bleed's edge, and drifting ones behind it."""
        moment = brush.moment
        for number, (middle, outward) in enumerate(self._front[:: 1 + len(self._front) // MOST_CLOUDS]):
            swirl = cmath.rect(0.22, moment / 38 + number * 2.4)
            brush.shine("cloud", middle + outward * 0.5 + swirl, 2.2 + 1.7j, HAZE, 0.25)
        for number, (tick, spot) in enumerate(self._clouds):
            if self._count and tick <= self._ticks[self._count - 1]:
                swirl = cmath.rect(0.5, moment / 80 + number)
                at = complex(*spot) + complex(swirl.real, swirl.imag / 3)
                brush.shine("cloud", at, 4.4 + 2.2j, HAZE, min((moment - tick) / 300, 0.17))


def _borders(covered: set[Spot], clear: list[Spot]) -> list[tuple[complex, complex]]:
    """Return the middle of each side between a clear and a covered tile, and the way into the mist."""
    return [
        (complex(x + right / 2, y + down / 2), complex(right, down))
        for x, y in clear
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1))
        if (x + right, y + down) in covered
    ]
