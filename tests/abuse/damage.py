"""Ways to damage a file that leave it close enough to right to get past the first checks."""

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


def damaged_text(dice, data):
    """Words are dropped, doubled, swapped and replaced; now and then the end is cut off."""
    words = re.findall(rb"[\w.]+|\s+|.", data, re.DOTALL)
    for _ in range(dice.randint(1, 3)):
        start = dice.randrange(len(words) + 1)
        stop = start + dice.choice([0, 1, 1, 1, 1, 5])
        other = dice.randrange(len(words) + 1)
        words[start:stop] = dice.choice(
            [[dice.choice(WORDS)], words[other : other + 1], words[start:stop] * 2]
        )
    data = b"".join(words)
    return data[: dice.randrange(len(data) + 1)] if dice.random() < 0.05 else data


def damaged_value(dice, value):
    """One value somewhere in the tree is replaced, dropped or doubled."""
    if not (value and isinstance(value, dict | list) and dice.random() < 0.95):
        if isinstance(value, str) and dice.random() < 0.5:
            return damaged_text(dice, value.encode()).decode(errors="replace")
        alike = [other for other in VALUES if type(other) is type(value)]
        return dice.choice(alike if alike and dice.random() < 0.8 else VALUES)
    value = value.copy()
    key = dice.choice(list(value)) if isinstance(value, dict) else dice.randrange(len(value))
    luck = dice.random()
    if luck < 0.08:
        del value[key]
    elif luck < 0.16 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = damaged_value(dice, value[key])
    return value


def damaged_json(dice, data):
    if dice.random() < 0.1:
        return damaged_text(dice, data)
    stored = msgspec.json.decode(data)
    return msgspec.json.encode(stored | {"content": damaged_value(dice, stored["content"])})
