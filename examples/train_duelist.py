"""Teaches a wizard to beat `waizard1` in a duel, with Stable-Baselines3's PPO, and saves a win as a replay.

pip install ".[rl]" stable-baselines3
python examples/train_duelist.py
waizards replay duelist.replay
"""

import time

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

from waizards.env import vector_env

DUEL = {"level": "duel", "opponent": "waizard1", "loadout": "waizard1"}
ROUNDS, STEPS_A_ROUND = 4, 250_000
JUDGED_DUELS, JUDGING_SEED = 1000, 1_000_000  # Training plays the matches of seed 0.


class StableBaselinesEnv(VecEnv):
    """Stable-Baselines3 has its own kind of vector environment.

    It sees the step that resets a match as the first of the next episode, and one that does nothing.
    """

    def __init__(self, env):
        self.env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self):
        return self.env.reset(seed=0)[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, _ = self.env.step(self.actions)
        return observations, rewards, terminated | truncated, [{}] * self.num_envs

    def get_attr(self, name, indices=None):
        return [getattr(self.env, name)] * self.num_envs

    def close(self):
        self.env.close()

    set_attr = env_method = env_is_wrapped = None  # PPO uses none of these.


def judge(model):
    """Return the share of new duels that the model wins from each side, and a recording of a win."""
    env = vector_env(JUDGED_DUELS, **DUEL)
    observations, _ = env.reset(seed=JUDGING_SEED)
    won, playing, recording = np.zeros(env.num_envs, bool), np.ones(env.num_envs, bool), None
    while playing.any():
        observations, _, terminated, truncated, info = env.step(model.predict(observations)[0])
        won |= playing & (info["outcome"] == 1)
        playing &= ~(terminated | truncated)
        if won.any() and not recording:
            recording = env.record(won.argmax())
    return won[0::2].mean(), won[1::2].mean(), recording


def main():
    torch.set_num_threads(1)  # The network is too small to gain from more.
    env = StableBaselinesEnv(vector_env(256, **DUEL, damage_reward=0.01))
    model = PPO(
        "MlpPolicy", env, n_steps=32, batch_size=1024, n_epochs=3, learning_rate=1e-3, gamma=0.97, seed=0
    )
    for done in range(ROUNDS + 1):
        if done:
            model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
        left, right, recording = judge(model)
        spent = f"{model.num_timesteps:>9,} steps, {time.process_time():3.0f} s of CPU"
        print(f"{spent}: it wins {left:.1%} from the left and {right:.1%} from the right", flush=True)
    if recording:
        recording.save("duelist.replay")
        print("Saved a win as duelist.replay")


if __name__ == "__main__":
    main()
