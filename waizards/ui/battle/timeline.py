"""Draws the timeline, which the player drags to seek through a match."""

from collections.abc import Iterator
from functools import partial

from waizards.sim.frames import TICKS_PER_SECOND, EventKind
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import team_badge, team_colour
from waizards.ui.battle.highlights import SCORING
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import cause_of_death, deed, exact_clock, wizard_name
from waizards.ui.coach.chance_graph import ChanceGraph
from waizards.ui.coach.match_coach import MatchCoach
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, meter

MARK = 12
MINUTE = 60 * TICKS_PER_SECOND  # The timeline grows by this until the match's end is known.


def draw_timeline(ui: Ui, box: Box, playback: Playback, coach: MatchCoach) -> None:
    """Draw the timeline. Future deaths show only under the mouse, so as not to give the end away."""
    source, forecast = playback.source, playback.forecast
    span = max(forecast.ticks, 1) if forecast else (playback.furthest // MINUTE + 1) * MINUTE
    above = box.inset(MARK / 2, 6)
    track = above.cut_bottom(6, 2)
    graph = ChanceGraph(coach, above, span)
    pointed = round(min(max(0, (ui.mouse[0] - track.x) / max(1, track.width)), 1) * span)
    playback.held = ui.held(box) and not graph.is_mark_held(ui)
    if playback.held and pointed != source.tick:
        playback.seek(pointed)
        ui.animate()

    def at(tick: int) -> Box:
        return Box(track.x + track.width * min(1, tick / span), track.y, 0, track.height)

    graph.draw_curve(ui)
    ui.fill(Box(at(source.tick).x, above.y, 1, above.height), theme.QUIET)
    meter(ui, track, 0, theme.GOLD)
    if playback.bleed_from < span:
        bleed = track.inset().cut_right(track.right - at(playback.bleed_from).x)
        ui.rounded(bleed, theme.mix(theme.LINE, theme.DANGER, 0.4))
    ui.rounded(track.inset().cut_left(at(source.tick).x - track.x), theme.GOLD)
    active = playback.held or ui.hovered(box)
    scene, last_marked = source.scene, span if active else playback.furthest
    for event in playback.highlights.until(last_marked) if scene.mode.is_scored else ():
        if event.kind is EventKind.DIED:
            ui.fill(at(event.tick).centred(2, 4).moved(0, 5), team_colour(scene.players[event.wizard].team))
    for tick, wizard, what in _marks(playback):
        if tick <= last_marked:
            mark = at(tick).centred(MARK, MARK).moved(0, -MARK)
            ui.picture(mark, partial(team_badge, scene.players[wizard].team))
            if ui.hovered(mark):
                ui.tip(mark, what, title=wizard_name(scene, wizard))
    for tick in filter(None, source.lineups if isinstance(source, Match) else ()):
        mark = at(tick).centred(4, 16)
        ui.rounded(mark, theme.HEALTH, theme.PANEL, radius=2)
        ui.tip(mark, f"Reloaded at {exact_clock(tick)}")
    side = 12 + 4 * ui.ease("timeline's knob", active)
    ui.rounded(at(source.tick).centred(side, side), theme.TEXT, radius=side / 2)
    graph.draw_marks(ui)
    if active:
        _draw_time(ui, Box(at(pointed).x, box.y - 12, 0, 0), box.right, pointed, graph.words_at(pointed))


def _marks(playback: Playback) -> Iterator[tuple[int, int, str]]:
    """Yield the tick, wizard and wording of what decides the match: captures and deliveries, or deaths."""
    scene, forecast = playback.source.scene, playback.forecast
    if scene.mode.is_scored:
        for event in playback.highlights.events:
            if event.kind in SCORING:
                what = f"{deed(scene, event).capitalize()} at {exact_clock(event.tick)}"
                yield event.tick, event.wizard, what
        return
    for number, wizard in enumerate(forecast.wizards if forecast else ()):
        if wizard.died:
            cause = cause_of_death(wizard.cause, wizard.spell)
            yield wizard.died, number, f"Dies at {exact_clock(wizard.died)}: {cause}"


def _draw_time(ui: Ui, point: Box, right: float, tick: int, chances: str) -> None:
    """Draw a label round the point. It ends by `right`, because a panel beyond would cover it."""
    room = Box(0, 0, right, ui.screen.height)
    label = point.centred(68 + (ui.measure(chances) + 8 if chances else 0), 22).within(room)
    ui.rounded(label, theme.DARK, theme.FAINT, radius=4)
    ui.text(label.cut_left(68), exact_clock(tick), face=Face.CODE, align="centre")
    ui.text(label, chances, theme.QUIET)
