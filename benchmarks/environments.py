"""Measures the learning environments' agent steps a second on one core, beside MAgent2's `battle_v4`.

Actions are random, and drawn beforehand. A step counts only for an agent that is alive. Times are this
process's CPU time, resets included; each figure is the median of three runs, which take turns with MAgent2's.
For the comparison, `pip install magent2`.
"""

import statistics
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import cycle

import numpy as np
import psutil

import waizards
from waizards.env import FIELDS, parallel_env, vector_env

RUNS = 3
SECONDS_A_RUN = 0.4
STEPS_A_MATCH = 160  # About the longest in elimination.
IS_ALIVE = FIELDS.index("me.present")

Run = Callable[[], float]


def crowd_level(side: int) -> waizards.ParsedLevel:
    """Return a walled square of 45 tiles, as MAgent2's is, with `side` by `side` spawns for each team."""
    tiles = np.pad(np.ones((43, 43), int), 1, constant_values=2)
    rows = slice(22 - side, 22 + side, 2)
    tiles[rows, 20 - 2 * side : 20 : 2], tiles[rows, 26 : 26 + 2 * side : 2] = 4, 5
    return waizards.parse_level("\n".join("".join(map(str, row)) for row in tiles))


def parallel_run(env) -> Run:
    """Return a function that drives a PettingZoo parallel environment for a while, and returns its speed."""
    choices = env.action_space(env.possible_agents[0]).n
    drawn = cycle(np.random.default_rng(0).integers(choices, size=(1009, env.max_num_agents)).tolist())

    def run() -> float:
        steps, start = 0, time.process_time()
        while time.process_time() - start < SECONDS_A_RUN:
            env.reset()
            while env.agents:
                steps += len(env.agents)
                env.step(dict(zip(env.agents, next(drawn), strict=False)))
        return steps / (time.process_time() - start)

    env.reset(seed=0)
    return run


def vector_run(env) -> Run:
    drawn = cycle(np.random.default_rng(0).integers(env.single_action_space.n, size=(101, env.num_envs)))

    def run() -> float:
        steps = spent = 0
        while spent < SECONDS_A_RUN:
            for _ in range(STEPS_A_MATCH):
                start = time.process_time()
                observations, _, terminated, *_ = env.step(next(drawn))
                spent += time.process_time() - start
                steps += np.count_nonzero(observations[:, IS_ALIVE] * ~terminated)
        return steps / spent

    env.reset(seed=0)
    return run


def medians(*runs: Run) -> list[float]:
    return list(map(statistics.median, zip(*([run() for run in runs] for _ in range(RUNS)), strict=True)))


def compare(env, map_size: int) -> None:
    line = f"parallel_env, {env.max_num_agents} agents"
    if not find_spec("magent2"):
        print(f"{line}: {medians(parallel_run(env))[0]:,.0f}; MAgent2 is not installed")
        return
    from magent2.environments import battle_v4

    peer = battle_v4.parallel_env(map_size=map_size)
    assert peer.max_num_agents == env.max_num_agents
    ours, theirs = medians(parallel_run(env), parallel_run(peer))
    print(f"{line}: {ours:,.0f}, {ours / theirs:.1f} times MAgent2's {theirs:,.0f}")


if __name__ == "__main__":
    compare(parallel_env(level="courtyard", team_size=2), map_size=12)
    compare(parallel_env(level=crowd_level(9)), map_size=45)
    for matches in (64, 1000):
        env = vector_env(matches, level="courtyard", team_size=8)
        (speed,) = medians(vector_run(env))
        print(f"vector_env, {matches:,} matches of 8 against 8: {speed:,.0f}")
    print(f"The whole process, with those 1,000 matches: {psutil.Process().memory_info().rss / 1e6:,.0f} MB")
