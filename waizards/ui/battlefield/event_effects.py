"""Turns a match's events into effects, and keeps them until they have played out."""

import cmath
from collections import deque
from dataclasses import replace

from waizards.sim.frames import NOBODY, Cause, Event, EventKind
from waizards.ui import theme
from waizards.ui.art import team_colour
from waizards.ui.art.pixel_grids import WHITE
from waizards.ui.art.spell_styles import style_of
from waizards.ui.battlefield import impacts, instant_spells, objectives, support_spells
from waizards.ui.battlefield.animated_wizards import FALL_TICKS
from waizards.ui.battlefield.effect import Effect, Painter
from waizards.ui.battlefield.running_number import HEALING
from waizards.ui.battlefield.scenery import ORB_COLOUR
from waizards.ui.battlefield.tile_painter import HEADINGS, TilePainter
from waizards.ui.theme import Colour

MOST_IN_AIR, MOST_ON_FLOOR = 20, 10  # Past that the oldest go, which are the faintest.
BUSY_FROM = 10  # Effects in the air, from which those that tell least are left out.
SHAKE_TICKS = 16
EMBER: Colour = (255, 138, 40)

# By a spell's `effect`: the painter, and for how many ticks.
CASTS: dict[str, tuple[Painter, int]] = {
    "lightning": (instant_spells.lightning, 22),
    "beam": (instant_spells.beam, 36),
    "gust": (instant_spells.gust, 32),
    "spray": (instant_spells.spray, 34),
    "sweep": (instant_spells.sweep, 20),
    "bash": (instant_spells.bash, 22),
    "stab": (instant_spells.stab, 22),
    "charm": (instant_spells.charm, 32),
    "quake": (impacts.dust, 24),
    "mend": (support_spells.mend, 32),
    "guard": (support_spells.guard, 26),
    "rally": (support_spells.rally, 46),
}
HITS: dict[str, tuple[Painter, int]] = {
    "flame": (impacts.explosion, 30),
    "rock": (impacts.rubble, 28),
    "wave": (impacts.splash, 26),
}
# What looks the same whatever the spell.
BY_EVENT: dict[EventKind, tuple[Painter, int, Colour]] = {
    EventKind.ABSORBED: (impacts.ward, 16, theme.MANA),
    EventKind.PUSHED: (impacts.dust, 22, impacts.DUST),
    EventKind.DODGED: (impacts.dust, 22, impacts.DUST),
    EventKind.BURNED: (impacts.explosion, 26, EMBER),
    EventKind.VANISHED: (impacts.warp, 28, theme.ARCANE),
    EventKind.APPEARED: (impacts.warp, 28, theme.ARCANE),
    EventKind.BOUNCED: (instant_spells.charm, 26, theme.ARCANE),
    EventKind.PICKED_UP: (instant_spells.charm, 28, ORB_COLOUR),
    EventKind.DROPPED: (impacts.starburst, 26, ORB_COLOUR),
}
# What is drawn in the colour of the wizard's team.
IN_TEAM_COLOUR: dict[EventKind, tuple[Painter, int]] = {
    EventKind.CAPTURED: (objectives.triumph, 44),
    EventKind.DELIVERED: (objectives.triumph, 64),
    EventKind.RETURNED: (impacts.warp, 40),
}
MINOR = {impacts.dust, impacts.clash, impacts.fizzle, impacts.ward, instant_spells.muzzle}


class EventEffects:
    def __init__(self) -> None:
        self.on_floor: deque[Effect] = deque(maxlen=MOST_ON_FLOOR)
        self.in_air: deque[Effect] = deque(maxlen=MOST_IN_AIR)
        self._shaken_on, self._shake = 0.0, 0.0

    def add(self, event: Event, team: int) -> None:
        """Start the effects of an event that happened to a wizard of that team."""
        kind = event.kind
        if kind in BY_EVENT:
            self._add_in_air(_effect(event, *BY_EVENT[kind]))
        elif kind in IN_TEAM_COLOUR:
            self._add_in_air(_effect(event, *IN_TEAM_COLOUR[kind], team_colour(team)))
        elif kind is EventKind.HELPED:
            if event.amount:  # A shield alone shows as the wizard's status.
                self._add_in_air(_effect(event, support_spells.healed, 40, HEALING))
        elif kind is EventKind.HURT:
            if event.cause is Cause.SLAM:
                self._add_in_air(_effect(event, impacts.clash, 18, EMBER, ahead=0.3))
        elif kind is EventKind.BUMPED:
            painter = impacts.dust if event.other == NOBODY else impacts.clash
            self._add_in_air(_effect(event, painter, 16, theme.GOLD, ahead=0.3))
        elif kind is EventKind.PARRIED:
            self._add_in_air(_effect(event, impacts.starburst, 22, WHITE, ahead=0.5))
        elif kind in (EventKind.DIED, EventKind.CRUMBLED):
            self._add_death(event, team_colour(team))
        elif event.spell:
            self._add_spell(event, team)

    def drop_finished(self, moment: float) -> None:
        for layer in (self.on_floor, self.in_air):
            for effect in [each for each in layer if each.start + each.ticks <= moment]:
                layer.remove(effect)

    def draw(self, brush: TilePainter, layer: deque[Effect]) -> None:
        """Draw one layer. Call `drop_finished` first."""
        for effect in layer:
            if effect.start <= brush.moment:
                effect.painter(brush, effect, (brush.moment - effect.start) / effect.ticks)

    def shake_offset(self, moment: float) -> complex:
        """Return how far the picture is shaken out of place, in tiles."""
        return cmath.rect(self._shake_left(moment), moment * 2.1)

    def _add_in_air(self, effect: Effect) -> None:
        if len(self.in_air) < BUSY_FROM or effect.painter not in MINOR:
            self.in_air.append(effect)

    def _add_spell(self, event: Event, team: int) -> None:
        if event.tiles:
            self.on_floor.append(replace(_effect(event, impacts.struck_area, 26), team=team))
        effect, colour = style_of(event.spell).effect, None
        match event.kind:
            case EventKind.CAST:
                painter, ticks = CASTS.get(effect, (instant_spells.muzzle, 12))
                if painter is instant_spells.beam:
                    colour = team_colour(team)  # It crosses the whole level, far from its caster.
                    self._start_shake(event, 0.07)
            case EventKind.LANDED:
                painter, ticks = instant_spells.quake, 36
                self.on_floor.append(_effect(event, instant_spells.cracks, 56))
                self._start_shake(event, 0.14)
            case EventKind.BURST:
                painter, ticks = impacts.starburst, 22
                self.on_floor.append(_effect(event, instant_spells.shatter, 34))
            case EventKind.MISSILE_HIT:
                painter, ticks = HITS.get(effect, (impacts.starburst, 22))
            case _:
                painter, ticks = impacts.rubble if effect == "rock" else impacts.fizzle, 20
        self._add_in_air(_effect(event, painter, ticks, colour))

    def _add_death(self, event: Event, colour: Colour) -> None:
        if event.cause is Cause.FALL:
            glint = _effect(event, impacts.fall_glint, 20, colour)
            glint.start += FALL_TICKS - 4
            self._add_in_air(glint)
        else:
            self._add_in_air(_effect(event, impacts.death_burst, 70, colour))
            self._start_shake(event, 0.05)

    def _start_shake(self, event: Event, size: float) -> None:
        if size > self._shake_left(event.tick):
            self._shaken_on, self._shake = event.tick, size

    def _shake_left(self, moment: float) -> float:
        return self._shake * min(max(1 - (moment - self._shaken_on) / SHAKE_TICKS, 0), 1) ** 2


def _effect(
    event: Event, painter: Painter, ticks: int, colour: Colour | None = None, ahead: float = 0
) -> Effect:
    heading = HEADINGS[event.direction]
    return Effect(
        painter,
        start=event.tick - 1,  # A frame is on screen from just after the one before it.
        ticks=ticks,
        at=complex(event.x, event.y) + heading * ahead,
        colour=colour or style_of(event.spell).colour,
        heading=heading,
        tiles=tuple(complex(*tile) for tile in event.tiles),
        seed=event.tick * 7 + event.wizard,
    )
