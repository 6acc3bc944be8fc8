"""What holds for any scripts, loadouts and levels."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from tests.engine import classic_scripts
from tests.engine.random_matches import fighting, random_level, random_lineup
from tests.random_scripts import random_loadout, random_script, random_team
from waizards.engine.constants import PIXEL, SLIDE_SPEED, TILE
from waizards.engine.sleep import ticks_to_cover
from waizards.levels.file_format import parse_level
from waizards.script.syntax.parser import parse
from waizards.sim.batch import MatchSeries, join, play, play_on
from waizards.sim.lineup import Fighter, Lineup, line_up
from waizards.sim.match import Match
from waizards.spellbook.book import bundled_spellbook
from waizards.spellbook.spells import FASTEST_MISSILE

MIRRORED = parse_level("""
    222111222
    141101151
    411212115
    111111111
    041121150
""")
MELEE = "if True Move Toward"
RANGED = "if True Move Toward if ENEMY within 2 Move Away if True Basic Aim if True Ultimate Aim"
WANDERING = "if True Move Untried if Random < 30 Basic Random if True Ultimate Forward"


def first_teams_share(bouts):
    outcome = join(play(bouts))
    decided = outcome.wins(0) + outcome.wins(1)
    assert decided >= 20_000
    return outcome.wins(0) / decided


@pytest.mark.parametrize("text", [MELEE, RANGED, WANDERING], ids=["melee", "ranged", "wandering"])
def test_neither_side_of_a_mirrored_level_is_favoured(text):
    fighter = Fighter(parse(text))
    assert first_teams_share([MatchSeries(line_up(MIRRORED, [fighter] * 2), 1, 30_000)]) == pytest.approx(
        0.5, abs=0.015
    )


def test_nor_with_any_loadout():
    dice, scripts = Random(1), [parse(RANGED), parse(WANDERING)]
    bouts = []
    for seed in range(400):
        script = replace(dice.choice(scripts), loadout=random_loadout(dice, bundled_spellbook()))
        bouts.append(MatchSeries(line_up(MIRRORED, [Fighter(script)] * 2), seed, 60))
    assert first_teams_share(bouts) == pytest.approx(0.5, abs=0.015)


def test_nor_with_scripts_and_teams_of_the_whole_language():
    dice, sideways = Random(1), ("LEFT", "RIGHT", "COLUMN", "AT")
    makers = [random_script, random_team] * 300
    fighters = [Fighter(fighting(make(dice, bundled_spellbook(), without=sideways))) for make in makers]
    bouts = [MatchSeries(line_up(MIRRORED, [each] * 2, 3), seed, 54) for seed, each in enumerate(fighters)]
    assert first_teams_share(bouts) == pytest.approx(0.5, abs=0.015)


def test_scripts_of_the_first_release_decide_as_they_did_in_it():
    assert classic_scripts.summary(2000) == "ecfe5895e3527c8e"


def test_a_seed_gives_the_same_matches_however_they_are_shared_out():
    dice = Random(2)
    bouts = [MatchSeries(random_lineup(dice), seed, dice.randint(1, 80)) for seed in range(12)]
    together = [outcome.digest for outcome in play(bouts)]
    assert [play([bout])[0].digest for bout in bouts[::-1]] == together[::-1]
    with ThreadPoolExecutor(3) as threads:
        assert [outcome.digest for outcome in play_on(threads, bouts)] == together
    assert len(set(together)) == len(bouts)


@pytest.mark.parametrize("seed", range(20))
def test_watching_and_inspecting_change_nothing(seed):
    lineup = random_lineup(Random(seed))
    match = Match(lineup, seed, number=3)
    match.inspect(0)
    while not match.over:
        match.advance(97)
    assert match.result().digest == play([MatchSeries(lineup, seed, first=3)])[0].digest


@pytest.mark.parametrize("seed", range(20))
def test_rewinding_brings_back_the_field_and_every_memory(seed):
    def seen():
        wizards = match.frame().wizards
        return wizards, [match.memory(number) for number in range(len(wizards))]

    lineup, moments = random_lineup(Random(seed)), {}
    match = Match(lineup, seed)
    while not match.over:
        match.advance(173)
        moments[match.tick] = seen()
    for tick in Random(seed).sample(list(moments), len(moments)):
        match.seek(tick)
        assert seen() == moments[tick]
    match.seek(max(moments))
    assert match.result().digest == play([MatchSeries(lineup, seed)])[0].digest


@pytest.mark.parametrize("thing", ["DANGER", "EXPOSED"])
def test_a_near_look_sees_the_same_after_a_far_one(thing):
    near = parse(f"if {thing} within 2 Move Random if {thing} Here Move Safe if {thing} Forward Basic Aim")
    far, dice = parse(f"if {thing} within 60 SetMark1"), Random(3)
    for _ in range(20):
        level, loadouts = random_level(dice), [random_loadout(dice, bundled_spellbook()) for _ in range(20)]
        digests = set()
        for blocks in near.blocks, far.blocks + near.blocks:
            scripts = [fighting(replace(near, blocks=blocks, loadout=each)) for each in loadouts]
            teams = tuple((Fighter(script),) for script in scripts[: len(level.spawns)])
            digests.add(play([MatchSeries(Lineup(level, teams), 1, 5)])[0].digest)
        assert len(digests) == 1


def test_a_wake_up_is_never_a_tick_early_or_late():
    dice = Random(4)
    for speed in range(1, FASTEST_MISSILE * PIXEL + SLIDE_SPEED + 1):
        ticks = dice.randint(1, 100 * TILE // speed)
        assert ticks_to_cover(ticks * speed, speed) == ticks
        assert ticks_to_cover(ticks * speed + 1, speed) == ticks + 1


def test_random_matches_break_no_invariant():
    # Invariants and bounds checks are compiled in, so they need a process of their own.
    command = [sys.executable, "-m", "tests.engine.random_matches", "3000"]
    run = subprocess.run(command, env=os.environ | {"WAIZARDS_DEBUG": "1"}, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("3000 matches broke no invariant\n", "")
