"""Stores the player's settings."""

from typing import Annotated

from msgspec import Meta, Struct

from waizards.storage import places
from waizards.storage.formats import Format

Length = Annotated[int, Meta(ge=1, le=32_768)]


class Settings(Struct):
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.6
    muted: bool = False
    shake: bool = True
    flashes: bool = True
    health_bars: bool = True
    mana_bars: bool = True
    state_names: bool = True
    window_size: tuple[Length, Length] | None = None  # None until the player resizes the window.
    full_screen: bool = False
    notes_read: Annotated[int, Meta(ge=0)] = 0  # How many of the welcome notes have been read.


_FILE_NAME = "settings.json"
_FORMAT = Format("settings", 1, Settings)


def load_settings() -> Settings:
    return _FORMAT.load_if_there(places.home() / _FILE_NAME) or Settings()


def save_settings(settings: Settings) -> None:
    _FORMAT.save(places.home() / _FILE_NAME, settings)
