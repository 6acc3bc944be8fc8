from itertools import product
from random import Random
from statistics import mean

import pytest

from waizards.campaign.ai.classic_game import CATALOGUE, best, score_moves
from waizards.campaign.ai.search import Outlook
from waizards.campaign.rules.units import UNITS, CatalogueItem

EXPECTED, WORST = Outlook


def units(names):
    return [UNITS[name] for name in names.split()]


@pytest.mark.parametrize(
    ("gold", "owned", "shop", "depth", "outlook", "scores", "decision"),
    [
        (10, "", "Mage Mage Knight", 1, EXPECTED, [11, 13, 10], "Knight"),
        (10, "", "Mage Mage Knight", 1, WORST, [11, 13, 10], "Knight"),
        (10, "", "Mage Archer Assassin", 2, EXPECTED, [17.388, 16.888, 16.888, 12.644], "Mage"),
        (10, "", "Mage Archer Assassin", 2, WORST, [11.5, 11, 15, 10.5], "Assassin"),
        (
            7,
            "Knight Warrior",
            "Assassin Archer Knight",
            3,
            EXPECTED,
            [27.695, 29.804, 27.199, 28.261],
            "Archer",
        ),
        (3, "Archer", "Knight Archer Mage", 4, EXPECTED, [6, 6.5, 11.943], ""),
    ],
)
def test_the_classic_figures(gold, owned, shop, depth, outlook, scores, decision):
    scored_moves = score_moves(CATALOGUE, gold, units(owned), units(shop), depth, outlook)
    assert [verdict.score for verdict in scored_moves] == pytest.approx(scores, abs=0.0005)
    assert best(scored_moves).buys == decision


def brute_force(catalogue, gold, owned, shop, depth, combine):
    """Lists every shop, and shares nothing with the search."""

    def value(gold, owned):
        if depth == 1:
            melee = sum(item.trait == "Melee" for item in owned)
            return 1.5 * sum(item.value for item in owned) + gold - 2 * abs(2 * melee - len(owned))
        shops = product(catalogue, repeat=3)
        return combine(
            [max(brute_force(catalogue, gold, owned, each, depth - 1, combine).values()) for each in shops]
        )

    buys = {item.name: value(gold - item.cost, [*owned, item]) for item in set(shop) if item.cost <= gold}
    return buys | {"": value(gold, owned)}


@pytest.mark.parametrize(("outlook", "combine"), [(EXPECTED, mean), (WORST, min)])
def test_the_search_equals_brute_force(outlook, combine):
    rng = Random(4)
    for _ in range(40):
        catalogue = [
            CatalogueItem(name, rng.randint(0, 5), rng.randint(-2, 16) / 2, rng.choice(["Melee", "Ranged"]))
            for name in "ABCD"[: rng.randint(1, 4)]
        ]
        owned, shop = rng.choices(catalogue, k=rng.randint(0, 3)), rng.choices(catalogue, k=3)
        case = catalogue, rng.randint(0, 12), owned, shop, rng.randint(1, 2 if len(catalogue) == 4 else 3)
        scores = {verdict.buys: verdict.score for verdict in score_moves(*case, outlook)}
        assert scores == pytest.approx(brute_force(*case, combine))


def test_a_trees_branches_add_up_to_its_score():
    shop = units("Assassin Archer Knight")
    for verdict in score_moves(CATALOGUE, 9, [], shop, 3):
        assert sum(branch.chance for branch in verdict.branches) == pytest.approx(1)
        assert sum(branch.chance * branch.score for branch in verdict.branches) == pytest.approx(
            verdict.score
        )
    for verdict in score_moves(CATALOGUE, 9, [], shop, 3, WORST):
        assert verdict.branches[-1].score == pytest.approx(verdict.score)


def test_sampled_shops_average_out_to_the_exact_figure():
    shop = units("Mage Archer Assassin")
    samples = [score_moves(CATALOGUE, 10, [], shop, 2, rng=Random(seed))[0].score for seed in range(500)]
    assert len(set(samples)) > 1
    assert mean(samples) == pytest.approx(17.388, abs=0.2)
