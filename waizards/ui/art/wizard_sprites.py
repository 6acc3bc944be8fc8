"""Builds wizard sprites from a body, a head and a weapon, so that every look shares one animation."""

from enum import IntEnum, auto
from functools import cache, lru_cache

import msgspec
import pygame

from waizards.script.syntax.tree import Direction
from waizards.ui.art import pixel_grids
from waizards.ui.art.picture_cache import cached_picture
from waizards.ui.art.pixel_grids import CLEAR, Grid, Letters, blank, lay, outlined, paint, sheet
from waizards.ui.art.spell_styles import style_of
from waizards.ui.art.team_colours import team_colour
from waizards.ui.theme import Colour

PLAIN = "wizard"
WIDTH, HEIGHT = 46, 34  # Of the canvas, before its outline.
LEFT, TOP = 13, 3  # Where the frame of bodies.txt lies on it.
HAND = 18, 23
PORTRAIT_SIDE = 32
SIDES = {Direction.UP: "up", Direction.RIGHT: "right", Direction.DOWN: "down", Direction.LEFT: "right"}
WEAPONS_THAT_HIDE_THE_HAND = ("shield", "fist")


class Pose(IntEnum):
    STANDING = auto()
    BREATHING = auto()
    LEFT_STRIDE = auto()
    RIGHT_STRIDE = auto()
    CASTING = auto()


class WizardLook(msgspec.Struct, frozen=True):
    body: tuple[str, ...]
    head: tuple[str, ...]
    hair: str = "wW"
    weapons: dict[str, str] = {}  # By basic spell, in place of the spell's own.


@cache
def looks() -> dict[str, WizardLook]:
    return msgspec.convert(pixel_grids.table("looks"), dict[str, WizardLook])


@cached_picture
def wizard_sprite(
    look: str, colour: Colour, basic: str, facing: Direction, pose: Pose, tile: int
) -> pygame.Surface:
    """Return a wizard's sprite, which stands on the middle of its lower edge. `basic` picks the weapon.

    It is outlined in the team's colour, since armour or a cloak may show little of that.
    """
    picture = paint(outlined(_letters(look, basic, facing, pose), "2"), colour, style_of(basic).colour)
    return pixel_grids.at_tile_size(picture, tile)


@cached_picture
def portrait(look: str, team: int, size: int, basic: str = "") -> pygame.Surface:
    """Return a square picture of a wizard from the front. `look` is a campaign unit's, or "" for none."""
    basic = basic or next(iter(_look(look).weapons), "FIREBALL")
    letters = _letters(look, basic, Direction.DOWN, Pose.STANDING)
    return pixel_grids.paint_square(letters, PORTRAIT_SIDE, size, team_colour(team), style_of(basic).colour)


@cached_picture
def remains(colour: Colour, tile: int) -> pygame.Surface:
    """Return what a dead wizard leaves: a hat on a heap of ash."""
    picture = paint(outlined(sheet("bodies")["remains"].letters), colour)
    picture.fill((140, 135, 160, 170), special_flags=pygame.BLEND_RGBA_MULT)
    return pixel_grids.at_tile_size(picture, 0.65 * tile)


def _look(name: str) -> WizardLook:
    return looks().get(name.lower(), looks()[PLAIN])


@lru_cache(maxsize=4096)
def _letters(name: str, basic: str, facing: Direction, pose: Pose) -> Letters:
    look = _look(name)
    body = _body(look, SIDES[facing], pose)
    held = _weapon(look.weapons.get(basic) or style_of(basic).weapon, SIDES[facing], pose)
    back, front = (held, body) if facing is Direction.UP else (body, held)
    lay(back, Grid(front))
    return back[:, ::-1] if facing in (Direction.LEFT, Direction.UP) else back


def _body(look: WizardLook, side: str, pose: Pose) -> Letters:
    canvas = blank(WIDTH, HEIGHT)

    def add_layers(file: str, names: tuple[str, ...], drop: int) -> None:
        for name in names:
            if grid := sheet(file).get(f"{name}.{side}") or sheet(file).get(name):
                lay(canvas, grid, LEFT, TOP + drop)

    striding = pose in (Pose.LEFT_STRIDE, Pose.RIGHT_STRIDE)
    add_layers("bodies", ("feet_striding" if striding else "feet",), 0)
    if pose is Pose.RIGHT_STRIDE:
        canvas[:] = canvas[:, ::-1]
    add_layers("bodies", look.body, -striding)
    add_layers("heads", look.head, (pose is Pose.BREATHING) - striding)
    for letter, hair_letter in zip(b"zZ", look.hair.encode(), strict=True):
        canvas[canvas == letter] = hair_letter
    return outlined(canvas)


def _weapon(weapon: str, side: str, pose: Pose) -> Letters:
    canvas = blank(WIDTH, HEIGHT)
    lift = {Pose.LEFT_STRIDE: 2, Pose.CASTING: 1 if side == "right" else 5}.get(pose, 0)
    x, y = LEFT + HAND[0], TOP + HAND[1] - lift
    lay(canvas, sheet("weapons")[weapon], x, y)
    if weapon not in WEAPONS_THAT_HIDE_THE_HAND:
        lay(canvas, sheet("weapons")["hand"], x, y)
    if pose is Pose.CASTING and side == "right":
        for row in range(y):  # Leans towards its target.
            lean = (y - row) // 2
            canvas[row, lean:] = canvas[row, : WIDTH - lean].copy()
            canvas[row, :lean] = CLEAR
    return outlined(canvas)
