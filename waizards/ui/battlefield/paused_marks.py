"""Draws what is about to happen in a paused battle: danger, targets and each wizard's next move."""

from collections.abc import Sequence

from waizards.script.syntax.tree import Verb
from waizards.sim.frames import NOBODY
from waizards.sim.intents import Intent, NextMoves
from waizards.ui import theme
from waizards.ui.art import icon, team_badge
from waizards.ui.art.lights import stripes
from waizards.ui.art.pixel_grids import INK
from waizards.ui.battlefield.animated_wizards import AnimatedWizard
from waizards.ui.battlefield.missiles import DEGREES
from waizards.ui.battlefield.tile_painter import HEADINGS, TilePainter

MOST_TARGET_LINES = 32  # Any more would be a web.


def draw_on_floor(brush: TilePainter, moves: NextMoves, wizards: Sequence[AnimatedWizard]) -> None:
    """Draw the tiles in danger, those that spells are about to strike, and the lines to targets."""
    for spot in brush.floor.intersection(moves.danger):
        at, teams = complex(*spot), moves.danger[spot]
        brush.stamp(stripes(theme.GOLD, 0.42, brush.camera.tile, False), at)
        brush.prop("warning", at + 0.32 - 0.28j, theme.GOLD, size=0.7)
        if len(teams) == 1:
            brush.stamp(team_badge(min(teams), max(6, brush.pixels(0.22))), at + 0.12 - 0.28j)
    for number, intent in moves.intents.items():
        wizard = wizards[number]
        brush.area(intent.struck, wizard.player.team, 1)
        if len(moves.intents) <= MOST_TARGET_LINES and intent.target != NOBODY:
            _draw_target_line(brush, wizard, wizards[intent.target])


def _draw_target_line(brush: TilePainter, wizard: AnimatedWizard, target: AnimatedWizard) -> None:
    way = target.at - wizard.at
    if abs(way) > 1.2 and not target.gone:
        way /= abs(way)
        aside = way * 0.08j  # So that two who target each other have a line each.
        brush.dots(wizard.at + aside, target.at + aside, 0.035, wizard.colour)
        tip = target.at + aside - way * 0.5
        brush.line((tip - way * (0.16 + 0.11j), tip, tip - way * (0.16 - 0.11j)), 0.045, wizard.colour)


def draw_intents(brush: TilePainter, moves: NextMoves, wizards: Sequence[AnimatedWizard]) -> None:
    for number, intent in moves.intents.items():
        _draw_intent(brush, wizards[number], intent)


def _draw_intent(brush: TilePainter, wizard: AnimatedWizard, intent: Intent) -> None:
    """Draw an arrow for a step, the spell's icon for a cast, or a sign for a wait or a stance."""
    at, heading = complex(*intent.tile), HEADINGS[intent.direction]
    if intent.verb in (Verb.NOTHING, Verb.MEDITATE):
        sign = "hourglass" if intent.verb is Verb.NOTHING else "gem"
        brush.prop(sign, wizard.at - 0.38 - 0.12j, wizard.colour, size=0.9)
    elif intent.verb is Verb.PARRY:
        brush.prop("crescent", at + heading * 0.6, wizard.colour, DEGREES[intent.direction])
    elif intent.verb is Verb.MOVE:
        brush.prop("arrow", at + heading * 0.66, wizard.colour, DEGREES[intent.direction], 0.9)
    else:
        loadout = wizard.player.loadout
        at += heading * (0.4 + 0.17j)  # Aside, so that two who face each other have room for both.
        brush.polygon((at + heading * 0.36, at + heading * 0.17j, at - heading * 0.17j), wizard.colour)
        brush.disc(at, 0.22, wizard.colour)
        brush.disc(at, 0.18, INK)
        spell = loadout.basic if intent.verb is Verb.BASIC else loadout.ultimate
        brush.stamp(icon(spell, brush.pixels(0.33)), at)
