"""Draws the bleed: a bright edge that closes in from the rim, with stripes on the floor behind it."""

from bisect import bisect_right

import numpy as np
import pygame

from waizards.levels.level import Spot
from waizards.sim.frames import MatchScene
from waizards.ui.art.lights import stripes
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.tile_painter import SIDES, TilePainter
from waizards.ui.theme import Colour

RED: Colour = (255, 36, 84)
BRIGHT: Colour = (255, 190, 200)
STRIPE_OPACITY = 0.36
MIST_DEPTH = 0.5  # Tiles behind the edge.
WARNING_TICKS = 70  # A tile's stripes fade in for this long before it starts to hurt.


class BleedPicture:
    """The picture stripes each tile once, on a copy of the backdrop, and keeps the edge up to date."""

    def __init__(self, scene: MatchScene) -> None:
        self._level = level = scene.level
        covered = sorted((scene.bleed_ticks[y][x], (x, y)) for x, y in level.floor)
        self._ticks = [tick for tick, _ in covered]
        self._spots = [spot for _, spot in covered]
        self._covered_on = scene.bleed_ticks
        self._clean: pygame.Surface | None = None
        self._striped = pygame.Surface((0, 0))
        self._count = 0  # Of the tiles striped so far.
        self._edges: set[tuple[Spot, Spot]] = set()  # A covered tile, and the way to a clear one beside it.

    def forget_pictures(self) -> None:
        self._clean, self._striped = None, pygame.Surface((0, 0))

    def striped(self, clean: pygame.Surface, camera: Camera, moment: float) -> pygame.Surface:
        """Return the backdrop with stripes on the floor that is covered at that moment."""
        count = bisect_right(self._ticks, moment)
        if count == 0:
            self._clean, self._count, self._edges = None, 0, set()
            return clean
        if clean is not self._clean or count < self._count:
            self._clean, self._striped, self._count, self._edges = clean, clean.copy(), 0, set()
        if count > self._count:
            new, picture = self._spots[self._count : count], stripes(RED, STRIPE_OPACITY, camera.tile, True)
            self._striped.fblits([(picture, camera.tile_rect(*spot)) for spot in new])
            sides = self._edges.union((spot, side) for spot in new for side in SIDES)
            self._edges = {(spot, side) for spot, side in sides if self._is_clear_beyond(spot, side, moment)}
            self._count = count
        return self._striped

    def draw_edge(self, brush: TilePainter, moment: float) -> None:
        """Fade in the stripes of the tiles that the bleed takes next, and draw its edge."""
        tile, first = brush.camera.tile, bisect_right(self._ticks, moment)
        for index in range(first, bisect_right(self._ticks, moment + WARNING_TICKS)):
            steps = round(4 - 4 * (self._ticks[index] - moment) / WARNING_TICKS)
            if steps:
                brush.stamp(
                    stripes(RED, STRIPE_OPACITY * steps / 5, tile, True), complex(*self._spots[index])
                )
        for spot, side in sorted(self._edges):
            brush.stamp(_edge(side, tile), complex(*spot) + complex(*side) * (1 - MIST_DEPTH) / 2)

    def _is_clear_beyond(self, spot: Spot, side: Spot, moment: float) -> bool:
        x, y = spot[0] + side[0], spot[1] + side[1]
        return self._level.tile(x, y).is_floor and self._covered_on[y][x] > moment


@cached_picture
def _edge(side: Spot, tile: int) -> pygame.Surface:
    """Return a bright line along one side of a tile, with mist that thins out behind it."""
    picture = pygame.Surface((tile, max(2, round(tile * MIST_DEPTH))), pygame.SRCALPHA)
    picture.fill(RED)
    pygame.surfarray.pixels_alpha(picture)[:] = 150 * np.linspace(1, 0, picture.height) ** 2
    picture.fill(RED, (0, 0, tile, max(2, round(tile * 0.09))))
    picture.fill(BRIGHT, (0, 0, tile, max(1, round(tile * 0.03))))
    return pygame.transform.rotate(picture, 90 * SIDES.index(side))
