"""Plays matches without a window, for `waizards match`."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waizards.cli.options import (
    MOST_MATCHES,
    AsJson,
    Jobs,
    LevelName,
    OneSide,
    Seconds,
    Seed,
    TeamSize,
    path_option,
)
from waizards.cli.output import (
    percent_range,
    print_changed_rules,
    print_json,
    print_lines,
    print_table,
    print_warning,
    progress_bar,
)
from waizards.errors import BadInput, counted
from waizards.levels.file_format import load_level
from waizards.storage.library import FIRST_LEVEL, LEVELS, SCRIPTS

if TYPE_CHECKING:
    from waizards.sim.batch import MatchSeries, SeriesResult
    from waizards.sim.lineup import Lineup
    from waizards.sim.match import Match

MATCHES_AT_ONCE = 10_000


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
    as_json: AsJson = False,
) -> None:
    """Play matches without a window, and print win rates.

    One script fills the level, every wizard for itself. Several scripts are a team each, and two
    change sides after half of the matches.
    """
    from waizards.analysis.coach.coached_play import play_coached
    from waizards.cli.batch_runner import load_engine
    from waizards.sim.batch import MatchSeries
    from waizards.sim.replays.file_format import REPLAY_FORMAT, save_replay
    from waizards.sim.replays.file_format import record as record_match
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import rules_notice

    lineup, names = load_lineup(scripts, level, team_size, seconds)
    series = MatchSeries(lineup, chosen_seed(seed), matches)
    parts = [series] if one_side else from_both_sides(series)

    def match_of(number: int) -> Match:
        match = numbered_match(parts, number)
        return play_coached(match) if coached else match

    if record:
        REPLAY_FORMAT.check_replaceable(record)
        load_engine()
        save_replay(record, record_match(match_of(0)))
    if trace:
        if seed is None:
            typer.echo(f"seed {series.seed}", err=True)
        if notice := rules_notice(lineup.rules.spellbook):
            typer.echo(notice, err=True)
        load_engine()
        _trace(match_of, matches)
    else:
        result, elapsed = _play_singly(match_of, matches, jobs) if coached else _play(parts, jobs)
        _report(series, names, result, elapsed, as_json)


def load_lineup(
    scripts: list[str], level: str, team_size: int | None, seconds: float | None
) -> tuple[Lineup, list[str]]:
    """Return the line-up that the options ask for and the scripts' names, and print their warnings."""
    from waizards.script.tooling.warnings import warnings_for
    from waizards.sim.lineup import Rules, line_up, load_fighters

    if seconds is not None and not seconds > 0:
        raise BadInput(f"--seconds must be above 0, not {seconds:g}")
    paths = [SCRIPTS.find(script) for script in scripts]
    fighters = load_fighters(paths)
    lineup = line_up(load_level(LEVELS.find(level)), fighters, team_size, Rules(seconds=seconds))
    for path, fighter in dict(zip(paths, fighters, strict=True)).items():
        for warning in warnings_for(fighter.script, str(path)):
            print_warning(warning)
    return lineup, [fighter.name for fighter in fighters]


def numbered_match(parts: list[MatchSeries], number: int) -> Match:
    """Return the match of that number, from whichever part has it."""
    from waizards.sim.match import Match

    series = next(each for each in parts if number < each.first + each.matches)
    return Match(series.lineup, series.seed, number)


def from_both_sides(series: MatchSeries) -> list[MatchSeries]:
    """Split a series, so that two teams play its second half from each other's spawns."""
    from waizards.sim.script_slot import ScriptSlot

    _, swapped = ScriptSlot(series.lineup).both_sides()
    half = (series.matches + 1) // 2
    second = replace(series, lineup=swapped.lineup, first=half, matches=series.matches - half)
    return [replace(series, matches=half), second]


def _play(parts: list[MatchSeries], jobs: int | None) -> tuple[SeriesResult, float]:
    """Play every part, and return the joined result and the seconds that it took."""
    from waizards.cli.batch_runner import threaded_play
    from waizards.sim.batch import join

    results = []
    portions = [
        replace(series, first=series.first + done, matches=min(MATCHES_AT_ONCE, series.matches - done))
        for series in parts
        for done in range(0, series.matches, MATCHES_AT_ONCE)
    ]
    with threaded_play(jobs, sum(series.matches for series in parts)) as play:
        start = time.perf_counter()
        for portion in portions:
            [result] = play([portion])
            # Each wizard's own result is not reported, and would take most of a long run's memory.
            results.append(replace(result, wizard_results=result.wizard_results[:0].copy()))
        return join(results), time.perf_counter() - start


def _play_singly(
    match_of: Callable[[int], Match], matches: int, jobs: int | None
) -> tuple[SeriesResult, float]:
    """Do as `_play` does, for matches that `match_of` plays to their end."""
    from waizards.cli.batch_runner import load_engine
    from waizards.jobs.executors import in_order, threads
    from waizards.sim.batch import join

    load_engine()
    results, start = [], time.perf_counter()
    with threads(jobs) as pool, progress_bar("Playing", matches) as advance:
        for result in in_order(pool, lambda number: match_of(number).result(), range(matches)):
            results.append(result)
            advance(1)
    return join(results), time.perf_counter() - start


def _trace(match_of: Callable[[int], Match], matches: int) -> None:
    keys = ("tick", "wizard", "team", "tile", "health", "mana", "blocks", "action")
    for number in range(matches):
        which = {"match": number} if matches > 1 else {}
        played = match_of(number).fresh_copy()
        for decision in played.trace():
            line = which | {key: getattr(decision, key) for key in keys}
            member = played.fighter(decision.wizard).script.name
            print_json({**line, "member": member} if member else line)


def _report(
    series: MatchSeries, names: list[str], result: SeriesResult, elapsed: float, as_json: bool
) -> None:
    from waizards.analysis.statistics import win_rate
    from waizards.sim.frames import TICKS_PER_SECOND, winning_score
    from waizards.sim.team_sizes import teams_text
    from waizards.spellbook.differences import changed_rules

    teams, level, book = series.lineup.teams, series.lineup.level, series.lineup.rules.spellbook
    alone = len(names) == 1
    wins = [series.matches - result.draws] if alone else [result.wins(team) for team in range(len(names))]
    rates = [win_rate(count, series.matches) for count in [*wins, result.draws]]
    survivors, length = float(result.survivors.mean()), float(result.ticks.mean()) / TICKS_PER_SECOND
    mode = series.lineup.mode
    scores = result.scores.mean(axis=0).tolist() if mode.is_scored else [0.0] * len(names)
    if as_json:
        print_json(
            {
                "scripts": names,
                "level": level.name,
                "mode": mode.name.lower(),
                "seed": series.seed,
                "team_size": len(teams[0]),
                "team_sizes": list(map(len, teams)),
                "matches": series.matches,
                "wins": wins,
                "draws": result.draws,
                "intervals": [[rate.low, rate.high] for rate in rates[:-1]],
                "mean_scores": scores,
                "mean_survivors": survivors,
                "mean_seconds": length,
                "wizard_seconds": result.wizard_seconds,
                "elapsed_seconds": elapsed,
                "digest": result.digest,
                "changed_rules": changed_rules(book),
            }
        )
        return
    sides = teams_text(series.lineup)
    print_lines(
        f"{counted(series.matches, 'match', 'matches')} on {level.name}, {sides}, seed {series.seed}", ""
    )
    rows = [
        [name, f"{count:,}", f"{rate.value:.1%}", percent_range(rate.low, rate.high)]
        for name, count, rate in zip([*names, "(draws)"], [*wins, result.draws], rates, strict=True)
    ]
    print_table(["script", "wins", "rate", "95% interval"], rows)
    print_lines("", f"On average {length:.1f} s and {survivors:.1f} survivors. Played in {elapsed:.2f} s.")
    if mode.is_scored:
        goal = winning_score(mode, len(level.objectives(mode)))
        means = f"{scores[0]:.1f} to {scores[1]:.1f}"
        print_lines(f"Mode: {mode.name.lower()}, first to {goal}. The mean score was {means}.")
    elif level.objectives_text:
        print_lines(f"Mode: elimination. It takes exactly two teams to play for {level.objectives_text}.")
    print_changed_rules(book)
