"""A song as data: who plays what, and what the player drums."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .dsp import Sound
from .notation import BEATS_PER_BAR, Note, read_chords, read_grid, read_tune

Instrument = Callable[[float, float], Sound]

FIRST_BEAT_SECONDS = 0.6
STRENGTHS = {"X": 1.3, "x": 1.0, "o": 0.5}


@dataclass(frozen=True)
class Track:
    """A channel of the mixing desk."""

    source: Instrument | Sound
    """An instrument, or the one sound of a drum."""
    loudness: float
    """In LUFS while it plays, before mastering."""
    pan: float = 0
    reverb: float = 0
    echo: float = 0
    duck: float = 0
    """How far each kick pushes it down, from 0 to 1."""
    low_cut_hz: float = 30
    lowest: int = 57
    """Where its chords start, as a MIDI note."""
    shift: int = 0
    """Semitones between what is written and what it plays."""


@dataclass(frozen=True)
class Difficulty:
    name: str
    overall: float
    drain: float
    scroll: float
    speed_changes: float
    """How much of each section's change of scroll speed it takes, from 0 to 1."""


STANDARD_DIFFICULTIES = (
    Difficulty("Kantan", overall=3, drain=7, scroll=1.2, speed_changes=0.4),
    Difficulty("Futsuu", overall=4, drain=6, scroll=1.3, speed_changes=0.6),
    Difficulty("Muzukashii", overall=5, drain=6, scroll=1.4, speed_changes=1),
    Difficulty("Oni", overall=6, drain=5.5, scroll=1.4, speed_changes=1),
)


@dataclass(frozen=True)
class Section:
    chords: str
    parts: Mapping[str, str]
    """A tune or a grid for each track that plays.

    In a grid, `X`, `x` and `o` strike the drum or the whole chord loudly, plainly and softly, and a
    digit plays that note of the chord.
    """
    charts: Sequence[str]
    """A grid for each difficulty: `d` don, `k` kat, `r` roll, `s` swell; capitals are big."""
    kiai: bool = False
    speed: tuple[float, float] = (1, 1)
    """The scroll speed of its first and last bars."""
    transpose: int = 0
    caption: str = ""

    @property
    def bars(self) -> int:
        return self.chords.count("|") + 1


@dataclass(frozen=True)
class Song:
    folder: str
    title: str
    title_unicode: str
    tags: str
    bpm: float
    steps_per_beat: int
    tracks: Mapping[str, Track]
    sections: Sequence[Section]
    difficulties: Sequence[Difficulty] = STANDARD_DIFFICULTIES

    @property
    def beat_seconds(self) -> float:
        return 60 / self.bpm

    @property
    def beats(self) -> int:
        return sum(section.bars for section in self.sections) * BEATS_PER_BAR

    def seconds_at(self, beat: Fraction | int) -> float:
        return FIRST_BEAT_SECONDS + float(beat) * self.beat_seconds

    def timeline(self) -> Iterator[tuple[int, Section]]:
        """Each section, with the beat on which it starts."""
        beat = 0
        for section in self.sections:
            yield beat, section
            beat += section.bars * BEATS_PER_BAR

    def notes(self, name: str) -> Iterator[Note]:
        """All that one track plays."""
        for start, section in self.timeline():
            if name in section.parts:
                shift = section.transpose + self.tracks[name].shift
                for note in self._part(section, name):
                    yield replace(note, beat=start + note.beat, pitch=note.pitch + shift)

    def _part(self, section: Section, name: str) -> Iterator[Note]:
        text, track = section.parts[name], self.tracks[name]
        if ":" in text:
            yield from read_tune(text, section.bars, self.steps_per_beat)
            return
        chords = read_chords(section.chords)
        for cell in read_grid(text, section.bars, self.steps_per_beat):
            chord = [chord for chord in chords if chord.beat <= cell.beat][-1]
            if cell.symbol.isdigit():
                pitches = [chord.tone(int(cell.symbol), track.lowest)]
            else:
                pitches = chord.voicing(track.lowest) if callable(track.source) else [0]
            for pitch in pitches:
                yield Note(cell.beat, cell.length, pitch, STRENGTHS.get(cell.symbol, 1.0))
