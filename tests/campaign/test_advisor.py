import dataclasses
import pickle
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks.advice_checks import false_facts, fresh_chance
from tests.campaign.tables import begin, in_round, pieces, with_player
from waizards.campaign.ai.advice_reasons import Fact, FactKind, reason_in_words, steps_in_words
from waizards.campaign.ai.advisor import advise, first_advice, follow
from waizards.campaign.ai.advisor_search import AdvisorSearch
from waizards.campaign.ai.arranging import arrange, order_chances
from waizards.campaign.ai.board_search import BoardSearch, fielding
from waizards.campaign.ai.round_game import RoundGame
from waizards.campaign.ai.search import Outlook
from waizards.campaign.ai.trial_battles import TrialBattles, result_of
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import win_chance
from waizards.campaign.rules.bodies import slots_helped
from waizards.campaign.rules.maps import level_in
from waizards.campaign.rules.minds import mind_choices, stock_path
from waizards.campaign.rules.moves import Buy, GiveOrder, Hold, Sell, act
from waizards.campaign.rules.orders import first_orders
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Mind, Phase
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.session import start_next_round, undo_arrange


def facing(owned, enemy, shop="", round=2, **player):
    """The player against that board, which all the rivals have, with nothing else on offer."""

    def seat_with(seat, text):
        slots = board.arranged(pieces(text), economy.board_size(round))
        return replace(seat, slots=slots, relic_offers=(), tome_offer=None)

    campaign = in_round(begin(), round)
    seats = tuple(seat_with(seat, enemy if seat.policy else owned) for seat in campaign.seats)
    offers = tuple(shop.split()) or ("",) * economy.OFFERS
    return with_player(replace(campaign, seats=seats), **{"shop": offers, "picks": int(bool(shop))} | player)


def refined(campaign):
    *_, advice = advise(campaign)
    assert advice.refined and not false_facts(campaign, advice)
    return advice


def kinds(option):
    return [fact.kind for fact in option.facts]


def live_chance(campaign):
    return list(win_chance(campaign))[-1][0].value


def test_it_spends_its_gold_on_a_battle_whose_loss_ends_the_run():
    campaign = facing(
        "Knight Mage Ranger", "Knight Mage Ranger Monk", "Warrior Warrior Warrior", gold=7, life=3
    )
    advice = refined(campaign)
    assert advice.loss_ends_run and advice.best.label == "Buy Warrior"
    assert kinds(advice.best)[0] is FactKind.SURVIVAL
    assert advice.best.forecast.if_lost > 7
    spent = with_player(campaign, picks=0, shop=("", "", ""))
    assert refined(spent).best.label == "Buy a pick"
    assert not first_advice(with_player(campaign, life=40)).loss_ends_run


def test_it_sells_a_spare_to_afford_a_merge():
    owned, enemy = "Mage** Golem Knight Knight Witch Archer", "Mage** Golem Knight** Witch"
    campaign = facing(owned, enemy, "Knight Berserker Berserker", gold=3, life=4)
    best = refined(campaign).best
    assert best.label == "Buy Knight" and isinstance(best.moves[0], Sell)
    assert sorted(follow(campaign, best).player.assets.roster) == sorted(
        pieces("Mage** Golem Knight** Witch")
    )
    assert best.steps.startswith("Also sells an Archer")


def test_a_reason_names_what_it_compares_with_and_leaves_the_steps_apart():
    facts = (
        Fact(FactKind.GOLD, "", 8, 5, "Buy Monk", "Buy Golem", True),
        Fact(FactKind.SALE, "Archer"),
        Fact(FactKind.ORDER, "Monk", versus="Flank"),
        Fact(FactKind.ORDER, "Mage", versus="Kite"),
        Fact(FactKind.STRONGER, "", 9, 0, "Buy Golem", "Buy Monk", False),
    )
    assert reason_in_words(facts) == (
        'Compared with "Buy Golem", it keeps 3 more gold. But "Buy Golem" is about 9% stronger.'
    )
    assert steps_in_words(facts) == "Also sells an Archer and gives 2 new orders."
    assert steps_in_words([Fact(FactKind.SALE, "Archer")] * 2) == "Also sells an Archer (x2)."


def test_it_credits_a_buy_only_with_a_bonus_that_the_buy_wins():
    campaign = facing("Archer Monk Ranger", "Archer Monk Mage Ranger", "Warrior Mage Knight")
    advice = first_advice(campaign)
    assert not false_facts(campaign, advice)
    warrior = next(option for option in advice.options if option.label == "Buy Warrior")
    assert "Storm" not in warrior.reason
    lie = Fact(FactKind.NEW_BONUS, "Storm", 2, 0, "Buy Warrior", "Skip", True)
    told = dataclasses.replace(
        advice,
        options=tuple(dataclasses.replace(each, facts=(lie,) * (each is warrior)) for each in advice.options),
    )
    assert false_facts(campaign, told) == [lie]


def test_it_never_gives_up_interest_for_a_unit_that_would_only_sit_on_the_bench():
    owned = "Golem** Knight** Mage** Ranger**"
    best = first_advice(facing(owned, owned, "Archer Monk Alchemist", gold=10)).best
    assert best.label == "Skip" and best.facts[0].favours


def test_it_completes_a_three_star_or_holds_it_until_it_can():
    owned = "Knight** Knight** Mage** Warrior** Golem** Knight Knight"
    campaign = facing(owned, owned, "Archer Knight Monk", gold=1)
    assert Hold(1) in first_advice(campaign).best.moves
    best = first_advice(with_player(campaign, gold=22)).best
    assert Buy(1) in best.moves and best.facts[0][:3] == (FactKind.MERGE, "Knight", 3)


@pytest.mark.parametrize("shop", ["Monk Knight Mage", "Monk Archer Ranger"])
@pytest.mark.parametrize("picks", [1, 3])
def test_it_does_not_put_off_a_held_merge_that_it_can_afford(shop, picks):
    owned = "Monk Monk Knight Mage Golem Ranger"
    campaign = facing(owned, owned, shop, round=5, gold=21, held=0, picks=picks)
    for option in first_advice(campaign).options:
        assert follow(campaign, option).player.assets.held != "Monk", option.label
    assert first_advice(campaign).best.label == "Buy Monk"


def test_a_buy_that_beats_a_unit_on_the_board_takes_its_slot():
    campaign = facing("Archer Monk Archer Monk", "Archer Monk Mage Knight", "Stormcaller " * 3, life=3)
    after = follow(campaign, first_advice(campaign).best).player
    assert pieces("Stormcaller")[0] in after.board
    assert board.fielded(after.slots).keys() == board.fielded(campaign.player.slots).keys()


def test_it_takes_the_relic_that_suits_the_board():
    offers = "Vampire's Fang", "Twin Mirrors"
    for owned, best in ("Mage Mage Ranger Ranger", 1), ("Knight Warrior Golem Monk", 0):
        advice = first_advice(facing(owned, owned, relic_offers=offers))
        assert (advice.best.label, advice.best.offers) == (f"Take {offers[best]}", (best,))


def test_it_places_units_for_a_relic_that_works_by_where_they_stand():
    campaign = facing(
        "Mage Ranger Knight", "Mage Ranger Knight", relic_offers=("Powder Keg", "Eagle's Perch")
    )
    best = first_advice(campaign).best
    assert not slots_helped(campaign.player, "Eagle's Perch")
    assert len(slots_helped(follow(campaign, best).player, "Eagle's Perch")) == 3
    assert (best.label, best.steps) == ("Take Eagle's Perch", "Also rearranges the board.")


def test_it_says_so_when_it_buys_a_unit_and_holds_its_twin():
    advice = first_advice(facing("Shaman Knight Mage", "Shaman Knight Mage", "Shaman Shaman Monk", gold=3))
    assert next(each for each in advice.options if each.label == "Buy Shaman").steps.endswith(
        "holds another Shaman."
    )


def test_a_tome_is_an_option_once_the_picks_are_used():
    tome = next(tome for tome in TOMES if tome.unit == "Mage")
    campaign = facing("Mage Knight", "Mage Knight", tome_offer=tome)
    option = next(option for option in first_advice(campaign).options if "tome" in option.label)
    assert follow(campaign, option).player.tomes == (tome,)


def test_it_never_sees_the_shops_to_come():
    campaign = begin(owned="Knight Mage")
    assert first_advice(campaign) == first_advice(with_player(campaign, seed=campaign.player.seed + 1))


def test_more_life_and_more_gold_each_promise_a_better_place():
    campaign = facing("Knight Mage Ranger Monk", "Knight Mage Ranger Monk", life=20, gold=10)
    changes = {}, {"life": 30}, {"gold": 20}
    usual, *better = (first_advice(with_player(campaign, **each)).best.place for each in changes)
    assert 1 < min(better) <= max(better) < usual < 8


def test_the_worst_outlook_is_the_darker():
    campaign = begin(owned="Knight Mage")
    expected, worst = (
        {option.label: option.place for option in first_advice(campaign, outlook).options}
        for outlook in Outlook
    )
    assert worst["Skip"] > expected["Skip"] and all(worst[label] >= expected[label] for label in worst)


@pytest.mark.parametrize("outlook", Outlook)
def test_through_a_campaign_every_fact_is_true_and_every_tree_adds_up(outlook):
    campaign = begin(2)
    while campaign.round < 8 and campaign.phase is Phase.SHOP:
        advice = first_advice(campaign, outlook)
        assert not false_facts(campaign, advice) and advice.best.facts[0].favours
        places = [option.place for option in advice.options]
        assert places == pytest.approx(sorted(places), abs=0.001)
        for option in advice.options:
            assert option.reason and 1 <= option.forecast.if_won <= option.forecast.if_lost <= 8
            if branches := option.branches:
                assert any(branch.buys for branch in branches)
                assert sum(branch.share for branch in branches) == pytest.approx(1)
                mean = sum(branch.share * branch.forecast.place for branch in branches)
                assert option.place == pytest.approx(
                    mean if outlook is Outlook.EXPECTED else branches[-1].forecast.place
                )
        campaign = follow(campaign, advice.best)
        if advice.best.fights:
            campaign = start_next_round(fight(campaign))
    assert campaign.picks == () and pickle.loads(pickle.dumps(advice)) == advice


def test_before_the_fight_it_places_units_and_gives_orders_but_leaves_your_own_mind_alone():
    campaign = facing("Knight Mage Ranger Warrior", "Knight Mage Ranger Warrior", gold=0)
    campaign = replace(campaign, minds={"Mage": Mind("mage.txt", stock_path("Mage").read_text())})
    best = refined(campaign).best
    after = follow(campaign, best).player
    assert best.fights and not after.order_of("Mage")
    assert fresh_chance(campaign, after, 100) > fresh_chance(campaign, campaign.player, 100)


def test_a_hopeless_board_is_not_taken_for_one_that_is_nearly_in_doubt():
    campaign = facing("Archer", "Warrior Mage Shaman", "Mage Shaman Mage", round=1, gold=8, picks=2)
    options = {option.label: option for option in refined(campaign).options}
    assert options["Skip"].chance == 0 and options["Skip"].forecast.chance < 0.5
    assert next(iter(options)) != "Skip"


@pytest.mark.parametrize("shop", ["Ranger Shaman Ranger", "Monk Alchemist Monk"])
def test_a_first_buy_that_leads_only_through_later_shops_is_not_called_even(shop):
    campaign = facing("", "Mage Mage Warrior", shop, round=1, gold=10, picks=4)
    assert not false_facts(campaign, first_advice(campaign))


@pytest.mark.parametrize("round", [2, 4])
def test_two_buys_that_both_wait_on_the_bench_are_called_even_only_if_they_are(round):
    owned = "Alchemist Assassin Ranger Sorcerer** Warrior"
    campaign = facing(owned, owned, "Stalker Knight Necromancer", round=round, gold=14, picks=2)
    advice = first_advice(campaign)
    assert not false_facts(campaign, advice) and all(option.reason for option in advice.options)


def test_a_held_offer_loses_its_worth_once_another_unit_fills_the_empty_place():
    campaign = facing("Knight Mage Ranger", "Knight Mage Ranger Monk", gold=14)
    seat = campaign.player
    game = RoundGame(AdvisorSearch(campaign).table, seat, seat, 0.1)
    before, after = (
        game.evaluate(assets._replace(held="Warrior")) - game.evaluate(assets)
        for assets in (seat.assets, economy.buy(seat.assets, "Golem"))
    )
    assert before > 0 > after


def test_where_the_score_wins_a_board_is_judged_by_its_score_and_not_by_its_health():
    campaign = facing("Mage Shaman Archer", "Mage Shaman Archer", round=3)
    seed = next(seed for seed in count() if level_in(seed, 3).name == "temple")
    trials = TrialBattles(replace(campaign, seed=seed))
    holding, kiting = (
        result_of(trials.try_boards([replace(campaign.player, orders=first_orders([order]))] * 8))
        for order in ("Hold", "Kite")
    )
    assert sum(each.margin for each in holding) > sum(each.margin for each in kiting) + 1


def test_arrange_fields_a_stronger_bench_and_can_be_undone():
    campaign = facing("Archer Monk Knight Mage Golem**", "Archer Golem** Knight Mage")
    weak = board.arranged(pieces("Archer Monk Knight Mage"), 4)
    campaign = with_player(campaign, slots=board.with_slot(weak, board.BENCH_SLOTS[0], pieces("Golem**")[0]))
    *_, found = arrange(campaign)
    after = act(campaign, *found.moves)
    assert pieces("Golem**")[0] in after.player.board
    assert (found.before, found.after) == (live_chance(campaign), live_chance(after))
    assert found.after > found.before + 0.1
    assert undo_arrange(after).player == campaign.player


def test_arrange_keeps_the_board_when_its_best_find_loses_the_check(monkeypatch):
    campaign = facing("Archer Golem** Knight Mage Monk", "Archer Golem** Knight Mage")

    def misled(search, *_):
        yield
        return fielding(pieces("Archer Knight Mage Monk"), search.seat)

    monkeypatch.setattr(BoardSearch, "best_board", misled)
    *_, found = arrange(campaign)
    assert found.moves == () and 0 < found.before == found.after < 1


def searched(campaign, battles, seed=0, with_orders=True):
    search = BoardSearch(TrialBattles(campaign), campaign.player, with_orders)
    return result_of(search.best_board(battles, Random(seed)))


def test_the_search_wins_more_by_placement_alone():
    campaign = facing("Mage Shaman Archer", "Sorcerer", round=1)
    lone = board.with_slot(board.EMPTY, 7, pieces("Sorcerer**")[0])
    campaign = campaign.with_seat(campaign.pairing.seats[1], replace(campaign.opponent, slots=lone))
    found = searched(campaign, 400, with_orders=False)
    assert fresh_chance(campaign, found, 200) > fresh_chance(campaign, campaign.player, 200) + 0.1


@pytest.mark.parametrize("seed", range(4))
def test_a_searched_board_is_full_keeps_every_unit_and_is_fixed_by_its_seed(seed):
    owned = Random(seed).choices(["Archer", "Monk", "Knight", "Mage", "Mage**", "Golem"], k=3 + seed)
    campaign = facing(" ".join(owned), "Archer Knight Mage")
    found = searched(campaign, 16, seed)
    assert board.is_sound(found.slots, found.board_size) and found.assets == campaign.player.assets
    assert found == searched(campaign, 16, seed)
    assert not searched(campaign, 16, seed, with_orders=False).orders


def test_each_orders_chance_is_the_live_chance_with_that_order():
    campaign = facing("Knight Mage", "Knight Mage")
    *_, chances = order_chances(campaign, "Knight")
    assert list(chances) == mind_choices(campaign, "Knight") and len(set(chances.values())) > 1
    order = list(chances)[-1]
    assert chances[order] == live_chance(act(campaign, GiveOrder("Knight", order)))
