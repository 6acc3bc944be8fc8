"""Draws the strip above the board: the round and those to come, picks, gold and interest."""

from functools import partial

from waizards.campaign.rules import economy
from waizards.campaign.rules.bosses import BOSS_ROUNDS
from waizards.campaign.rules.relics import RANKS, RELIC_ROUNDS
from waizards.campaign.rules.state import Campaign, Seat
from waizards.errors import counted
from waizards.ui import theme
from waizards.ui.art import emblem
from waizards.ui.art.icons import campaign_icon
from waizards.ui.theme import Colour, Face
from waizards.ui.widgets import Box, Ui, panel

STATUS_HEIGHT = 40
MOST_PIPS = 6
PIP_STEP = 13
MOST_ROUNDS_AHEAD = 6
INCOME_NAMES = {
    "wage": "wage",
    "prize": "for the win",
    "interest": "interest",
    "streak": "for the streak",
    "relics": "from relics",
}


def draw_status_bar(ui: Ui, box: Box, campaign: Campaign) -> None:
    seat, box = campaign.player, panel(ui, box, padding=0).inset(10, 0)
    pay = economy.income(seat.gold, seat.streak, seat.rules)
    if seat.streak:
        word, ink = ("Won", theme.HEALTH) if seat.streak > 0 else ("Lost", theme.DANGER)
        bonus = f": +{pay.streak}" if pay.streak else ""
        _draw_chip(ui, box, f"{word} {abs(seat.streak)}{bonus}", ink, "Streak", _about_streak())
    ink = theme.GOLD if pay.interest else theme.QUIET
    _draw_chip(ui, box, f"Interest +{pay.interest}", ink, "Interest", _about_interest(seat))
    _draw_gold(ui, box.cut_right(88, 4), seat)
    _draw_picks(ui, box, seat)

    title = box.cut_left(ui.measure(f"Round {campaign.round}", Face.TITLE, 18), 10)
    ui.text(title, f"Round {campaign.round}", theme.GOLD, Face.TITLE, 18)
    played = difficulty_text(campaign.difficulty, campaign.rank)
    rules = [
        f"Seed {campaign.seed}. The last seat with life left wins.",
        *(each.text for each in RANKS[: campaign.rank]),
    ]
    ui.tip(title, "\n".join(rules), title=played)
    _draw_coming_rounds(ui, box, campaign)


def difficulty_text(difficulty: str, rank: int) -> str:
    return difficulty + f", rank {rank}" * bool(rank)


def round_news(seat: Seat) -> str:
    """Return what this round unlocks, or an empty string."""
    if seat.round == 1:
        return ""
    grew = seat.board_size > economy.board_size(seat.round - 1, seat.relics)
    known = economy.on_sale(seat.round - 1, seat.relics)
    new = ", ".join(name for name in economy.on_sale(seat.round, seat.relics) if name not in known)
    news = [f"Your board now holds {seat.board_size}."] * grew + [f"New in the shop: {new}."] * bool(new)
    return " ".join(news)


def _draw_coming_rounds(ui: Ui, box: Box, campaign: Campaign) -> None:
    """Draw a square for each of the next rounds that fits, marking those that bring a relic or a boss."""
    for ahead in range(1, 1 + min(MOST_ROUNDS_AHEAD, int(box.width // 27))):
        round, place = campaign.round + ahead, box.cut_left(24, 3).centred(24, 24)
        is_boss, has_relic = round in BOSS_ROUNDS, round in RELIC_ROUNDS
        ui.rounded(place, theme.DARK, theme.DANGER if is_boss else theme.RAISED, radius=5)
        if is_boss or has_relic:
            ui.picture(place.inset(2), partial(campaign_icon, "boss" if is_boss else "relic"))
        else:
            ui.text(place, str(round), theme.FAINT, size=12, align="centre")
        about = "You choose a relic. " * has_relic + f"You fight a {'boss' if is_boss else 'rival'}."
        ui.tip(place, about, title=f"Round {round}")


def _draw_gold(ui: Ui, box: Box, seat: Seat) -> None:
    paid = sum(seat.income or ())
    ui.tip(box, _about_gold(seat), title=f"{seat.gold} gold")
    ui.picture(box.cut_left(24, 4), partial(emblem, "gold"))
    counted_up = ui.ease("gold", seat.gold, start=seat.gold - paid, rate=9)
    box.cut_left(ui.text(box, str(round(counted_up)), theme.GOLD, Face.STRONG, 22), 3)
    if paid and seat.deals == 1 and ui.measure(f"+{paid}", size=13) <= box.width:
        ui.text(box, f"+{paid}", theme.HEALTH, size=13)


def _draw_picks(ui: Ui, room: Box, seat: Seat) -> None:
    picks, pips = seat.picks, min(MOST_PIPS, max(seat.picks, seat.rules.picks))
    box = room.cut_right(44 + PIP_STEP * pips, 12)
    tip = f"Buying a unit or skipping spends one, and deals a new shop. Each round brings {seat.rules.picks}."
    ui.tip(box, tip, title=f"{counted(picks, 'pick')} left")
    ui.text(box.cut_left(44), "Picks", theme.QUIET)
    if picks > MOST_PIPS:
        ui.text(box, str(picks), theme.MANA, Face.STRONG, 18)
        return
    for pip in range(pips):
        lit = ui.ease(("pick", pip), pip < picks)
        place = box.cut_left(PIP_STEP - 3, 3).centred(PIP_STEP - 3, 16)
        ui.rounded(place, theme.mix(theme.RAISED, theme.MANA, lit), radius=3)


def _draw_chip(ui: Ui, box: Box, text: str, ink: Colour, title: str, tip: str) -> None:
    chip = box.cut_right(ui.measure(text) + 16, 6).inset(0, 8)
    ui.rounded(chip, theme.RAISED, radius=12)
    ui.text(chip, text, ink, align="centre")
    ui.tip(chip, tip, title=title)


def _about_gold(seat: Seat) -> str:
    rule = (
        f"Each round pays {seat.rules.wage}, {seat.rules.prize} for a win, and more for savings and streaks."
    )
    if not seat.income:
        return rule
    parts = ", ".join(f"{gold} {INCOME_NAMES[name]}" for name, gold in seat.income._asdict().items() if gold)
    return f"{rule}\nThis round paid {sum(seat.income)}: {parts}."


def _about_interest(seat: Seat) -> str:
    step, most = economy.GOLD_PER_INTEREST, seat.rules.most_interest
    can_grow = economy.interest(seat.gold, seat.rules) < most
    further = f" Another {step - seat.gold % step} would earn one more." * can_grow
    return f"Next round you get 1 gold for every {step} that you keep, up to {most}.{further}"


def _about_streak() -> str:
    shortest = {economy.income(0, length).streak: length for length in range(20, 0, -1)}
    steps = ", ".join(f"{gold} from {length}" for gold, length in sorted(shortest.items()) if gold)
    return f"Wins in a row pay extra gold each round, and so do losses: {steps} in a row."
