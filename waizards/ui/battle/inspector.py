"""Shows why the selected wizard did what it did."""

from functools import partial

from waizards.levels.level import Spot
from waizards.sim.decision_trace import DecisionTrace, choice_text
from waizards.sim.frames import NOBODY, Status
from waizards.sim.match import Match
from waizards.ui import theme
from waizards.ui.battle.block_list import BlockList
from waizards.ui.battle.decision_wording import block_summary, block_title
from waizards.ui.battle.memory_table import MemoryTable
from waizards.ui.battle.playback import Playback
from waizards.ui.battle.wizard_card import WIZARD_CARD_HEIGHT, draw_wizard_card
from waizards.ui.battle.wording import exact_clock, short_name
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, button, panel


class Inspector:
    """The inspector is a panel of at least 336 by 320. It takes the keys Left and Right."""

    def __init__(self, playback: Playback) -> None:
        self.playback = playback
        self.blocks = BlockList()
        self._memory = MemoryTable()
        self._marks: dict[Spot, Colour] = {}
        self._marks_shown: dict[Spot, Colour] = {}
        self._followed = 0  # The tick of the decision that the list last turned to.

    def take_marks(self) -> dict[Spot, Colour]:
        """Return the tiles that the condition under the mouse looked at, when this was last drawn."""
        self._marks_shown, self._marks = self._marks, {}
        return self._marks_shown

    def draw(self, ui: Ui, box: Box) -> None:
        playback, wizard = self.playback, self.playback.selected
        inside = panel(ui, box, padding=8)
        if wizard is None:
            ui.text(inside, "Click a wizard to see it think.", theme.QUIET, align="centre")
            return
        card = inside.cut_top(WIZARD_CARD_HEIGHT, 8)
        closed = button(ui, card.cut_right(20, 4).cut_top(26), glyph="close", tip="Close", style="quiet")
        draw_wizard_card(ui, card, playback, wizard)
        if isinstance(playback.source, Match):
            self._draw_decision(ui, inside.cut_top(44, 8), wizard)
            self._memory.draw(ui, inside, playback.source, wizard)
            self._draw_blocks(ui, inside, wizard)
        if closed:
            playback.select(None)
        if self._marks != self._marks_shown:
            ui.animate()

    def _draw_decision(self, ui: Ui, box: Box, wizard: int) -> None:
        playback, match = self.playback, self.playback.match
        ui.rounded(box, theme.RAISED)
        box = box.inset(4)
        more = not (match.over or playback.frame.wizards[wizard].status & Status.GONE)
        tip = "This wizard's previous decision"
        if button(ui, box.cut_left(32, 4), glyph="left", tip=tip, key="Left", repeat=True):
            playback.previous_decision()
        tip = "This wizard's next decision"
        if button(ui, box.cut_right(32, 4), glyph="right", tip=tip, key="Right", repeat=True, enabled=more):
            playback.next_decision()
        decision = match.last_decision()
        if decision is None:
            ui.text(box, "No decision yet", theme.QUIET, align="centre")
            return
        by = (
            "no plan" if decision.decider is None else f"by {block_title(decision, decision.decider).lower()}"
        )
        ui.text(box.cut_top(18), choice_text(decision.choice), theme.GOLD, Face.STRONG, 16, "centre")
        ui.text(box, f"{by}, at {exact_clock(decision.tick)}", theme.QUIET, align="centre")

    def _draw_blocks(self, ui: Ui, box: Box, wizard: int) -> None:
        playback, match = self.playback, self.playback.match
        decision = match.last_decision()
        if decision and playback.paused and decision.tick != self._followed and not ui.hovered(box):
            self._followed, self.blocks.wanted = decision.tick, decision.decider
        pointed = self.blocks.draw(ui, box, match, wizard, playback.stops)
        if pointed is None:
            return
        block, place = pointed
        stop = {(block.path, block.block)}
        offer = "Click to stop pausing here." if stop <= playback.stops else "Click to pause when it fires."
        summary = f"{block_summary(decision, block.number, partial(short_name, match))}\n" if decision else ""
        ui.tip(place, summary + offer, title=block.path.routine and f"In routine {block.path.routine}")
        if ui.clicked(place):
            ui.play("click")
            playback.stops ^= stop
        if decision:
            self._mark(decision, block.number)

    def _mark(self, decision: DecisionTrace, block: int) -> None:
        level = self.playback.source.scene.level
        tiles = [
            (x, y) for x, y in decision.looked(block) if -1 <= x <= level.width and -1 <= y <= level.height
        ]
        self._marks = dict.fromkeys(tiles, theme.HEALTH if decision.fired[block] else theme.MANA)
        picked = [self.playback.frame.wizards[each] for each in decision.picks(block) if each != NOBODY]
        self._marks |= {(round(view.x), round(view.y)): theme.GOLD for view in picked}
