"""A run of evolution: all there is to know of it between two generations."""

from dataclasses import dataclass, replace
from typing import Self

from waizards.errors import counted
from waizards.evolution.champion import Champion
from waizards.evolution.history import Point, extended, point_of
from waizards.evolution.population import Population
from waizards.evolution.run_plan import RunPlan
from waizards.script.syntax.printer import script_text


@dataclass(frozen=True)
class EvolutionRun:
    plan: RunPlan
    population: Population
    history: tuple[Point, ...] = ()

    @property
    def generation(self) -> int:
        return self.population.generation

    @property
    def seconds(self) -> float:
        return self.history[-1].seconds if self.history else 0

    def after(self, population: Population, seconds: float) -> Self:
        """One generation on."""
        history = extended(self.history, point_of(population, seconds))
        return replace(self, population=population, history=history)

    def champion_text(self, champion: Champion) -> str:
        """Under a heading that gives its record."""
        plan = self.plan
        starts = plan.starts[0].name if len(plan.starts) == 1 else counted(len(plan.starts), "script")
        record = (
            f"Champion of generation {champion.crowned}, bred from {starts if plan.starts else 'nothing'}"
            f" with seed {plan.seed}.\n"
            f"Won {champion.score:.0%} against its rivals"
            f" and {champion.fair_strength:.0%} against {plan.yardstick_name}."
        )
        return script_text(champion.script, record)

    def style_texts(self) -> dict[str, str]:
        """The best script for each basic spell, the strongest first."""
        return {
            basic: script_text(script, f"The best with {basic} that was bred with seed {self.plan.seed}.")
            for basic, script in self.population.styles.items()
        }
