"""The learning environments."""

import pickle
import re
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from random import Random

import numpy as np
import pygame
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from pettingzoo.test import parallel_api_test, parallel_seed_test

import waizards
from tests.engine.random_matches import random_lineup
from waizards.engine.records import dtype_of, lazily_zeroed
from waizards.engine.state import State
from waizards.env import ACTIONS, FIELDS, parallel_env, vector_env
from waizards.levels.file_format import level_text
from waizards.script.syntax.parser import parse
from waizards.sim.lineup import Fighter
from waizards.sim.match import Match

MODES = "courtyard", "shrines_keep", "orbs_court"
HALL = waizards.ParsedLevel("4 1 1 5", "hall")
STATUE = waizards.ParsedScript("if True Do Nothing")
RIGHT, LEFT = ACTIONS.index("Basic Right"), ACTIONS.index("Basic Left")


def named(observation):
    return dict(zip(FIELDS, observation.tolist(), strict=True))


def random_steps(env, seed, steps):
    actions = np.random.default_rng(seed).integers(len(ACTIONS), size=(steps, env.num_envs))
    return map(env.step, actions)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponent", [None, "brawler"])
@pytest.mark.parametrize("level", MODES)
def test_pettingzoos_own_tests_pass(level, opponent):
    parallel_api_test(parallel_env(level=level, team_size=2, opponent=opponent))
    parallel_seed_test(lambda: parallel_env(level=level, team_size=2, opponent=opponent))


@pytest.mark.parametrize(("level", "script"), list(zip(MODES, ("kiter", "waizard1", "mason"), strict=True)))
def test_the_actions_that_a_script_chose_give_its_matches(level, script):
    result = waizards.play(script, "brawler", level=level, team_size=2, matches=2, seed=5)
    env = parallel_env(level=level, team_size=2, opponent="brawler", loadout=script)
    for number, seed in enumerate([5, None]):  # The second is from the other side.
        match, chosen = result._plan.match(number), defaultdict(int)
        fighters = match.fighter_numbers
        for each in match.trace():
            chosen[(each.tick - 1) // 30, f"first_{fighters[each.wizard]}"] = ACTIONS.index(each.action)
        env.reset(seed=seed)
        for step in range(-(-match.tick // 30)):
            if env.agents:
                *_, infos = env.step({agent: chosen[step, agent] for agent in env.agents})
        assert not env.agents
        assert env._episodes._batch.results["digest"][0] == match.result().results["digest"][0]
        assert {info["outcome"] for info in infos.values()} == {{0: 1, 1: -1}.get(match.report().winner, 0)}


def test_an_observation_says_what_is_where():
    level = waizards.parse_level("2 2 2 2 2\n0 4 1 1 5\n0 1 1 1 1")
    env = parallel_env(level=level, opponent=STATUE)
    observations, infos = env.reset(seed=0)
    seen = {name: round(value, 3) for name, value in named(observations["first_0"]).items() if value}
    timed = {f"{who}.{what}" for who in ("me", "enemy") for what in ("ultimate_wait", "next_decision")}
    assert {name: seen[name] for name in seen.keys() - timed} == {
        **{
            f"{who}.{what}": 1
            for who in ("me", "enemy")
            for what in ("present", "health", "mana", "facing_y")
        },
        **{"me.x": 0.1, "me.y": 0.1, "enemy.x": 0.3, "enemies": 0.1},
        **{"basic_reaches[1]": 1, "ultimate_reaches[1]": 1},
        **{f"floor_at[{x}][{y}]": 1 for x in (2, 3, 4) for y in (2, 3)},
        **{f"wall_at[{x}][1]": 1 for x in (1, 2, 3, 4)},
    }
    # The ultimate starts on cooldown, and the stances are ready.
    assert infos["first_0"]["action_mask"].tolist() == [1] * 9 + [0] * 4 + [1] * 5


def test_objectives_are_seen():
    env = parallel_env(level=waizards.parse_level("8 4 1 7 1 1 5 9"), opponent=STATUE)
    seen = named(env.reset(seed=0)[0]["first_0"])
    assert [round(seen[name], 3) for name in ("objective.present", "objective.x", "altar.x")] == [
        1,
        0.2,
        -0.1,
    ]


WAYS = ["Up", "Right", "Down", "Left"]
SENSES = {
    **{
        f"{kind}_reaches[{at}]": f"{kind.title()}Reaches {way}"
        for kind in ("basic", "ultimate")
        for at, way in enumerate(WAYS)
    },
    **{
        f"{thing}_at[{x + 2}][{y + 2}]": f"{thing.upper()} at {x} {y}"
        for thing in ("floor", "wall", "enemy", "ally", "danger")
        for x, y in [(0, 0), (1, 0), (-2, 1), (0, -2), (2, 2)]
    },
    **{
        f"{who}.{what}": f"{word} {what.title()}"
        for who, word in [("enemy", "Enemy"), ("ally", "Ally")]
        for what in ("walking", "bleeding", "shielded", "poisoned", "slowed")
    },
}


def test_an_observation_agrees_with_what_a_script_senses():
    assert sum(map(compare_with_senses, ["mason", "viper", "trapper", "waizard1"], range(4))) >= 20


def compare_with_senses(script, seed):
    """A script that decides on a step's last tick, and stands still, has seen the world that is observed."""
    env = parallel_env(level="courtyard", team_size=8, loadout=script, seconds=40)
    env.reset(seed=seed)
    rng, history = Random(seed), []
    while env.agents:
        history.append(env.step({agent: rng.choice([0] * 8 + [*range(18)]) for agent in env.agents})[0])
    lineup = env._episodes.sides[0]
    probe = parse("\n".join(f"if {test} Do Nothing" for test in SENSES.values()))
    team = (Fighter(probe.with_loadout(lineup.fighters[0].script.loadout)),) * 8
    match = Match(replace(lineup, teams=(team, team)), seed)
    match.overrides, compared = env._episodes.overrides(0, match), 0
    for tick, group in groupby(match.trace(), lambda each: each.tick):
        decisions = list(group)
        if tick % 30 == 0 and all(each.action == "Do Nothing" for each in decisions):
            for each in decisions:
                agent = env.possible_agents[match.fighter_numbers[each.wizard]]
                seen = named(history[tick // 30 - 1][agent])
                assert {name for name in SENSES if seen[name]} == {
                    list(SENSES)[line - 1] for line in each.blocks
                }
                compared += 1
    return compared


def test_the_mask_allows_a_spell_just_when_it_will_be_cast():
    env = parallel_env(level=waizards.parse_level("4 2 5"), opponent=STATUE, seconds=25)
    info, allowed = env.reset(seed=1)[1], []
    while env.agents:
        allowed.append(info["first_0"]["action_mask"][LEFT])
        info = env.step({"first_0": LEFT})[-1]
    cast = [each.action != "Do Nothing" for each in env._episodes.match(0).trace() if each.team == 0]
    assert allowed[-len(cast) :] == cast
    assert set(cast) == {True, False}


def test_rewards_are_the_win_and_any_shaping():
    for weight in (0, 0.01):
        env, totals = parallel_env(level=HALL, damage_reward=weight), np.zeros(2)
        env.reset(seed=0)
        while env.agents:
            _, rewards, terminations, truncations, _ = env.step({"first_0": RIGHT, "second_0": 0})
            totals += list(rewards.values())
        dealt = env.record()._replay.recorded.report.teams[0].dealt
        assert totals == pytest.approx([1 + weight * dealt, -1 - weight * dealt])
        assert all(terminations.values()) and not any(truncations.values())


def test_the_leader_on_score_wins_when_the_seconds_are_up():
    env = parallel_env(level=waizards.parse_level("4 6 1 1 5"), seconds=10, score_reward=0.5)
    env.reset(seed=0)
    total = 0
    for step in range(20):
        actions = {"first_0": ACTIONS.index("Move Right") * (step == 2), "second_0": 0}
        _, rewards, terminations, truncations, _ = env.step(actions)
        total += rewards["first_0"]
    score, _ = env.record()._replay.recorded.report.scores
    assert (total, terminations["first_0"], truncations["first_0"]) == (1 + score / 2, False, True)
    assert score > 0


@pytest.mark.parametrize(("middle", "stays"), [(1, False), (6, True)])
def test_a_fallen_agent_leaves_unless_it_can_return(middle, stays):
    env = parallel_env(level=waizards.parse_level(f"4 4 1 {middle} 1 5 5"), opponent=STATUE)
    env.reset(seed=0)
    for _ in range(10):
        observations, rewards, terminations, *_ = env.step(
            {"first_0": ACTIONS.index("Move Up"), "first_1": 0}
        )
        if not observations["first_0"].any():
            break
    assert ("first_0" in env.agents, terminations["first_0"], rewards["first_0"]) == (
        stays,
        not stays,
        stays - 1,
    )
    later = [env.step({"first_0": 0, "first_1": 0})[0] for _ in range(14)][-1]
    assert ("first_0" in later and later["first_0"].any()) == stays


@pytest.mark.parametrize("level", MODES)
def test_a_vector_is_its_matches_side_by_side_and_resets_on_the_next_step(level):
    options = {"level": level, "team_size": 2, "opponent": "kiter", "seconds": 30, "damage_reward": 0.01}
    env = RecordEpisodeStatistics(vector_env(3, **options))
    observations, info = env.reset(seed=7)
    assert observations in env.observation_space
    assert env.num_envs == 6
    singles, ended, episodes = [parallel_env(**options) for _ in range(3)], np.zeros(6, bool), 0
    for index, single in enumerate(singles):  # The first plays matches 0, 3, 6 and so on.
        for seed in [7, None, None][: index + 1]:
            single.reset(seed=seed)
    for actions in np.random.default_rng(0).integers(len(ACTIONS), size=(130, 6)):
        before, kept = observations, observations.copy()
        observations, rewards, terminated, truncated, info = env.step(actions)
        assert np.array_equal(before, kept)
        assert not (rewards[ended].any() or terminated[ended].any() or truncated[ended].any())
        for index, single in enumerate(singles):
            rows = dict(zip(single.possible_agents, range(2 * index, 6), strict=False))
            if ended[2 * index]:
                seen, infos = [single.reset() for _ in range(3)][-1]
            else:
                seen, paid, *_, infos = single.step({agent: actions[row] for agent, row in rows.items()})
                assert all(paid[agent] == rewards[rows[agent]] for agent in single.agents)
            for agent in seen:
                assert np.array_equal(seen[agent], observations[rows[agent]])
                assert np.array_equal(infos[agent]["action_mask"], info["action_mask"][rows[agent]])
        ended = terminated | truncated
        assert ended.tolist() == [not single.agents for single in singles for _ in range(2)]
        episodes += info.get("_episode", ended[:0]).sum()
    assert episodes >= 12


def test_an_episode_is_saved_as_a_replay_that_plays(tmp_path):
    env = vector_env(2, level="duel", opponent="brawler")
    env.reset(seed=3)
    for step, (_, _, terminated, _, info) in enumerate(random_steps(env, 0, 200)):
        if step == 3:
            assert env.record().seconds == 2
        if terminated[1]:
            winner = {1: 0, -1: 1}.get(info["outcome"][1])
            break
    env.record(1).save(tmp_path / "a.replay")
    recording = waizards.load_replay(tmp_path / "a.replay")
    recording.verify()
    assert (recording.winner, -(-recording.seconds * 2 // 1)) == (winner, step + 1)


@pytest.mark.parametrize("seed", range(8))
def test_random_levels_and_actions_stay_in_bounds(seed):
    level = random_lineup(Random(seed)).level
    if len(level.spawns) > 1:
        loadout = waizards.ParsedScript("Wizard: a\nBasic: FIREBALL\nWizard: b\nBasic: SNIPE")
        env = vector_env(
            2, level=waizards.parse_level(level_text(level)), loadout=loadout if seed % 2 else "mason"
        )
        env.reset(seed=seed)
        assert all(np.isfinite(observations).all() for observations, *_ in random_steps(env, seed, 100))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows counts them against its page file")
def test_there_can_be_more_states_than_would_fit_in_memory_if_all_were_used():
    assert lazily_zeroed(State, 4000).nbytes == 4000 * dtype_of(State).itemsize


def test_a_copy_plays_the_same():
    for env in (parallel_env(level="duel"), vector_env(2, level="duel")):
        np.testing.assert_equal(pickle.loads(pickle.dumps(env)).reset(seed=1), env.reset(seed=1))


def test_pictures_follow_the_episode():
    env = parallel_env(level=HALL, render_mode="rgb_array")
    pictures = []
    for action in (RIGHT, 0):
        env.reset(seed=0)
        for _ in range(4):
            env.step({"first_0": action, "second_0": 0})
        pictures.append(env.render())
    assert (pictures[0].shape, pictures[0].dtype) == ((480, 800, 3), np.uint8)
    assert not np.array_equal(*pictures)
    vector = vector_env(1, level=HALL, render_mode="rgb_array")
    vector.reset(seed=0)
    assert len(vector.render()) == 2


def test_the_episode_goes_on_when_its_window_is_closed(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = parallel_env(level=HALL, render_mode="human")
    env.reset(seed=0)
    pygame.event.post(pygame.Event(pygame.QUIT))
    assert env.step(dict.fromkeys(env.agents, 0))[0]
    assert env._renderer._window._window is None
    env.close()


def test_without_the_extra_the_error_says_what_to_install(pytestconfig):
    program = "import sys; sys.modules['pettingzoo'] = None; import waizards.env"
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=pytestconfig.rootpath, capture_output=True, text=True
    )
    assert "needs the extra `rl`" in run.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    "options",
    [
        *({name: 3.5} for name in ("level", "team_size", "opponent", "loadout", "render_mode", "num_envs")),
        *({"seconds": value} for value in (0, 121, float("nan"), None)),
        *({"num_envs": value} for value in (0, -1, 10**9)),
        {"damage_reward": float("inf")},
        {"score_reward": "1"},
    ],
)
def test_a_wrong_option_is_named(options):
    with pytest.raises(waizards.BadInput, match=f"`{next(iter(options))}` must be"):
        vector_env(**{"num_envs": 1} | options)


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        *(([0, value], "`actions[1]` must be a whole number from 0 to 17") for value in (18, -1, 256, 2**40)),
        (np.array([0, 2**64 - 1], np.uint64), "`actions[1]`"),
        ([0], "shape (1,)"),
        ([[0, 0]], "shape (1, 2)"),
        ([0.0, 1.0], "float64"),
        ([True, False], "bool"),
        ([0, [1]], "`actions` must be 2 whole numbers"),
        (None, "object"),
    ],
)
def test_a_wrong_array_of_actions_is_named(actions, complaint):
    env = vector_env(1, level=HALL)
    env.reset(seed=0)
    with pytest.raises(waizards.BadInput, match=re.escape(complaint)):
        env.step(actions)
    env.step(np.zeros((2, 2), ">i2")[:, 0])  # Any kind of integer and any layout will do.


@pytest.mark.parametrize(
    ("actions", "complaint"),
    [
        *(
            ({"first_0": 0, "second_0": value}, "`actions['second_0']` must be")
            for value in (18, -1, 999, 1.0, None, "1", np.ones(2, int))
        ),
        ({"first_0": 0}, "none for second_0"),
        ({"first_0": 0, "second_0": 0, "third_0": 0}, "not 'third_0'"),
        ([0, 0], "a dictionary"),
        (None, "a dictionary"),
    ],
)
def test_a_wrong_action_is_named(actions, complaint):
    env = parallel_env(level=HALL)
    env.reset(seed=0)
    with pytest.raises(waizards.BadInput, match=re.escape(complaint)):
        env.step(actions)


def test_a_step_needs_a_reset():
    for env, actions in [(parallel_env(level=HALL), {}), (vector_env(1, level=HALL), [0, 0])]:
        with pytest.raises(waizards.BadInput, match="call reset"):
            env.step(actions)
        with pytest.raises(waizards.BadInput, match="call reset"):
            env.record()
        with pytest.raises(waizards.BadInput, match="`seed` must be"):
            env.reset(seed=[1])
