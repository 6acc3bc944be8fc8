"""Works out which floor tiles are connected, and how far each tile lies from the level's rim."""

from waizards.levels.level import Level, Spot

DEEPEST = 1 << 16


def islands(level: Level) -> list[set[Spot]]:
    """Split the floor into the parts between which no wizard can walk."""
    unseen = set(level.floor)
    return [take_connected(start, unseen) for start in level.floor if start in unseen]


def take_connected(start: Spot, unseen: set[Spot]) -> set[Spot]:
    """Remove from `unseen`, and return, the start and all tiles that can be walked to from it."""
    unseen.remove(start)
    found = [start]
    for x, y in found:
        beside = unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unseen -= beside
        found.extend(beside)
    return set(found)


def depths(level: Level) -> list[list[int]]:
    """Return how far in each tile lies, by row: 0 at the floor's rim and beyond, DEEPEST at its middle."""
    columns, rows = zip(*level.floor, strict=True)
    across = _offsets(min(columns), max(columns), level.width)
    down = _offsets(min(rows), max(rows), level.height)
    radii = [max(across[x], down[y]) for x, y in level.floor]
    rim, middle = max(radii), min(radii)

    def depth(radius: int) -> int:
        return DEEPEST if radius <= middle else max(rim - radius, 0) * DEEPEST // max(rim - middle, 1)

    return [[depth(max(sideways, upright)) for sideways in across] for upright in down]


def _offsets(first: int, last: int, count: int) -> list[int]:
    """Return how far each column (or row) lies from the middle of first..last; DEEPEST is at an end."""
    return [abs(2 * place - first - last) * DEEPEST // max(last - first, 1) for place in range(count)]
