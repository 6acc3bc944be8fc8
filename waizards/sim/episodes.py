"""Plays many matches half a second at a time, with some wizards' actions given from outside."""

from dataclasses import replace
from importlib import import_module
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from waizards.engine.constants import DECISION_TICKS
from waizards.engine.enums import NOBODY, TICKS_PER_SECOND
from waizards.engine.episode_records import ACTIONS, AgentReport, Episode, EpisodeSettings, Observation
from waizards.engine.records import dtype_of, lazily_zeroed, zeroed
from waizards.engine.state import State
from waizards.errors import BadInput
from waizards.script.syntax.tree import Verb
from waizards.sim.lineup import Lineup
from waizards.sim.match import Match
from waizards.sim.overrides import CHOICES, Override
from waizards.sim.packed_batch import SEEDS, PackedBatch, call_engine, last_tick
from waizards.sim.seeds import chosen_seed

LONGEST_EPISODE = 120  # Seconds.
STEPS_PER_SECOND = TICKS_PER_SECOND // DECISION_TICKS
_ALL_ACTIONS = bytes(range(ACTIONS))


def _field_names(kind: np.dtype[Any], name: str = "") -> list[str]:
    if kind.names:
        return [
            each for part in kind.names for each in _field_names(kind[part], f"{name}.{part}".lstrip("."))
        ]
    return [name + "".join(f"[{index}]" for index in indices) for indices in np.ndindex(kind.shape)]


FIELDS = tuple(_field_names(dtype_of(Observation)))
"""These name each number of an observation, such as "enemy.health" and "wall_at[2][1]"."""

MASKS = np.array(
    [
        [{Verb.BASIC: basic, Verb.ULTIMATE: ultimate, Verb.PARRY: parry}.get(verb, 1) for verb, _ in CHOICES]
        for parry in (0, 1)
        for ultimate in (0, 1)
        for basic in (0, 1)
    ],
    np.int8,
)
"""These say which actions can be taken, for each value of a report's `ready`."""
MASKS.flags.writeable = False


class Episodes:
    """Episodes are matches of two teams that are played side by side, and start again when they end.

    The agents are the line-up's first fighters. `observations` and `reports` have a row for each agent of
    each match. A step overwrites the reports, and the observations of the step before last.
    """

    def __init__(
        self, sides: tuple[Lineup, Lineup], count: int, agents: int, damage_reward: float, score_reward: float
    ) -> None:
        """`sides` has the line-ups of the even matches and of the odd. They must limit their seconds."""
        self.sides, self.count, self.agents = sides, count, agents
        self.seed = self.resets = 0
        self._batch = PackedBatch()
        for lineup in sides:
            self._batch.add(lineup, 0)
        self._batch.close()
        settings = zeroed(EpisodeSettings)
        settings["last_tick"] = end = last_tick(sides[0])
        settings["damage_reward"], settings["score_reward"] = damage_reward, score_reward
        settings["verbs"], settings["directions"] = zip(
            *((verb, way or 0) for verb, way in CHOICES), strict=True
        )
        self._episodes = zeroed(Episode, count)
        self._history = np.zeros((count, end // DECISION_TICKS + 1, agents), np.uint8)
        self._actions = np.zeros((count, agents), np.uint8)
        self._action_bytes = self._actions.data.cast("B")
        self.reports = zeroed(AgentReport, count * agents)
        # Two arrays take turns, so that a learner can hold an observation and the next without a copy.
        self._turns = [
            (records.reshape(count, agents), records.view(np.float32).reshape(-1, len(FIELDS)))
            for records in (zeroed(Observation, count * agents) for _ in range(2))
        ]
        self.observations: NDArray[np.float32] = self._turns[0][1]
        states = lazily_zeroed(State, count)
        states["inspected"] = NOBODY
        self._tables = (
            *(zeroed(Observation), self.reports.reshape(count, agents), self._history, self._episodes),
            *(settings, states, *self._batch.tables),
        )
        self._entry = import_module("waizards.engine.step_episodes").step_episodes
        self._lock = Lock()  # The engine releases the GIL, and two threads in one state would corrupt it.

    def reset(self, seed: int | None) -> None:
        """Start the first matches of that seed, or without one the next matches of the last seed."""
        with self._lock:
            if seed is not None or not self.resets:
                self.seed = chosen_seed(seed)
                self._batch.requests["seed"] = self.seed % SEEDS
                self._episodes["number"] = np.arange(-self.count, 0)
            self._episodes["ended"] = True
            self._call_engine()
            self.resets += 1

    def step(self, actions: bytes) -> None:
        """Play half a second, given a byte for each row: the index in `CHOICES` of that agent's action."""
        self._check_started()
        if len(actions) != self._actions.size or not are_actions(actions):
            raise BadInput(f"each agent needs an action from 0 to {ACTIONS - 1}")
        with self._lock:
            self._action_bytes[:] = actions
            self._call_engine()

    def position(self, index: int) -> tuple[int, int]:
        """Return the number of the match in that place, and the tick that its steps so far lead to."""
        self._check_started()
        episode = self._episodes[index]
        return int(episode["number"]), int(episode["steps"]) * DECISION_TICKS

    def overrides(self, index: int, match: Match) -> tuple[Override, ...]:
        """Return the actions so far in that place, as overrides for the same match."""
        agents = [each for each in enumerate(match.fighter_numbers) if each[1] < self.agents]
        return tuple(
            Override(step * DECISION_TICKS, wizard, *CHOICES[actions[fighter]])
            for step, actions in enumerate(self._history[index, : self._episodes["steps"][index]].tolist())
            for wizard, fighter in agents
        )

    def match(self, index: int) -> Match:
        """Return the match in that place at tick 0, with its overrides. It ends where they do."""
        number, tick = self.position(index)
        lineup, is_over = self.sides[number % 2], self.reports["terminated"][index * self.agents]
        seconds = None if is_over else min(max(tick, 1), last_tick(lineup)) / TICKS_PER_SECOND
        match = Match(replace(lineup, rules=replace(lineup.rules, seconds=seconds)), self.seed, number)
        match.overrides = self.overrides(index, match)
        return match

    def _check_started(self) -> None:
        if not self.resets:
            raise BadInput("no episode is under way; call reset")

    def _call_engine(self) -> None:
        self._turns.reverse()
        records, self.observations = self._turns[0]
        call_engine(self._entry, self._actions, records, *self._tables)


def are_actions(values: bytes) -> bool:
    return not values.translate(None, _ALL_ACTIONS)
