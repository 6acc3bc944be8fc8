"""Draws the round's map with both boards, and the bench. Units are dragged between their slots."""

from collections.abc import Collection, Mapping
from functools import partial

from waizards.campaign.opening_preview import SECONDS, UnitOpening, preview_opening
from waizards.campaign.rules.battles import level_of, spawn
from waizards.campaign.rules.board import BENCH_SLOTS, SPAWNS, fielded
from waizards.campaign.rules.bodies import bodies
from waizards.campaign.rules.minds import mind_in_use
from waizards.campaign.rules.moves import Place
from waizards.campaign.rules.orders import STOCK
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import body
from waizards.campaign.rules.units import OwnedUnit
from waizards.levels.level import Level, Spot
from waizards.spellbook.describe import title
from waizards.spellbook.traits import Traits
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.art.icons import campaign_icon
from waizards.ui.art.pixel_grids import INK, WHITE
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.markers import draw_marks
from waizards.ui.battlefield.scenery import MARKS, draw_level, tile_mark
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.screens.campaign.board_job import BoardJob
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import (
    StandingUnit,
    about_unit,
    draw_units,
    painter_at,
    title_of,
)
from waizards.ui.theme import mix
from waizards.ui.widgets import Box, Ui, panel

BENCH_WIDTH = 60
BENCH_TILE = 38
ARROW_HEAD = 0.24, -0.1 + 0.2j, -0.1 - 0.2j  # Its corners in tiles, pointing right.
ABOUT_OPENING = f"Lit tiles: its reach. Arrow: its first {SECONDS} seconds."


class BoardView:
    """The view draws the map and the bench, and handles the mouse on their units."""

    def __init__(self, actions: ShopActions) -> None:
        self.actions, self.session = actions, actions.session
        self.middle = Box(0, 0, 0, 0)  # The open ground between the two boards.
        self.is_unit_hovered = False
        self.lit_slots: Collection[int] = ()  # Those that the offer under the mouse would help.
        self.openings = BoardJob(self.session.app.workers, preview_opening)
        self._seats: tuple[Seat, Seat] | None = None  # For which `_bodies` were worked out.
        self._bodies: list[dict[int, Traits]] = [{}, {}]  # By side, then slot.

    def draw(self, ui: Ui, box: Box, full_height: float, rival: Seat) -> None:
        """Draw the map as large as in a box of `full_height`. A lower box loses its rim, not its scale."""
        campaign, tiles = self.session.campaign, self.actions.tiles
        level, player = level_of(campaign), campaign.player
        if self._seats != (player, rival):
            self._seats = player, rival
            self._bodies = [bodies(player, campaign.figures, rival), bodies(rival, campaign.figures, player)]
        openings = self.openings.ask(campaign).value or {}
        with ui.clipped(box):
            camera = _draw_map(ui, box.centred(box.width, full_height), level)
            own, theirs = (
                {slot: ui.box(camera.tile_rect(*spawn(level, side, slot))) for slot in SPAWNS}
                for side in (0, 1)
            )
            tiles.update(own)
            for slot in SPAWNS:
                self._draw_slot(ui, slot, own[slot])
            taken = [own[slot] for slot in fielded(player.slots)]
            taken += [theirs[slot] for slot in fielded(rival.slots)]
            self.is_unit_hovered = ui.dragged is None and any(map(ui.hovered, taken))
            if self.is_unit_hovered and rival == campaign.opponent:
                _draw_opening(ui, camera, level, openings)
            self._draw_own_units(ui, SPAWNS)
            self._draw_rival(ui, theirs, rival)
        ui.rounded(box, None, theme.RAISED, radius=0)
        self.middle = box.inset(max(tile.right for tile in own.values()) - box.x + 8, 40)

    def draw_bench(self, ui: Ui, box: Box) -> None:
        box = panel(ui, box, padding=5)
        label = box.cut_top(22, 2)
        ui.text(label, "Bench", theme.QUIET, align="centre")
        ui.tip(label, "Units here do not fight, but they count towards merges.")
        for slot, cell in zip(BENCH_SLOTS, box.rows(len(BENCH_SLOTS), 4), strict=True):
            ui.rounded(cell, theme.DARK, theme.RAISED)
            self.actions.tiles[slot] = cell.centred(BENCH_TILE, BENCH_TILE)
            self._draw_slot(ui, slot, cell)
        self._draw_own_units(ui, BENCH_SLOTS)

    def open_card(self, ui: Ui, slot: int) -> None:
        if unit := self.session.campaign.player.slots[slot]:
            sell = partial(self.actions.sell, ui, slot, unit)
            ui.open(UnitDialog(self.session, unit, self._traits_of(slot, unit), sell=sell))

    def _draw_own_units(self, ui: Ui, slots: range) -> None:
        seat, tiles, animations = self.session.campaign.player, self.actions.tiles, self.actions.animations
        lifted = ui.dragged.slot if isinstance(ui.dragged, DraggedItem) else None
        units = [
            StandingUnit(
                tiles[slot].moved(0, -tiles[slot].height * animations.leap(slot)),
                unit,
                int(self._bodies[0][slot].health) if slot in self._bodies[0] else 0,
                0.3 if slot == lifted else 1,
            )
            for slot in slots
            if (unit := seat.slots[slot]) and not animations.awaited(slot)
        ]
        draw_units(ui, units, seat)
        for each in units:
            _draw_badges(ui, each, seat, mind_in_use(self.session.campaign, each.unit.name))

    def _draw_rival(self, ui: Ui, tiles: dict[int, Box], rival: Seat) -> None:
        units = {
            slot: StandingUnit(tiles[slot], unit, int(self._bodies[1][slot].health))
            for slot, unit in fielded(rival.slots).items()
        }
        draw_units(ui, list(units.values()), rival, side=1)
        for slot, each in units.items():
            order, traits = rival.order_of(each.unit.name), self._bodies[1][slot]
            _draw_badges(ui, each, rival, order)
            if ui.hovered(each.tile):
                about = f"{about_unit(each.unit, traits)}{_about_training(each.unit.name, rival, order)}"
                self._tip(ui, each.tile, slot, f"{about}\nClick for its card.", title_of(each.unit))
            if ui.clicked(each.tile):
                ui.open(UnitDialog(self.session, each.unit, traits, rival=rival))

    def _draw_slot(self, ui: Ui, slot: int, box: Box) -> None:
        """Draw the ground of one of the player's slots, and handle the mouse on it."""
        actions, campaign = self.actions, self.session.campaign
        seat = campaign.player
        unit = seat.slots[slot]
        if slot in self.lit_slots or (ui.hovered(box) and (unit or ui.dragged is not None)):
            ui.rounded(box.inset(1), mix(theme.GOLD, theme.DARK, 0.4), theme.GOLD, opacity=0.7)
        elif slot in SPAWNS or ui.dragged is not None:
            ink = team_colour(0)
            ui.rounded(box.inset(1), mix(ink, theme.DARK, 0.6), ink, opacity=0.65 if ui.dragged else 0.45)
        if isinstance(dragged := ui.dropped(box), DraggedItem):
            if dragged.offer is not None and seat.shop[dragged.offer] == dragged.unit.name:
                actions.buy_onto(ui, dragged.offer, slot)
            elif dragged.slot is not None and seat.slots[dragged.slot] == dragged.unit:
                actions.make(ui, Place(dragged.slot, slot))
        if not unit or actions.animations.awaited(slot):
            return
        if unit.stars == 1 and unit.name in seat.shop and not seat.relic_offers:  # Its like is on offer.
            painter_at(ui, actions.tiles[slot]).glow(0, 0.9, theme.GOLD, 0.5)
        ui.drag(box, DraggedItem(unit, slot=slot))
        if not ui.hovered(box):
            return
        about = about_unit(unit, self._traits_of(slot, unit))
        about += _about_training(unit.name, seat, mind_in_use(campaign, unit.name))
        self._tip(ui, box, slot, f"{about}\nClick for its orders. Drag to move or sell.", title_of(unit))
        if ui.clicked(box):
            self.open_card(ui, slot)

    def _traits_of(self, slot: int, unit: OwnedUnit) -> Traits:
        return self._bodies[0].get(slot) or body(unit, self.session.campaign.figures)

    def _tip(self, ui: Ui, tile: Box, slot: int, text: str, heading: str) -> None:
        """Offer a unit's tooltip. On the map it opens below the board, clear of the reach and the steps."""
        if slot in SPAWNS:
            tile = Box(tile.x, tile.y, tile.width, self.middle.bottom - tile.y)
            text += f"\n{ABOUT_OPENING}"
        ui.tip(tile, text, title=heading)


def _draw_map(ui: Ui, box: Box, level: Level) -> Camera:
    """Draw the whole level, with its shrines, orbs and altars."""
    camera = draw_level(ui.surface, ui.rect(box), level)
    for kind in MARKS:
        for spot in () if kind.is_spawn else level.spots_of(kind):
            ui.surface.blit(tile_mark(kind, camera.tile), camera.tile_rect(*spot))
    return camera


def _about_training(name: str, seat: Seat, mind: str) -> str:
    lines = [f"\nA tome taught it {title(tome.spell)}." for tome in seat.tomes_for(name)]
    return "".join(lines) + f"\nOrder: {mind}." * (mind not in ("", STOCK))


def _draw_badges(ui: Ui, standing: StandingUnit, seat: Seat, mind: str) -> None:
    """Mark a unit that has an order or a mind of its own, and one that has read a tome."""
    side = max(12, standing.tile.width * 0.36)
    top = standing.tile.inset().cut_top(side)
    if mind not in ("", STOCK):
        ui.picture(top.cut_right(side), partial(campaign_icon, "order"))
    if seat.tomes_for(standing.unit.name):
        ui.picture(top.cut_left(side), partial(campaign_icon, "tome"))


def _draw_opening(ui: Ui, camera: Camera, level: Level, openings: Mapping[Spot, UnitOpening]) -> None:
    """Draw the reach and the first steps of the unit under the mouse."""
    spot, brush = camera.tile_at(ui.pixel(ui.mouse)), TilePainter(ui.surface, camera)
    if opening := openings.get(spot):
        is_enemy = spot[0] >= level.width / 2
        draw_marks(brush, dict.fromkeys(opening.reach, theme.DANGER if is_enemy else theme.GOLD))
        _draw_path(brush, [complex(*tile) for tile in opening.path])


def _draw_path(brush: TilePainter, places: list[complex]) -> None:
    if len(places) < 2:
        return
    heading = (places[-1] - places[-2]) / abs(places[-1] - places[-2])
    for ink, size in ((INK, 1.5), (WHITE, 1)):
        brush.line(places, 0.09 * size, ink)
        brush.polygon([places[-1] + heading * size * corner for corner in ARROW_HEAD], ink)
