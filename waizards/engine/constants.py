"""Defines the engine's fixed-point units, the classic figures, and the sizes of its arrays."""

from waizards.engine.enums import TICKS_PER_SECOND
from waizards.levels.level import MOST_COLUMNS, MOST_SPAWNS
from waizards.spellbook.spells import LONGEST_LIFE, LONGEST_POOL

PIXEL = 16
TILE = 64 * PIXEL
HALFWAY = TILE // 2
HIT_BOX = 32 * PIXEL  # The side of a wizard's or a missile's square.
WALL_GAP = (TILE - HIT_BOX) // 2  # From a wizard at rest to the wall beside it.
SLIDE_SPEED = 8 * PIXEL
SLOWEST = PIXEL // 4

# A point of health or mana. At this scale the bleed, 5% a second, is a whole number each tick.
POINT = 20 * TICKS_PER_SECOND
TENTH = TICKS_PER_SECOND // 10
DECISION_TICKS = 30
BUMP_DAMAGE = 25 * POINT
DAMAGE_PER_MANA = 4
AURA_EDGE = 20  # Percent of damage, for each level of aura between two wizards.
HEAVY_DAMAGE = 10 * POINT  # So much on one tick costs a level of aura. A pulse of poison is less.
PARRY_COOLDOWN = 2 * TICKS_PER_SECOND
BLAST_RANGE = 2  # Steps from a wizard that explodes.
POISON_PULSE = TICKS_PER_SECOND // 2
CALENDAR_TICKS = 32  # A power of two. At least one tick in so many is played.

# Shrines and orbs.
TIME_LIMIT = 90 * TICKS_PER_SECOND
RETURN_TICKS = 6 * TICKS_PER_SECOND
CAPTURE_TICKS = TICKS_PER_SECOND
SCORE_PER_SHRINE = 25  # A match goes to this many times the level's shrines.
ORBS_TO_WIN = 3
CARRYING_SPEED = 70  # Percent.
NO_BLEED = 32_767  # A tick that no such match reaches.

# The grid keeps each column as the bits of one integer, so a tile's number is column * 64 + row.
# A wizard or a missile can get one tile past the level's edge, and is felt one tile further.
MARGIN = 2
ROWS = 64
COLUMNS = MOST_COLUMNS + 2 * MARGIN
TILES = COLUMNS * ROWS

MOST_WIZARDS = MOST_SPAWNS
_CASTS_AT_ONCE = MOST_WIZARDS * (LONGEST_LIFE * TICKS_PER_SECOND // DECISION_TICKS + 2)
MOST_MISSILES = _CASTS_AT_ONCE * 5 // 4  # A low speed is rounded, so one can outlive LONGEST_LIFE.
MOST_GROUND_EFFECTS = _CASTS_AT_ONCE * (LONGEST_POOL + 1)
MOST_COVERED = 256  # By one cast.

# Play pauses to be read once this many events wait; the rest is room for the busiest tick.
EVENTS_TO_PAUSE = 4096
MOST_EVENTS = EVENTS_TO_PAUSE + MOST_WIZARDS * 2 * MOST_COVERED
