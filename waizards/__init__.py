"""WAIzards: a programming game in which scripted wizards fight on a tile grid.

This is its Python API, which `docs/python.md` teaches. The learning environments are in `waizards.env`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from waizards.api.advising import AdviceResult, advise
    from waizards.api.coaching import CoachResult, coach, coach_replay
    from waizards.api.evolving import EvolutionResult, evolve
    from waizards.api.playing import PlayResult, play, record
    from waizards.api.recordings import Recording, load_replay
    from waizards.api.sources import ParsedLevel, ParsedScript, parse, parse_level
    from waizards.api.tournaments import TournamentResult, tournament
    from waizards.api.watching import watch
    from waizards.errors import BadInput

__all__ = [
    "AdviceResult", "BadInput", "CoachResult", "EvolutionResult", "ParsedLevel", "ParsedScript", "PlayResult",
    "Recording", "TournamentResult", "advise", "coach", "coach_replay", "evolve", "load_replay", "parse",
    "parse_level", "play", "record", "tournament", "watch",
]  # fmt: skip

# Each name is imported when it is first used, since every command and worker imports this package.
_NAMES_BY_MODULE = {
    "api.advising": ("AdviceResult", "advise"),
    "api.coaching": ("CoachResult", "coach", "coach_replay"),
    "api.evolving": ("EvolutionResult", "evolve"),
    "api.playing": ("PlayResult", "play", "record"),
    "api.recordings": ("Recording", "load_replay"),
    "api.sources": ("ParsedLevel", "ParsedScript", "parse", "parse_level"),
    "api.tournaments": ("TournamentResult", "tournament"),
    "api.watching": ("watch",),
    "errors": ("BadInput",),
}

if not TYPE_CHECKING:  # Or a type checker would accept any name at all.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
