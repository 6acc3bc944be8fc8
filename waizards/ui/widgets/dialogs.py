"""Defines dialogs, which open over a screen and take all input. Show one with `ui.open`."""

from collections.abc import Callable, Sequence

from waizards.errors import BadInput
from waizards.ui import theme
from waizards.ui.theme import Face
from waizards.ui.widgets.box import Box
from waizards.ui.widgets.buttons import Style, button, button_width
from waizards.ui.widgets.canvas import darken
from waizards.ui.widgets.context import Ui
from waizards.ui.widgets.scrolling import Scroll, choice_list
from waizards.ui.widgets.text_field import TextField

LARGE_WIDTH = 800
FOOTER_HEIGHT = 36


class Dialog:
    """A subclass gives a `title`, a `size` and `draw`. Escape, the cross or a click outside closes it."""

    title = ""
    size: tuple[float, float] = (480, 240)  # Less on a screen that is too small.

    @property
    def is_large(self) -> bool:
        return self.size[0] > LARGE_WIDTH

    def draw(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def close(self, ui: Ui) -> None:
        if self in ui.dialogs:
            ui.dialogs.remove(self)

    def show(self, ui: Ui) -> None:
        box, inside = self.frame(ui)
        with ui.showing_errors():
            self.draw(ui, inside)
        ui.cover(box)
        if ui.key("Esc") or (ui.controls.origin not in box and ui.clicked(ui.screen)):
            self.close(ui)

    def frame(self, ui: Ui) -> tuple[Box, Box]:
        """Draw all but the content, and return the whole box and the room inside."""
        arrived = ui.ease(self, 1, start=0)
        darken(ui.surface, 0.65 * arrived)
        room = ui.screen.inset(24)
        box = room.centred(min(self.size[0], room.width), min(self.size[1], room.height))
        box = box.moved(0, 16 * (1 - arrived))
        ui.rounded(box, theme.PANEL, theme.LINE, radius=12)
        inside = box.inset(24, 20)
        top = inside.cut_top(32, 12)
        if button(ui, top.cut_right(32, 8), glyph="close", tip="Close (Esc)", style="quiet"):
            self.close(ui)
        ui.text(top, self.title, theme.GOLD, Face.TITLE, 22)
        return box, inside

    def footer_line(self, box: Box) -> Box:
        """Return the line that `footer` will take, so that other buttons can go on its left."""
        return box.inset().cut_bottom(FOOTER_HEIGHT)

    def footer(self, ui: Ui, box: Box, label: str, style: Style = "primary", enabled: bool = True) -> bool:
        """Draw Cancel and the main button at the bottom of the box. Return whether that one was chosen."""
        line = box.cut_bottom(FOOTER_HEIGHT, 12)
        main = line.cut_right(max(96, button_width(ui, label)), 8)
        if button(ui, line.cut_right(96), "Cancel"):
            self.close(ui)
        # Enter is too easily pressed to let it destroy anything.
        return button(ui, main, label, key="" if style == "danger" else "Enter", style=style, enabled=enabled)


class Confirm(Dialog):
    def __init__(
        self, title: str, text: str, action: str, then: Callable[[], object], style: Style = "danger"
    ) -> None:
        self.title, self.text, self.action, self.then, self.style = title, text, action, then, style

    def frame(self, ui: Ui) -> tuple[Box, Box]:
        self.size = 480, 144 + ui.paragraph_height(self.text, 432, size=15)
        return super().frame(ui)

    def draw(self, ui: Ui, box: Box) -> None:
        if self.footer(ui, box, self.action, self.style):
            self.close(ui)
            self.then()
        ui.paragraph(box, self.text, size=15)


class Prompt(Dialog):
    """A prompt asks for a line of text. If `then` raises `BadInput`, it stays open and shows why."""

    size = 480, 224

    def __init__(self, title: str, text: str, action: str, then: Callable[[str], object]) -> None:
        self.title, self.action, self.then = title, action, then
        self.field = TextField(text)
        self.problem = ""
        self._fresh = True

    def draw(self, ui: Ui, box: Box) -> None:
        if self._fresh:
            ui.give_focus(self.field)
            self._fresh = False
        if ui.live and ui.controls.stroke == "Esc":
            self.close(ui)
        entered = self.field.draw(ui, box.cut_top(36, 8))
        answer = self.field.text.strip()
        if self.footer(ui, box, self.action, enabled=bool(answer)) or (entered and answer):
            try:
                self.then(answer)
                self.close(ui)
            except BadInput as error:
                self.problem = str(error)
        ui.paragraph(box, self.problem, theme.DANGER)


class Menu(Dialog):
    """A menu drops down from a box, and calls `then` with the label that is chosen."""

    def __init__(
        self, anchor: Box, labels: Sequence[str], chosen: str, then: Callable[[str], object]
    ) -> None:
        self.anchor, self.labels, self.then = anchor.inset(), list(labels), then
        self.cursor = self.labels.index(chosen) if chosen in self.labels else None
        self.scroll = Scroll()
        self.scroll.reveal((self.cursor or 0) * 32, 32)

    def frame(self, ui: Ui) -> tuple[Box, Box]:
        widest = min(400, max(map(ui.measure, self.labels[:200]), default=0) + 44)
        height = min(len(self.labels), 10.5) * 32 + 8
        box = Box(self.anchor.x, self.anchor.bottom + 4, max(self.anchor.width, widest), height)
        box = box.within(ui.screen.inset(8))
        ui.rounded(box, theme.PANEL, theme.FAINT, radius=8)
        return box, box.inset(4)

    def draw(self, ui: Ui, box: Box) -> None:
        step = ui.key("Down", repeat=True) - ui.key("Up", repeat=True)
        if step and self.labels:
            self.cursor = 0 if self.cursor is None else (self.cursor + step) % len(self.labels)
            self.scroll.reveal(self.cursor * 32, 32)
        clicked = choice_list(ui, box, self.scroll, self.labels, self.cursor)
        picked = self.cursor if ui.key("Enter") else clicked
        if picked is not None:
            self.close(ui)
            self.then(self.labels[picked])


def picker(
    ui: Ui,
    box: Box,
    chosen: str,
    labels: Callable[[], Sequence[str]],
    then: Callable[[str], object],
    *,
    tip: str = "",
    enabled: bool = True,
) -> None:
    """Draw a button that shows the current choice, and opens a `Menu` of `labels()`."""
    if button(ui, box, tip=tip, enabled=enabled):
        ui.open(Menu(box, labels(), chosen, then))
    inside = box.inset(10, 0)
    ui.glyph(inside.cut_right(16, 4), "down", theme.QUIET if enabled else theme.FAINT, 16)
    ui.text(inside, chosen, theme.TEXT if enabled else theme.FAINT)
