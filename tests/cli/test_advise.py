from pathlib import Path

import pytest

ASK = "advise", "--gold", 10, "--shop"
HEADING = "name,cost,value,trait\n"


def test_it_scores_every_legal_move(waizards):
    report = waizards(*ASK, "mage, Mage,KNIGHT", "--depth", 1, "--json").json
    assert (report["decision"], report["scores"]) == (
        "Buy Knight",
        {"Buy Mage": 11, "Buy Knight": 13, "Skip": 10},
    )


def test_the_tree_shows_the_next_shop(waizards):
    out = waizards(*ASK, "Mage,Archer,Assassin", "--depth", 2, "--outlook", "worst", "--tree").out
    assert "then Buy Knight" in out
    assert out.endswith("Decision: Buy Assassin\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Mage,Nite"], "unknown unit 'Nite'"),
        (["Mage", "--owned", "Knigt"], "did you mean 'Knight'"),
        ([""], "1 to 3 units"),
        (["Mage", "--depth", 0], "--depth"),
        (["Mage", "--outlook", "best"], "--outlook"),
        (["Mage", "--units", "missing.csv"], "missing.csv"),
    ],
)
def test_bad_arguments(waizards, arguments, words):
    run = waizards(*ASK, *arguments)
    assert (run.status, run.out) == (2, "")
    assert words in run.err


@pytest.mark.parametrize(
    "text",
    [
        HEADING + "Imp,2,3.5,Ranged\nOgre,4,6,Melee",
        "\ufeffMy units;;;\r\n;;;\r\nTrait;Name;Cost;Value;Note\r\n"
        'ranged;" Imp ";2,0;3,5;\r\nMELEE;Ogre;4;6;big\r\n;;;;\r\n',
        "name\tcost\tvalue\ttrait\nImp\t2\t3.50\tRanged\n\nOgre\t4.0\t6\tMelee\t\t\n",
    ],
)
def test_a_units_file_as_people_save_it(waizards, text):
    Path("units.csv").write_bytes(text.encode())
    report = waizards(*ASK, "Imp,Ogre", "--depth", 1, "--units", "units.csv", "--json").json
    assert report["scores"] == {"Buy Imp": 11.25, "Buy Ogre": 13, "Skip": 10}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name,cost,trait\nImp,2,Ranged", "no heading row"),
        (HEADING, "0 units"),
        (HEADING + "Imp,two,3,Ranged", "units.txt:2: the cost 'two' is not a number"),
        (HEADING + "Imp,2.5,3,Ranged", "whole number"),
        (HEADING + "Imp,2,nan,Ranged", "not a number"),
        (HEADING + 'Imp,2,"1,200",Ranged', "thousands or a fraction"),
        (HEADING + "Imp,2,3,5,Ranged", "more cells"),
        (HEADING + "Imp,2,3", "the trait is missing"),
        (HEADING + "Imp,2,3,Flying", "neither Melee nor Ranged"),
        (HEADING + "Imp,2,3,Ranged\nimp,2,3,Ranged", "units.txt:3: a second unit"),
    ],
)
def test_a_bad_units_file(waizards, text, words):
    run = waizards(*ASK, "Imp", "--units", "units.txt", units=text)
    assert run.status == 2
    assert words in run.err


def test_a_search_too_large_to_finish_is_refused_at_once(waizards):
    units = HEADING + "".join(f"U{number},{number * 7},5,Melee\n" for number in range(100))
    run = waizards(
        "advise", "--gold", 99999, "--shop", "U1", "--depth", 50, "--units", "units.txt", units=units
    )
    assert "too deep" in run.err
