"""The player's replays: where they are kept, and the jobs that save and open one for the window."""

import os
import re
import time
from itertools import count
from pathlib import Path

from waizards.arena.match import Match
from waizards.arena.replays.files import SUFFIX, load_replay, record, save_replay
from waizards.arena.replays.film import Screening
from waizards.errors import BadInput
from waizards.storage import places
from waizards.storage.library import Shelf

REPLAYS = Shelf("replay", "replays", (SUFFIX,))
FIRST_BATTLE = places.RESOURCES / f"first_battle{SUFFIX}"
SIDES_NAMED = 2


def keep_replay(match: Match) -> Path:
    """Saves it under a new name that says when it was saved, and who fought."""
    names = list(dict.fromkeys(player.name for player in match.stage.players))
    sides = "-v-".join(re.sub(r"\W+", "_", name, flags=re.ASCII)[:24] for name in names[:SIDES_NAMED])
    replay, stem = record(match), f"{time.strftime('%Y-%m-%d-%H%M%S')}-{sides}"
    paths = (REPLAYS.own_folder / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    save_replay(path, replay)
    return path


def open_replay(path: Path) -> tuple[Match | Screening, str]:
    """The match itself; failing that its film, and the reason."""
    replay = load_replay(path)
    try:
        return replay.match(), ""
    except BadInput as error:
        return replay.screening(), str(error)
