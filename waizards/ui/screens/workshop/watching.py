"""What the pages share that show a match beside the script that plays it."""

from functools import partial

from waizards.script.syntax.tree import Script
from waizards.sim.decision_trace import choice_text
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import team_badge
from waizards.ui.battle.block_list import block_tint
from waizards.ui.battle.decision_wording import snag_text
from waizards.ui.editor.text_pane import Margin
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button


def decision_marks(match: Match, script: Script) -> Margin:
    """Lights the blocks that fired in that script's latest decision, and says what came of them."""
    thought, lit, asides = match.thought(), dict[int, Colour](), {}
    if thought and thought.blocks is script.blocks:
        for number, block in enumerate(thought.blocks):
            if tint := block_tint(thought, number):
                lit |= dict.fromkeys(range(block.line, block.last_line + 1), tint)
                chosen = choice_text(thought.choice) if number == thought.decider else ""
                asides[block.last_line] = chosen or snag_text(thought, number)
    return Margin(lit, asides=asides)


def draw_caption(ui: Ui, field: Box, words: str, colour: Colour, team: int) -> tuple[bool, bool]:
    """Along the foot of the field. Tells whether the player wants this match again, or the next."""
    line = field.inset(8).cut_bottom(28)
    going_on = button(ui, line.cut_right(28, 4), glyph="skip", tip="The next match", key="N")
    again = button(ui, line.cut_right(28, 8), glyph="again", tip="This match from the start", key="R")
    place = line.cut_left(ui.measure(words, Face.STRONG) + 42)
    ui.plate(place, theme.VOID, radius=14, opacity=0.8)
    place = place.inset(10, 0)
    ui.picture(place.cut_left(14, 6), partial(team_badge, team))
    ui.text(place, words, colour, Face.STRONG)
    return ui.key("Ctrl+R", "The same, while typing") or again, going_on
