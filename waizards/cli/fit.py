"""Defines `waizards fit`, which measures what the campaign's units and schools are worth."""

from pathlib import Path
from typing import Annotated

from typer import Option

from waizards.cli.options import Jobs, Seed, path_option
from waizards.cli.output import print_lines, print_table
from waizards.errors import counted


def fit(
    out: Annotated[
        Path | None, path_option("FILE", "Save them. The advisor reads resources/campaign/worth.json.")
    ] = None,
    boards: Annotated[
        int, Option(metavar="N", min=100, max=200_000, help="Pairs of boards to try.")
    ] = 30_000,
    seed: Seed = None,
    jobs: Jobs = None,
) -> None:
    """Fit the campaign advisor's values to simulated battles."""
    from waizards.campaign.ai.value_fitting import MATCHES, fit_unit_values, trial_pairs
    from waizards.campaign.rules.figures import present_figures
    from waizards.campaign.rules.unit_values import VALUES_FORMAT
    from waizards.campaign.rules.units import UNITS
    from waizards.cli.batch_runner import threaded_play
    from waizards.sim.seeds import chosen_seed
    from waizards.spellbook.differences import rules_notice

    if out:
        VALUES_FORMAT.check_replaceable(out)
    seed, figures, trials = chosen_seed(seed), present_figures(), trial_pairs(boards) * MATCHES
    with threaded_play(jobs, boards * MATCHES + trials) as play:
        worth, called = fit_unit_values(boards, seed, play, figures)
    print_lines(f"{counted(boards * MATCHES, 'battle')}, seed {seed}.")
    print_lines(f"In {trials:,} further battles, the board valued higher won {called:.0%}.", "")
    if notice := rules_notice(figures.book):
        print_lines(notice, "")
    units = [[name, str(unit.cost), f"{worth.units[name]:.2f}"] for name, unit in UNITS.items()]
    print_table(["unit", "cost", "worth"], units)
    print_lines("")
    schools = [[name, *(f"+{share:.0%}" for share in shares)] for name, shares in worth.schools.items()]
    print_table(["school", "with 2", "with 4"], schools)
    print_lines("", f"Stars: x{worth.stars[1]:.2f} and x{worth.stars[2]:.2f}. Balance: +{worth.balance:.0%}.")
    if out:
        VALUES_FORMAT.export(out, worth)
        print_lines(f"Saved as {out}")
