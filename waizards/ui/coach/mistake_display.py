"""Draws an open mistake as two arrows and a sentence, and the strip that marks a what-if."""

from waizards.analysis.coach.mistakes import MatchMistake
from waizards.script.syntax.tree import Verb
from waizards.sim.decision_trace import Choice
from waizards.ui import theme
from waizards.ui.battle.field_labels import FieldLabels
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wording import exact_clock
from waizards.ui.battlefield.camera import Camera
from waizards.ui.battlefield.tile_painter import TilePainter
from waizards.ui.coach.match_coach import MatchCoach, WhatIf
from waizards.ui.theme import Colour, mix
from waizards.ui.widgets import Box, Ui, button, button_width

STRIP_HEIGHT = 44
SHORTEST_UNIT = 30  # Arrows are drawn in tiles, but never in smaller ones than this.
VERB_LABELS = {
    Verb.NOTHING: "Stay",
    Verb.MOVE: "Move",
    Verb.BASIC: "Cast",
    Verb.ULTIMATE: "Ultimate",
    Verb.PARRY: "Parry",
    Verb.MEDITATE: "Meditate",
}
ARROW_SHIFT = 0.3  # Two arrows that point the same way lie side by side.
HALF_ARROW = (0.45 + 0.1j, 1.05 + 0.1j, 1.05 + 0.27j, 1.5)  # It points right.
ARROW = (*HALF_ARROW, *(corner.conjugate() for corner in HALF_ARROW[-2::-1]))


def draw_coach_strip(ui: Ui, room: Box, coach: MatchCoach) -> None:
    """Draw the strip of an open mistake or a what-if, if there is one, in space cut off the room's foot."""
    if coach.what_if:
        _draw_what_if(ui, room, coach, coach.what_if)
    elif coach.mistake:
        _draw_mistake(ui, room, coach, coach.mistake)


def draw_arrows(ui: Ui, field: Box, playback: Playback, mistake: MatchMistake) -> None:
    """Draw what the wizard did in red and the better action in green, each with its chance."""
    camera, labels = playback.field.camera, FieldLabels(ui, field, playback)
    unit = max(camera.tile, ui.px(SHORTEST_UNIT))
    x, y = camera.point(*mistake.tile)
    painter = TilePainter(ui.surface, Camera(round(x - unit / 2), round(y - unit / 2), unit))
    done, better = _way(mistake.action), _way(mistake.better)
    apart = 1j * ARROW_SHIFT * done if done == better else 0
    # The label of a wizard that stays goes on the side that the other arrow leaves free.
    for choice, chance, colour, shift, label_way in (
        (mistake.action, mistake.chance, theme.DANGER, -apart, done or -better),
        (mistake.better, mistake.better_chance, theme.HEALTH, apart, better or -done),
    ):
        if way := _way(choice):
            corners = [shift + way * corner for corner in ARROW]
            painter.polygon(corners, colour)
            painter.line([*corners, corners[0]], 0.04, theme.DARK)
        else:
            painter.disc(0, 0.68, colour, rim=0.1)
        end = painter.pixel(label_way * (1.55 if way else 0.75))
        words = f"{VERB_LABELS[choice[0]]} {chance:.0%}"
        labels.draw(complex(*end), label_way + shift / ARROW_SHIFT, words, colour)


def _way(choice: Choice) -> complex:
    _, direction = choice
    return 0 if direction is None else -1j * 1j ** int(direction)


def _draw_mistake(ui: Ui, room: Box, coach: MatchCoach, mistake: MatchMistake) -> None:
    tools = _draw_strip(ui, room, mistake.text, theme.GOLD, 172)
    if button(ui, tools.cut_right(28, 4), glyph="close", tip="Close", style="quiet"):
        coach.playback.select(None)
    has_others = any(each != mistake for each in coach.mistakes)
    tip = "The next worst mistake"
    if button(ui, tools.cut_right(28, 4), glyph="right", tip=tip, key="C", style="quiet", enabled=has_others):
        coach.open_next()
    tip = "Play on from here with the better action"
    if button(ui, tools, "Show me", glyph="play", tip=tip, key="Y", style="primary"):
        coach.show_better()


def _draw_what_if(ui: Ui, room: Box, coach: MatchCoach, what_if: WhatIf) -> None:
    match, mistake = what_if.match, what_if.mistake
    words = f"What if: the better action at {exact_clock(mistake.tick)}. It does not count."
    if match.over:
        has_won = match.forecast().winner == match.scene.players[mistake.wizard].team
        ending = "it wins" if has_won else "still no win"
        words = f"With the better action, {ending} this time. Its chance was {mistake.better_chance:.0%}."
    label = "Back to the real match"
    tools = _draw_strip(ui, room, words, theme.ARCANE, button_width(ui, label))
    if button(ui, tools, label, style="primary") or ui.escaped("back to the real match"):
        coach.come_back()


def _draw_strip(ui: Ui, room: Box, words: str, colour: Colour, tools_width: float) -> Box:
    """Draw the words on a strip cut off the room's foot, and return a box for its buttons."""
    words_height = ui.paragraph_height(words, room.width - tools_width - 28)
    strip = room.cut_bottom(max(STRIP_HEIGHT, words_height + 8), 4)
    ui.rounded(strip, mix(theme.PANEL, colour, 0.12), colour, radius=8)
    inside = strip.inset(10, 0)
    tools = inside.cut_right(tools_width, 8).centred(tools_width, 32)
    ui.paragraph(inside.centred(inside.width, words_height), words)
    return tools.moved(4, 0)
