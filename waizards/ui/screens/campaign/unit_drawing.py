"""Draws and describes a unit: standing, as a portrait, and in words."""

from functools import partial

from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.minds import stock_mind
from waizards.campaign.rules.state import FIRST_LIFE, Seat
from waizards.campaign.rules.synergy import Synergy, body
from waizards.campaign.rules.units import SCHOOLS, OwnedUnit
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.tree import Direction
from waizards.sim.frames import WizardIdentity
from waizards.spellbook import describe
from waizards.spellbook.book import NO_PASSIVE, Spellbook
from waizards.ui import theme
from waizards.ui.art import emblem, icon, portrait
from waizards.ui.art.wizard_sprites import Pose
from waizards.ui.battle.wording import about_entry
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.figures import draw_figure, draw_ring
from waizards.ui.battlefield.markers import draw_stars
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Ui, meter

BREATH_SECONDS = 1.2
TRAITS = {"Melee": "Fights hand to hand, so it belongs in front.", "Ranged": "Fights from afar."}


def painter_at(ui: Ui, tile: Box, flashes: bool = True) -> TilePainter:
    """Return a battlefield painter that takes that square as the tile at 0."""
    return TilePainter(ui.surface, Camera(*ui.pixel((tile.x, tile.y)), ui.px(tile.width)), flashes=flashes)


def draw_unit(ui: Ui, tile: Box, unit: OwnedUnit, side: int = 0, opacity: float = 1) -> None:
    """Draw a unit as it will stand in the battle, facing the other side."""
    painter = painter_at(ui, tile)
    painter.floor = frozenset({(0, 0)})
    breathing = (ui.time / BREATH_SECONDS + tile.y / 97) % 1 < 0.5
    pose, facing = Pose.BREATHING if breathing else Pose.STANDING, (Direction.RIGHT, Direction.LEFT)[side]
    identity = WizardIdentity(unit.name, unit.kind.look, unit.stars, side, stock_mind(unit.name).loadout)
    draw_ring(painter, 0, side, unit.stars)
    draw_figure(painter, 0, identity, facing, pose, opacity)


def draw_rank(ui: Ui, tile: Box, unit: OwnedUnit) -> None:
    """Draw a merged unit's stars. Call it after every unit is drawn, so that no hat hides them."""
    if unit.stars > 1:
        draw_stars(painter_at(ui, tile.inset(-tile.width / 10)), 0.33j, unit.stars)


def draw_portrait(ui: Ui, box: Box, unit: OwnedUnit, side: int = 0) -> None:
    ui.picture(box, partial(portrait, unit.kind.look, side, basic=basic_of(unit)))
    size = min(box.width, box.height, 64)
    draw_rank(ui, box.inset().cut_bottom(size).centred(size, size), unit)


def draw_face(ui: Ui, box: Box, seat: Seat, number: int) -> None:
    """Draw a seat's portrait in the colour of its number."""
    ui.picture(box, partial(portrait, seat.face, number))


def draw_life(ui: Ui, box: Box, life: float) -> None:
    share = life / FIRST_LIFE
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


def basic_of(unit: OwnedUnit) -> str:
    return stock_mind(unit.name).loadout.basic


def loadout_of(unit: OwnedUnit) -> list[str]:
    return [name for name in loadout_names(stock_mind(unit.name).loadout) if name != NO_PASSIVE]


def about_emblem(sign: str) -> str:
    return SCHOOLS[sign].about if sign in SCHOOLS else TRAITS[sign]


def title_of(unit: OwnedUnit) -> str:
    return unit.name + (f", {unit.stars} stars" if unit.stars > 1 else "")


def about_unit(unit: OwnedUnit, figures: BattleFigures, among: Synergy | None = None) -> str:
    kind, traits = unit.kind, body(unit, figures, among)
    kinds = ", ".join([kind.trait, *kind.schools])
    return f"{kind.about}\n{kinds}. {traits.health} health, {traits.power}% damage."


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
