import pickle

import pytest

from waizards.analysis.tournament import Tournament, play_tournament
from waizards.errors import BadInput
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.lineup import Fighter

LEDGE = parse_level("4 1 1 5", "ledge")


def fighters(**scripts):
    return tuple(Fighter(parse(text), name) for name, text in scripts.items())


def test_standings_come_best_first_with_their_cross_table():
    field = fighters(jumper="if True Move Up", shooter="if True Basic Aim", statue="")
    tournament = pickle.loads(pickle.dumps(Tournament(field, (LEDGE, LEDGE), seed=1, matches=5)))
    standings = pickle.loads(pickle.dumps(play_tournament(tournament)))
    assert [(standing.name, standing.entrant) for standing in standings] == [
        ("shooter", 1),
        ("statue", 2),
        ("jumper", 0),
    ]
    assert [standing.against for standing in standings] == [(None, 1, 1), (0, None, 1), (0, 0, None)]
    assert (standings[1].wins, standings[1].draws, standings[1].losses) == (20, 0, 20)
    assert standings[1].rating.value == pytest.approx(1500)
    assert tournament.total_matches == 60


def test_a_script_that_wins_only_from_one_side_wins_half():
    field = fighters(one="if True Basic Right", other="if True Basic Right")
    for standing in play_tournament(Tournament(field, (LEDGE,), seed=1, matches=5)):
        assert (standing.wins, standing.losses) == (5, 5)


def test_a_draw_counts_half():
    for standing in play_tournament(Tournament(fighters(one="", other=""), (LEDGE,), seed=1, matches=2)):
        assert (standing.draws, standing.win_rate.value) == (4, 0.5)


def test_what_cannot_be_played_is_refused_at_once():
    with pytest.raises(BadInput, match="2 to 200 scripts, not 1"):
        Tournament(fighters(one=""), (LEDGE,), seed=1, matches=1)
    with pytest.raises(BadInput, match="ledge takes teams of 1 to 1"):
        Tournament(fighters(one="", other=""), (LEDGE,), seed=1, matches=1, team_size=2)


@pytest.mark.parametrize(
    ("members", "team_size", "size"),
    [((2, 3), None, 3), ((2, 0), None, 2), ((0, 0), None, 4), ((9, 1), None, 4), ((2, 3), 1, 1)],
)
def test_the_teams_of_a_pairing_are_of_one_size(members, team_size, size):
    texts = ("".join(f"Wizard: w{number}\n" for number in range(count)) for count in members)
    level = parse_level("45\n45\n45\n45", "hall")
    tournament = Tournament(tuple(Fighter(parse(text)) for text in texts), (level,), 1, 1, team_size)
    assert list(map(len, tournament.pairing(0, 1, level).teams)) == [size, size]
