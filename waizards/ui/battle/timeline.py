"""The match from start to end as a bar."""

from functools import partial

from waizards.arena.frames import TICKS_PER_SECOND
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.playback import Playback
from waizards.ui.widgets import Box, Ui, meter


def draw_timeline(ui: Ui, box: Box, playback: Playback) -> None:
    match, rules = playback.match, playback.match.lineup.rules
    span = max(rules.bleed_until * TICKS_PER_SECOND, match.tick, 1)
    track = box.centred(box.width, 6).moved(0, 6)
    meter(ui, track, 0, theme.GOLD)
    bleed = track.inset().cut_right(track.width * (1 - rules.bleed_from * TICKS_PER_SECOND / span))
    ui.plate(bleed, theme.mix(theme.LINE, theme.DANGER, 0.35))
    ui.plate(track.inset().cut_left(track.width * match.tick / span), theme.GOLD)
    for death in playback.deaths:
        mark = Box(track.x + track.width * death.tick / span - 6, track.y - 15, 12, 12)
        ui.picture(mark, partial(team_badge, match.stage.players[death.wizard].team))
    ui.tip(box, "The match so far, with a mark for each death. The bleed closes in along the red stretch.")
