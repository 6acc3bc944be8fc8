"""Sets a match up, and swaps the scripts of one in progress."""

from waizards.engine.constants import COLUMNS, DECISION_TICKS
from waizards.engine.enums import NOBODY, Motion
from waizards.engine.grid import column_of, count_spell, distance, flip, has, row_of, take_tile
from waizards.engine.inputs import NO_SPELL, NO_TILE, PackedFighter, PackedInstruction, PackedLevel, Stats
from waizards.engine.jit import compiled, not_inlined, widen
from waizards.engine.memory import keep_declared, keep_declared_shared
from waizards.engine.pathfinding import FAR, clear_tiles
from waizards.engine.random_draws import Purpose, draw
from waizards.engine.records import Array
from waizards.engine.sleep import note_all_wizards, wake
from waizards.engine.spells.cooldowns import ULTIMATE, start_cooldown
from waizards.engine.spells.ground_effects import mark_ground_effect
from waizards.engine.stances import NO_STANCE
from waizards.engine.state import State, Wizard
from waizards.engine.wizard_lists import add_to_list
from waizards.script.syntax.tree import Direction


@not_inlined
def start_match(
    state: State,
    seed: int,
    level: PackedLevel,
    fighters: Array[PackedFighter],
    stats: Array[Stats],
    code: Array[PackedInstruction],
) -> None:
    clear_match(state)
    state.seed, state.level = seed, level
    state.wizard_count = state.living = len(fighters)
    state.team_count = state.teams_left = fighters[len(fighters) - 1].team + 1
    for team in range(state.team_count):
        state.team_living[team] = state.team_memories[team].count = 0
        state.team_occupied[team].fill(0)
    _place_objectives(state)
    spawns = state.covered
    _deal_spawns(state, fighters, spawns)
    _order_formations(state, fighters, spawns)
    for index, fighter in enumerate(fighters):
        number = 0
        for other in spawns[: len(fighters)]:
            number += _reading_order(other) < _reading_order(spawns[index])
        state.wizards[number] = state.blank_wizard
        wizard = state.wizards[number]
        wizard.number, wizard.fighter, wizard.team = number, index, fighter.team
        wizard.spawn, wizard.side = spawns[index], fighter.side
        _equip(wizard, fighter, stats)
        _enter(state, wizard, spawns[index])
        keep_declared(state, wizard, code)


@not_inlined
def reload_scripts(
    state: State, fighters: Array[PackedFighter], stats: Array[Stats], code: Array[PackedInstruction]
) -> None:
    for wizard in state.wizards[: state.wizard_count]:
        fighter = fighters[wizard.fighter]
        new = stats[fighter.stats]
        wizard.health = -(-wizard.health * new.health // wizard.stats.health)
        wizard.mana = wizard.mana * new.mana // wizard.stats.mana
        _equip(wizard, fighter, stats)
        keep_declared(state, wizard, code)
    for team in range(state.team_count):
        keep_declared_shared(state, team, code)
    state.traced_on = 0


@compiled
def return_to_field(state: State, wizard: Wizard, tile: int) -> None:
    """Bring a fallen wizard back whole. It keeps its script's memory, and any rescue or blast stays used."""
    wizard.dead = wizard.gone = False
    wizard.motion, wizard.position.speed, wizard.slide_left, wizard.position.offset = Motion.RESTING, 0, 0, 0
    wizard.poisoned_until = wizard.slowed_until = wizard.free_basics_until = 0
    wizard.result.died = wizard.tried = 0
    wizard.result.regained += wizard.stats.health
    wizard.next_decision = state.tick + DECISION_TICKS
    state.living += 1
    state.teams_left += state.team_living[wizard.team] == 0
    _take_the_field(state, wizard, tile)
    wake(state, wizard)
    note_all_wizards(state)


@compiled
def _place_objectives(state: State) -> None:
    for team in range(2):
        state.scores[team] = state.scored_on[team] = 0
        clear_tiles(state, state.held[team])
    for index in range(state.level.objective_count):
        objective = state.objectives[index]
        objective.home = objective.tile = state.level.objective_tiles[index]
        objective.team = objective.wizard = NOBODY
        objective.progress = objective.since = 0


@compiled
def clear_match(state: State) -> None:
    """Undo only what the last match left behind, which is far less than the whole state."""
    for missile in state.missiles[: state.missile_count]:
        count_spell(state, missile.team, missile.position.tile, -1)
    for effect in state.ground_effects[: state.ground_effect_count]:
        mark_ground_effect(state, effect, -1)
    state.occupied.fill(0)
    state.over = False
    state.tick = state.wizard_ticks = state.liches = state.traced_on = state.event_count = 0
    state.missile_count = state.missiles_cast = state.ground_effect_count = state.first_effect_ends = 0
    state.present.count = state.hit.count = state.sliding_until = 0


@compiled
def _deal_spawns(state: State, fighters: Array[PackedFighter], spawns: Array[int]) -> None:
    """Give each fighter a spawn. Tiles count as occupied meanwhile, so that none is given twice."""
    for index, fighter in enumerate(fighters):
        spawns[index] = fighter.spawn
        if fighter.spawn != NO_TILE:
            flip(state.occupied, fighter.spawn)
    for index, fighter in enumerate(fighters):
        attempt = 0
        while spawns[index] == NO_TILE:
            attempt += 1
            drawn = draw(state, index, Purpose.SPAWN, attempt, state.level.spawn_counts[fighter.side])
            tile = widen(state.level.spawns[fighter.side][drawn])
            if not has(state.occupied, tile):
                spawns[index] = tile
                flip(state.occupied, tile)
    state.occupied.fill(0)


@compiled
def _order_formations(state: State, fighters: Array[PackedFighter], spawns: Array[int]) -> None:
    """Sort the spawns dealt to a team in formation, so that its first member is nearest the enemy."""
    for index in range(1, len(fighters)):
        fighter, at, tile = fighters[index], index, spawns[index]
        if fighter.in_formation:
            away = _distance_to_spawns(state, tile, 1 - fighter.side)
            while at and fighters[at - 1].team == fighter.team:
                if _distance_to_spawns(state, spawns[at - 1], 1 - fighter.side) <= away:
                    break
                spawns[at], at = spawns[at - 1], at - 1
            spawns[at] = tile


@compiled
def _distance_to_spawns(state: State, tile: int, side: int) -> int:
    nearest = FAR
    for spawn in state.level.spawns[side][: state.level.spawn_counts[side]]:
        nearest = min(nearest, distance(tile, widen(spawn)))
    return nearest


@compiled
def _reading_order(tile: int) -> int:
    return row_of(tile) * COLUMNS + column_of(tile)


@compiled
def _equip(wizard: Wizard, fighter: PackedFighter, stats: Array[Stats]) -> None:
    wizard.stats = stats[fighter.stats]
    wizard.code_from, wizard.code_until = fighter.code_from, fighter.code_until


@compiled
def _enter(state: State, wizard: Wizard, tile: int) -> None:
    _take_the_field(state, wizard, tile)
    wizard.team_place, wizard.last_target = state.team_living[wizard.team], NOBODY
    state.memories[wizard.number].count = 0
    wizard.facing = wizard.focus = wizard.position.heading = Direction.DOWN
    wizard.result.spell = NO_SPELL
    delay = draw(state, wizard.number, Purpose.FIRST_DECISION, 0, DECISION_TICKS)
    wizard.next_decision = DECISION_TICKS + delay


@compiled
def _take_the_field(state: State, wizard: Wizard, tile: int) -> None:
    take_tile(state, wizard, tile)
    state.team_living[wizard.team] += 1
    wizard.health, wizard.mana = wizard.stats.health, wizard.stats.mana
    wizard.aura, wizard.stance = 0, NO_STANCE
    wizard.last_attacker, wizard.last_hit_spell = NOBODY, NO_SPELL
    wizard.shielded_until = state.tick + wizard.stats.opening_shield
    if not wizard.stats.opening_ultimate:
        start_cooldown(state, wizard, ULTIMATE)
    add_to_list(state.present, wizard)
    order, last = state.present.numbers, state.present.count - 1
    swap = draw(state, wizard.number, Purpose.ORDER, 0, last + 1)
    order[last], order[swap] = order[swap], order[last]
