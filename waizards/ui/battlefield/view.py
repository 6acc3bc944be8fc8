"""Draws a match from its frames and events, layer by layer."""

from collections.abc import Iterable
from dataclasses import replace

import pygame
from pygame.typing import Point

from waizards.levels.place_names import place_of
from waizards.sim.frames import NOBODY, Event, EventKind, Frame, MatchScene, MissileView, Mode
from waizards.ui import theme
from waizards.ui.art.picture_cache import pictures
from waizards.ui.battlefield import markers, objectives, paused_marks
from waizards.ui.battlefield.animated_wizards import OUT, AnimatedWizard
from waizards.ui.battlefield.bleed import BleedPicture
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.event_effects import EventEffects
from waizards.ui.battlefield.ground_effects import draw_pools, draw_wall
from waizards.ui.battlefield.missiles import AnimatedMissile
from waizards.ui.battlefield.scenery import backdrop, draw_torches_and_motes, fade
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.widgets.rounded_rectangles import fill_rectangle

LONGEST_EFFECT = 70  # Ticks. At high speed, older events are over before they could be seen.
FULL_DETAIL_UP_TO = 6  # Missiles, ground effects and animations.
LEAST_DETAIL = 0.15
CHEER_AFTER = 24  # Ticks past the last frame.
PICKING_REACH = 0.75


class Battlefield:
    def __init__(self, scene: MatchScene) -> None:
        self.scene = scene
        self.camera = Camera(0, 0, 1)  # As last drawn.
        self._mode = scene.mode
        self._floor = frozenset(scene.level.floor)
        self._place, self._bleed = place_of(scene.level), BleedPicture(scene)
        self._last_backdrop: tuple[pygame.Surface, Camera] | None = None
        self._stand_in: tuple[pygame.Surface, int] | None = None  # That one stretched, and its tile's size.
        self._prepared = 0  # Wizards, while the level is being painted.
        self._frame, self._tick_before = Frame(0, (), (), ()), -1
        self._wizards: list[AnimatedWizard] = []
        self._missiles: dict[int, AnimatedMissile] = {}  # By serial.
        self._winners: set[int] = set()
        self._effects = EventEffects()

    def forget_pictures(self) -> None:
        self._last_backdrop = self._stand_in = None
        self._bleed.forget_pictures()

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
                missile = known.get(each.serial)
                if not missile or missile.view.caster != each.caster:  # A parry changes its caster.
                    missile = self._animated(each)
                missile.follow(each)
                self._missiles[each.serial] = missile
        self._effects.drop_finished(self._tick_before)
        for event in events:
            if event.kind is not EventKind.DECIDED and event.tick > frame.tick - LONGEST_EFFECT:
                wizard = self._wizards[event.wizard]
                wizard.notice(event)
                self._effects.add(event, wizard.player.team)
        self._notice_end()

    def jump(self, frame: Frame, deaths: Iterable[Event] = ()) -> None:
        """Take a frame that does not follow from the last one, after a seek, and the deaths before it."""
        self._frame, self._tick_before = frame, frame.tick - 1
        self._wizards = [
            AnimatedWizard(number, self.scene.players[number], view, view)
            for number, view in enumerate(frame.wizards)
        ]
        self._missiles = {view.serial: self._animated(view) for view in frame.missiles}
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
        frame, clip = self._frame, surface.get_clip()
        if not rect.colliderect(clip):
            return
        surface.set_clip(rect.clip(clip))
        self.camera = Camera.fitting(self.scene.level, rect, top_room=options.top_room)
        self._effects.drop_finished(moment)
        busy = len(frame.missiles) + len(frame.ground_effects) // 4 + len(self._effects.in_air)
        detail = max(LEAST_DETAIL, min(FULL_DETAIL_UP_TO / (busy or 1), 1))
        brush = TilePainter(surface, self.camera, self._floor, moment, options.flashes, detail)
        between = min(max((moment - self._tick_before) / (frame.tick - self._tick_before), 0), 1)
        for wizard in self._wizards:
            wizard.move(between)
        if shown := self._draw_backdrop(brush, rect, options):
            self._draw_floor(brush, options)
            self._draw_spells(brush, between)
            self._draw_figures(brush)
            self._draw_markers(brush, options)
        else:
            self._prepare_some_wizards(brush, options)
        fade(surface, rect, shown)
        if options.shake and (shake := self._effects.shake_offset(moment) * self.camera.tile):
            surface.scroll(round(shake.real), round(shake.imag))
        surface.set_clip(clip)

    def wizard_at(self, pos: Point) -> int | None:
        """Return the number of the wizard drawn at a pixel, or None."""
        point, pointer = self.camera.point, pygame.Vector2(pos)
        centres = {each.number: point(each.body_at.real, each.body_at.imag - 0.2) for each in self._present()}
        distances = ((pointer.distance_to(centre), number) for number, centre in centres.items())
        distance, number = min(distances, default=(0, None))
        return number if distance <= PICKING_REACH * self.camera.tile else None

    def _present(self) -> list[AnimatedWizard]:
        return [wizard for wizard in self._wizards if not wizard.gone]

    def _animated(self, missile: MissileView) -> AnimatedMissile:
        return AnimatedMissile(missile, self.scene.players[missile.caster].team)

    def _draw_backdrop(self, brush: TilePainter, rect: pygame.Rect, options: DrawOptions) -> float:
        """Draw the level, and return how far it has faded in.

        While it is painted again for a new size, the old picture stands in, stretched.
        """
        surface, camera = brush.surface, self.camera.moved(-rect.x, -rect.y)
        clean, shown = backdrop(surface, self.scene.level, rect.size, top_room=options.top_room)
        if clean:
            pictures.holders.add(self)
            picture = self._bleed.striped(clean, camera, min(brush.moment, self._frame.tick))
            surface.blit(picture, rect)
            if shown == 1 or self._last_backdrop:
                self._last_backdrop, self._stand_in = (picture, camera), None
        elif self._last_backdrop:
            picture, old = self._last_backdrop
            zoom = camera.tile / old.tile
            if self._stand_in is None or self._stand_in[1] != camera.tile:
                self._stand_in = pygame.transform.scale_by(picture, zoom), camera.tile
            fill_rectangle(surface, theme.DARK, surface.get_clip())
            corner = self.camera.left - old.left * zoom, self.camera.top - old.top * zoom
            surface.blit(self._stand_in[0], corner)
        return 1 if self._last_backdrop else shown

    def _prepare_some_wizards(self, brush: TilePainter, options: DrawOptions) -> None:
        """Draw the next few wizards unseen, so that their pictures are ready when the level is."""
        count = 2 + len(self._wizards) // 20  # A crowd's level takes about 20 frames to paint.
        for wizard in self._wizards[self._prepared : self._prepared + count]:
            wizard.draw_underfoot(brush)
            wizard.draw(brush, cheering=False)
            wizard.draw_plate(brush, options)
        self._prepared += count

    def _draw_floor(self, brush: TilePainter, options: DrawOptions) -> None:
        steady = replace(brush, detail=1)  # The level's own lights do not dim in a busy fight.
        draw_torches_and_motes(steady, self.scene.level, self._place)
        self._bleed.draw_edge(brush, min(brush.moment, self._frame.tick))
        draw_pools(
            brush, (effect for effect in self._frame.ground_effects if not effect.is_wall), self.scene.players
        )
        self._draw_objectives(steady)
        self._effects.draw(brush, self._effects.on_floor)
        if options.next_moves:
            paused_marks.draw_on_floor(brush, options.next_moves, self._wizards)
        markers.draw_marks(brush, options.marked)
        is_scored = self._mode.is_scored
        for wizard in self._wizards:
            wizard.draw_underfoot(brush)
            if is_scored and wizard.gone and not self._winners:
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
            for carrier in self._carriers():
                objectives.draw_way_home(brush, level, carrier)

    def _draw_spells(self, brush: TilePainter, between: float) -> None:
        """Draw the spells. They go behind the wizards, so that no blow hides its victim."""
        for effect in self._frame.ground_effects:
            if effect.is_wall:
                draw_wall(brush, effect, self.scene.players[effect.caster].team)
        self._effects.draw(brush, self._effects.in_air)
        for missile in self._missiles.values():
            missile.draw(brush, between)

    def _draw_figures(self, brush: TilePainter) -> None:
        if self._mode is Mode.ORBS:
            objectives.draw_lying_orbs(brush, self.scene.level, self._frame.objectives)
        cheering = brush.moment > self._frame.tick + CHEER_AFTER
        for wizard in sorted(self._wizards, key=lambda wizard: (wizard.view.leap > 0, wizard.at.imag)):
            if wizard.gone:
                wizard.draw_death(brush)
            else:
                wizard.draw(brush, cheering and wizard.player.team in self._winners)
        for carrier in self._carriers():
            objectives.draw_carried_orb(brush, carrier)

    def _carriers(self) -> list[AnimatedWizard]:
        orbs = self._frame.objectives if self._mode is Mode.ORBS else ()
        return [self._wizards[orb.wizard] for orb in orbs if orb.wizard != NOBODY]

    def _draw_markers(self, brush: TilePainter, options: DrawOptions) -> None:
        """Draw what tells of each wizard. Plates come last, so that nothing hides them."""
        present = self._present()
        taken = {(round(each.at.real), round(each.at.imag)) for each in present}
        if options.state_names:
            markers.draw_state_names(brush, present, taken, options.paused)
        for wizard in () if options.next_moves else self._wizards:
            wizard.health_change.draw(brush, wizard.body_at, wizard.view.max_health, taken)
        if options.next_moves:
            paused_marks.draw_intents(brush, options.next_moves, self._wizards)
        for wizard in present:
            if wizard.number == options.selected:
                markers.draw_pointer(brush, wizard)
        for wizard in present:
            wizard.draw_plate(brush, options)
        if options.hit_boxes:
            for at in [each.at for each in present] + [each.at for each in self._missiles.values()]:
                markers.draw_hit_box(brush, at)

    def _notice_end(self) -> None:
        """Finish the match if it has been won by elimination. A win on score cannot be read from a frame."""
        left = {wizard.player.team for wizard in self._wizards if not wizard.view.status & OUT}
        over = len(left) < min(2, len({player.team for player in self.scene.players}))
        self._winners = set()
        if over and not self._mode.is_scored:
            self.finish(left)
