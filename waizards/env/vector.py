"""Offers many matches as one Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from waizards.api.arguments import BadArgument, optional_whole_number, whole_number, wrong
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
from waizards.env.rendering import EpisodeRenderer
from waizards.sim.episodes import LONGEST_EPISODE, MASKS
from waizards.storage.library import FIRST_LEVEL

MOST_ENVS = 16_384

Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]


def vector_env(
    num_envs: int,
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
) -> "VectorArena":
    """Return `num_envs` matches as one environment, with a row for each agent of each.

    The options are those of `parallel_env`.
    """
    return VectorArena(
        num_envs,
        EnvOptions(
            level, team_size, opponent, loadout, one_side, seconds, damage_reward, score_reward, render_mode
        ),
    )


class VectorArena(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """This environment advances all its matches in one call of the engine. `vector_env` makes one.

    Gymnasium's `num_envs` counts rows, of which each match has `agents_per_match` next to each other. They
    end together, and the step after that starts their next match.
    """

    def __init__(self, matches: int, options: EnvOptions) -> None:
        self.metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self._options, self.render_mode = options, options.render_mode
        self._episodes = episodes = options.episodes(whole_number("num_envs", matches, 1, MOST_ENVS))
        self._renderer = EpisodeRenderer(episodes)
        self.agents_per_match, self.num_envs = episodes.agents, episodes.count * episodes.agents
        self.single_observation_space, self.single_action_space = observation_space(), action_space()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle and copy the environment as its options. The copy needs a reset."""
        return VectorArena, (self._episodes.count, self._options)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Floats, dict[str, Any]]:
        """Start the first matches of that seed, or without one the next matches."""
        if options:
            raise wrong("options", "empty, as all matches are reset together", options)
        super().reset(seed=(seed := optional_whole_number("seed", seed, 0)))
        self._episodes.reset(seed)
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        """Play half a second. The array of observations is written again by the step after next."""
        self._episodes.step(self._checked(actions))
        observations, info = self._observe()
        reports = self._episodes.reports
        terminated, truncated = reports["terminated"].copy(), reports["truncated"].copy()
        info["outcome"], info["_outcome"] = reports["outcome"].copy(), terminated | truncated
        return observations, reports["reward"].copy(), terminated, truncated, info

    def record(self, row: int = 0) -> Recording:
        """Return the episode so far of that row's match as a recording."""
        row = whole_number("row", row, 0, self.num_envs - 1)
        return recording_of(self._episodes.match(row // self.agents_per_match))

    def render(self) -> tuple[Any, ...] | None:
        """Return a picture for each row, or in a window show the first match."""
        if self.render_mode == "human":
            self._renderer.show_first()
        if self.render_mode != "rgb_array":
            return None
        pictures = map(self._renderer.picture, range(self._episodes.count))
        return tuple(picture for picture in pictures for _ in range(self.agents_per_match))

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()

    def _observe(self) -> tuple[Floats, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        masks = MASKS.take(self._episodes.reports["ready"], axis=0)
        return self._episodes.observations, {"action_mask": masks, "_action_mask": np.ones(len(masks), bool)}

    def _checked(self, actions: ArrayLike) -> bytes:
        wanted = f"{self.num_envs:,} whole numbers, one for each row"
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError) as error:
            raise wrong("actions", wanted, actions) from error
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu":
            raise BadArgument(f"`actions` must be {wanted}, not {array.dtype} of shape {array.shape}")
        if array.min() < 0 or array.max() >= len(ACTIONS):
            row = np.flatnonzero((array < 0) | (array >= len(ACTIONS)))[0]
            raise wrong(f"actions[{row}]", AN_ACTION, int(array[row]))
        return array.astype(np.uint8).tobytes()
