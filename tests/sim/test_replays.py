"""Replays give back the match that was recorded, and survive both new rules and forgery."""

import base64
import hashlib
import json
import lzma
import tracemalloc
from dataclasses import replace
from random import Random

import msgspec
import pytest

from tests.engine.random_matches import random_lineup
from tests.scenes import Scene
from waizards.errors import BadInput
from waizards.levels.file_format import parse_level
from waizards.script.syntax.printer import source_text
from waizards.script.syntax.tree import Script
from waizards.sim.frames import EventKind
from waizards.sim.lineup import Fighter, Rules, line_up
from waizards.sim.match import Match
from waizards.sim.replays.file_format import load_replay, record, save_replay
from waizards.sim.replays.saved_replays import open_replay
from waizards.storage.files import MB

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
def test_the_recorded_frames_show_what_the_match_did(seed, tmp_path):
    match = Match(random_lineup(Random(seed)), seed, number=2)
    save_replay(tmp_path / "any.replay", record(match))
    replay = load_replay(tmp_path / "any.replay")
    recorded = replay.recorded_match()
    assert (replay.match().frame(), recorded.scene) == (match.frame(), match.scene)
    while not match.over:
        assert recorded.advance(200) == [
            each for each in match.advance(200) if each.kind is not EventKind.DECIDED
        ]
        assert [(each.x, each.health) for each in recorded.frame().wizards] == [
            (each.x, each.health) for each in match.frame().wizards
        ]
    assert (recorded.over, recorded.forecast()) == (True, match.report())


def test_a_replay_from_other_rules_still_plays_from_its_frames(path):
    replay = replace(load_replay(path), digest="0" * 16)
    with pytest.raises(BadInput, match="play it differently"):
        replay.match()
    assert any(event.kind is EventKind.DIED for event in replay.recorded_match().advance(9999))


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
            replay.recorded_match().advance(9999)
            replay.match()
        except BadInput:
            refused += 1
    assert refused > 150


def repeated(item, count):
    """Returns a list of that many copies, already encoded."""
    return msgspec.Raw(b"\xdd" + count.to_bytes(4) + msgspec.msgpack.encode(item) * count)


@pytest.mark.parametrize(
    ("section", "key", "item", "count"),
    [
        ("film", "frames", [0, [], [], []], 3_000_000),
        ("film", "frames", [0, [], [[0, "", 0, 0, 0, 0]] * 200, []], 5000),
        ("film", "events", [0, 0, 0, 0, 0], 2_000_000),
        ("film", "events", [0, 0, 0, 0, 0, 0, "", 0, 0, 0, 0, [[0, 0]] * 256], 10_000),
        ("inputs", "scripts", "ab", 4_000_000),
        ("inputs", "spellbook", [], 4_000_000),
    ],
)
def test_a_small_file_that_unpacks_to_much_is_refused_in_little_memory(path, section, key, item, count):
    recording, many = unpacked(path), repeated(item, count)
    recording[section][key] = {"basics": {"A": {"about": many}}} if key == "spellbook" else many
    recording["padding"] = Random(1).randbytes(8000)
    forge(path, recording)
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match=r"far more than a match|of length <=|got `array`"):
            load_replay(path)
        assert tracemalloc.get_traced_memory()[1] < 48 * MB
    finally:
        tracemalloc.stop()


def test_a_replay_with_too_much_script_to_parse_plays_from_its_frames(path):
    recording = unpacked(path)
    recording["inputs"]["scripts"][0] = "if True Move Up\n" * 400
    recording["inputs"]["teams"] = dict.fromkeys(range(900), recording["inputs"]["teams"][0])
    forge(path, recording)
    assert "too much script" in open_replay(path)[1]


def test_the_match_that_packs_best_still_opens(tmp_path):
    crowd = line_up(parse_level(("3" * 16 + "\n") * 16), [Fighter(Script())], rules=Rules(seconds=30))
    save_replay(tmp_path / "still.replay", record(Match(crowd, 1)))
    assert load_replay(tmp_path / "still.replay").recorded.report.ticks == 1800


def test_a_report_from_before_health_was_recorded_gets_it_from_the_frames(path):
    recording = unpacked(path)
    for wizard in recording["film"]["report"]["wizards"]:
        del wizard["health"], wizard["left"]
    forge(path, recording)
    teams = load_replay(path).recorded_match().forecast().teams
    assert [(team.health, team.lost, team.left) for team in teams] == [(100, 0, 100), (100, 100, 0)]
