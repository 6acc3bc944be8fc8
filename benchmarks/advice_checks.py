"""Checks what the advisor says against the rules and fresh battles, without its own arithmetic."""

from collections import Counter
from contextlib import suppress
from functools import reduce

from waizards.campaign.ai.advice_reasons import FactKind
from waizards.campaign.ai.advisor import follow
from waizards.campaign.ai.fitted_chance import fighting_value
from waizards.campaign.ai.place_model import PLACE_MODEL
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import lineup_for
from waizards.campaign.rules.board import BENCH_SLOTS
from waizards.campaign.rules.moves import Arrange, Buy, BuyPick, BuyTome, Sell, play
from waizards.campaign.rules.synergy import synergy
from waizards.campaign.rules.units import OwnedUnit
from waizards.errors import BadInput
from waizards.sim import batch

FRESH_SEED = 2**40  # Above any that the advisor uses.


def false_facts(campaign, advice):
    options = {option.label: option for option in advice.options}
    return [
        fact
        for option in advice.options
        for fact in option.facts
        if (fact.option == option.label) == (fact.favours is False) or not is_true(fact, campaign, options)
    ]


def is_true(fact, campaign, options):  # noqa: C901 (a case for each kind of fact)
    kind, subject, amount, other = fact[:4]
    option, versus = options[fact.option], options.get(fact.versus, options[fact.option])
    before, own, rival = campaign.player, follow(campaign, option).player, follow(campaign, versus).player
    roster = own.assets.roster

    def ahead(figure):
        return (figure(own), figure(rival)) == (amount, other) and amount > other

    def has_bonus(seat):
        return len({unit.name for unit in seat.board if subject in unit.kind.schools}) >= amount

    def copies(seat):
        return economy.copies_owned(seat.assets.roster, subject)

    def on_bench(seat):
        return [unit.name for unit in (Counter(seat.assets.roster) - Counter(seat.board)).elements()]

    match kind:
        case FactKind.CHANCE | FactKind.SURVIVAL:
            shown = round(100 * option.chance), round(100 * versus.chance)
            worst_loss = 2 + len(campaign.opponent.board) + own.round // 2 + own.rules.extra_loss
            return (
                shown == (amount, other)
                and amount > other
                and (kind is FactKind.CHANCE or own.life <= worst_loss)
            )
        case FactKind.MERGE:
            merged = OwnedUnit(subject, amount)
            return amount > 1 and roster.count(merged) == before.assets.roster.count(merged) + 1
        case FactKind.NEW_BONUS | FactKind.KEPT_BONUS:
            return (
                has_bonus(own) and not has_bonus(rival) and has_bonus(before) == (kind is FactKind.KEPT_BONUS)
            )
        case FactKind.BALANCE:
            return synergy(own.board).balanced and not synergy(rival.board).balanced
        case FactKind.MORE_UNITS:
            return ahead(lambda seat: len(seat.board))
        case FactKind.STRONGER:
            return 0 < amount == round(100 * (fighting_value(own) / fighting_value(rival) - 1))
        case FactKind.COPIES:
            return other in (3, 9) and other / 3 <= copies(own) == amount < other and amount > copies(rival)
        case FactKind.RESERVE:
            return on_bench(own).count(subject) > on_bench(rival).count(subject)
        case FactKind.GOLD:
            return ahead(lambda seat: seat.gold)
        case FactKind.INTEREST:
            return ahead(lambda seat: economy.income(seat.gold, 0, seat.rules).interest)
        case FactKind.LIFE:
            return ahead(lambda seat: seat.life)
        case FactKind.LIFE_SAVED:
            return own.rules.win_life > rival.rules.win_life or own.rules.extra_loss < rival.rules.extra_loss
        case FactKind.GROWTH:
            return PLACE_MODEL.growth_of(own) > PLACE_MODEL.growth_of(rival)
        case FactKind.HOLD | FactKind.SECOND_HOLD:
            return own.assets.held == subject and (copies(own) > copies(before)) == (
                kind is not FactKind.HOLD
            )
        case FactKind.LATER:
            return not option.fights and bool(own.picks or own.gold >= own.rules.pick_price)
        case FactKind.HOPE | FactKind.SEQUEL:
            return option.branches[0].buys == subject and subject in economy.on_sale(own.round, own.relics)
        case FactKind.RECOVERY:
            return amount == round(100 * option.forecast.chance) >= round(100 * versus.chance)
        case FactKind.EVEN:
            return abs(option.place - versus.place) < 0.05
        case FactKind.ONLY:
            return len(options) == 1 and not any(purchases(campaign))
        case FactKind.SALE:
            return copies(own) < copies(before)
        case FactKind.PLACEMENT:
            without = [move for move in option.moves if not isinstance(move, Arrange)]
            return len(without) < len(option.moves) and own.slots != before.slots
        case FactKind.ORDER:
            return own.order_of(subject) == fact.versus != before.order_of(subject)


def purchases(campaign):
    """Yield each unit that the player can buy, or "" for a tome, and the seat after. A spare may be sold."""
    seat = campaign.player
    pick = () if seat.picks else (BuyPick(),)
    buys = [((*pick, Buy(offer)), name) for offer, name in enumerate(seat.shop) if name]
    for moves, name in buys if seat.picks else [*buys, ((BuyTome(),), "")]:
        spares = [slot for slot in BENCH_SLOTS if seat.slots[slot] and seat.slots[slot].name != name]
        for sale in [(), *((Sell(slot),) for slot in spares)]:
            with suppress(BadInput):
                yield name, reduce(play, sale + moves, seat)
                break


def fresh_chance(campaign, seat, battles, first=0):
    """Return the share of that many battles won, on seeds that no advice has seen."""
    lineup = lineup_for(campaign, 0, seat)
    if not lineup:
        return float(bool(seat.board))
    return batch.play([batch.MatchSeries(lineup, FRESH_SEED, battles, first)])[0].wins(0) / battles
