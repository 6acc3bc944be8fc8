"""Draws shapes, pictures and light at positions measured in tiles.

A place is a complex number, column + row * 1j, and so is a heading. Then `at + heading * (2 + 1j)` is two
tiles ahead and one to the right, whichever way a spell is cast.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import pygame
from pygame.typing import ColorLike

from waizards.levels.level import Spot
from waizards.script.syntax.tree import Direction
from waizards.ui.art.lights import dimmed, light, shadow, twinkle
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.art.small_sprites import prop
from waizards.ui.art.team_edges import area_edge
from waizards.ui.battlefield.camera import Camera
from waizards.ui.theme import Colour, mix

HEADINGS = {Direction.UP: -1j, Direction.RIGHT: 1 + 0j, Direction.DOWN: 1j, Direction.LEFT: -1 + 0j}
SIDES = ((0, -1), (-1, 0), (0, 1), (1, 0))  # In the order in which `area_edge` takes them.
CHEST = -0.06j  # The height at which spells fly.
FEET = 0.3j
FAINTEST_LIGHT = 0.1
CROWDED = 0.25  # A painter's detail, at which whatever is only decoration is left out.

_DRAWS = 4099  # A prime, so that seeds seldom share a run of draws.
_random = Random(7)
_CHANCES = [_random.random() for _ in range(_DRAWS)]
_SCATTERS = [cmath.rect(_random.uniform(0.3, 1), _random.uniform(0, math.tau)) for _ in range(_DRAWS)]


def chance(seed: int, draw: int = 0) -> float:
    """Return a fixed random number from 0 to 1. Effects keep no state, so they can pause and rewind."""
    return _CHANCES[(seed * 131 + draw * 977) % _DRAWS]


def scatter(seed: int, draw: int = 0) -> complex:
    """Return a fixed random offset of at most one tile."""
    return _SCATTERS[(seed * 131 + draw * 977) % _DRAWS]


def ease_out(share: float) -> float:
    return 1 - (1 - min(share, 1)) ** 3


@lru_cache(maxsize=512)
def pale(colour: Colour) -> Colour:
    return mix(colour, WHITE, 0.6)


@dataclass(slots=True)
class TilePainter:
    surface: pygame.Surface
    camera: Camera
    floor: frozenset[Spot] = frozenset()
    moment: float = 0
    flashes: bool = True
    detail: float = 1  # The share of particles to draw: less in a busy fight.

    @property
    def boldness(self) -> float:
        """Return how strongly to draw a spell's lights and strokes: 1, or less in a busy fight."""
        return 0.3 + 0.7 * self.detail

    def pixel(self, at: complex) -> tuple[float, float]:
        camera = self.camera  # As `camera.point`, without its call: all drawing passes through here.
        return camera.left + (at.real + 0.5) * camera.tile, camera.top + (at.imag + 0.5) * camera.tile

    def pixels(self, tiles: float) -> int:
        return int(tiles * self.camera.tile + 0.5) or 1

    def on_floor(self, at: complex) -> bool:
        return (round(at.real), round(at.imag)) in self.floor

    def some(self, count: int) -> range:
        """Return a range over `count` particles, or over fewer in a crowded battle."""
        return range(round(count * self.detail))

    def stamp(self, picture: pygame.Surface, at: complex, opacity: float = 1, blend: int = 0) -> None:
        """Draw a picture centred on a place."""
        (x, y), (width, height) = self.pixel(at), picture.get_size()
        corner = x - width // 2, y - height // 2
        if opacity >= 1:
            self.surface.blit(picture, corner, None, blend)
        elif opacity > 0:
            picture.set_alpha(int(opacity * 255))
            self.surface.blit(picture, corner)
            picture.set_alpha(255)

    def stamp_all(self, picture: pygame.Surface, places: Iterable[complex], blend: int = 0) -> None:
        """Draw one picture at many places, faster than `stamp` would."""
        tile, (x, y) = self.camera.tile, self.camera.point(0, 0)
        x, y = x - picture.width // 2, y - picture.height // 2
        self.surface.fblits([(picture, (x + at.real * tile, y + at.imag * tile)) for at in places], blend)

    def prop(
        self,
        name: str,
        at: complex,
        colour: Colour,
        degrees: int = 0,
        size: float = 1,
        opacity: float = 1,
        edge: Colour | None = None,
    ) -> None:
        self.stamp(prop(name, colour, self.pixels(round(size * 10) / 10), degrees, edge), at, opacity)

    def shadow(self, at: complex, width: float) -> None:
        if self.on_floor(at):
            self.stamp(shadow(self.pixels(width)), at)

    def shine(self, pattern: str, at: complex, size: complex, colour: Colour, strength: float) -> None:
        """Add one of the patterns of light. `size` is its width + height * 1j."""
        strength *= self.boldness
        if strength > FAINTEST_LIGHT:
            picture = light(pattern, dimmed(colour, strength), self.pixels(size.real), self.pixels(size.imag))
            self.stamp(picture, at, 1, pygame.BLEND_RGB_ADD)

    def glow(self, at: complex, radius: float, colour: Colour, strength: float) -> None:
        if self.detail > CROWDED:
            self.shine("glow", at, round(radius * 10) * (0.2 + 0.2j), colour, strength)

    def flash(self, at: complex, radius: float, colour: Colour, strength: float) -> None:
        """Draw a sudden glow, which is faint if the player has turned flashes off."""
        self.glow(at, radius, colour, strength if self.flashes else strength / 4)

    def shock(self, at: complex, radius: float, colour: Colour, share: float) -> None:
        """Draw a ring of light that spreads and fades as `share` runs from 0 to 1."""
        if share < 1:
            step = math.ceil(share * 10) / 10
            self.shine("shock", at, radius * (0.2 + 0.8 * ease_out(step)) * (2 + 2j), colour, 1.1 - step)

    def area(self, spots: Iterable[Spot], team: int, opacity: float) -> None:
        """Draw a team's edge round those of the tiles that are floor."""
        inside, camera = self.floor.intersection(spots), self.camera
        for x, y in inside:
            sides = tuple([(x + right, y + down) not in inside for right, down in SIDES])
            self.surface.blit(area_edge(team, sides, camera.tile, opacity), camera.tile_rect(x, y))

    def dots(self, start: complex, end: complex, radius: float, colour: ColorLike) -> None:
        """Draw a dotted line that stops short of the wizards at its ends."""
        way, radius = end - start, max(radius, 1.2 / self.camera.tile)
        for step in range(2, round(abs(way) * 3) - 1):
            self.disc(start + way / abs(way) * step / 3, radius, colour)

    def dot(self, at: complex, side: float, colour: ColorLike) -> None:
        x, y = self.pixel(at)
        size = int(side * self.camera.tile + 0.5)
        pygame.draw.rect(self.surface, colour, (x - size // 2, y - size // 2, size, size))

    def disc(self, at: complex, radius: float, colour: ColorLike, rim: float = 0) -> None:
        """Draw a filled circle, or with `rim` an outline that thick."""
        width = self.pixels(rim) if rim else 0
        pygame.draw.circle(self.surface, colour, self.pixel(at), radius * self.camera.tile, width)

    def line(self, places: Iterable[complex], width: float, colour: ColorLike) -> None:
        if width * self.camera.tile > 0.4:
            pygame.draw.lines(self.surface, colour, False, [*map(self.pixel, places)], self.pixels(width))

    def progress_ring(self, at: complex, radius: float, share: float, colour: ColorLike) -> None:
        """Draw a ring that fills clockwise from the top as `share` runs from 0 to 1."""
        self.disc(at, radius + 0.08, INK, rim=0.16)
        if share > 0:
            rays = [cmath.rect(1, math.tau * (share * step / 32 - 0.25)) for step in range(33)]
            outer, inner = ([at + ray * (radius + edge) for ray in rays] for edge in (0.04, -0.05))
            self.polygon(outer + inner[::-1], colour)

    def polygon(self, places: Iterable[complex], colour: ColorLike) -> None:
        pygame.draw.polygon(self.surface, colour, [*map(self.pixel, places)])

    def streak(self, start: complex, end: complex, width: float, colour: ColorLike) -> None:
        """Draw a thin diamond from `start` to `end`."""
        if start != end and width > 0.005:
            middle, side = (start + end) / 2, (end - start) / abs(end - start) * 0.5j * width
            self.polygon((start, middle + side, end, middle - side), colour)

    def twinkle(self, at: complex, radius: float, colour: Colour) -> None:
        if (pixels := round(radius * self.camera.tile)) > 0:
            self.stamp(twinkle(colour, pixels), at)

    def sparks(
        self, at: complex, colour: Colour, share: float, seed: int, count: int, reach: float, fall: float = 0
    ) -> None:
        """Draw particles that fly apart, shrink and drop `fall` tiles as `share` runs from 0 to 1."""
        at += fall * share * share * 1j
        reach *= ease_out(share)
        colours = colour, pale(colour)
        for particle in self.some(count):
            size = (0.08 + 0.1 * chance(seed + 9, particle)) * (1 - share * share)
            self.dot(at + scatter(seed, particle) * reach, size, colours[particle % 2])
