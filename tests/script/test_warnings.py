"""What is legal but surely not meant gets a warning with a remedy, and what is sound gets none."""

import pytest

from waizards.script.syntax.parser import parse
from waizards.script.tooling.warnings import warnings_for
from waizards.storage.library import SCRIPTS


def warnings_in(text):
    return [str(message).removeprefix("script:") for message in warnings_for(parse(text))]


@pytest.mark.parametrize(
    ("text", "place", "remedy", "mended"),
    [
        ("Basic: SNIPE", "1:1", "no blocks", "Basic: SNIPE if True Move Toward"),
        ("Wizard: a Wizard: b if True Stop", "1:9", "'a' has no blocks", None),
        (
            "if Mana < 9 Move Up\nif True Move Down",
            "2:1",
            "opposite order",
            "if True Move Down if Mana < 9 Move Up",
        ),
        (
            "routine r if True Move Up end\nif Mana < 9 Basic Up if True Run r",
            "1:11",
            "line 2 never decides",
            None,
        ),
        (
            "if Mana < 9 Move Up\nif Mana < 50 Move Down",
            "2:1",
            "'elif'",
            "if Mana < 9 Move Up elif Mana < 50 Move Down",
        ),
        ("if Mana < 50 Move Up\nelif Mana < 9 Move Down", "2:1", "narrower test first", None),
        ("if TimeMark1 > 5 Move Up\nelif TimeMark1 = 5 Move Down", "2:1", "never fires", None),
        ("if True Move Up\nelse Move Down", "2:1", "never fires", None),
        ("if True Stop\nif Bleeding Move Up", "2:1", "never reached", "if Bleeding Move Up if True Stop"),
        (
            "if True Basic Up and Move Left",
            "1:22",
            "'Move Left and Basic Up'",
            "if True Move Left and Basic Up",
        ),
        ("if Bleeding Basic Up\nalso Move Left", "2:6", "'Move Left and Basic Up'", None),
        ("if Bleeding Stop\nelse Stop\nelse Stop", "3:1", "'elif'", None),
        (
            "if Bleeding Stop\nelse and Moving Stop\nelse Stop",
            "3:1",
            "'elif' in place of 'else and' on line 2",
            "if Bleeding Stop elif Moving Stop else Stop",
        ),
        ("else Move Up", "1:1", "always holds; write 'if'", None),
        ("also Move Up", "1:1", "never holds; write 'if'", None),
        (
            "if Bleeding\n  Move Up\n  if Moving Stop",
            "3:3",
            "'when'",
            "when Bleeding\n  if True Move Up\n  if Moving Stop\nend",
        ),
        ("when Bleeding\n  if Moving Stop\nelse Stop\nend", "3:1", "put 'end' first", None),
        ("when Bleeding end", "1:1", "has no blocks", None),
        ("if Bleeding Stop and Move Up", "1:13", "put it last", "if Bleeding Move Up and Stop"),
        ("if True Reset and Move Up", "1:9", "'SetMark1'", "if True SetMark1 and Move Up"),
        ("if WALL through Up 7 Stop", "1:4", "'WALL within 7 Up'", "if WALL within 7 Up Stop"),
        ("if WALL Behind Stop", "1:4", "'Backward'", "if WALL Backward Stop"),
        ("if Distance < 3 Stop", "1:4", "'Target Distance'", "if Target Distance < 3 Stop"),
        ("if Walking Stop", "1:4", "'Target Walking'", "if Target Walking Stop"),
        ("if ENEMY Here Stop", "1:4", "'ENEMY within 1'", "if ENEMY within 1 Stop"),
        ("if has SNIPE Stop", "1:4", "'Target has SNIPE'", "if Target has SNIPE Stop"),
        ("if Health > 100 Stop", "1:4", "from 0 to 100 percent", None),
        ("if Health < 150 Stop", "1:4", "always holds", None),
        ("if Mana < 9 and Mana > 50 Stop", "1:17", "write 'or'", "if Mana < 9 or Mana > 50 Stop"),
        ("if Picked Stop", "1:4", "no block has a 'Pick'", None),
        (
            "if True Pick Nearest ALLY where (Mana < 9)",
            "1:9",
            "write 'Target'",
            "if True Pick Nearest ALLY where (Target Mana < 9)",
        ),
        ("States: a, b if b Stop", "1:17", "'Become b'", "States: a, b if b Stop else Become b"),
        ("Memory: x if x > 0 Stop", "1:14", "'Set x to'", None),
        ("Shared: x if True Stop", "1:9", "never used", None),
        (
            "routine r if True Stop end if True Stop",
            "1:9",
            "'if True Run r'",
            "routine r if True Stop end if True Run r",
        ),
        ("Passive2: MANA_STAR\nPassive1: mana_star if True Stop", "2:11", "chosen twice", None),
    ],
)
def test_a_warning_says_where_and_what_to_write(text, place, remedy, mended):
    [warning] = warnings_in(text)
    assert warning.startswith(f"{place}: ")
    assert remedy in warning
    assert mended is None or warnings_in(mended) == []


@pytest.mark.parametrize(
    "text",
    [
        "Passive1: NONE Passive2: NONE if WALL through Up 0 and TimeMark2 > 5 Reset and Move Up else Move Up",
        "if ENEMY within 2:\n    Move Away\nelif Mana < 40%:\n    Move Towards\nelse:\n    Basic Aim",
        "if Health < 20 Move Away and Stop if True Move Toward",
        "if Health < 60 Move Up if Health < 20 Move Away",
        "if Health < 20 Move Up if Health < 60 Move Away if WALL Current Cancel Move",
        "if Health < 20 Move Away if True Basic Aim",
        "if True Move Up if True Move Left if WALL Current Cancel Move",
        "if Bleeding Move Inward when Mana > 9 if True Move Toward end",
        "if Random < 50 Move Up elif Random < 50 Move Down",
        "if Random < 20 and Random > 50 Move Up",
        "if Health > 99 and Health < 100 Move Up",
        "if 5 < TimeMark1 Move Up elif TimeMark1 = 5 Move Down",
        "if True Pick Weakest ENEMY where (BasicReaches Aim) and Basic Aim",
        "if Bleeding\n  Move Up\n  also Basic Aim",
        "Shared: alarm if alarm > 0 Move Toward ALLY",
        "States: a, b routine r if b Stop end Wizard: x if True Run r Wizard: y if True Become b and Run r",
    ],
)
def test_a_sound_script_gets_none(text):
    assert warnings_in(text) == []


@pytest.mark.parametrize("path", SCRIPTS.bundled(), ids=lambda path: path.stem)
def test_nor_does_a_bundled_one(path):
    assert warnings_in(path.read_text(encoding="utf-8")) == []
