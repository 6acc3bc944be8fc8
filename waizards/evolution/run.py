"""Holds the whole state of a run between two generations, with the history that its charts show."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

from msgspec import Meta, Struct

from waizards.errors import counted
from waizards.evolution.champion import Champion
from waizards.evolution.population import Population
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.walking import block_count

MOST_POINTS = 240


Share = Annotated[float, Meta(ge=0, le=1)]
Shares = dict[str, Share]


class HistoryPoint(Struct, frozen=True):
    """A point holds the figures of one generation."""

    generation: int
    seconds: Annotated[float, Meta(ge=0, le=1e9)]  # Of breeding, since the run's start.
    crowned: int  # The generation in which the champion first won.
    strength: Share  # The champion's share of wins against the reference opponents, a draw counting half.
    blocks: int  # The champion's.
    basics: Shares  # What the population carries. Each mix adds up to 1, but for rounding.
    ultimates: Shares
    passives: Shares


def point_of(population: Population, seconds: float) -> HistoryPoint:
    champion, loadouts = population.champions[-1], population.loadouts
    return HistoryPoint(
        population.generation,
        round(seconds, 2),
        champion.crowned,
        round(champion.strength, 4),
        block_count(champion.script),
        _shares([loadout.basic for loadout in loadouts]),
        _shares([loadout.ultimate for loadout in loadouts]),
        _shares([passive for loadout in loadouts for passive in loadout.passives]),
    )


def extended(history: Sequence[HistoryPoint], newest: HistoryPoint) -> tuple[HistoryPoint, ...]:
    """Add a point, and thin out the older ones evenly so that the history never outgrows a chart."""
    stride = 1 << (newest.generation // MOST_POINTS).bit_length()
    return (*(point for point in history if (point.generation - 1) % stride == 0), newest)


def _shares(names: Sequence[str]) -> Shares:
    return {name: round(count / len(names), 3) for name, count in sorted(Counter(names).items())}


@dataclass(frozen=True)
class EvolutionRun:
    plan: RunPlan
    population: Population
    history: tuple[HistoryPoint, ...] = ()

    @property
    def generation(self) -> int:
        return self.population.generation

    @property
    def seconds(self) -> float:
        return self.history[-1].seconds if self.history else 0

    def after(self, population: Population, seconds: float) -> Self:
        """Return the run one generation on."""
        history = extended(self.history, point_of(population, seconds))
        return replace(self, population=population, history=history)

    def champion_text(self, champion: Champion) -> str:
        """Return the champion's text, under a comment that gives its record."""
        plan = self.plan
        starts = plan.starts[0].name if len(plan.starts) == 1 else counted(len(plan.starts), "script")
        record = (
            f"Champion of generation {champion.crowned}, bred from {starts if plan.starts else 'nothing'}"
            f" with seed {plan.seed}.\n"
            f"Won {champion.score:.0%} against its rivals"
            f" and {champion.fair_strength:.0%} against {plan.references_name}."
        )
        return script_text(champion.script, record)

    def style_texts(self) -> dict[str, str]:
        """Return the best script's text for each basic spell, the strongest first."""
        return {
            basic: script_text(script, f"The best with {basic} that was bred with seed {self.plan.seed}.")
            for basic, script in self.population.styles.items()
        }
