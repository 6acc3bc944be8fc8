from dataclasses import replace

import pytest

from tests.campaign.tables import begin, in_round, with_player
from waizards.campaign.practice_battles import next_battle_slot, training_battles
from waizards.campaign.rules import minds
from waizards.campaign.rules.battles import lineup, match_to_watch
from waizards.campaign.rules.moves import BuyTome, GiveOrder, act, refusal
from waizards.campaign.rules.orders import ORDERS, OWN, STOCK
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.tomes import TOMES, Tome
from waizards.campaign.rules.units import UNITS
from waizards.campaign.saves import load_campaign, save_campaign
from waizards.campaign.session import new_campaign
from waizards.script.syntax.parser import parse
from waizards.spellbook.book import bundled_spellbook
from waizards.storage.files import write_text

ORDER = ORDERS["Knight"][0].name
MINE = "if True Move Up"


def knight(campaign, **options):
    return next(each for each in lineup(campaign, **options).teams[0] if each.name == "Knight")


@pytest.fixture
def mine(home):
    write_text(path := home / "ai" / "mine.txt", MINE)
    return path


@pytest.mark.parametrize("unit", UNITS)
def test_each_unit_has_a_new_basic_and_a_new_ultimate_to_learn(unit):
    spells, book = [tome.spell for tome in TOMES if tome.unit == unit], bundled_spellbook()
    own = minds.stock_mind(unit).loadout
    assert [(spell in book.basics, spell in book.ultimates) for spell in spells] == [(1, 0), (0, 1)]
    assert not {own.basic, own.ultimate} & set(spells)


def test_a_tome_is_for_a_unit_on_the_board_and_comes_between_relics():
    campaign = begin(owned="Knight")
    offers = {round: in_round(campaign, round).player.tome_offer for round in range(2, 8)}
    assert {round: tome.unit for round, tome in offers.items() if tome} == dict.fromkeys((4, 5, 7), "Knight")
    learned = with_player(campaign, tomes=tuple(tome for tome in TOMES if tome.unit == "Knight"))
    assert in_round(learned, 5).player.tome_offer is None


@pytest.mark.parametrize(
    ("tome", "field"), [*zip([t for t in TOMES if t.unit == "Knight"], ["basic", "ultimate"], strict=True)]
)
def test_a_tome_swaps_one_spell_under_any_mind_and_costs_gold_but_no_pick(tome, field, mine):
    before = begin(owned="Knight Mage", tome_offer=tome)
    after, usual = act(before, BuyTome()), knight(before)
    assert (after.player.gold, after.player.picks) == (before.player.gold - 3, before.player.picks)
    assert refusal(after, BuyTome()) and refusal(with_player(before, gold=2), BuyTome())
    loadout = replace(usual.script.loadout, **{field: tome.spell})
    for each in after, act(after, GiveOrder("Knight", ORDER)), minds.give_mind(after, "Knight", mine):
        assert knight(each).script.loadout == minds.loadout_of(each.player, "Knight") == loadout
    assert knight(after).perks[0].power == pytest.approx(usual.perks[0].power * TOMES[tome] / 100, abs=1)
    assert minds.loadout_of(after.player, "Mage") == minds.stock_mind("Mage").loadout


def test_a_mind_is_evolved_with_the_spell_that_its_unit_has_learned():
    tome = next(tome for tome in TOMES if tome.unit == "Knight")
    _, script, battles = training_battles("Knight", 1, begin(tomes=(tome,)))
    assert (
        Tome("Knight", script.loadout.basic)
        == Tome("Knight", battles[0].teams[0][0].script.loadout.basic)
        == tome
    )


@pytest.mark.parametrize("unit", UNITS)
def test_each_unit_has_three_different_orders_which_keep_its_loadout(unit):
    scripts = [minds.order_mind(unit, order.name) for order in ORDERS[unit]]
    assert len({order.name for order in ORDERS[unit]} - {STOCK, OWN}) == len(set(scripts)) == 3
    assert {script.loadout for script in scripts} == {minds.stock_mind(unit).loadout}


def test_an_order_is_free_and_only_a_real_one_can_be_given():
    before = begin(owned="Knight")
    after = act(before, GiveOrder("Knight", ORDER))
    assert after.player.assets == before.player.assets
    assert knight(after).script == minds.order_mind("Knight", ORDER)
    assert knight(act(after, GiveOrder("Knight", STOCK))) == knight(before)
    for move in GiveOrder("Knight", "Dance"), GiveOrder("Dragon", STOCK), GiveOrder("Knight", OWN):
        assert refusal(before, move)


@pytest.mark.parametrize("other", [ORDER, STOCK])
def test_an_order_only_sets_the_players_own_mind_aside(mine, other):
    campaign = minds.give_mind(act(begin(owned="Knight"), GiveOrder("Knight", other)), "Knight", mine)
    assert minds.mind_in_use(campaign, "Knight") == minds.mind_choices(campaign, "Knight")[-1] == OWN
    save_campaign(minds.reload_minds(act(campaign, GiveOrder("Knight", other)))[0])
    aside = load_campaign()
    assert minds.mind_in_use(aside, "Knight") == other
    assert knight(aside).script == minds.order_mind("Knight", other)
    assert minds.path_to_edit(aside, "Knight") == mine
    assert next_battle_slot(aside, "Knight").lineup == lineup(campaign)
    mine.unlink()
    assert knight(act(aside, GiveOrder("Knight", OWN))).script.blocks == parse(MINE).blocks


def test_editing_an_order_starts_a_copy_of_it():
    stock = begin(owned="Knight")
    ordered = act(stock, GiveOrder("Knight", ORDER))
    path = minds.path_to_edit(ordered, "Knight")
    assert not minds.is_bundled(path) and path != minds.path_to_edit(stock, "Knight")
    assert next_battle_slot(ordered, "Knight").lineup == lineup(ordered)


def test_a_mind_given_during_a_battle_leaves_the_order_that_fought_it(mine):
    fought = fight(act(begin(owned="Knight"), GiveOrder("Knight", ORDER)))
    given = minds.give_mind(fought, "Knight", mine)
    assert knight(given) == knight(fought) and match_to_watch(given)
    assert knight(given, practice=True).script.blocks == parse(MINE).blocks


def test_minds_carried_over_can_be_dropped_and_their_files_stay(mine):
    earlier = minds.give_mind(minds.give_mind(begin(), "Knight", mine), "Mage", mine)
    campaign = new_campaign(1, minds=earlier.minds)
    assert (earlier.carried_minds, campaign.carried_minds) == ((), ("Knight", "Mage"))
    dropped = minds.drop_carried_minds(minds.give_mind(campaign, "Mage", mine))
    assert (list(dropped.minds), dropped.carried_minds, mine.read_text()) == (["Mage"], (), MINE)
