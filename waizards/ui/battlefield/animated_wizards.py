"""Animates a wizard: its movement between frames, its pose, its flinches and its death."""

import math
from dataclasses import dataclass, field

import pygame

from waizards.script.syntax.tree import Direction
from waizards.sim.frames import (
    RETURN_TICKS,
    Cause,
    Event,
    EventKind,
    Motion,
    Status,
    WizardIdentity,
    WizardView,
)
from waizards.ui.art import team_colour
from waizards.ui.art.lights import washed
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.art.wizard_sprites import Pose, remains
from waizards.ui.battlefield import stances, statuses
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.figures import BODY, draw_ring, figure_picture
from waizards.ui.battlefield.plates import Plate, draw_plate
from waizards.ui.battlefield.running_number import RunningNumber
from waizards.ui.battlefield.tile_painter import CROWDED, FEET, HEADINGS, TilePainter
from waizards.ui.theme import Colour

LONG_AGO = -1e9
CAST_TICKS, FLINCH_TICKS, FLASH_TICKS, FALL_TICKS, COLLAPSE_TICKS = 16, 12, 4, 44, 12
LOSS_SHOWN_TICKS, LOSS_DRAIN_TICKS = 24, 20
LEAP_HEIGHT = 0.45  # Tiles. Any higher, and its plate would cover that of the wizard above.
SMALLEST_RINGED_TILE = 24  # Pixels. On smaller tiles a ring is only a smudge.
WALK = (Pose.LEFT_STRIDE, Pose.STANDING, Pose.RIGHT_STRIDE, Pose.STANDING)
RUSHING = Motion.SLIDING, Motion.DASHING
GONE = Status.GONE.value  # Plain numbers: flags are slow, and these are tested for every wizard.
LICH = Status.LICH.value
OUT = GONE | LICH  # A lich fights on, but does not keep its team in the match.


@dataclass(slots=True)
class AnimatedWizard:
    number: int
    player: WizardIdentity
    view: WizardView
    before: WizardView
    at: complex = 0j  # As last drawn.
    body_at: complex = 0j  # The same, but in a leap above it.
    colour: Colour = field(init=False)
    cast_on: float = LONG_AGO
    hurt_on: float = LONG_AGO
    struck_on: float = LONG_AGO  # Hurt by more than poison.
    died_on: float = LONG_AGO
    returns_on: float = LONG_AGO  # If the fallen return in this match.
    health_change: RunningNumber = field(default_factory=RunningNumber)
    health_before: float = 0  # Before the wounds that its bar still shows.
    _last_picture: tuple[object, pygame.Surface] | None = None  # And what it is a picture of.

    def __post_init__(self) -> None:
        self.colour = team_colour(self.player.team)
        self.move(1)

    @property
    def gone(self) -> bool:
        return bool(self.view.status & GONE)

    def follow(self, view: WizardView) -> None:
        self.before, self.view = self.view, view

    def notice(self, event: Event) -> None:
        """React to one of its own events. Call `follow` with the event's frame first."""
        if event.kind is EventKind.CAST:
            self.cast_on = event.tick
        elif event.kind is EventKind.HELPED:
            self.health_change.add(event)
        elif event.kind is EventKind.HURT:
            self.health_change.add(event)
            self.health_before = max(self.health_shown(event.tick), self.before.health)
            self.hurt_on = event.tick
            if event.cause is not Cause.POISON:
                self.struck_on = event.tick
        elif event.kind in (EventKind.DIED, EventKind.CRUMBLED):
            self.died_on = event.tick
            if event.kind is EventKind.DIED:
                self.returns_on = event.tick + RETURN_TICKS
        elif event.kind in (EventKind.APPEARED, EventKind.RETURNED):
            self.before = self.view  # A jump is not a glide.

    def move(self, between: float) -> None:
        start = complex(self.before.x, self.before.y)
        self.at = start + (complex(self.view.x, self.view.y) - start) * between
        leap = self.view.leap and self.before.leap + (self.view.leap - self.before.leap) * between
        self.body_at = self.at - LEAP_HEIGHT * 1j * (1 - (2 * leap - 1) ** 4)

    def health_shown(self, moment: float) -> float:
        """Return its health plus the recent loss that its bar still shows."""
        health, left = self.view.health, 1 - (moment - self.hurt_on - LOSS_SHOWN_TICKS) / LOSS_DRAIN_TICKS
        if left <= 0 or self.health_before <= health:
            return health
        return health + (self.health_before - health) * min(left, 1)

    def draw_underfoot(self, brush: TilePainter) -> None:
        has_ring = brush.camera.tile >= SMALLEST_RINGED_TILE and not self.view.status & OUT
        if not (has_ring or self.gone or self.view.leap) or not brush.on_floor(self.at):
            return
        if self.gone:
            shown = (brush.moment - self.died_on) / COLLAPSE_TICKS
            brush.stamp(remains(self.colour, brush.camera.tile), self.at + 0.14j, shown)
        if has_ring and not self.view.leap:
            draw_ring(brush, self.at, self.player.team, self.player.stars)
        if self.view.leap and not self.gone:
            brush.shadow(self.at + FEET, 0.8)
            statuses.draw_landing_ring(brush, self.at, self.colour, self.view.leap)

    def draw(self, brush: TilePainter, cheering: bool) -> None:
        view, moment = self.view, brush.moment
        at, pose, facing = self.body_at, self._pose(moment), view.facing
        if cheering:
            hop = math.sin(moment / 7 + self.number)
            at, facing = at - 0.25j * max(hop, 0), Direction.DOWN
            pose = Pose.CASTING if hop > 0 else Pose.STANDING
        elif moment < self.cast_on + CAST_TICKS:
            at += HEADINGS[facing] * 0.14 * (1 - (moment - self.cast_on) / CAST_TICKS) ** 2
        picture = self._picture(brush, facing, pose)
        if moment < self.struck_on + FLINCH_TICKS:
            age = moment - self.struck_on
            at += 0.07 * math.sin(age * 1.6) * (1 - age / FLINCH_TICKS)
            if brush.flashes and brush.detail > CROWDED and age < FLASH_TICKS:
                picture = washed(picture, WHITE, 0.3)
        if view.status & LICH:
            picture = washed(picture, statuses.UNDEATH, 0.5)
        if view.motion in RUSHING and not cheering:
            stride = complex(view.x - self.before.x, view.y - self.before.y)
            for afterimage in (2, 1) if stride and brush.detail == 1 else ():
                brush.stamp(picture, at + BODY - stride / abs(stride) * 0.25 * afterimage, 0.35 / afterimage)
        if view.status and brush.detail > CROWDED:
            statuses.draw_halo(brush, at, view.status)
        is_meditating = view.status & stances.MEDITATING and not cheering
        lifted = stances.draw_meditation(brush, at) if is_meditating else at
        brush.stamp(picture, lifted + BODY, 0.6 if view.status & LICH else 1)
        if not cheering:
            stances.draw_aura_and_parry(brush, at, view)
        if view.status:
            statuses.draw_status(brush, at, view.status, self.number)

    def draw_plate(self, brush: TilePainter, options: DrawOptions) -> None:
        """Draw its plate, unless it is dead: a lich has none, since it no longer counts for its team."""
        view, player = self.view, self.player
        if not view.status & OUT:
            health = view.health / view.max_health if options.health_bars else None
            lost = (self.health_shown(brush.moment) - view.health) * 32 // view.max_health / 32  # In steps.
            mana = view.mana / view.max_mana if options.mana_bars else None
            plate = Plate(player.team, player.stars, view.max_health, health, lost, mana)
            draw_plate(brush, self.body_at, plate)

    def draw_death(self, brush: TilePainter) -> None:
        """Draw its death: it collapses on floor, or spins away into the void."""
        on_floor = brush.on_floor(self.at)
        share = max(brush.moment - self.died_on, 0) / (COLLAPSE_TICKS if on_floor else FALL_TICKS)
        if share >= 1:
            return
        picture = self._picture(brush, self.view.facing, Pose.CASTING)
        if on_floor:
            picture = washed(picture, WHITE, 0.5) if brush.flashes else picture
            squashed = picture.width * (1 + share / 2), picture.height * (1 - share * 0.8)
            at = self.at + BODY + 0.45j * share
            brush.stamp(pygame.transform.scale(picture, squashed), at, 0.7 * (1 - share))
        else:
            picture = pygame.transform.rotozoom(picture, 400 * share**2, 1 - 0.9 * share**1.5)
            brush.stamp(picture, self.at + BODY + 0.8j * share**1.5, 3 * (1 - share))

    def draw_waiting(self, brush: TilePainter) -> None:
        """Draw its soul where it fell, in a ring that fills until it returns."""
        if brush.moment > self.died_on + FALL_TICKS:
            at = self.at - 0.2j + 0.04j * math.sin(brush.moment / 12 + self.number)
            waited = 1 - (self.returns_on - brush.moment) / RETURN_TICKS
            brush.progress_ring(at, 0.24, min(waited, 1), self.colour)
            brush.prop("soul", at, WHITE, size=0.7, opacity=0.8)

    def _picture(self, brush: TilePainter, facing: Direction, pose: Pose) -> pygame.Surface:
        wanted = self.player, facing, pose, brush.camera.tile
        if not self._last_picture or self._last_picture[0] != wanted:
            self._last_picture = wanted, figure_picture(*wanted)
        return self._last_picture[1]

    def _pose(self, moment: float) -> Pose:
        motion = self.view.motion
        if (
            moment < self.cast_on + CAST_TICKS
            or motion is Motion.LEAPING
            or self.view.status & stances.PARRYING
        ):
            return Pose.CASTING
        if motion is Motion.RESTING:
            return Pose.BREATHING if (moment + self.number * 17) % 64 < 32 else Pose.STANDING
        return WALK[int((self.at.real + self.at.imag) * 4) % 4]
