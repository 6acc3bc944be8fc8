"""A cache for pictures, bounded by their size: one 4K backdrop outweighs thousands of sprites."""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

import pygame

Maker = TypeVar("Maker", bound=Callable[..., pygame.Surface])


def kept(megabytes: int) -> Callable[[Maker], Maker]:
    """Remembers a function's pictures, and starts afresh when they outgrow their room."""

    def decorate(make: Maker) -> Maker:
        used = 0

        @cache
        @wraps(make)
        def remembered(*args: Any, **named: Any) -> pygame.Surface:
            nonlocal used
            picture = make(*args, **named)
            weight = picture.width * picture.height * 4 + 512
            used += weight
            if used > megabytes << 20:
                remembered.cache_clear()
                used = weight
            return picture

        return cast(Maker, remembered)

    return decorate
