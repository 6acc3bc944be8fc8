"""Shrines, orbs, flags and the spells that help allies."""

import pytest

from tests.scenes import SPELLS, Scene, book_with, once
from waizards.errors import BadInput
from waizards.levels.file_format import parse_level
from waizards.levels.level import Mode
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import NOBODY, RETURN_TICKS, TIME_LIMIT, EventKind, Status
from waizards.sim.lineup import Fighter, Rules, line_up

TAKER = "if True Move Toward SHRINE"
CARRIER = "if True Move Toward ORB if Carrying Move Toward ALTAR"
KILLER = "if BasicReaches Aim Basic Aim"


def to_the_end(scene):
    return scene.until(TIME_LIMIT + 60).match.report()


@pytest.mark.parametrize(
    ("row", "teams", "mode"),
    [
        ("33367", 2, Mode.SHRINES),
        ("333789", 2, Mode.ORBS),
        ("33378", 2, Mode.ELIMINATION),
        ("3336", 3, Mode.ELIMINATION),
        ("3336", 1, Mode.ELIMINATION),
    ],
)
def test_the_tiles_decide_the_mode_when_two_teams_meet(row, teams, mode):
    assert line_up(parse_level(row), [Fighter(parse(""))] * teams, 1).mode is mode


def test_too_many_shrines_are_refused():
    with pytest.raises(BadInput, match="at most 16"):
        Scene("AB" + "6" * 17)


def test_a_shrine_is_taken_in_a_second_and_scores_every_second():
    scene = Scene("A6...B", {"A": 30}, A=TAKER)
    report = to_the_end(scene)
    assert scene.ticks(EventKind.CAPTURED, "A") == [108]
    assert (report.winner, report.scores, report.ticks) == (0, (25, 0), 108 + 25 * 60)


def test_an_enemy_next_to_a_shrine_keeps_it_from_being_taken_and_there_is_no_bleed():
    report = to_the_end(Scene("A6B", A=TAKER))
    assert (report.winner, report.scores, report.ticks) == (NOBODY, (0, 0), TIME_LIMIT)
    assert [wizard.left for wizard in report.wizards] == [100, 100]


def test_a_shrine_can_be_taken_back_and_scripts_see_who_holds_it():
    seen = "Memory: held, open, lead if True Set held to Count HELD and Set open to Count SHRINE"
    seen += " and Set lead to Score - RivalScore"
    scene = Scene(
        "..A6...B", A=f"{seen} {TAKER} if Count HELD > 0 Move Away HELD", B="if Clock > 4 Move Toward SHRINE"
    )
    assert scene.until(280).match.memory(0).own == {"held": 1, "open": 0, "lead": 2}
    assert scene.until_first(EventKind.CAPTURED, "B").match.frame().objectives[0].team == 1


def test_an_orb_is_carried_slowly_to_the_altar_and_returns_to_its_place():
    scene = Scene("8.A7.9 .....B", A=CARRIER).until_first(EventKind.PICKED_UP, "A")
    assert scene.has("A", Status.CARRYING)
    frame = scene.until_first(EventKind.DELIVERED, "A").match.frame()
    assert (frame.scores, frame.objectives[0].x, scene.has("A", Status.CARRYING)) == ((1, 0), 3, False)
    steps = scene.ticks(EventKind.DECIDED, "A")
    assert (steps[1] - steps[0], steps[2] - steps[1]) == (32, 47)
    assert (to_the_end(scene).winner, scene.match.frame().scores) == (0, (3, 0))


def test_the_other_teams_altar_takes_no_orb():
    assert to_the_end(
        Scene("9A7 8#B", A="if True Move Right if Carrying Move Left if WALL Right Stop")
    ).scores == (0, 0)


def test_an_orb_drops_where_its_carrier_dies_and_the_fallen_return():
    script = "Memory: seen if Count ORB within 1 = 1 Set seen to 1 if Column < 2 Move Right"
    scene = Scene("A7...B 8....9", A=script, B=KILLER).until_first(EventKind.DIED, "A").wait(6)
    (died,), (orb,) = scene.events(EventKind.DIED, "A"), scene.match.frame().objectives
    assert (orb.x, orb.team, scene.match.over) == (2, NOBODY, False)
    scene.until_first(EventKind.RETURNED, "A")
    assert 0 <= scene.match.tick - died.tick - RETURN_TICKS < 6
    assert (scene.spot("A"), scene["A"].health, scene.match.memory(0).own) == ((0, 0), 100, {"seen": 1})
    assert (scene.report("A").deaths, scene.report("A").lost, scene.report("A").died) == (1, 100, None)


def test_of_level_scores_the_one_reached_first_wins():
    one_orb = CARRIER + " if Score = 1 Do Nothing"
    report = to_the_end(Scene("8A7 ### 9B7", A=f"{one_orb} if Clock < 5 Do Nothing", B=one_orb))
    assert (report.scores, report.winner) == ((1, 1), 1)


def test_flags_are_reached_by_standing_on_them():
    scene = Scene("A... ###B", {"A": 30}, rules=Rules(flags=((1, 0), (3, 0))), A="if True Move Right")
    report = to_the_end(scene)
    assert (report.winner, scene.ticks(EventKind.CAPTURED, "A")) == (0, [62, 126])
    assert to_the_end(Scene("A.B", rules=Rules(flags=((1, 0),), seconds=20), A=KILLER)).winner == NOBODY


@pytest.mark.parametrize("middle", ["6", "7"])
def test_neither_side_of_an_objective_is_favoured(middle):
    level = parse_level(f"411{middle}115\n8121219\n411{middle}115")
    fighter = Fighter(parse(f"{TAKER if middle == '6' else CARRIER} {KILLER}"))
    (result,) = play([MatchSeries(line_up(level, [fighter] * 2), 1, 12_000)])
    assert result.score(0) == pytest.approx(0.5, abs=0.015)


def wounded(drawing, **scripts):
    """B shoots the wizard to its left once, and the healers start after that."""
    return Scene(drawing, B=once("Basic Left"), **scripts).until(400)


def test_mend_heals_the_first_ally_in_a_line_and_reaches_only_allies():
    heal, healer = 25, "Basic: MEND if ALLY Health < 100 and BasicReaches Right Basic Right"
    scene = wounded("A.a.B", rules=Rules(book_with(MEND={"heal": heal})), A=healer)
    assert [event.amount for event in scene.events(EventKind.HELPED, "a")] == [heal, 40 - heal]
    assert (scene["a"].health, scene.report("a").lost, scene.report("A").healed) == (100, 40, 40)
    assert Scene("A.B", A="Basic: MEND if BasicReaches Right Move Up").actions("A", 1) == ["Do Nothing"]


@pytest.mark.parametrize("spell", ["MEND", "WARD"])
def test_help_passes_walls_and_shields(spell):
    scene = Scene("A##a ###B", A=f"Basic: {spell} if BasicReaches Right Basic Right")
    assert scene.until_first(EventKind.HELPED, "a").has("a", Status.SHIELDED)


def test_ward_shields_an_ally_and_not_its_caster():
    scene = Scene("A.a ..B", A="Basic: WARD " + once("Basic Right")).until_first(EventKind.HELPED, "a")
    assert (scene.has("a", Status.SHIELDED), scene.has("A", Status.SHIELDED)) == (True, False)
    assert not scene.wait(round(SPELLS["WARD"].shield * 60)).has("a", Status.SHIELDED)


@pytest.mark.parametrize(("drawing", "helped"), [("A.a.B", True), ("A......a.B", False)])
def test_rally_helps_the_caster_and_allies_near(drawing, helped):
    scene = wounded(
        drawing, rules=Rules(book_with(RALLY={"cooldown": 4})), A="Ult: RALLY if True Ultimate Up"
    )
    assert len(scene.events(EventKind.HELPED, "A")) == 1
    assert scene["a"].health == 60 + helped * SPELLS["RALLY"].heal


@pytest.mark.parametrize("spell", ["MEND", "WARD"])
def test_supporters_cannot_help_one_another(spell):
    scene = Scene("A.a ..B", A=f"Basic: {spell} if True Basic Right", a="Basic: MEND").until(200)
    assert scene.events(EventKind.CAST, "A") and not scene.events(EventKind.HELPED, "a")


def test_no_healing_outlasts_the_bleed():
    rules = Rules(book_with(MEND={"mana": 0, "heal": 100}))
    healer = "Basic: MEND if True Basic Aim ALLY"
    scene = Scene("Aa Bb", rules=rules, A=healer, B=healer).until(81 * 60)
    assert scene.match.over
    assert {event.amount for event in scene.events(EventKind.HELPED, "a")} == {0}
