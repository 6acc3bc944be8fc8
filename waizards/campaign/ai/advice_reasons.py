"""Explains an option by the terms that separate it from another, as facts that can be checked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from math import log
from typing import NamedTuple

from waizards.campaign.ai.advisor_search import SearchedPlan
from waizards.campaign.ai.classic_game import label
from waizards.campaign.ai.evaluation import terms
from waizards.campaign.ai.fitted_chance import fighting_value
from waizards.campaign.rules import economy
from waizards.campaign.rules.moves import Arrange, Buy, GiveOrder, Hold
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.synergy import TIERS, synergy
from waizards.campaign.rules.units import COPIES_IN_A_MERGE, MOST_STARS

MOST_MERITS = 2  # Of the best option. Any other is given one.
CLEAR_LEAD = 0.04  # In places: two options further apart are not called about as good.
MINOR = 0.15  # A term that weighs less than this share of the heaviest is not mentioned.


class FactKind(Enum):
    """Lists what can be said of an option, in the words that follow its name."""

    # What it has over the other option, whose own figure is `other`.
    CHANCE = "gives {amount}% to win, not {other}%"
    SURVIVAL = "gives {amount}%, not {other}%, in a battle that you must win"
    MERGE = "merges your {subject} to {amount} stars"
    NEW_BONUS = "wins the bonus for {amount} {subject}"
    KEPT_BONUS = "keeps the bonus for {amount} {subject}"
    BALANCE = "has melee and ranged in balance"
    MORE_UNITS = "fields {amount} units, not {other}"
    STRONGER = "is about {amount}% stronger"
    COPIES = "is nearer to a {subject} merge ({amount} of {other})"
    RESERVE = "keeps a spare {subject}"
    GOLD = "keeps {lead} more gold"
    INTEREST = "earns {lead} more interest"
    GROWTH = "should pay more in later rounds"
    LIFE = "leaves you {amount} life, not {other}"
    LIFE_SAVED = "is easier on your life in each battle"
    HOLD = "holds the {subject}"
    SECOND_HOLD = "holds another {subject}"
    LATER = "can do more with the shops to come"
    HOPE = "may find a {subject} in the next shop"
    SEQUEL = "gains more if a {subject} comes next"
    RECOVERY = "should reach {amount}% to win with the shops to come"
    EVEN = "is about as good as {versus}"
    ONLY = "is all that you can afford"
    # Its steps.
    SALE = "sells a {subject}"
    PLACEMENT = "rearranges the board"
    ORDER = "gives the {subject} the order {versus}"


QUOTING_A_CHANCE = FactKind.CHANCE, FactKind.SURVIVAL, FactKind.RECOVERY


class Fact(NamedTuple):
    kind: FactKind
    subject: str = ""  # A unit or a school.
    amount: int = 0
    other: int = 0
    option: str = ""  # The label of the option of which it is true.
    versus: str = ""  # The label of the option that it is compared with, or else an order's name.
    favours: bool | None = None  # Whether it speaks for the option explained. A step does neither.

    @property
    def text(self) -> str:
        """Return the fact in the words that follow its option's name."""
        shown = {"versus": f'"{self.versus}"', "lead": self.amount - self.other}
        words = self.kind.value.format_map(self._asdict() | shown)
        for vowel in "AEIOU":
            words = words.replace(f" a {vowel}", f" an {vowel}")
        return words


def reason_in_words(facts: Sequence[Fact]) -> str:
    """Return a sentence on what favours an option, naming what it is compared with, and one against it."""
    sentences = []
    if merits := [fact for fact in facts if fact.favours]:
        stands_alone = merits[0].kind in (FactKind.EVEN, FactKind.ONLY)
        subject = "It" if stands_alone else f'Compared with "{merits[0].versus}", it'
        sentences.append(f"{subject} {', and '.join(fact.text for fact in merits)}.")
    sentences += [f'But "{fact.option}" {fact.text}.' for fact in facts if fact.favours is False]
    return " ".join(sentences).removeprefix("But ")


def steps_in_words(facts: Sequence[Fact]) -> str:
    """Return a sentence on what an option does besides the move that names it, or "" if nothing."""
    steps = [fact for fact in facts if fact.favours is None]
    orders = sum(step.kind is FactKind.ORDER for step in steps)
    texts = Counter(step.text for step in steps if step.kind is not FactKind.ORDER or orders == 1)
    phrases = [text if times == 1 else f"{text} (x{times})" for text, times in texts.items()]
    phrases += [f"gives {orders} new orders"] * (orders > 1)
    listed = " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
    return listed and f"Also {listed}."


def facts_for(
    before: Seat, own: SearchedPlan, rival: SearchedPlan | None, depth: int, is_best: bool
) -> tuple[Fact, ...]:
    """Return what most favours a plan over its rival, then its steps, then what most favours the rival."""
    option = own.plan.label
    if not rival:
        return Fact(FactKind.ONLY, option=option, favours=True), *_steps(own)
    merits, faults = _merits(before, own, rival, depth), _merits(before, rival, own, depth)
    least = MINOR * max((weight for weight, _ in merits + faults), default=0)
    named = [fact for weight, fact in merits if weight >= least][: MOST_MERITS if is_best else 1]
    against = [fact._replace(favours=False) for weight, fact in faults[:1] if weight >= least or not is_best]
    if not named and (is_best or not against):
        named = [fact for _, fact in merits[:1]] or _without_a_term(own, rival, depth)
    return *named, *_steps(own), *against


def _without_a_term(own: SearchedPlan, rival: SearchedPlan, depth: int) -> list[Fact]:
    """Return what can truly be said of two plans that no term separates, which may be nothing."""
    lead, labels = own.score(depth) - rival.score(depth), (own.plan.label, rival.plan.label)
    if abs(lead) < CLEAR_LEAD:
        return [Fact(FactKind.EVEN, "", 0, 0, *labels, True)]
    return [Fact(FactKind.LATER, "", 0, 0, *labels, True)] if lead > 0 and own.shops(depth) else []


def _steps(own: SearchedPlan) -> Iterator[Fact]:
    plan = own.plan
    facts = [Fact(FactKind.SALE, unit.name) for unit in plan.sold]
    if own.state.held and any(isinstance(move, Hold) for move in plan.moves):
        facts.append(_hold_fact(own))
    for move in plan.moves:
        if isinstance(move, Arrange):
            facts.append(Fact(FactKind.PLACEMENT))
        elif isinstance(move, GiveOrder):
            facts.append(Fact(FactKind.ORDER, move.unit, versus=move.order))
    return (fact._replace(option=plan.label) for fact in facts)


def _merits(before: Seat, own: SearchedPlan, rival: SearchedPlan, depth: int) -> list[tuple[float, Fact]]:
    """Return a fact for each term that favours a plan, with the places that it gains, the heaviest first."""
    found = [
        (weight, fact._replace(option=own.plan.label, versus=rival.plan.label, favours=True))
        for weight, fact in _differences(before, own, rival, depth)
        if fact and weight > 1e-9
    ]
    return sorted(found, key=lambda entry: -entry[0])


def _differences(
    before: Seat, own: SearchedPlan, rival: SearchedPlan, depth: int
) -> Iterator[tuple[float, Fact | None]]:
    """Yield each term's weight in places, which is negative if it favours the rival, and a fact for it."""
    game, seat, other = own.game, own.plan.seat, rival.plan.seat
    table, slope, now = game.table, game.places_per_wealth(own.state), game.forecast(own.state)
    ours, theirs = terms(own.state), terms(rival.state)
    gaps = [slope * weight * (a - b) for weight, a, b in zip(game.wealth.weights, ours, theirs, strict=True)]
    strength, bonuses, pairs, spares, bench, gold, interest, unmerged = gaps
    chances = round(100 * own.chance), round(100 * rival.chance)
    if chances[0] > chances[1]:
        kind = FactKind.SURVIVAL if min(game.fatal, rival.game.fatal) > 0.5 else FactKind.CHANCE
        yield (own.chance - rival.chance) * (now.if_lost - now.if_won), Fact(kind, "", *chances)
    per_standing = game.places_per_standing(own.state)
    extras = (
        per_standing * table.weights.log_wealth * game.wealth_share * log(game.factor / rival.game.factor)
    )
    fielded, board_fact = strength + unmerged + bonuses + extras, _board_fact(before, seat, other)
    yield fielded, board_fact
    # A strong unit that waits on the bench counts towards the best board, but does not show on this one.
    yield pairs + spares + bench + (0 if board_fact else max(fielded, 0)), _copies_fact(seat, other)
    if ours.interest > theirs.interest:
        yield gold + interest, Fact(FactKind.INTEREST, "", int(ours.interest), int(theirs.interest))
    else:
        yield gold + interest, Fact(FactKind.GOLD, "", seat.gold, other.gold)
    if own.state.held not in ("", rival.state.held, *(before.shop[offer] for offer in _bought(rival))):
        held, rivals = (each.game.worth_of_holding(each.state, each.state.held) for each in (own, rival))
        yield slope * (held - rivals), _hold_fact(own)
    lasting = zip(
        table.weights,
        *(table.model.standing_terms(each, each.life, 0) for each in (seat, other)),
        strict=True,
    )
    log_life, life, _, growth, saved, *_ = (per_standing * w * (a - b) for w, a, b in lasting)
    yield log_life + life, Fact(FactKind.LIFE, "", seat.life, other.life)
    yield growth, Fact(FactKind.GROWTH)
    yield saved, Fact(FactKind.LIFE_SAVED)
    gains = [each.score(depth) - each.search.value(each.state, 0) for each in (own, rival)]
    if gains[0] > 0:
        yield gains[0] - gains[1], _later_fact(own, rival, own.shops(depth))


def _hold_fact(searched: SearchedPlan) -> Fact:
    held = searched.state.held
    return Fact(FactKind.SECOND_HOLD if searched.plan.label == label(held) else FactKind.HOLD, held)


def _bought(searched: SearchedPlan) -> list[int]:
    return [move.offer for move in searched.plan.moves if isinstance(move, Buy)]


def _later_fact(own: SearchedPlan, rival: SearchedPlan, shops: int) -> Fact:
    """Return what a plan expects of the shops to come. If it is behind for now, that is the chance."""
    chance = round(100 * own.forecast(own.state, shops).chance)
    if own.chance < rival.chance and chance >= round(100 * rival.chance):
        return Fact(FactKind.RECOVERY, "", chance)
    hope = own.search.branches(own.state, shops)[0].buys
    if hope in ("", own.state.held):
        return Fact(FactKind.LATER)
    return Fact(FactKind.SEQUEL if own.plan.offers else FactKind.HOPE, hope)


def _board_fact(before: Seat, seat: Seat, other: Seat) -> Fact | None:
    """Return the plainest way in which one seat's board is better than the other's."""
    for unit in Counter(seat.assets.roster) - Counter(before.assets.roster):
        if unit.stars > 1:
            return Fact(FactKind.MERGE, unit.name, unit.stars)
    if len(seat.board) > len(other.board):
        return Fact(FactKind.MORE_UNITS, "", len(seat.board), len(other.board))
    had, has, lacks = (synergy(each.board) for each in (before, seat, other))
    for school, tier in has.tiers.items():
        if tier > lacks.tiers[school]:
            return Fact(
                FactKind.NEW_BONUS if tier > had.tiers[school] else FactKind.KEPT_BONUS,
                school,
                TIERS[tier - 1],
            )
    if has.balanced and not lacks.balanced:
        return Fact(FactKind.BALANCE)
    own, rival = fighting_value(seat), fighting_value(other)
    lead = round(100 * (own / rival - 1)) if rival else 0
    return Fact(FactKind.STRONGER, "", lead) if lead > 0 else None


def _copies_fact(seat: Seat, other: Seat) -> Fact | None:
    """Return a fact on the kind of unit of which one seat has more copies, the nearest to a merge."""
    own, rival = seat.assets.roster, other.assets.roster
    owned = {unit.name: economy.copies_owned(own, unit.name) for unit in own}
    ahead = [name for name, copies in owned.items() if copies > economy.copies_owned(rival, name)]
    if not ahead:
        return None
    name = max(ahead, key=owned.__getitem__)
    stars = max(unit.stars for unit in own if unit.name == name)
    if stars < MOST_STARS and owned[name] > 1:
        return Fact(FactKind.COPIES, name, owned[name], COPIES_IN_A_MERGE**stars)
    benched = [
        sum(unit.name == name for unit in (Counter(each.assets.roster) - Counter(each.board)).elements())
        for each in (seat, other)
    ]
    return Fact(FactKind.RESERVE, name) if benched[0] > benched[1] else None
