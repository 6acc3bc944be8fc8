from msgspec.structs import replace

from tests.campaign.tables import begin, in_round
from waizards.campaign.ai.planner import PlanSearch, plain_plans
from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.ai.policies import (
    SIMPLE_SEATS_ORDER_FROM,
    chooser,
    go_shopping,
    let_rivals_shop,
    planned,
    with_usual_orders,
)
from waizards.campaign.autoplay import play_out, seated
from waizards.campaign.rules.maps import level_at
from waizards.campaign.rules.moves import Buy, BuyTome, TakeRelic, act
from waizards.campaign.rules.orders import STOCK
from waizards.campaign.rules.state import Pick, Weights
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import UNITS


def test_the_planner_takes_a_merge():
    seat = begin(owned="Knight Knight Mage Monk", shop="Archer Knight Ranger", picks=1).player
    assert planned(seat)[-1] == Buy(1)


def test_every_plan_is_legal_and_leaves_what_the_planner_thought():
    campaign = begin(2, gold=60, picks=16, owned="Mage Monk Archer Ranger Warrior Shaman Assassin Witch")
    while moves := planned(campaign.player):
        for plan in PlanSearch(campaign.player, Weights(), depth=1).plans:
            assert act(campaign, *plan.moves).player.assets == plan.after
        campaign = act(campaign, *moves)


def test_the_planner_takes_the_relic_that_suits_its_board():
    offers = "Vampire's Fang", "Twin Mirrors"
    assert planned(begin(owned="Mage Mage Mage**", relic_offers=offers).player) == (TakeRelic(1),)
    assert planned(begin(owned="Knight Golem Monk", relic_offers=offers).player) == (TakeRelic(0),)


def test_the_planner_buys_a_tome_only_if_it_adds_enough_to_the_board():
    tome = next(tome for tome in TOMES if tome.unit == "Mage")
    for owned, is_bought in ("Mage** Mage**", True), ("Mage", False):
        seat = begin(owned=owned, picks=0, tome_offer=tome, gold=5).player
        assert (planned(seat) == (BuyTome(),)) == is_bought


def test_no_advisor_gains_by_shopping_after_another():
    campaign = seated(["advisor", "advisor"], 3, 0)
    first, second = let_rivals_shop(campaign).seats
    planners = [replace(seat, policy="planner") for seat in campaign.seats]
    assert first == let_rivals_shop(replace(campaign, seats=(campaign.seats[0], planners[1]))).seats[0]
    assert second == let_rivals_shop(replace(campaign, seats=(planners[0], campaign.seats[1]))).seats[1]


def test_echo_learns_a_taste_for_melee():
    seen = []

    def melee_lover(seat):
        if not seat.picks:
            return ()
        plan = next(plan for plan in plain_plans(seat) if not plan.buys or UNITS[plan.buys].trait == "Melee")
        seen.append((replace(seat, relic_offers=()), plan.buys))
        return plan.moves

    def shop(campaign):
        return replace(
            campaign,
            seats=tuple(seat if seat.place else go_shopping(seat, melee_lover) for seat in campaign.seats),
        )

    play_out(seated(["greedy"] * 8, 1, 0), shop)
    picks = [Pick(seat.assets, seat.shop, unit) for seat, unit in seen]
    assert fit_weights(picks[:10]) is None
    weights = fit_weights(picks[:-60])

    def right(policy):
        guesses = ((seat, unit, chooser(policy, weights)(seat)[-1]) for seat, unit in seen[-60:])
        return sum(
            unit == (seat.shop[move.offer] if isinstance(move, Buy) else "") for seat, unit, move in guesses
        )

    assert right("echo") > right("planner") + 10


def test_rivals_give_the_orders_that_suit_the_map_unless_their_minds_are_evolved():
    seat = replace(begin(owned="Mage Shaman Archer").player, policy="planner")
    yard, temple = (level_at(f"levels/{name}.txt") for name in ("yard", "temple"))
    in_yard, in_temple = (dict(with_usual_orders(seat, level).orders) for level in (yard, temple))
    assert in_yard.keys() == {"Mage", "Shaman", "Archer"} and STOCK not in in_yard.values()
    assert set(in_temple.values()) == {"Hold"} and in_yard != in_temple
    assert not with_usual_orders(replace(seat, evolved=True), yard).orders


def test_planners_give_orders_from_the_start_and_simpler_rivals_later():
    campaign = let_rivals_shop(seated(["planner", "greedy"], 3, 0))
    assert [bool(seat.orders) for seat in campaign.seats] == [True, False]
    assert all(seat.orders for seat in let_rivals_shop(in_round(campaign, SIMPLE_SEATS_ORDER_FROM)).seats)
