"""Combines the text pane, input, completion and error messages into the script editor."""

from math import inf

from waizards.errors import Message
from waizards.jobs.latest_job import LatestJob
from waizards.jobs.worker_pool import Workers
from waizards.script.syntax.tree import Script
from waizards.script.tooling.diagnostics import Diagnostics, diagnose, without_layout
from waizards.script.tooling.glossary import WordHelp, help_for_word
from waizards.script.tooling.text_edits import without_unknown_loadout
from waizards.spellbook.book import load_spellbook
from waizards.ui import theme
from waizards.ui.editor.buffer import Buffer
from waizards.ui.editor.input_handler import InputHandler
from waizards.ui.editor.key_commands import NOTABLE_KEYS, word_span
from waizards.ui.editor.text_pane import Margin, TextPane, Underline
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Ui, button

HEAD_HEIGHT = 24
NOTE_HEIGHT, TALLEST_NOTE, NOTE_PADDING = 52, 132, 6
PAUSE = 0.25  # Seconds.
BLINK = 0.55  # Seconds on, then off.
TIP_PAUSE = 2  # Seconds after a key or click, so that no tip covers what is being typed.
NO_MARGIN = Margin()


class Editor:
    """The editor is drawn on every frame. A worker parses its text, so that typing never waits."""

    def __init__(self, workers: Workers, text: str, ignores_loadout: bool = False) -> None:
        self.buffer = Buffer(text)
        self._ignores_loadout = ignores_loadout
        self.pane = TextPane(self.buffer)
        self.input = InputHandler(self.pane)
        self._unchanged_for = inf  # Seconds since more than comments or layout changed.
        self._parse_job: LatestJob[Diagnostics] = LatestJob(workers)
        self._diagnostics = diagnose(self._parsed_text)
        self._changed_at = self._touched_at = -inf
        self._last_code = self.code
        self._note_height = NOTE_HEIGHT

    @property
    def text(self) -> str:
        return self.buffer.text

    @property
    def _parsed_text(self) -> str:
        return without_unknown_loadout(self.text, load_spellbook()) if self._ignores_loadout else self.text

    @property
    def code(self) -> str:
        """Return the script without its comments and layout."""
        return without_layout(self._parsed_text)

    @property
    def typing_paused(self) -> bool:
        """Return whether typing has paused, so that the script is worth trying."""
        return self._unchanged_for >= PAUSE and self._last_code == self.code

    @property
    def diagnostics(self) -> Diagnostics | None:
        """Return the diagnostics of the current text, or None while a worker is parsing it."""
        return self._diagnostics if self._diagnostics.fits(self._parsed_text) else None

    @property
    def script(self) -> Script | None:
        """Return the parsed script, if it is valid and typing has paused."""
        return self.diagnostics.script if self.diagnostics and self.typing_paused else None

    def go_to(self, line: int, column: int = 1) -> None:
        self.buffer.move(self.buffer.starts[min(line, len(self.buffer.lines)) - 1] + column - 1)
        self.pane.reveal(self.buffer.caret, around=3)

    def draw(self, ui: Ui, box: Box, margin: Margin = NO_MARGIN) -> None:
        view = box.inset()
        note = view.cut_bottom(self._note_height)
        head = view.cut_top(HEAD_HEIGHT if margin.head else 0)
        self.pane.lay_out(ui, view.inset(4), margin)
        focused = self._handle_keys(ui, box)
        self._update_diagnostics(ui)
        ui.rounded(box, theme.DARK, theme.mix(theme.LINE, theme.GOLD, 0.5) if focused else theme.LINE)
        if margin.head:
            ui.fill(head.inset(1, 0).cut_bottom(1), theme.RAISED)
            margin.head(ui, head.inset(4, 0))
        underlines = self._underlines()
        with ui.covered(self._completion_box()):
            with ui.showing_errors():
                if focused and self.input.take_mouse(ui):
                    self._touched_at = ui.time
            blink = (ui.time - max(0, self._touched_at)) % (2 * BLINK) < BLINK
            self._explain_hovered_word(ui)
            self.pane.draw(ui, margin, underlines, caret=focused and blink)
        if focused:
            ui.caret = self.pane.box_at(self.buffer.caret)
        with ui.showing_errors():
            self._draw_note(ui, note.inset(1, 0), underlines)
        completion, place = self.input.completion, self._completion_box()
        if completion and completion.draw(ui, place):
            completion.accept()
            self.input.completion = None

    def _handle_keys(self, ui: Ui, box: Box) -> bool:
        ui.keys["Typing a script"] = NOTABLE_KEYS
        if self.input.completion and ui.controls.stroke == "Esc":
            self.input.completion, ui.controls.stroke = None, ""
        if not ui.focused(self, box):
            self.input.completion = None
            return False
        ui.hints |= {"Ctrl+Space": "complete", "Ctrl+K": "comment", "Esc": "leave the editor"}
        with ui.showing_errors():
            if self.input.take_keys(ui):
                self._touched_at = ui.time
        return True

    def _update_diagnostics(self, ui: Ui) -> None:
        if self._last_code != self.code:
            self._last_code, self._changed_at = self.code, ui.time
        self._unchanged_for = ui.time - self._changed_at
        if not self.typing_paused:
            ui.animate()
        if self._diagnostics.text != self._parsed_text:
            self._diagnostics = self._parse_job.ask(diagnose, self._parsed_text).value or self._diagnostics

    def _completion_box(self) -> Box:
        if completion := self.input.completion:
            return completion.place(self.pane.box_at(completion.start), self.pane.view)
        return Box(0, 0, 0, 0)

    def _underlines(self) -> list[Underline]:
        """Return the messages to underline, except on lines just edited or being completed."""
        known, lines = self._diagnostics, self.buffer.lines
        busy = self.buffer.line_at(self.buffer.caret) + 1 if self.input.completion else 0
        return [
            Underline(message, theme.DANGER if message is known.error else theme.GOLD)
            for message in known.messages
            if message.line != busy
            and lines[message.line - 1 : message.line] == [known.lines[message.line - 1]]
        ]

    def _draw_note(self, ui: Ui, box: Box, underlines: list[Underline]) -> None:
        """Show what is wrong or, if nothing is, what the word at the caret means. The note grows to fit."""
        ui.fill(box.inset().cut_top(1), theme.LINE)
        inside, line = box.inset(10, NOTE_PADDING), self.buffer.line_at(self.buffer.caret) + 1
        words, ink = "Click a word to see what it means. F1, then Language, lists them all.", theme.FAINT
        if underlines and not self.input.completion:
            message, colour = min(underlines, key=lambda underline: underline.message.line != line)
            words, ink = f"Line {message.line}: {message.text}", theme.mix(colour, theme.TEXT, 0.4)
            if message.suggestion:
                self._draw_fix(ui, inside.cut_right(56, 8).centred(56, 28), message)
            ui.glyph(inside.cut_left(18, 8).cut_top(20), "warning", colour)
            ui.tip(box, "Click to go there.")
            if ui.clicked(box):
                self.go_to(message.line, message.column)
        elif meaning := self._word_help():
            ui.paragraph(inside, meaning.wording, theme.GOLD, Face.CODE)
            words, ink = meaning.about, theme.QUIET
        needed = round(inside.y - box.y + ui.paragraph_height(words, inside.width)) + NOTE_PADDING
        height = min(max(NOTE_HEIGHT, needed), TALLEST_NOTE)
        ui.paragraph(inside, words, ink)
        if height != self._note_height:
            self._note_height = height
            ui.animate()
            if ui.focus is self:
                self.pane.reveal(self.buffer.caret, around=0)

    def _draw_fix(self, ui: Ui, box: Box, message: Message) -> None:
        if button(ui, box, "Fix", key="Ctrl+.", tip=f"Write {message.suggestion}"):
            start = self.buffer.starts[message.line - 1] + message.column - 1
            self.buffer.replace(start, start + message.length, message.suggestion)

    def _word_help(self) -> WordHelp | None:
        if self.input.completion:
            return self.input.completion.word_help
        return self._help_for(*word_span(self.buffer, self.buffer.caret))

    def _explain_hovered_word(self, ui: Ui) -> None:
        if not ui.hovered(self.pane.text_area) or ui.time - self._touched_at < TIP_PAUSE:
            return
        start, end = word_span(self.buffer, self.pane.place_at(ui.mouse))
        first, last = self.pane.box_at(start), self.pane.box_at(end)
        if meaning := self._help_for(start, end):
            ui.tip(
                Box(first.x, first.y, last.x - first.x, first.height), meaning.about, title=meaning.wording
            )

    def _help_for(self, start: int, end: int) -> WordHelp | None:
        return help_for_word(self.text[:start], self.text[start:end], load_spellbook(), self.text[end:])
