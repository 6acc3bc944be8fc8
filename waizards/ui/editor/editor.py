"""The script editor, as one widget."""

from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Workers
from waizards.script.syntax.tree import Script
from waizards.script.tooling.diagnostics import Diagnostics, diagnose, without_layout
from waizards.script.tooling.glossary import WordHelp, help_for_word
from waizards.spellbook.book import load_spellbook
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.commands import NOTABLE_KEYS, word_span
from waizards.ui.editor.completion import text_before
from waizards.ui.editor.input_handler import InputHandler
from waizards.ui.editor.text_pane import Margin, TextPane, Underline
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

HEAD_HEIGHT = 24
NOTE_HEIGHT = 52
PAUSE = 0.25  # Seconds.
BLINK = 0.55  # Seconds on, then off.
PLAIN = Margin()


class Editor:
    """Call `draw` on every frame. The text is parsed by a worker, so that typing never waits for it.

    `without_layout` is the script without its comments and layout, and `resting` the seconds since that changed.
    """

    def __init__(self, workers: Workers, text: str) -> None:
        self.buffer = Buffer(text)
        self.pane = TextPane(self.buffer)
        self.steering = InputHandler(self.pane)
        self.resting = float("inf")
        self._reviews: LatestJob[Diagnostics] = LatestJob(workers)
        self._review = diagnose(self.text)
        self._changed_at = self._touched_at = -self.resting
        self._gist = self.gist

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def gist(self) -> str:
        return without_layout(self.text)

    @property
    def at_rest(self) -> bool:
        """Whether there is a pause in the typing, so that the script is worth trying."""
        return self.resting >= PAUSE and self._gist == self.gist

    @property
    def review(self) -> Diagnostics | None:
        """Of the text as it stands, but for its comments; None while that is being read."""
        return self._review if self._review.fits(self.text) else None

    @property
    def script(self) -> Script | None:
        """If it is valid and at rest."""
        return self.review.script if self.review and self.at_rest else None

    def go_to(self, line: int, column: int = 1) -> None:
        self.buffer.move(self.buffer.starts[min(line, len(self.buffer.lines)) - 1] + column - 1)
        self.pane.reveal(self.buffer.caret, around=3)

    def draw(self, ui: Ui, box: Box, margin: Margin = PLAIN) -> None:
        view = box.inset()
        note, head = view.cut_bottom(NOTE_HEIGHT), view.cut_top(HEAD_HEIGHT if margin.head else 0)
        self.pane.lay_out(ui, view.inset(4), margin)
        focused = self._listen(ui, box)
        self._keep_up(ui)
        ui.plate(box, theme.VOID, theme.mix(theme.LINE, theme.GOLD, 0.5) if focused else theme.LINE)
        if margin.head:
            ui.fill(head.inset(1, 0).cut_bottom(1), theme.RAISED)
            margin.head(ui, head.inset(4, 0))
        underlines = self._underlines()
        with ui.covered(self._list_box()):
            with ui.complaining():
                if focused and self.steering.take_mouse(ui):
                    self._touched_at = ui.time
            blink = (ui.time - max(0, self._touched_at)) % (2 * BLINK) < BLINK
            self.pane.draw(ui, margin, underlines, caret=focused and blink)
        if focused:
            ui.caret = self.pane.box_at(self.buffer.caret)
        with ui.complaining():
            self._draw_note(ui, note.inset(1, 0), underlines)
        completion, place = self.steering.completion, self._list_box()
        if completion and completion.draw(ui, place):
            completion.accept()
            self.steering.completion = None

    def _listen(self, ui: Ui, box: Box) -> bool:
        ui.keys["Typing a script"] = NOTABLE_KEYS
        if self.steering.completion and ui.controls.stroke == "Esc":
            self.steering.completion, ui.controls.stroke = None, ""
        if not ui.focused(self, box):
            self.steering.completion = None
            return False
        ui.hints |= {"Ctrl+Space": "complete", "Ctrl+K": "comment", "Esc": "leave the editor"}
        with ui.complaining():
            if self.steering.take_keys(ui):
                self._touched_at = ui.time
        return True

    def _keep_up(self, ui: Ui) -> None:
        if self._gist != self.gist:
            self._gist, self._changed_at = self.gist, ui.time
        self.resting = ui.time - self._changed_at
        if not self.at_rest:
            ui.animate()
        if self._review.text != self.text:
            self._review = self._reviews.ask(diagnose, self.text).value or self._review

    def _list_box(self) -> Box:
        if completion := self.steering.completion:
            return completion.place(self.pane.box_at(completion.start), self.pane.view)
        return Box(0, 0, 0, 0)

    def _underlines(self) -> list[Underline]:
        """Not on a line that has changed since it was read, nor on one whose word is being completed."""
        known, lines = self._review, self.buffer.lines
        busy = self.buffer.line_at(self.buffer.caret) + 1 if self.steering.completion else 0
        return [
            Underline(message, theme.DANGER if message is known.error else theme.GOLD)
            for message in known.messages
            if message.line != busy
            and lines[message.line - 1 : message.line] == [known.lines[message.line - 1]]
        ]

    def _draw_note(self, ui: Ui, box: Box, underlines: list[Underline]) -> None:
        """What is wrong or, failing that, what the word at the caret means."""
        ui.fill(box.cut_top(1), theme.LINE)
        inside, line = box.inset(10, 5), self.buffer.line_at(self.buffer.caret) + 1
        if underlines and not self.steering.completion:
            message, colour = min(underlines, key=lambda underline: underline.message.line != line)
            words = f"Line {message.line}: {message.text}"
            if message.cure and button(
                ui, inside.cut_right(56, 8).centred(56, 28), "Fix", key="Ctrl+.", tip=f"Write {message.cure}"
            ):
                start = self.buffer.starts[message.line - 1] + message.column - 1
                self.buffer.replace(start, start + message.length, message.cure)
            ui.glyph(inside.cut_left(18, 8).cut_top(20), "warning", colour)
            ui.paragraph(inside, words, theme.mix(colour, theme.TEXT, 0.4))
            ui.tip(box, f"{words}\nClick to go there.")
            if ui.clicked(box):
                self.go_to(message.line, message.column)
        elif meaning := self._gloss():
            ui.text(inside.cut_top(20), meaning.wording, theme.GOLD, Face.CODE)
            ui.text(inside, meaning.about, theme.QUIET)
            ui.tip(box, meaning.about, title=meaning.wording)
        else:
            ui.paragraph(inside, "Click a word to see what it means. F1 lists them all.", theme.FAINT)

    def _gloss(self) -> WordHelp | None:
        if self.steering.completion:
            return self.steering.completion.gloss
        start, end = word_span(self.buffer, self.buffer.caret)
        return help_for_word(text_before(self.buffer, start), self.text[start:end], load_spellbook())
