"""Says where matches were lost and what to write instead, for `waizards coach`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Protocol, TypeVar

import typer

from waizards.cli.match import from_both_sides, load_lineup, numbered_match
from waizards.cli.options import MOST_MATCHES, AsJson, Jobs, LevelName, OneSide, Seconds, Seed, TeamSize
from waizards.cli.output import print_changed_rules, print_json, print_lines, progress_bar
from waizards.errors import BadInput, counted
from waizards.storage.library import FIRST_LEVEL

if TYPE_CHECKING:
    from waizards.analysis.coach.blame import LineCost
    from waizards.analysis.coach.lessons import Lesson
    from waizards.analysis.coach.losses import LossSummary
    from waizards.analysis.coach.mistakes import Misstep
    from waizards.sim.batch import MatchSeries
    from waizards.spellbook.book import Spellbook

USUAL_MATCHES = 40
MOST_LISTED = 6  # Under each heading of the text.


class _Progressing(Protocol):
    @property
    def progress(self) -> float: ...


Report = TypeVar("Report", bound=_Progressing)


def coach(
    scripts: Annotated[
        list[str] | None, typer.Argument(metavar="SCRIPT OPPONENT", help="Two scripts: paths or names.")
    ] = None,
    level: LevelName = FIRST_LEVEL,
    seed: Seed = None,
    team_size: TeamSize = None,
    matches: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_MATCHES, help="How many to search for mistakes.")
    ] = USUAL_MATCHES,
    seconds: Seconds = None,
    jobs: Jobs = None,
    one_side: OneSide = False,
    replay: Annotated[
        str | None, typer.Option(metavar="FILE", help="Find the mistakes in a recorded match instead.")
    ] = None,
    team: Annotated[
        int | None, typer.Option(metavar="T", min=0, help="The replay's team, from 0. The first if left out.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find a script's worst mistakes by looking ahead, and edits that make it win more."""
    from waizards.sim.batch import MatchSeries
    from waizards.sim.seeds import chosen_seed

    if replay is not None:
        options = level, seed, team_size, matches, seconds, one_side
        if scripts or options != (FIRST_LEVEL, None, None, USUAL_MATCHES, None, False):
            raise BadInput("a replay has its own scripts and settings; give it only --team, --jobs or --json")
        _coach_replay(replay, team or 0, jobs, as_json)
        return
    if not scripts or len(scripts) != 2:
        raise BadInput("give a script and its opponent, or --replay FILE")
    if team is not None:
        raise BadInput("--team goes with --replay; otherwise the first script is the one that is coached")
    series = MatchSeries(load_lineup(scripts, level, team_size, seconds)[0], chosen_seed(seed), matches)
    if as_json and seed is None:
        typer.echo(f"seed {series.seed}", err=True)
    _coach_script(series, one_side, jobs, as_json)


def _coach_replay(file: str, team: int, jobs: int | None, as_json: bool) -> None:
    from waizards.analysis.coach.mistakes import match_mistakes
    from waizards.cli.batch_runner import load_engine
    from waizards.sim.replays.file_format import load_replay
    from waizards.sim.replays.saved_replays import REPLAYS

    path = REPLAYS.find(file)
    replay = load_replay(path)
    load_engine()
    try:
        match = replay.match()
    except BadInput as error:
        raise BadInput(f"{path}: cannot be coached: {error}") from error
    mistakes = _last("Looking ahead", match_mistakes(match, team, jobs)).mistakes
    if as_json:
        _print_as_json(match.spellbook, mistakes)
        return
    print_lines(
        f"{match.lineup.teams[team][0].name}, team {team} of {path}", *_mistake_lines(mistakes, False)
    )
    print_changed_rules(match.spellbook)


def _coach_script(series: MatchSeries, one_side: bool, jobs: int | None, as_json: bool) -> None:
    from waizards.analysis.coach.blame import blame_lines
    from waizards.analysis.coach.lessons import find_lessons
    from waizards.analysis.coach.losses import summarize_losses
    from waizards.analysis.coach.study import Study
    from waizards.cli.batch_runner import load_engine
    from waizards.script.syntax.printer import source_text
    from waizards.sim.script_slot import ScriptSlot
    from waizards.sim.team_sizes import teams_text

    lineup = series.lineup
    own, rivals = lineup.teams
    slot = ScriptSlot(lineup, tuple(range(len(own))))
    study = Study([slot], source_text(own[0].script), series.seed, one_side)
    match_of = partial(numbered_match, [series] if one_side else from_both_sides(series))
    load_engine()
    blame = _last("Looking ahead", blame_lines(study, jobs, series.matches, match_of))
    lessons = _last("Trying edits", find_lessons(study, jobs)).lessons
    if as_json:
        _print_as_json(study.spellbook, blame.mistakes, lessons)
        return
    names = f"{own[0].name} against {rivals[0].name}"
    print_lines(
        f"{names} on {lineup.level.name}, {teams_text(lineup)}, seed {series.seed}",
        *_loss_lines(_last("Counting losses", summarize_losses(study))),
        *_section("Costliest lines", [_cost_text(cost) for cost in blame.lines], "None stands out."),
        *_mistake_lines(blame.mistakes, series.matches > 1),
        *_section(
            "Lessons", [lesson.text for lesson in lessons], "No edit that was tried gains beyond noise."
        ),
    )
    print_changed_rules(study.spellbook)


def _last(label: str, reports: Iterator[Report]) -> Report:
    """Run a search to its end under a progress bar, and return its last report."""
    shown = 0
    with progress_bar(label, 100) as advance:
        for report in reports:
            advance(round(100 * report.progress) - shown)
            shown = round(100 * report.progress)
    return report


def _print_as_json(
    book: Spellbook, mistakes: Sequence[Misstep], lessons: Sequence[Lesson] | None = None
) -> None:
    from waizards.sim.decision_trace import choice_text
    from waizards.spellbook.differences import rules_notice

    if notice := rules_notice(book):
        typer.echo(notice, err=True)
    report: dict[str, object] = {}
    report["mistakes"] = [
        {key: getattr(each, key) for key in ("match", "tick", "wizard", "line")}
        | {"action": choice_text(each.action), "better": choice_text(each.better)}
        | {"chance": each.chance, "better_chance": each.better_chance}
        for each in mistakes
        if not each.within_noise
    ]
    if lessons is not None:
        report["lessons"] = [
            {"about": each.about, "gain": each.gain.value, "script": each.script} for each in lessons
        ]
    print_json(report)


def _section(heading: str, lines: Sequence[str], otherwise: str) -> list[str]:
    return ["", heading, *(f"  {line}" for line in lines[:MOST_LISTED] or [otherwise])]


def _mistake_lines(mistakes: Sequence[Misstep], several: bool) -> list[str]:
    from waizards.sim.frames import TICKS_PER_SECOND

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
