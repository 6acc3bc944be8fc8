"""Defines `waizards advise`, which says what to buy by the classic rules."""

import time
from pathlib import Path
from typing import Annotated

from typer import Option

from waizards.campaign.ai.search import Outlook
from waizards.cli.options import AsJson, path_option
from waizards.cli.output import print_json, print_lines, print_table
from waizards.errors import BadInput

MOST_GOLD = 1_000_000
MOST_DEPTH = 100


def advise(
    gold: Annotated[int, Option(metavar="G", min=0, max=MOST_GOLD, help="Gold in hand.")],
    shop: Annotated[str, Option(metavar="A,B,C", help="The units on offer.")],
    owned: Annotated[str, Option(metavar="A,B", help="The units owned already.")] = "",
    depth: Annotated[
        int, Option(metavar="D", min=1, max=MOST_DEPTH, help="Shops to look at, this one included.")
    ] = 3,
    outlook: Annotated[
        Outlook, Option(case_sensitive=False, help="Count on the mean of the shops to come, or the worst.")
    ] = Outlook.EXPECTED,
    units: Annotated[
        Path | None, path_option("FILE", "A catalogue: CSV with name, cost, value and trait.")
    ] = None,
    tree: Annotated[bool, Option("--tree", help="Also show what it would do at the next shop.")] = False,
    as_json: AsJson = False,
) -> None:
    """Ask the minimax advisor what to buy.

    It plays by the classic rules: buy one offer or skip, and a new shop is dealt.
    """
    from waizards.campaign.ai.classic_catalogue import load_catalogue
    from waizards.campaign.ai.classic_game import CATALOGUE, best, label, score_moves
    from waizards.campaign.rules.economy import OFFERS
    from waizards.campaign.rules.units import find_name

    catalogue = load_catalogue(units) if units else CATALOGUE
    items = {item.name: item for item in catalogue}
    offers, roster = (
        [items[find_name(name, items)] for name in names.split(",") if name.strip()]
        for names in (shop, owned)
    )
    if not 1 <= len(offers) <= OFFERS:
        raise BadInput(f"--shop takes 1 to {OFFERS} units, not {len(offers)}")
    began = time.perf_counter()
    scored_moves = score_moves(catalogue, gold, roster, offers, depth, outlook)
    elapsed, decision = time.perf_counter() - began, best(scored_moves)
    if as_json:
        report = {
            "decision": label(decision.buys),
            "scores": {label(each.buys): round(each.score, 9) for each in scored_moves},
            "depth": depth,
            "outlook": outlook.value,
            "elapsed_seconds": elapsed,
        }
        next_moves = {
            label(each.buys): [
                {"move": label(buys), "score": score, "chance": odds}
                for buys, score, odds, _ in each.branches
            ]
            for each in scored_moves
        }
        print_json(report | ({"tree": next_moves} if tree else {}))
        return
    rows = []
    for verdict in scored_moves:
        rows.append([label(verdict.buys), f"{verdict.score:.3f}"])
        for buys, score, chance, _ in verdict.branches if tree else []:
            rows.append([f"  then {label(buys)}", f"{score:.3f}", f"{chance:.1%}"])
    print_table(["move", "score", "of next shops"][: max(map(len, rows))], rows)
    print_lines("", f"Decision: {label(decision.buys)}")
