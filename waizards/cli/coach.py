"""Says where matches were lost and what to write instead, for `waizards coach`."""

from typing import Annotated

import typer

import waizards
from waizards.api.arguments import MOST_MATCHES, USUAL_COACHED_MATCHES
from waizards.cli.options import AsJson, Jobs, LevelName, OneSide, Seconds, Seed, TeamSize
from waizards.cli.output import print_json
from waizards.errors import BadInput
from waizards.storage.library import FIRST_LEVEL


def coach(
    scripts: Annotated[
        list[str] | None, typer.Argument(metavar="SCRIPT OPPONENT", help="Two scripts: paths or names.")
    ] = None,
    level: LevelName = FIRST_LEVEL,
    seed: Seed = None,
    team_size: TeamSize = None,
    matches: Annotated[
        int, typer.Option(metavar="N", min=1, max=MOST_MATCHES, help="How many to search for mistakes.")
    ] = USUAL_COACHED_MATCHES,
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
    from waizards.cli.terminal_feedback import TerminalFeedback
    from waizards.sim.seeds import chosen_seed

    if replay is not None:
        options = level, seed, team_size, matches, seconds, one_side
        if scripts or options != (FIRST_LEVEL, None, None, USUAL_COACHED_MATCHES, None, False):
            raise BadInput("a replay has its own scripts and settings; give it only --team, --jobs or --json")
        result = waizards.coach_replay(replay, team=team or 0, jobs=jobs, _feedback=TerminalFeedback())
    elif not scripts or len(scripts) != 2:
        raise BadInput("give a script and its opponent, or --replay FILE")
    elif team is not None:
        raise BadInput("--team goes with --replay; otherwise the first script is the one that is coached")
    else:
        used_seed = chosen_seed(seed)
        result = waizards.coach(
            *scripts, level=level, team_size=team_size, matches=matches, seed=used_seed, seconds=seconds,
            one_side=one_side, jobs=jobs, _feedback=TerminalFeedback(),
        )  # fmt: skip
        if as_json and seed is None:
            typer.echo(f"seed {used_seed}", err=True)
    if not as_json:
        result.show()
        return
    if result._rules_notice:
        typer.echo(result._rules_notice, err=True)
    print_json(result.as_dict() if replay is None else {"mistakes": result.mistakes})
