"""Shows the advisor's options beside the shop, and takes the one that is chosen."""

from functools import partial

from waizards.campaign.ai.advisor import Advice, Option, advise
from waizards.jobs.latest_job import LatestJob
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.screens.campaign.search_tree import OUTLOOKS, SearchTree
from waizards.ui.screens.campaign.shop_actions import ShopActions
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Scroll, Ui, button, panel, segments
from waizards.ui.widgets.scrolling import BAR_WIDTH

AUTOPLAY_PAUSE = 1.1  # Seconds for which a move is on show before the advisor makes it.
ABOUT = "It searches the shops that may come, in this round and the next, and never sees the real ones."
ABOUT_SCORE = "The final place that this leads to, with the best play after it."


class AdvisorPanel:
    def __init__(self, actions: ShopActions) -> None:
        self.actions = actions
        self.advice: Advice | None = None  # For the shop as it is now.
        self._shown: Advice | None = None  # Stays while the next is on its way, so that nothing blinks.
        self._latest: LatestJob[Advice] = LatestJob(actions.session.app.workers)
        self._error = ""
        self._wanted = False  # The player took the advice before it had come.
        self._waited = 0.0
        self._scroll = Scroll()

    def consult(self, ui: Ui) -> None:
        """Bring `advice` up to date, and take it if it is time to."""
        session = self.actions.session
        self._ask()
        if self.advice is None or session.moving_on:
            self._waited = 0
            return
        if session.piloted and ui.live and not ui.controls.down:
            self._waited += ui.dt
            ui.animate()
        if self._wanted or (session.piloted and self._waited > AUTOPLAY_PAUSE):
            self._take(ui, self.advice.best)

    def draw(self, ui: Ui, box: Box) -> None:
        session, box = self.actions.session, panel(ui, box, padding=10)
        self._ask()
        top = box.cut_top(32, 6)
        ui.tip(top, ABOUT)
        ui.picture(top.cut_left(32, 8), partial(emblem, "advisor"))
        ui.text(top, "Minimax advisor", theme.ARCANE, Face.TITLE, 17)
        outlooks, (labels, tips) = list(OUTLOOKS), zip(*OUTLOOKS.values(), strict=True)
        chosen = segments(ui, box.cut_top(30, 6), labels, outlooks.index(session.outlook), tips)
        chosen += ui.key("O", "The advisor's outlook: expected, or worst case", "outlook")
        session.outlook = outlooks[chosen % len(outlooks)]
        line, advice = box.cut_bottom(34, 4), self.advice
        session.draw_autoplay_toggle(ui, box.cut_bottom(28, 4))
        if button(ui, line.cut_right(64, 6), "Tree", tip="The top of its search", key="T") and advice:
            ui.open(SearchTree(advice, session.outlook))
        ui.hints["A"] = "take the advice"
        tip = "Makes the marked move."
        self._wanted |= button(ui, line, "Take its advice", tip=tip, key="A", style="chosen")
        if self._shown is None or self._error:
            ui.paragraph(box, self._error or "Thinking…", theme.QUIET, align="centre")
        else:
            self._draw_options(ui, box, self._shown)

    def _ask(self) -> None:
        session = self.actions.session
        job = self._latest.ask(advise, session.campaign, session.outlook)
        self.advice, self._shown, self._error = job.value, job.value or self._shown, job.error

    def _take(self, ui: Ui, option: Option) -> None:
        self._wanted, self._waited = False, 0
        self.actions.follow(ui, option)
        self._ask()

    def _draw_options(self, ui: Ui, box: Box, advice: Advice) -> None:
        reasons = [option.reason for option in advice.options]
        heights = [34 + ui.paragraph_height(reason, box.width - 16) for reason in reasons]
        if sum(heights) + 4 * len(heights) - 4 > box.height:
            heights = [34 + ui.paragraph_height(reason, box.width - 16 - BAR_WIDTH) for reason in reasons]
        with self._scroll.area(ui, box, sum(heights) + 4 * len(heights) - 4) as content:
            for option, reason, height in zip(advice.options, reasons, heights, strict=True):
                place, best = content.cut_top(height, 4), option is advice.best
                fill = mix(theme.RAISED, theme.ARCANE, 0.16) if best else mix(theme.PANEL, theme.RAISED, 0.6)
                ui.rounded(
                    place, mix(fill, theme.TEXT, 0.06 * ui.hover_fade(place)), theme.ARCANE if best else None
                )
                inside = place.inset(8, 5)
                top = inside.cut_top(22)
                ink = theme.ARCANE if best else theme.QUIET
                top.cut_right(ui.text(top, f"{option.place:.2f}", ink, Face.CODE, align="right"), 4)
                ui.text(top, option.label, face=Face.STRONG if best else Face.LABEL, size=15)
                ui.paragraph(inside, reason, theme.TEXT if best else theme.QUIET)
                behind = "" if best else f" It is {option.place - advice.best.place:.2f} behind the best."
                does = "Click to do it." if not option.fights else "Click to arrange the board and fight."
                ui.tip(place, f"{ABOUT_SCORE}{behind}\n{does}", title=f"Place {option.place:.2f}")
                if ui.clicked(place) and advice is self.advice:
                    self._take(ui, option)
