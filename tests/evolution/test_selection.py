from itertools import islice, pairwise
from math import inf
from random import Random

import numpy as np
import pytest

from waizards.analysis.win_rate import measure_win_rate
from waizards.evolution.champion import (
    CHALLENGE_PARTS,
    MOST_CHAMPIONS,
    Champion,
    add_champion,
    choose_champion,
    play_challenge,
)
from waizards.evolution.fitness import Scores, draw_contests, evaluate
from waizards.evolution.improve import improve
from waizards.evolution.pruning import prune
from waizards.evolution.rivals import FIRST_MATURE, SIMPLE_MET, draw_rivals
from waizards.evolution.run_plan import make_plan, training_levels
from waizards.evolution.successive_halving import successive_halving
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.script.syntax.tree import Script
from waizards.sim.lineup import Fighter
from waizards.sim.script_slot import slot_against

HUNT = "if True Move Toward if BasicReaches Aim Basic Aim "
HUNTER, IDLER = parse(HUNT), Script()


def contests(plan, count=12, rival=IDLER):
    return draw_contests(Random(count), plan.scenarios, [rival], count, 4)


def test_a_quick_win_is_worth_more_than_outlasting_the_bleed(plan):
    hider = parse("if True Move Inward if ENEMY Inward Do Nothing")
    scores = evaluate([HUNTER, hider], contests(plan))
    assert scores.score.tolist() == [1, 1]
    assert scores.fitness[0] > scores.fitness[1] + 0.3


def test_hurting_the_enemy_counts_even_in_defeat(plan):
    scores = evaluate(
        [parse("if Mana > 99 and Health > 99 and TimeMark1 < 90 Basic Aim"), IDLER],
        contests(plan, rival=HUNTER),
    )
    assert scores.fitness[0] > scores.fitness[1]


def test_of_clones_only_the_shortest_survives_selection(plan):
    padded = [parse(f"{HUNT} if Health < 0 Move {way}") for way in ("Up", "Down", "Left")]
    winners = successive_halving(
        [IDLER], [*padded, HUNTER], [contests(plan, count) for count in (3, 6)], (4, 3)
    )
    assert winners == (HUNTER, IDLER)


def test_pruning_cuts_idle_blocks_and_tests_but_nothing_that_matters(plan):
    bloated = parse(
        "if True Move Away if Health > 0 Move Toward if ALLY within 3 Move Away"
        " if BasicReaches Aim and ! ALLY Up Basic Aim if Moving SetMark2"
    )
    assert prune(bloated, contests(plan)) == HUNTER


def challenged(plan, generation, holder, challengers):
    scripts = [holder.script, *challengers]
    scores = Scores.joined(
        [play_challenge(plan, generation, part, scripts, [IDLER]) for part in range(CHALLENGE_PARTS)]
    )
    return choose_champion(plan, generation, holder, scripts, scores, [IDLER])


def test_only_a_better_script_becomes_champion(plan):
    holder = Champion(IDLER, 1, 0.5, 0)
    champion = challenged(plan, 2, holder, [HUNTER])
    assert (champion.script, champion.crowned, champion.score) == (HUNTER, 2, 1)
    assert challenged(plan, 3, champion, [IDLER, parse(HUNT + "if True SetMark1")]) is champion


@pytest.mark.parametrize(
    ("generation", "basic", "duel_lead", "team_lead", "is_crowned"),
    [
        (FIRST_MATURE, "FIREBALL", 0.2, 0.2, True),
        (FIRST_MATURE - 1, "SNIPE", 0.2, 0.2, True),
        (FIRST_MATURE, "SNIPE", 0.2, 0.2, False),
        (FIRST_MATURE, "SNIPE", 1, 1, True),
        (FIRST_MATURE, "SNIPE", -0.1, 9, False),
    ],
)
def test_late_in_a_run_another_basic_needs_a_clearer_lead_and_one_in_duels(
    generation, basic, duel_lead, team_lead, is_crowned, monkeypatch
):
    def evaluate_as_stated(scripts, contests):
        leads = [duel_lead if each.slot.lineup.wizards == 2 else team_lead for each in contests]
        luck = np.resize([1, -1], len(leads))  # A standard error of about 0.1 over a whole challenge.
        return Scores(np.array([np.zeros(len(leads)), leads + luck]), np.zeros(2), [b"old", b"new"])

    monkeypatch.setattr("waizards.evolution.champion.evaluate", evaluate_as_stated)
    holder, challenger = Champion(IDLER, 1, 0.5, 0), parse(f"Basic: {basic} {HUNT}")
    assert (challenged(make_plan(1), generation, holder, [challenger]) is not holder) == is_crowned


def test_rivals_include_references_past_champions_other_styles_and_simple_scripts(plan):
    style, past = parse("Basic: SNIPE if True Move Away"), parse("if True Move Inward")
    rivals = draw_rivals(plan, 1, [style], [past])
    assert {style, past} < set(rivals)
    assert len({fighter.script for fighter in plan.references} & set(rivals)) > 5
    simple = [rival for rival in rivals if 3 <= len(rival.blocks) <= 5]
    assert len({rival.loadout for rival in simple}) == SIMPLE_MET
    assert draw_rivals(plan, FIRST_MATURE, [style], [past]).count(style) > rivals.count(style)


def test_where_there_are_objectives_scoring_is_worth_more_than_killing():
    level = parse_level("222222222\n241111152\n211111112\n211111112\n211161112\n222222222", "shrine")
    scores = evaluate(
        [parse("if True Move Toward SHRINE if SHRINE Here Do Nothing"), HUNTER],
        contests(make_plan(1, [level], team_size=1)),
    )
    assert scores.fitness[0] > scores.fitness[1] + 0.5


def test_pruning_reaches_into_teams_routines_and_names(plan):
    bloated = parse(
        "Memory: x  routine idle if True Set x to 1 end  Wizard: one"
        " if True Run idle  when Health > 0  if True Move Toward and SetMark1  end"
        " if BasicReaches Aim Basic Aim"
    )
    assert prune(bloated, contests(plan)) == parse(f"Wizard: one {HUNT}")


def test_the_kept_champions_are_of_every_age():
    champions = ()
    for generation in range(1, 1001):
        champions = add_champion(champions, Champion(IDLER, generation, 0, 0))
    ages = [champion.crowned for champion in champions]
    assert (len(ages), ages[0], ages[-1]) == (MOST_CHAMPIONS, 1, 1000)
    assert all(later <= 3 * earlier for earlier, later in pairwise(ages))


@pytest.mark.parametrize("keep_loadout", [True, False])
def test_improving_a_script_raises_its_win_rate_and_keeps_its_comments(yard, keep_loadout):
    passages = [
        f"# Ally {tiles}.\nif ALLY   within {tiles}\nMove Away  # Give room." for tiles in range(1, 6)
    ]
    text = "\n\n".join(["# Mine.\nBasic: FIREBALL", *passages])
    steps = improve([slot_against(Fighter(HUNTER), yard, "me")], text, inf, keep_loadout)
    assert next(steps).text == text
    better = next(step for step in islice(steps, 300) if step.overall.after > 0.3)
    assert better.overall.before < 0.1
    assert better.text.startswith("# Mine.\n")
    kept = [passage for passage in passages if parse(passage).blocks[0] in parse(better.text).blocks]
    assert kept
    assert all(passage in better.text for passage in kept)
    assert parse(better.text).loadout == parse(text).loadout or not keep_loadout


def test_the_gain_that_improving_quotes_holds_in_other_matches_on_several_levels(yard):
    text, rival = "if Random < 30 Move Toward\nif Random < 20 Basic Right\n", Fighter(HUNTER)
    slots = [slot_against(rival, level, "me") for level in (yard, *training_levels()[:2])]
    steps = improve(slots[:1], text, inf, other_slots=slots[1:])
    offer = next(step for step in islice(steps, 300) if step.overall.gain.low > 0.1)
    for quoted, where in (offer.overall, slots), (offer.on_screen, slots[:1]):
        *_, verdict = measure_win_rate(where, offer.text, text, enough=2000)
        assert verdict.change.low < quoted.gain.high and quoted.gain.low < verdict.change.high


def test_improving_a_team_keeps_its_members_comments_and_spare_names():
    hall = parse_level("2222222\n2411152\n2111112\n2411152\n2222222", "hall")
    text = "# Ours.\nMemory: spare\n\nWizard: ann\nif True Move Toward\n\nWizard: bob\nif True Move Away\n"
    steps = improve([slot_against(Fighter(HUNTER), hall, "us", 2)], text, inf)
    better = next(step for step in islice(steps, 100) if step.overall.gain.low > 0.1)
    assert better.text.startswith("# Ours.\nMemory: spare")
    assert [wizard.name for wizard in parse(better.text).wizards] == ["ann", "bob"]
