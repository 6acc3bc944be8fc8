"""Saves and opens the player's replays. The window runs these functions as jobs."""

import os
import re
import time
from itertools import count
from pathlib import Path

from waizards.errors import BadInput
from waizards.sim.match import Match
from waizards.sim.replays.file_format import SUFFIX, load_replay, record, save_replay
from waizards.sim.replays.recorded_frames import RecordedMatch
from waizards.storage import places
from waizards.storage.library import FileLibrary

REPLAYS = FileLibrary("replay", "replays", (SUFFIX,))
FIRST_BATTLE = places.RESOURCES / f"first_battle{SUFFIX}"
SIDES_NAMED = 2


def save_new_replay(match: Match) -> Path:
    """Save a match under a new name that says when it was saved and who fought."""
    names = list(dict.fromkeys(player.name for player in match.scene.players))
    sides = "-v-".join(re.sub(r"\W+", "_", name, flags=re.ASCII)[:24] for name in names[:SIDES_NAMED])
    replay, stem = record(match), f"{time.strftime('%Y-%m-%d-%H%M%S')}-{sides}"
    paths = (REPLAYS.own_folder / f"{stem}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    save_replay(path, replay)
    return path


def open_replay(path: Path) -> tuple[Match | RecordedMatch, str]:
    """Return the match and an empty string, or else its recorded frames and why it no longer plays."""
    replay = load_replay(path)
    try:
        return replay.match(), ""
    except BadInput as error:
        return replay.recorded_match(), str(error)
