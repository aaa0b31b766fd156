"""A chart whose song clicks on the left channel, and whose drum clicks on the right."""

import random
import wave
from array import array
from collections.abc import Iterable, Sequence
from pathlib import Path

RATE = 48_000
LEFT, RIGHT = 0, 1
FIRST_NOTE_MS = 3000
CLICK_FRAMES = 24
CLICK_LEVEL = 24_000
# Half of a click as it is heard at the default volumes.
THRESHOLD = 7000
# A sound that follows another this closely belongs to it.
QUIET_FRAMES = 480
# The sounds of a play that would be taken for clicks.
MUTED = "readys count3s count2s count1s gos pause-loop combobreak sectionpass sectionfail"

CHART = """osu file format v14
[General]
AudioFilename: {audio}
Mode: 1
[Metadata]
Title:Clicks
Artist:Velodon
Version:Timing
[Difficulty]
HPDrainRate:0
OverallDifficulty:5
SliderMultiplier:1.4
SliderTickRate:1
[TimingPoints]
0,500,4,1,1,100,1,0
[HitObjects]
{notes}
"""


def uneven_times(first_ms: int, last_ms: int) -> list[int]:
    """Times at uneven distances, so that slipping by a whole click cannot go unnoticed."""
    gaps = random.Random(1)
    times = [first_ms]
    while times[-1] < last_ms:
        times.append(times[-1] + gaps.randrange(200, 400))
    return times


def write_clicks(path: Path, channel: int, times_ms: Sequence[int], rate: int = RATE) -> None:
    """Writes a stereo WAV file that ends a little after its last click."""
    levels = array("h", bytes(4 * (times_ms[-1] + 50) * rate // 1000))
    for time_ms in times_ms:
        for frame in range(CLICK_FRAMES):
            levels[2 * (time_ms * rate // 1000 + frame) + channel] = CLICK_LEVEL
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(levels.tobytes())


def write_chart(folder: Path, notes_ms: Iterable[int], audio: str = "song.wav") -> Path:
    """Writes a chart of dons and its drum sound, but not its song."""
    write_clicks(folder / "taiko-normal-hitnormal.wav", RIGHT, [0])
    for name in MUTED.split():
        (folder / f"{name}.wav").touch()
    chart = folder / "clicks.osu"
    notes = "\n".join(f"256,192,{time_ms},1,0" for time_ms in notes_ms)
    chart.write_text(CHART.format(audio=audio, notes=notes))
    return chart


def onsets(stereo: bytes, channel: int) -> list[int]:
    """The frame at which each click starts, in 16-bit stereo sound."""
    levels = array("h", stereo[: len(stereo) // 4 * 4])[channel::2]
    found: list[int] = []
    for frame, level in enumerate(levels):
        if level > THRESHOLD and (not found or frame - found[-1] > QUIET_FRAMES):
            found.append(frame)
    return found
