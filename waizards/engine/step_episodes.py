"""Provides the entry point of the learning environments, which plays half a second of many matches.

It is compiled only when an environment is first used. All play goes through `play`.
"""

from waizards.engine.constants import DECISION_TICKS, POINT
from waizards.engine.enums import NOBODY
from waizards.engine.episode_records import AgentReport, Episode, EpisodeSettings, Observation
from waizards.engine.health_and_mana import scaled_by_lost_health
from waizards.engine.inputs import (
    MatchRequest,
    MatchResult,
    PackedFighter,
    PackedInstruction,
    PackedLevel,
    StartMode,
    Stats,
    WizardResult,
)
from waizards.engine.interpreter.figures import ticks_to_decision
from waizards.engine.interpreter.observation import observe
from waizards.engine.jit import compiled, entry_point, inlined
from waizards.engine.play import play
from waizards.engine.records import Array
from waizards.engine.spells.cooldowns import BASIC, ULTIMATE, mana_cost, ticks_to_wait
from waizards.engine.stances import PARRY
from waizards.engine.state import State, Wizard


@entry_point
def step_episodes(
    actions: Array[Array[int]],
    observations: Array[Array[Observation]],
    blank: Array[Observation],
    reports: Array[Array[AgentReport]],
    history: Array[Array[Array[int]]],
    episodes: Array[Episode],
    all_settings: Array[EpisodeSettings],
    states: Array[State],
    requests: Array[MatchRequest],
    levels: Array[PackedLevel],
    fighters: Array[PackedFighter],
    stats: Array[Stats],
    code: Array[PackedInstruction],
    results: Array[MatchResult],
    wizard_results: Array[WizardResult],
) -> None:
    """Play a step of each episode, or start the next one if it has ended. There is a request for each side.

    The agents are the first fighters of the line-up, as many as there are actions for an episode.
    """
    settings = all_settings[0]
    for index, episode in enumerate(episodes):
        state, is_new = states[index], episode.ended
        if is_new:
            episode.number, episode.steps = episode.number + len(episodes), 0
        else:
            _set_overrides(state, settings, actions[index], history[index][episode.steps])
            episode.steps += 1
        side = episode.number & 1
        request, own_state = requests[side : side + 1], states[index : index + 1]
        request[0].start = StartMode.NEW.value if is_new else StartMode.RESUMED.value
        request[0].first = episode.number
        request[0].last_tick = min(episode.steps * DECISION_TICKS, settings.last_tick)
        play(own_state, own_state, request, levels, fighters, stats, code, results, wizard_results)
        episode.ended = state.over or state.tick >= settings.last_tick
        _report(state, settings, episode, results[0].winner, reports[index])
        _observe_all(state, observations[index], blank[0])


@inlined
def _set_overrides(state: State, settings: EpisodeSettings, actions: Array[int], kept: Array[int]) -> None:
    for wizard in state.wizards[: state.wizard_count]:
        if wizard.fighter < len(actions):
            action = kept[wizard.fighter] = actions[wizard.fighter]
            wizard.has_override = True
            wizard.override_verb = settings.verbs[action]
            wizard.override_direction = settings.directions[action]


@inlined
def _report(
    state: State, settings: EpisodeSettings, episode: Episode, winner: int, reports: Array[AgentReport]
) -> None:
    for wizard in state.wizards[: state.wizard_count]:
        if wizard.fighter < len(reports):
            report = reports[wizard.fighter]
            is_decided = episode.ended and winner != NOBODY
            report.outcome = (1 if winner == wizard.team else -1) if is_decided else 0
            damage_lead = wizard.result.dealt - wizard.result.taken
            score_lead = state.scores[wizard.team] - state.scores[1 - wizard.team]
            report.reward = (episode.steps > 0) * (
                report.outcome
                + settings.damage_reward * (damage_lead - report.damage_lead) / POINT
                + settings.score_reward * (score_lead - report.score_lead)
            )
            report.damage_lead, report.score_lead = damage_lead, score_lead
            report.ready = _will_be_ready(state, wizard, BASIC) + 2 * _will_be_ready(state, wizard, ULTIMATE)
            report.ready += 4 * _will_be_ready(state, wizard, PARRY)
            report.gone, report.terminated = wizard.gone, state.over
            report.truncated = episode.ended and not state.over


@compiled
def _will_be_ready(state: State, wizard: Wizard, verb: int) -> bool:
    """Return whether a spell or a parry will be ready at the next decision, if nothing happens first."""
    gain = scaled_by_lost_health(wizard, wizard.stats.mana_gain, wizard.stats.mana_gain_when_hurt)
    can_pay = min(wizard.mana + gain, wizard.stats.mana) >= mana_cost(state, wizard, verb)
    return (
        can_pay and not wizard.gone and ticks_to_wait(state, wizard, verb) <= ticks_to_decision(state, wizard)
    )


@inlined
def _observe_all(state: State, observations: Array[Observation], blank: Observation) -> None:
    for team in range(2):
        danger_for = NOBODY  # Team-mates with the same basic spell have the same tiles in danger.
        for wizard in state.wizards[: state.wizard_count]:
            if wizard.team == team and wizard.fighter < len(observations):
                if wizard.gone:
                    observations[wizard.fighter] = blank
                else:
                    observe(
                        state, wizard, observations[wizard.fighter], blank, danger_for == wizard.stats.basic
                    )
                    danger_for = wizard.stats.basic
