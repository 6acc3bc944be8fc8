from pathlib import Path

import pytest

from waizards.campaign.rules.relics import MOST_RANK, RELICS
from waizards.campaign.rules.unit_values import VALUES_FORMAT


def test_seats_are_reported_in_order_and_alike_on_any_number_of_cores(waizards):
    ask = "autoplay", "--seats", "random,Greedy,classic", "--games", 3, "--seed", 1, "--json", "--jobs"
    seats = waizards(*ask, 1).json["seats"]
    assert [seat["policy"] for seat in seats] == ["random", "greedy", "classic"]
    assert sum(seat["first_rate"] for seat in seats) == pytest.approx(1)
    assert sum(seat["mean_place"] for seat in seats) == pytest.approx(6)
    assert waizards(*ask, 2).json["seats"] == seats


@pytest.mark.parametrize(("seats", "words"), [("advisor", "2 to 8 seats"), ("advisor,gredy", "'greedy'")])
def test_bad_seats(waizards, seats, words):
    run = waizards("autoplay", "--seats", seats)
    assert run.status == 2
    assert words in run.err


def test_a_fit_finds_that_stars_matter(waizards):
    assert "Saved as" in waizards("fit", "--boards", 200, "--seed", 1, "--out", "worth.json").out
    one, two, three = VALUES_FORMAT.load(Path("worth.json")).stars
    assert one * 1.3 < two < three


def test_a_fit_never_replaces_a_file_of_another_kind(waizards):
    Path("mine.txt").write_text("if True Move Up")
    run = waizards("fit", "--boards", 100, "--out", "mine.txt")
    assert (run.status, run.out) == (2, "") and "mine.txt" in run.err
    assert Path("mine.txt").read_text() == "if True Move Up"


def test_changed_rules_are_named(waizards, home):
    ask = "autoplay", "--seats", "random,greedy", "--games", 1, "--jobs", 1
    assert waizards(*ask, "--json").json["changed_rules"] == []
    (home / "spellbook.toml").write_text("[basics.FIREBALL]\ndamage = 5\n")
    assert waizards(*ask, "--json").json["changed_rules"][0].startswith("FIREBALL damage 5")
    assert "FIREBALL damage 5" in waizards(*ask).out
    assert "FIREBALL damage 5" in waizards("fit", "--boards", 100, "--jobs", 1).out


def test_relics_are_counted_and_a_rank_holds_back_the_first_seat(waizards):
    ask = "autoplay", "--seats", "greedy,greedy", "--games", 6, "--seed", 1, "--jobs", 1, "--json", "--rank"
    usual, hardest = (waizards(*ask, rank).json["seats"][0] for rank in (0, MOST_RANK))
    assert usual["relics"].keys() == RELICS.keys() and sum(usual["relics"].values()) >= 6
    assert hardest["mean_place"] > usual["mean_place"]
    assert "no rank 11" in waizards(*ask, 11).err
