"""Lists the words that could replace one word of a script, with their effect on the win rate."""

from functools import partial

from waizards.analysis.ablation import Gains, gains_from_words
from waizards.jobs.worker_pool import Job, Workers
from waizards.script.tooling.alternatives import Alternatives
from waizards.script.tooling.glossary import help_for_word
from waizards.sim.script_slot import Slots
from waizards.spellbook.book import NO_PASSIVE, load_spellbook
from waizards.spellbook.describe import title
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.editor.editor import Editor
from waizards.ui.widgets import Box, Dialog, Point, Scroll, Ui, row
from waizards.ui.win_rate_display import draw_gain

WIDTH = 400
ROW_HEIGHT = 26
NOTE_HEIGHT = 72


class AlternativesList(Dialog):
    """The list measures each word's gain in the `slots`. Without any, it shows only the words."""

    def __init__(
        self, workers: Workers, editor: Editor, anchor: Box, options: Alternatives, slots: Slots
    ) -> None:
        self.editor, self.anchor, self.options = editor, anchor.inset(), options
        self._opened_on = editor.text
        self._job: Job[Gains] | None = workers.start(gains_from_words, slots, options) if slots else None
        self.cursor = options.words.index(options.present) if options.present in options.words else 0
        self._scroll = Scroll()
        self._scroll.reveal(self.cursor * ROW_HEIGHT, ROW_HEIGHT)
        self._mouse: Point | None = None

    def frame(self, ui: Ui) -> tuple[Box, Box]:
        room = ui.screen.inset(8)
        most = room.bottom - self.anchor.bottom - 4 if self.options.of_loadout else room.height
        height = min(most, len(self.options.words) * ROW_HEIGHT + NOTE_HEIGHT + 44)
        box = Box(self.anchor.x, self.anchor.bottom + 4, WIDTH, height)
        if box.bottom > room.bottom + 1:
            box.x = self.editor.pane.view.right + 8  # Beside the editor, so that the line stays in sight.
        box = box.within(room)
        ui.rounded(box, theme.PANEL, theme.FAINT, radius=8)
        return box, box.inset(6)

    def close(self, ui: Ui) -> None:
        super().close(ui)
        if self._job:
            self._job.cancel()
        if not self.options.of_loadout:
            ui.give_focus(self.editor)

    def draw(self, ui: Ui, box: Box) -> None:
        if self.editor.text != self._opened_on:  # The file was read again. A choice would undo that.
            self.close(ui)
            return
        words, job = self.options.words, self._job
        gains = (job.value or ()) if job and not job.error else None
        if step := ui.key("Down", repeat=True) - ui.key("Up", repeat=True):
            self.cursor = (self.cursor + step) % len(words)
            self._scroll.reveal(self.cursor * ROW_HEIGHT, ROW_HEIGHT)
        top, note = box.cut_top(28).inset(8, 0), box.cut_bottom(NOTE_HEIGHT)
        ui.text(top, "What if it were…", theme.GOLD)
        ui.text(top, "" if gains is None else "change in win rate", theme.QUIET, align="right")
        picked, moved, self._mouse = ui.key("Enter"), self._mouse not in (None, ui.mouse), ui.mouse
        for number, line in self._scroll.rows(ui, box, len(words), ROW_HEIGHT):
            if moved and ui.hovered(line):
                self.cursor = number
            if row(ui, line, number == self.cursor):
                self.cursor, picked = number, True
            self._draw_word(ui, line.inset(8, 0), number, gains)
        self._draw_note(ui, note)
        if picked:
            self.close(ui)
            self.editor.buffer.rewrite(self.options.text_with(words[self.cursor]))

    def _draw_word(self, ui: Ui, box: Box, number: int, gains: Gains | None) -> None:
        word, figure = self.options.words[number], box.cut_right(176, 8)
        if self.options.of_loadout:
            picture = box.cut_left(16, 8)
            if word != NO_PASSIVE:
                ui.picture(picture, partial(icon, word))
        ui.text(box, title(word) if self.options.of_loadout else word)
        if word == self.options.present:
            ui.text(figure, "now", theme.GOLD, align="right")
        elif gains is not None:
            largest = max((abs(gain.value) for gain in gains), default=0)
            draw_gain(ui, figure, gains[number] if number < len(gains) else None, largest)

    def _draw_note(self, ui: Ui, box: Box) -> None:
        ui.fill(box.cut_top(4).cut_bottom(1), theme.LINE)
        text, (start, end) = self.options.text, self.options.span
        if meaning := help_for_word(
            text[:start], self.options.words[self.cursor], load_spellbook(), text[end:]
        ):
            ui.paragraph(box.inset(8, 4), meaning.about, theme.QUIET)
