"""Draws and edits one line of text."""

from waizards.ui import theme
from waizards.ui.widgets.box import Box
from waizards.ui.widgets.clipboard import copy_text, pasted_text
from waizards.ui.widgets.context import Ui

LONGEST = 200


class TextField:
    def __init__(self, text: str) -> None:
        self.text = text
        self._caret = len(text)
        self._all_selected = bool(text)  # So that typing replaces a suggestion.

    def draw(self, ui: Ui, box: Box) -> bool:
        """Draw the field, and return whether Enter was pressed in it."""
        focused = ui.focused(self, box)
        entered = focused and ui.controls.stroke == "Enter"
        self._caret = min(self._caret, len(self.text))
        inside = box.inset(10, 0)
        left = inside.x - max(0, self._offset(ui, self._caret) - inside.width)
        if focused and ui.controls.pressed:
            places = range(len(self.text) + 1)
            self._caret = min(places, key=lambda at: abs(left + self._offset(ui, at) - ui.mouse[0]))
            self._all_selected = ui.controls.clicks > 1
        if focused:
            with ui.showing_errors():
                self._edit(ui.controls.stroke, ui.controls.typed)
        ui.rounded(box, theme.DARK, theme.GOLD if focused else theme.LINE)
        line = Box(left, box.centre[1] - 10, ui.measure(self.text), 20)
        with ui.clipped(inside.inset(-2, 0)):
            if focused and self._all_selected and self.text:
                ui.fill(line, theme.LINE)
            ui.text(line, self.text)
            if focused:
                ui.caret = Box(left + self._offset(ui, self._caret) - 1, line.y, 2, line.height)
                ui.fill(ui.caret, theme.GOLD)
        return entered

    def _offset(self, ui: Ui, caret: int) -> float:
        return ui.measure(self.text[:caret])

    def _edit(self, stroke: str, typed: str) -> None:
        start, end = (0, len(self.text)) if self._all_selected else (self._caret, self._caret)
        moves = {"Left": max(0, start - 1), "Right": end + 1, "Home": 0, "End": len(self.text)}
        if stroke in moves:
            self._caret, self._all_selected = min(moves[stroke], len(self.text)), False
        elif stroke == "Ctrl+A":
            self._all_selected = True
        elif stroke == "Ctrl+C":
            copy_text(self.text)
        elif stroke == "Ctrl+V":
            self._replace(start, end, pasted_text().strip())
        elif stroke in ("Backspace", "Shift+Backspace"):
            self._replace(max(0, start - 1), end, "")
        elif stroke == "Delete":
            self._replace(start, end + 1, "")
        elif typed:
            self._replace(start, end, typed)

    def _replace(self, start: int, end: int, new: str) -> None:
        before, after = self.text[:start], self.text[end:]
        new = theme.printable(new)[: max(0, LONGEST - len(before) - len(after))]
        self.text, self._caret, self._all_selected = before + new + after, start + len(new), False
