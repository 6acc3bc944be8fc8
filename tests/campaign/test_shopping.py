from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin, pieces, placed
from waizards.campaign.rules import economy
from waizards.campaign.rules.board import BENCH_SLOTS, SPAWNS, fielded
from waizards.campaign.rules.effects import USUAL
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.moves import (
    Arrange,
    Buy,
    BuyPick,
    Hold,
    Place,
    Sell,
    Skip,
    act,
    refusal,
    released_by,
)
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Phase
from waizards.campaign.rules.synergy import body, synergy
from waizards.campaign.rules.units import SCHOOLS, UNITS, OwnedUnit
from waizards.campaign.session import start_next_round

FULL = "Mage Mage Archer Knight Warrior Ranger Monk Druid Golem"


def test_a_buy_takes_gold_and_a_pick_and_deals_a_new_shop():
    before = begin(shop="Knight Paladin Berserker")
    after = act(before, Buy(0)).player
    assert (after.gold, after.picks, after.board) == (6, 3, pieces("Knight"))
    assert after.shop != before.player.shop


def test_three_merge_where_one_stood_and_merges_chain():
    before = begin(owned="Mage Mage Mage** Mage**", shop="Mage Mage Mage")
    after = act(before, Buy(1)).player
    assert (after.assets.roster, after.merges) == (pieces("Mage***"), 2)
    assert fielded(after.slots).keys() < fielded(before.player.slots).keys()


def test_three_stars_merge_no_further():
    assert economy.joined(pieces("Mage Mage Mage** Mage** Mage*** Mage***"), "Mage") == pieces("Mage*** " * 3)


def test_only_a_merge_is_legal_on_a_full_bench():
    campaign = begin(owned=FULL, shop="Mage Archer Knight")
    assert "bench is full" in refusal(campaign, Buy(1))
    assert OwnedUnit("Mage", 2) in act(campaign, Buy(0)).player.slots


def test_a_unit_sells_for_one_less_than_was_paid_and_the_bench_steps_up():
    campaign = begin(owned="Knight** Mage Archer Monk", gold=0)
    after = act(campaign, Sell(campaign.player.slots.index(OwnedUnit("Knight", 2)))).player
    assert after.gold == 11
    assert sorted(after.board) == list(pieces("Mage Archer Monk"))


def test_a_held_offer_stays_across_picks_and_rounds_until_it_is_bought():
    campaign = act(begin(shop="Mage Berserker Mage"), Hold(1), *[Skip()] * USUAL.picks)
    assert campaign.player.shop == ("", "Berserker", "")
    campaign = start_next_round(fight(campaign))
    assert campaign.player.shop[1] == "Berserker"
    assert act(campaign, Buy(1)).player.held is None


def test_a_gold_buys_another_pick():
    campaign = act(begin(gold=1), *[Skip()] * USUAL.picks)
    assert "No picks" in refusal(campaign, Skip())
    campaign = act(campaign, BuyPick())
    assert (campaign.player.gold, campaign.player.picks, all(campaign.player.shop)) == (0, 1, True)
    assert refusal(campaign, BuyPick())


def test_the_board_never_holds_too_many_or_too_few():
    campaign = begin(owned="Knight Mage Archer Monk")
    slots = campaign.player.slots
    taken, free, benched = min(fielded(slots)), slots.index(None), BENCH_SLOTS[0]
    assert "holds 3" in refusal(campaign, Place(benched, free))
    assert act(campaign, Place(benched, taken)).player.slots[taken] == slots[benched]
    assert slots[benched] in act(campaign, Place(taken, BENCH_SLOTS[-1])).player.board
    alone = begin(owned="Knight")
    assert "free place" in refusal(alone, Place(min(fielded(alone.player.slots)), benched))


@pytest.mark.parametrize(
    ("gold", "streak", "income"), [(4, 0, (6, 0, 0, 0)), (10, 1, (6, 1, 2, 0)), (99, -9, (6, 0, 4, 3))]
)
def test_income(gold, streak, income):
    assert economy.income(gold, streak)[:4] == income


def test_costlier_units_unlock():
    assert max(UNITS[name].cost for name in economy.on_sale(1)) == 3
    assert set(economy.on_sale(10)) == set(UNITS)


def test_a_school_counts_different_units_and_helps_only_its_own():
    knight, mage = OwnedUnit("Knight"), OwnedUnit("Mage")
    assert synergy(pieces("Knight Knight** Mage")).tiers["Iron"] == 0
    among = synergy(pieces("Knight Knight Paladin Mage"))
    assert not among.balanced
    figures = present_figures()
    assert body(knight, figures, among).armour == body(knight, figures).armour + SCHOOLS["Iron"].two.armour
    assert body(mage, figures, among).armour == body(mage, figures).armour


def test_every_school_can_reach_its_second_tier():
    assert set(synergy(map(OwnedUnit, UNITS)).tiers.values()) == {2}


def copies(seat):
    return Counter(piece.name for piece in seat.assets.roster for _ in range(piece.copies))


@pytest.mark.parametrize("seed", range(4))
def test_random_legal_play_never_makes_or_loses_gold_or_units(seed):
    rng, campaign = Random(seed), begin(seed, gold=60, life=99)
    gold, owned = 60, Counter()
    while campaign.phase is not Phase.OVER:
        seat, offer = campaign.player, rng.randint(-1, 3)
        slot, to = (rng.randint(-1, BENCH_SLOTS.stop) for _ in range(2))
        move = rng.choice(
            [
                *[Buy(offer)] * 4,
                Skip(),
                Hold(offer),
                Hold(None),
                BuyPick(),
                Sell(slot),
                Arrange(),
                *[Place(slot, to)] * 4,
            ]
        )
        if not seat.picks and rng.random() < 0.2:
            campaign = start_next_round(fight(campaign))
            battle = campaign.player_battles[-1]
            gold += 3 * (battle.pairing.boss != "" and battle.winner == 0)
            gold += sum(campaign.player.income) if campaign.phase is Phase.SHOP else 0
        elif not refusal(campaign, move):
            campaign = replace(act(campaign, move), picks=())
            if isinstance(move, Buy):
                gold -= UNITS[seat.shop[offer]].cost
                owned[seat.shop[offer]] += 1
            elif isinstance(move, Sell):
                name, stars = seat.slots[slot]
                gold += UNITS[name].cost * 3 ** (stars - 1) - 1
                owned[name] -= 3 ** (stars - 1)
            gold -= isinstance(move, BuyPick)
        seat = campaign.player
        assert (seat.gold, copies(seat)) == (gold, +owned)
        assert gold >= 0
        assert len(seat.board) == min(seat.board_size, len(seat.assets.roster))
        assert len(seat.slots) == len(SPAWNS) + economy.BENCH


def test_an_arrangement_must_field_the_seats_own_units():
    campaign, slots = begin(owned="Knight Mage"), placed(s0="Knight", s14="Mage")
    assert act(campaign, Arrange(slots)).player.slots == slots
    for wrong in placed(s0="Knight**", s14="Mage"), placed(s0="Knight", s15="Mage"), slots[:-1]:
        assert refusal(campaign, Arrange(wrong))


def test_a_second_hold_releases_the_first():
    seat = act(begin(shop="Mage Knight Monk"), Hold(1)).player
    assert [released_by(seat, Hold(offer)) for offer in (0, 1, None)] == ["Knight", "", "Knight"]
    assert released_by(begin().player, Hold(0)) == ""


def test_copies_owned_count_those_in_merged_units():
    assert economy.copies_owned(pieces("Mage Mage** Mage*** Knight"), "Mage") == 13
