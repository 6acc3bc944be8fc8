from random import Random

import pytest

from waizards.levels.file_format import LevelError, level_text, looks_like_level, parse_level
from waizards.levels.level import Level, Tile
from waizards.levels.place_names import PLACES, place_of

TYPED = "0 0 0 0\n0 2 3 0\n1 4 5 0\n"


@pytest.mark.parametrize(
    "text",
    [
        TYPED.rstrip(),
        TYPED.replace(" ", ""),
        TYPED.replace(" ", ", "),
        TYPED.replace(" ", "\t"),
        TYPED.replace(" ", "\N{NO-BREAK SPACE}"),
        TYPED.replace("\n", " \t\r\n\t\r\n"),
        "\ufeff# A map, 4 by 3; small.\n\n\t0 0 0 0 # rim\n\t0 2\t3 0\n\t1450\n",
        ",,,\n,2,3,\n1,4,5,\n",
        "\t\t\t\n\t2\t3\t\n1\t4\t5\t\n",
        'sep=;\n;\n"# a; b";;;\n"0";"2";"3";"0"\n1.0;4.0;5.0;0.0\n',
        "0,0,0,0,\n0,2,3,0\n1,4,5,0\n",
    ],
)
def test_it_reads_the_same_however_it_was_saved(text):
    assert level_text(parse_level(text)) == TYPED
    assert looks_like_level(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("111\n\n13\n111", "3:2: this row is too short: 2 tiles where others have 3"),
        ("13\n111\n111", "1:2: this row is too short"),
        ("1 3\n1 1 1\n1 1", "2:5: this row is too long"),
        ("1 3\n1 x", "2:3: unknown tile code 'x'"),
        ("3" + "6" * 17, "1:18: too many shrines; the most is 16"),
        ("377777777\n777777777", "2:9: too many orbs; the most is 16"),
        ("1,3\n10,1", "2:1: unknown tile code '10'"),
        ("1,3\n#REF!,1", "2:1: unknown tile code '#REF!'"),
        ("# Bare.\n1 1", "2:1: the level has no spawn"),
        ("", "1:1: the level has no spawn"),
        pytest.param("3" + "1" * 80, "1:81: too many columns; the most is 80", id="columns"),
        pytest.param("3\n" * 61, "61:1: too many rows; the most is 60", id="rows"),
        pytest.param(("3" * 64 + "\n") * 5, "5:1: too many spawns; the most is 256", id="spawns"),
    ],
)
def test_an_error_names_the_line(text, message):
    with pytest.raises(LevelError) as caught:
        parse_level(text, "pit")
    assert str(caught.value).startswith(f"pit:{message}")


def test_the_largest_level_loads():
    level = parse_level(("3" * 64 + "1" * 16 + "\n") * 4 + ("1" * 80 + "\n") * 56)
    assert (level.width, level.height, len(level.spawns)) == (80, 60, 256)


def test_printing_then_parsing_gives_the_same_level():
    dice = Random(1)
    for _ in range(100):
        width = dice.randint(1, 9)
        rows = [tuple(dice.choices(list(Tile), k=width)) for _ in range(dice.randrange(9))]
        level = Level((*rows, (Tile.SPAWN,) * width))
        assert parse_level(level_text(level)) == level


def test_any_text_is_a_level_or_a_clear_error():
    dice = Random(2)
    loaded = 0
    for _ in range(2000):
        try:
            level = parse_level("".join(dice.choices('0133 ,;\t\n\n#"x٣', k=dice.randrange(12))))
        except LevelError as error:
            assert str(error).isprintable()
        else:
            loaded += 1
            assert level.spawns
            assert {len(row) for row in level.rows} == {level.width}
    assert loaded > 50


@pytest.mark.parametrize("text", ["-1,2,-1\n4,1,5\n-1,2,2\n", "0,2,0,\n4,1,5,\n0,2,2\n"])
def test_what_the_tiled_editor_writes_loads(text):
    assert parse_level(text) == parse_level("020\n415\n022")


@pytest.mark.parametrize(
    "text",
    [
        f"Place: forest\n{TYPED}",
        f"# A glade.\n{TYPED}  PLACE : Forest  # Mossy.",
        '"Place: forest",,,\n,,,\n,2,3,\n1,4,5,\n',
        "Place: forest\t\t\t\n\t\t\t\n\t2\t3\t\n1\t4\t5\t\n",
    ],
)
def test_a_line_names_the_place_and_is_written_back(text):
    level = parse_level(text)
    assert (level.rows, level.place) == (parse_level(TYPED).rows, "forest")
    assert parse_level(level_text(level)) == level
    assert looks_like_level(text)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Place: moon\n3", "unknown place .moon.; use castle, forest"),
        ("Place:\n3", "unknown place"),
        ("Place: forest\n3\nPlace: desert", "has a place already"),
    ],
)
def test_a_wrong_place_is_refused(text, problem):
    with pytest.raises(LevelError, match=problem):
        parse_level(text)


def test_without_that_line_the_name_chooses_the_place():
    assert parse_level("# place: my garden\n3").place == ""
    assert place_of(parse_level("3", "Frost_Pass")) == "glacier"
    assert place_of(parse_level("Place: desert\n3", "Frost_Pass")) == "desert"
    assert {place_of(parse_level("3", f"map{number}")) for number in range(40)} == set(PLACES)
