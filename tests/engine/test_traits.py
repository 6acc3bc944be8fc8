"""The traits that no bundled passive has. The campaign's relics and bosses give them."""

from tests.scenes import Scene, book_with, once
from waizards.sim.frames import Cause, EventKind
from waizards.sim.lineup import Rules

SHOOT = once("Basic Right")
BOOK = book_with(FIREBALL={"damage": 40}, BOULDER={"push": 1}, LASER_BEAM={"cooldown": 10, "mana": 1})


def scene(drawing, traits, bleed_from=30, **scripts):
    return Scene(drawing, rules=Rules(BOOK, bleed_from, bleed_from), traits=traits, **scripts).until(200)


def test_push_power_multiplies_a_push_before_footing_takes_from_it():
    def pushed_to(push_power, footing):
        traits = {"A": {"push_power": push_power}, "B": {"footing": footing}}
        return scene("AB....", traits, A=f"Basic: BOULDER {SHOOT}").spot("B")[0]

    assert [pushed_to(100, 0), pushed_to(200, 0), pushed_to(200, 1)] == [2, 3, 2]


def test_life_steal_heals_by_a_share_of_the_damage_but_not_in_the_bleed():
    def regained(bleed_from):
        scripts = {"A": "if Health < 70 and TimeMark3 < 30 Basic Right", "B": once("Basic Left")}
        report = scene("AB", {"A": {"life_steal": 25}, "B": {"health": 999}}, bleed_from, **scripts).report
        return report("A").regained, report("A").dealt

    healed, dealt = regained(30)
    assert healed == dealt / 4 > 0
    healed, dealt = regained(0)
    assert healed == 0 < dealt


def test_only_a_teams_first_death_explodes_and_hurts_only_near_enemies():
    bomb = {"health": 40, "death_blast": 50}
    fought = scene("ABb.a", {"B": bomb, "b": bomb}, A="if True Basic Right").until(400)
    assert fought.report("B").died < fought.report("b").died
    assert (fought.wounds("A"), fought.wounds("a"), fought.wounds("b")) == ([20], [], [40])


def test_a_blast_sets_off_the_other_teams_on_the_same_tick():
    bomb = {"health": 40, "death_blast": 100}
    fought = scene("ABb...a", {"A": bomb, "B": bomb}, A=SHOOT)
    assert (fought.report("A").died, fought.report("A").cause) == (fought.report("B").died, Cause.BURN)
    assert fought.wounds("b") == [40]


def test_an_opening_shield_lasts_its_seconds():
    fought = scene("AB", {"B": {"opening_shield": 2}}, A="if True Basic Right")
    assert max(fought.ticks(EventKind.ABSORBED, "B")) < 120 <= min(fought.ticks(EventKind.HURT, "B"))


def test_an_opening_ultimate_is_ready_at_the_first_decision():
    script = once("Ultimate Right")
    fought = scene("A\nB", {"A": {"opening_ultimate": 1}}, A=script, B=script)
    assert [len(fought.events(EventKind.CAST, mark)) for mark in "AB"] == [1, 0]
