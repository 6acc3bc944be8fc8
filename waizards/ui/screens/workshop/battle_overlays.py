"""Draws what the Scripts and Trials pages add to a battle: lit script lines and a caption."""

from collections.abc import Mapping
from functools import partial
from weakref import WeakKeyDictionary

from waizards.analysis.coach.mistakes import MatchMistake
from waizards.script.syntax.tree import Block, Script
from waizards.script.syntax.walking import checks_in
from waizards.sim.decision_trace import DecisionTrace, choice_text
from waizards.sim.match import Match
from waizards.ui.art import team_badge
from waizards.ui.battle.block_list import block_tint
from waizards.ui.battle.decision_wording import failure_text
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import short_name
from waizards.ui.editor.editor import Editor
from waizards.ui.editor.text_pane import Margin
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button

_marks_by_decision = WeakKeyDictionary[DecisionTrace, Margin]()  # A decision stays on show for many frames.


class MistakeLine:
    """This scrolls the editor, once, to the line of each mistake that is opened in a battle."""

    def __init__(self) -> None:
        self._revealed: MatchMistake | None = None

    def follow(self, view: BattleView, editor: Editor, lit: Mapping[int, Colour]) -> None:
        """Call this on every frame, with the lines that are lit."""
        mistake = view.coach.mistake
        if editor.script:
            view.is_line_lit = bool(lit)
        if mistake and mistake.line and mistake.line in lit and mistake != self._revealed:
            editor.pane.reveal(editor.buffer.starts[mistake.line - 1], around=3)
        self._revealed = mistake if lit else None


def decision_marks(match: Match, script: Script) -> Margin:
    """Return a margin that lights the blocks fired in the latest decision, and says what came of them.

    It is empty unless the inspected wizard runs that script, or is a member of it.
    """
    decision = match.last_decision()
    if decision and any(
        each.blocks is match.fighter(match.inspected).script.blocks for each in script.wizards
    ):
        if decision not in _marks_by_decision:
            _marks_by_decision[decision] = _marks_of(match, decision)
        return _marks_by_decision[decision]
    return Margin()


def _marks_of(match: Match, decision: DecisionTrace) -> Margin:
    lit, asides = dict[int, Colour](), {}
    # A routine may run several times, so the block that decided is lit last.
    for each in sorted(decision.blocks, key=lambda each: each.number == decision.decider):
        if tint := block_tint(decision, each.number):
            block = each.block
            last = block.last_line if block.actions else _last_line_of_condition(block)
            lit |= dict.fromkeys(range(block.line, last + 1), tint)
            chosen = choice_text(decision.choice) if each.number == decision.decider else ""
            picks = ", ".join(f"Found {short_name(match, one)}" for one in decision.picks(each.number))
            asides[last] = chosen or failure_text(decision, each.number) or picks
    return Margin(lit, asides=asides)


def _last_line_of_condition(block: Block) -> int:
    return max(block.line, *(check.span.line for check in checks_in(block.condition)))


def draw_caption(ui: Ui, line: Box, words: str, colour: Colour, team: int) -> tuple[bool, bool]:
    """Draw a caption in room cut off the line.

    Return whether the player wants (this match again, the next).
    """
    again = button(
        ui, line.cut_left(28, 4).inset(0, 1), glyph="again", tip="This match from the start", key="R"
    )
    wants_next = button(ui, line.cut_left(28, 8).inset(0, 1), glyph="skip", tip="The next match", key="N")
    ui.picture(line.cut_left(14, 6), partial(team_badge, team))
    line.cut_left(ui.text(line, words, colour, Face.STRONG), 16)
    return ui.key("Ctrl+R", "The same, while typing") or again, wants_next
