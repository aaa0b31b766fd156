"""The three notations of a score. Positions and lengths are in beats, four to the bar.

Chords: bars separated by `|`; a bar's chords share it equally, as in `Am | F G7`.
Tune: bars separated by `|`; `C#5:3` is a note three steps long, and `-:3` a rest.
Grid: one word a bar, whose characters share it equally. `.` is a rest, `-` holds what came before.
A grid with fewer bars than its section repeats.
"""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

BEATS_PER_BAR = 4
SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
ACCIDENTALS = {"": 0, "#": 1, "b": -1}
CHORD_SHAPES = {
    "": (0, 4, 7),
    "m": (0, 3, 7),
    "6": (0, 4, 7, 9),
    "m6": (0, 3, 7, 9),
    "7": (0, 4, 7, 10),
    "m7": (0, 3, 7, 10),
    "maj7": (0, 4, 7, 11),
    "sus": (0, 5, 7),
    "m7b5": (0, 3, 6, 10),
    "dim": (0, 3, 6, 9),
}


class ScoreError(ValueError):
    """A score that does not add up."""


@dataclass(frozen=True)
class Note:
    beat: Fraction
    length: Fraction
    pitch: int
    strength: float = 1.0


@dataclass(frozen=True)
class Cell:
    """A character of a grid, with the holds after it."""

    beat: Fraction
    step: Fraction
    symbol: str
    holds: int = 0

    @property
    def length(self) -> Fraction:
        return self.step * (self.holds + 1)


@dataclass(frozen=True)
class Chord:
    beat: Fraction
    root: int
    shape: tuple[int, ...]

    def voicing(self, lowest: int) -> list[int]:
        """Its notes within the octave from `lowest`, so that they move little between chords."""
        return sorted(lowest + (self.root + interval - lowest) % 12 for interval in self.shape)

    def tone(self, number: int, lowest: int) -> int:
        """Its notes counted upwards from the root, which is 1 and the first from `lowest`."""
        octave, index = divmod(number - 1, len(self.shape))
        return lowest + (self.root - lowest) % 12 + self.shape[index] + 12 * octave


def _split_name(name: str) -> tuple[int, str]:
    match = re.fullmatch(r"([A-G])([#b]?)(.*)", name)
    if not match:
        raise ScoreError(f"{name!r} does not start with a note")
    return SEMITONES[match[1]] + ACCIDENTALS[match[2]], match[3]


def pitch_of(name: str) -> int:
    """The MIDI number of a note such as `Bb4`."""
    semitone, octave = _split_name(name)
    return semitone + 12 * (int(octave) + 1)


def read_chords(text: str) -> list[Chord]:
    chords = []
    for number, bar in enumerate(text.split("|")):
        names = bar.split()
        for index, name in enumerate(names):
            root, shape = _split_name(name)
            beat = (number + Fraction(index, len(names))) * BEATS_PER_BAR
            chords.append(Chord(beat, root, CHORD_SHAPES[shape]))
    return chords


def read_tune(text: str, bars: int, steps_per_beat: int) -> list[Note]:
    notes, beat = [], Fraction(0)
    for number, bar in enumerate(text.split("|"), 1):
        for word in bar.split():
            name, steps = word.split(":")
            length = Fraction(int(steps), steps_per_beat)
            if name != "-":
                notes.append(Note(beat, length, pitch_of(name), 1.0 if beat % 1 == 0 else 0.88))
            beat += length
        if beat != number * BEATS_PER_BAR or number > bars:
            raise ScoreError(f"this bar does not fit: {bar.strip()}")
    return notes


def read_grid(text: str, bars: int, steps_per_beat: int) -> list[Cell]:
    words = text.split()
    if bars % len(words):
        raise ScoreError(f"{len(words)} bars do not fill {bars}: {words[0]} ...")
    cells: list[Cell] = []
    for number, word in enumerate(words * (bars // len(words))):
        if steps_per_beat * BEATS_PER_BAR % len(word):
            raise ScoreError(f"this bar is off the song's grid: {word}")
        step = Fraction(BEATS_PER_BAR, len(word))
        for index, symbol in enumerate(word):
            beat = number * BEATS_PER_BAR + index * step
            if symbol == "-":
                last = cells[-1]
                cells[-1] = replace(last, holds=int((beat + step - last.beat) / last.step) - 1)
            elif symbol != ".":
                cells.append(Cell(beat, step, symbol))
    return cells
