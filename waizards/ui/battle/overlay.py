"""Draws the kill feed, the clock and the seed over the battlefield."""

import math
from functools import partial

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, MatchScene
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import cause_of_death, clock, wizard_name
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

FEED_LINES = 3
FEED_SECONDS = 5
LONGEST_NAME = 112
BLEED_WARNING = 10  # Seconds.
BLEED_TIP = "A red mist that closes in from the rim, and hurts whoever stands in it."


def draw_feed(ui: Ui, box: Box, playback: Playback) -> None:
    oldest = playback.moment - FEED_SECONDS * TICKS_PER_SECOND * max(1, playback.speed / 2)
    recent = [death for death in playback.deaths[-FEED_LINES:] if death.tick > oldest]
    for place, death in enumerate(reversed(recent)):
        top = ui.ease(("death's top", death.tick, death.wizard), place * 28)
        left = ui.ease(("death's left", death.tick, death.wizard), 0, start=-64)
        _draw_death(ui, Box(box.x + left, box.y + top, box.width, 24), playback.source.scene, death)


def _draw_death(ui: Ui, box: Box, scene: MatchScene, death: Event) -> None:
    """Draw one line of the feed: the killer, the cause and the victim."""
    killed = death.other not in (NOBODY, death.wizard)
    parts = [
        (death.wizard, wizard_name(scene, death.wizard), theme.TEXT),
        (NOBODY, cause_of_death(death.cause, death.spell, killed), theme.GOLD),
    ]
    if killed:
        parts.append((death.other, wizard_name(scene, death.other), theme.TEXT))
    widths = [min(LONGEST_NAME, ui.measure(text)) + (0 if who == NOBODY else 18) for who, text, _ in parts]
    box = box.cut_left(sum(widths) + 10 * len(parts) + 6)
    ui.rounded(box, theme.DARK, radius=12, opacity=0.8)
    box.cut_left(8)
    for (who, text, colour), width in zip(reversed(parts), reversed(widths), strict=True):
        place = box.cut_left(width, 10)
        if who != NOBODY:
            ui.picture(place.cut_left(14, 4), partial(team_badge, scene.players[who].team))
        ui.text(place, text, colour)


def draw_clock(ui: Ui, box: Box, playback: Playback) -> None:
    """Draw the clock, the seed and any warnings, in room cut off the right of the box."""
    match = playback.source
    seed = f"seed {match.seed}"
    seed_width = min(160, ui.measure(seed))
    column = box.cut_right(seed_width + 76, 8)
    line = column.cut_top(28, 4)
    ui.rounded(line, theme.DARK, radius=14, opacity=0.8)
    ui.tip(line, f"Tick {match.tick}. The same scripts, level and seed always give the same match.")
    line = line.inset(12, 0)
    ui.text(line.cut_left(52), clock(match.tick), face=Face.CODE, size=16)
    ui.text(line, seed, theme.QUIET, align="right")
    wait = (playback.bleed_from - match.tick) / TICKS_PER_SECOND
    notes = [("Changed rules", theme.GOLD, playback.rules_notice)] if playback.rules_notice else []
    if playback.paused:
        notes.append(("Paused", theme.GOLD, ""))
    if playback.is_lagging:
        notes.append(("Working…", theme.QUIET, "These scripts take longer to run than the battle lasts."))
    if wait < BLEED_WARNING and not match.over:
        warning = f"The bleed in {math.ceil(wait)}" if wait > 0 else "The bleed closes"
        notes.append((warning, theme.DANGER, BLEED_TIP))
    for note, colour, tip in notes:
        place = column.cut_top(24, 4).cut_right(ui.measure(note) + 24)
        ui.rounded(place, theme.DARK, radius=12, opacity=0.8)
        ui.text(place, note, colour, align="centre")
        if tip:
            ui.tip(place, tip)
