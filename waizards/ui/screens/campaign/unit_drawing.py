"""A unit as the campaign shows it: standing, as a portrait, and in words."""

from functools import partial

from waizards.campaign.rules.figures import BattleFigures
from waizards.campaign.rules.minds import stock_mind
from waizards.campaign.rules.state import FIRST_LIFE, PLAYER, Seat
from waizards.campaign.rules.synergy import Synergy, body
from waizards.campaign.rules.units import SCHOOLS, OwnedUnit
from waizards.script.syntax.headers import loadout_names
from waizards.script.syntax.tree import Direction
from waizards.spellbook import describe
from waizards.spellbook.book import NO_PASSIVE, Spellbook
from waizards.ui import theme
from waizards.ui.art import emblem, icon, portrait, team_colour
from waizards.ui.art.wizard_sprites import Pose, figure
from waizards.ui.battle.wording import about_entry
from waizards.ui.battlefield.animated_wizards import BODY
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.markers import draw_stars
from waizards.ui.battlefield.tile_painter import FEET, TilePainter
from waizards.ui.theme import Colour
from waizards.ui.widgets import Box, Ui, meter

BREATH_SECONDS = 1.2
TRAITS = {"Melee": "Fights hand to hand, so it belongs in front.", "Ranged": "Fights from afar."}


def brush_at(ui: Ui, tile: Box, flashes: bool = True) -> TilePainter:
    """For drawing as on a battlefield, with that square as the tile at 0."""
    return TilePainter(ui.surface, Camera(*ui.pixel((tile.x, tile.y)), ui.px(tile.width)), flashes=flashes)


def draw_piece(ui: Ui, tile: Box, piece: OwnedUnit, side: int = 0, opacity: float = 1) -> None:
    """As it will stand in the battle, facing the other side."""
    brush, colour = brush_at(ui, tile), team_colour(side)
    brush.floor = frozenset({(0, 0)})
    breathing = (ui.time / BREATH_SECONDS + tile.y / 97) % 1 < 0.5
    pose, facing = Pose.BREATHING if breathing else Pose.STANDING, (Direction.RIGHT, Direction.LEFT)[side]
    picture = figure(piece.unit.look, colour, basic_of(piece), facing, pose, brush.camera.tile)
    brush.shadow(FEET, 0.86, colour if piece.stars == 1 else theme.GOLD)
    brush.stamp(picture, BODY, opacity)


def draw_rank(ui: Ui, tile: Box, piece: OwnedUnit) -> None:
    """The stars of a merged unit, at its feet. Draw them after every unit, so that no hat hides them."""
    if piece.stars > 1:
        draw_stars(brush_at(ui, tile.inset(-tile.width / 10)), 0.33j, piece.stars)


def draw_portrait(ui: Ui, box: Box, piece: OwnedUnit, side: int = 0) -> None:
    ui.picture(box, partial(portrait, piece.unit.look, side, basic=basic_of(piece)))
    size = min(box.width, box.height, 64)
    draw_rank(ui, box.inset().cut_bottom(size).centred(size, size), piece)


def draw_face(ui: Ui, box: Box, seat: Seat, number: int) -> None:
    """A rival wears the colour of its seat."""
    ui.picture(box, partial(portrait, seat.face, number if number != PLAYER else 0))


def draw_life(ui: Ui, box: Box, life: float) -> None:
    share = life / FIRST_LIFE
    meter(ui, box, share, theme.HEALTH if share > 0.3 else theme.DANGER, theme.VOID)


def draw_sign(
    ui: Ui, box: Box, sign: str, text: str, ink: Colour = theme.TEXT, tip: str = "", title: str = ""
) -> None:
    """An emblem with a word or a figure beside it."""
    ui.tip(box, tip, title=title)
    rest = box.inset()
    ui.picture(rest.cut_left(18, 4), partial(emblem, sign))
    ui.text(rest, text, ink)


def draw_entry(ui: Ui, box: Box, name: str, book: Spellbook) -> None:
    """A spell's or a passive's icon, and its name if there is room."""
    rest = box.inset()
    if ui.hovered(box):
        ui.tip(box, about_entry(book, name), title=describe.title(name))
    ui.picture(rest.cut_left(28, 6), partial(icon, name))
    if rest.width:
        ui.text(rest, describe.title(name))


def basic_of(piece: OwnedUnit) -> str:
    return stock_mind(piece.name).loadout.basic


def loadout_of(piece: OwnedUnit) -> list[str]:
    return [name for name in loadout_names(stock_mind(piece.name).loadout) if name != NO_PASSIVE]


def about_sign(sign: str) -> str:
    return SCHOOLS[sign].about if sign in SCHOOLS else TRAITS[sign]


def title_of(piece: OwnedUnit) -> str:
    return piece.name + (f", {piece.stars} stars" if piece.stars > 1 else "")


def about_piece(piece: OwnedUnit, figures: BattleFigures, among: Synergy | None = None) -> str:
    unit, traits = piece.unit, body(piece, figures, among)
    kinds = ", ".join([unit.trait, *unit.schools])
    return f"{unit.about}\n{kinds}. {traits.health} health, {traits.power}% damage."


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
