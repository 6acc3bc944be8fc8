"""Draws the feed, the clock and the seed over the battlefield."""

import math
from functools import partial

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, EventKind, MatchScene
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import cause_of_death, clock, deed, wizard_name
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui

FEED_LINES = 3
FEED_SECONDS = 5
LONGEST_NAME = 112
LAST_SECONDS = 10  # Before the bleed or the time limit.
BLEED_TIP = "A red mist that closes in from the rim, and hurts whoever stands in it."


def draw_feed(ui: Ui, box: Box, playback: Playback) -> None:
    oldest = playback.moment - FEED_SECONDS * TICKS_PER_SECOND * max(1, playback.speed / 2)
    latest = playback.highlights.until(playback.source.tick)[-FEED_LINES:]
    for place, event in enumerate(each for each in reversed(latest) if each.tick > oldest):
        top = ui.ease(("feed line's top", event), place * 28)
        left = ui.ease(("feed line's left", event), 0, start=-64)
        _draw_line(ui, Box(box.x + left, box.y + top, box.width, 24), playback.source.scene, event)


def _draw_line(ui: Ui, box: Box, scene: MatchScene, event: Event) -> None:
    """Draw one line of the feed: a killer, the cause and the victim, or a wizard and its deed."""
    wizard = event.wizard, wizard_name(scene, event.wizard), theme.TEXT
    if event.kind is not EventKind.DIED:
        parts = [wizard, (NOBODY, deed(scene, event), theme.ARCANE)]
    elif event.other in (NOBODY, event.wizard):
        parts = [(NOBODY, cause_of_death(event.cause, event.spell), theme.GOLD), wizard]
    else:
        killer = event.other, wizard_name(scene, event.other), theme.TEXT
        parts = [killer, (NOBODY, cause_of_death(event.cause, event.spell, True), theme.GOLD), wizard]
    widths = [min(LONGEST_NAME, ui.measure(text)) + (0 if who == NOBODY else 18) for who, text, _ in parts]
    box = box.cut_left(sum(widths) + 10 * len(parts) + 6)
    ui.rounded(box, theme.DARK, radius=12, opacity=0.8)
    box.cut_left(8)
    for (who, text, colour), width in zip(parts, widths, strict=True):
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
    if wait < LAST_SECONDS and not match.over:
        warning = f"The bleed in {math.ceil(wait)}" if wait > 0 else "The bleed closes"
        notes.append((warning, theme.DANGER, BLEED_TIP))
    for note, colour, tip in notes:
        place = column.cut_top(24, 4).cut_right(ui.measure(note) + 24)
        ui.rounded(place, theme.DARK, radius=12, opacity=0.8)
        ui.text(place, note, colour, align="centre")
        if tip:
            ui.tip(place, tip)
