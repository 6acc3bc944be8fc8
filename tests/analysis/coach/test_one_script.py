"""The coach on a script: its losses, its costliest lines, and its lessons."""

from dataclasses import replace

import pytest

from tests.scenes import PASSIVES, Scene
from waizards.analysis.coach.blame import blame_lines
from waizards.analysis.coach.decisions import decisions_of
from waizards.analysis.coach.edits import added_passives, proposals_from
from waizards.analysis.coach.evidence import Sample
from waizards.analysis.coach.lessons import find_lessons
from waizards.analysis.coach.losses import casts_in, summarize_losses
from waizards.analysis.coach.mistakes import with_better_action
from waizards.analysis.coach.probes import Vocabulary, readings, vocabulary_for
from waizards.analysis.coach.study import Study
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import condition_text, node_text
from waizards.script.syntax.tree import Direction, Verb
from waizards.script.syntax.walking import BlockPath
from waizards.sim.batch import MatchSeries, play
from waizards.sim.frames import Cause, EventKind
from waizards.sim.script_slot import ScriptSlot
from waizards.spellbook.book import bundled_spellbook

FRAIL = {"health": 1}


pytestmark = pytest.mark.usefixtures("short_coaching")


def study_of(text, drawing="###### #A..B# ######", rival="if Clock > 1 and Random < 70 Basic Aim", **options):
    lineup = Scene(drawing, traits=dict.fromkeys("AaB", FRAIL), B=rival).lineup
    return Study([ScriptSlot(lineup, tuple(range(len(lineup.teams[0]))), **options)], text)


def last(reports):
    *earlier, report = reports
    assert report.progress == 1 > max((each.progress for each in earlier), default=0)
    return report


def test_a_summary_counts_deaths_places_and_misses_and_names_their_matches():
    study = study_of("if Clock < 1 Basic Up")
    summary = last(summarize_losses(study, 10))
    (cause,), (place,), (cast,) = summary.causes, summary.places, summary.casts
    assert (summary.lost, cause[:3], place[:3]) == (
        tuple(range(10)),
        (Cause.SPELL, "FIREBALL", 10),
        (0, (1, 1), 10),
    )
    assert (cast.spell, cast.hit) == ("FIREBALL", 0) and cast.missed >= 10
    for match, tick, wizard in cause.examples:
        assert study.match(match).forecast().wizards[wizard].died == tick


@pytest.mark.parametrize("basic", ["FIREBALL", "SNIPE", "CLEAVE"])
def test_each_cast_is_a_hit_or_a_miss(basic):
    script = f"Basic: {basic} Memory: n if True Basic Right if BasicReady and n = 0 Basic Left and Set n to 1"
    scene = Scene("AB", traits={"B": {"health": 1000, "footing": 9}}, A=script).until(400)
    hits = [has_hit for _, has_hit in casts_in(scene.history, scene.match.spellbook)]
    assert len(hits) == len(scene.events(EventKind.CAST, "A"))
    assert not hits[0] and sum(hits) == len(scene.events(EventKind.HURT, "B")) > 0


def test_a_planted_block_is_blamed_most_and_its_mistakes_can_be_shown():
    study = study_of("if BasicReaches Aim Basic Aim\nif Random < 85 Do Nothing\nif Bleeding Move Inward")
    report = last(blame_lines(study, matches=6))
    worst = report.lines[0]
    assert worst.line == 2
    assert (Verb.BASIC, Direction.RIGHT) in [mistake.better for mistake in worst.mistakes]
    assert worst.gain_without.low > 0.2
    assert with_better_action(study.match(worst.mistakes[0].match), worst.mistakes[0]).overrides
    assert report == last(blame_lines(study, jobs=3, matches=6))


def test_probes_say_what_the_script_itself_saw_whatever_it_stops_or_rolls():
    script = "if ENEMY within 3 Move Away and Stop\nif Random < 60 Move Toward and Stop"
    match = Scene(
        "######## #A.....# #.....B# #a.....# ########", A=script, a=script, B="if True Move Random"
    ).match
    vocabulary, decisions = vocabulary_for([match.lineup]), decisions_of(match, 0)
    near = list(map(condition_text, vocabulary.tests)).index("ENEMY within 3")
    cast = list(map(node_text, vocabulary.actions)).index("Ultimate Aim")
    read = readings(match, 0, vocabulary, [each.tick for each in decisions])
    assert [each.held[near] for each in read] == [each.line == 1 for each in decisions]
    assert {each.held[near] for each in read} == {True, False}
    assert read[0].choices[cast] is None and read[-1].choices[cast][0] is Verb.ULTIMATE


@pytest.mark.parametrize(
    ("stopped_at", "added"),
    [
        (None, "Add `if DANGER Here Move Safe` after line 1"),
        (0, "Add `if DANGER Here Move Safe and Stop` before line 1"),
    ],
)
def test_edits_use_the_test_that_tells_mistakes_from_sound_decisions(stopped_at, added):
    words = parse("if Bleeding Move Safe if DANGER Here Move Safe").blocks
    vocabulary = Vocabulary([each.condition for each in words], [words[0].actions[0]])
    samples = [
        Sample(None, Verb.MOVE, BlockPath((0,)), 0, stopped_at, [bleeding, danger], [gain], gain / 2)
        for bleeding in (False, True)
        for danger, gain in [(False, -1), (True, 1)] * 10
    ]
    edits = sorted(
        proposals_from(parse("if True Move Toward"), samples, vocabulary), key=lambda each: -each.promise
    )
    assert edits[0].about == added
    guard = next(each for each in edits if each.about.startswith("Run"))
    assert guard.script == parse("if not DANGER Here Move Toward")


def test_a_lesson_keeps_the_authors_text_and_gains_what_it_says():
    text = "# Mine.\nif Bleeding   Move Inward  # It hurts.\n\n# Now and then.\nif Random < 10\n  Basic Aim\n"
    study = study_of(text)
    offered = last(find_lessons(study)).lessons
    assert offered[0].gain.value > 0.4
    assert "# Mine.\nif Bleeding   Move Inward  # It hurts.\n" in offered[0].script
    for lesson in offered:
        series = [
            MatchSeries(study.slots[0].lineup_with(parse(each)), 99, 2000) for each in (text, lesson.script)
        ]
        before, after = play(series)
        assert lesson.gain.value == pytest.approx(after.score(0) - before.score(0), abs=0.05)
    assert offered == last(find_lessons(study, jobs=3)).lessons


def test_a_script_that_always_wins_gets_no_lesson():
    assert last(find_lessons(study_of("if True Basic Aim"))).lessons == ()


def test_a_lesson_for_a_team_file_edits_the_member_who_can_use_it():
    text = "Wizard: free\nif Bleeding Move Inward\n\nWizard: walled\nif Bleeding Move Inward\n"
    study = study_of(text, "###### #A..B# ###### #a#... ###...", "if Clock > 1 Basic Left")
    free, walled = parse(last(find_lessons(study)).lessons[0].script).members
    assert (len(free.blocks), walled) == (2, parse(text).members[1])


def test_a_locked_loadout_is_played_but_not_written_into_the_lesson():
    study = study_of("Basic: CLEAVE\n", locked=True)
    best = last(find_lessons(study)).lessons[0]
    assert best.gain.value > 0.9 and replace(parse(best.script), blocks=()) == parse("Basic: CLEAVE")


def test_only_an_empty_place_is_offered_a_passive():
    def offered(text):
        return {each.script.loadout.passives for each in added_passives(parse(text), bundled_spellbook())}

    first, second, *others = (name for name in PASSIVES if name != "NONE")
    assert offered(f"Passive1: {first}") == {(first, name) for name in (second, *others)}
    assert offered(f"Passive1: {first}\nPassive2: {second}") == set()
