"""Draws the round's level with both boards, and the bench. Units are dragged between their slots."""

from functools import partial
from pathlib import Path

import pygame

from waizards.campaign.rules.battles import level_of, spawn
from waizards.campaign.rules.board import BENCH_SLOTS, SPAWNS, fielded
from waizards.campaign.rules.economy import BOARD_GROWS
from waizards.campaign.rules.moves import Arrange, Place, Sell, has_better_on_bench
from waizards.campaign.rules.state import PLAYER, Campaign
from waizards.campaign.rules.synergy import synergy
from waizards.levels.level import Level
from waizards.ui import theme
from waizards.ui.art import emblem, team_colour
from waizards.ui.battlefield.camera import FOOT_ROOM, HEAD_ROOM, SIDE_ROOM, Camera
from waizards.ui.battlefield.scenery import draw_level
from waizards.ui.screens.campaign.shop_actions import DraggedItem, ShopActions
from waizards.ui.screens.campaign.unit_dialog import UnitDialog
from waizards.ui.screens.campaign.unit_drawing import about_unit, draw_rank, draw_unit, painter_at, title_of
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Ui, button, panel
from waizards.ui.widgets.buttons import Style

BENCH_HEIGHT = 64
BENCH_TILE = 38
RIM = 1.6  # Tiles of the level's outer wall that may be cut off, so that the units are larger.


class BoardView:
    def __init__(self, actions: ShopActions) -> None:
        self.actions = actions
        self.middle = Box(0, 0, 0, 0)  # The open ground between the two boards.

    def draw(self, ui: Ui, box: Box, scouted: int) -> None:
        campaign, tiles = self.actions.session.campaign, self.actions.tiles
        level, bench = level_of(campaign), box.cut_bottom(BENCH_HEIGHT, 8)
        with ui.clipped(box):
            rect_of = _draw_level(ui, box, level).tile_rect
            tiles.update({slot: ui.box(rect_of(*spawn(level, 0, slot))) for slot in SPAWNS})
            for slot in SPAWNS:
                self._draw_slot(ui, slot, tiles[slot])
            self._draw_rival(ui, {slot: ui.box(rect_of(*spawn(level, 1, slot))) for slot in SPAWNS}, scouted)
            _draw_nameplates(ui, box.inset(6).cut_top(26), campaign, scouted)
        ui.rounded(box, None, theme.RAISED, radius=0)
        self.middle = box.inset(tiles[SPAWNS[-1]].right - box.x + 12, 36)
        self._draw_bench(ui, panel(ui, bench, padding=6))
        for slot, unit in enumerate(campaign.player.slots):
            if unit and not self.actions.animations.awaited(slot):
                draw_rank(ui, tiles[slot], unit)

    def _draw_rival(self, ui: Ui, tiles: dict[int, Box], scouted: int) -> None:
        campaign = self.actions.session.campaign
        rival = campaign.seats[scouted]
        for slot, unit in fielded(rival.slots).items():
            draw_unit(ui, tiles[slot], unit, side=1)
            if ui.hovered(tiles[slot]):
                about = about_unit(unit, campaign.figures, synergy(rival.board))
                ui.tip(tiles[slot], about, title=title_of(unit))
            if ui.clicked(tiles[slot]):
                ui.open(UnitDialog(self.actions.session, unit, synergy(rival.board), rival=rival))
        for slot, unit in fielded(rival.slots).items():
            draw_rank(ui, tiles[slot], unit)

    def _draw_bench(self, ui: Ui, box: Box) -> None:
        campaign = self.actions.session.campaign
        stronger = has_better_on_bench(campaign.player)
        tip = "Fields your strongest units, melee in front." + " Your bench can do better." * stronger
        style: Style = "chosen" if stronger else "plain"
        place = box.cut_right(84, 8).centred(84, 32).moved(-4, 0)
        if button(ui, place, "Arrange", tip=tip, key="R", style=style, enabled=bool(campaign.player.board)):
            self.actions.make(ui, Arrange())
        label = box.cut_left(60)
        ui.text(label, "Bench", theme.QUIET, align="centre")
        ui.tip(label, "Units here do not fight, but they count towards merges.")
        for slot, cell in zip(BENCH_SLOTS, box.cut_left(64 * 6).columns(len(BENCH_SLOTS), 4), strict=True):
            ui.rounded(cell, theme.DARK, theme.RAISED)
            self.actions.tiles[slot] = cell.centred(BENCH_TILE, BENCH_TILE).moved(0, 6)
            self._draw_slot(ui, slot, cell)
        if stronger and box.width > 120:
            ui.paragraph(box.inset(6, 6), "Your bench can\ndo better", theme.GOLD, align="right")

    def _draw_slot(self, ui: Ui, slot: int, box: Box) -> None:
        actions, seat = self.actions, self.actions.session.campaign.player
        unit, tile = seat.slots[slot], actions.tiles[slot]
        if ui.hovered(box) and (unit or ui.dragged is not None):
            ui.rounded(box.inset(2), mix(theme.GOLD, theme.DARK, 0.4), theme.GOLD, opacity=0.6)
        elif slot in SPAWNS or ui.dragged is not None:
            ink = team_colour(0)
            ui.rounded(box.inset(2), mix(ink, theme.DARK, 0.6), ink, opacity=0.65 if ui.dragged else 0.35)
        if isinstance(dragged := ui.dropped(box), DraggedItem):
            if dragged.offer is not None and seat.shop[dragged.offer] == dragged.unit.name:
                actions.buy_onto(ui, dragged.offer, slot)
            elif dragged.slot is not None and seat.slots[dragged.slot] == dragged.unit:
                actions.make(ui, Place(dragged.slot, slot))
        if not unit or actions.animations.awaited(slot):
            return
        if unit.stars == 1 and unit.name in seat.shop:  # Its like is on offer.
            painter_at(ui, tile).glow(0, 0.9, theme.GOLD, 0.5)
        lifted = ui.drag(box, DraggedItem(unit, slot=slot))
        draw_unit(ui, tile.moved(0, -tile.height * actions.animations.leap(slot)), unit, 0, 1 - 0.7 * lifted)
        among = synergy(seat.board if slot in SPAWNS else ())
        if ui.hovered(box):
            mind = actions.session.campaign.minds.get(unit.name)
            runs = f"It runs {Path(mind.path).stem}.\n" if mind else ""
            uses = "Drag it to move or sell it. Click for its card and its mind."
            about = about_unit(unit, actions.session.campaign.figures, among)
            ui.tip(box, f"{about}\n{runs}{uses}", title=title_of(unit))
        if ui.clicked(box):
            ui.open(UnitDialog(actions.session, unit, among, sell=partial(actions.make, ui, Sell(slot))))


def _draw_level(ui: Ui, box: Box, level: Level) -> Camera:
    rect = ui.rect(box)
    tile = int(min(rect.width / (level.width - RIM), rect.height / (level.height - RIM)))
    size = tile * (level.width + 2 * SIDE_ROOM) + 1, tile * (level.height + HEAD_ROOM + FOOT_ROOM) + 1
    whole = pygame.Rect(0, 0, max(size[0], rect.width), max(size[1], rect.height + tile * 1.2))
    return draw_level(ui.surface, whole.move_to(center=(rect.centerx, rect.centery + tile // 2)), level)


def _draw_nameplates(ui: Ui, box: Box, campaign: Campaign, scouted: int) -> None:
    player, rival = campaign.seats[PLAYER], campaign.seats[scouted]
    own = f"Your board: {len(player.board)} of {player.board_size}"
    plate = box.cut_left(ui.measure(own, Face.STRONG) + 24)
    ui.rounded(plate, theme.DARK, radius=13, opacity=0.85)
    ink = theme.GOLD if len(player.board) < player.board_size else team_colour(0)
    ui.text(plate, own, ink, Face.STRONG, align="centre")
    ui.tip(plate, f"It gains a place in rounds {', '.join(map(str, BOARD_GROWS))}.")

    role = "Next: a copy of" if campaign.pairing.copy else "Next:"
    schools = [school for school, tier in synergy(rival.board).tiers.items() if tier]
    name = f"{role} {rival.name}" if rival is campaign.opponent else f"Scouting {rival.name}"
    plate = box.cut_right(ui.measure(name, Face.STRONG) + 24 + 20 * len(schools))
    ui.rounded(plate, theme.DARK, radius=13, opacity=0.85)
    ui.tip(plate, f"Schools at work: {', '.join(schools) or 'none'}.", title=rival.name)
    plate = plate.inset(10, 0)
    for school in schools:
        ui.picture(plate.cut_right(18, 2), partial(emblem, school))
    ui.text(plate, name, team_colour(1) if rival is campaign.opponent else theme.ARCANE, Face.STRONG)
