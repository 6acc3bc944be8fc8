"""Wizards, put together from a body, a head and a weapon, so that every look shares one animation."""

from enum import IntEnum, auto
from functools import cache, lru_cache

import msgspec
import pygame

from waizards.script.syntax.tree import Direction
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import (
    CLEAR,
    TILE_PIXELS,
    Grid,
    Letters,
    blank,
    enlarged,
    lay,
    outlined,
    paint,
    sheet,
    squared,
    table,
)
from waizards.ui.art.spell_styles import style_of
from waizards.ui.art.team_colours import team_colour
from waizards.ui.theme import Colour

PLAIN = "wizard"
WIDTH, HEIGHT = 46, 34  # Of the canvas, before its outline.
LEFT, TOP = 13, 3  # Where the frame of bodies.txt lies on it.
HAND = 18, 23
PORTRAIT_SIDE = 32
SIDES = {Direction.UP: "up", Direction.RIGHT: "right", Direction.DOWN: "down", Direction.LEFT: "right"}
HANDLESS = ("shield", "fist")  # These hide the hand that holds them.


class Pose(IntEnum):
    STANDING = 0
    BREATHING = auto()
    LEFT_STRIDE = auto()
    RIGHT_STRIDE = auto()
    CASTING = auto()


class Look(msgspec.Struct, frozen=True):
    body: tuple[str, ...]
    head: tuple[str, ...]
    hair: str = "wW"
    weapon: str = ""


@cache
def looks() -> dict[str, Look]:
    return msgspec.convert(table("looks"), dict[str, Look])


@cached_picture
def figure(look: str, colour: Colour, basic: str, facing: Direction, pose: Pose, tile: int) -> pygame.Surface:
    """A wizard at the scale of a tile. It stands on the middle of the picture's lower edge."""
    style = style_of(basic)
    return enlarged(
        paint(_letters(look, style.weapon, facing, pose), colour, style.colour), tile / TILE_PIXELS
    )


@cached_picture
def portrait(look: str, team: int, size: int, basic: str = "FIREBALL") -> pygame.Surface:
    """A square picture of a wizard facing the player. `look` is a campaign unit's, or "" for a plain one."""
    style = style_of(basic)
    letters = squared(_letters(look, style.weapon, Direction.DOWN, Pose.STANDING), PORTRAIT_SIDE)
    return enlarged(paint(letters, team_colour(team), style.colour), size / len(letters))


@cached_picture
def remains(colour: Colour, tile: int) -> pygame.Surface:
    """A hat on a heap of ash, dull enough not to be taken for a wizard."""
    picture = paint(outlined(sheet("bodies")["remains"].letters), colour)
    picture.fill((150, 145, 170, 210), special_flags=pygame.BLEND_RGBA_MULT)
    return enlarged(picture, 0.9 * tile / TILE_PIXELS)


@lru_cache(maxsize=4096)
def _letters(name: str, weapon: str, facing: Direction, pose: Pose) -> Letters:
    look = looks().get(name.lower(), looks()[PLAIN])
    body = _body(look, SIDES[facing], pose)
    held = _held(look.weapon or weapon, SIDES[facing], pose)
    back, front = (held, body) if facing is Direction.UP else (body, held)
    lay(back, Grid(front))
    return back[:, ::-1] if facing in (Direction.LEFT, Direction.UP) else back


def _body(look: Look, side: str, pose: Pose) -> Letters:
    canvas = blank(WIDTH, HEIGHT)

    def wear(file: str, names: tuple[str, ...], sink: int) -> None:
        for name in names:
            if grid := sheet(file).get(f"{name}.{side}") or sheet(file).get(name):
                lay(canvas, grid, LEFT, TOP + sink)

    striding = pose in (Pose.LEFT_STRIDE, Pose.RIGHT_STRIDE)
    wear("bodies", ("feet_striding" if striding else "feet",), 0)
    if pose is Pose.RIGHT_STRIDE:
        canvas[:] = canvas[:, ::-1]
    wear("bodies", look.body, -striding)
    wear("heads", look.head, (pose is Pose.BREATHING) - striding)
    for letter, dye in zip(b"zZ", look.hair.encode(), strict=True):
        canvas[canvas == letter] = dye
    return outlined(canvas)


def _held(weapon: str, side: str, pose: Pose) -> Letters:
    canvas = blank(WIDTH, HEIGHT)
    lift = {Pose.LEFT_STRIDE: 2, Pose.CASTING: 1 if side == "right" else 5}.get(pose, 0)
    x, y = LEFT + HAND[0], TOP + HAND[1] - lift
    lay(canvas, sheet("weapons")[weapon], x, y)
    if weapon not in HANDLESS:
        lay(canvas, sheet("weapons")["hand"], x, y)
    if pose is Pose.CASTING and side == "right":
        for row in range(y):  # Leans towards its target.
            lean = (y - row) // 2
            canvas[row, lean:] = canvas[row, : WIDTH - lean].copy()
            canvas[row, :lean] = CLEAR
    return outlined(canvas)
