"""Applies the keyboard and the mouse to the editor's text."""

from waizards.ui.editor.completion import Completion
from waizards.ui.editor.key_commands import run_command, word_span
from waizards.ui.editor.text_pane import TextPane
from waizards.ui.widgets import Ui


class InputHandler:
    def __init__(self, pane: TextPane) -> None:
        self.pane, self.buffer = pane, pane.buffer
        self.completion: Completion | None = None
        self._goal_column = -1, 0  # The caret after its last move up or down, and the column to keep.
        self._grabbed: tuple[int, int] | None = None  # What the press that began this drag selected.

    def take_keys(self, ui: Ui) -> bool:
        """Apply this frame's keys, and return whether there were any."""
        stroke, typed = ui.controls.stroke, ui.controls.typed
        taken = self._complete(stroke) or self._press(stroke)
        if taken:
            ui.controls.stroke = ""
        if typed:
            self.buffer.type(typed)
            self._suggest()
        if taken or typed:
            self.pane.reveal(self.buffer.caret)
        return taken or bool(typed)

    def take_mouse(self, ui: Ui) -> bool:
        """Select text with the mouse, and return whether that is happening."""
        pane, controls = self.pane, ui.controls
        area = pane.view.inset().cut_left(pane.text_area.right - pane.view.x)
        if not ui.held(area) or not (controls.pressed or self._grabbed):
            self._grabbed = None
            return False
        in_gutter = controls.origin[0] < pane.text_area.x - 8
        start, end = self._clicked_span(pane.place_at(ui.mouse), 3 if in_gutter else controls.clicks)
        if controls.pressed or self._grabbed is None:
            self._grabbed = (self.buffer.anchor, self.buffer.anchor) if controls.shift else (start, end)
            self.completion = None
        if start < self._grabbed[0]:
            self.buffer.select(self._grabbed[1], start)
        else:
            self.buffer.select(self._grabbed[0], max(end, self._grabbed[1]))
        if ui.mouse not in pane.view:
            pane.reveal(self.buffer.caret, around=0)
            ui.animate()
        return True

    def _clicked_span(self, place: int, clicks: int) -> tuple[int, int]:
        """Return the span that so many clicks select: a place, its word or its line."""
        if clicks < 3:
            return word_span(self.buffer, place) if clicks == 2 else (place, place)
        start, end = self.buffer.line_span(place)
        return start, end + 1

    def _complete(self, stroke: str) -> bool:
        completion = self.completion
        if stroke == "Ctrl+Space":
            self._suggest()
        elif completion and stroke in ("Up", "Down"):
            completion.browse(1 if stroke == "Down" else -1)
        elif completion and completion.takes(stroke):
            completion.accept()
            self.completion = None
        else:
            return False
        return True

    def _suggest(self) -> None:
        completion = Completion(self.buffer)
        self.completion = completion if completion.useful else None

    def _press(self, stroke: str) -> bool:
        page, plain = self.pane.rows_in_view - 1, stroke.removeprefix("Shift+")
        if rows := {"Up": -1, "Down": 1, "PageUp": -page, "PageDown": page}.get(plain):
            row, column = self.pane.wrapped.locate(self.buffer.caret)
            column = self._goal_column[1] if self._goal_column[0] == self.buffer.caret else column
            self.buffer.move(self.pane.wrapped.place(row + rows, column), extend=plain != stroke)
            self._goal_column = self.buffer.caret, column
        elif run_command(self.buffer, stroke):
            self._goal_column = -1, 0
        else:
            return False
        if self.completion and plain == "Backspace" and self.buffer.caret >= self.completion.start:
            self._suggest()
        else:
            self.completion = None
        return True
