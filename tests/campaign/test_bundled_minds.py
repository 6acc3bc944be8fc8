from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.tables import placed
from waizards.campaign.practice_battles import likely_seat
from waizards.campaign.rules.battles import face_off
from waizards.campaign.rules.bodies import bodies
from waizards.campaign.rules.bosses import BOSS_ROUNDS, BOSSES
from waizards.campaign.rules.figures import present_figures
from waizards.campaign.rules.maps import level_at, levels
from waizards.campaign.rules.orders import ORDERS, STOCK, first_orders
from waizards.campaign.rules.state import Seat, boss_seat
from waizards.campaign.rules.tomes import TOMES
from waizards.campaign.rules.units import FOLDER, UNITS
from waizards.script.syntax.parser import load_script
from waizards.script.tooling.warnings import warnings_for
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import Cause
from waizards.sim.match import Match

FIGURES = present_figures()
YARD = level_at("levels/yard.txt")
ORDER_NAMES = sorted({order.name for orders in ORDERS.values() for order in orders})


def seat(order=STOCK, **units):
    return Seat("", 0, slots=placed(**units), orders=first_orders([order]))


def results(pairs, maps, matches=1):
    lineups = [face_off(*pair, maps[number % len(maps)], FIGURES) for number, pair in enumerate(pairs)]
    return play([MatchSeries(lineup, seed, matches) for seed, lineup in enumerate(lineups)])


def score(pairs, maps, matches=1):
    return sum(result.score(0) for result in results(pairs, maps, matches)) / len(pairs)


def likely_seats(count, round=8):
    rng = Random(round)
    return [likely_seat(rng, round) for _ in range(count)]


def tiles_walked(left, right, seconds):
    """The tiles on which the left side decided in the first seconds."""
    match, tiles = Match(face_off(left, right, YARD, FIGURES), 1), []
    for decision in match.trace():
        if match.tick > 60 * seconds:
            break
        tiles += [decision.tile] * (decision.team == 0)
    return tiles


@pytest.mark.parametrize("folder", ["evolved", "orders", "bosses"])
def test_no_script_has_a_warning(folder):
    scripts = [load_script(path) for path in (FOLDER / folder).glob("*.txt")]
    assert scripts and not any(map(warnings_for, scripts))


@pytest.mark.parametrize("unit", UNITS)
def test_every_ready_mind_hurts_the_enemy_with_any_tome_and_plays_for_objectives(unit):
    minded = [seat(order, s8=unit) for order in (STOCK, *(order.name for order in ORDERS[unit]))]
    taught = [replace(each, tomes=(tome,)) for each in minded for tome in TOMES if tome.unit == unit]
    fights = results(
        [(each, seat(s8="Warrior", s7="Warrior")) for each in minded + taught], [YARD], matches=12
    )
    assert all(result.by_fighter("dealt")[:, 0].any() for result in fights)
    for name in "temple", "vault":
        races = results([(each, seat(s0="Golem")) for each in minded], [level_at(f"levels/{name}.txt")], 2)
        assert all(result.by_fighter("objectives")[:, 0].any() for result in races)


def test_hold_stays_put_and_flank_takes_the_wing_while_the_stock_mind_takes_the_middle():
    enemy = seat(s8="Warrior")
    stock, hold, flank = (
        tiles_walked(seat(order, s8="Stalker"), enemy, 3) for order in (STOCK, "Hold", "Flank")
    )
    assert len(set(hold)) == 1 < len(set(stock))
    assert min(y for _, y in flank) == 1 and min(y for _, y in stock) >= 3


def test_the_right_order_depends_on_the_enemy_and_the_map_and_a_wrong_one_loses():
    def share(order, other, level, **units):
        return score([(seat(order, **units), seat(other, **units))], [level], matches=40)

    temple, shooters = level_at("levels/temple.txt"), {"s4": "Mage", "s7": "Shaman", "s10": "Archer"}
    assert share("Kite", STOCK, YARD, **shooters) > 0.7 > 0.3 > share("Kite", "Hold", temple, **shooters)
    assert share("Charge", "Weave", YARD, s4="Sorcerer", s10="Sorcerer") < 0.3


def test_orders_and_evolved_minds_beat_the_same_board_with_stock_minds():
    seats = likely_seats(120)
    assert score([(replace(each, evolved=True), each) for each in seats], levels()) > 0.8
    assert score([(replace(each, orders=first_orders(ORDER_NAMES)), each) for each in seats], levels()) > 0.7


@pytest.mark.parametrize("orders", [(), first_orders(ORDER_NAMES)], ids=["stock", "orders"])
def test_the_bleed_seldom_kills(orders):
    seats = [replace(each, orders=orders) for each in likely_seats(200)]
    fought = results(list(zip(seats[::2], seats[1::2], strict=True)), levels())
    assert sum((result.by_fighter("cause") == Cause.BLEED).any() for result in fought) < 0.25 * len(fought)


@pytest.mark.parametrize("name", BOSSES)
def test_a_boss_is_beaten_far_more_often_with_its_answer(name):
    boss, round = BOSSES[name], BOSS_ROUNDS[0]
    assert set(boss.orders) <= set(ORDER_NAMES) and boss.orders[0] in boss.answer
    seats = likely_seats(50, round + 2)  # Random boards are weaker than those that a seat shops for.
    stock, answered = (
        score(
            [(replace(each, orders=orders), boss_seat(boss, each, round)) for each in seats],
            [level_at(boss.map) if boss.map else YARD],
            matches=2,
        )
        for orders in ((), first_orders(boss.orders))
    )
    assert answered > stock + 0.15


def test_a_boss_has_the_strength_of_its_round():
    pair = seat(s8="Knight")
    health = [
        bodies(boss_seat(BOSSES["The Mirror"], pair, round), FIGURES)[8].health for round in BOSS_ROUNDS
    ]
    usual = bodies(pair, FIGURES)[8].health
    assert health == [round(usual * percent / 100) for percent in BOSSES["The Mirror"].strength]


def test_each_unit_takes_the_first_order_of_a_list_that_it_has():
    given = dict(first_orders(["Guard", "Hold"]))
    assert (given["Paladin"], given["Warrior"], given.get("Witch")) == ("Guard", "Hold", None)
