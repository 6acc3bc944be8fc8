"""Draws a script's blocks, coloured by what each did in one decision."""

from collections.abc import Container, Iterable
from functools import partial
from itertools import accumulate

from waizards.script.syntax.tree import CASTS, Loadout, Verb
from waizards.script.syntax.walking import ExpandedBlock
from waizards.sim.decision_trace import Choice, DecisionTrace
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.battle.block_layout import (
    GAP,
    PADDING,
    BlockLayout,
    Stretch,
    lay_out_blocks,
    plans_or_cancels,
)
from waizards.ui.battle.decision_wording import clause_outcomes, failure_text, findings
from waizards.ui.battle.playback import Breakpoint
from waizards.ui.battle.wording import short_name
from waizards.ui.script_highlighting import COMMENT, LINE_HEIGHT, SIZE, draw_code, letter_width
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Scroll, Ui

GUTTER = 28
MOST_BLOCKS_IN_A_FRAME = 100  # A longer script is laid out behind a fade.


class BlockList:
    """The list shows the chosen block in gold, others that fired in green, and failed ones in red.

    A routine's blocks are indented under each `Run` of it. Blocks that were not reached are dim.
    """

    def __init__(self) -> None:
        self.wanted: int | None = None  # A block to scroll to.
        self._scroll = Scroll()
        self._blocks: list[ExpandedBlock] = []
        self._room = 0, 0.0
        self._layouts: list[BlockLayout] = []
        self._tops = [0]

    def draw(
        self, ui: Ui, box: Box, match: Match, wizard: int, stops: Container[Breakpoint]
    ) -> tuple[ExpandedBlock, Box] | None:
        """Draw the inspected wizard's blocks, and return the one under the mouse with its box."""
        blocks, script = match.program(wizard).blocks, match.fighter(wizard).script
        if not blocks:
            ui.text(box, "Its script has no blocks.", theme.QUIET, align="centre")
        room = int((box.width - GUTTER - 22) / letter_width(ui)), box.height
        if blocks is not self._blocks or room != self._room:
            lay_out = partial(self._lay_out, blocks, script.source.text if script.source else "", room)
            if len(blocks) > MOST_BLOCKS_IN_A_FRAME:
                ui.behind_fade(lay_out)
                return None
            lay_out()
        if self.wanted is not None:
            self._scroll.reveal(self._tops[self.wanted], self._layouts[self.wanted].height)
        pointed = self.wanted = None
        with self._scroll.area(ui, box, self._tops[-1] - GAP) as content:
            for each, layout, top in zip(blocks, self._layouts, self._tops, strict=False):
                if box.y - layout.height < content.y + top < box.bottom:
                    place = Box(content.x, content.y + top, content.width, layout.height)
                    _draw_nesting(ui, place, each, match.last_decision())
                    pointed = (each, place) if ui.hovered(place) else pointed
                    _draw_block(ui, place, each, layout, match, (each.path, each.block) in stops)
        return pointed

    def _lay_out(self, blocks: list[ExpandedBlock], source: str, room: tuple[int, float]) -> None:
        self._blocks, self._room, self._layouts = blocks, room, lay_out_blocks(blocks, source, *room)
        self._tops = list(accumulate((layout.height + GAP for layout in self._layouts), initial=0))


def _draw_nesting(ui: Ui, box: Box, block: ExpandedBlock, decision: DecisionTrace | None) -> None:
    """Draw a line for each `when` or `Run` round a block, in room cut off the left of the box."""
    width, outer = letter_width(ui), block.parent
    while outer:
        fired = decision and decision.fired[outer.number]
        line = Box(box.x + outer.depth * width + 3, box.y - GAP, 2, box.height + GAP)
        ui.fill(line, mix(theme.PANEL, theme.HEALTH, 0.5) if fired else theme.LINE)
        outer = outer.parent
    box.cut_left(block.depth * width)


def _draw_block(
    ui: Ui, box: Box, block: ExpandedBlock, layout: BlockLayout, match: Match, stops: bool
) -> None:
    decision, number = match.last_decision(), block.number
    tint = decision and block_tint(decision, number)
    ground = mix(theme.DARK, tint, 0.16) if tint else theme.DARK
    ui.rounded(box, ground, tint if tint is theme.GOLD else theme.QUIET if ui.hovered(box) else None)
    rest = box.inset(0, PADDING)
    gutter = rest.cut_left(GUTTER, 4)
    if layout.comment:
        ui.text(rest.cut_top(LINE_HEIGHT), layout.comment, COMMENT)
        gutter.cut_top(LINE_HEIGHT)
    script = match.fighter(match.inspected).script
    names = frozenset(
        (*script.states, *script.memory, *script.shared, *(each.name for each in script.routines))
    )
    outcomes = [held for _, held in clause_outcomes(decision, number)] if decision else []
    for first, last in layout.rows:
        draw_code(ui, line := rest.cut_top(LINE_HEIGHT), layout.text[first:last], names=names)
        _underline(ui, line, (first, last), zip(layout.clauses, outcomes, strict=False))
    line.cut_left((last - first) * letter_width(ui) + 4)
    line = rest if layout.has_findings else line
    line.cut_right(4)
    if decision and tint and plans_or_cancels(block.block):
        _draw_outcome(ui, line, decision, number, script.loadout)
    if decision and layout.has_findings:
        found = findings(decision, number, partial(short_name, match))
        ui.text(line, _as_many_as_fit(ui, found, line.width), theme.QUIET)
    if decision and not tint and not ui.hovered(box):
        reached = decision.reached(number)
        ui.rounded(box, theme.DARK if reached else theme.PANEL, opacity=0.25 if reached else 0.72)
    label = gutter.cut_top(LINE_HEIGHT).inset(2, 0)
    if stops:
        ui.rounded(label, theme.DANGER, radius=10)
    ink = theme.DARK if stops else tint or theme.FAINT
    ui.text(label.inset(-4, 0), str(block.block.line or number + 1), ink, Face.CODE, SIZE, "centre")


def _as_many_as_fit(ui: Ui, phrases: list[str], width: float) -> str:
    """Join the first phrases that fit whole, and count the rest, which the block's tooltip has."""
    for count in range(len(phrases), 0, -1):
        text = ", ".join(phrases[:count]) + f" +{len(phrases) - count}" * (count < len(phrases))
        if count == 1 or ui.measure(text) <= width:
            return text
    return ""


def block_tint(decision: DecisionTrace, block: int) -> Colour | None:
    if not decision.fired[block]:
        return None
    return (
        theme.GOLD
        if block == decision.decider
        else theme.DANGER
        if failure_text(decision, block)
        else theme.HEALTH
    )


def _underline(ui: Ui, line: Box, row: Stretch, clauses: Iterable[tuple[Stretch, bool | None]]) -> None:
    """Underline each clause that held in green, and each that did not in red. The rest were not tested."""
    width, (first, last) = letter_width(ui), row
    for (start, end), held in clauses:
        start, end = max(start, first), min(end, last)
        if start < end and held is not None:
            stroke = Box(line.x + (start - first) * width, line.bottom - 2, (end - start) * width, 2)
            ui.fill(stroke, theme.HEALTH if held else theme.DANGER)


def _draw_outcome(ui: Ui, box: Box, decision: DecisionTrace, block: int, loadout: Loadout) -> None:
    """Draw why the block came to nothing, or else its action vector, in room cut off the right of the box."""
    if failure := failure_text(decision, block):
        words = failure if ui.measure(failure) <= box.width else failure.rpartition(": ")[2]
        box.cut_right(ui.text(box, words, mix(theme.DANGER, theme.TEXT, 0.3), align="right"), 6)
        return
    vector = decision.vector(block)
    if not vector:
        box.cut_right(ui.text(box, "no plan", theme.QUIET, align="right"), 6)
    room = box.width if not decision.figures(block) else 64  # Its figures share the row.
    for depth, choice in enumerate(reversed(vector)):
        width = 40 if choice[0] in (*CASTS, Verb.PARRY) else 24
        if (room := room - width - 2) < 10:
            box.cut_right(ui.text(box, "…", theme.QUIET, align="right"), 4)
            break
        ink = theme.QUIET if depth else theme.GOLD if block == decision.decider else theme.TEXT
        _draw_choice(ui, box.cut_right(width, 2), choice, loadout, ink)


def _draw_choice(ui: Ui, box: Box, choice: Choice, loadout: Loadout, ink: Colour) -> None:
    verb, direction = choice
    ui.rounded(box, theme.RAISED, mix(theme.RAISED, ink, 0.5), radius=4)
    if verb in CASTS:
        spell = loadout.basic if verb is Verb.BASIC else loadout.ultimate
        ui.picture(box.cut_left(20).moved(2, 0).inset(2), partial(icon, spell))
    elif verb is Verb.PARRY:
        ui.glyph(box.cut_left(20).moved(2, 0), "shield", ink, 14)
    if verb in (Verb.NOTHING, Verb.MEDITATE) or direction is None:
        ui.glyph(box, "gem" if verb is Verb.MEDITATE else "pause", ink, 14)
    else:
        ui.glyph(box, f"arrow {direction.name.lower()}", ink, 14)
