"""The measurements. Each yields its figures."""

import bisect
import itertools
import json
import math
import random
import statistics
import subprocess
import time
import tomllib
import wave
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import song
from pauses import machine_pauses
from replay import replay_presses_ms
from rig import Log, Options, Rig
from x11 import Display

# An underrun is in the timing log within this long.
UNDERRUN_KNOWN_MS = 50
# At PipeWire's smallest quantum, a pause little longer than this can cause an underrun.
LEAST_PAUSE_MS = 0.75
CAPS = (30, 240)
# The centre keys of the four players, left and then right.
FOUR_PLAYERS_KEYS = "fxiwjcoe"
UNTAGGED_DELAY_FRAMES = 1105
# Each kind of song file, how to make it, and how late osu! plays it.
ENCODINGS = (
    ("WAV", "cp IN OUT", 0),
    ("Ogg", "ffmpeg -y -i IN -c:a libvorbis -q 8 -f ogg OUT", 0),
    ("tagged MP3", "lame -b 256 IN OUT", 0),
    ("untagged MP3", "lame -t -b 256 IN OUT", UNTAGGED_DELAY_FRAMES),
    ("VBR MP3", "lame -V 0 IN OUT", 0),
    ("untagged VBR MP3", "lame -t -V 0 IN OUT", UNTAGGED_DELAY_FRAMES),
)


@dataclass(frozen=True)
class Figure:
    """A measured value, and the most that it may be, if anything."""

    name: str
    value: float
    unit: str
    limit: float | None = None


def p99(values: Iterable[float]) -> float:
    """Of their sizes."""
    ordered = sorted(map(abs, values))
    return ordered[math.ceil(len(ordered) * 0.99) - 1]


def off_line(xs: Sequence[float], ys: Sequence[float]) -> list[float]:
    """The distances from the best straight line."""
    slope, intercept = statistics.linear_regression([x - xs[0] for x in xs], ys)
    return [y - intercept - slope * (x - xs[0]) for x, y in zip(xs, ys, strict=True)]


def drum(display: Display, seconds: float, letters: str = "fj") -> list[float]:
    """Presses these keys in turn at random moments, and returns when."""
    gaps = random.Random(1)
    keys = itertools.cycle(letters)
    end = time.monotonic() + seconds
    sent = []
    while time.monotonic() < end:
        key = next(keys)
        sent.append(display.key(key, down=True))
        time.sleep(0.02)
        display.key(key, down=False)
        time.sleep(gaps.uniform(0.02, 0.05))
    return sent


def clock_errors(log: Log, heard_ms: Iterable[float], clicks_ms: Sequence[int]) -> list[float]:
    """What the clock read as each click was played, less that click's time in the song."""

    def error(reading: float) -> float:
        after = bisect.bisect(clicks_ms, reading)
        return min((reading - click for click in clicks_ms[max(after - 1, 0) : after + 1]), key=abs)

    return [error(log.clock_at(unix_ms)) for unix_ms in heard_ms]


def delays_ms(sent: Sequence[float], heard: Sequence[float]) -> list[float]:
    """From each press to its sound."""
    # If sounds were lost or merged, each is taken for that of the last press before it.
    causes = (
        sent if len(sent) == len(heard) else [sent[bisect.bisect(sent, at) - 1] for at in heard]
    )
    return [at - cause for at, cause in zip(heard, causes, strict=True)]


def device_figures(log: Log, most_underruns: int | None = None) -> Iterator[Figure]:
    yield Figure("granted buffer", log.column("buffer_ms")[-1], "ms")
    yield Figure("underruns", len(log.underruns_unix_ms()), "", most_underruns)


def stamp_figures(fps: int, errors: Sequence[float], rounded: Sequence[float]) -> Iterator[Figure]:
    yield Figure(f"cap {fps}: presses", len(errors), "")
    yield Figure(f"cap {fps}: stamp error, median", statistics.median(errors), "ms")
    yield Figure(f"cap {fps}: stamp error, p99", p99(errors), "ms", 0.5)
    yield Figure(f"cap {fps}: error in the replay, p99", p99(rounded), "ms", 1)


def stamps(options: Options) -> Iterator[Figure]:
    """From sending a key event to its stamp, and to its time in the replay."""
    seconds = options.seconds or 60
    for fps in CAPS:
        with Rig(options) as rig:
            display = rig.start_display()
            rig.start_audio()
            rig.play(seconds, fps)
            sent = drum(display, seconds)
            result, log = rig.finish()
            recorded = replay_presses_ms(Path(result["replay"]))
        errors = [stamp - at for stamp, at in zip(log.presses_ms, sent, strict=True)]
        rounded = [ms - log.clock_at(at) for ms, at in zip(recorded, sent, strict=True)]
        yield from stamp_figures(fps, errors, rounded)


def versus(options: Options) -> Iterator[Figure]:
    """The same with four players in four lanes, and each one's result against `judge`."""
    seconds = options.seconds or 60
    for fps in CAPS:
        with Rig(options) as rig:
            display = rig.start_display()
            rig.start_audio()
            rig.play(seconds, fps, more_flags="--players 4")
            sent = drum(display, seconds, FOUR_PLAYERS_KEYS)
            result, log = rig.finish()
            rounded: list[float] = []
            differing = 0
            for index, lane in enumerate(result["lanes"]):
                own = zip(replay_presses_ms(Path(lane["replay"])), sent[index::4], strict=True)
                rounded += [ms - log.clock_at(at) for ms, at in own]
                judge = (str(options.binary), "judge", "--json", str(rig.chart), lane["replay"])
                judged = json.loads(rig.run(*judge))
                figures = lane.keys() - {"place", "replay"}
                differing += any(lane[key] != judged[key] for key in figures)
        errors = [stamp - at for stamp, at in zip(log.presses_ms, sent, strict=True)]
        yield from stamp_figures(fps, errors, rounded)
        yield Figure(f"cap {fps}: results that differ from judge's", differing, "", 0)


def clock(options: Options) -> Iterator[Figure]:
    """The clock against the recorded clicks of the song."""
    seconds = options.seconds or 300
    with Rig(options) as rig:
        rig.start_display()
        _, recorder = rig.start_audio()
        clicks_ms = rig.play(seconds, 240)
        _, log = rig.finish(seconds)
        errors = clock_errors(log, recorder.clicks_ms(song.LEFT), clicks_ms)
    offset = statistics.median(errors)
    yield from device_figures(log)
    yield Figure("clicks not heard", abs(len(clicks_ms) - len(errors)), "")
    yield Figure("constant offset", offset, "ms")
    yield Figure("error, p99", p99(error - offset for error in errors), "ms", 0.5)
    yield Figure("steps back", log.steps_back(), "", 0)


def latency(options: Options) -> Iterator[Figure]:
    """From sending a key event to its recorded sound."""
    seconds = options.seconds or 60
    for fps in CAPS:
        with Rig(options) as rig:
            display = rig.start_display()
            _, recorder = rig.start_audio()
            rig.play(seconds, fps)
            sent = drum(display, seconds)
            _, log = rig.finish()
            heard = recorder.clicks_ms(song.RIGHT)
        delays = delays_ms(sent, heard)
        # What the server says lies between a write and the speaker.
        server_ms = statistics.median(log.column("latency_ms"))
        buffer_ms = statistics.median(log.column("buffer_ms"))
        yield from device_figures(log)
        yield Figure(f"cap {fps}: presses not heard", abs(len(sent) - len(heard)), "", 0)
        yield Figure(f"cap {fps}: the server's delay", server_ms, "ms")
        yield Figure(f"cap {fps}: key to sound, least", min(delays), "ms")
        yield Figure(f"cap {fps}: key to sound, median", statistics.median(delays), "ms")
        yield Figure(f"cap {fps}: key to sound, p99", p99(delays), "ms", server_ms + buffer_ms + 1)


def pipewire(options: Options) -> Iterator[Figure]:
    """From sending a key event to its sound, and the clock, through PipeWire."""
    seconds = options.seconds or 300
    with Rig(replace(options, server="pipewire")) as rig:
        display = rig.start_display()
        _, recorder = rig.start_audio()
        with machine_pauses(rig.folder, LEAST_PAUSE_MS) as pauses:
            clicks_ms = rig.play(seconds, 240)
            sent = drum(display, seconds)
        _, log = rig.finish()
        heard = recorder.clicks_ms(song.RIGHT)
        errors = clock_errors(log, recorder.clicks_ms(song.LEFT), clicks_ms)
        clicks = song.onsets(recorder.path.read_bytes(), song.LEFT)
    delays, offset = delays_ms(sent, heard), statistics.median(errors)
    # Sound that is lost or put in moves all later clicks, whatever the game has counted.
    shifts = [frame - ms * song.RATE / 1000 for frame, ms in zip(clicks, clicks_ms, strict=False)]
    breaks = sum(abs(late - early) > 1 for early, late in itertools.pairwise(shifts))
    yield Figure("quantum", round(log.column("buffer_ms")[-1] * song.RATE / 1000), "frames")
    yield from device_figures(log, most_underruns=0)
    yield Figure("breaks in the recorded song", breaks, "", 0)
    yield Figure(f"pauses of the machine over {LEAST_PAUSE_MS} ms", len(pauses), "")
    yield Figure("the longest of them", max((pause.length_ms for pause in pauses), default=0), "ms")
    in_pauses = sum(
        any(0 <= at - pause.start_unix_ms < UNDERRUN_KNOWN_MS for pause in pauses)
        for at in log.underruns_unix_ms()
    )
    yield Figure("underruns that came with such a pause", in_pauses, "")
    yield Figure("presses", len(sent), "")
    yield Figure("presses not heard", abs(len(sent) - len(heard)), "", 0)
    yield Figure("key to sound, least", min(delays), "ms")
    yield Figure("key to sound, median", statistics.median(delays), "ms")
    yield Figure("key to sound, p99", p99(delays), "ms", 4)
    yield Figure("clock: constant offset", offset, "ms")
    yield Figure("clock: error, p99", p99(error - offset for error in errors), "ms", 0.5)
    yield Figure("clock: steps back", log.steps_back(), "", 0)


def switch(options: Options) -> Iterator[Figure]:
    """A play while PipeWire's default output changes."""
    with Rig(replace(options, server="pipewire")) as rig:
        rig.start_display()
        rig.start_audio()
        rig.play(60, 60)
        changed = time.monotonic()
        rig.run("pw-metadata", "0", "default.audio.sink", '{ "name": "other" }')
        rig.wait_for_title("Paused")
        seconds = time.monotonic() - changed
        time.sleep(4)
        resumed = "Paused" not in rig.xdotool("getwindowname", rig.window)
        links = rig.run("pw-link", "--links")
        known = tomllib.loads((rig.folder / "settings.toml").read_text())["audio"]
    outputs = {"pipewire:game", "pipewire:other"}
    yield Figure("until the play pauses", seconds * 1000, "ms", 1000)
    yield Figure("resumed by itself", resumed, "", 0)
    yield Figure("not linked to the new output", "other:playback" not in links, "", 0)
    yield Figure("outputs not told apart", len(outputs - set(known["automatic_frames"])), "", 0)


def mix(options: Options) -> Iterator[Figure]:
    """Where a click at 1,000 ms and the hit sounds land in a rendered mix."""
    notes_ms = song.uneven_times(1500, 5000)
    for name, encoder, late_frames in ENCODINGS:
        with Rig(options) as rig:
            song.write_clicks(rig.folder / "IN", song.LEFT, [1000, 2000], 44_100)
            chart = song.write_chart(rig.folder, notes_ms, audio="OUT")
            render = [str(options.binary), "render", str(chart), "-o", "mix.wav"]
            for command in (encoder.split(), render):
                subprocess.run(
                    command, cwd=rig.folder, env=rig.environment, capture_output=True, check=True
                )
            with wave.open(str(rig.folder / "mix.wav")) as file:
                rate, sound = file.getframerate(), file.readframes(file.getnframes())
        click = song.onsets(sound, song.LEFT)[0] - rate * (1 + late_frames / 44_100)
        hits = zip(song.onsets(sound, song.RIGHT), notes_ms, strict=True)
        worst = max(abs(frame - ms * rate / 1000) for frame, ms in hits)
        yield Figure(f"{name}: click from where osu! puts it", abs(click), "samples", 1)
        yield Figure(f"{name}: worst hit sound", worst, "samples", 1)


def pacing(options: Options) -> Iterator[Figure]:
    """Frames as the X server gets them, and the song time that they show."""
    seconds, fps = options.seconds or 30, 360
    with Rig(options) as rig:
        display = rig.start_display()
        rig.start_audio()
        rig.play(seconds, fps)
        shown = display.redraws(int(rig.window), seconds)
        _, log = rig.finish()
    rate = 1000 * (len(shown) - 1) / (shown[-1] - shown[0])
    misses = (late - early - 1000 / fps for early, late in itertools.pairwise(shown))
    during = slice(bisect.bisect(log.unix_ms, shown[0]), bisect.bisect(log.unix_ms, shown[-1]))
    bends = off_line(log.unix_ms[during], log.column("drawn_ms")[during])
    yield from device_figures(log)
    yield Figure("mean rate", rate, "a second")
    yield Figure("mean rate from the cap", abs(rate / fps - 1) * 100, "%", 0.5)
    yield Figure("interval from the cap's, p99", p99(misses), "ms", 1.5)
    yield Figure("drawn time from a straight line, p99", p99(bends), "ms")
    yield Figure("drawn time from a straight line, most", max(map(abs, bends)), "ms", 0.25)


def restart(options: Options) -> Iterator[Figure]:
    """The clock against the recorded clicks, before and after the audio server is killed."""
    seconds = options.seconds or 30
    with Rig(options) as rig:
        rig.start_display()
        server, first = rig.start_audio()
        clicks_ms = rig.play(seconds, 240)
        time.sleep(seconds / 2)
        server.kill()
        rig.wait_for_title("Paused")
        time.sleep(1)
        _, second = rig.start_audio()
        rig.wait_for_title("Playing")
        result, log = rig.finish(seconds)
        before, after = (
            clock_errors(log, recorder.clicks_ms(song.LEFT), clicks_ms)
            for recorder in (first, second)
        )
    offset = statistics.median(after)
    yield Figure("notes not judged", len(clicks_ms) + 1 - result["miss"], "", 0)
    yield Figure("clicks not heard", abs(len(clicks_ms) - len(before) - len(after)), "", 1)
    yield Figure("change of offset", abs(offset - statistics.median(before)), "ms", 1)
    yield Figure("error afterwards, p99", p99(error - offset for error in after), "ms", 0.5)
    yield Figure("steps back", log.steps_back(), "", 0)


CHECKS = {
    check.__name__: check
    for check in (stamps, versus, clock, latency, pipewire, switch, mix, pacing, restart)
}
