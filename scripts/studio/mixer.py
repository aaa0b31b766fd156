"""Plays a score into a mastered stereo recording."""

from functools import cache

import numpy as np

from . import dsp
from .dsp import Sound
from .score import Song, Track

MASTER_LOUDNESS = -13.0
# Room for the peaks that Vorbis adds.
CEILING_DB = -2.0
ROOM_SECONDS = 1.7
ECHO_BEATS = {3: 2 / 3, 4: 3 / 4}
TAIL_SECONDS = 1.5
STRENGTH_SPREAD = 0.06


def _length(song: Song) -> int:
    return dsp.samples(song.seconds_at(song.beats) + TAIL_SECONDS)


def _kick_pressure(song: Song) -> Sound:
    """Near 1 just after each kick, and 0 again within the beat."""
    time = dsp.clock(song.beat_seconds * 0.7)
    pulse = dsp.gate(time, 0.004, 0.03, song.beat_seconds * 0.6)
    pressure = np.zeros(_length(song))
    for note in song.notes("kick"):
        dsp.add(pressure, pulse, song.seconds_at(note.beat))
    return np.minimum(pressure, 1)


def _perform(song: Song, name: str, track: Track) -> Sound:
    """One track, dry. Strengths vary as a player's do; times never do, since maps rely on them."""

    @cache
    def voice(pitch: int, held: float) -> Sound:
        sound = track.source(pitch, held) if callable(track.source) else track.source
        return dsp.pan(sound, track.pan)

    random = np.random.default_rng(list(name.encode()))
    stem = np.zeros((2, _length(song)))
    for note in song.notes(name):
        strength = note.strength * random.uniform(1 - STRENGTH_SPREAD, 1 + STRENGTH_SPREAD)
        sound = voice(note.pitch, float(note.length) * song.beat_seconds)
        dsp.add(stem, sound * strength, song.seconds_at(note.beat))
    return dsp.high_pass(stem, track.low_cut_hz)


def record(song: Song) -> Sound:
    pressure = _kick_pressure(song)
    dry, to_room, to_echo = (np.zeros((2, _length(song))) for _ in range(3))
    for name, track in song.tracks.items():
        ducked = _perform(song, name, track) * (1 - track.duck * pressure)
        stem = dsp.at_loudness(ducked, track.loudness)
        dry += stem
        to_room += stem * track.reverb
        to_echo += stem * track.echo
    echoes = dsp.echo(to_echo, ECHO_BEATS[song.steps_per_beat] * song.beat_seconds)
    mix = dry + echoes + dsp.reverb(to_room + echoes / 2, ROOM_SECONDS)
    mastered = dsp.limit(dsp.at_loudness(mix, MASTER_LOUDNESS), dsp.amplitude(CEILING_DB))
    return dsp.fade_out(mastered, TAIL_SECONDS)
