"""Says where matches were lost, and what to write instead."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypedDict, TypeVar

from waizards.analysis.coach.blame import LineCost, blame_lines
from waizards.analysis.coach.lessons import find_lessons
from waizards.analysis.coach.losses import LossSummary, summarize_losses
from waizards.analysis.coach.mistakes import MatchMistake, match_mistakes
from waizards.analysis.coach.study import Study
from waizards.api.arguments import USUAL_COACHED_MATCHES, PathLike, job_count, whole_number
from waizards.api.feedback import PROGRAM_FEEDBACK, Feedback
from waizards.api.match_plan import plan_matches
from waizards.api.recordings import Recording, load_replay
from waizards.api.results import Result, unless_empty
from waizards.api.sources import LevelLike, ScriptLike
from waizards.errors import BadInput, counted
from waizards.script.syntax.printer import source_text
from waizards.sim.decision_trace import choice_text
from waizards.sim.frames import TICKS_PER_SECOND
from waizards.sim.script_slot import ScriptSlot
from waizards.sim.team_sizes import teams_text
from waizards.spellbook.differences import rules_notice
from waizards.storage.library import FIRST_LEVEL

MOST_LISTED = 6  # Under each heading of the text.


class _Progressing(Protocol):
    @property
    def progress(self) -> float: ...


Report = TypeVar("Report", bound=_Progressing)


class MistakeEntry(TypedDict):
    match: int
    tick: int
    wizard: int
    line: int | None
    action: str
    better: str
    chance: float
    better_chance: float


class LessonEntry(TypedDict):
    about: str
    gain: float
    script: str


@dataclass(frozen=True)
class CoachResult(Result):
    """This is what the coach found: mistakes, worst first, and edits, best first. A replay gets no edits."""

    mistakes: list[MistakeEntry]
    lessons: list[LessonEntry]
    _lines: list[str] = field(repr=False)
    _rules_notice: str = field(repr=False)

    def _summary(self) -> list[str]:
        return [*self._lines, *unless_empty(self._rules_notice)]


def coach(
    script: ScriptLike,
    opponent: ScriptLike,
    *,
    level: LevelLike = FIRST_LEVEL,
    team_size: int | None = None,
    matches: int = USUAL_COACHED_MATCHES,
    seed: int | None = None,
    seconds: float | None = None,
    one_side: bool = False,
    jobs: int | None = None,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> CoachResult:
    """Find a script's worst mistakes by looking ahead, and edits that make it win more."""
    jobs = job_count(jobs)
    plan = plan_matches(
        (script, opponent), _feedback, level=level, team_size=team_size, seed=seed, seconds=seconds,
        matches=matches, one_side=one_side,
    )  # fmt: skip
    lineup, slot = plan.lineup, ScriptSlot.for_whole_team(plan.lineup)
    study = Study([slot], source_text(slot.fighter.script), plan.seed, one_side)
    _feedback.load_engine()
    blame = _last(_feedback, "Looking ahead", blame_lines(study, jobs, plan.matches, plan.match))
    lessons = _last(_feedback, "Trying edits", find_lessons(study, jobs)).lessons
    lines = [
        f"{' against '.join(plan.names)} on {lineup.level.name}, {teams_text(lineup)}, seed {plan.seed}",
        *_loss_lines(_last(_feedback, "Counting losses", summarize_losses(study))),
        *_section("Costliest lines", [_cost_text(cost) for cost in blame.lines], "None stands out."),
        *_mistake_lines(blame.mistakes, plan.matches > 1),
        *_section(
            "Lessons", [lesson.text for lesson in lessons], "No edit that was tried gains beyond noise."
        ),
    ]
    edits = [LessonEntry(about=each.about, gain=each.gain.value, script=each.script) for each in lessons]
    return CoachResult(_entries(blame.mistakes), edits, lines, rules_notice(study.spellbook))


def coach_replay(
    replay: PathLike | Recording,
    *,
    team: int = 0,
    jobs: int | None = None,
    _feedback: Feedback = PROGRAM_FEEDBACK,
) -> CoachResult:
    """Find the worst mistakes of one team in a recorded match."""
    team, jobs = whole_number("team", team, 0), job_count(jobs)
    recording = replay if isinstance(replay, Recording) else load_replay(replay)
    _feedback.load_engine()
    try:
        match = recording._replay.match()
    except BadInput as error:
        raise BadInput(f"{recording._source}: cannot be coached: {error}") from error
    mistakes = _last(_feedback, "Looking ahead", match_mistakes(match, team, jobs)).mistakes
    heading = f"{match.lineup.teams[team][0].name}, team {team} of {recording._source}"
    lines = [heading, *_mistake_lines(mistakes, False)]
    return CoachResult(_entries(mistakes), [], lines, rules_notice(match.spellbook))


def _last(feedback: Feedback, label: str, reports: Iterator[Report]) -> Report:
    """Run a search to its end, showing its progress, and return its last report."""
    shown = 0
    with feedback.progress(label, 100) as advance:
        for report in reports:
            advance(round(100 * report.progress) - shown)
            shown = round(100 * report.progress)
    return report


def _entries(mistakes: Sequence[MatchMistake]) -> list[MistakeEntry]:
    return [
        MistakeEntry(
            match=each.match,
            tick=each.tick,
            wizard=each.wizard,
            line=each.line,
            action=choice_text(each.action),
            better=choice_text(each.better),
            chance=each.chance,
            better_chance=each.better_chance,
        )
        for each in mistakes
        if not each.within_noise
    ]


def _section(heading: str, lines: Sequence[str], otherwise: str) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines[:MOST_LISTED] or [otherwise])]


def _mistake_lines(mistakes: Sequence[MatchMistake], several: bool) -> list[str]:
    lines = [
        f"Match {each.match}, " * several
        + f"{each.tick / TICKS_PER_SECOND:.1f} s, wizard {each.wizard}. {each.text}"
        for each in mistakes
    ]
    return _section("Worst mistakes", lines, "No single action would have given a better chance.")


def _loss_lines(summary: LossSummary) -> list[str]:
    deaths = [f"{each.deaths:,} by {each.spell or each.cause.name.lower()}" for each in summary.causes]
    casts = [f"{each.spell}: {each.hit:,} hit, {each.missed:,} missed" for each in summary.casts]
    return [
        *_section(
            f"Deaths in {summary.matches} matches, of which it lost {len(summary.lost)}", deaths, "None."
        ),
        *_section("Casts", casts, "None."),
    ]


def _cost_text(cost: LineCost) -> str:
    parts = [counted(len(cost.mistakes), "mistake")] if cost.mistakes else []
    if cost.gain_without:
        parts.insert(0, f"the script wins {100 * cost.gain_without.value:.1f} points more without it")
    return f"Line {cost.line}: {'; '.join(parts)}."
