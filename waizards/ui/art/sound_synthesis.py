"""Synthesises every sound from tones and noise."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
ATTACK = 0.006  # Seconds. Without one, a sound starts with a click.

Wave = NDArray[np.float64]


def _envelope(seconds: float, attack: float = ATTACK) -> Wave:
    time = np.arange(int(seconds * RATE)) / RATE
    return np.minimum(time / attack, 1) * (1 - time / seconds) ** 2.5


def tone(start: float, end: float, seconds: float, overtone: float = 0.15) -> Wave:
    """Return a note that slides between two pitches, in hertz. `overtone` is the third harmonic's level."""
    envelope = _envelope(seconds)
    phase = np.cumsum(np.geomspace(start, end, len(envelope))) * 2 * np.pi / RATE
    wave: Wave = (np.sin(phase) + overtone * np.sin(3 * phase)) / (1 + overtone) * envelope
    return wave


def hiss(pitch: float, seconds: float, attack: float = ATTACK) -> Wave:
    """Return noise with little in it above `pitch`."""
    envelope = _envelope(seconds, attack)
    window = np.hanning(int(RATE / pitch) + 2)
    noise = np.convolve(np.random.default_rng(1).normal(size=len(envelope)), window, "same")
    wave: Wave = noise / abs(noise).max() * envelope
    return wave


def blend(*waves: Wave, gap: float = 0) -> Wave:
    """Mix waves, each starting `gap` seconds after the one before."""
    step = int(gap * RATE)
    mixed = np.zeros(max(index * step + len(wave) for index, wave in enumerate(waves)))
    for index, wave in enumerate(waves):
        mixed[index * step : index * step + len(wave)] += wave
    return mixed / max(abs(mixed).max(), 1)


def tune(*semitones: int, gap: float = 0.07, decay: float = 0.25) -> Wave:
    """Return notes in turn, given in semitones from the C above middle C."""
    pitches = (523.25 * 2 ** (semitone / 12) for semitone in semitones)
    return blend(*(tone(pitch, pitch, decay, overtone=0.08) for pitch in pitches), gap=gap)


RECIPES: dict[str, Callable[[], Wave]] = {
    # The interface.
    "click": lambda: 0.35 * tone(900, 700, 0.045),
    "buy": lambda: 0.55 * tune(11, 16, gap=0.06),
    "sell": lambda: 0.5 * tune(12, 7, 4, gap=0.045, decay=0.14),
    "merge": lambda: 0.7 * tune(0, 4, 7, 12, 16, 19, gap=0.055, decay=0.45),
    "win": lambda: 0.7 * tune(-5, 0, 4, 7, 4, 7, 12, gap=0.1, decay=0.55),
    "lose": lambda: 0.6 * tune(-5, -9, -10, -12, gap=0.19, decay=0.6),
    "error": lambda: 0.5 * blend(tone(220, 210, 0.12, 0.4), tone(175, 165, 0.18, 0.4), gap=0.1),
    # Casts, by a spell's `effect`.
    "flame": lambda: 0.4 * blend(hiss(1100, 0.26, 0.04), 0.4 * tone(180, 380, 0.18)),
    "rock": lambda: 0.5 * blend(hiss(260, 0.3), 0.7 * tone(130, 80, 0.22)),
    "pool": lambda: 0.35 * blend(tone(200, 480, 0.07), tone(260, 620, 0.07), tone(170, 420, 0.09), gap=0.06),
    "spray": lambda: 0.3 * blend(hiss(4200, 0.24, 0.02), 0.4 * tone(620, 300, 0.12)),
    "gust": lambda: 0.8 * hiss(900, 0.5, 0.16),
    "wave": lambda: 0.5 * blend(hiss(420, 0.45, 0.08), 0.5 * tone(90, 170, 0.3)),
    "crystal": lambda: 0.3 * tune(7, 14, 19, gap=0.035, decay=0.2),
    "dart": lambda: 0.3 * blend(tone(1900, 620, 0.13), 0.4 * hiss(5000, 0.06)),
    "lightning": lambda: 0.5 * blend(hiss(6000, 0.07), hiss(3000, 0.09), hiss(380, 0.35), gap=0.03),
    "sweep": lambda: 0.6 * hiss(2600, 0.17, 0.06),
    "bash": lambda: 0.45 * blend(tone(310, 290, 0.18, 0.6), 0.6 * tone(467, 450, 0.14), hiss(900, 0.05)),
    "stab": lambda: 0.35 * blend(hiss(5500, 0.07, 0.02), 0.5 * tone(1500, 2300, 0.09), gap=0.02),
    "beam": lambda: 0.6 * blend(tone(880, 150, 0.55, 0.5), tone(892, 156, 0.55), 0.4 * hiss(1800, 0.4)),
    "charm": lambda: 0.45 * tune(0, 7, 12, 19, gap=0.05, decay=0.35),
    "quake": lambda: 0.45 * tone(160, 640, 0.3),
    "star": lambda: 0.4 * blend(tune(19, 14, 21, 16, gap=0.04, decay=0.16), 0.6 * tone(300, 900, 0.3)),
    "mend": lambda: 0.3 * tune(4, 9, 16, gap=0.06, decay=0.3),
    "guard": lambda: 0.3 * blend(tone(520, 1040, 0.14), tune(12, 19, gap=0.01, decay=0.25), gap=0.08),
    "rally": lambda: 0.45 * blend(tone(392, 392, 0.2, 0.5), tone(523, 523, 0.55, 0.5), gap=0.13),
    # Objectives.
    "capture": lambda: 0.55 * tune(-12, -5, 0, 7, gap=0.06, decay=0.7),
    "pick_up": lambda: 0.45 * tune(7, 12, 16, gap=0.045, decay=0.2),
    "drop": lambda: 0.45 * tune(12, 6, 0, gap=0.06, decay=0.18),
    "deliver": lambda: 0.65 * tune(0, 4, 7, 12, 19, 24, gap=0.07, decay=0.55),
    "return": lambda: 0.3 * tone(260, 780, 0.35, 0.05),
    # Impacts and other results.
    "hit": lambda: 0.55 * blend(tone(230, 85, 0.12), 0.6 * hiss(1500, 0.07)),
    "boom": lambda: 0.9 * blend(tone(120, 40, 0.5), hiss(300, 0.55)),
    "shatter": lambda: 0.4 * blend(tune(24, 19, 26, 17, gap=0.02, decay=0.14), hiss(5000, 0.2)),
    "parry": lambda: 0.4 * blend(tune(29, 36, gap=0.015, decay=0.2), hiss(6000, 0.05)),
    "ward": lambda: 0.25 * tune(19, 24, gap=0.01, decay=0.14),
    "warp": lambda: 0.35 * blend(tone(400, 1500, 0.12), tone(1500, 700, 0.14), gap=0.08),
    "death": lambda: 0.6 * blend(tone(440, 110, 0.42, 0.3), 0.6 * hiss(600, 0.25)),
    "fall": lambda: 0.45 * tone(1100, 220, 0.8, 0.05),
}
