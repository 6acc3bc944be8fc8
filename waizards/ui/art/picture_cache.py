"""Caches all pictures within one memory limit, since a 4K backdrop outweighs thousands of sprites."""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakSet

import pygame

Maker = TypeVar("Maker", bound=Callable[..., pygame.Surface])

LEAST_ROOM = 10 << 20
ROOM_IN_BACKDROPS = 3  # A larger window has larger pictures, and gets more room.


class PictureHolder(Protocol):
    """A holder keeps large pictures of its own, which it can make again."""

    def forget_pictures(self) -> None: ...


class PictureCache:
    """The cache keeps two generations. When the new one fills, it replaces the old one."""

    def __init__(self) -> None:
        self.lookups: list[Any] = []  # Each function's own, much faster, cache of the new generation.
        self.holders: WeakSet[PictureHolder] = WeakSet()
        self._new: dict[Hashable, pygame.Surface] = {}
        self._old: dict[Hashable, pygame.Surface] = {}
        self._used = self._largest = self._largest_old = 0

    def find(self, key: Hashable) -> pygame.Surface | None:
        return self.keep(key, self._old.pop(key)) if key in self._old else self._new.get(key)

    def keep(self, key: Hashable, picture: pygame.Surface) -> pygame.Surface:
        size = picture.width * picture.height * 4 + 512
        room = max(LEAST_ROOM, ROOM_IN_BACKDROPS * max(size, self._largest, self._largest_old))
        if self._used + size > room:
            self._begin_generation()
        self._used, self._largest = self._used + size, max(self._largest, size)
        self._new[key] = picture
        return picture

    def release_all(self) -> None:
        """Drop every picture, and those that the holders keep. Call it when their screen is left."""
        self._begin_generation()
        self._old, self._largest_old = {}, 0
        for holder in self.holders:
            holder.forget_pictures()

    def _begin_generation(self) -> None:
        self._old, self._largest_old = self._new, self._largest
        self._new, self._used, self._largest = {}, 0, 0
        for lookup in self.lookups:
            lookup.cache_clear()


pictures = PictureCache()


def cached_picture(make: Maker) -> Maker:
    """Cache the pictures that the decorated function returns."""

    @cache
    @wraps(make)
    def cached(*args: Any, **named: Any) -> pygame.Surface:
        key = make, args, *named.items()
        return pictures.find(key) or pictures.keep(key, make(*args, **named))

    pictures.lookups.append(cached)
    return cast(Maker, cached)
