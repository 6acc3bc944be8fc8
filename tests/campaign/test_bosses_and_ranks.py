from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin, in_round, placed, with_player
from waizards.campaign import saves
from waizards.campaign.rules import board, economy
from waizards.campaign.rules.battles import face_off, life_lost, lineup, lineup_for, match_to_watch
from waizards.campaign.rules.bosses import BOSS_ROUNDS, BOSSES, Boss, boss_in
from waizards.campaign.rules.effects import UnitEffect
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import level_in, levels
from waizards.campaign.rules.offers import with_relic_offers
from waizards.campaign.rules.relics import MOST_RANK
from waizards.campaign.rules.rounds import fight, first_round, next_round
from waizards.campaign.rules.state import Campaign, Phase, Seat, boss_seat
from waizards.campaign.rules.tomes import Tome
from waizards.campaign.session import new_campaign
from waizards.errors import BadInput

PAIR = Seat("", 0, slots=placed(s8="Knight", s7="Mage"))


def against(boss, round=BOSS_ROUNDS[0], seat=PAIR):
    return face_off(seat, boss_seat(boss, seat, round), levels()[0], present_figures())


def test_a_seed_draws_three_different_bosses_from_at_least_six():
    runs = [[boss.name for round in range(1, 30) if (boss := boss_in(seed, round))] for seed in range(40)]
    assert all(len(run) == len(set(run)) == 3 for run in runs)
    assert {name for run in runs for name in run} == BOSSES.keys() and len(BOSSES) >= 6


@pytest.mark.parametrize("name", BOSSES)
def test_every_boss_can_be_met_in_each_of_its_rounds(name):
    assert all(against(BOSSES[name], round).teams[1] for round in BOSS_ROUNDS)


def test_each_way_to_bend_a_rule_reaches_the_battle(monkeypatch):
    plain = Boss(about="", name="Test", face="", habit="", answer="", mirror=True)

    def bent(**changes):
        monkeypatch.setitem(BOSSES, "Test", replace(plain, **changes))
        return against(BOSSES["Test"])

    usual = bent()
    assert [each.perks for each in usual.teams[0]] == [each.perks for each in usual.teams[1]]
    assert bent(bleed=(1, 2)).rules.bleed_until == 2
    assert bent(spells={"FIREBALL": {"range": 13}}).rules.spellbook.basics["FIREBALL"].range == 13
    assert [team[0].script.loadout.basic == "WARD" for team in bent(tomes=(Tome("Mage", "WARD"),)).teams] == [
        0,
        1,
    ]
    doubled = bent(effects=(UnitEffect("Mage", health=100), UnitEffect("melee", enemies=True, health=200)))
    fighters = zip(doubled.fighters, usual.fighters, strict=True)
    assert [now.perks[0].health / was.perks[0].health for now, was in fighters] == [1, 3, 2, 1]
    assert bent().rules == usual.rules


def test_every_living_seat_fights_the_boss_and_a_win_pays():
    campaign = in_round(begin(), BOSS_ROUNDS[0])
    assert [pairing.at_stake for pairing in campaign.pairings] == [(number,) for number in range(8)]
    assert campaign.opponent.name == boss_in(campaign.seed, campaign.round).name
    lost = fight(with_player(campaign, slots=board.EMPTY)).player
    assert lost.life < campaign.player.life and lost.gold == campaign.player.gold
    seeds = (seed for seed in range(99) if not boss_in(seed, campaign.round).mirror)
    giants = placed(s8="Knight***", s5="Golem***", s11="Berserker***", s7="Mage***", s4="Witch***")
    campaign = with_player(in_round(begin(next(seeds)), campaign.round), slots=giants)
    won = fight(campaign)
    assert (won.player.life, won.player.gold) == (campaign.player.life, campaign.player.gold + 3)
    assert match_to_watch(won).forecast().winner == 0


@pytest.mark.parametrize("round", [2, BOSS_ROUNDS[0]])
def test_any_seat_can_try_a_board_against_its_own_opponent(round):
    campaign = in_round(begin(owned="Knight"), round)
    for pairing in campaign.pairings:
        left, _ = campaign.sides(pairing)
        assert lineup_for(campaign, pairing.seats[0], left) == lineup(campaign, pairing)
        if not pairing.boss:
            teams = lineup_for(campaign, pairing.seats[1], PAIR).teams
            assert [[each.name for each in team] for team in teams] == [
                ["Mage", "Knight"],
                [unit.name for unit in left.board],
            ]


def test_the_seed_deals_each_map_once_before_any_comes_again():
    runs = [{round: level_in(seed, round) for round in range(1, 40)} for seed in range(12)]
    for seed, run in enumerate(runs):
        dealt = [level for round, level in run.items() if not getattr(boss_in(seed, round), "map", "")]
        assert len(set(dealt[: len(levels()) - 2])) == len(levels()) - 2 and set(dealt) == set(levels())
        assert not any(run[round].mode(2).is_scored for round in (1, 2))
    assert len({tuple(run.values()) for run in runs}) > 6


@cache
def lot_at(rank):
    """All that a rank could make worse, with more being better."""
    seat = first_round(Campaign(1, "", (replace(PAIR, rank=rank), PAIR))).player
    enemy, boss = (
        face_off(seat, PAIR, levels()[0], present_figures()),
        against(BOSSES[min(BOSSES)], seat=seat),
    )
    enemy, boss = enemy.teams[1][0].perks[0], boss.teams[1][0].perks[0]
    offers = with_relic_offers(replace(seat, round=3)).relic_offers
    pay = economy.income(0, 1, seat.rules)
    return (
        seat.gold,
        seat.life,
        seat.picks,
        len(offers),
        *pay,
        -life_lost(seat, 1),
        -enemy.health,
        -enemy.power,
        -boss.health,
    )


@pytest.mark.parametrize("rank", range(1, 11))
def test_each_rank_makes_something_worse_and_nothing_better(rank):
    assert lot_at(rank) != lot_at(rank - 1)
    assert all(now <= was for now, was in zip(lot_at(rank), lot_at(rank - 1), strict=True))


def test_a_rank_burdens_only_the_player():
    campaign = new_campaign(1, rank=MOST_RANK)
    assert Counter(seat.rank for seat in campaign.seats) == {0: 7, 10: 1} and campaign.rank == 10
    assert campaign.player.life < campaign.opponent.life
    with pytest.raises(BadInput, match="no rank 11"):
        new_campaign(1, rank=11)


def test_a_win_opens_the_next_rank_for_good(monkeypatch):
    monkeypatch.setattr(saves, "MOST_RUNS", 2)
    over = next_round(fight(begin(life=1)))
    assert over.phase is Phase.OVER

    def finish(key, rank, place):
        saves.save_campaign(replace(with_player(over, rank=rank, place=place), key=key))
        return saves.open_rank()

    runs = [(0, 2), (0, 1), (1, 1), (2, 2), (0, 1), (2, 8), (2, 8), (10, 1)]
    assert [finish(str(key), *run) for key, run in enumerate(runs)] == [0, 1, 2, 2, 2, 2, 2, 10]
    assert [run.rank for run in saves.load_history()] == [10, 2]
