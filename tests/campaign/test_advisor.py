import pickle

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin
from waizards.campaign.ai.advisor import PlanSearch, advise, follow, plain_plans
from waizards.campaign.ai.player_imitation import fit_weights
from waizards.campaign.ai.policies import chooser
from waizards.campaign.ai.search import Outlook
from waizards.campaign.autoplay import play_out
from waizards.campaign.rules.moves import Buy, Hold, act
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Pick, Weights
from waizards.campaign.rules.units import UNITS
from waizards.campaign.session import start_next_round


def reasons(campaign):
    return {option.label: option.reason for option in advise(campaign.player).options}


def test_it_takes_a_merge_and_says_so():
    advice = advise(begin(owned="Knight Knight Mage Monk", shop="Archer Knight Ranger", picks=1).player)
    assert (advice.best.label, advice.best.offers) == ("Buy Knight", (1,))
    assert advice.best.reason.startswith("third Knight: merges to two stars")
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_reasons_tell_of_schools_pairs_interest_and_sales():
    told = reasons(begin(owned="Knight", shop="Paladin Knight Berserker", gold=5))
    assert told.keys() == {"Buy Paladin", "Buy Knight", "Skip"}
    assert "bonus for 2 Iron" in told["Buy Paladin"]
    assert "lose 1 gold of interest" in told["Buy Paladin"]
    assert "a third would merge" in told["Buy Knight"]
    full = begin(owned="Mage** Golem** Druid** Knight Knight Ranger Ranger Witch Monk", shop="Witch " * 3)
    assert "sell the Monk" in reasons(full)["Buy Witch"]


def test_it_completes_a_three_star_or_holds_it_until_it_can():
    owned = "Knight** Knight** Knight Knight Mage** Warrior** Ranger**"
    seat = begin(owned=owned, shop="Witch Knight Golem", gold=1, picks=1).player
    assert Hold(1) in advise(seat).best.moves
    assert advise(replace(seat, gold=22)).best.reason.startswith("third Knight: merges to three stars")


def test_it_never_sees_the_shops_to_come():
    seat = begin(owned="Knight Mage").player
    assert advise(seat) == advise(replace(seat, seed=seat.seed + 1))


def test_the_worst_outlook_is_never_the_brighter():
    seat = begin(owned="Knight Mage").player
    expected, worst = (PlanSearch(seat, Weights(), outlook, depth=3).ranked()[0][0] for outlook in Outlook)
    assert worst < expected


@pytest.mark.parametrize("outlook", Outlook)
def test_every_option_is_legal_and_leaves_what_the_search_thought(outlook):
    campaign = begin(2, gold=40)
    while campaign.round < 6:
        for plan in PlanSearch(campaign.player, Weights(), depth=1).plans:
            assert act(campaign, *plan.moves).player.assets == plan.after
        best = advise(campaign.player, outlook).best
        campaign = follow(campaign, best) if best.moves else start_next_round(fight(campaign))
    assert campaign.picks == ()


def test_echo_learns_a_taste_for_melee():
    seen = []

    def melee_lover(seat):
        if not seat.picks:
            return ()
        plan = next(plan for plan in plain_plans(seat) if not plan.buys or UNITS[plan.buys].trait == "Melee")
        seen.append((seat, plan.buys))
        return plan.moves

    play_out(["greedy"] * 8, 1, 0, choosers=dict.fromkeys(range(8), melee_lover))
    picks = [Pick(seat.assets, seat.shop, unit) for seat, unit in seen]
    assert fit_weights(picks[:10]) is None
    weights = fit_weights(picks[:-60])

    def right(policy):
        guesses = ((seat, unit, chooser(policy, weights)(seat)[-1]) for seat, unit in seen[-60:])
        return sum(
            unit == (seat.shop[move.offer] if isinstance(move, Buy) else "") for seat, unit, move in guesses
        )

    assert right("echo") > right("advisor") + 10
