"""Draws random numbers. Each is a hash of what it is for, so that no draw disturbs another."""

from enum import IntEnum, auto

import numpy as np

from waizards.engine.jit import bit_count, compiled
from waizards.engine.state import State

ALL_DIRECTIONS = 0b1111
# For each set of directions, those that are in it come first.
_DIRECTIONS_IN = np.array([sorted(range(4), key=lambda way: ~options >> way & 1) for options in range(16)])


class Purpose(IntEnum):
    SPAWN = 0
    ORDER = auto()
    FIRST_DECISION = auto()
    SCRIPT = auto()
    TIE = auto()
    CONTACT = auto()
    SHOVE = auto()
    STEER = auto()
    DODGE = auto()
    JUMP = auto()


@compiled
def hash_pair(first: int, second: int) -> int:
    """Hash two numbers into 63 bits, with the multipliers of SplitMix64."""
    bits = np.uint64(first) + (np.uint64(second) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))


@compiled
def draw(state: State, wizard: int, purpose: Purpose, count: int, bound: int) -> int:
    """Return a number from 0 to just below `bound`."""
    occasion = state.tick << 32 | count << 12 | wizard << 4 | purpose.value
    return (hash_pair(state.seed, occasion) >> 32) * bound >> 31


@compiled
def draw_direction(state: State, wizard: int, purpose: Purpose, count: int, options: int) -> int:
    """Return one of the directions whose bit is set in `options`, which has at least one."""
    return int(_DIRECTIONS_IN[options][draw(state, wizard, purpose, count, bit_count(options))])
