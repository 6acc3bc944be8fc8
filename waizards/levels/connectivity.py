"""Ways across a level: which floor is joined to which, and how deep each tile lies."""

from waizards.levels.level import Level, Spot

DEEPEST = 1 << 16


def islands(level: Level) -> list[set[Spot]]:
    """The floor, split into the parts between which no wizard can walk."""
    unseen = set(level.floor)
    return [joined(start, unseen) for start in level.floor if start in unseen]


def joined(start: Spot, unseen: set[Spot]) -> set[Spot]:
    """Takes out of `unseen` the start and all that can be walked to from it."""
    unseen.remove(start)
    found = [start]
    for x, y in found:
        beside = unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        unseen -= beside
        found.extend(beside)
    return set(found)


def depths(level: Level) -> list[list[int]]:
    """For each tile, by row, how far in it lies: 0 at the floor's rim and beyond, DEEPEST at its middle."""
    columns, rows = zip(*level.floor, strict=True)
    across = _offsets(min(columns), max(columns), level.width)
    down = _offsets(min(rows), max(rows), level.height)
    radii = [max(across[x], down[y]) for x, y in level.floor]
    rim, middle = max(radii), min(radii)

    def depth(radius: int) -> int:
        return DEEPEST if radius <= middle else max(rim - radius, 0) * DEEPEST // max(rim - middle, 1)

    return [[depth(max(sideways, upright)) for sideways in across] for upright in down]


def _offsets(first: int, last: int, count: int) -> list[int]:
    """How far each column (or row) lies from the middle of first..last, as a share of the way out."""
    return [abs(2 * place - first - last) * DEEPEST // max(last - first, 1) for place in range(count)]
