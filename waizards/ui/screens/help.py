"""Draws the handbook that F1 opens: the keys, the language and the spellbook."""

from functools import partial

from waizards.script.tooling.reference import reference
from waizards.spellbook import describe
from waizards.spellbook.book import load_spellbook
from waizards.ui import theme
from waizards.ui.art import icon
from waizards.ui.script_highlighting import draw_code
from waizards.ui.tab import TABS
from waizards.ui.theme import Face
from waizards.ui.widgets import Box, Dialog, Scroll, Ui, heading, keycap, keycap_width, segments
from waizards.ui.widgets.context import ANYWHERE
from waizards.ui.widgets.scrolling import WHEEL_STEP

HOW_SCRIPTS_RUN = (
    "About twice a second a wizard runs its script from top to bottom. Each block is a condition and an "
    "action, and each whose condition holds applies its action. The last action planned is the one taken, "
    "so put what matters most at the bottom."
)
HOW_TO_EDIT = (
    "In the Arena, open the script named beside the battle in any text editor, change it, save it and press "
    "L. The match carries on with it. Drop a script, level or replay on the window to load it."
)
EXAMPLE = ("Basic: FIREBALL", "", "if True", "Move Toward", "", "if BasicReaches Aim", "Basic Aim")
WORDING_WIDTH = 300
PAGES = ("Keys", "Language", "Spellbook")


def draw_key_group(ui: Ui, box: Box, title: str) -> None:
    """List this frame's keys of that group, cutting the room that they take off the top of the box."""
    keys = ui.keys.get(title, {})
    width = max((keycap_width(ui, stroke) for stroke in keys), default=0)
    heading(ui, box.cut_top(28, 4), title)
    # Digits and letters come first, in order. Named keys keep their screen's order, which pairs them.
    for stroke, about in sorted(keys.items(), key=lambda entry: entry[0] if len(entry[0]) == 1 else "~"):
        height = ui.paragraph_height(about, box.width - width - 10) + 6
        if height <= box.height:
            line = box.cut_top(height)
            keycap(ui, line.cut_left(width, 10).cut_left(keycap_width(ui, stroke)).cut_top(26), stroke)
            ui.paragraph(line.inset(0, 3), about)
    box.cut_top(12)


class Help(Dialog):
    title = "Handbook"
    size = 1040, 576

    def __init__(self) -> None:
        self.page = 0
        self._scrolls = [Scroll() for _ in PAGES]
        self._heights = [0.0 for _ in PAGES]  # Known once a page has been laid out.
        self._book = load_spellbook()

    def draw(self, ui: Ui, box: Box) -> None:
        beside_title = Box(box.centre[0] - 192, box.y - 46, 384, 36)
        page = segments(ui, beside_title, PAGES, self.page) + ui.key("Right") - ui.key("Left")
        if page != self.page:
            ui.behind_fade(partial(setattr, self, "page", page % len(PAGES)))
        scroll = self._scrolls[self.page]
        scroll.offset += WHEEL_STEP * (ui.key("Down", repeat=True) - ui.key("Up", repeat=True))
        scroll.offset += box.height * (ui.key("PageDown", repeat=True) - ui.key("PageUp", repeat=True))
        with scroll.area(ui, box, self._heights[self.page]) as content:
            rest = Box(content.x, content.y, content.width - 4, 1e6)
            (self._draw_keys, self._draw_language, self._draw_spellbook)[self.page](ui, rest)
            self._heights[self.page] = rest.y - content.y - 16
        if ui.key("F1"):
            self.close(ui)

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        """List the keys of the screen behind the dialog, the tab's own first."""
        columns = box.columns(3, 24)
        for title in sorted(ui.keys, key=lambda title: (title not in TABS, title == ANYWHERE)):
            draw_key_group(ui, min(columns, key=lambda column: column.y), title)
        box.cut_top(max(column.y for column in columns) - box.y)
        ui.paragraph(box, HOW_TO_EDIT, theme.QUIET, size=15, gap=16)
        heading(ui, box.cut_top(28, 8), "How a wizard thinks")
        words, example = box.cut_top(20 * len(EXAMPLE) + 16, 16).columns(2, 32)
        ui.paragraph(words, HOW_SCRIPTS_RUN, size=15)
        ui.rounded(example, theme.DARK)
        for line, place in zip(EXAMPLE, example.inset(16, 8).rows(len(EXAMPLE), 0), strict=True):
            draw_code(ui, place, line)

    def _draw_language(self, ui: Ui, box: Box) -> None:
        for title, forms in reference().items():
            heading(ui, box.cut_top(28, 4), title)
            for number, (wording, meaning) in enumerate(forms.items()):
                line = box.cut_top(max(26, ui.paragraph_height(meaning, box.width - WORDING_WIDTH) + 6))
                if ui.shows(line):
                    ui.rounded(line, theme.mix(theme.PANEL, theme.RAISED, number % 2 * 0.6), radius=4)
                    draw_code(ui, line.cut_left(WORDING_WIDTH).cut_top(26).inset(8, 0), wording)
                    ui.paragraph(line.inset(0, 3), meaning)
            box.cut_top(16)

    def _draw_spellbook(self, ui: Ui, box: Box) -> None:
        width = (box.width - 8) / 2 - 76
        for title, entries in describe.sections(self._book).items():
            heading(ui, box.cut_top(28, 8), title)
            cards = [(name, entry.about, describe.figures(entry)) for name, entry in entries.items()]
            for pair in (cards[first : first + 2] for first in range(0, len(cards), 2)):
                height = 40 + max(
                    ui.paragraph_height(f"{about}\n{figures}", width) for _, about, figures in pair
                )
                for place, card in zip(box.cut_top(max(68, height), 8).columns(2), pair, strict=False):
                    if ui.shows(place):
                        _draw_card(ui, place, *card)
            box.cut_top(8)


def _draw_card(ui: Ui, box: Box, name: str, about: str, figures: str) -> None:
    ui.rounded(box, theme.RAISED)
    box = box.inset(12, 8)
    ui.picture(box.cut_left(40, 12).cut_top(48), partial(icon, name))
    ui.text(box.cut_top(22, 2), name, theme.GOLD, Face.CODE, 15)
    ui.paragraph(box, about)
    ui.paragraph(box, figures, theme.QUIET)
