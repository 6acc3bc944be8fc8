"""`waizards advise`: what to buy, by the classic rules."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from waizards.campaign.ai.search import Outlook
from waizards.cli.options import AsJson, path_option
from waizards.cli.output import say, say_json, say_table
from waizards.errors import BadInput

if TYPE_CHECKING:
    from waizards.campaign.ai.classic_game import ClassicAdvice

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
    from waizards.campaign.ai import classic_game
    from waizards.campaign.ai.classic_catalogue import load_catalogue
    from waizards.campaign.rules.economy import OFFERS
    from waizards.campaign.rules.units import find_name

    catalogue = load_catalogue(units) if units else classic_game.CATALOGUE
    wares = {ware.name: ware for ware in catalogue}
    offers, roster = (
        [wares[find_name(name, wares)] for name in names.split(",") if name.strip()]
        for names in (shop, owned)
    )
    if not 1 <= len(offers) <= OFFERS:
        raise BadInput(f"--shop takes 1 to {OFFERS} units, not {len(offers)}")
    began = time.perf_counter()
    verdicts = classic_game.weigh(catalogue, gold, roster, offers, depth, outlook)
    elapsed, best = time.perf_counter() - began, classic_game.best(verdicts)
    if as_json:
        report = {
            "decision": classic_game.label(best.buys),
            "scores": {classic_game.label(each.buys): round(each.score, 9) for each in verdicts},
            "depth": depth,
            "outlook": outlook.value,
            "elapsed_seconds": elapsed,
        }
        say_json(report | ({"tree": _plain_tree(verdicts)} if tree else {}))
    else:
        _show(verdicts, tree)
        say("", f"Decision: {classic_game.label(best.buys)}")


def _plain_tree(verdicts: list[ClassicAdvice]) -> dict[str, object]:
    from waizards.campaign.ai.classic_game import label

    return {
        label(verdict.buys): [
            {"move": label(buys), "score": score, "chance": chance}
            for buys, score, chance in verdict.branches
        ]
        for verdict in verdicts
    }


def _show(verdicts: list[ClassicAdvice], tree: bool) -> None:
    from waizards.campaign.ai.classic_game import label

    rows = []
    for verdict in verdicts:
        rows.append([label(verdict.buys), f"{verdict.score:.3f}"])
        for buys, score, chance in verdict.branches if tree else []:
            rows.append([f"  then {label(buys)}", f"{score:.3f}", f"{chance:.1%}"])
    say_table(["move", "score", "of next shops"][: max(map(len, rows))], rows)
