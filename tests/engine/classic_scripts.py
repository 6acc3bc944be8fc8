"""Random texts in the grammar of release 0.1.0, and the digests of their matches.

This imports nothing that a release lacks, so any release can print the digests to compare:
    python tests/engine/classic_scripts.py 2000
"""

import hashlib
import sys
from importlib import import_module
from importlib.util import find_spec
from random import Random

DIRECTIONS = (
    "Up Right Down Left Forward Clockwise Backward Counterclockwise Focused Random Untried Current"
    " Toward Aim Away Inward Toward Aim"
)
WORDS = {
    "DIR": DIRECTIONS.split(),
    "OBJ": ["FLOOR", "WALL", "EMPTY", "WAIZARD", "ENEMY", "ALLY", "SPELL", "THREAT"],
    "CMP": ["<", ">"],
    "NUM": [str(number) for number in (*range(100), *range(12), *range(0, 100, 10))],
    "OFF": [*map(str, range(-3, 4)), "+2", "-99", "99", "-7", "9"],
    "MARK": ["TimeMark1", "TimeMark2", "TimeMark3"],
    "SET": ["SetMark1", "SetMark2", "SetMark3"],
}
TESTS = (
    "True, Health CMP NUM, Mana CMP NUM, MARK CMP NUM, Random CMP NUM, OBJ at OFF OFF, OBJ DIR,"
    " OBJ through DIR NUM, OBJ within NUM, Attacking, Moving, Bleeding, BasicReady, UltimateReady,"
    " BasicReaches DIR, UltimateReaches DIR"
)
ACTIONS = (
    "Move DIR, Basic DIR, Ultimate DIR, "
    * 6
    + "Do Nothing, Ult DIR, SET, Focus DIR, Cancel Nothing, Cancel Move,"
    " Cancel Attack, Cancel Moves, Cancel Attacks, Cancel Action, Cancel Actions, Change Direction DIR,"
    " Change Move, Change Basic, Change Ult"
).split(", ")
LEVEL = """
    2222111122221
    1311101113111
    1131212111310
    1111111211111
    0311121113110
    1112100111131
"""
# One spell of each shape, with figures of its own, so that retuning the spellbook moves no digest.
SPELL = {"about": "", "mana": 10, "cooldown": 1, "range": 3, "speed": 4, "lasts": 2, "damage": 20, "push": 1}
SHAPES = ["missile", "seeker", "wave", "line", "cone", "leap", "pool", "wall", "shield", "free_basics"]
FIGURES = {
    "basics": {"FIREBALL": SPELL | {"shape": "missile"}}
    | {f"B{n}": SPELL | {"shape": shape} for n, shape in enumerate(SHAPES)},
    "ultimates": {"LASER_BEAM": SPELL | {"shape": "line"}}
    | {f"U{n}": SPELL | {"shape": shape} for n, shape in enumerate(SHAPES)},
    "passives": {"NONE": {}},
}


def classic_text(rng):
    def filled(form):
        return " ".join(rng.choice(WORDS.get(word, [word])) for word in form.split())

    def test():
        return rng.choice(["", "", "", "! ", "!"]) + filled(rng.choice(TESTS.split(", ")))

    lines = [f"Basic: B{rng.randrange(len(SHAPES))} Ult: U{rng.randrange(len(SHAPES))}"]
    lines += ["if True Move Toward if Random < 70 Basic Aim"] * rng.randint(0, 1)
    for _ in range(rng.randint(0, 12)):
        opening = rng.choice(["else", "also", *[f"if {test()}"] * 6])
        more = "".join(f" and {test()}" for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 7])))
        lines.append(f"{opening}{more} {rng.choice(['', '', 'Reset and '])}{filled(rng.choice(ACTIONS))}")
    return "\n".join(lines)


def digests(count):
    """One digest for each script: of it against the script before, as teams and each for itself."""
    is_first_release = find_spec("waizards.arena") is not None
    modules = "arena.batch arena.lineup script.parser levels.text"
    if not is_first_release:
        modules = "sim.batch sim.lineup script.syntax.parser levels.file_format"
    batch, lineup, parser, levels = (import_module(f"waizards.{name}") for name in modules.split())
    series = batch.Bout if is_first_release else batch.MatchSeries
    book = import_module("waizards.spellbook.book").from_figures(FIGURES, "test")
    rng, level, rules = Random(1), levels.parse_level(LEVEL), lineup.Rules(book)
    fighters = [lineup.Fighter(parser.parse(classic_text(rng), spellbook=book)) for _ in range(count)]
    for seed, (rival, fighter) in enumerate(zip([fighters[0], *fighters], fighters, strict=False)):
        lineups = [lineup.line_up(level, each, None, rules) for each in ([fighter, rival], [fighter])]
        yield batch.join(batch.play([series(each, seed, 2) for each in lineups])).digest


def summary(count):
    return hashlib.blake2b("".join(digests(count)).encode(), digest_size=8).hexdigest()


if __name__ == "__main__":
    print(summary(int(sys.argv[1])))
