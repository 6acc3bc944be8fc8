"""Damages files in ways that leave them close enough to right to get past the first checks."""

import re

import msgspec

WORDS = [
    *(b"", b"0", b"-1", b"1", b"99", b"100", b"0.001", b"1e308", b"nan", b"inf", b"9" * 30, b"9" * 5000),
    *(b'""', b"[]", b"{}", b"true", b"\n", b"\r", b"\0", b"\xff", b"\x1b[2J", b"#", b",", b'"', b"../x"),
    *(word.encode() for word in ("\u00b2", "\u0663", "\u0130", "\u2028", "\ufeff")),
]
VALUES = [
    *(None, True, 0, 1, 2, -1, 7, 99, 10**6, 2**63 - 1, -(2**63), 0.5, 1e300, -1e300),
    *("", "x", "../../x", "\0", "\u540d" * 500, "if", [], [[]], [0], {}),
]


def damaged_text(rng, data):
    """Drop, double, swap or replace some words, and now and then cut off the end."""
    words = re.findall(rb"[\w.]+|\s+|.", data, re.DOTALL)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(words) + 1)
        stop = start + rng.choice([0, 1, 1, 1, 1, 5])
        other = rng.randrange(len(words) + 1)
        words[start:stop] = rng.choice([[rng.choice(WORDS)], words[other : other + 1], words[start:stop] * 2])
    data = b"".join(words)
    return data[: rng.randrange(len(data) + 1)] if rng.random() < 0.05 else data


def damaged_value(rng, value):
    """Replace, drop or double one value somewhere in the tree."""
    if not (value and isinstance(value, dict | list) and rng.random() < 0.95):
        if isinstance(value, str) and rng.random() < 0.5:
            return damaged_text(rng, value.encode()).decode(errors="replace")
        alike = [other for other in VALUES if type(other) is type(value)]
        return rng.choice(alike if alike and rng.random() < 0.8 else VALUES)
    value = value.copy()
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(len(value))
    chance = rng.random()
    if chance < 0.08:
        del value[key]
    elif chance < 0.16 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = damaged_value(rng, value[key])
    return value


def damaged_json(rng, data):
    if rng.random() < 0.1:
        return damaged_text(rng, data)
    stored = msgspec.json.decode(data)
    return msgspec.json.encode(stored | {"content": damaged_value(rng, stored["content"])})
