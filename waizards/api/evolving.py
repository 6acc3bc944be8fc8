"""Breeds scripts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf

from waizards.api.arguments import (
    USUAL_MINUTES,
    BadArgument,
    PathLike,
    job_count,
    one_or_more,
    optional_duration,
    optional_whole_number,
    path_of,
    text_of,
)
from waizards.api.feedback import PROGRAM_FEEDBACK, Feedback
from waizards.api.results import Result, unless_empty
from waizards.api.sources import LevelLike, ScriptLike, fighters_of, level_of
from waizards.campaign.practice_battles import training_battles
from waizards.evolution import runner
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import FixedUnit, RunPlan, make_plan, unit_plan
from waizards.jobs.executors import main_script_hidden
from waizards.script.syntax.walking import block_count
from waizards.sim.seeds import chosen_seed
from waizards.spellbook.differences import changed_rules

Levels = LevelLike | Iterable[LevelLike] | None
Scripts = ScriptLike | Iterable[ScriptLike] | None


@dataclass(frozen=True)
class EvolutionResult(Result):
    """This is how far a run has got. `champion` is the path of its best script."""

    champion: str
    seed: int
    generations: int
    crowned: int
    strength: float
    blocks: int
    team_size: int | None
    elapsed_seconds: float
    levels: list[str]
    changed_rules: list[str]
    kept_edits: list[str]
    _champion_text: str = field(repr=False)
    _rules_notice: str = field(repr=False)

    def _summary(self) -> list[str]:
        saved = f"Saved as {self.champion}"
        return [*self._champion_text.splitlines(), "", saved, *unless_empty(self._rules_notice)]


def evolve(
    out: PathLike,
    *,
    generations: int | None = None,
    minutes: float | None = None,
    levels: Levels = None,
    starts: Scripts = None,
    against: Scripts = None,
    team_size: int | None = None,
    max_blocks: int | None = None,
    unit: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    jobs: int | None = None,
    cluster: str | None = None,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> EvolutionResult:
    """Breed scripts in the folder `out`, as `waizards evolve` does. Every generation is saved there."""
    folder = RunFolder(path_of("out", out))
    generations, minutes = (
        optional_whole_number("generations", generations, 1),
        optional_duration("minutes", minutes),
    )
    seconds = 60 * (minutes or (inf if generations else USUAL_MINUTES))
    address = None if cluster is None else text_of("cluster", cluster)
    limits = runner.RunLimits(generations or inf, seconds, job_count(jobs), address)
    arguments = {"seed": seed, "unit": unit, "levels": levels, "starts": starts, "against": against}
    arguments |= {"team_size": team_size, "max_blocks": max_blocks}
    given = [name for name, value in arguments.items() if value is not None]
    plan = _plan(seed, unit, levels, starts, against, team_size, max_blocks) if given or not resume else None
    if resume:
        saved = folder.open().plan
        for name in given:  # The first call may be repeated with `resume`, but a plan cannot change.
            part = "most_blocks" if name == "max_blocks" else name
            if getattr(saved, part) != getattr(plan, part):
                raise BadArgument(f"the run was started with a different `{name}`; leave it out to resume")
    if cluster is None:
        _feedback.load_engine()
    with main_script_hidden(), _feedback.generations() as show:
        for progress in runner.evolve(folder, None if resume else plan, limits):
            show(progress)
    return _result(progress)


def _plan(
    seed: int | None,
    unit: str | None,
    levels: Levels,
    starts: Scripts,
    against: Scripts,
    team_size: int | None,
    max_blocks: int | None,
) -> RunPlan:
    seed = chosen_seed(optional_whole_number("seed", seed))
    team_size = optional_whole_number("team_size", team_size, 1) or 0
    most_blocks = optional_whole_number("max_blocks", max_blocks, 1) or 0
    loaded_levels = [level_of(level, "levels") for level in one_or_more(levels)]
    first, rivals = fighters_of(one_or_more(starts), "starts"), fighters_of(one_or_more(against), "against")
    if unit is None:
        return make_plan(seed, loaded_levels, first, rivals, team_size=team_size, most_blocks=most_blocks)
    if team_size:
        raise BadArgument("a unit trains in the campaign's own teams; leave out `team_size`")
    if loaded_levels:
        raise BadArgument("a unit trains on the campaign's own levels; leave out `levels`")
    return unit_plan(
        seed, FixedUnit(*training_battles(text_of("unit", unit), seed)), first, rivals, most_blocks
    )


def _result(progress: runner.RunProgress) -> EvolutionResult:
    last, best, plan = progress.history[-1], progress.best, progress.plan
    assert best
    return EvolutionResult(
        champion=str(progress.folder.champion),
        seed=plan.seed,
        generations=last.generation,
        crowned=best.crowned,
        strength=round(best.fair_strength, 4),
        blocks=block_count(best.script),
        team_size=plan.team_size or None,
        elapsed_seconds=last.seconds,
        levels=[level.name for level in plan.levels],
        changed_rules=changed_rules(plan.rules.spellbook),
        kept_edits=list(map(str, progress.edits)),
        _champion_text=progress.champion,
        _rules_notice=plan.rules_notice,
    )
