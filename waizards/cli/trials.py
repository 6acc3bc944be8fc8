"""Lists the trials or grades a script on one, for `waizards trials`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from waizards.api.results import print_table
from waizards.cli.options import AsJson
from waizards.cli.output import print_error, print_json, print_lines
from waizards.errors import BadInput, counted
from waizards.storage.files import read_text
from waizards.storage.library import SCRIPTS

if TYPE_CHECKING:
    from waizards.trials.trial import Trial


def trials(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="A trial's name or number.")] = None,
    script: Annotated[str | None, typer.Argument(metavar="[SCRIPT]", help="The script to grade.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the trials, read one, or grade a script on one.

    Exits with 0 if the script passes and with 1 if it does not. A pass counts in the window too.
    """
    from waizards.trials.trial import all_trials, find_trial

    if name is None:
        _list(all_trials(), as_json)
    elif script is None:
        _describe(find_trial(name), as_json)
    else:
        _grade(find_trial(name), script, as_json)


def _stars(trial: Trial) -> int:
    from waizards.trials.saved_solutions import best_solution, stars_for

    try:
        return stars_for(trial, best_solution(trial))
    except BadInput as error:
        print_error(error)
        return 0


def _entry(trial: Trial, stars: int) -> dict[str, object]:
    about = {"name": trial.name, "title": trial.title, "chapter": trial.chapter.value, "idea": trial.idea}
    return about | {"passed": stars > 0, "stars": stars}


def _list(listed: tuple[Trial, ...], as_json: bool) -> None:
    from waizards.trials.saved_solutions import highest_rung
    from waizards.trials.trial import Chapter, number_of, trials_in

    stars = {trial.name: _stars(trial) for trial in listed}
    if as_json:
        print_json({"trials": [_entry(trial, stars[trial.name]) for trial in listed]})
        return
    for chapter in Chapter:
        is_ladder = chapter is Chapter.LADDER
        rows = [
            (
                f"{listed.index(trial) + 1:2} {trial.name}",
                f"rung {number_of(trial)}" if is_ladder else trial.idea,
                str(stars[trial.name] or "-"),
            )
            for trial in trials_in(chapter)
        ]
        print_table((chapter.heading, "" if is_ladder else "teaches", "stars"), rows)
        print_lines("")
    rung = highest_rung(stars)
    print_lines(
        f"Your highest rung: {number_of(rung)}, {rung.title}." if rung else "You have passed no rung yet."
    )


def _describe(trial: Trial, as_json: bool) -> None:
    from waizards.trials.grading import rule_sentences

    if as_json:
        texts = {
            "goal": trial.goal_text,
            "lesson": trial.lesson,
            "hint": trial.hint,
            "starter": trial.starter,
        }
        print_json({"trials": [_entry(trial, _stars(trial)) | texts]})
        return
    print_lines(trial.title, "", *trial.lesson.splitlines(), "")
    print_lines(f"Goal: {trial.goal_text}.", *rule_sentences(trial), "")
    print_lines("Start from:", *(f"    {line}" for line in trial.starter.splitlines()))


def _grade(trial: Trial, script: str, as_json: bool) -> None:
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.trials.grading import grade
    from waizards.trials.saved_solutions import Solution, save_if_best
    from waizards.trials.setup import read_script

    path = SCRIPTS.find(script)
    text = read_text(path)
    read_script(text, str(path))  # A mistake should not wait for the engine.
    TerminalFeedback().load_engine()
    graded = grade(trial, text)
    if as_json:
        about = {"name": trial.name, "chapter": trial.chapter.value}
        figures = {"met": graded.met, "matches": len(graded.attempts), "needed": trial.needed}
        verdict = {"passed": graded.passed, "stars": graded.stars, "blocks": graded.blocks}
        print_json({"trials": [{**about, **verdict, **figures, "breach": graded.broken_rule}]})
    else:
        verdict_line = f"passed, with {counted(graded.stars, 'star')}" if graded.passed else "not passed"
        print_lines(f"{trial.title}: {verdict_line}", *filter(None, [graded.broken_rule]))
        print_lines(
            f"Met the goal in {graded.met} of {len(graded.attempts)} matches; {trial.needed} are needed."
        )
        print_lines(*(f"{ending.value.capitalize()} in {count}." for ending, count in graded.failures))
        if graded.passed:
            print_lines(trial.stars_text(graded.blocks, graded.met))
    if not graded.passed:
        raise typer.Exit(1)
    try:
        save_if_best(trial, Solution(text, graded.blocks, graded.met))
    except BadInput as error:
        print_error(error, "The pass cannot be kept: ")
