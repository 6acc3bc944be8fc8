"""Shows the advisor's options beside the shop, and takes the one that is chosen."""

from collections.abc import Sequence
from functools import partial

from waizards.campaign.ai.advice_reasons import QUOTING_A_CHANCE, reason_in_words
from waizards.campaign.ai.advisor import Advice, Option, advise
from waizards.campaign.rules.state import Campaign
from waizards.jobs.latest_job import LatestJob
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.screens.campaign.offer_cards import draw_advisor_mark
from waizards.ui.screens.campaign.search_tree import ABOUT_PLACE, OUTLOOKS, SearchTree
from waizards.ui.screens.campaign.shop_actions import ShopActions
from waizards.ui.theme import Face, mix
from waizards.ui.widgets import Box, Scroll, Ui, button, panel, segments
from waizards.ui.widgets.scrolling import BAR_WIDTH
from waizards.ui.win_rate_display import rate_colour

AUTOPLAY_PAUSE = 0.8  # Seconds for which a move is on show before the advisor makes it.
OPTION_HEIGHT = 48  # Without its reason.
OPTION_GAP = 4
REASON_SIZE = 13
ABOUT = "It searches the shops that may come, never seeing the real ones, then checks its options in battles."


class AdvisorPanel:
    """The panel keeps a worker advising on the present shop, and shows what it has found so far."""

    def __init__(self, actions: ShopActions) -> None:
        self.actions = actions
        self.advice: Advice | None = None  # For the shop as it is now.
        self._shown: Advice | None = None  # Stays while the next is on its way, so that nothing blinks.
        self._latest: LatestJob[Advice] = LatestJob(actions.session.app.workers)
        self._error = ""
        self._wanted_for: Campaign | None = None  # The shop at which the player waits to take the advice.
        self._wanted_label = ""  # Of the best option at that moment, if any was on show.
        self._waited = 0.0
        self._scroll = Scroll()

    def consult(self, ui: Ui) -> None:
        """Bring `advice` up to date, and take it if it is time to. Only refined advice is taken."""
        session = self.actions.session
        self._ask()
        if self.advice is None or not self.advice.refined or session.moving_on or not ui.live:
            self._waited = 0
            return
        if session.advisor_plays and not ui.controls.down:
            self._waited += ui.dt
            ui.animate()
        if self._is_wanted and self._wanted_label not in ("", self.advice.best.label):
            self._wanted_for = None
            ui.toast(f'After its check, the advisor prefers "{self.advice.best.label}". A takes that.')
        elif self._is_wanted or (session.advisor_plays and self._waited > AUTOPLAY_PAUSE):
            self._take(ui, self.advice.best)

    @property
    def marked_in_shop(self) -> Option | None:
        """Return the option that the owl marks in the shop.

        A fight that needs preparing is marked on "Take its advice" instead, since Fight would leave that out.
        """
        best = self.advice.best if self.advice else None
        return None if best and _needs_preparing(best) else best

    @property
    def _is_wanted(self) -> bool:
        return self._wanted_for is self.actions.session.campaign and not self._error

    def cancel(self) -> None:
        self._latest.forget()

    def draw(self, ui: Ui, box: Box) -> None:
        session, box = self.actions.session, panel(ui, box, padding=10)
        title = box.cut_top(36, 6)
        self._draw_outlooks(ui, box.cut_top(28, 6))
        self._ask()
        self._draw_title(ui, title)
        line, advice = box.cut_bottom(34, 4), self.advice
        session.draw_autoplay_toggle(ui, box.cut_bottom(26, 4))
        tree = line.cut_right(64, 6)
        if button(ui, tree, "Tree", tip="Its search, from here to the battle", key="T") and advice:
            ui.open(SearchTree(advice, session.outlook))
        ui.hints["A"] = "take the advice"
        label = "One moment…" if self._is_wanted else "Take its advice"
        tip = "Makes the best move, once checked, with the steps that it lists in gold."
        if button(ui, line, label, tip=tip, key="A", style="chosen"):
            self._wanted_for, self._wanted_label = session.campaign, advice.best.label if advice else ""
        if advice and not self.marked_in_shop:
            draw_advisor_mark(ui, line, in_corner=True)
        if self._shown is None or self._error:
            ui.paragraph(box, self._error or "Thinking…", theme.QUIET, align="centre")
        else:
            self._draw_options(ui, box, self._shown)
            if outdated := ui.ease("outdated advice", advice is None, rate=8):
                ui.rounded(box, theme.PANEL, radius=0, opacity=0.75 * outdated)

    def _ask(self) -> None:
        session = self.actions.session
        job = self._latest.ask(advise, session.campaign, session.outlook)
        self.advice, self._shown, self._error = job.value, job.value or self._shown, job.error

    def _take(self, ui: Ui, option: Option) -> None:
        self._wanted_for, self._waited = None, 0
        self.actions.follow(ui, option)
        self._ask()

    def _draw_title(self, ui: Ui, box: Box) -> None:
        advice = self.advice
        ui.tip(box, ABOUT)
        ui.picture(box.cut_left(32, 8), partial(emblem, "advisor"))
        ui.text(box.cut_top(20), "Minimax advisor", theme.ARCANE, Face.TITLE, 16)
        if not (advice and advice.refined):
            ui.text(box, "A first guess; checking…", theme.QUIET, size=12)
        elif advice.loss_ends_run:
            ui.text(box, "A loss now ends your run", theme.DANGER, Face.STRONG, 12)
        else:
            ui.text(box, f"Checked in {advice.battles:,} battles", theme.QUIET, size=12)

    def _draw_outlooks(self, ui: Ui, box: Box) -> None:
        session, outlooks = self.actions.session, list(OUTLOOKS)
        labels, tips = zip(*OUTLOOKS.values(), strict=True)
        chosen = segments(ui, box, labels, outlooks.index(session.outlook), tips)
        chosen += ui.key("O", "The advisor's outlook: expected, or worst case")
        session.outlook = outlooks[chosen % len(outlooks)]

    def _draw_options(self, ui: Ui, box: Box, advice: Advice) -> None:
        """Draw every option, with as many of their reasons as fit, from the best down."""
        heights = _option_heights(ui, box, advice)
        if _stacked(heights) > box.height:
            heights = _option_heights(ui, box.inset(BAR_WIDTH / 2, 0), advice)
        with self._scroll.area(ui, box, _stacked(heights)) as content:
            for option, height in zip(advice.options, heights, strict=True):
                place = content.cut_top(height, OPTION_GAP)
                _draw_option(ui, place, option, option is advice.best, advice.refined)
                if ui.clicked(place) and advice is self.advice:
                    self._take(ui, option)


def _needs_preparing(option: Option) -> bool:
    """Return whether the option is a fight with moves to make first."""
    return option.fights and bool(option.moves)


def _reason(option: Option, is_refined: bool) -> str:
    """Return an option's reason. A first guess quotes no chance, which may be far from the measured one."""
    return reason_in_words([fact for fact in option.facts if is_refined or fact.kind not in QUOTING_A_CHANCE])


def _stacked(heights: Sequence[float]) -> float:
    """Return the height of options one above another."""
    return sum(heights) + OPTION_GAP * (len(heights) - 1)


def _option_heights(ui: Ui, box: Box, advice: Advice) -> list[float]:
    spare, heights = box.height - _stacked([OPTION_HEIGHT] * len(advice.options)), []
    for option in advice.options:
        texts = filter(None, (option.steps, _reason(option, advice.refined)))
        reason = sum(ui.paragraph_height(text, box.width - 16, size=REASON_SIZE) for text in texts) + 2
        spare -= reason
        heights.append(OPTION_HEIGHT + (reason if spare >= 0 or option is advice.best else 0))
    return heights


def _draw_option(ui: Ui, box: Box, option: Option, is_best: bool, is_refined: bool) -> None:
    fill = mix(theme.RAISED, theme.ARCANE, 0.16) if is_best else mix(theme.PANEL, theme.RAISED, 0.6)
    ui.rounded(box, mix(fill, theme.TEXT, 0.06 * ui.hover_fade(box)), theme.ARCANE if is_best else None)
    reason = _reason(option, is_refined)
    label = "Prepare, then fight" if _needs_preparing(option) else option.label
    ui.tip(box, "\n".join(filter(None, (option.steps, reason, "Click here to do all of it."))), title=label)
    inside = box.inset(8, 4)
    face = Face.STRONG if is_best else Face.LABEL
    ui.text(inside.cut_top(21), label, face=face, size=ui.fitting_size(label, inside.width, face, 15))
    figures, ink = inside.cut_top(19, 1), theme.ARCANE if is_best else theme.TEXT
    chance, place = figures.cut_left(ui.measure("100% to win", Face.STRONG)), figures
    ui.tip(chance, "Your chance in the next battle, after this move and the steps that it lists in gold.")
    ui.tip(place, ABOUT_PLACE)
    chance_ink, ink = (rate_colour(option.chance), ink) if is_refined else (theme.FAINT, theme.FAINT)
    chance.cut_left(
        ui.text(chance, f"{option.chance:.0%}" if is_refined else "…", chance_ink, Face.STRONG), 4
    )
    ui.text(chance, "to win", theme.QUIET, size=13)
    place.cut_right(ui.text(place, f"{option.place:.2f}", ink, Face.STRONG, align="right"), 4)
    ui.text(place, "avg. place", theme.QUIET, size=13, align="right")
    if box.height > OPTION_HEIGHT:
        for text, ink in (option.steps, theme.GOLD), (reason, theme.TEXT if is_best else theme.QUIET):
            if text:
                ui.paragraph(inside, text, ink, size=REASON_SIZE)
