"""Replays give back the match that was recorded, and survive both new rules and forgery."""

import base64
import hashlib
import json
import lzma
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.arena.frames import Happening
from waizards.arena.match import Match
from waizards.arena.replays.files import load_replay, record, save_replay
from waizards.errors import BadInput
from waizards.script.printer import source_text

SHOOTER = "# Pew.\nif True\nBasic Right\n"


@pytest.fixture
def path(tmp_path):
    """A short match with a reload in it."""
    scene = Scene("A..B", A="").until(100)
    scene.match.reload(Scene("A..B", A=SHOOTER).lineup)
    save_replay(tmp_path / "duel.replay", record(scene.match))
    return tmp_path / "duel.replay"


def unpacked(path):
    packed = json.loads(path.read_text())["content"]["recording"]
    return msgspec.msgpack.decode(lzma.decompress(base64.b64decode(packed)))


def forge(path, recording):
    """Writes a changed recording with a checksum to match."""
    packed = lzma.compress(msgspec.msgpack.encode(recording), preset=0)
    content = {"recording": base64.b64encode(packed).decode(), "sha256": hashlib.sha256(packed).hexdigest()}
    path.write_text(json.dumps({"format": "replay", "version": 1, "content": content}))


def test_a_replay_keeps_its_reloads_and_its_scripts_comments(path):
    match = load_replay(path).match()
    match.seek(9999)
    assert (list(match.lineups), match.report().winner) == ([0, 100], 0)
    assert source_text(match.fighter(0).script) == SHOOTER


@pytest.mark.parametrize("seed", range(6))
def test_the_film_shows_what_the_match_did(seed, tmp_path):
    match = Match(random_lineup(Random(seed)), seed, number=2)
    save_replay(tmp_path / "any.replay", record(match))
    replay = load_replay(tmp_path / "any.replay")
    screening = replay.screening()
    assert (replay.match().frame(), screening.stage) == (match.frame(), match.stage)
    while not match.over:
        assert screening.advance(200) == [
            each for each in match.advance(200) if each.kind is not Happening.DECIDED
        ]
        assert [(each.x, each.health) for each in screening.frame().wizards] == [
            (each.x, each.health) for each in match.frame().wizards
        ]
    assert (screening.over, screening.forecast()) == (True, match.report())


def test_a_replay_from_other_rules_still_plays_from_its_frames(path):
    replay = replace(load_replay(path), digest="0" * 16)
    with pytest.raises(BadInput, match="play it differently"):
        replay.match()
    assert any(event.kind is Happening.DIED for event in replay.screening().advance(9999))


def test_a_cut_off_or_changed_file_is_refused(path):
    whole = path.read_bytes()
    middle = len(whole) // 2
    changed = whole[:middle] + (b"B" if whole[middle : middle + 1] == b"A" else b"A") + whole[middle + 1 :]
    for data in b"", whole[:middle], changed:
        path.write_bytes(data)
        with pytest.raises(BadInput, match="damaged"):
            load_replay(path)


def test_a_forged_replay_gives_only_clear_errors(path):
    dice, genuine = Random(1), msgspec.msgpack.encode(unpacked(path))
    values = [-1, 0, 3, 255, 2**40, 2**63, 1e300, float("nan"), "", "FIREBALL", "3 3", None, [], {}, [0, 0]]
    refused = 0
    for _ in range(300):
        node = recording = msgspec.msgpack.decode(genuine)
        key = dice.choice(["inputs", "inputs", "inputs", "film", "film", "level"])
        while isinstance(node[key], list | dict) and node[key] and dice.random() < 0.9:
            node = node[key]
            key = dice.choice(list(node) if isinstance(node, dict) else range(len(node)))
        node[key] = dice.choice(values)
        forge(path, recording)
        try:
            replay = load_replay(path)
            replay.screening().advance(9999)
            replay.match()
        except BadInput:
            refused += 1
    assert refused > 150
