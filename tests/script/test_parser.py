import pickle

import pytest

from waizards.errors import BadInput
from waizards.script.syntax.parser import ScriptError, load_script, parse
from waizards.script.syntax.tree import (
    Action,
    AllOf,
    AnyOf,
    Block,
    Check,
    Direction,
    Figure,
    Link,
    Loadout,
    Not,
    ObjectKind,
    Relation,
    Script,
    Sense,
    Subject,
    Term,
    Verb,
)

HUNTER = "# Hunts.\nBasic: SNIPE\n\nif Health < 20 and ! Moving\nMove Away\n\nelse\nUltimate Aim\n"


def compared(term, relation, number):
    return Check(Sense.COMPARE, left=(term,), relation=relation, right=(Term(Figure.NUMBER, number),))


def test_a_script_becomes_its_tree():
    flee = AllOf((compared(Term(Figure.HEALTH), Relation.LESS, 20), Not(Check(Sense.MOVING))))
    assert parse(HUNTER) == Script(
        Loadout(basic="SNIPE"),
        (
            Block(flee, (Action(Verb.MOVE, Direction.AWAY),)),
            Block(None, (Action(Verb.ULTIMATE, Direction.AIM),), Link.ELSE),
        ),
    )


@pytest.mark.parametrize(
    ("text", "check"),
    [
        ("ALLY Mana >= 99%", compared(Term(Figure.MANA, subject=Subject.ALLY), Relation.AT_LEAST, 99)),
        ("TimeMark3 < 007", compared(Term(Figure.TIME_MARK, mark=3), Relation.LESS, 7)),
        ("Random == 0", compared(Term(Figure.RANDOM), Relation.EQUAL, 0)),
        (
            "Moving or True and Picked",
            AnyOf((Check(Sense.MOVING), AllOf((Check(Sense.TRUE), Check(Sense.PICKED))))),
        ),
        ("WALL Random", Check(Sense.BESIDE, thing=ObjectKind.WALL, direction=Direction.RANDOM)),
        ("ALLY at +7 -99", Check(Sense.AT, thing=ObjectKind.ALLY, x=7, y=-99)),
        ("EMPTY through Left 55", Check(Sense.THROUGH, ObjectKind.EMPTY, Direction.LEFT, amount=55)),
        ("!THREAT within 3", Not(Check(Sense.WITHIN, ObjectKind.THREAT, amount=3))),
    ],
)
def test_each_word_of_a_test_lands_in_its_field(text, check):
    assert parse(f"if {text} Do Nothing").blocks[0].condition == check


def test_else_and_also_take_further_tests():
    blocks = parse(
        "if Moving SetMark2 else and TimeMark1 > 5 Reset and Change Ult also and True Ult Up"
    ).blocks
    assert [block.link for block in blocks] == [Link.IF, Link.ELSE, Link.ALSO]
    assert blocks[0].actions == (Action(Verb.SET_MARK, mark=2),)
    assert blocks[1].actions == (Action(Verb.RESET), Action(Verb.CHANGE_ULTIMATE))


def test_headers_come_in_any_order_and_have_defaults():
    assert parse("") == Script(Loadout("FIREBALL", "LASER_BEAM", ("NONE", "NONE")))
    loadout = parse("passive2: mana_star\nultimate:magic_missle").loadout
    assert loadout == Loadout("FIREBALL", "MAGIC_MISSILE", ("NONE", "MANA_STAR"))


def test_a_dotted_capital_i_is_read_as_a_plain_one():
    assert parse("States: İzle  İF izle Become İZLE") == parse("States: izle  if izle Become izle")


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
        ("if True, move down", "1:8: expected an action, not ','; leave the comma out"),
        ("if drop right", "1:4: expected a condition, not 'drop'; a condition looks like 'FLOOR Right'"),
        ("if True\nMove\n\nif True Move Up", "2:1: expected a direction after 'Move'"),
        ("if True\n", "1:4: expected an action after 'True'"),
        (
            "if ENEMY Move Up",
            "1:10: expected a direction, 'within', 'Health', 'BasicReady' or the like, not 'Move'",
        ),
        ("if ! else Move Up", "1:6: expected a condition, not 'else'"),
        ("if Health < 10000 Move Up", "1:13: expected a whole number up to 9999, not '10000'"),
        ("if WALL within -1 Move Up", "1:16: expected a whole number from 0 to 9999, not '-1'"),
        ("if WALL at 2.5 0 Move Up", "1:12: expected a whole number from -9999 to 9999, not '2.5'"),
        pytest.param("if Mana > " + "9" * 5000 + " Move Up", "1:11: expected a whole number", id="digits"),
        pytest.param("#" * (256 * 1024 + 1), " too large; the limit is 256 KB", id="size"),
    ],
)
def test_an_error_says_where_and_what(text, message):
    with pytest.raises(BadInput) as caught:
        parse(text, "hunter.txt")
    assert str(caught.value).startswith(f"hunter.txt:{message}")


def test_an_error_can_be_underlined_and_sent_between_processes():
    with pytest.raises(ScriptError) as caught:
        parse("if True\tMove Up " * 50 + "also Move Foward # \x1b[2J")
    message = pickle.loads(pickle.dumps(ScriptError(caught.value.message))).message
    excerpt, carets = message.underlined
    assert (message.line, message.column, message.length) == (1, 811, 6)
    assert excerpt[carets.index("^") : len(carets)] == "Foward"
    assert excerpt.isprintable()
    assert len(excerpt) < 80


def repeated(text, times, between=" "):
    return between.join(text.format(number) for number in range(times))


def routine_chain(length, runs=1):
    links = "".join(f"routine r{n} {f'if True Run r{n + 1} ' * runs} end " for n in range(length - 1))
    return f"{links} routine r{length - 1} if True Stop end if True Run r0"


EIGHT = "if True Move Up" + " and Move Up" * 7 + " "
LIMITS = {
    "blocks": (500, lambda n: "if True Move Up " * n),
    "blocks by routines": (
        500,
        lambda n: (
            f"routine r {'if True Stop ' * 249} end" + " if True Run r" * 2 + " if True Stop" * (n - 500)
        ),
    ),
    "blocks in a file": (2000, lambda n: f"routine r {'if True Stop ' * n} end"),
    "tests in a block": (16, lambda n: f"if {repeated('True', n, ' or ')} Stop"),
    "tests": (4000, lambda n: f"if {repeated('True', 16, ' or ')} Stop " * 250 + "if True Stop" * (n - 4000)),
    "actions in a block": (8, lambda n: f"if True {repeated('Call', n, ' and ')}"),
    "actions": (1000, lambda n: EIGHT * 125 + "if True Stop" * (n - 1000)),
    "figures": (4, lambda n: f"if {repeated('Row', n, ' + ')} > 1 Stop"),
    "brackets": (8, lambda n: f"if {'(' * n} True {')' * n} Stop"),
    "not": (8, lambda n: f"if {'not ' * n} True Stop"),
    "when": (8, lambda n: "when True " * n + "if True Stop" + " end" * n),
    "routines": (64, lambda n: repeated("routine r{} end", n)),
    "routines in routines": (8, routine_chain),
    "names": (16, lambda n: f"Memory: {repeated('m{}', n, ', ')}"),
    "shared names": (16, lambda n: repeated("Wizard: w{0} Shared: s{0}", n)),
    "letters": (24, lambda n: f"States: {'s' * n}"),
    "members": (32, lambda n: repeated("Wizard: w{}", n)),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit_is_allowed_and_one_more_is_refused(limit):
    most, text_with = LIMITS[limit]
    parse(text_with(most))
    with pytest.raises(ScriptError, match=rf"most.* {most:,}\b"):
        parse(text_with(most + 1))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (routine_chain(8, runs=50), "too many blocks"),
        (routine_chain(64), "nest too deeply"),
        ("if " + "(" * 100_000, "nest too deeply"),
        ("when True " * 20_000, "nests too deeply"),
        ("if 1" + "+1" * 100_000, "too many figures"),
        ("if True" + " or True" * 30_000, "too many tests"),
        ("if True Call" + " and Call" * 25_000 + " and", "too many actions"),
        (repeated("routine r{} end", 12_000), "too many routines"),
        (f"routine r {'if True Stop ' * 400} end" + repeated(" Wizard: w{} if True Run r", 5), "whole file"),
        ("routine a if True Run b end routine b if True Run a end", "comes to run itself"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_far_past_a_limit_is_refused_without_being_worked_through(text, message):
    with pytest.raises(ScriptError, match=message):
        parse(text)
