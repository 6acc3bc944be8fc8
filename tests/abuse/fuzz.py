"""Damages every kind of file that the game reads, at random. Only a `BadInput` may come of it.

What is accepted is then used, since a reader that lets nonsense through fails later.
For a long run: WAIZARDS_DEBUG=1 python -m tests.abuse.fuzz 5000 [SEED [KIND...]]
"""

import hashlib
import lzma
import os
import sys
import tempfile
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pygame
import pytest

from tests.abuse.damage import damaged_json, damaged_text, damaged_value
from tests.abuse.tiny_generations import shrink_generations
from waizards.campaign import saves
from waizards.campaign.ai import advisor, classic_game
from waizards.campaign.ai.classic_catalogue import load_catalogue
from waizards.campaign.rules import rounds
from waizards.campaign.rules.moves import Arrange, BuyTome, GiveOrder, Skip, TakeRelic, act, refusal
from waizards.campaign.rules.orders import STOCK
from waizards.campaign.rules.state import Phase
from waizards.campaign.session import new_campaign, start_next_round
from waizards.errors import BadInput
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import make_plan
from waizards.evolution.runner import RunLimits, evolve
from waizards.levels.file_format import load_level
from waizards.script.syntax.parser import load_script, parse
from waizards.script.syntax.printer import script_text
from waizards.sim.batch import MatchSeries, play
from waizards.sim.lineup import Fighter, Rules, line_up
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.spellbook import describe
from waizards.spellbook.book import FILE_NAME, bundled_spellbook, load_spellbook
from waizards.storage import places
from waizards.storage.library import LEVELS, SCRIPTS
from waizards.ui.battlefield.draw_options import DrawOptions
from waizards.ui.battlefield.view import Battlefield


def styles():
    return [Fighter(load_script(path), path.stem) for path in SCRIPTS.bundled()]


def scripts(home):
    level = load_level(LEVELS.find("ruins"))

    def use(path):
        script = load_script(path)
        assert parse(script_text(script)) == script
        play([MatchSeries(line_up(level, [Fighter(script)]), 0)])

    return home / "a.txt", [path.read_bytes() for path in SCRIPTS.bundled()], damaged_text, use


def levels(home):
    fighter = styles()[0]

    def use(path):
        play([MatchSeries(line_up(load_level(path), [fighter]), 0)])

    return home / "a.txt", [path.read_bytes() for path in LEVELS.bundled()], damaged_text, use


def spellbooks(home):
    level, fighters = load_level(LEVELS.find("box")), styles()
    entries = (places.RESOURCES / FILE_NAME).read_bytes().split(b"\n\n")[1:]

    def use(path):
        book = load_spellbook()
        assert all(map(describe.figures, book.spells.values()))
        play([MatchSeries(line_up(level, fighters, rules=Rules(book)), 0)])

    return home / FILE_NAME, entries, damaged_text, use


def replays(home):
    path, surface = home / "a.replay", pygame.Surface((320, 200))
    lineup = line_up(load_level(LEVELS.find("duel")), styles()[:2], 1, Rules(bundled_spellbook(), 1, 2, 4))
    match = Match(lineup, 1)
    match.advance(100)
    match.reload(line_up(lineup.level, styles()[2:4], 1, lineup.rules))
    save_replay(path, record(match))

    def forged(rng, data):
        """Damage the recording and update its checksum, so that the reader gets past that."""
        if rng.random() < 0.1:
            return damaged_json(rng, data)
        stored = msgspec.json.decode(data)
        recording = msgspec.msgpack.decode(lzma.decompress(b64decode(stored["content"]["recording"])))
        part = rng.choice(["inputs", "inputs", "film", "film", "film", "level", "level_name"])
        recording[part] = damaged_value(rng, recording[part])
        packed = lzma.compress(msgspec.msgpack.encode(recording), preset=0)
        content = {"recording": b64encode(packed).decode(), "sha256": hashlib.sha256(packed).hexdigest()}
        return msgspec.json.encode(stored | {"content": content})

    def use(path):
        replay = load_replay(path)
        recorded = replay.recorded_match()
        field = Battlefield(recorded.scene)
        while not recorded.over:
            events = recorded.advance(20)
            field.change_scene(recorded.scene)
            field.show(recorded.frame(), events)
            field.draw(surface, surface.get_rect(), recorded.tick, DrawOptions())
        replay.match()

    return path, [path.read_bytes()], forged, use


def runs(home):
    folder = RunFolder(home / "run")
    plan = make_plan(1, [load_level(LEVELS.find("duel"))], styles()[:1], team_size=1)
    list(evolve(folder, plan, RunLimits(generations=1, jobs=1)))

    def use(path):
        with closing(evolve(folder, None, RunLimits(jobs=1))) as reports:
            assert next(reports).generation + 1 == next(reports).generation

    return folder.state, [folder.state.read_bytes()], damaged_json, use


def units(home):
    sample = b'name,cost,value,trait\nWarrior,3,5,Melee\nMage,3,4.5,Ranged\n"Old Knight",4,6,Melee\n'

    def use(path):
        catalogue = load_catalogue(path)
        classic_game.score_moves(catalogue, 10, [], catalogue[:3], 3)

    return home / "a.csv", [sample], damaged_text, use


def advance(campaign):
    if campaign.phase is Phase.SHOP:
        moves = [TakeRelic(0), BuyTome(), GiveOrder("Knight", STOCK), Arrange()]
        for move in moves:
            campaign = campaign if refusal(campaign, move) else act(campaign, move)
        campaign = advisor.follow(campaign, advisor.first_advice(campaign).best)
        return rounds.fight(act(campaign, *[Skip()] * campaign.player.picks))
    return start_next_round(campaign) if campaign.phase is Phase.BATTLE else campaign


def campaigns(home):
    path, campaign, samples = home / "campaign" / "campaign.json", new_campaign(1, "Apprentice", rank=2), []
    for _ in range(8):  # As far as the first relic, tome and boss.
        campaign = advance(campaign)
        saves.save_campaign(campaign)
        samples.append(path.read_bytes())

    def use(path):
        campaign = advance(advance(saves.load_campaign()))
        saves.summary(campaign)
        saves.save_campaign(campaign)

    return path, samples, damaged_json, use


KINDS = {kind.__name__: kind for kind in (scripts, levels, spellbooks, units, replays, runs, campaigns)}


def fuzz(kind, home, tries, seed=0):
    """Return how many of the damaged files were refused."""
    path, samples, damaged, use = KINDS[kind](home)
    refused = 0
    for number in range(tries):
        rng = Random(f"{seed} {number}")
        path.write_bytes(damaged(rng, rng.choice(samples)))
        try:
            use(path)
        except BadInput as error:
            assert 0 < len(str(error)) < 1000
            refused += 1
        except Exception as error:
            error.add_note(f"{kind}: seed {seed}, try {number}")
            raise
    return refused


def fuzz_all(tries, seed=0, *kinds):
    shrink_generations(pytest.MonkeyPatch())
    for kind in kinds or KINDS:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WAIZARDS_HOME"] = home
            refused = fuzz(kind, Path(home), int(tries), seed)
            print(f"{kind}: {refused} of {tries} refused with a message; the rest played")


if __name__ == "__main__":
    fuzz_all(*sys.argv[1:])
