"""Percussion. Every sound starts with its strike and peaks near 1."""

import numpy as np

from .dsp import TAU, Sound, clock, decay, fade_out, hiss, peak_at, ring, saturate

# The overtones of a round skin: ratio to the fundamental, level, share of its ringing time.
SKIN_MODES = (
    (1.0, 1.0, 1.0),
    (1.59, 0.6, 0.55),
    (2.14, 0.5, 0.4),
    (2.65, 0.36, 0.3),
    (3.5, 0.28, 0.2),
    (4.6, 0.2, 0.14),
    (6.1, 0.14, 0.1),
)
# The knock of the wooden body, which carries a drum on speakers that have no bass.
SHELL_MODES = ((345, 0.8, 0.03), (528, 0.6, 0.022), (790, 0.4, 0.014))


def _strike(time: Sound, frequency: float) -> Sound:
    """A click at full level on the very first sample."""
    return np.asarray(np.cos(TAU * frequency * time) * decay(time, 0.0012))


def taiko(frequency: float = 124, ringing: float = 0.07, stick: float = 1.0) -> Sound:
    """The middle of a drum. The stretched skin starts sharp and settles."""
    time = clock(ringing * 4.5)
    modes = [(frequency * ratio, level, ringing * share) for ratio, level, share in SKIN_MODES]
    skin = ring(time, modes, bend=1 + 0.55 * decay(time, 0.014))
    slap = 0.4 * hiss(time, 350, 2600, 3) * decay(time, 0.009) + 0.9 * _strike(time, 1500)
    shell = ring(time, SHELL_MODES)
    return fade_out(saturate(skin + stick * (slap + shell), 2.0), ringing)


def rim(frequency: float = 1180, ringing: float = 0.022, stick: float = 1.0) -> Sound:
    """A stick on the wooden edge of a drum."""
    time = clock(ringing * 6)
    shape = ((0.47, 0.45, 0.8), (1, 1, 1), (1.56, 0.8, 0.8), (2.31, 0.6, 0.55), (3.4, 0.4, 0.35))
    wood = ring(
        time, [(frequency * ratio, level, ringing * share) for ratio, level, share in shape]
    )
    crack = 0.55 * hiss(time, 2000, 9000, 4) * decay(time, 0.005) + 1.3 * _strike(time, 3200)
    return fade_out(saturate(wood + stick * crack, 1.8), ringing)


def kick() -> Sound:
    time = clock(0.28)
    bend = 1 + 2.2 * decay(time, 0.022) + 4 * decay(time, 0.004)
    beater = 0.14 * hiss(time, 1500, 7000, 5) * decay(time, 0.004) + 0.3 * _strike(time, 2400)
    return fade_out(saturate(ring(time, [(52, 1, 0.085)], bend) + beater, 1.9), 0.08)


def snare(rattle: float = 0.055) -> Sound:
    time = clock(0.3)
    modes = [(192, 1, 0.045), (335, 0.5, 0.03), (470, 0.25, 0.02)]
    wires = 0.42 * hiss(time, 1100, 9000, 6) * decay(time, rattle)
    body = ring(time, modes, bend=1 + 0.4 * decay(time, 0.008))
    return fade_out(saturate(body + wires + 0.5 * _strike(time, 2000), 1.8), 0.08)


def clap(seed: int = 7) -> Sound:
    """Several hands, a few milliseconds apart."""
    time = clock(0.22)
    envelope = np.zeros_like(time)
    for start, seconds in ((0, 0.004), (0.008, 0.004), (0.017, 0.032)):
        envelope += (time >= start) * decay(np.abs(time - start), seconds)
    return fade_out(saturate(hiss(time, 850, 3800, seed) * envelope, 1.6), 0.05)


def _metal(time: Sound, low: float, high: float, seed: int) -> Sound:
    """Many unrelated partials, of unit power."""
    frequencies = np.geomspace(low, high, 70) * np.random.default_rng(seed).uniform(0.97, 1.03, 70)
    partials = ring(time, [(float(frequency), 1, 60) for frequency in frequencies])
    return partials / float(np.std(partials))


def hat(ringing: float = 0.016) -> Sound:
    time = clock(ringing * 6)
    sound = hiss(time, 7000, 15000, 8) + 0.5 * _metal(time, 5500, 14000, 8)
    return fade_out(peak_at(sound * decay(time, ringing), 1), ringing)


def shaker() -> Sound:
    time = clock(0.1)
    envelope = np.minimum(time / 0.008, 1) * decay(time, 0.02)
    return fade_out(peak_at(hiss(time, 4500, 11000, 9) * envelope, 1), 0.02)


def ride() -> Sound:
    time = clock(1.0)
    wash = (_metal(time, 3000, 13000, 10) + 0.5 * hiss(time, 5000, 14000, 10)) * decay(time, 0.24)
    tip = 1.6 * hiss(time, 5000, 13000, 11) * decay(time, 0.012)
    return fade_out(peak_at(wash + tip, 1), 0.3)


def crash(ringing: float = 0.55) -> Sound:
    time = clock(ringing * 4.5)
    wash = (hiss(time, 3500, 13000, 12) + 0.6 * _metal(time, 2200, 12000, 12)) * decay(
        time, ringing
    )
    bloom = 0.7 * hiss(time, 500, 4000, 13) * decay(time, ringing / 4)
    return fade_out(peak_at(wash + bloom, 1), ringing)


def hand_gong(ringing: float = 0.07) -> Sound:
    """The small brass dish of a festival band."""
    time = clock(ringing * 5)
    shape = ((1320, 0.8, 1), (2093, 1, 0.9), (3140, 0.7, 0.7), (4470, 0.5, 0.5), (6230, 0.3, 0.4))
    brass = ring(time, [(frequency, level, ringing * share) for frequency, level, share in shape])
    return fade_out(peak_at(brass + 1.5 * _strike(time, 4000), 1), ringing)
