"""Draws the line under the battlefield: the feed of deaths and deeds, any warnings, and the clock."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from waizards.sim.frames import NOBODY, TICKS_PER_SECOND, Event, EventKind, MatchScene
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import about_mode, cause_of_death, clock, deed, wizard_name
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui

STATUS_HEIGHT = 28
FEED_ENTRIES = 3
FEED_SECONDS = 5
BADGE_WIDTH = 18
BLEED_WARNING_SECONDS = 10
BLEED_TIP = "A red mist that closes in from the rim, and hurts whoever stands in it."

Painter = Callable[[Ui, Box], object]


class _Phrase(NamedTuple):
    text: str
    colour: Colour
    team: int = NOBODY  # Whose badge stands before it.


def draw_status_line(ui: Ui, box: Box, playback: Playback, caption: Painter | None) -> None:
    """Draw the line. `caption` cuts its own room off the box; the rest is shown as far as it fits.

    With no caption and no news, it says how the match is won.
    """
    match, place = playback.source, box.cut_right(48, 8)
    ui.text(place, clock(match.tick), face=Face.CODE, size=16, align="right")
    about = f"Tick {match.tick}. The same scripts, level and seed always give the same match."
    ui.tip(place, about, title=f"Seed {match.seed}")
    if caption:
        caption(ui, box)
    for note, colour, tip in _notes(playback):
        if ui.measure(note) <= box.width:
            place = box.cut_right(ui.measure(note), 16)
            ui.text(place, note, colour)
            ui.tip(place, tip)
    goal = "" if caption else about_mode(match.scene.mode)
    if not draw_feed(ui, box, playback) and ui.measure(goal) <= box.width:
        ui.text(box, goal, theme.QUIET)


def _notes(playback: Playback) -> Iterator[tuple[str, Colour, str]]:
    """Yield the text, colour and tooltip of each warning, the most important first."""
    if playback.rules_notice:
        yield "Changed rules", theme.GOLD, playback.rules_notice
    if playback.is_lagging:
        yield "Working…", theme.QUIET, "These scripts take longer to run than the battle lasts."
    wait = (playback.bleed_from - playback.source.tick) / TICKS_PER_SECOND
    if wait < BLEED_WARNING_SECONDS and not playback.source.over:
        yield f"The bleed in {math.ceil(wait)}" if wait > 0 else "The bleed closes", theme.DANGER, BLEED_TIP
    if playback.paused:
        yield "Paused", theme.GOLD, ""


def draw_feed(ui: Ui, box: Box, playback: Playback) -> bool:
    """Draw the latest deaths and deeds in a row, as many as fit, and return whether there are any."""
    oldest = playback.moment - FEED_SECONDS * TICKS_PER_SECOND * max(1, playback.speed / 2)
    latest = playback.highlights.until(playback.source.tick)[-FEED_ENTRIES:]
    events = [each for each in reversed(latest) if each.tick > oldest]
    for event in events:
        phrases = _phrases(playback.source.scene, event)
        widths = [ui.measure(each.text) + BADGE_WIDTH * (each.team != NOBODY) + 8 for each in phrases]
        if sum(widths) + 12 > box.width:
            break
        entry = box.cut_left(sum(widths) + 12, 6)
        glow = ui.ease(("feed", event), 0, start=0.4, rate=4)
        ui.rounded(entry.centred(entry.width, 22), theme.mix(theme.RAISED, theme.GOLD, glow), radius=11)
        entry.cut_left(10)
        for (text, colour, team), width in zip(phrases, widths, strict=True):
            place = entry.cut_left(width)
            if team != NOBODY:
                ui.picture(place.cut_left(BADGE_WIDTH - 4, 4), partial(team_badge, team))
            ui.text(place, text, colour)
    return bool(events)


def _phrases(scene: MatchScene, event: Event) -> list[_Phrase]:
    """Word an event: a killer, the cause and the victim, or a wizard and its deed."""

    def named(wizard: int) -> _Phrase:
        return _Phrase(wizard_name(scene, wizard), theme.TEXT, scene.players[wizard].team)

    if event.kind is not EventKind.DIED:
        return [named(event.wizard), _Phrase(deed(scene, event), theme.ARCANE)]
    killers = [] if event.other in (NOBODY, event.wizard) else [named(event.other)]
    cause = cause_of_death(event.cause, event.spell, by_killer=bool(killers))
    return [*killers, _Phrase(cause, theme.GOLD), named(event.wizard)]
