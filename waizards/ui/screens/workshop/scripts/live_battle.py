"""Plays the battle beside the editor, taking up each new version of the script without stopping."""

from waizards.analysis.win_rate import counted_match, side_of
from waizards.script.syntax.tree import Script
from waizards.script.syntax.walking import all_blocks
from waizards.sim.packed_batch import compiled_script
from waizards.sim.script_slot import Slots
from waizards.ui.app_context import AppContext
from waizards.ui.battle.view import BattleView
from waizards.ui.battle.wording import outcome, script_title
from waizards.ui.editor.text_pane import Margin
from waizards.ui.screens.workshop.battle_overlays import decision_marks, draw_caption
from waizards.ui.widgets import Box, Ui

RESULT_SECONDS = 2.5


class LiveBattle:
    """The battle shows the matches that the win rate counts. One that the player chose stays on show."""

    def __init__(self, app: AppContext, slots: Slots, script: Script) -> None:
        self.slots, self.script = slots, script
        self.slot_index = self.number = 0
        self.member = 0  # Of a team file: the one whose decisions light the editor.
        self._playing = slots[0].with_locked_loadout(script)
        self._next: Script | None = None  # It takes the place of `_playing` once it is compiled.
        self._uncompiled: list[Script] = []
        self.view = BattleView(app, counted_match(slots[0], self._playing, 0))
        self.view.loop(self.next_match, RESULT_SECONDS)
        self._trace_own_wizard()

    def marks(self) -> Margin:
        return Margin() if self._next else decision_marks(self.view.match, self._playing)

    def follow(self, slots: Slots, script: Script) -> None:
        """Call this on every frame. A new script is swapped in over several, since a long one is slow."""
        moved = slots != self.slots
        changed = script is not self.script and _layout(script) != _layout(self.script)
        self.slots, self.script = slots, script
        if moved or changed:
            self._next = slots[0].with_locked_loadout(script)
            self._uncompiled = list(self._next.wizards)
            self.view.coach.come_back()
        if moved:
            self.watch(0, 0, pinned=False)
        elif self._next:
            self.view.app.ui.animate()
            if not changed:
                self._continue_swap()

    def watch(self, slot_index: int, number: int, pinned: bool = True, keep_selection: bool = False) -> None:
        self.slot_index, self.number = slot_index, number
        self._take_next_script()
        self.view.start(counted_match(self.slots[slot_index], self._playing, number), pinned, keep_selection)
        self._trace_own_wizard()

    def trace_member(self, member: int) -> None:
        if member != self.member:
            self.member = member
            self._trace_own_wizard()

    def restart(self) -> None:
        self.watch(self.slot_index, self.number, keep_selection=True)

    def next_match(self) -> None:
        slot_index = (self.slot_index + 1) % len(self.slots)
        self.watch(slot_index, self.number + (slot_index == 0), pinned=False)

    def draw(self, ui: Ui, box: Box) -> None:
        self.view.draw(ui, box, caption=self._draw_caption)

    def _trace_own_wizard(self) -> None:
        """Trace a wizard that runs the chosen member or, if that one does not play, the first."""
        match = self.view.match
        scripts = [id(match.fighter(wizard).script) for wizard in range(len(match.scene.players))]
        playing = [scripts.index(id(each)) for each in self._playing.wizards if id(each) in scripts]
        self.member = self.member if self.member < len(playing) else 0
        self.view.playback.trace_by_default(playing[self.member])

    def _continue_swap(self) -> None:
        if self._uncompiled:
            compiled_script(self._uncompiled.pop())
        elif self.view.match.over:
            self.restart()
        else:
            self._take_next_script()
            self._reload()

    def _take_next_script(self) -> None:
        self._playing, self._next = self._next or self._playing, None

    def _reload(self) -> None:
        """Swap the new script in. While paused, it takes the decision on show again."""
        playback, decision = self.view.playback, self.view.match.last_decision()
        tick = playback.match.tick
        if playback.paused and decision:
            playback.seek(decision.tick - 1)
        playback.reload(side_of(self.slots[self.slot_index], self.number).lineup_with(self._playing))
        if playback.match.tick < tick:
            playback.seek(tick)
        self._trace_own_wizard()

    def _draw_caption(self, ui: Ui, line: Box) -> None:
        slot = self.slots[self.slot_index]
        verb, colour = outcome(self.view.match, slot.team)
        words = f"{script_title(slot.fighter.name)} {verb} {script_title(slot.opponent_name)}"
        words += f" in match {self.number + 1}" if self.view.pinned else ""
        again, wants_next = draw_caption(ui, line, words, colour, slot.team)
        if wants_next:
            self.next_match()
        elif again:
            self.restart()


def _layout(script: Script) -> object:
    """Return the script with its blocks' line numbers, which count because the inspector shows them."""
    return script, [(block.line, block.last_line) for _, block in all_blocks(script)]
