"""One digest of fixed matches. It moves with the rules, the spell figures, the styles or the levels.

A change for speed must leave it alone. After a change on purpose, pin the new one, and record the first
battle again with `python -m tools.first_battle`.
"""

import hashlib
from itertools import cycle, pairwise

from waizards.levels.file_format import load_level
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Lineup, line_up, load_fighters
from waizards.storage.library import LEVELS, SCRIPTS

SIGNATURE = "56574d0572809a5c"
# By name, so that a player's own files and edits to waizard1 do not count.
STYLES = "assassin brawler golem kiter knight lich mason shover sniper stormer surfer trapper viper"
GROUNDS = "box bridges citadel skyisle wells"


def test_the_bundled_styles_play_as_pinned():
    styles, bouts = load_fighters([SCRIPTS.find(name) for name in STYLES.split()]), []
    for level in (load_level(LEVELS.find(name)) for name in GROUNDS.split()):
        everyone = tuple((style,) for style, _ in zip(cycle(styles), level.spawns))
        bouts.append(MatchSeries(Lineup(level, everyone), seed=1, matches=20))
        bouts += [MatchSeries(line_up(level, pair), 1, 4) for pair in pairwise(styles)]
    digests = "".join(outcome.digest for outcome in play(bouts))
    assert hashlib.blake2b(digests.encode(), digest_size=8).hexdigest() == SIGNATURE
