"""Writes a score's charts as native osu!taiko maps, and its captions."""

from collections.abc import Iterator
from fractions import Fraction

from .notation import BEATS_PER_BAR, Cell, ScoreError, read_grid
from .score import Difficulty, Song

AUDIO_FILE = "audio.ogg"
ARTIST = "Velodon"
CIRCLE, SLIDER, SPINNER = 1, 2, 12
FINISH, CLAP = 4, 8
VOLUME, KIAI_VOLUME = 80, 90
# osu! truncates a roll's duration, so a length that is exact can end a millisecond early.
LENGTH_MARGIN = 0.001

HEADER = """\
osu file format v14

[General]
AudioFilename: {audio}
AudioLeadIn: 0
PreviewTime: {preview}
Countdown: 0
SampleSet: Normal
Mode: 1

[Metadata]
Title:{song.title}
TitleUnicode:{song.title_unicode}
Artist:{artist}
ArtistUnicode:{artist}
Creator:{artist}
Version:{difficulty.name}
Source:
Tags:{song.tags}
BeatmapID:0
BeatmapSetID:-1

[Difficulty]
HPDrainRate:{difficulty.drain:g}
CircleSize:5
OverallDifficulty:{difficulty.overall:g}
ApproachRate:5
SliderMultiplier:{difficulty.scroll:g}
SliderTickRate:{tick_rate}

[Events]
0,0,"background.jpg",0,0
"""


def _ms(song: Song, beat: Fraction | int) -> int:
    return round(song.seconds_at(beat) * 1000)


def _bars(song: Song, difficulty: Difficulty) -> list[tuple[float, bool]]:
    """Each bar's scroll speed, and whether it is in kiai."""
    bars = []
    for section in song.sections:
        first, last = section.speed
        for bar in range(section.bars):
            speed = first + (last - first) * bar / max(section.bars - 1, 1)
            bars.append((round(1 + (speed - 1) * difficulty.speed_changes, 2), section.kiai))
    return bars


def _timing_points(song: Song, bars: list[tuple[float, bool]]) -> Iterator[str]:
    yield f"{_ms(song, 0)},{song.beat_seconds * 1000:.12g},{BEATS_PER_BAR},1,0,{VOLUME},1,0"
    for number, (before, (speed, kiai)) in enumerate(
        zip([(1.0, False), *bars], bars, strict=False)
    ):
        if (speed, kiai) != before:
            time, volume = _ms(song, number * BEATS_PER_BAR), KIAI_VOLUME if kiai else VOLUME
            yield f"{time},{-100 / speed:.12g},{BEATS_PER_BAR},1,0,{volume},0,{int(kiai)}"


def _hit_object(song: Song, beat: Fraction, cell: Cell, scroll: float) -> str:
    """A roll or a swell ends on the step after its last hold."""
    start, kind = f"256,192,{_ms(song, beat)}", cell.symbol.lower()
    sound = (FINISH if cell.symbol.isupper() else 0) | (CLAP if kind == "k" else 0)
    if kind in "dk":
        return f"{start},{CIRCLE},{sound},0:0:0:0:"
    if kind == "r":
        length = float(cell.length) * 100 * scroll + LENGTH_MARGIN
        return f"{start},{SLIDER},{sound},L|{256 + round(length)}:192,1,{length:.3f}"
    if kind == "s":
        return f"{start},{SPINNER},0,{_ms(song, beat + cell.length)},0:0:0:0:"
    raise ScoreError(f"{cell.symbol!r} is no taiko object")


def _hit_objects(song: Song, index: int, bars: list[tuple[float, bool]]) -> Iterator[str]:
    difficulty = song.difficulties[index]
    heard = {note.beat for name in song.tracks for note in song.notes(name)}
    for start, section in song.timeline():
        for cell in read_grid(section.charts[index], section.bars, song.steps_per_beat):
            beat = start + cell.beat
            bar = beat // BEATS_PER_BAR
            if beat not in heard:
                raise ScoreError(f"{difficulty.name}, bar {bar + 1}: nothing plays on beat {beat}")
            yield _hit_object(song, beat, cell, difficulty.scroll * bars[bar][0])


def osu_files(song: Song) -> Iterator[tuple[str, str]]:
    """The name and text of each difficulty's file."""
    chorus = next(start for start, section in song.timeline() if section.kiai)
    for index, difficulty in enumerate(song.difficulties):
        bars = _bars(song, difficulty)
        header = HEADER.format(
            song=song,
            difficulty=difficulty,
            audio=AUDIO_FILE,
            artist=ARTIST,
            preview=_ms(song, chorus),
            tick_rate=3 if song.steps_per_beat == 3 else 1,
        )
        timing, objects = _timing_points(song, bars), _hit_objects(song, index, bars)
        lines = [header, "[TimingPoints]", *timing, "", "[HitObjects]", *objects, ""]
        yield f"{difficulty.name.lower()}.osu", "\n".join(lines)


def captions(song: Song) -> str:
    """A row for each section with a caption: start and end in milliseconds, then the text."""
    rows = []
    for start, section in song.timeline():
        if section.caption:
            end = start + section.bars * BEATS_PER_BAR
            rows.append(f"{_ms(song, start)}\t{_ms(song, end)}\t{section.caption}\n")
    return "".join(rows)
