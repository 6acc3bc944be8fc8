import pickle

import pytest

from waizards.errors import BadInput
from waizards.script.syntax.parser import ScriptError, load_script, parse, parse_with_warnings
from waizards.script.syntax.tree import (
    Action,
    Block,
    Check,
    Direction,
    Loadout,
    ObjectKind,
    Script,
    Sense,
    Verb,
)

HUNTER = "# Hunts.\nBasic: SNIPE\n\nif Health < 20 and ! Moving\nMove Away\n\nelse\nUltimate Aim\n"


def test_a_script_becomes_its_tree():
    flee = (Check(Sense.HEALTH, amount=20), Check(Sense.MOVING, negated=True))
    assert parse(HUNTER) == Script(
        Loadout(basic="SNIPE"),
        (
            Block(flee, Action(Verb.MOVE, Direction.AWAY)),
            Block((Check(Sense.ELSE),), Action(Verb.ULTIMATE, Direction.AIM)),
        ),
    )


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("Mana > 99", Check(Sense.MANA, above=True, amount=99)),
        ("TimeMark3 < 007", Check(Sense.TIME_MARK, mark=3, amount=7)),
        ("Random < 0", Check(Sense.RANDOM)),
        ("WALL Random", Check(Sense.BESIDE, thing=ObjectKind.WALL, direction=Direction.RANDOM)),
        ("ALLY at +7 -99", Check(Sense.AT, thing=ObjectKind.ALLY, x=7, y=-99)),
        ("EMPTY through Left 55", Check(Sense.THROUGH, False, ObjectKind.EMPTY, Direction.LEFT, amount=55)),
        ("!THREAT within 3", Check(Sense.WITHIN, True, ObjectKind.THREAT, amount=3)),
    ],
)
def test_each_word_of_a_test_lands_in_its_field(text, check):
    assert parse(f"if {text} Do Nothing").blocks[0].checks == (check,)


def test_else_and_also_take_further_tests():
    blocks = parse(
        "if Moving SetMark2 else and TimeMark1 > 5 Reset and Change Ult also and True Ult Up"
    ).blocks
    assert [block.checks[0].sense for block in blocks] == [Sense.MOVING, Sense.ELSE, Sense.ALSO]
    assert blocks[0].action == Action(Verb.SET_MARK, mark=2)
    assert blocks[1].action == Action(Verb.CHANGE_ULTIMATE, reset=True)


def test_headers_come_in_any_order_and_have_defaults():
    assert parse("") == Script(Loadout("FIREBALL", "LASER_BEAM", ("NONE", "NONE")))
    loadout = parse("passive2: mana_star\nultimate:magic_missle").loadout
    assert loadout == Loadout("FIREBALL", "MAGIC_MISSILE", ("NONE", "MANA_STAR"))


def test_a_block_knows_its_lines():
    blocks = parse("\nif True\n  and Moving\n# note\nMove\nUp\nalso Move Up").blocks
    assert [(block.line, block.last_line) for block in blocks] == [(2, 6), (7, 7)]


@pytest.mark.parametrize(
    "data",
    [
        HUNTER.upper().encode(),
        HUNTER.lower().encode(),
        HUNTER.rstrip().encode("utf-8-sig"),
        HUNTER.replace("\n", "\r\n").encode(),
        HUNTER.replace("\n", "\r").encode(),
        HUNTER.replace(" ", "\t").encode(),
        HUNTER.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        HUNTER.replace("Hunts.", "Jägt… \f if").encode("cp1252"),
        b"Basic:SNIPE if Health<20 and!Moving Move Away else Ult Aim#done",
    ],
)
def test_it_reads_the_same_however_it_was_saved(data, tmp_path):
    (tmp_path / "hunter.txt").write_bytes(data)
    assert load_script(tmp_path / "hunter.txt") == parse(HUNTER)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("if True\nMove Foward", "2:6: unknown direction 'Foward'; did you mean 'Forward'?"),
        ("if Helth < 20 Move Up", "1:4: unknown condition 'Helth'; did you mean 'Health'?"),
        ("if Wizard Up Move Up", "1:4: unknown object 'Wizard'; did you mean 'WAIZARD'?"),
        ("if True Mvoe Up", "1:9: unknown action 'Mvoe'; did you mean 'Move'?"),
        ("Basic: FIRE BALL", "1:8: unknown basic spell 'FIRE'; did you mean 'FIREBALL'?"),
        ("Basic: LASER_BEAM", "1:8: 'LASER_BEAM' is an ultimate, not a basic spell"),
        ("Basic:\nUltimate: IMPACT", "2:1: expected a basic spell after 'Basic:'"),
        ("Basic: SNIPE\nbasic: SNIPE", "2:1: 'Basic:' is already given on line 1"),
        ("if True Move Up\nPassive1: NONE", "2:1: header lines belong above the first block"),
        ("if True Move Up\nMove Down", "2:1: each action needs a condition"),
        ("basic aim", "1:1: each action needs a condition"),
        ("if True\nfireball aim", "2:1: a spell is not cast by its name; did you mean 'Basic'?"),
        ("if True\nlaser_beam aim", "2:1: a spell is not cast by its name; did you mean 'Ultimate'?"),
        ("if True, move down", "1:8: expected an action or 'and', not ','; leave the comma out"),
        ("if drop right", "1:4: expected a condition, not 'drop'; a condition looks like 'FLOOR Right'"),
        ("if True\nMove\n\nif True Move Up", "2:1: expected a direction after 'Move'"),
        ("if True\n", "1:4: expected an action or 'and' after 'True'"),
        ("if ENEMY Move Up", "1:10: expected a direction, 'at', 'through' or 'within', not 'Move'"),
        ("if not Moving Move Up", "1:4: expected a condition, not 'not'; write '!'"),
        ("if ! else Move Up", "1:6: expected a condition, not 'else'"),
        ("if Health < 100 Move Up", "1:13: expected a whole number from 0 to 99, not '100'"),
        ("if Health < -1 Move Up", "1:13: expected a whole number from 0 to 99, not '-1'"),
        ("if WALL at 2.5 0 Move Up", "1:12: expected a whole number from -99 to 99, not '2.5'"),
        pytest.param("if Mana > " + "9" * 5000 + " Move Up", "1:11: expected a whole number", id="digits"),
        pytest.param("if True" + " and True" * 8 + " Move Up", "1:76: too many tests", id="tests"),
        pytest.param("if True Move Up\n" * 501, "501:1: too many blocks; the most is 500", id="blocks"),
        pytest.param("#" * (256 * 1024 + 1), " too large; the limit is 256 KB", id="size"),
    ],
)
def test_an_error_says_where_and_what(text, message):
    with pytest.raises(BadInput) as caught:
        parse(text, "hunter.txt")
    assert str(caught.value).startswith(f"hunter.txt:{message}")


def test_the_limits_themselves_are_allowed():
    assert len(parse(("if True" + " and True" * 7 + " Move Up\n") * 500).blocks) == 500


def test_an_error_can_be_underlined_and_sent_between_processes():
    with pytest.raises(ScriptError) as caught:
        parse("if True\tMove Up " * 50 + "also Move Foward # \x1b[2J")
    message = pickle.loads(pickle.dumps(ScriptError(caught.value.message))).message
    excerpt, carets = message.underlined
    assert (message.line, message.column, message.length) == (1, 811, 6)
    assert excerpt[carets.index("^") : len(carets)] == "Foward"
    assert excerpt.isprintable()
    assert len(excerpt) < 80


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("if True\nReset and Move Up", "2:1: 'Reset and' resets nothing"),
        ("else Move Up", "1:1: 'else' has no block above it, so it always holds"),
        ("also Move Up", "1:1: 'also' has no block above it, so it never holds"),
        ("Passive2: MANA_STAR\nPassive1: mana_star", "2:11: MANA_STAR is chosen twice"),
        ("if WALL through Up 7 Move Up", "1:20: 'through' counts in tens"),
    ],
)
def test_what_is_surely_not_meant_gets_a_warning(text, warning):
    [found] = parse_with_warnings(text)[1]
    assert str(found).startswith(f"script:{warning}")


def test_what_may_be_meant_gets_none():
    text = (
        "Passive1: NONE Passive2: NONE if WALL through Up 0 and TimeMark2 > 5 Reset and Move Up else Move Up"
    )
    assert parse_with_warnings(text)[1] == []
