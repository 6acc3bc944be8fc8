"""The picture of a match."""

from collections.abc import Iterable

import pygame
from pygame.typing import Point

from waizards.sim.frames import Event, EventKind, Frame, MatchScene
from waizards.ui.battlefield import markers
from waizards.ui.battlefield.animated_wizards import OUT, AnimatedWizard
from waizards.ui.battlefield.bleed_mist import Mist
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.effects import Effects
from waizards.ui.battlefield.ground_effects import draw_pools, draw_wall
from waizards.ui.battlefield.missiles import AnimatedMissile
from waizards.ui.battlefield.options import Options
from waizards.ui.battlefield.scenery import backdrop, draw_life
from waizards.ui.battlefield.tile_painter import TilePainter

LONGEST_EFFECT = 70  # Ticks. At high speed, older events are over before they could be seen.
FULL_DETAIL_UP_TO = 40  # Missiles, patches and effects.
CHEER_AFTER = 24  # Ticks past the last frame.
PICKING_REACH = 0.75


class Battlefield:
    def __init__(self, stage: MatchScene) -> None:
        self.stage = stage
        self.camera = Camera(0, 0, 1)  # As last drawn.
        self._floor = frozenset(stage.level.floor)
        self._mist = Mist(stage)
        self._frame, self._tick_before = Frame(0, (), (), ()), -1
        self._actors: list[AnimatedWizard] = []
        self._flights: dict[int, AnimatedMissile] = {}  # By serial.
        self._winners: set[int] = set()
        self._effects = Effects()

    def restage(self, stage: MatchScene) -> None:
        """Carries on the same match with new loadouts, after a reload."""
        self.stage = stage
        for actor in self._actors:
            actor.player = stage.players[actor.number]

    def show(self, frame: Frame, events: Iterable[Event] = ()) -> None:
        """Takes the newest frame, and the events since the last one."""
        if not self._actors or frame.tick < self._frame.tick:
            self.jump(frame)
        elif frame.tick == self._frame.tick:  # A reload while paused can change health and mana.
            for actor, view in zip(self._actors, frame.wizards, strict=True):
                actor.view = view
        else:
            self._tick_before, self._frame = self._frame.tick, frame
            for actor, view in zip(self._actors, frame.wizards, strict=True):
                actor.follow(view)
            known = self._flights
            self._flights = {
                view.serial: known[view.serial].follow(view)
                if view.serial in known
                else AnimatedMissile.of(view)
                for view in frame.missiles
            }
        for event in events:
            if event.kind is not EventKind.DECIDED and event.tick > frame.tick - LONGEST_EFFECT:
                actor = self._actors[event.wizard]
                actor.notice(event)
                self._effects.add(event, actor.colour)
        self._notice_end()

    def jump(self, frame: Frame) -> None:
        """Takes a frame that does not follow from the last one, after a seek."""
        self._frame, self._tick_before = frame, frame.tick - 1
        self._actors = [
            AnimatedWizard(number, self.stage.players[number], view, view)
            for number, view in enumerate(frame.wizards)
        ]
        self._flights = {view.serial: AnimatedMissile.of(view) for view in frame.missiles}
        self._notice_end()
        self._effects = Effects()

    def draw(self, surface: pygame.Surface, rect: pygame.Rect, moment: float, options: Options) -> None:
        """Fills `rect` with the match at `moment`, in ticks.

        Motion is smooth while `moment` lies between the last two frames, so show the frame of
        `ceil(moment)`. Let it run on past a match's last frame, and the effects play out.
        """
        level, frame, clip = self.stage.level, self._frame, surface.get_clip()
        if not rect.colliderect(clip):
            return
        surface.set_clip(rect.clip(clip))
        self.camera = Camera.fitting(level, rect)
        scene = backdrop(level, rect.size, True, False)
        scene = self._mist.stain(scene, self.camera.moved(-rect.x, -rect.y), min(moment, frame.tick))
        surface.blit(scene, rect)

        busy = len(frame.missiles) + len(frame.patches) // 2 + len(self._effects.in_air)
        detail = min(FULL_DETAIL_UP_TO / (busy or 1), 1)
        brush = TilePainter(surface, self.camera, self._floor, moment, options.flashes, detail)
        between = min(max((moment - self._tick_before) / (frame.tick - self._tick_before), 0), 1)
        for actor in self._actors:
            actor.move(between)
        self._draw_floor(brush, options)
        self._draw_figures(brush)
        self._draw_air(brush, between)
        self._draw_markers(brush, options)

        if options.shake and (tremor := self._effects.tremor(moment) * self.camera.tile):
            surface.scroll(round(tremor.real), round(tremor.imag))
        surface.set_clip(clip)

    def wizard_at(self, pos: Point) -> int | None:
        """The number of the wizard drawn at a pixel."""
        distances = [
            (
                pygame.Vector2(pos).distance_to(self.camera.point(actor.at.real, actor.at.imag - 0.2)),
                actor.number,
            )
            for actor in self._actors
            if not actor.gone
        ]
        near = [entry for entry in distances if entry[0] <= PICKING_REACH * self.camera.tile]
        return min(near)[1] if near else None

    def _draw_floor(self, brush: TilePainter, options: Options) -> None:
        draw_life(brush, self.stage.level)
        self._mist.draw_edge(brush, min(brush.moment, self._frame.tick))
        pools = {(patch.x, patch.y): patch for patch in self._frame.patches if not patch.is_wall}
        draw_pools(brush, [(pool, self._actors[pool.caster].colour) for pool in pools.values()])
        self._effects.draw(brush, self._effects.on_floor)
        markers.draw_marks(brush, options.marked)
        for actor in self._actors:
            actor.draw_underfoot(brush)
            if actor.number == options.selected:
                markers.draw_selection(brush, actor)

    def _draw_figures(self, brush: TilePainter) -> None:
        for patch in self._frame.patches:
            if patch.is_wall:
                draw_wall(brush, patch, self._actors[patch.caster].colour)
        cheering = brush.moment > self._frame.tick + CHEER_AFTER
        for actor in sorted(self._actors, key=lambda actor: (actor.view.leap > 0, actor.at.imag)):
            if actor.gone:
                actor.draw_end(brush)
            else:
                actor.draw(brush, cheering and actor.player.team in self._winners)

    def _draw_air(self, brush: TilePainter, between: float) -> None:
        self._mist.draw_clouds(brush)
        for flight in self._flights.values():
            flight.draw(brush, between)
        self._effects.draw(brush, self._effects.in_air)

    def _draw_markers(self, brush: TilePainter, options: Options) -> None:
        present = [actor for actor in self._actors if not actor.gone]
        for actor in present:
            markers.draw_bars(brush, actor, options)
            if actor.number == options.selected:
                markers.draw_pointer(brush, actor)
        self._effects.draw(brush, self._effects.numbers)
        if options.hit_boxes:
            for at in [actor.at for actor in present] + [flight.at for flight in self._flights.values()]:
                markers.draw_hit_box(brush, at)

    def _notice_end(self) -> None:
        """No more frames follow a match's last, so what is in flight would hang in the air."""
        left = {actor.player.team for actor in self._actors if not actor.view.status & OUT}
        over = len(left) < min(2, len({player.team for player in self.stage.players}))
        self._winners = left if over else set()
        if over:
            self._effects.in_air.extend(flight.fizzle(self._frame.tick) for flight in self._flights.values())
            self._flights = {}
