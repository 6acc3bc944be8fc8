"""Draws a match from its frames and events, layer by layer."""

from collections.abc import Iterable

import pygame
from pygame.typing import Point

from waizards.sim.frames import NOBODY, Event, EventKind, Frame, MatchScene, Mode
from waizards.ui.battlefield import markers, objectives
from waizards.ui.battlefield.animated_wizards import OUT, AnimatedWizard
from waizards.ui.battlefield.bleed_mist import BleedMist
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.event_effects import EventEffects
from waizards.ui.battlefield.ground_effects import draw_pools, draw_wall
from waizards.ui.battlefield.missiles import AnimatedMissile
from waizards.ui.battlefield.scenery import backdrop, draw_torches_and_stars
from waizards.ui.battlefield.tile_painter import TilePainter

LONGEST_EFFECT = 70  # Ticks. At high speed, older events are over before they could be seen.
FULL_DETAIL_UP_TO = 40  # Missiles, patches and effects.
CHEER_AFTER = 24  # Ticks past the last frame.
PICKING_REACH = 0.75


class Battlefield:
    def __init__(self, scene: MatchScene) -> None:
        self.scene = scene
        self.camera = Camera(0, 0, 1)  # As last drawn.
        self._mode = scene.mode
        self._floor = frozenset(scene.level.floor)
        self._mist = BleedMist(scene)
        self._frame, self._tick_before = Frame(0, (), (), ()), -1
        self._wizards: list[AnimatedWizard] = []
        self._missiles: dict[int, AnimatedMissile] = {}  # By serial.
        self._winners: set[int] = set()
        self._effects = EventEffects()

    def change_scene(self, scene: MatchScene) -> None:
        """Carry on the same match with new loadouts, after a reload."""
        self.scene = scene
        for wizard in self._wizards:
            wizard.player = scene.players[wizard.number]

    def show(self, frame: Frame, events: Iterable[Event] = ()) -> None:
        """Take the newest frame, and the events since the last one."""
        if not self._wizards or frame.tick < self._frame.tick:
            self.jump(frame)
        elif frame.tick == self._frame.tick:  # A reload while paused can change health and mana.
            for wizard, view in zip(self._wizards, frame.wizards, strict=True):
                wizard.view = view
        else:
            self._tick_before, self._frame = self._frame.tick, frame
            for wizard, view in zip(self._wizards, frame.wizards, strict=True):
                wizard.follow(view)
            known, self._missiles = self._missiles, {}
            for each in frame.missiles:
                self._missiles[each.serial] = known.get(each.serial) or AnimatedMissile(each)
                self._missiles[each.serial].follow(each)
        for event in events:
            if event.kind is not EventKind.DECIDED and event.tick > frame.tick - LONGEST_EFFECT:
                wizard = self._wizards[event.wizard]
                wizard.notice(event)
                self._effects.add(event, wizard.colour)
        self._notice_end()

    def jump(self, frame: Frame, deaths: Iterable[Event] = ()) -> None:
        """Take a frame that does not follow from the last one, after a seek, and the deaths before it."""
        self._frame, self._tick_before = frame, frame.tick - 1
        self._wizards = [
            AnimatedWizard(number, self.scene.players[number], view, view)
            for number, view in enumerate(frame.wizards)
        ]
        self._missiles = {view.serial: AnimatedMissile(view) for view in frame.missiles}
        for death in deaths if self._mode.is_scored else ():
            self._wizards[death.wizard].notice(death)
        self._notice_end()
        self._effects = EventEffects()

    def finish(self, winners: set[int]) -> None:
        """Let those teams cheer, and fizzle the missiles that would hang in the air."""
        self._winners = winners
        self._effects.in_air.extend(each.fizzle(self._frame.tick) for each in self._missiles.values())
        self._missiles = {}

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, moment: float, options: DrawOptions) -> None:
        """Fill `rect` with the match at `moment`, in ticks.

        Motion is smooth while `moment` lies between the last two frames, so show the frame of
        `ceil(moment)`. Let it run on past a match's last frame, and the effects play out.
        """
        level, frame, clip = self.scene.level, self._frame, surface.get_clip()
        if not rect.colliderect(clip):
            return
        surface.set_clip(rect.clip(clip))
        self.camera = Camera.fitting(level, rect, top_room=options.top_room)
        clean = backdrop(level, rect.size, True, False, options.top_room)
        camera = self.camera.moved(-rect.x, -rect.y)
        surface.blit(self._mist.stain(clean, camera, min(moment, frame.tick)), rect)

        busy = len(frame.missiles) + len(frame.patches) // 2 + len(self._effects.in_air)
        detail = min(FULL_DETAIL_UP_TO / (busy or 1), 1)
        brush = TilePainter(surface, self.camera, self._floor, moment, options.flashes, detail)
        between = min(max((moment - self._tick_before) / (frame.tick - self._tick_before), 0), 1)
        for wizard in self._wizards:
            wizard.move(between)
        self._draw_floor(brush, options)
        self._draw_figures(brush)
        self._draw_air(brush, between)
        self._draw_markers(brush, options)

        if options.shake and (shake := self._effects.shake_offset(moment) * self.camera.tile):
            surface.scroll(round(shake.real), round(shake.imag))
        surface.set_clip(clip)

    def wizard_at(self, pos: Point) -> int | None:
        """Return the number of the wizard drawn at a pixel, or None."""
        point, pointer = self.camera.point, pygame.Vector2(pos)
        centres = {each.number: point(each.at.real, each.at.imag - 0.2) for each in self._present()}
        distances = ((pointer.distance_to(centre), number) for number, centre in centres.items())
        distance, number = min(distances, default=(0, None))
        return number if distance <= PICKING_REACH * self.camera.tile else None

    def _present(self) -> list[AnimatedWizard]:
        return [wizard for wizard in self._wizards if not wizard.gone]

    def _draw_floor(self, brush: TilePainter, options: DrawOptions) -> None:
        draw_torches_and_stars(brush, self.scene.level)
        self._mist.draw_edge(brush, min(brush.moment, self._frame.tick))
        self._draw_objectives(brush)
        pools = {(patch.x, patch.y): patch for patch in self._frame.patches if not patch.is_wall}
        draw_pools(brush, [(pool, self._wizards[pool.caster].colour) for pool in pools.values()])
        self._effects.draw(brush, self._effects.on_floor)
        markers.draw_marks(brush, options.marked)
        for wizard in self._wizards:
            wizard.draw_underfoot(brush)
            if self._mode.is_scored and wizard.gone and not self._winners:
                wizard.draw_waiting(brush)
            if wizard.number == options.selected:
                markers.draw_selection(brush, wizard)
                if options.target is not None and not wizard.gone:
                    markers.draw_target(brush, wizard, self._wizards[options.target])

    def _draw_objectives(self, brush: TilePainter) -> None:
        level, views = self.scene.level, self._frame.objectives
        if self._mode is Mode.SHRINES:
            objectives.draw_unlit_altars(brush, level)
            for shrine in views:
                objectives.draw_shrine(brush, shrine, self._wizards)
        elif self._mode is Mode.ORBS:
            objectives.draw_altars(brush, level, views)
            objectives.draw_orb_stands(brush, level)

    def _draw_figures(self, brush: TilePainter) -> None:
        for patch in self._frame.patches:
            if patch.is_wall:
                draw_wall(brush, patch, self._wizards[patch.caster].colour)
        if self._mode is Mode.ORBS:
            objectives.draw_lying_orbs(brush, self.scene.level, self._frame.objectives)
        cheering = brush.moment > self._frame.tick + CHEER_AFTER
        for wizard in sorted(self._wizards, key=lambda wizard: (wizard.view.leap > 0, wizard.at.imag)):
            if wizard.gone:
                wizard.draw_death(brush)
            else:
                wizard.draw(brush, cheering and wizard.player.team in self._winners)

    def _draw_air(self, brush: TilePainter, between: float) -> None:
        self._mist.draw_clouds(brush)
        for orb in self._frame.objectives if self._mode is Mode.ORBS else ():
            if orb.wizard != NOBODY:
                objectives.draw_carried_orb(brush, self._wizards[orb.wizard])
        for missile in self._missiles.values():
            missile.draw(brush, between)
        self._effects.draw(brush, self._effects.in_air)

    def _draw_markers(self, brush: TilePainter, options: DrawOptions) -> None:
        for wizard in self._present():
            markers.draw_bars(brush, wizard, options)
            label_height = markers.draw_state_name(brush, wizard) if options.state_names else 0
            if wizard.number == options.selected:
                markers.draw_pointer(brush, wizard, label_height)
        self._effects.draw(brush, self._effects.numbers)
        if options.hit_boxes:
            for at in [each.at for each in self._present()] + [each.at for each in self._missiles.values()]:
                markers.draw_hit_box(brush, at)

    def _notice_end(self) -> None:
        """Finish the match if it has been won by elimination. A win on score cannot be read from a frame."""
        left = {wizard.player.team for wizard in self._wizards if not wizard.view.status & OUT}
        over = len(left) < min(2, len({player.team for player in self.scene.players}))
        self._winners = set()
        if over and not self._mode.is_scored:
            self.finish(left)
