"""Explains in plain words what a move would do."""

from collections import Counter
from collections.abc import Iterator, Sequence

from waizards.campaign.ai.evaluation import purchase, to_sell
from waizards.campaign.rules import economy
from waizards.campaign.rules.economy import Assets
from waizards.campaign.rules.synergy import TIERS, synergy
from waizards.campaign.rules.unit_values import pairs, split_roster
from waizards.campaign.rules.units import OwnedUnit

_NUMBERS = {2: "two", 3: "three"}


def reason_to_buy(assets: Assets, name: str) -> str:
    after = purchase(assets, name)
    assert after
    gains = list(_gains(assets, after, name))[:2] or ["would only sit on the bench"]
    sale = [f"sell the {sold.name} for room"] if (sold := to_sell(assets, name)) else []
    return "; ".join([*gains, *sale, *_lost_interest(assets, after)])


def reason_to_skip(assets: Assets, shop: Sequence[str]) -> str:
    if not any(purchase(assets, name) for name in shop):
        return "nothing here is affordable"
    if assets.picks > 1 and (wanted := _wanted(assets)):
        return f"keeps the gold for {wanted}"
    return _savings(assets)


def reason_to_pick(assets: Assets) -> str:
    wanted = _wanted(assets) or "a better unit"
    aim = f"to buy the held {assets.held}" if assets.held else f"to find {wanted}"
    return "; ".join([f"one more chance {aim}", *_lost_interest(assets, economy.buy_pick(assets))])


def reason_to_fight(assets: Assets) -> str:
    return _savings(assets) if assets.gold else "no picks and no gold are left"


def _gains(before: Assets, after: Assets, name: str) -> Iterator[str]:
    """Yield what a buy gains, the most important first."""
    size = economy.board_size(before.round)
    was, now = split_roster(before.roster, size).board, split_roster(after.roster, size).board
    new = next(iter(Counter(after.roster) - Counter(before.roster)), OwnedUnit(name))
    if new.stars > 1:
        yield f"third {name}: merges to {_NUMBERS[new.stars]} stars"
    elif name in pairs(after.roster):
        yield f"second {name}: a third would merge them"
    had, has = synergy(was), synergy(now)
    for school, tier in has.tiers.items():
        if tier > had.tiers[school]:
            yield f"wins the bonus for {TIERS[tier - 1]} {school}"
    if has.balanced and not had.balanced:
        yield "balances melee and ranged"
    if len(now) > len(was):
        yield "fills a free place on the board"
    elif new.stars == 1 and now.count(new) > was.count(new):
        yield f"stronger than your {next(old for old in was if was.count(old) > now.count(old)).name}"
    elif new.stars == 1 and OwnedUnit(name, 2) in after.roster:
        yield f"a step toward a three-star {name}"


def _lost_interest(before: Assets, after: Assets) -> list[str]:
    lost = economy.interest(before.gold) - economy.interest(after.gold)
    return [f"you lose {lost} gold of interest"] if lost > 0 else []


def _wanted(assets: Assets) -> str:
    names = pairs(assets.roster)
    return f"a third {' or '.join(names[:2])}" if names else ""


def _savings(assets: Assets) -> str:
    earned = economy.interest(assets.gold)
    return f"keeps {assets.gold} gold" + (f", which earns {earned} interest" if earned else " for later")
