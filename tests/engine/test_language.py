"""Each addition to the classic language, as a tiny map, a script and what its wizard does."""

from dataclasses import replace

import pytest

from tests.scenes import SPELLS, Scene, book_with
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, play_counting_blocks
from waizards.sim.frames import NOBODY
from waizards.sim.lineup import Fighter, Lineup, Rules, line_up
from waizards.sim.match import Match

OPEN = "..... ..A.. ....B"
STAND = "Do Nothing"
BURST = SPELLS["SPAWN_WALL"].range


def first_action(drawing, script, **more):
    return Scene(drawing, A=script, **more).actions("A", 1)[0]


def holds(test, drawing=OPEN, header="", **more):
    return first_action(drawing, f"{header} if {test} Move Up", **more) == "Move Up"


def memory_at(scene, mark, tick):
    return scene.until(tick).match.memory(scene.marks.index(mark))


def target_after(drawing, script, **more):
    scene = Scene(drawing, A=script, **more)
    scene.match.inspect(scene.marks.index("A"))
    target = scene.until(59).match.last_decision().target
    return None if target == NOBODY else scene.marks[target]


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("if Moving or True Move Up", "Move Up"),
        ("if True or Moving and Moving Move Up", "Move Up"),
        ("if (True or Moving) and Moving Move Up", STAND),
        ("if not (Moving or Attacking) Move Up", "Move Up"),
        ("if not not Moving Move Up", STAND),
        ("if True Move Up elif True Move Down else Move Left", "Move Up"),
        ("if Moving Move Up else if True Move Down else Move Left", "Move Down"),
        ("if Moving Move Up elif Moving Move Down else Move Left", "Move Left"),
        ("if True Move Up also and Attacking Stop elif True Move Down", "Move Up"),
        ("if True Move Up else Move Down else Move Left", "Move Left"),
        ("if True Move Up and Change Direction Left", "Move Left"),
        ("when Moving if True Move Up end", STAND),
        ("when True when True if True Move Up end end", "Move Up"),
        ("when True if Moving Move Up end also Move Left", "Move Left"),
        ("when Moving if True Move Up end else Move Left", "Move Left"),
        ("when True if True Move Up end else when True if True Move Left end", "Move Up"),
        ("if True Move Up when True also Move Left end", "Move Up"),
        ("if True Run up routine up if True Move Up end", "Move Up"),
        ("routine up if True Move Up end if True Run up and Change Direction Left", "Move Left"),
        ("routine no if Moving Stop end if True Run no also Move Left", "Move Left"),
        ("if True Move Up and Stop if True Move Down", "Move Up"),
        ("routine up if True Move Up and Stop end if True Run up if True Move Down", "Move Up"),
        ("if Health > 50%: Move Towards else: Move Up", ("Move Right", "Move Down")),
    ],
)
def test_structure(script, action):
    assert first_action(OPEN, script) in ([action] if isinstance(action, str) else action)


@pytest.mark.parametrize(
    ("figure", "value"),
    [
        ("Health", 100),
        ("ENEMY Mana", 100),
        ("Target Distance", 4),
        ("ALLY Distance", 2),
        ("Range", 7),
        ("Target Range", 1),
        ("BasicWait", 0),
        ("UltimateWait", 95),
        ("NextDecision", 5),
        ("Column", 1),
        ("Target Column", 4),
        ("Row", 1),
        ("Number", 1),
        ("ALLY Number", 2),
        ("Count ENEMY", 2),
        ("Count ENEMY within 4", 1),
        ("Count WAIZARD", 3),
        ("Count WALL", 2),
        ("Count EMPTY", 1),
        ("Count EMPTY within 2", 3),
        ("Clock", 0),
        ("TimeMark2", 5),
        ("-3 + Row - Column -1", -4),
        ("9999 + 9999", 9999),
    ],
)
def test_figures(figure, value):
    script = f"Memory: x if True Set x to {figure}"
    scene = Scene("a.#..b .A...~ ..#.B.", {"A": 30}, A=script, B="Basic: CLEAVE")
    assert memory_at(scene, "A", 30).own == {"x": value}


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("2 < 3 and 3 > 2 and 3 <= 3 and 3 >= 3 and 3 = 3 and 2 != 3", True),
        ("3 < 3 or 3 > 3 or 4 <= 3 or 2 >= 3 or 2 = 3 or 3 != 3", False),
        ("Target Health - 10 < Health - Target Distance", True),
        ("ALLY Health > 0 or ALLY Health <= 0 or ALLY Health != 0 or ALLY BasicReady", False),
        ("not ALLY BasicReady", True),
        ("Target BasicReady and not Target UltimateReady", True),
        ("has FIREBALL and Target has laser_beam and not Target has SNIPE", True),
        ("FLOOR Here and not WALL Here and not WAIZARD Here", True),
        ("EMPTY within 3 Right and not EMPTY within 2 Right and not FLOOR within 0 Up", True),
    ],
)
def test_tests(test, expected):
    assert holds(test) is expected


def test_a_fraction_of_a_percent_counts():
    watch = "Memory: x if Health > 99 and Health < 100 Set x to Health"
    scene = Scene("A.B", traits={"A": {"health": 10_000}}, A=watch, B="if TimeMark1 < 10 Basic Left")
    assert memory_at(scene, "A", 150).own == {"x": 99}


@pytest.mark.parametrize(
    ("test", "rival", "expected"),
    [
        ("Target Walking", "if True Move Left", True),
        ("Target Walking", "", False),
        ("Target Approaching", "if True Move Left", True),
        ("Target Approaching", "if True Move Right", False),
        ("Target FacingMe", "if True Move Left", True),
        ("Target FacingMe", "if True Move Right", False),
        ("Target NextDecision = 4", "if True Move Left", True),
        ("Target BasicWait = 9", "if True Basic Up", True),
    ],
)
def test_a_wizard_sees_what_another_is_doing(test, rival, expected):
    assert holds(test, "A...B..", first={"A": 40, "B": 31}, B=rival) is expected


def test_wizards_that_decide_on_one_tick_do_not_see_each_others_choice():
    script = "if not Target Walking Move Up"
    scene = Scene("... A.B", {"A": 33, "B": 33}, A=script, B=script).until(40)
    assert scene.spot("A")[1] == scene.spot("B")[1] < 1


@pytest.mark.parametrize(
    ("test", "header"),
    [("Target Poisoned", "Basic: VENOM_SPIT"), ("Target Slowed", "Basic: TOXIC_TRAIL")],
)
def test_afflictions_are_seen(test, header):
    script = f"{header} Memory: seen if {test} Set seen to 1 if seen = 0 Basic Right"
    scene = Scene("A.B", {"A": 30}, A=script)
    assert [memory_at(scene, "A", tick).own["seen"] for tick in (30, 60)] == [0, 1]


def test_a_shield_and_the_bleed_are_seen():
    script = "Memory: shield, bleed if Target Shielded Set shield to Clock if Target Bleeding Set bleed to 1"
    rival = "Ultimate: TITAN_SHIELD if True Ultimate Up"
    rules = Rules(
        book_with(TITAN_SHIELD={"cooldown": 2, "lasts": 1, "mana": 90}), bleed_from=5, bleed_until=5
    )
    scene = Scene("A.B", rules=rules, A=script, B=rival)
    assert memory_at(scene, "A", 100).own == {"shield": 0, "bleed": 0}
    assert memory_at(scene, "A", 340).own in ({"shield": 2, "bleed": 1}, {"shield": 3, "bleed": 1})


CROWD = "C..A.B a..... .....D"
BODIES = {"B": {"health": 90}, "C": {"health": 50}, "D": {"health": 200}}


@pytest.mark.parametrize(
    ("script", "target"),
    [
        ("if True Do Nothing", "B"),
        ("if True Pick Furthest ENEMY", "D"),
        ("if True Pick Weakest ENEMY", "C"),
        ("if True Pick Strongest ENEMY", "D"),
        ("if True Pick Strongest ENEMY within 3", "B"),
        ("if True Pick Nearest ALLY", "a"),
        ("if True Pick Nearest ENEMY where (Target Distance > 2)", "C"),
        ("if True Pick Furthest ENEMY where (Target Row = Row and not Target has SNIPE)", "C"),
        ("if True Pick Weakest ENEMY and Pick Nearest ENEMY within 1", "C"),
        ("if True Pick Nearest ENEMY within 1 if not Picked Pick Nearest ALLY", "a"),
        ("if True Pick Called if Picked Pick Nearest ALLY", "B"),
    ],
)
def test_picking(script, target):
    assert target_after(CROWD, script, traits=BODIES) == target


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("if True Move Toward", "Move Right"),
        ("if True Move Toward if True Pick Weakest ENEMY and Move Toward", "Move Left"),
        ("if True Pick Weakest ENEMY and Basic Aim", "Basic Left"),
        ("if True Pick Weakest ENEMY and Basic Aim ENEMY", "Basic Right"),
        ("if True Pick Weakest ENEMY and Move Toward ENEMY", "Move Right"),
        ("if True Pick Weakest ENEMY and Move Away", "Move Right"),
        ("if True Move Away Target", "Move Left"),
        ("if True Basic Aim Target", "Basic Right"),
        ("if True Move Toward ALLY", "Move Left"),
        ("if True Basic Aim ALLY", "Basic Left"),
        ("if True Move Away ALLY", "Move Right"),
        ("if True Move Away ENEMY", "Move Left"),
    ],
)
def test_directions_follow_the_target_or_what_they_name(script, action):
    assert first_action("Ca..A..B", script, traits={"C": {"health": 50}}) == action


def test_a_move_with_nowhere_to_go_stands_still():
    assert first_action("Aa.B", "if True Move Toward ALLY") == STAND
    assert first_action(OPEN, "if True Move Away ALLY") == STAND
    assert first_action("#A# .#B", "if True Move Safe") == STAND


def test_pick_last_holds_on_to_a_target():
    script = "if True Pick Last if not Picked Pick Furthest ENEMY if True Move Toward"
    assert Scene("B.A......C", A=script).actions("A", 5) == ["Move Right"] * 5


def test_a_call_reaches_the_team_on_the_next_tick_and_not_the_enemy():
    scripts = {"a": "if True Pick Furthest ENEMY and Call", "A": "if True Pick Called and Move Toward"}
    assert Scene("C..aA.B", {"a": 35, "A": 35}, **scripts).actions("A", 1) == ["Move Right"]
    scene = Scene("Ba.A....C", {"a": 35, "A": 36}, **scripts)
    assert (scene.actions("A", 1), memory_at(scene, "B", 40).called) == (["Move Right"], NOBODY)


@pytest.mark.parametrize(
    ("drawing", "rival", "danger"),
    [
        ("A.....B", "if True Basic Left", True),
        ("A.....B", "if True Basic Right", False),
        ("A..#..B", "if True Basic Left", False),
        ("A.......B", "if True Basic Left", False),
        ("A..#..B", "Basic: SNIPE if True Basic Left", True),
        ("A..B", "Basic: TOXIC_TRAIL if True Basic Left", True),
        ("A..B", "Basic: SPAWN_WALL if True Basic Left", True),
        ("A" + "." * BURST + ".B", "Basic: SPAWN_WALL if True Basic Left", False),
    ],
)
def test_danger_is_where_an_enemys_spell_will_come(drawing, rival, danger):
    assert holds("DANGER Here", drawing, first={"A": 40, "B": 31}, B=rival) is danger


def test_a_landing_is_a_danger_and_an_allys_missile_is_not():
    rules, first = Rules(book_with(IMPACT={"cooldown": 0})), {"A": 40, "B": 31}
    assert holds("DANGER Here", "A. .B", first=first, rules=rules, B="Ult: IMPACT if True Ultimate Up")
    assert not holds("DANGER Here", "A...a ....B", first={"A": 40, "a": 31}, a="if True Basic Left")


@pytest.mark.parametrize(
    ("drawing", "rival", "exposed"),
    [
        ("A......B", "", True),
        ("A.......B", "", False),
        ("A.#.B", "", False),
        ("A.... ....B", "", False),
        ("A.... ....B", "if True Move Up", True),
        ("A. .B", "Basic: CLEAVE", True),
    ],
)
def test_exposed_is_where_an_enemys_basic_could_hit(drawing, rival, exposed):
    assert holds("EXPOSED Here", drawing, first={"A": 40, "B": 31}, B=rival) is exposed
    assert holds("EXPOSED within 9", drawing, first={"A": 40, "B": 31}, B=rival)


@pytest.mark.parametrize(
    ("drawing", "action"),
    [("#.##### .A....B #######", "Move Up"), ("####### .A....B #######", "Move Left")],
)
def test_safe_leaves_the_line_of_fire_or_else_buys_time(drawing, action):
    first = {"A": 40, "B": 31}
    assert first_action(drawing, "if True Move Safe", first=first, B="if True Basic Left") == action


def test_lead_aims_at_the_tile_that_the_target_steps_to():
    drawing, first = "A...B ..... .....", {"A": 40, "B": 31}
    assert first_action(drawing, "if True Basic Lead", first=first) == "Basic Right"
    assert first_action("A. .. .B", "if True Basic Lead", first=first, B="if True Move Left") == "Basic Down"


@pytest.mark.parametrize(
    ("drawing", "header", "actions"),
    [
        ("A..... .....B", "", ["Move Down", STAND]),
        ("A........B", "", ["Move Right", "Move Right", STAND]),
        ("A.#.B .#### .....", "", ["Move Right"]),
        ("AaB ...", "Basic: BACKSTAB", ["Move Down", "Move Right", "Move Right", STAND]),
        ("A.. ##. ..B", "Basic: CLEAVE", ["Move Right", "Move Right", "Move Down", STAND]),
        ("A" + "." * BURST + "..B", "Basic: SPAWN_WALL", ["Move Right", "Move Right", STAND]),
    ],
)
def test_line_walks_round_allies_to_where_the_basic_reaches(drawing, header, actions):
    assert Scene(drawing, A=f"{header} if True Move Line").actions("A", len(actions)) == actions


def test_behind_walks_to_the_targets_back():
    actions = Scene(".. .B .. A#", A="if True Move Behind").actions("A", 5)
    assert actions == ["Move Up", "Move Up", "Move Up", "Move Right", STAND]


def test_states_and_memory_last_between_decisions():
    script = """
        States: out, back  Memory: steps
        when out   if True Move Right and Set steps to steps + 1  if steps = 2 Become back  end
        if back and not Moving Move Left
    """
    assert Scene(".A.... ~~~~~B", A=script).actions("A", 4) == ["Move Right"] * 2 + ["Move Left"] * 2


def test_a_shared_write_is_seen_at_once_by_its_writer_and_the_lower_number_stands():
    script = "Shared: z Memory: before, after if True Set before to z and Set z to Number and Set after to z"
    for drawing in ("Aa.B", "aA.B"):
        scene = Scene(drawing, {"A": 35, "a": 35}, A=script, a=script, B="Shared: z")
        assert memory_at(scene, "a", 35)[1:3] == ({"before": 0, "after": 2}, {"z": 1})
        assert memory_at(scene, "a", 65).own["before"] == 1
        assert memory_at(scene, "B", 65).shared == {"z": 0}


def test_a_reload_keeps_the_memory_whose_names_are_unchanged():
    before = (
        "States: a, b Memory: x, y Shared: z if True Become b and Set x to 1 and Set y to 2 and Set z to 3"
    )
    scene = Scene("A.B", A=before).until(60)

    def after(text):
        (fighter,), rival = scene.lineup.teams
        scene.match.reload(replace(scene.lineup, teams=((replace(fighter, script=parse(text)),), rival)))
        return memory_at(scene, "A", scene.match.tick + 1)[:3]

    assert after("States: c, b Memory: w, y Shared: z") == ("b", {"w": 0, "y": 2}, {"z": 3})
    assert after("States: c Memory: x") == ("c", {"x": 0}, {})
    assert after("Shared: z") == ("", {}, {"z": 0})
    assert scene["A"].state == ""


TEAM = """
    Basic: SNIPE
    routine walk if True Move Toward end
    Wizard: tank  Basic: CLEAVE  if True Run walk
    Wizard: archer  if True Run walk  if not True Stop
"""
LANES = parse_level("4441111555\n4441111555")


def members(lineup):
    return [[fighter.script.name for fighter in team] for team in lineup.teams]


def test_a_team_file_fields_its_members_and_a_plain_script_as_many():
    team, plain = Fighter(parse(TEAM)), Fighter(parse(""))
    assert members(line_up(LANES, [team, plain])) == [["tank", "archer"], ["", ""]]
    assert members(line_up(LANES, [plain, team], 3))[1] == ["tank", "archer", "tank"]
    assert members(line_up(LANES, [team, team], 1)) == [["tank"], ["tank"]]
    assert members(line_up(LANES, [team])) == [["tank", "archer"]] * 6
    assert [each.loadout.basic for each in team.script.wizards] == ["CLEAVE", "SNIPE"]


@pytest.mark.parametrize("seed", range(10))
def test_the_first_member_starts_nearest_the_enemy(seed):
    match = Match(line_up(LANES, [Fighter(parse(TEAM))] * 2), seed)
    places = {
        (player.team, match.fighter(number).script.name): abs(wizard.x - 4.5)
        for number, (player, wizard) in enumerate(
            zip(match.scene.players, match.frame().wizards, strict=True)
        )
    }
    assert places[0, "tank"] <= places[0, "archer"]
    assert places[1, "tank"] <= places[1, "archer"]


def test_each_written_block_of_a_team_is_counted():
    team = parse(TEAM)
    lineup = Lineup(LANES, ((Fighter(team),) * 2, (Fighter(parse("")),)), Rules(seconds=59 / 60))
    _, counts = play_counting_blocks([MatchSeries(lineup, 1, 10)], team)
    assert (counts.fired.tolist(), counts.decided.tolist()) == ([20, 10, 10, 0], [20, 0, 0, 0])


def test_a_marks_age_is_greater_than_itself_but_no_other_figure_is():
    assert holds("TimeMark1 = 5 and TimeMark1 > 5 and not TimeMark1 < 5", first={"A": 30})
    assert not holds("TimeMark1 > 6 or NextDecision > 5", first={"A": 30})


def test_of_two_equally_weak_or_strong_the_nearer_is_picked():
    for rank in ("Weakest", "Strongest"):
        assert {target_after("B..A.C", f"if True Pick {rank} ENEMY", seed=seed) for seed in range(8)} == {"C"}


def test_other_ties_fall_either_way():
    assert {target_after("B.A.C", "if True Pick Nearest ENEMY", seed=seed) for seed in range(12)} == {
        "B",
        "C",
    }


@pytest.mark.parametrize(("searches_before", "action"), [(7, "Move Up"), (8, "Move Down")])
def test_a_decision_has_eight_searches_for_a_path(searches_before, action):
    picks = ["Pick Furthest ENEMY", "Pick Nearest ENEMY"] * 4
    search = " ".join(f"if True {pick} and Focus Toward" for pick in picks[-searches_before:])
    script = f"{search} if True Pick Nearest ENEMY where (Target Row = 3) and Move Toward"
    assert first_action("... .#. A#. .#B ~~~ ~~~ C~~", script) == action


def test_nothing_inside_where_searches_for_a_path():
    drawing = "... .#. A#. .#B"
    assert holds("EMPTY within 2 Down and FLOOR within 2 Toward and not EMPTY within 2 Toward", drawing)
    script = "if True Pick Nearest ENEMY where (EMPTY within 2 Toward) if Picked Move Up"
    assert first_action(drawing, script) == "Move Up"


def test_a_lich_can_be_the_nearest_but_not_the_weakest():
    script = """
        Memory: nearest, weakest
        if True Basic Right
        if True Pick Nearest ENEMY and Set nearest to Target Distance
        if True Pick Weakest ENEMY and Set weakest to Target Distance
    """
    scene = Scene("b...A.B", {"A": 30}, traits={"B": {"health": 1, "undeath": 8}}, A=script)
    assert memory_at(scene, "A", 30).own == {"nearest": 2, "weakest": 2}
    assert memory_at(scene, "A", 120).own == {"nearest": 2, "weakest": 4}
