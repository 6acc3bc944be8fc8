"""Learning environments for PettingZoo and Gymnasium. They need the extra `rl`."""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError("waizards.env needs the extra `rl`: pip install gymnasium pettingzoo")

from waizards.env.options import ACTIONS
from waizards.env.parallel import ParallelArena, parallel_env
from waizards.env.vector import VectorArena, vector_env
from waizards.sim.episodes import FIELDS

__all__ = ["ACTIONS", "FIELDS", "ParallelArena", "VectorArena", "parallel_env", "vector_env"]
