"""Defines `waizards advise`, which says what to buy by the classic rules."""

from pathlib import Path
from typing import Annotated

from typer import Option

import waizards
from waizards.api.arguments import MOST_DEPTH, MOST_GOLD
from waizards.campaign.ai.search import Outlook
from waizards.cli.options import AsJson, comma_separated, path_option
from waizards.cli.output import print_json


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
    offers, roster = comma_separated(shop), comma_separated(owned)
    result = waizards.advise(
        gold=gold, shop=offers, owned=roster, depth=depth, outlook=outlook.value, units=units, tree=tree
    )
    if as_json:
        print_json({key: value for key, value in result.as_dict().items() if value is not None})
    else:
        result.show()
