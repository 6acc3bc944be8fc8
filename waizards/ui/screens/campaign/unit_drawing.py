"""Draws and describes a unit: standing, as a portrait, and in words."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from waizards.campaign.rules.bosses import BOSSES
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.minds import loadout_of, stock_mind
from waizards.campaign.rules.state import Campaign, Pairing, Seat
from waizards.campaign.rules.units import SCHOOLS, OwnedUnit
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.tree import Direction, Loadout
from waizards.sim.frames import WizardIdentity
from waizards.spellbook import describe
from waizards.spellbook.book import NO_PASSIVE, Spellbook
from waizards.spellbook.traits import Traits
from waizards.ui import theme
from waizards.ui.art import emblem, icon, portrait
from waizards.ui.art.icons import campaign_icon
from waizards.ui.art.wizard_sprites import Pose
from waizards.ui.battle.wording import about_entry
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.figures import draw_figure, draw_ring
from waizards.ui.battlefield.markers import draw_stars
from waizards.ui.battlefield.plates import Plate, draw_plate
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Ui, meter

BREATH_SECONDS = 1.2
TRAITS = {"Melee": "Fights hand to hand, so it belongs in front.", "Ranged": "Fights from afar."}


class StandingUnit(NamedTuple):
    tile: Box
    unit: OwnedUnit
    health: int = 0  # With none, it has no plate.
    opacity: float = 1


def painter_at(ui: Ui, tile: Box, flashes: bool = True) -> TilePainter:
    """Return a battlefield painter that takes that square as the tile at 0."""
    camera = Camera(*ui.pixel((tile.x, tile.y)), ui.px(tile.width))
    return TilePainter(ui.surface, camera, frozenset({(0, 0)}), flashes=flashes)


def draw_units(ui: Ui, units: Sequence[StandingUnit], seat: Seat, side: int = 0) -> None:
    """Draw a seat's units as they will stand in the battle. List them from the top down."""
    facing = (Direction.RIGHT, Direction.LEFT)[side]
    for tile, unit, _, _ in units:
        draw_ring(painter_at(ui, tile), 0, side, unit.stars)
    for tile, unit, _, opacity in units:
        pose = Pose.BREATHING if (ui.time / BREATH_SECONDS + tile.y / 97) % 1 < 0.5 else Pose.STANDING
        identity = WizardIdentity(unit.name, unit.kind.look, unit.stars, side, _loadout(unit, seat))
        draw_figure(painter_at(ui, tile), 0, identity, facing, pose, opacity)
    for tile, unit, health, _ in units:
        if health:
            draw_plate(painter_at(ui, tile), 0, Plate(side, unit.stars, health, mana=0))
        else:
            _draw_stars(ui, tile, unit)


def draw_portrait(ui: Ui, box: Box, unit: OwnedUnit, seat: Seat | None = None, side: int = 0) -> None:
    """Draw a unit's picture. With its `seat`, it holds what the seat's tomes taught it."""
    ui.picture(box, partial(portrait, unit.kind.look, side, basic=_loadout(unit, seat).basic))
    size = min(box.width, box.height, 64)
    _draw_stars(ui, box.inset().cut_bottom(size).centred(size, size), unit)


def _draw_stars(ui: Ui, tile: Box, unit: OwnedUnit) -> None:
    if unit.stars > 1:
        draw_stars(painter_at(ui, tile.inset(-tile.width / 10)), 0.33j, unit.stars)


def draw_face(ui: Ui, box: Box, seat: Seat, number: int) -> None:
    """Draw a seat's portrait in the colour of its number."""
    ui.picture(box, partial(portrait, seat.face, number))


def draw_opponent_face(ui: Ui, box: Box, campaign: Campaign, pairing: Pairing) -> None:
    """Draw the portrait of the seat or the boss on a pairing's right."""
    if pairing.boss:
        draw_boss_face(ui, box, pairing.boss)
    else:
        draw_face(ui, box, campaign.seats[pairing.seats[1]], pairing.seats[1])


def draw_boss_face(ui: Ui, box: Box, name: str) -> None:
    side = min(box.width, box.height)
    square = box.centred(side, side)
    painter_at(ui, square).glow(0, 0.6, theme.DANGER, 0.6)
    ui.picture(square, partial(portrait, BOSSES[name].face, 1))
    ui.picture(square.cut_bottom(side / 2).cut_right(side / 2), partial(campaign_icon, "boss"))


def draw_life(ui: Ui, box: Box, life: float) -> None:
    share = min(1, life / FIRST_LIFE)
    meter(ui, box, share, theme.HEALTH if share > 0.3 else theme.DANGER, theme.DARK)


def draw_emblem(
    ui: Ui, box: Box, sign: str, text: str, ink: Colour = theme.TEXT, tip: str = "", title: str = ""
) -> None:
    """Draw an emblem with a word or a figure beside it."""
    ui.tip(box, tip, title=title)
    rest = box.inset()
    ui.picture(rest.cut_left(18, 4), partial(emblem, sign))
    ui.text(rest, text, ink)


def draw_spell(ui: Ui, box: Box, name: str, book: Spellbook) -> None:
    """Draw a spell's or a passive's icon, and its name if there is room."""
    rest = box.inset()
    if ui.hovered(box):
        ui.tip(box, about_entry(book, name), title=describe.title(name))
    ui.picture(rest.cut_left(28, 6), partial(icon, name))
    if rest.width:
        ui.text(rest, describe.title(name))


def _loadout(unit: OwnedUnit, seat: Seat | None) -> Loadout:
    return loadout_of(seat, unit.name) if seat else stock_mind(unit.name).loadout


def spells_of(unit: OwnedUnit, seat: Seat) -> list[str]:
    """Return the names of a unit's basic, its ultimate and its passives."""
    return [name for name in loadout_names(_loadout(unit, seat)) if name != NO_PASSIVE]


def about_emblem(sign: str) -> str:
    """Describe a school, or a trait such as "Melee"."""
    return SCHOOLS[sign].about if sign in SCHOOLS else TRAITS[sign]


def title_of(unit: OwnedUnit) -> str:
    return unit.name + (f", {unit.stars} stars" if unit.stars > 1 else "")


def about_unit(unit: OwnedUnit, body: Traits) -> str:
    kinds = ", ".join([unit.kind.trait, *unit.kind.schools])
    return f"{unit.kind.about}\n{kinds}. {body.health} health, {body.power}% damage."


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
