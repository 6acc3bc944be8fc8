"""Defines `waizards evolve`, which breeds scripts."""

from __future__ import annotations

from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from waizards.cli.options import AsJson, Jobs, Seed, path_option
from waizards.cli.output import print_json, print_lines
from waizards.errors import BadInput
from waizards.levels.file_format import load_level
from waizards.storage.library import LEVELS, SCRIPTS

if TYPE_CHECKING:
    from waizards.evolution.run_plan import RunPlan
    from waizards.evolution.runner import RunProgress

USUAL_MINUTES = 1
INTERRUPTED = 130
PLAN_FIELDS = {
    "--seed": "seed",
    "--unit": "unit",
    "--level": "levels",
    "--from": "starts",
    "--against": "against",
    "--team-size": "team_size",
    "--max-blocks": "most_blocks",
}

Names = list[str] | None


def evolve(
    out: Annotated[Path, path_option("DIR", "The run's folder. The best script is DIR/champion.txt.")],
    generations: Annotated[
        int | None, Option(metavar="G", min=1, help="Stop at this generation, counted from the run's start.")
    ] = None,
    minutes: Annotated[
        float | None, Option(metavar="M", help=f"Stop after this long. {USUAL_MINUTES} if neither is given.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    levels: Annotated[Names, Option("--level", metavar="LEVEL", help="Train here. May be repeated.")] = None,
    starts: Annotated[
        Names, Option("--from", metavar="SCRIPT", help="Start from this, not from nothing. May be repeated.")
    ] = None,
    against: Annotated[
        Names, Option(metavar="SCRIPT", help="Train against this too. May be repeated.")
    ] = None,
    unit: Annotated[
        str | None, Option(metavar="NAME", help="Breed a mind for this campaign unit, among team-mates.")
    ] = None,
    team_size: Annotated[
        int | None, Option(metavar="K", min=1, help="Breed whole teams of this size. 1 trains only in duels.")
    ] = None,
    max_blocks: Annotated[
        int | None,
        Option(metavar="N", min=1, help="Cap each wizard's blocks, and with them its tests and actions."),
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run in DIR.")] = False,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="Use this dask scheduler's workers.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Breed scripts.

    They start knowing nothing, and learn by fighting each other.
    """
    from waizards.cli.batch_runner import load_engine
    from waizards.cli.evolve_status import status_line
    from waizards.evolution import runner as evolution
    from waizards.evolution.run_folder import RunFolder

    if minutes is not None and not minutes > 0:
        raise BadInput("--minutes must be more than 0")
    if minutes is None and generations is None:
        minutes = USUAL_MINUTES
    folder = RunFolder(out)
    given = {
        "--seed": seed,
        "--unit": unit,
        "--level": levels,
        "--from": starts,
        "--against": against,
        "--team-size": team_size,
        "--max-blocks": max_blocks,
    }
    options = [option for option in given if given[option] is not None]
    plan = None
    if options or not resume:
        plan = _plan(seed, levels or [], starts or [], against or [], unit, team_size or 0, max_blocks or 0)
    if resume:
        saved = folder.open().plan
        for option in options:  # The first command may be repeated with --resume, but a plan cannot change.
            if getattr(saved, PLAN_FIELDS[option]) != getattr(plan, PLAN_FIELDS[option]):
                raise BadInput(f"the run was started with a different {option}; leave it out to resume")
    if cluster is None:
        load_engine()
    effort = evolution.RunLimits(generations or inf, (minutes or inf) * 60, jobs, cluster)
    try:
        with status_line(as_json) as show:
            for progress in evolution.evolve(folder, None if resume else plan, effort):
                show(progress)
    except KeyboardInterrupt:
        if not as_json and folder.state.exists():
            print_lines(f"Stopped. To go on: waizards evolve --out {out} --resume")
        raise Exit(INTERRUPTED) from None
    if as_json:
        print_json(_json_summary(progress))
    else:
        print_lines("", *progress.champion.splitlines(), "", f"Saved as {folder.champion}")
        if progress.plan.rules_notice:
            print_lines(progress.plan.rules_notice)


def _plan(
    seed: int | None,
    levels: list[str],
    starts: list[str],
    against: list[str],
    unit: str | None,
    team_size: int,
    most_blocks: int,
) -> RunPlan:
    from waizards.campaign.practice_battles import training_battles
    from waizards.evolution.run_plan import FixedUnit, make_plan, unit_plan
    from waizards.sim.lineup import load_fighters
    from waizards.sim.seeds import chosen_seed

    loaded_levels = [load_level(LEVELS.find(level)) for level in levels]
    first, rivals = (load_fighters([SCRIPTS.find(name) for name in names]) for names in (starts, against))
    seed = chosen_seed(seed)
    if unit is None:
        return make_plan(seed, loaded_levels, first, rivals, team_size=team_size, most_blocks=most_blocks)
    if team_size:
        raise BadInput("a unit trains in the campaign's own teams; leave out --team-size")
    if loaded_levels:
        raise BadInput("a unit trains on the campaign's own levels; leave out --level")
    return unit_plan(seed, FixedUnit(*training_battles(unit, seed)), first, rivals, most_blocks)


def _json_summary(progress: RunProgress) -> dict[str, object]:
    from waizards.script.syntax.walking import block_count
    from waizards.spellbook.differences import changed_rules

    last, best = progress.history[-1], progress.best
    assert best
    return {
        "champion": str(progress.folder.champion),
        "seed": progress.plan.seed,
        "generations": last.generation,
        "crowned": best.crowned,
        "strength": round(best.fair_strength, 4),
        "blocks": block_count(best.script),
        "team_size": progress.plan.team_size or None,
        "elapsed_seconds": last.seconds,
        "levels": [level.name for level in progress.plan.levels],
        "changed_rules": changed_rules(progress.plan.rules.spellbook),
        "kept_edits": list(map(str, progress.edits)),
    }
