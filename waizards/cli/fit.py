"""Defines `waizards fit`, which fits the figures that the campaign's advisor goes by."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option

from waizards.api.results import print_table
from waizards.cli.options import Jobs, Seed, path_option
from waizards.cli.output import print_changed_rules, print_lines
from waizards.errors import counted


def fit(
    out: Annotated[
        Path | None,
        path_option("FILE", "Save them. The advisor reads worth.json and places.json in resources/campaign."),
    ] = None,
    boards: Annotated[
        int, Option(metavar="N", min=100, max=200_000, help="Pairs of boards to try.")
    ] = 30_000,
    campaigns: Annotated[
        int | None,
        Option(metavar="N", min=1, max=10_000, help="Fit the final place instead, to so many campaigns."),
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    """Fit the campaign advisor's values to simulated battles, or to whole campaigns."""
    from waizards.sim.seeds import chosen_seed

    if campaigns:
        _fit_to_campaigns(out, campaigns, chosen_seed(seed), jobs)
    else:
        _fit_to_battles(out, boards, chosen_seed(seed), jobs)


def _fit_to_battles(out: Path | None, boards: int, seed: int, jobs: int | None) -> None:
    from waizards.campaign.ai.value_fitting import MATCHES, fit_unit_values, trial_pairs
    from waizards.campaign.rules.figures import present_figures
    from waizards.campaign.rules.unit_values import VALUES_FORMAT
    from waizards.campaign.rules.units import UNITS
    from waizards.cli.terminal_feedback import TerminalFeedback

    if out:
        VALUES_FORMAT.check_replaceable(out)
    figures, trials = present_figures(), trial_pairs(boards) * MATCHES
    with TerminalFeedback().threaded_play(jobs, boards * MATCHES + trials) as play:
        values, foreseen = fit_unit_values(boards, seed, play, figures)
    print_lines(f"{counted(boards * MATCHES, 'battle')}, seed {seed}.")
    print_lines(f"In {trials:,} further battles, the board valued higher won {foreseen:.0%}.", "")
    print_changed_rules(figures.book, "")
    units = [[name, str(unit.cost), f"{values.units[name]:.2f}"] for name, unit in UNITS.items()]
    print_table(["unit", "cost", "worth"], units)
    print_lines("")
    schools = [[name, *(f"+{share:.0%}" for share in shares)] for name, shares in values.schools.items()]
    print_table(["school", "with 2", "with 4"], schools)
    stars = f"x{values.stars[1]:.2f} and x{values.stars[2]:.2f}"
    print_lines("", f"Stars: {stars}. Balance: +{values.balance:.0%}.")
    if out:
        VALUES_FORMAT.export(out, values)
        print_lines(f"Saved as {out}")


def _fit_to_campaigns(out: Path | None, campaigns: int, seed: int, jobs: int | None) -> None:
    from waizards.campaign.ai.place_fitting import fit_place_model, outlasting_called
    from waizards.campaign.ai.place_model import PLACES_FORMAT
    from waizards.campaign.autoplay import play_for_fit
    from waizards.campaign.rules.figures import present_figures
    from waizards.cli.terminal_feedback import TerminalFeedback

    if out:
        PLACES_FORMAT.check_replaceable(out)
    figures, total = present_figures(), campaigns + max(campaigns // 10, 1)
    play = partial(play_for_fit, seed, figures)
    played = list(TerminalFeedback().play_in_processes(play, range(total), total, jobs))
    model = fit_place_model(played[:campaigns])
    foreseen = outlasting_called(model, played[campaigns:])
    further = counted(total - campaigns, "further campaign")
    print_lines(f"{counted(campaigns, 'campaign')}, seed {seed}.")
    print_lines(f"In {further}, the better placed of two seats was foreseen {foreseen:.0%} of the time.", "")
    print_changed_rules(figures.book, "")
    standing = zip(model.early._fields, model.early, model.late, strict=True)
    print_table(
        ["standing", "early", "late"],
        [[name, f"{early:.2f}", f"{late:.2f}"] for name, early, late in standing],
    )
    if out:
        PLACES_FORMAT.export(out, model)
        print_lines(f"Saved as {out}")
