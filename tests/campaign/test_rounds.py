from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from tests.campaign.tables import begin
from waizards.campaign.autoplay import POLICIES, play_out, seated
from waizards.campaign.rules import battles, board
from waizards.campaign.rules.economy import FIRST_LIFE
from waizards.campaign.rules.maps import levels
from waizards.campaign.rules.moves import Skip, refusal
from waizards.campaign.rules.pairings import draw_pairings
from waizards.campaign.rules.rivals import DIFFICULTIES, draw_seats
from waizards.campaign.rules.rounds import fight
from waizards.campaign.rules.state import Battle, Campaign, Phase, Seat
from waizards.campaign.session import start_next_round
from waizards.errors import BadInput
from waizards.levels.level import Level, Tile
from waizards.sim.match import Match


@pytest.mark.parametrize("level", levels(), ids=lambda level: level.name)
def test_levels_have_a_spawn_for_each_slot_and_favour_no_side(level):
    left, right = level.team_spawns
    assert len(left) == len(board.SPAWNS)
    assert {battles.spawn(level, 1, slot) for slot in board.SPAWNS} == set(right)
    assert all(
        [min(tile, 4) for tile in row] == [min(tile, 4) for tile in reversed(row)] for row in level.rows
    )


def test_the_battle_shown_is_the_one_that_counted():
    campaign = fight(begin(owned="Knight Mage Archer"))
    [battle], match = (
        campaign.player_battles,
        Match(battles.lineup(campaign), campaign.player_battles[0].seed),
    )
    match.seek(10_000)
    report = match.report()
    assert (report.winner, report.ticks / 60) == (battle.winner, battle.seconds)
    assert battle.losses[1 - battle.winner] == 2 + report.teams[report.winner].alive
    assert campaign.player.life == FIRST_LIFE - battle.losses[0]
    assert sum(damage for _, damage in battle.dealt) == pytest.approx(report.teams[0].dealt, abs=2)


def test_the_shop_is_shut_during_a_battle_and_a_round_has_only_one():
    campaign = fight(begin(owned="Knight"))
    assert refusal(campaign, Skip())
    with pytest.raises(BadInput):
        fight(campaign)
    with pytest.raises(BadInput):
        start_next_round(start_next_round(campaign))


def test_an_empty_board_loses_without_a_fight():
    campaign = begin()
    assert [chance.value for chance, _ in battles.win_chance(campaign)] == [0]
    assert fight(campaign).player.life == FIRST_LIFE - 2 - len(campaign.opponent.board)


def test_the_campaign_ends_when_the_player_is_out():
    campaign = start_next_round(fight(begin(life=1)))
    assert (campaign.phase, campaign.player.place, campaign.standings[-1]) == (Phase.OVER, 8, 0)


def test_the_win_chance_grows_surer_and_follows_the_board():
    strong = list(battles.win_chance(begin(owned="Knight** Mage** Archer**")))
    *_, (weak, _) = battles.win_chance(begin(owned="Archer"))
    assert strong[-1][1] == 300
    assert strong[-1][0].high - strong[-1][0].low < strong[0][0].high - strong[0][0].low
    assert weak.value < 0.2 < 0.8 < strong[-1][0].value


def test_an_odd_one_out_meets_a_copy_which_has_nothing_at_stake():
    campaign = begin(owned="Knight")
    seats = (*campaign.seats[:7], replace(campaign.seats[7], place=8))
    campaign = start_next_round(replace(campaign, seats=seats, phase=Phase.BATTLE))
    assert [pairing.copy for pairing in campaign.pairings] == [False, False, False, True]
    after = fight(campaign)
    lost = sum(seat.life for seat in campaign.seats) - sum(seat.life for seat in after.seats)
    assert lost == sum(sum(battle.losses) for battle in after.battles) - after.battles[-1].losses[1]


def test_a_seed_fixes_a_campaign_and_every_seat_gets_a_place():
    campaign = play_out(seated(list(POLICIES), 5, 0))
    assert campaign == play_out(seated(list(POLICIES), 5, 0))
    assert sorted(seat.place for seat in campaign.seats) == [*range(1, len(POLICIES) + 1)]
    assert campaign.seats[campaign.standings[0]].policy in ("advisor", "planner", "echo")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_rivals_differ_and_start_with_what_the_player_has(difficulty):
    seats = draw_seats(3, difficulty)
    assert len({seat.name for seat in seats}) == len({seat.seed for seat in seats}) == 8
    assert len({(seat.gold, seat.life, seat.picks, seat.slots) for seat in seats}) == 1


def rounds_of_pairings(seats, seed):
    """The pairings of each of 19 rounds in which nobody goes out."""
    campaign = Campaign(seed, "", (Seat("", 0),) * seats)
    for round in range(1, 20):
        yield (pairings := draw_pairings(replace(campaign, round=round)))
        fought = (Battle(each, round, 0, None, 0, 0, (0, 0)) for each in pairings)
        campaign = replace(campaign, battles=(*campaign.battles, *fought))


@pytest.mark.parametrize("seats", [8, 7, 4])
@pytest.mark.parametrize("seed", range(3))
def test_the_player_meets_every_rival_before_meeting_one_again(seats, seed):
    met = Counter(dict.fromkeys(range(1, seats), 0))
    for pairings in rounds_of_pairings(seats, seed):
        assert sorted(number for each in pairings for number in each.at_stake) == [*range(seats)]
        met.update(each.seats[1] for each in pairings if each.seats[0] == 0 and not each.boss)
        assert max(met.values()) - min(met.values()) <= 1


@pytest.mark.parametrize("seats", [7, 5, 3])
@pytest.mark.parametrize("seed", range(3))
def test_seats_take_turns_at_fighting_a_copy(seats, seed):
    rounds = [pairings for pairings in rounds_of_pairings(seats, seed) if not pairings[0].boss]
    odd_ones = [each.seats[0] for pairings in rounds for each in pairings if each.copy]
    turns = [odd_ones.count(number) for number in range(seats)]
    assert max(turns) - min(turns) <= 2 and all(one != after for one, after in pairwise(odd_ones))


def test_a_battle_records_who_died_of_what():
    campaign = fight(begin(owned="Knight Mage Archer"))
    report, fought = battles.match_to_watch(campaign).forecast(), battles.lineup(campaign)
    dead = [
        (each.team, fought.fighters[each.fighter].name, each.cause, each.spell)
        for each in report.wizards
        if each.died
    ]
    deaths = campaign.player_battles[0].deaths
    assert (
        sorted((side, unit.name, cause, spell) for side, unit, cause, spell in deaths) == sorted(dead) != []
    )


def test_on_a_map_with_shrines_a_defeat_costs_by_the_winners_lead(monkeypatch):
    row = [Tile.FIRST_TEAM_SPAWN] * 3 + [Tile.SHRINE] * 2 + [Tile.SECOND_TEAM_SPAWN] * 3
    monkeypatch.setattr(battles, "level_in", lambda seed, round: Level((tuple(row),) * 5))
    campaign = fight(begin(owned="Knight Mage Archer"))
    for battle in campaign.battles:
        lead = 1 - min(battle.scores) / battle.scores[battle.winner]
        winners = len(campaign.seats[battle.pairing.seats[battle.winner]].board)
        assert battle.survivors - 1 <= lead * winners <= battle.survivors <= winners
        assert battle.losses[1 - battle.winner] == 2 + battle.survivors
