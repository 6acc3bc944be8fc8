"""Holds what both environments share: their options, and the spaces of one agent."""

import math
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np
from gymnasium.spaces import Box, Discrete

from waizards.api.arguments import optional_whole_number, real_number, wrong
from waizards.api.feedback import PROGRAM_FEEDBACK
from waizards.api.sources import LevelLike, ScriptLike, fighters_of, level_of
from waizards.script.syntax.tree import Script
from waizards.sim.decision_trace import choice_text
from waizards.sim.episodes import FIELDS, LONGEST_EPISODE, STEPS_PER_SECOND, Episodes
from waizards.sim.lineup import Fighter, Rules, line_up
from waizards.sim.overrides import CHOICES
from waizards.sim.script_slot import ScriptSlot

RenderMode = Literal["rgb_array", "human"]

ACTIONS = tuple(map(choice_text, CHOICES))
"""These name each action by its number, in the words of a trace."""

AN_ACTION = f"a whole number from 0 to {len(ACTIONS) - 1}"
METADATA = {"name": "waizards_v0", "render_modes": get_args(RenderMode), "render_fps": STEPS_PER_SECOND}


@dataclass(frozen=True)
class EnvOptions:
    level: LevelLike
    team_size: int | None
    opponent: ScriptLike | None
    loadout: ScriptLike | None
    one_side: bool
    seconds: float
    damage_reward: float
    score_reward: float
    render_mode: RenderMode | None

    def episodes(self, count: int) -> Episodes:
        """Check the options, and return that many matches that are ready to be reset."""
        if self.render_mode not in (None, *get_args(RenderMode)):
            raise wrong("render_mode", "None, 'rgb_array' or 'human'", self.render_mode)
        if not 1 <= real_number("seconds", self.seconds) <= LONGEST_EPISODE:
            raise wrong("seconds", f"from 1 to {LONGEST_EPISODE}", self.seconds)
        rewards = _finite("damage_reward", self.damage_reward), _finite("score_reward", self.score_reward)
        body = Script() if self.loadout is None else fighters_of([self.loadout], "loadout")[0].script
        agent = Fighter(_only_loadouts(body), "agent")
        rival = (
            replace(agent, name="agent (2)")
            if self.opponent is None
            else fighters_of([self.opponent], "opponent")[0]
        )
        team_size = optional_whole_number("team_size", self.team_size)
        lineup = line_up(level_of(self.level), [agent, rival], team_size, Rules(seconds=float(self.seconds)))
        other_side = lineup if self.one_side else ScriptSlot(lineup).both_sides()[1].lineup
        agents = lineup.wizards if self.opponent is None else len(lineup.teams[0])
        PROGRAM_FEEDBACK.load_engine()
        return Episodes((lineup, other_side), count, agents, *rewards)


def observation_space() -> Box:
    return Box(-np.inf, np.inf, (len(FIELDS),), np.float32)


def action_space() -> Discrete[np.int64]:
    return Discrete(len(ACTIONS))


def _only_loadouts(script: Script) -> Script:
    return Script(script.loadout, members=tuple(map(_only_loadouts, script.members)), name=script.name)


def _finite(name: str, value: object) -> float:
    if not math.isfinite(number := real_number(name, value)):
        raise wrong(name, "finite", value)
    return number
