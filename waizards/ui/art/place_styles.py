"""Says how each place looks: the colours of its stone, its light and its sky."""

from functools import cache
from typing import NamedTuple

import pygame

from waizards.ui.art.pixel_grids import Grid, sheet, table
from waizards.ui.theme import Colour

PLAIN_PLACE = "castle"


class PlaceStyle(NamedTuple):
    """A style holds one entry of `places.toml`, whose heading explains the fields."""

    letters: tuple[tuple[str, Colour], ...]
    light: Colour
    sky: tuple[Colour, ...]
    clouds: tuple[Colour, ...]
    moon: Colour
    moon_radius: float
    hills: Colour
    jaggedness: float
    motes: Colour
    drift: complex


@cache
def place_style(place: str) -> PlaceStyle:
    entry = table("places")[place]
    ramps = {"ABCDEILMN": entry.get("stone"), "OPQ": entry.get("growth"), "VXY": entry.get("earth")}
    letters = (zip(names, map(_colour, ramp), strict=True) for names, ramp in ramps.items() if ramp)
    (moon, moon_radius), (hills, jaggedness), (motes, *drift) = entry["moon"], entry["hills"], entry["motes"]
    return PlaceStyle(
        tuple(pair for ramp in letters for pair in ramp),
        _colour(entry["light"]),
        tuple(map(_colour, entry["sky"])),
        tuple(map(_colour, entry["clouds"])),
        _colour(moon),
        moon_radius,
        _colour(hills),
        jaggedness,
        _colour(motes),
        complex(*drift),
    )


@cache
def place_pictures(place: str, kind: str) -> list[Grid]:
    """Return a place's pictures whose names start so, or the castle's if it has none of its own."""
    own = sheet("scenery" if place == PLAIN_PLACE else f"place_{place}")
    found = [grid for name, grid in own.items() if name.startswith(kind)]
    return found or [grid for name, grid in sheet("scenery").items() if name.startswith(kind)]


def _colour(code: str) -> Colour:
    red, green, blue, _ = pygame.Color(code)
    return red, green, blue
