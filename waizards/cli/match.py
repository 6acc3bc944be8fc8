"""Plays matches without a window, for `waizards match`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import waizards
from waizards.api.arguments import MOST_MATCHES
from waizards.cli.options import AsJson, Jobs, LevelName, OneSide, Seconds, Seed, TeamSize, path_option
from waizards.cli.output import print_json, print_result
from waizards.errors import BadInput
from waizards.storage.library import FIRST_LEVEL

if TYPE_CHECKING:
    from waizards.api.match_plan import MatchPlan


def match(
    scripts: Annotated[list[str], typer.Argument(metavar="SCRIPT", help="Scripts: paths or names.")],
    level: LevelName = FIRST_LEVEL,
    seed: Seed = None,
    team_size: TeamSize = None,
    matches: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_MATCHES, help="How many to play.")] = 1,
    seconds: Seconds = None,
    jobs: Jobs = None,
    one_side: OneSide = False,
    coached: Annotated[
        bool, typer.Option("--coached", help="Let look-ahead overrule the first script's team.")
    ] = False,
    trace: Annotated[
        bool, typer.Option("--trace", help="Print a JSON line for each decision instead.")
    ] = False,
    record: Annotated[Path | None, path_option("FILE", "Save the first match as a replay.")] = None,
    csv: Annotated[Path | None, path_option("FILE", "Save a row for each wizard in each match.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play matches without a window, and print win rates.

    One script fills the level, every wizard for itself. Several scripts are a team each, and two
    change sides after half of the matches.
    """
    from waizards.api.match_plan import plan_matches
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.sim.replays.file_format import REPLAY_FORMAT
    from waizards.sim.seeds import chosen_seed

    if csv and (trace or csv == record):
        raise BadInput("--csv needs a file of its own, and does not go with --trace")
    if csv:
        waizards.PlayResult.check_csv_path(csv)
    feedback = TerminalFeedback()
    shared: dict[str, Any] = {"level": level, "team_size": team_size, "seconds": seconds, "coached": coached}
    shared["seed"] = chosen_seed(seed)
    if record:
        REPLAY_FORMAT.check_replaceable(record)
        waizards.record(*scripts, **shared, _feedback=feedback).save(record)
    if trace:
        plan = plan_matches(scripts, feedback, **shared, matches=matches, one_side=one_side)
        if seed is None:
            typer.echo(f"seed {plan.seed}", err=True)
        feedback.load_engine()
        _trace(plan)
        return
    result = waizards.play(
        *scripts, **shared, matches=matches, one_side=one_side, jobs=jobs, _feedback=feedback
    )
    print_result(result, as_json)
    if csv:
        result.save_csv(csv)


def _trace(plan: MatchPlan) -> None:
    from waizards.spellbook.differences import rules_notice

    if notice := rules_notice(plan.lineup.rules.spellbook):
        typer.echo(notice, err=True)
    keys = ("tick", "wizard", "team", "tile", "health", "mana", "blocks", "action")
    for number in range(plan.matches):
        which = {"match": number} if plan.matches > 1 else {}
        played = plan.match(number).fresh_copy()
        for decision in played.trace():
            line = which | {key: getattr(decision, key) for key in keys}
            member = played.fighter(decision.wizard).script.name
            print_json({**line, "member": member} if member else line)
