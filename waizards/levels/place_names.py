"""Names the places in which a level can be set. A place is only scenery."""

import zlib

from waizards.levels.level import Level

# Each place, and the words in a level's name that suggest it.
PLACES = {
    "castle": ("castle", "keep", "citadel", "hall", "court", "tower", "box"),
    "forest": ("forest", "wood", "garden", "grove", "well", "swamp"),
    "desert": ("desert", "sand", "dune", "ruin", "tomb", "temple"),
    "glacier": ("glacier", "ice", "snow", "frost", "peak", "sky"),
    "volcano": ("volcano", "lava", "fire", "forge", "pit", "crater"),
}


def place_of(level: Level) -> str:
    """Return the place that the level asks for, or else one that follows from its name alone."""
    if level.place:
        return level.place
    name = level.name.lower()
    suggested = (place for place, words in PLACES.items() if any(word in name for word in words))
    return next(suggested, list(PLACES)[zlib.crc32(name.encode()) % len(PLACES)])
