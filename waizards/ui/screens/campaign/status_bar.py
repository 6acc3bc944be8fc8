"""Draws the strip above the board: the round, gold, picks, and what the next round will pay."""

from functools import partial

from waizards.campaign.rules import economy
from waizards.campaign.rules.state import Campaign
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, panel

STATUS_HEIGHT = 40
MOST_PIPS = 6


def draw_status_bar(ui: Ui, box: Box, campaign: Campaign) -> None:
    seat, box = campaign.player, panel(ui, box, padding=0).inset(12, 0)
    title = box.cut_left(ui.measure(f"Round {campaign.round}", Face.TITLE, 18), 14)
    ui.text(title, f"Round {campaign.round}", theme.GOLD, Face.TITLE, 18)
    ui.tip(title, f"{campaign.difficulty}, seed {campaign.seed}. The last seat with life left wins.")

    gold = box.cut_left(62, 10)
    ui.tip(gold, _about_gold(seat.income), title=f"{seat.gold} gold")
    ui.picture(gold.cut_left(24, 4), partial(emblem, "gold"))
    counted_up = ui.ease("gold", seat.gold, start=seat.gold - sum(seat.income or ()), rate=9)
    ui.text(gold, str(round(counted_up)), theme.GOLD, Face.STRONG, 22)

    _draw_picks(ui, box.cut_left(124, 0), seat.picks)
    pay = economy.income(seat.gold, seat.streak)
    run = f"{'Won' if seat.streak > 0 else 'Lost'} {abs(seat.streak)}" if seat.streak else "No streak"
    ink = theme.HEALTH if seat.streak > 0 else theme.DANGER if seat.streak else theme.QUIET
    _draw_chip(ui, box, run + f": +{pay.streak}" * bool(pay.streak), ink, "Streak", _about_streak())
    ink = theme.GOLD if pay.interest else theme.QUIET
    _draw_chip(ui, box, f"Interest +{pay.interest}", ink, "Interest", _about_interest(seat.gold))


def income_words(income: economy.Income) -> str:
    names = "wage", "for the win", "interest", "for the streak", "from relics"
    return ", ".join(f"{gold} {name}" for gold, name in zip(income, names, strict=True) if gold)


def _draw_picks(ui: Ui, box: Box, picks: int) -> None:
    tip = f"Buying a unit or skipping spends one, and deals a new shop. Each round brings {economy.PICKS}."
    ui.tip(box, tip, title=f"{counted(picks, 'pick')} left")
    box.cut_left(ui.text(box, "Picks", theme.QUIET), 8)
    if picks > MOST_PIPS:
        ui.text(box, str(picks), theme.MANA, Face.STRONG, 18)
        return
    for pip in range(max(picks, economy.PICKS)):
        lit = ui.ease(("pick", pip), pip < picks)
        ui.rounded(box.cut_left(11, 3).centred(11, 16), theme.mix(theme.RAISED, theme.MANA, lit), radius=3)


def _draw_chip(ui: Ui, box: Box, text: str, ink: Colour, title: str, tip: str) -> None:
    chip = box.cut_right(ui.measure(text) + 16, 6).inset(0, 8)
    ui.rounded(chip, theme.RAISED, radius=12)
    ui.text(chip, text, ink, align="centre")
    ui.tip(chip, tip, title=title)


def _about_gold(income: economy.Income | None) -> str:
    rule = f"Each round pays {economy.WAGE}, {economy.PRIZE} for a win, and more for savings and streaks."
    return rule + (f"\nThis round paid {sum(income)}: {income_words(income)}." if income else "")


def _about_interest(gold: int) -> str:
    step, most = economy.GOLD_PER_INTEREST, economy.MOST_INTEREST
    further = f" Another {step - gold % step} would earn one more." if economy.interest(gold) < most else ""
    return f"Next round you get 1 gold for every {step} that you keep, up to {most}.{further}"


def _about_streak() -> str:
    shortest = {economy.income(0, length).streak: length for length in range(20, 0, -1)}
    steps = ", ".join(f"{gold} from {length}" for gold, length in sorted(shortest.items()) if gold)
    return f"Wins in a row pay extra gold each round, and so do losses: {steps} in a row."
