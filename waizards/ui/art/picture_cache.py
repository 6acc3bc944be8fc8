"""One cache for all pictures, bounded by their size: a 4K backdrop outweighs thousands of sprites."""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import Any, TypeVar, cast

import pygame

Maker = TypeVar("Maker", bound=Callable[..., pygame.Surface])

LEAST_ROOM = 24 << 20
ROOM_IN_BACKDROPS = 8  # A larger window has larger pictures, and gets more room.


class _Album:
    """A full page becomes the old one, and what is not asked for again is dropped with it."""

    def __init__(self) -> None:
        self.indexes: list[Any] = []  # Each maker's own cache of the new page, which is far quicker to ask.
        self._new: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._used = self._heaviest = 0

    def fetch(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        picture = self._old.pop(key) if key in self._old else make()
        weight = picture.width * picture.height * 4 + 512
        self._used, self._heaviest = self._used + weight, max(self._heaviest, weight)
        if self._used > max(LEAST_ROOM, ROOM_IN_BACKDROPS * self._heaviest):
            self._old, self._new, self._used = self._new, {}, weight
            for index in self.indexes:
                index.cache_clear()
        self._new[key] = picture
        return picture


_album = _Album()


def cached_picture(make: Maker) -> Maker:
    """Remembers a function's pictures."""

    @cache
    @wraps(make)
    def remembered(*args: Any, **named: Any) -> pygame.Surface:
        return _album.fetch((make, args, *named.items()), lambda: make(*args, **named))

    _album.indexes.append(remembered)
    return cast(Maker, remembered)
