"""Pitched instruments. Each takes a MIDI note number and how many seconds it is held."""

import numpy as np

from .dsp import TAU, Sound, clock, decay, gate, harmonics, hertz, hiss, pan, ring, saturate

SAW = tuple(1 / number for number in range(1, 49))
HOLLOW = tuple((1 if number % 2 else 0.14) / number for number in range(1, 25))


def _sung(time: Sound, pitch: float, scoop: float, vibrato: float) -> Sound:
    """A frequency that slides up by `scoop` semitones and, once held, begins to waver."""
    waver = vibrato * np.clip((time - 0.16) / 0.25, 0, 1) * np.sin(TAU * 5.6 * time)
    return np.asarray(hertz(pitch) * 2 ** ((waver - scoop * decay(time, 0.018)) / 12))


def _string(time: Sound, frequency: float, place: float, tilt: float, ringing: float) -> Sound:
    """A stiff string set off at `place` along it. A greater `tilt` is duller."""
    modes = [
        (
            frequency * number * (1 + 0.00006 * number**2),
            float(np.sin(np.pi * number * place)) / number**tilt,
            ringing / (1 + 0.22 * (number - 1) ** 1.2),
        )
        for number in range(1, 29)
    ]
    return ring(time, modes, bend=1 + 0.006 * decay(time, 0.02))


def flute(pitch: float, held: float) -> Sound:
    """A breathy bamboo flute."""
    time = clock(held + 0.09)
    tone = harmonics(_sung(time, pitch, 0.8, 0.22), (1, 0.3, 0.2, 0.06, 0.04, 0.015), 6000)
    breath = hiss(time, hertz(pitch) * 1.5, 7000, round(pitch))
    blown = tone * (1 + 0.07 * np.sin(TAU * 5.6 * time)) + breath * (
        0.03 + 0.16 * decay(time, 0.025)
    )
    return np.asarray(blown * gate(time, 0.012, held - 0.03, 0.1))


def clarinet(pitch: float, held: float) -> Sound:
    time = clock(held + 0.06)
    tone = harmonics(_sung(time, pitch, 0.6, 0.16), HOLLOW, 3400 - 1500 * decay(time, 0.02))
    breath = 0.02 * hiss(time, 1500, 5000, round(pitch))
    return (tone + breath) * (0.8 + 0.2 * decay(time, 0.12)) * gate(time, 0.012, held - 0.03, 0.07)


def brass(pitch: float, held: float) -> Sound:
    """Three players, in stereo; the tone opens as the note speaks."""
    time = clock(held + 0.07)
    cutoff = 700 + (1 - decay(time, 0.014)) * (2000 + 2600 * decay(time, 0.13))
    players = [
        pan(harmonics(_sung(time, pitch + detune, scoop, 0.12), SAW[:28], cutoff), side)
        for detune, scoop, side in ((-0.07, 0.9, -0.6), (0, 0.5, 0), (0.08, 0.7, 0.6))
    ]
    envelope = (0.7 + 0.3 * decay(time, 0.1)) * gate(time, 0.01, held - 0.03, 0.08)
    return np.asarray(np.sum(players, axis=0) * envelope)


def square_lead(pitch: float, held: float) -> Sound:
    time = clock(held + 0.06)
    frequency, cutoff = _sung(time, pitch, 0.3, 0.14), 3200 + 4000 * decay(time, 0.07)
    tone = harmonics(frequency, HOLLOW, cutoff) + 0.5 * harmonics(
        frequency * 1.004, SAW[:24], cutoff
    )
    return tone * (0.7 + 0.3 * decay(time, 0.1)) * gate(time, 0.004, held - 0.025, 0.07)


def _ensemble(time: Sound, pitch: float, cutoff: Sound | float) -> Sound:
    """Five detuned saws across the stereo field, each from a phase of its own."""
    voices = []
    for detune, side in ((-0.16, -0.9), (-0.07, 0.5), (0, 0), (0.08, -0.5), (0.17, 0.9)):
        frequency = np.full_like(time, hertz(pitch + detune))
        voices.append(pan(harmonics(frequency, SAW[:32], cutoff, start=pitch * side), side))
    return np.asarray(np.sum(voices, axis=0))


def saw_stab(pitch: float, held: float) -> Sound:
    time = clock(held + 0.08)
    return _ensemble(time, pitch, 2800 + 6000 * decay(time, 0.09)) * gate(
        time, 0.004, held - 0.02, 0.1
    )


def pad(pitch: float, held: float) -> Sound:
    time = clock(held + 0.35)
    return _ensemble(time, pitch, 1500) * gate(time, 0.14, held - 0.05, 0.4)


def synth_bass(pitch: float, held: float) -> Sound:
    time = clock(held + 0.02)
    frequency = np.full_like(time, hertz(pitch))
    growl = harmonics(frequency, SAW, 420 + 1700 * decay(time, 0.055))
    tone = saturate(growl + 0.7 * np.sin(TAU * frequency * time), 1.6)
    return tone * gate(time, 0.003, held - 0.025, 0.04)


def upright_bass(pitch: float, held: float) -> Sound:
    time = clock(held + 0.05)
    finger = 0.06 * hiss(time, 200, 1400, 14) * decay(time, 0.012)
    tone = saturate(_string(time, hertz(pitch), 0.22, 1.45, 0.45) + finger, 1.3)
    return tone * gate(time, 0.003, held - 0.03, 0.07)


def koto(pitch: float, held: float) -> Sound:
    time = clock(held + 0.5)
    pick = 0.08 * hiss(time, 2000, 7000, 15) * decay(time, 0.004)
    return (_string(time, hertz(pitch), 0.17, 1.15, 0.42) + pick) * gate(time, 0.001, held, 0.5)


def shamisen(pitch: float, held: float) -> Sound:
    """A buzzing string whose plectrum also slaps the skin below it."""
    time = clock(held + 0.14)
    slap = 0.25 * hiss(time, 500, 4500, 16) * decay(time, 0.007)
    tone = saturate(_string(time, hertz(pitch), 0.11, 0.85, 0.36) + slap, 2.2)
    return tone * gate(time, 0.001, held, 0.14)


def piano(pitch: float, held: float) -> Sound:
    time = clock(held + 0.14)
    strings = [_string(time, hertz(pitch + detune), 0.125, 1.4, 0.9) for detune in (-0.025, 0.025)]
    hammer = 0.05 * hiss(time, 150, 2200, 17) * decay(time, 0.01)
    envelope = (0.5 + 0.5 * decay(time, 0.12)) * gate(time, 0.002, held, 0.14)
    return (strings[0] + strings[1] + hammer) * envelope


def _bar(pitch: float, seconds: float, shape: tuple[tuple[float, float, float], ...]) -> Sound:
    time = clock(seconds)
    modes = [(hertz(pitch) * ratio, level, ringing) for ratio, level, ringing in shape]
    return ring(time, modes) * gate(time, 0.001, seconds * 0.6, seconds * 0.4)


def marimba(pitch: float, held: float) -> Sound:
    return _bar(
        pitch, held + 0.4, ((1, 1, 0.24), (2, 0.08, 0.1), (4, 0.4, 0.05), (9.9, 0.14, 0.014))
    )


def vibraphone(pitch: float, held: float) -> Sound:
    bar = _bar(pitch, held + 0.35, ((1, 1, 0.9), (4, 0.32, 0.2), (10, 0.08, 0.04)))
    return np.asarray(bar * (1 + 0.2 * np.cos(TAU * 5 * clock(held + 0.35))))


def bell(pitch: float, held: float) -> Sound:
    return _bar(
        pitch, held + 0.6, ((1, 1, 0.35), (2, 0.25, 0.2), (2.76, 0.2, 0.09), (5.4, 0.12, 0.04))
    )


def riser(pitch: float, held: float) -> Sound:
    """Wind that swells and brightens into the next bar. The pitch only picks the noise."""
    time = clock(held)
    progress = time / held
    dull, bright = hiss(time, 400, 2000, round(pitch)), hiss(time, 2500, 10000, round(pitch))
    return (
        (dull * (1 - progress) + bright * progress)
        * progress**2
        * gate(time, 0.01, held - 0.02, 0.02)
    )
