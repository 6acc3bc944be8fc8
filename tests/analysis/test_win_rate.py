from dataclasses import replace

import numpy as np
import pytest

from waizards.analysis import win_rate
from waizards.analysis.ablation import gains_from_words, gains_without_blocks, without_each_block
from waizards.analysis.statistics import paired_change
from waizards.analysis.win_rate import counted_match, measure_win_rate
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.script.tooling.alternatives import for_word
from waizards.sim.lineup import Fighter
from waizards.sim.script_slot import slot_against
from waizards.spellbook.book import load_spellbook

CORRIDOR = parse_level("2222222\n2411152\n2222222", "corridor")
SHOOTER, WAVERER, IDLER = "if True Basic Aim", "if Random < 50 Basic Aim", "if True Do Nothing"


def slot(opponent):
    return slot_against(Fighter(parse(opponent), "rival"), CORRIDOR, "mine")


def test_the_first_report_has_200_duels_and_later_ones_are_surer():
    first, *_, last = measure_win_rate([slot(WAVERER)], WAVERER, WAVERER, enough=600)
    assert (first.matches, last.matches, last.change) == (200, 600, None)
    assert last.rate.low < 0.5 < last.rate.high
    assert last.rate.high - last.rate.low < first.rate.high - first.rate.low


def test_the_change_is_the_difference_of_the_two_versions_on_the_same_matches():
    slots = [slot(WAVERER), slot(IDLER)]
    *_, new = measure_win_rate(slots, SHOOTER, WAVERER, enough=200)
    *_, old = measure_win_rate(slots, WAVERER, "broken", enough=200)
    assert new.change.value == pytest.approx(new.rate.value - old.rate.value)
    assert new.change.low > 0
    assert (old.change, new.rates[1]) == (None, 1)


@pytest.mark.parametrize("way", ["Left", "Right"])
def test_a_script_that_shoots_one_way_wins_from_one_side_and_loses_from_the_other(way):
    *_, report = measure_win_rate([slot("if Random < 10 Basic Aim")], f"if True Basic {way}", "", enough=200)
    assert report.rate.value == pytest.approx(0.5, abs=0.02)
    assert sum(number % 2 == (way == "Right") for number in report.losses[0]) >= 19


def test_fighters_with_fixed_places_keep_them():
    free = slot(IDLER)
    teams = (Fighter(parse(IDLER), spawn=(1, 1)),), (Fighter(parse(IDLER), spawn=(5, 1)),)
    fixed = replace(free, lineup=replace(free.lineup, teams=teams))
    assert fixed.both_sides() == (fixed, fixed)


def test_each_loss_that_is_offered_is_lost_when_watched():
    duel = slot(WAVERER)
    (losses,) = next(measure_win_rate([duel], WAVERER, "")).losses
    assert {number % 2 for number in losses} == {0, 1}
    for number in losses:
        match = counted_match(duel, parse(WAVERER), number)
        match.seek(10**6)
        assert match.report().winner == 1


def test_blocks_are_counted_for_the_script_under_test_alone():
    text = "if True Move Up if True Do Nothing if Health > 99 and Health < 1 Move Up"
    report = next(measure_win_rate([slot(text)], text, text))
    assert report.fired[0] == report.fired[1] == report.decided[1] > 0
    assert report.decided[0] == report.fired[2] == 0


def test_a_locked_slot_keeps_its_own_loadout():
    locked = replace(slot(IDLER), locked=True)
    assert locked.parse("Passive1: MANA_STAR").loadout == locked.fighter.script.loadout


def test_gains_tell_what_matters_from_what_does_not():
    text = f"if True SetMark1 {SHOOTER}"
    *_, (idle, shot) = gains_without_blocks([slot(WAVERER)], text)
    assert idle.value == 0 > shot.high
    options = replace(for_word(text, len(text), load_spellbook()), words=("Aim", "Up"))
    *_, (aim, up) = gains_from_words([slot(WAVERER)], options)
    assert aim.value == 0 > up.high


def test_what_if_gains_come_from_other_seeds_than_the_win_rate(monkeypatch):
    seeds, series = [], win_rate.MatchSeries
    monkeypatch.setattr(win_rate, "MatchSeries", lambda *args: seeds.append(args[1]) or series(*args))

    def seeds_played(job):
        seeds.clear()
        list(job)
        return set(seeds)

    slots = [slot(WAVERER)]
    options = replace(for_word(SHOOTER, len(SHOOTER), load_spellbook()), words=("Up",))
    of_win_rate = seeds_played(measure_win_rate(slots, SHOOTER, WAVERER, enough=400))
    for job in gains_from_words(slots, options), gains_without_blocks(slots, SHOOTER):
        of_gains = seeds_played(job)
        assert of_gains and of_win_rate and of_gains.isdisjoint(of_win_rate)


def test_the_interval_of_a_change_holds_the_truth_19_times_in_20():
    random = np.random.default_rng(1)
    luck = random.random((1000, 200))
    changes = [paired_change(1.0 * (row < 0.55), 1.0 * (row < 0.5)) for row in luck]
    assert np.mean([change.low <= 0.05 <= change.high for change in changes]) > 0.93


HALL = parse_level("2222222\n2411152\n2411152\n2411152\n2222222", "hall")
TEAM = """
routine rest  if True Do Nothing  end
Wizard: gunner
if True  Run rest
when Health > 0
  when True  if BasicReady Basic Aim  end
  if Health > 100  Move Up
end
Wizard: idler
if True  Run rest
"""


def team_slot(size, opponent=IDLER):
    return slot_against(Fighter(parse(opponent), "rival"), HALL, "mine", size)


def test_every_written_block_is_counted_for_one_wizard_that_has_it():
    report = next(measure_win_rate([team_slot(3)], TEAM, ""))
    rest, gunner_runs, outer, inner, shot, never, idler_runs = report.fired
    assert gunner_runs == outer == inner > shot > never == 0
    assert rest == pytest.approx((2 * gunner_runs + idler_runs) / 3)
    assert report.decided[2] == report.decided[3] == report.decided[4] > 0
    assert not report.left_out


def test_a_member_without_a_place_is_left_out():
    report = next(measure_win_rate([team_slot(1)], TEAM, ""))
    assert (report.left_out, len(report.members)) == ({6}, 1)


@pytest.mark.parametrize("team", [0, 1])
def test_the_figures_of_members_are_those_of_the_matches_that_can_be_watched(team):
    fight = team_slot(3, WAVERER)
    fight = replace(fight, team=team, lineup=replace(fight.lineup, teams=fight.lineup.teams[:: 1 - 2 * team]))
    report, script = next(measure_win_rate([fight], TEAM, "")), parse(TEAM)
    fates = {"gunner": [], "idler": [], "": []}
    for number in range(report.matches):
        match = counted_match(fight, script, number)
        match.seek(10**6)
        for index, wizard in enumerate(match.report().wizards):
            fates[match.fighter(index).script.name].append((not wizard.died, wizard.dealt))
    gunner, idler = report.members
    assert gunner == pytest.approx(np.mean(fates["gunner"], axis=0))
    assert idler == pytest.approx(np.mean(fates["idler"], axis=0))
    assert gunner.damage > idler.damage == 0


def test_a_team_file_against_itself_is_even_and_only_its_own_blocks_count():
    *_, report = measure_win_rate([team_slot(2, TEAM)], TEAM, "", enough=400)
    assert report.rate.low < 0.5 < report.rate.high
    assert report.fired[0] == pytest.approx((report.fired[1] + report.fired[6]) / 2)


def test_nested_blocks_and_those_of_routines_and_members_have_a_worth():
    *_, gains = gains_without_blocks([team_slot(2, "if Random < 10 Basic Aim")], TEAM)
    assert [gain.high < 0 for gain in gains] == [False, False, True, True, True, False, False]
    assert gains[2] == gains[3] == gains[4]


def test_deleting_the_head_of_a_chain_leaves_the_rest_a_chain_of_its_own():
    above, head, rest = (
        "if True Move Up ",
        "if Health < 9 Move Left ",
        "if Mana < 9 Move Right else Move Down",
    )
    _, headless, *_ = without_each_block(parse(f"{above}{head}el{rest}"))
    assert headless == parse(above + rest)
