"""A habit from another language gets the right remedy, and a suggested word never changes the meaning."""

import pytest

from waizards.script.syntax.parser import ScriptError, parse


def error_in(text):
    with pytest.raises(ScriptError) as caught:
        parse(text)
    return caught.value.message


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("forever Move Up", "write 'if True'"),
        ("repeat 4 Move Up", "a 'Memory:' number"),
        ("if True Cast Snipe", "'Basic Aim'"),
        ("if True Basic SNIPE", "a header line chooses the spell"),
        ("if True Basic ENEMY", "write 'Aim'"),
        ("if True Turn Right", "turns by moving or casting"),
        ("if True Move Up 2", "a move is one tile"),
        ("if True Move Back", "'Away' to back off"),
        ("if True Move(Up)", "leave out the brackets"),
        ("if True Move to ALLY", "'Toward ALLY'"),
        ("if True Move Away from ALLY", "leave 'from' out"),
        ("if True Move Toward Weakest ENEMY", "'Pick Weakest ENEMY and Move Toward'"),
        ("if True Run Away", "'Move Away'"),
        ("if True Move Up\nBasic Up", "write 'and' before it"),
        ("if True Move Up, Basic Up", "join actions with 'and'"),
        ("if True then Move Up", "leave 'then' out"),
        ("if Bleeding\n  if Moving Stop", "change the outer 'if' to 'when'"),
        ("if Bleeding Stop else Moving Stop", "write 'elif'"),
        ("if Bleeding Stop end", "closes nothing"),
        ("when Bleeding\n  Move Up\nend", "write 'if True' before this action"),
        ("when Bleeding if True Stop", "needs an 'end'"),
        ("if DANGER Move Safe", "'DANGER Here'"),
        ("if ALLY > 1 Stop", "'Count ALLY'"),
        ("if ENEMY in range Stop", "'BasicReaches Aim'"),
        ("if Target within 4 Stop", "'Target Distance <= 4'"),
        ("if 5 < Mana < 9 Stop", "two comparisons"),
        ("if Mana => 5 Stop", "write '>='"),
        ("if Mana is less than 5 Stop", "compare with '<'"),
        ("if Bleeding && Moving Stop", "write 'and'"),
        ("States: calm if True state = calm", "'Become calm'"),
        ("States: calm if state == calm Stop", "'if calm'"),
        ("if True Become flee", "'States:' line"),
        ("if True Set step to 1", "'Memory:'"),
        ("hits = 0", "'Memory: hits'"),
        ("Memory: x if True x += 1", "'Set x to'"),
        ("Wizard: Old Tom", "'Old_Tom'"),
        ("Passive: NONE", "Passive1, Passive2"),
        ('Basic: "SNIPE"', "no quotes"),
        ("// note", "starts with '#'"),
    ],
)
def test_a_habit_gets_its_remedy(text, remedy):
    assert remedy in error_in(text).text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("if True Move {Rihgt}", "Right"),
        ("if WALL {Back} Stop", "Backward"),
        ("if True {Do_Nothing}", "Do Nothing"),
        ("if {EnemyHealth} < 9 Stop", "ENEMY Health"),
        ("if Count {ALLIES} > 1 Stop", "ALLY"),
        ("if ENEMY {ahead} Stop", "Forward"),
        ("if True Pick {Closest} ALLY", "Nearest"),
        ("if {Time} > 9 Stop", "Clock"),
        ("if Moving Stop {elseif} True Stop", "elif"),
        ("States: calm if True Become {clam}", "calm"),
        ("Ultimate: {SHIELD}", "TITAN_SHIELD"),
        ("{Numbers}: x", "Memory"),
    ],
)
def test_a_suggested_word_mends_the_script(typed, meant):
    text = typed.replace("{", "").replace("}", "")
    message = error_in(text)
    assert message.text.endswith(f"did you mean {meant!r}?")
    assert (message.column, message.length) == (typed.index("{") + 1, typed.index("}") - typed.index("{") - 1)
    parse(text[: message.column - 1] + meant + text[message.column - 1 + message.length :])


@pytest.mark.parametrize(
    "text",
    [
        "if drop Right Stop",
        "if Alone Stop",
        "if Damaged Stop",
        "if WALL in front Stop",
        "if ENEMY Attacking Stop",
        "if True Use Ultimate",
        "if True Do Something",
        "if True Move Strafe",
        "if True Move Dead",
        "Passive3: NONE",
    ],
)
def test_a_word_that_merely_looks_alike_is_not_suggested(text):
    assert "did you mean" not in error_in(text).text
