"""Offers one match as a PettingZoo parallel environment."""

import operator
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from waizards.api.arguments import BadArgument, optional_whole_number, wrong
from waizards.api.recordings import Recording, recording_of
from waizards.api.sources import LevelLike, ScriptLike
from waizards.env.options import (
    ACTIONS,
    AN_ACTION,
    METADATA,
    EnvOptions,
    RenderMode,
    action_space,
    observation_space,
)
from waizards.env.rendering import EpisodeRenderer, Picture
from waizards.errors import BadInput
from waizards.sim.episodes import LONGEST_EPISODE, MASKS, are_actions
from waizards.storage.library import FIRST_LEVEL

FALLEN_REWARD = -1
_INFOS = np.array([{"action_mask": mask} for mask in MASKS], object)

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


def parallel_env(
    *,
    level: LevelLike = FIRST_LEVEL,
    team_size: int | None = None,
    opponent: ScriptLike | None = None,
    loadout: ScriptLike | None = None,
    one_side: bool = False,
    seconds: float = LONGEST_EPISODE,
    damage_reward: float = 0,
    score_reward: float = 0,
    render_mode: RenderMode | None = None,
) -> "ParallelArena":
    """Return an environment whose agents are the first team's wizards, or with no `opponent` both teams'.

    They have the spells and passives of the script `loadout`. A win is worth 1 and a loss -1; each point of
    damage or score adds its `_reward`, and each one conceded takes that away.
    """
    return ParallelArena(
        EnvOptions(
            level, team_size, opponent, loadout, one_side, seconds, damage_reward, score_reward, render_mode
        )
    )


class ParallelArena(ParallelEnv):  # type: ignore[misc]
    """This environment plays one match at a time. `parallel_env` makes one."""

    metadata = METADATA | {"is_parallelizable": True}

    def __init__(self, options: EnvOptions) -> None:
        self._options, self.render_mode = options, options.render_mode
        self._episodes = episodes = options.episodes(1)
        self._renderer = EpisodeRenderer(episodes)
        lineup = episodes.sides[0]
        teams = zip(("first", "second"), lineup.teams, strict=True)
        names = [f"{name}_{place}" for name, team in teams for place in range(len(team))]
        self._names = names[: episodes.agents]
        self.possible_agents = self._names.copy()
        self.observation_spaces = {agent: observation_space() for agent in self._names}
        self.action_spaces = {agent: action_space() for agent in self._names}
        self._fallen_leave = not lineup.mode.is_scored
        reports = episodes.reports
        self._rewards, self._ready, self._gone = reports["reward"], reports["ready"], reports["gone"]
        self._terminated, self._truncated = reports["terminated"], reports["truncated"]
        self._set_agents([])

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle and copy the environment as its options, as PettingZoo's own do. The copy needs a reset."""
        return ParallelArena, (self._options,)

    def observation_space(self, agent: str) -> Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Start the first match of that seed, or without one the next match."""
        self._episodes.reset(optional_whole_number("seed", seed, 0))
        self._set_agents(self._names)
        return self._observe()

    def step(
        self, actions: Mapping[str, SupportsIndex]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play half a second. Each action is used at that wizard's next decision."""
        agents, rows, episodes = self._playing, self._rows, self._episodes
        episodes.step(self._checked(actions))
        observations, infos = self._observe()
        is_rewarded = np.count_nonzero(self._rewards)
        rewards = self._by_agent(self._rewards.take(rows).tolist()) if is_rewarded else self._all_zero.copy()
        is_terminated, is_truncated = self._terminated.item(0), self._truncated.item(0)
        terminations, truncations = self._all_false.copy(), self._all_false.copy()
        if is_terminated or is_truncated:
            (terminations if is_terminated else truncations).update(dict.fromkeys(agents, True))
            for agent, outcome in zip(agents, episodes.reports["outcome"][rows].tolist(), strict=True):
                infos[agent]["outcome"] = outcome
            self._set_agents([])
        elif self._fallen_leave and np.count_nonzero(self._gone) + len(agents) > len(self._names):
            for agent in self._remove_fallen():
                terminations[agent] = True
                rewards[agent] += FALLEN_REWARD
        return observations, rewards, terminations, truncations, infos

    def record(self) -> Recording:
        """Return the episode so far as a recording."""
        return recording_of(self._episodes.match(0))

    def render(self) -> Picture | None:
        if self.render_mode == "human":
            self._renderer.show_first()
        return self._renderer.picture(0) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._renderer.close()

    def _set_agents(self, agents: list[str]) -> None:
        self._rows, self._playing, self.agents = np.arange(len(agents)), agents, agents.copy()
        # A step returns five dictionaries, and copying one is ten times as quick as building it.
        self._all_false, self._all_zero = dict.fromkeys(agents, False), dict.fromkeys(agents, 0.0)

    def _remove_fallen(self) -> list[str]:
        """Take out the agents whose wizards have just gone, and return them."""
        is_gone = self._gone.take(self._rows)
        fallen = [self._names[row] for row in self._rows[is_gone].tolist()]
        for agent in fallen:
            del self._all_false[agent], self._all_zero[agent]
        # A dictionary with many gaps is slow to copy, and its copy has none.
        self._all_false, self._all_zero = self._all_false.copy(), self._all_zero.copy()
        self._rows, self._playing = self._rows[~is_gone], list(self._all_false)
        self.agents = self._playing.copy()
        return fallen

    def _observe(self) -> tuple[Observations, Infos]:
        if self.render_mode == "human":
            self.render()
        observations = self._episodes.observations.take(self._rows, axis=0)
        infos = map(dict.copy, _INFOS.take(self._ready.take(self._rows)).tolist())
        return self._by_agent(observations), self._by_agent(infos)

    def _by_agent(self, values: Iterable[Any]) -> dict[str, Any]:
        filled: dict[str, Any] = self._all_false.copy()
        filled.update(zip(self._playing, values, strict=False))
        return filled

    def _checked(self, actions: Mapping[str, SupportsIndex]) -> bytes:
        """Return a byte for each possible agent's action."""
        agents = self._playing
        try:
            chosen = bytes(map(actions.__getitem__, agents))
        except (AttributeError, LookupError, TypeError, ValueError):
            chosen = b""
        if not (chosen and are_actions(chosen) and len(actions) == len(agents)):
            self._refuse_mistakes(actions)
        if len(agents) == len(self._names):
            return chosen
        spread = np.zeros(len(self._names), np.uint8)
        spread[self._rows] = np.frombuffer(chosen, np.uint8)
        return spread.tobytes()

    def _refuse_mistakes(self, actions: Mapping[str, SupportsIndex]) -> None:
        """Raise an error that names what is wrong, if anything is. A fallen agent's action is no mistake."""
        if not self._playing:
            raise BadInput("no episode is under way; call reset")
        if not isinstance(actions, Mapping):
            raise wrong("actions", "a dictionary from agents to their actions", actions)
        for agent in actions.keys() - self._names:
            raise wrong("actions", "for the environment's agents", agent)
        for agent in self._playing:
            if agent not in actions:
                raise BadArgument(f"`actions` has none for {agent}")
            with suppress(TypeError):
                if 0 <= operator.index(actions[agent]) < len(ACTIONS):
                    continue
            raise wrong(f"actions[{agent!r}]", AN_ACTION, actions[agent])
