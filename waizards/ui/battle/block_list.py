"""Draws a script's blocks, coloured by what each did in one decision."""

from collections.abc import Container
from functools import partial
from itertools import accumulate

from waizards.script.syntax.tree import CASTS, Block, Loadout, Script, Verb
from waizards.sim.decision_trace import Choice, DecisionTrace
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.battle.block_layout import GAP, PADDING, BlockLayout, lay_out_script
from waizards.ui.battle.decision_wording import failure_text
from waizards.ui.script_highlighting import COMMENT, LINE_HEIGHT, SIZE, draw_code, letter_width
from waizards.ui.theme import Colour, Face, mix
from waizards.ui.widgets import Box, Scroll, Ui

GUTTER = 28


class BlockList:
    """The list shows the chosen block in gold, others that fired in green, and failed ones in red."""

    def __init__(self) -> None:
        self.wanted: int | None = None  # A block to scroll to.
        self._scroll = Scroll()
        self._script, self._room = Script(), (0, 0.0)
        self._blocks: list[BlockLayout] = []
        self._tops = [0]

    def draw(
        self,
        ui: Ui,
        box: Box,
        script: Script,
        decision: DecisionTrace | None,
        stops: Container[tuple[int, Block]],
    ) -> tuple[int, Box] | None:
        """Draw the blocks, and return the number and box of the one under the mouse."""
        if not script.blocks:
            ui.text(box, "Its script has no blocks.", theme.QUIET, align="centre")
        self._set_out(script, max(8, int((box.width - GUTTER - 22) / letter_width(ui))), box.height)
        if self.wanted is not None:
            self._scroll.reveal(self._tops[self.wanted], self._blocks[self.wanted].height)
        pointed = self.wanted = None
        with self._scroll.area(ui, box, self._tops[-1] - GAP) as content:
            for number, (setting, top) in enumerate(zip(self._blocks, self._tops, strict=False)):
                if box.y - setting.height < content.y + top < box.bottom:
                    place = Box(content.x, content.y + top, content.width, setting.height)
                    pointed = (number, place) if ui.hovered(place) else pointed
                    self._draw_block(ui, place, number, decision, (number, script.blocks[number]) in stops)
        return pointed

    def _set_out(self, script: Script, columns: int, height: float) -> None:
        if script is not self._script or (columns, height) != self._room:
            self._script, self._room = script, (columns, height)
            self._blocks = lay_out_script(script, columns, height)
            self._tops = list(accumulate((block.height + GAP for block in self._blocks), initial=0))

    def _draw_block(self, ui: Ui, box: Box, number: int, decision: DecisionTrace | None, stops: bool) -> None:
        setting, tint = self._blocks[number], decision and block_tint(decision, number)
        ground = mix(theme.DARK, tint, 0.16) if tint else theme.DARK
        ui.rounded(box, ground, tint if tint is theme.GOLD else theme.QUIET if ui.hovered(box) else None)
        rest = box.inset(0, PADDING)
        gutter = rest.cut_left(GUTTER, 4)
        if setting.comment:
            ui.text(rest.cut_top(LINE_HEIGHT), setting.comment, COMMENT)
            gutter.cut_top(LINE_HEIGHT)
        for text, first, last in setting.condition:
            draw_code(ui, line := rest.cut_top(LINE_HEIGHT), text, first, last)
            if decision:
                _underline(ui, line, setting, first, last, decision, number)
        for text, first, last in setting.action:
            draw_code(ui, line := rest.cut_top(LINE_HEIGHT), text, first, last)
        if decision and tint:
            line.cut_left((last - first + 1) * letter_width(ui))
            _draw_outcome(ui, line.inset(4, 0), decision, number, self._script.loadout)
        elif decision and not ui.hovered(box):
            ui.rounded(box, theme.DARK, opacity=0.4)
        label = gutter.cut_top(LINE_HEIGHT).inset(2, 0)
        if stops:
            ui.rounded(label, theme.DANGER, radius=10)
        ink = theme.DARK if stops else tint or theme.FAINT
        ui.text(
            label.inset(-4, 0),
            str(self._script.blocks[number].line or number + 1),
            ink,
            Face.CODE,
            SIZE,
            "centre",
        )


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


def _underline(
    ui: Ui, line: Box, setting: BlockLayout, first: int, last: int, decision: DecisionTrace, block: int
) -> None:
    """Underline each test that held in green, and the one that failed in red. Later ones never ran."""
    width, run = letter_width(ui), decision.checks_run(block)
    for check, (start, end) in enumerate(setting.checks[:run], 1):
        start, end = max(start, first), min(end, last)
        if start < end:
            stroke = Box(line.x + (start - first) * width, line.bottom - 2, (end - start) * width, 2)
            ui.fill(stroke, theme.HEALTH if check < run or decision.fired[block] else theme.DANGER)


def _draw_outcome(ui: Ui, box: Box, decision: DecisionTrace, block: int, loadout: Loadout) -> None:
    """Draw why the block came to nothing, or else as much of its action vector as fits."""
    if snag := failure_text(decision, block):
        fits = ui.measure(snag) <= box.width
        ui.text(
            box, snag if fits else snag.rpartition(": ")[2], mix(theme.DANGER, theme.TEXT, 0.3), align="right"
        )
        return
    vector = decision.vector(block)
    if not vector:
        ui.text(box, "no plan", theme.QUIET, align="right")
    for depth, choice in enumerate(reversed(vector)):
        width = 40 if choice[0] in CASTS else 24
        if box.width < width + 12:
            ui.text(box, "…", theme.QUIET, align="right")
            break
        ink = theme.QUIET if depth else theme.GOLD if block == decision.decider else theme.TEXT
        _draw_choice(ui, box.cut_right(width, 2), choice, loadout, ink)


def _draw_choice(ui: Ui, box: Box, choice: Choice, loadout: Loadout, ink: Colour) -> None:
    verb, direction = choice
    ui.rounded(box, theme.RAISED, mix(theme.RAISED, ink, 0.5), radius=4)
    if verb in CASTS:
        spell = loadout.basic if verb is Verb.BASIC else loadout.ultimate
        ui.picture(box.cut_left(20).moved(2, 0).inset(2), partial(icon, spell))
    ui.glyph(
        box,
        "pause" if verb is Verb.NOTHING or direction is None else f"arrow {direction.name.lower()}",
        ink,
        14,
    )
