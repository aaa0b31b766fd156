"""The bundled skins' sounds, by file name, each with the level of its peak."""

from collections.abc import Iterator, Sequence

import numpy as np

from . import drums, dsp
from .dsp import TAU, Sound, clock, decay, gate, hiss, ring, sequence
from .instruments import bell, flute, koto, marimba, pad, shamisen
from .notation import pitch_of
from .score import Instrument

Entry = tuple[str, Sound, float]

HIT_PEAKS = {"normal": 0.62, "clap": 0.55, "finish": 0.38, "whistle": 0.34}


def _run(instrument: Instrument, names: str, step: float, seconds: float) -> Sound:
    """Notes one `step` apart, cut to `seconds` in all."""
    notes = [instrument(pitch_of(name), max(step, 0.08)) for name in names.split()]
    return dsp.fade_out(
        sequence(seconds, [(i * step, n) for i, n in enumerate(notes)]), seconds / 3
    )


def _layer(seconds: float, *sounds: Sound) -> Sound:
    return dsp.fade_out(sequence(seconds, [(0, sound) for sound in sounds]), seconds / 4)


def _in_room(sound: Sound) -> Sound:
    return dsp.fade_out(sound + 0.3 * dsp.reverb(sound, 1.2)[0], 0.15)


def _slide(start_hz: float, end_hz: float, seconds: float) -> Sound:
    time = clock(seconds)
    frequency = start_hz * (end_hz / start_hz) ** (time / seconds)
    return dsp.harmonics(frequency, (1, 0.3, 0.15), 3000) * gate(time, 0.003, 0.01, seconds - 0.01)


def _hit_set(name: str, sounds: tuple[Sound, Sound, Sound, Sound]) -> Iterator[Entry]:
    """A don, a kat, and what is added to each for a big note."""
    for (hit, peak), sound in zip(HIT_PEAKS.items(), sounds, strict=True):
        yield f"taiko-{name}-hit{hit}.wav", sound, peak


def _hits() -> Iterator[Entry]:
    """Normal is a festival drum, soft the same with padded sticks, and drum a rock kit."""
    sets = {
        "normal": (
            drums.taiko(),
            drums.rim(),
            drums.taiko(74, 0.13, 0.8),
            _layer(0.35, drums.rim(880, 0.035), 0.6 * drums.hand_gong()),
        ),
        "soft": (
            drums.taiko(126, 0.055, 0.45),
            drums.rim(860, 0.018, 0.4),
            drums.taiko(84, 0.1, 0.4),
            _layer(0.3, drums.rim(700, 0.03, 0.4), 0.4 * drums.hand_gong(0.05)),
        ),
        "drum": (
            _layer(0.25, 0.7 * drums.kick(), drums.taiko(150, 0.05, 1.2)),
            _layer(0.18, drums.snare(0.03), 0.7 * drums.rim(1600, 0.012)),
            _layer(0.5, drums.taiko(88, 0.1), 0.4 * drums.crash(0.16)),
            _layer(0.35, drums.rim(1400, 0.02), 0.8 * drums.hat(0.08)),
        ),
    }
    for name, sounds in sets.items():
        yield from _hit_set(name, sounds)


def _nightcore() -> Iterator[Entry]:
    yield "nightcore-kick.wav", drums.kick(), 0.6
    yield "nightcore-clap.wav", drums.clap(), 0.45
    yield "nightcore-hat.wav", drums.hat(0.025), 0.3
    yield "nightcore-finish.ogg", drums.crash(0.35), 0.4


def _applause() -> Sound:
    """A crowd, each at a pace of their own, under a short fanfare."""
    seconds, random = 4.5, np.random.default_rng(20)
    time, claps = clock(0.05), []
    for person in range(36):
        centre = random.uniform(700, 2200)
        hand = hiss(time, centre * 0.7, centre * 1.9, person) * decay(time, 0.007)
        starts = np.arange(
            random.uniform(0.1, 0.6), random.uniform(2.4, 4.3), random.uniform(0.2, 0.32)
        )
        claps += [
            (start + random.normal(0, 0.01), hand * random.uniform(0.3, 1)) for start in starts
        ]
    fanfare = _run(koto, "G4 C5 E5 G5 C6", 0.08, 1.6) + 0.4 * _run(
        bell, "G5 C6 E6 G6 C7", 0.08, 1.6
    )
    crowd = dsp.peak_at(sequence(seconds, claps), 1)
    return _in_room(_layer(seconds, crowd, dsp.peak_at(fanfare, 0.8), 0.5 * drums.taiko(80, 0.14)))


def _pause_loop() -> Sound:
    """Wind chimes over a held chord. The tail is folded onto the start, so it has no seam."""
    seconds = 8
    chimes = zip((0.4, 1.1, 2.9, 3.3, 5.2, 6.6), ("E6", "A5", "G6", "D6", "C6", "E6"), strict=True)
    events = [(start, bell(pitch_of(name), 0.8)) for start, name in chimes]
    for start, names in ((0, "F3 C4 E4 A4"), (4, "A3 C4 E4 G4")):
        events += [(start, 0.14 * pad(pitch_of(name), 4.1).mean(axis=0)) for name in names.split()]
    return np.asarray(_in_room(sequence(2 * seconds, events)).reshape(2, -1).sum(axis=0))


def _play() -> Iterator[Entry]:
    low_drum = drums.taiko(70, 0.16)
    flourish = _run(bell, "C6 E6 G6 C7", 0.045, 0.9)
    lament = sequence(
        2.2,
        [(0, _run(shamisen, "E5 C5 B4 A4 F4", 0.15, 1.1)), (0.8, koto(52, 0.9)), (0.8, low_drum)],
    )
    yield (
        "spinner-osu.ogg",
        _in_room(_layer(1.1, low_drum, 0.5 * flourish, 0.3 * drums.crash(0.22))),
        0.65,
    )
    yield (
        "combobreak.wav",
        _layer(0.35, _slide(420, 110, 0.34), 0.5 * _run(shamisen, "Bb3 E3", 0.07, 0.3)),
        0.5,
    )
    yield "failsound.ogg", _in_room(lament), 0.6
    yield "sectionpass.ogg", _in_room(_run(bell, "G5 C6 E6 G6", 0.08, 1.2)), 0.45
    yield "sectionfail.ogg", _in_room(_run(marimba, "E4 Eb4 A3", 0.16, 1.0)), 0.45
    yield "applause.ogg", _applause(), 0.6
    yield "pause-loop.ogg", _pause_loop(), 0.16
    yield "readys.ogg", _in_room(_run(flute, "E5 G5 A5 A5", 0.11, 0.9)), 0.4
    for number, name in ((3, "C5"), (2, "D5"), (1, "E5")):
        yield (
            f"count{number}s.wav",
            _layer(0.2, _run(marimba, name, 0.1, 0.2), 0.5 * drums.rim(900)),
            0.5,
        )
    yield "gos.ogg", _layer(0.7, drums.taiko(), 0.6 * bell(79, 0.1), 0.6 * bell(84, 0.1)), 0.6


def _menus() -> Iterator[Entry]:
    tick = drums.rim(1500, 0.008, 0.35)
    confirm = _layer(0.3, 0.8 * drums.taiko(140, 0.04, 0.6), _run(marimba, "G5 C6", 0.05, 0.3))
    back = _run(marimba, "E5 A4", 0.05, 0.22)
    yield "menuclick.wav", tick, 0.28
    yield "menuhit.wav", confirm, 0.5
    yield "menuback.wav", back, 0.4
    for button, click in (
        ("continue", confirm),
        ("retry", _run(marimba, "C5 E5 G5", 0.04, 0.25)),
        ("back", back),
    ):
        yield f"pause-{button}-click.ogg", click, 0.45
        yield f"pause-{button}-hover.wav", tick, 0.24


def _loop(low: float, high: float, peaks: Sequence[tuple[float, float]], seed: int) -> Sound:
    """Noise in a band that rings at `peaks`. It is whole cycles of its length, so has no seam."""
    time = clock(1)
    frequency = np.fft.rfftfreq(len(time), 1 / dsp.RATE)
    shape = frequency / (frequency + low) / (1 + (frequency / high) ** 2)
    for centre, level in peaks:
        shape += level / (1 + ((frequency - centre) / 22) ** 2)
    spectrum = np.fft.rfft(dsp.noise(time, seed)) * shape * (frequency > 40)
    return np.asarray(np.fft.irfft(spectrum, len(time)))


def _wobbling(sound: Sound, *wobbles: tuple[int, float]) -> Sound:
    """A loop whose level swings at each of these rates, by each of these shares."""
    swing = np.ones_like(sound)
    for rate, depth in wobbles:
        swing += depth * np.sin(TAU * rate * clock(1))
    return sound * swing


def _maze_loops() -> Iterator[Entry]:
    wood = _loop(90, 520, ((170, 1.2), (310, 0.9), (640, 0.3)), 21)
    stone = _loop(200, 1100, ((240, 0.5),), 31)
    slate = _loop(160, 750, ((420, 0.7), (930, 0.4)), 32)
    plate = _loop(120, 600, ((230, 1.5), (545, 1.6), (1130, 1.2), (1870, 0.7)), 33)
    ice = _loop(2500, 2600, ((1480, 1.0), (2350, 1.1), (3520, 0.6)), 34)
    hum = dsp.harmonics(np.full(dsp.RATE, 96.0), (1, 0.7, 0.45, 0.2, 0.15), 900)
    yield "maze-roll.wav", _wobbling(wood, (6, 0.15), (14, 0.1)), 0.6
    yield "maze-roll-temple.ogg", _wobbling(stone, (5, 0.2), (23, 0.2)), 0.6
    yield "maze-roll-glacier.ogg", _wobbling(slate, (7, 0.2), (17, 0.12)), 0.55
    yield "maze-roll-foundry.ogg", _wobbling(plate, (19, 0.35), (4, 0.1)), 0.6
    yield "maze-roll-ice.ogg", _wobbling(ice, (3, 0.12)), 0.28
    yield "maze-roll-sand.ogg", _wobbling(_loop(1500, 3000, (), 35), (11, 0.3), (37, 0.35)), 0.4
    yield "maze-wind.ogg", _wobbling(_loop(400, 700, ((610, 0.6),), 36), (1, 0.15)), 0.5
    # One wobble is enough, and Vorbis would put a click into so pure a loop.
    yield "maze-hum.wav", _wobbling(hum, (6, 0.2))[: dsp.RATE // 6], 0.22


def _maze_pieces() -> Iterator[Entry]:
    time = clock(0.35)
    grind = hiss(time, 120, 900, 37) * gate(time, 0.03, 0.2, 0.08) * (1 + np.sin(TAU * 34 * time))
    clicks = [(0, drums.rim(1300, 0.008, 0.6)), (0.06, drums.rim(760, 0.016, 0.5))]
    door = sequence(0.5, [(0, 0.12 * grind), (0.22, drums.taiko(90, 0.05, 0.5))])
    warp = _layer(0.6, _slide(240, 1500, 0.3), 0.6 * _slide(363, 2260, 0.34))
    crunch = 0.3 * hiss(time, 500, 4000, 38) * decay(time, 0.05)
    yield "maze-gem.ogg", _run(bell, "B5 D#6 F#6 B6 D#7", 0.04, 0.8), 0.45
    yield "maze-switch.ogg", _layer(0.3, sequence(0.3, clicks), 0.3 * _slide(520, 780, 0.2)), 0.55
    yield "maze-door.ogg", dsp.fade_out(door, 0.1), 0.45
    yield "maze-portal.ogg", _in_room(warp), 0.4
    yield "maze-crush.ogg", _layer(0.4, drums.taiko(70, 0.08), crunch), 0.65


def _screech() -> Sound:
    time = clock(0.55)
    frequency = np.interp(time, (0, 0.07, 0.3, 0.55), (480, 1050, 900, 420))
    rasp = 1 + 0.09 * np.sin(TAU * 63 * time) + 0.02 * hiss(time, 20, 400, 22)
    voice = dsp.harmonics(frequency * rasp, (0.7, 1, 0.8, 0.4, 0.3, 0.15), 4000)
    throat = (voice + 0.3 * hiss(time, 1500, 5000, 23)) * (1 + 0.4 * np.sin(TAU * 31 * time))
    return _layer(
        0.55, dsp.saturate(throat * gate(time, 0.015, 0.25, 0.3), 2), 0.6 * drums.rim(700)
    )


def _maze() -> Iterator[Entry]:
    knock, time = drums.rim(430, 0.018, 0.35), clock(0.3)
    steel = ring(clock(0.07), [(3100, 1, 0.009), (4900, 0.7, 0.006), (7600, 0.4, 0.004)])
    bounces = [
        (start, knock * level) for start, level in ((0, 0.5), (0.36, 0.8), (0.5, 0.4), (0.59, 0.2))
    ]
    spring = ring(time, [(290, 1, 0.09)], bend=1 + 2 * time + 0.1 * np.sin(TAU * 28 * time))
    cheer = _layer(
        1.4, _run(koto, "C5 E5 G5 C6 E6", 0.07, 1.4), 0.5 * _run(bell, "C6 E6 G6 C7", 0.09, 1.4)
    )
    yield "maze-impact.wav", knock, 0.75
    yield "maze-click.wav", steel, 0.55
    yield "maze-fall.ogg", sequence(0.8, [(0.02, 0.6 * _slide(760, 170, 0.42)), *bounces]), 0.6
    yield "maze-goal.ogg", _in_room(_layer(1.4, cheer, drums.taiko())), 0.65
    yield "maze-key.ogg", _run(bell, "E6 A6 E7", 0.055, 0.7), 0.45
    yield "maze-checkpoint.ogg", _in_room(_run(koto, "D5 G5 D6", 0.07, 0.9)), 0.5
    yield "maze-bumper.wav", _layer(0.3, drums.taiko(170, 0.04), 0.8 * spring), 0.65
    yield "maze-raptor.ogg", _screech(), 0.5


def _dry() -> Iterator[Entry]:
    """Sounds so short that even fast notes stay apart, and cues of one or two tones."""
    for name, pitch, stick in (("normal", 1.0, 1.3), ("soft", 0.9, 0.6), ("drum", 1.2, 1.8)):
        don, kat = drums.taiko(165 * pitch, 0.02, stick), drums.rim(1750 * pitch, 0.009, stick)
        big_don, big_kat = drums.taiko(95 * pitch, 0.035, stick), drums.hand_gong(0.022)
        yield from _hit_set(name, (don, kat, big_don, big_kat))
    yield "combobreak.wav", _slide(330, 140, 0.16), 0.5
    yield "failsound.ogg", _run(marimba, "E4 A3", 0.2, 0.7), 0.5
    yield "sectionpass.ogg", _run(marimba, "G5 C6", 0.09, 0.5), 0.4
    yield "sectionfail.ogg", _run(marimba, "C5 F#4", 0.09, 0.5), 0.4
    yield "applause.ogg", _run(marimba, "C5 E5 G5 C6", 0.09, 0.9), 0.5


SKINS = {
    "default": (_hits, _nightcore, _play, _menus, _maze, _maze_loops, _maze_pieces),
    "contrast": (_dry, _nightcore),
}


def skin_sounds() -> Iterator[tuple[str, Sound]]:
    """Each sound, with its path below `skins`."""
    for skin, groups in SKINS.items():
        for group in groups:
            for name, sound, peak in group():
                yield f"{skin}/{name}", dsp.peak_at(sound, peak)
