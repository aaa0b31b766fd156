"""Oscillators, envelopes, filters and effects.

A sound is an array whose last axis is time: one row for mono, two for stereo.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal

Sound = NDArray[np.float64]
Mode = tuple[float, float, float]
"""A way in which a struck body rings: frequency in Hz, amplitude, seconds to fall to 1/e."""

RATE = 44100
HIGHEST_PARTIAL_HZ = 15000.0
TAU = 2 * np.pi


def samples(seconds: float) -> int:
    return round(seconds * RATE)


def clock(seconds: float) -> Sound:
    """The time of each sample of a sound this long."""
    return np.arange(samples(seconds), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    """The frequency of a MIDI note number."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def amplitude(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def noise(time: Sound, seed: int) -> Sound:
    return np.random.default_rng(seed).standard_normal(len(time))


def decay(time: Sound, seconds: float) -> Sound:
    return np.exp(-time / seconds)


def gate(time: Sound, attack: float, held: float, release: float) -> Sound:
    """Rises over `attack`, stays until `held`, and is silent `release` later."""
    return np.clip(time / attack, 0, 1) * np.clip(1 - (time - held) / release, 0, 1) ** 2


def phase(frequency: Sound) -> Sound:
    """The angle of an oscillator whose frequency changes."""
    return np.asarray(TAU * (np.cumsum(frequency) - frequency[0]) / RATE)


def ring(time: Sound, modes: Iterable[Mode], bend: Sound | None = None) -> Sound:
    """A struck body; `bend` multiplies every frequency."""
    angle = TAU * time if bend is None else phase(bend)
    sound = np.zeros_like(time)
    for frequency, level, seconds in modes:
        if frequency < HIGHEST_PARTIAL_HZ:
            sound += level * np.sin(frequency * angle) * decay(time, seconds)
    return sound


def harmonics(
    frequency: Sound, levels: Sequence[float], cutoff: Sound | float, start: float = 0
) -> Sound:
    """An alias-free tone from the angle `start`, through a low-pass filter that may move."""
    angle, centre = start + phase(frequency), float(np.median(frequency))
    sound = np.zeros_like(frequency)
    for number, level in enumerate(levels, 1):
        if level and number * centre < HIGHEST_PARTIAL_HZ:
            sound += level * np.sin(number * angle) / np.sqrt(1 + (number * centre / cutoff) ** 4)
    return sound


def _filtered(sound: Sound, kind: Literal["lowpass", "highpass"], cutoff: float) -> Sound:
    return np.asarray(signal.sosfilt(signal.butter(2, cutoff, kind, fs=RATE, output="sos"), sound))


def low_pass(sound: Sound, cutoff: float) -> Sound:
    return _filtered(sound, "lowpass", cutoff)


def high_pass(sound: Sound, cutoff: float) -> Sound:
    return _filtered(sound, "highpass", cutoff)


def band_pass(sound: Sound, low: float, high: float) -> Sound:
    return low_pass(high_pass(sound, low), high)


def hiss(time: Sound, low: float, high: float, seed: int) -> Sound:
    """Noise in a band, of unit power whatever the band's width."""
    sound = band_pass(noise(time, seed), low, high)
    return sound / float(np.std(sound))


def peak_at(sound: Sound, peak: float) -> Sound:
    return sound * (peak / float(np.max(np.abs(sound))))


def saturate(sound: Sound, drive: float) -> Sound:
    """Rounds the peaks off, which adds the overtones that small speakers need."""
    return np.tanh(peak_at(sound, drive))


def fade_out(sound: Sound, seconds: float) -> Sound:
    left = np.arange(sound.shape[-1], dtype=np.float64)[::-1]
    return sound * np.minimum(left / samples(seconds), 1)


def pan(sound: Sound, position: float) -> Sound:
    """Stereo, from -1 (left) to 1 (right), at constant power."""
    angle = (position + 1) * np.pi / 4
    return np.asarray(sound * np.array([[np.cos(angle)], [np.sin(angle)]]))


def add(onto: Sound, sound: Sound, seconds: float) -> None:
    """Mixes `sound` in from this time on, cutting what does not fit."""
    window = onto[..., samples(seconds) :][..., : sound.shape[-1]]
    window += sound[..., : window.shape[-1]]


def sequence(seconds: float, events: Iterable[tuple[float, Sound]]) -> Sound:
    """Mono sounds, each from its own time."""
    whole = np.zeros(samples(seconds))
    for start, sound in events:
        add(whole, sound, start)
    return whole


def reverb(sound: Sound, seconds: float) -> Sound:
    """Only the room's answer, in stereo; it falls 60 dB in `seconds`, the treble sooner."""
    time = clock(seconds)
    bands = ((250, 1200, 1.0), (1200, 4000, 0.75), (4000, 10000, 0.4))
    sides = []
    for seed in (1, 2):
        response = np.zeros_like(time)
        for low, high, share in bands:
            response += band_pass(noise(time, seed), low, high) * decay(time, seconds * share / 6.9)
        response *= np.clip((time - 0.018) / 0.02, 0, 1)
        sides.append(response / np.linalg.norm(response))
    wet = signal.oaconvolve(np.atleast_2d(sound), np.array(sides), axes=1)
    return np.asarray(wet[:, : sound.shape[-1]], dtype=np.float64)


def echo(sound: Sound, seconds: float) -> Sound:
    """Only the repeats of a stereo sound, from side to side and ever duller."""
    repeats, repeat = np.zeros_like(sound), high_pass(sound.mean(axis=0), 350)
    for number in range(1, 5):
        repeat = low_pass(repeat, 4500)
        add(repeats, pan(repeat, 0.7 * (-1) ** number) * 0.45 ** (number - 1), number * seconds)
    return repeats


def loudness(sound: Sound) -> float:
    """Close to LUFS: treble-weighted power over the 400 ms blocks in which the sound plays."""
    above_rumble = high_pass(np.atleast_2d(sound), 50)
    power = np.sum(above_rumble**2 + 1.5 * high_pass(above_rumble, 1500) ** 2, axis=0)
    block = samples(0.4)
    blocks = power[: len(power) // block * block].reshape(-1, block).mean(axis=1)
    return float(10 * np.log10(blocks[blocks > blocks.mean() / 10].mean()) - 0.691)


def at_loudness(sound: Sound, target: float) -> Sound:
    return sound * amplitude(target - loudness(sound))


def limit(sound: Sound, ceiling: float) -> Sound:
    """Keeps a stereo sound under `ceiling`. It looks ahead, so it moves nothing in time."""
    for seconds, allowed in ((0.06, ceiling * 1.5), (0.006, ceiling)):
        width = samples(seconds) | 1
        needed = allowed / np.maximum(np.abs(sound).max(axis=0), allowed)
        sound = sound * ndimage.uniform_filter1d(ndimage.minimum_filter1d(needed, width), width)
    return sound
