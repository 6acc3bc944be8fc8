"""Each relic does what its text says. The figures are read from that text, so tuning breaks no test."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin, in_round, placed, with_player
from waizards.campaign.practice_battles import likely_seat
from waizards.campaign.rules import economy
from waizards.campaign.rules.battles import face_off, life_lost, lineup, match_to_watch
from waizards.campaign.rules.bodies import bodies, slots_helped
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import levels
from waizards.campaign.rules.moves import Buy, BuyPick, BuyTome, Sell, Skip, TakeRelic, act, play, refusal
from waizards.campaign.rules.offers import with_relic_offers
from waizards.campaign.rules.relics import RANKS, RELIC_ROUNDS, RELICS
from waizards.campaign.rules.rounds import fight, next_round
from waizards.campaign.rules.state import Seat
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import UNITS
from waizards.sim.batch import MatchSeries
from waizards.sim.batch import play as play_matches
from waizards.spellbook.traits import changes

KNIGHTS_TOME = next(tome for tome in TOMES if tome.unit == "Knight")
# Slot 0 is at the back and alone in its row; 5, 8 and 11 are a column in front; two units are on the bench.
SLOTS = placed(
    s0="Archer", s5="Knight", s7="Archer**", s8="Golem**", s11="Warrior", s10="Mage", s15="Monk", s16="Monk"
)
BOARD = Seat("", 0, round=6, gold=17, life=29, slots=SLOTS, tomes=(KNIGHTS_TOME,))
ALL, MELEE = [0, 5, 7, 8, 10, 11], [5, 8, 11]
SHOP_CHECKS = {}


def numbers(name):
    return [float(number) for number in re.findall(r"\d+(?:\.\d+)?", RELICS[name].text)]


@cache
def usual():
    return with_player(begin(owned="Knight", shop="Knight Mage Monk"), gold=50, life=20)


def taking(name, **player):
    return act(with_player(usual(), relic_offers=(name,), **player), TakeRelic(0))


def gain(seat, move):
    return play(seat, move).gold - seat.gold


def pay(seat):
    return economy.income(seat.gold, seat.streak, seat.rules, seat.life)


def costs_dealt(seat):
    shops = [play(replace(seat, round=9, deals=deals), Skip()).shop for deals in range(30)]
    return {UNITS[name].cost for shop in shops for name in shop}


def checks(name):
    return lambda check: SHOP_CHECKS.setdefault(name, check)


@checks("Merchant's Bell")
def _(seat, wage):
    assert seat.picks == economy.new_round(seat.assets, 0).picks == 5 and pay(seat).wage == 6 + wage
    assert all(taking("Merchant's Bell", picks=0, shop=("",) * 3).player.shop)


@checks("Blood Ledger")
def _(seat, gold, life):
    assert (pay(seat).relics, pay(replace(seat, life=40)).relics) == (gold * (20 // life), 0)
    assert next_round(fight(taking("Blood Ledger"))).player.income.relics >= pay(seat).relics


@checks("Deep Vault")
def _(seat, gold, interest):
    assert (seat.gold, pay(seat).interest) == (50 + gold, 4 + interest)


@checks("Pawn Ticket")
def _(seat, gold):
    assert (seat.gold, gain(seat, Sell(8))) == (50 + gold, UNITS["Knight"].cost)


@checks("Twin Coin")
def _(seat, discount):
    assert (gain(seat, Buy(0)), gain(seat, Buy(1))) == (discount - UNITS["Knight"].cost, -UNITS["Mage"].cost)


@checks("Miser's Purse")
def _(seat, skip, pick):
    assert (gain(seat, Skip()), gain(seat, BuyPick())) == (skip, -1 - pick)
    assert skip < 1 + pick, "buying picks to skip them would make gold for ever"


@checks("Pedlar's Pack")
def _(seat, gold, cost):
    assert (seat.gold, max(costs_dealt(seat))) == (50 + gold, cost)


@checks("Guild Seal")
def _(seat, gold, cost):
    assert (seat.gold, min(costs_dealt(seat))) == (50 + gold, cost)


@checks("War Banner")
def _(seat, wage):
    crowded = taking("War Banner", slots=placed(s5="Monk", s8="Knight", s7="Mage", s15="Archer")).player
    assert (len(crowded.board), pay(seat).wage) == (4, 6 - wage)


@checks("Usurer's Note")
def _(seat, gold, wage):
    assert (seat.gold, pay(seat).wage) == (50 + gold, 6 - wage)


@checks("Devil's Bargain")
def _(seat, gold, life):
    assert (seat.gold, seat.life, taking("Devil's Bargain", life=2).player.life) == (50 + gold, 20 - life, 1)


@checks("Victor's Laurel")
def _(seat, life, gold):
    winner = taking("Victor's Laurel", slots=placed(s8="Knight***", s7="Mage***"))
    after = next_round(fight(winner)).player
    assert (after.life, after.income.prize) == (20 + life, 1 + gold)
    assert fight(with_player(winner, life=40)).player.life == 40


@checks("White Flag")
def _(seat, less, least):
    assert (life_lost(seat, 9), life_lost(seat, 1)) == (life_lost(usual().player, 9) - less, least)


@checks("Scholar's Lens")
def _(seat, _health):
    assert gain(replace(seat, tome_offer=KNIGHTS_TOME), BuyTome()) == 0


# By relic: the slots of BOARD that it changes, and how, given the numbers in its text.
BATTLE_CHECKS = {
    "Scholar's Lens": ([5], lambda health: {"health": health}),
    "Gale Horn": (ALL, lambda less: {"push_power": 100, "slam_armour": less}),
    "Powder Keg": (ALL, lambda share, _steps: {"death_blast": share}),
    "Hermit's Lantern": ([0, 5], lambda health, power: {"health": 6 * health, "power": 6 * power}),
    "Shield Wall": ([8], lambda less: {"armour": less}),
    "Vampire's Fang": (MELEE, lambda share: {"life_steal": share}),
    "Hourglass": (ALL, lambda: {"opening_ultimate": 1}),
    "Glass Crown": (ALL, lambda power, health: {"power": power, "health": -health}),
    "Vanguard's Aegis": (MELEE, lambda seconds: {"opening_shield": seconds}),
    "Eagle's Perch": ([0], lambda power: {"power": power}),
    "Camp Kettle": (ALL, lambda health: {"health": 2 * health}),
    "Dragon's Hoard": (ALL, lambda power, step: {"power": 17 // step * power}),
    "Recruit's Drum": ([0, 5, 10, 11], lambda health, power: {"health": health, "power": power}),
    "Champion's Belt": ([8], lambda health, power: {"health": health, "power": power}),
    "Twin Mirrors": ([0, 7], lambda health, power: {"health": health, "power": power}),
    "Prism": (ALL, lambda power: {"power": 4 * power}),  # Iron, Flame, Wild and Storm.
    "Grave Candle": (ALL, lambda seconds: {"undeath": seconds}),
    "Last Ember": (ALL, lambda power, step: {"power": 11 // step * power}),
}
ENEMY_CHECKS = {
    "Tar Pot": (ALL, lambda: {"speed": -0.25}),
    "Null Stone": (ALL, lambda mana: {"mana": -mana}),
}


def assert_changed(before, after, slots, expected):
    """Health and power are expected in percent, and the other figures as differences."""
    assert [slot for slot in before if before[slot] != after[slot]] == slots
    for slot in slots:
        was, now = before[slot], after[slot]
        for name in {*changes(was), *changes(now), *expected} - {"power_when_hurt"}:
            old, by = getattr(was, name), expected.get(name, 0)
            wanted = round(old * (1 + by / 100)) if name in ("health", "power") else old + by
            assert getattr(now, name) == pytest.approx(wanted, abs=name == "power"), name


def test_there_are_enough_relics_and_every_one_is_checked():
    assert len(RELICS) >= 24
    assert {*SHOP_CHECKS, *BATTLE_CHECKS, *ENEMY_CHECKS} == RELICS.keys()


@pytest.mark.parametrize("name", SHOP_CHECKS)
def test_a_relic_changes_the_shop_as_it_says(name):
    SHOP_CHECKS[name](taking(name).player, *numbers(name))


@pytest.mark.parametrize("name", BATTLE_CHECKS)
def test_a_relic_changes_its_owners_units_as_it_says(name):
    (slots, expected), figures, owner = BATTLE_CHECKS[name], present_figures(), replace(BOARD, relics=(name,))
    assert_changed(bodies(BOARD, figures), bodies(owner, figures), slots, expected(*numbers(name)))
    assert slots_helped(BOARD, name) == slots
    assert bodies(BOARD, figures, owner) == bodies(BOARD, figures)


@pytest.mark.parametrize("name", ENEMY_CHECKS)
def test_a_relic_changes_the_enemys_units_as_it_says(name):
    (slots, expected), figures, owner = ENEMY_CHECKS[name], present_figures(), replace(BOARD, relics=(name,))
    assert_changed(bodies(BOARD, figures), bodies(BOARD, figures, owner), slots, expected(*numbers(name)))
    assert bodies(owner, figures, BOARD) == bodies(BOARD, figures)


@pytest.mark.parametrize("name", BATTLE_CHECKS | ENEMY_CHECKS)
def test_a_relic_changes_how_battles_go(name):
    level, enemy = next(each for each in levels() if not each.mode(2).is_scored), likely_seat(Random(1), 6)
    lineups = [
        face_off(replace(BOARD, relics=held), enemy, level, present_figures()) for held in [(), (name,)]
    ]
    plain, changed = play_matches([MatchSeries(each, 1, 12) for each in lineups])
    assert plain.digest != changed.digest


def test_three_relics_are_offered_in_their_rounds_and_one_is_taken():
    assert not in_round(usual(), RELIC_ROUNDS[0] - 1).player.relic_offers
    campaign = in_round(usual(), RELIC_ROUNDS[0])
    assert all(len(set(seat.relic_offers)) == 3 for seat in campaign.seats)
    assert len({seat.relic_offers for seat in campaign.seats}) == 8
    assert refusal(campaign, TakeRelic(3)) and refusal(campaign, TakeRelic(-1))
    taken = act(campaign, TakeRelic(1))
    assert taken.player.relics == campaign.player.relic_offers[1:2] and refusal(taken, TakeRelic(0))


def test_a_choice_that_is_put_off_waits_and_the_next_follows_it():
    first = in_round(usual(), RELIC_ROUNDS[0])
    later = in_round(first, RELIC_ROUNDS[1])
    assert later.player.relic_offers == first.player.relic_offers
    both = act(later, TakeRelic(0), TakeRelic(0)).player
    assert len(set(both.relics)) == 2 and not both.relic_offers


def test_every_relic_is_offered_but_never_one_that_is_held_or_would_empty_the_shop():
    seats = [with_relic_offers(Seat("", seed, round=6, relics=("Guild Seal",))) for seed in range(120)]
    offered = {name for seat in seats for name in seat.relic_offers}
    assert offered == RELICS.keys() - {"Guild Seal", "Pedlar's Pack"}


def test_a_battle_is_shown_with_the_life_that_the_relic_counted_before_it():
    campaign = taking("Last Ember", life=21, slots=placed(s0="Archer"))
    fought = fight(campaign)
    assert fought.player.life < 21
    assert lineup(fought) == lineup(campaign) and match_to_watch(fought)


def test_the_manual_gives_every_relic_and_rank_as_the_game_does():
    page = (Path(__file__).parents[2] / "docs" / "campaign.md").read_text(encoding="utf-8")
    rows = [f"| {name} | {each.text} |" for name, each in [*RELICS.items(), *enumerate(RANKS, 1)]]
    assert [row for row in rows if row not in page] == []
