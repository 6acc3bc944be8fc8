"""Lays out screens by cutting pieces off a rectangle."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(slots=True)
class Box:
    """A box is a rectangle in logical units. Each `cut_` method removes a piece and a `gap` from it."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def __contains__(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, self.width, min(height, self.height))
        taken = min(height + gap, self.height)
        self.y += taken
        self.height -= taken
        return piece

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        height = min(height, self.height)
        piece = Box(self.x, self.bottom - height, self.width, height)
        self.height = max(0, self.height - height - gap)
        return piece

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        piece = Box(self.x, self.y, min(width, self.width), self.height)
        taken = min(width + gap, self.width)
        self.x += taken
        self.width -= taken
        return piece

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        width = min(width, self.width)
        piece = Box(self.right - width, self.y, width, self.height)
        self.width = max(0, self.width - width - gap)
        return piece

    def inset(self, across: float = 0, down: float | None = None) -> "Box":
        """Return a new box with that margin taken off each side. With no margin it is a copy."""
        down = across if down is None else down
        width, height = max(0, self.width - 2 * across), max(0, self.height - 2 * down)
        return Box(self.x + across, self.y + down, width, height)

    def moved(self, right: float, down: float) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)

    def within(self, bounds: "Box") -> "Box":
        """Return the box moved as little as it takes to lie inside `bounds`."""
        x = max(bounds.x, min(self.x, bounds.right - self.width))
        y = max(bounds.y, min(self.y, bounds.bottom - self.height))
        return Box(x, y, self.width, self.height)

    def columns(self, count: int, gap: float = 8) -> list["Box"]:
        step = (self.width + gap) / max(1, count)
        return [Box(self.x + step * n, self.y, max(0, step - gap), self.height) for n in range(count)]

    def rows(self, count: int, gap: float = 8) -> list["Box"]:
        step = (self.height + gap) / max(1, count)
        return [Box(self.x, self.y + step * n, self.width, max(0, step - gap)) for n in range(count)]
