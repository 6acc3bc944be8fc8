"""`waizards match`: plays matches without a window."""

from __future__ import annotations

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from waizards.cli.options import MOST_MATCHES, AsJson, Jobs, LevelName, Seed, TeamSize, path_option
from waizards.cli.output import percent_range, say, say_json, say_rules, say_table
from waizards.errors import BadInput, counted
from waizards.levels.file_format import load_level
from waizards.storage.library import FIRST_LEVEL, LEVELS, SCRIPTS

if TYPE_CHECKING:
    from waizards.sim.batch import MatchSeries, SeriesResult

MATCHES_AT_ONCE = 10_000


def match(
    scripts: Annotated[list[str], typer.Argument(metavar="SCRIPT", help="Scripts: paths or names.")],
    level: LevelName = FIRST_LEVEL,
    seed: Seed = None,
    team_size: TeamSize = None,
    matches: Annotated[int, typer.Option(metavar="N", min=1, max=MOST_MATCHES, help="How many to play.")] = 1,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Stop each match after this much game time.")
    ] = None,
    jobs: Jobs = None,
    one_side: Annotated[
        bool, typer.Option("--one-side", help="Keep the first script on the first team's spawns.")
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
    from waizards.sim.batch import MatchSeries
    from waizards.sim.lineup import Rules, line_up, load_fighters
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import rules_notice

    if seconds is not None and not seconds > 0:
        raise BadInput(f"--seconds must be above 0, not {seconds:g}")
    fighters = load_fighters([SCRIPTS.find(script) for script in scripts])
    lineup = line_up(load_level(LEVELS.find(level)), fighters, team_size, Rules(seconds=seconds))
    bout = MatchSeries(lineup, chosen_seed(seed), matches)
    if record:
        _record(bout, record)
    bouts = [bout] if one_side else _from_both_sides(bout)
    if trace:
        if seed is None:
            typer.echo(f"seed {bout.seed}", err=True)
        if notice := rules_notice(lineup.rules.spellbook):
            typer.echo(notice, err=True)
        _trace(bouts)
    else:
        outcome, elapsed = _play(bouts, jobs)
        _report(bout, [fighter.name for fighter in fighters], outcome, elapsed, as_json)


def _from_both_sides(bout: MatchSeries) -> list[MatchSeries]:
    """Splits the bout, so that two teams play its second half from each other's spawns."""
    from waizards.sim.script_slot import ScriptSlot

    _, swapped = ScriptSlot(bout.lineup).both_sides()
    half = (bout.matches + 1) // 2
    second = replace(bout, lineup=swapped.lineup, first=half, matches=bout.matches - half)
    return [replace(bout, matches=half), second]


def _play(bouts: list[MatchSeries], jobs: int | None) -> tuple[SeriesResult, float]:
    """The outcome, and the seconds that it took."""
    from waizards.cli.batch_runner import player
    from waizards.sim.batch import join

    outcomes = []
    pieces = [
        replace(bout, first=bout.first + done, matches=min(MATCHES_AT_ONCE, bout.matches - done))
        for bout in bouts
        for done in range(0, bout.matches, MATCHES_AT_ONCE)
    ]
    with player(jobs, sum(bout.matches for bout in bouts)) as play:
        start = time.perf_counter()
        for piece in pieces:
            [outcome] = play([piece])
            # Each wizard's fate goes unreported, and would take most of a long run's memory.
            outcomes.append(replace(outcome, wizard_results=outcome.wizard_results[:0].copy()))
        return join(outcomes), time.perf_counter() - start


def _record(bout: MatchSeries, path: Path) -> None:
    from waizards.cli.batch_runner import load_engine
    from waizards.sim.match import Match
    from waizards.sim.replays.file_format import REPLAY_FORMAT, record, save_replay

    REPLAY_FORMAT.check_replaceable(path)
    load_engine()
    save_replay(path, record(Match(bout.lineup, bout.seed)))


def _trace(bouts: list[MatchSeries]) -> None:
    from waizards.cli.batch_runner import load_engine
    from waizards.sim.match import Match

    load_engine()
    keys = ("tick", "wizard", "team", "tile", "health", "mana", "blocks", "action")
    several = sum(bout.matches for bout in bouts) > 1
    for bout in bouts:
        for number in range(bout.first, bout.first + bout.matches):
            which = {"match": number} if several else {}
            for decision in Match(bout.lineup, bout.seed, number).trace():
                say_json(which | {key: getattr(decision, key) for key in keys})


def _report(
    bout: MatchSeries, names: list[str], outcome: SeriesResult, elapsed: float, as_json: bool
) -> None:
    from waizards.analysis.statistics import win_rate
    from waizards.sim.frames import TICKS_PER_SECOND
    from waizards.spellbook.differences import changed_rules

    teams, level, book = bout.lineup.teams, bout.lineup.level, bout.lineup.rules.spellbook
    alone = len(names) == 1
    wins = [bout.matches - outcome.draws] if alone else [outcome.wins(team) for team in range(len(names))]
    rates = [win_rate(count, bout.matches) for count in [*wins, outcome.draws]]
    survivors, length = float(outcome.survivors.mean()), float(outcome.ticks.mean()) / TICKS_PER_SECOND
    if as_json:
        say_json(
            {
                "scripts": names,
                "level": level.name,
                "seed": bout.seed,
                "team_size": len(teams[0]),
                "matches": bout.matches,
                "wins": wins,
                "draws": outcome.draws,
                "intervals": [[rate.low, rate.high] for rate in rates[:-1]],
                "mean_survivors": survivors,
                "mean_seconds": length,
                "wizard_seconds": outcome.wizard_seconds,
                "elapsed_seconds": elapsed,
                "digest": outcome.digest,
                "changed_rules": changed_rules(book),
            }
        )
        return
    sides = f"{counted(len(teams), 'team')} of {len(teams[0])}"
    say(f"{counted(bout.matches, 'match', 'matches')} on {level.name}, {sides}, seed {bout.seed}", "")
    rows = zip([*names, "(draws)"], [*wins, outcome.draws], rates, strict=True)
    say_table(
        ["script", "wins", "rate", "95% interval"],
        [
            [name, f"{count:,}", f"{rate.value:.1%}", percent_range(rate.low, rate.high)]
            for name, count, rate in rows
        ],
    )
    say("", f"On average {length:.1f} s and {survivors:.1f} survivors. Played in {elapsed:.2f} s.")
    say_rules(book)
