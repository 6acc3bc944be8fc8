"""Offers the difficulties and the ranks, above the history of past campaigns."""

from collections.abc import Callable
from functools import partial

from waizards.campaign.rules.relics import MOST_RANK, RANKS
from waizards.campaign.rules.rivals import DIFFICULTIES
from waizards.campaign.rules.state import Campaign
from waizards.campaign.saves import FinishedCampaign, load_history, open_rank
from waizards.errors import BadInput
from waizards.ui import theme
from waizards.ui.art import portrait
from waizards.ui.battlefield.sky import sky
from waizards.ui.screens.campaign.status_bar import difficulty_text
from waizards.ui.screens.campaign.unit_drawing import draw_portrait, ordinal, title_of
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Column, Scroll, Ui, banner, button, panel, table
from waizards.ui.widgets.buttons import Style
from waizards.ui.widgets.canvas import Align

INTRODUCTION = (
    "Draft a team, merge it, write its minds, and outlast seven rivals. You buy the body; a script drives it."
)
PORTRAITS = ("archer", 3), ("sorcerer", 2), ("necromancer", 6)  # A look and a colour for each difficulty.
COLUMNS = (
    Column("Place", 64),
    Column("Day", 92),
    Column("Difficulty", 144),
    Column("Won", 40, "right"),
    Column("Lost", 44, "right"),
    Column("Merges", 64, "right"),
    Column("", 28),
    Column("Last board"),
    Column("Seed", 120, "right", "Click a seed to meet the same rivals and shops again"),
)


class CampaignStartPage:
    """Calls `begin` with a difficulty, a seed and a rank, or `resume` to go back to the present campaign."""

    def __init__(
        self, begin: Callable[[str, int | None, int], object], resume: Callable[[], object], problem: str = ""
    ) -> None:
        self.begin, self.resume, self.problem = begin, resume, problem
        self.runs: list[FinishedCampaign] = []
        self.highest_rank = 0
        try:
            self.runs, self.highest_rank = load_history(), open_rank()
        except BadInput as error:
            self.problem = problem or f"{error}. The file is kept."
        self.rank = self.highest_rank
        self._scroll = Scroll()

    def draw(self, ui: Ui, box: Box, running: Campaign | None, busy: bool) -> None:
        ui.surface.blit(sky(ui.rect(box).size), ui.rect(box))
        ui.rounded(box, None, theme.RAISED, radius=0)
        box = box.centred(
            min(960, box.width - 32), min(box.height - 16, 700 if self.runs else 500 + 52 * bool(running))
        )
        title = "Seating the rivals…" if busy else "The campaign"
        ui.text(box.cut_top(48), title, theme.GOLD, Face.TITLE, 34, "centre")
        ui.text(box.cut_top(24, 12), INTRODUCTION, theme.QUIET, size=15, align="centre")
        if self.problem:
            banner(ui, box, self.problem)
        if running:
            label = f"Back to round {running.round}, with {max(0, running.player.life)} life"
            label = "Back to the last battle" if running.player.place else label
            back = button(ui, box.cut_top(40, 12).centred(320, 40), label, key="Enter", style="primary")
            if ui.escaped("back") or back:
                self.resume()
        self._draw_ranks(ui, panel(ui, box.cut_top(48, 10), padding=8))
        text_width = box.columns(len(DIFFICULTIES), 12)[0].width - (112 if self.runs else 24)
        text_height = max(ui.paragraph_height(each.about, text_width) for each in DIFFICULTIES.values())
        cards = box.cut_top(text_height + 76 if self.runs else 280, 10).columns(len(DIFFICULTIES), 12)
        for number, (name, card) in enumerate(zip(DIFFICULTIES, cards, strict=True)):
            self._draw_difficulty(ui, card, name, number, text_height)
        if self.runs:
            self._draw_history(ui, panel(ui, box, "Past campaigns"))

    def _draw_ranks(self, ui: Ui, box: Box) -> None:
        ui.text(box.cut_left(60, 4).moved(4, 0), "Rank", theme.GOLD, Face.TITLE, 17)
        step = ui.key("Right", "A higher rank") - ui.key("Left", "A lower rank")
        self.rank = min(max(0, self.rank + step), self.highest_rank)
        for rank, place in enumerate(box.cut_left(32 * (MOST_RANK + 1), 12).columns(MOST_RANK + 1, 3)):
            style: Style = "chosen" if rank == self.rank else "plain"
            if rank > self.highest_rank:
                tip = f"Win at rank {rank - 1} to open rank {rank}: {RANKS[rank - 1].text}"
                button(ui, place, glyph="lock", tip=tip, enabled=False)
            elif button(ui, place, str(rank), tip="\n".join(each.text for each in RANKS[:rank]), style=style):
                self.rank = rank
        earlier = " Lower ranks apply too." * (self.rank > 1)
        about = (
            RANKS[self.rank - 1].text + earlier
            if self.rank
            else "No hardships. Each win opens a harder rank."
        )
        ui.paragraph(box.centred(box.width, ui.paragraph_height(about, box.width)), about, theme.QUIET)

    def _draw_difficulty(self, ui: Ui, place: Box, name: str, number: int, text_height: float) -> None:
        glow, tall = ui.hover_fade(place), not self.runs
        card = place.moved(0, -3 * glow)
        ui.rounded(card, mix(theme.PANEL, theme.RAISED, glow), mix(theme.LINE, theme.GOLD, glow), radius=10)
        inside = card.inset(12, 10)
        face = inside.cut_top(inside.height - text_height - 76, 8) if tall else inside.cut_left(80, 8)
        ui.picture(face, partial(portrait, *PORTRAITS[number % len(PORTRAITS)]))
        align: Align = "centre" if tall else "left"
        ui.text(inside.cut_top(28), name, theme.GOLD, Face.TITLE, 21, align)
        places = [run.place for run in self.runs if run.difficulty == name]
        foot = inside.cut_bottom(32 if tall else 24)
        begin = foot.centred(120, 32) if tall else foot.cut_right(64, 4)
        ui.rounded(begin, mix(theme.RAISED, theme.GOLD, glow), theme.GOLD)
        ui.text(begin, "Begin", mix(theme.GOLD, theme.DARK, round(glow)), Face.STRONG, align="centre")
        if 1 in places:
            ui.text(foot, f"Won {places.count(1)} of {len(places)}", theme.HEALTH)
        elif places:
            ui.text(foot, f"Best: {ordinal(min(places))}", theme.QUIET)
        ui.paragraph(inside, DIFFICULTIES[name].about, align=align)
        ui.tip(place, "Begin a new campaign", str(number + 1))
        if ui.clicked(place) or ui.key(str(number + 1), f"Begin a campaign: {name}"):
            ui.play("click")
            self.begin(name, None, self.rank)

    def _draw_history(self, ui: Ui, box: Box) -> None:
        for number, cells in table(ui, box, self._scroll, COLUMNS, len(self.runs), 40):
            run, (place, *figures, mark, board, seed) = self.runs[number], cells
            if run.place == 1:
                ui.glyph(place.cut_right(24), "trophy", theme.GOLD)
            ui.text(place, ordinal(run.place), theme.GOLD if run.place == 1 else theme.TEXT, Face.STRONG, 16)
            words = run.day, difficulty_text(run.difficulty, run.rank), run.wins, run.losses, run.merges
            for cell, column, word in zip(figures, COLUMNS[1:], words, strict=False):
                ui.text(cell, str(word), align=column.align)
            if run.changed_rules:
                ui.glyph(mark, "warning", theme.GOLD)
                ui.tip(mark, run.changed_rules)
            step = min(40, board.width / max(1, len(run.board)))
            for unit in run.board:
                spot = board.cut_left(step)
                draw_portrait(ui, spot, unit)
                ui.tip(spot, title_of(unit))
            again = run.difficulty in DIFFICULTIES and run.rank <= self.highest_rank
            tip = "Play this seed again"
            if button(ui, seed.inset(0, 5), str(run.seed), glyph="again", tip=tip, enabled=again):
                self.begin(run.difficulty, run.seed, run.rank)
