"""First Steps: a slow tune in C major. Each lesson opens with an empty bar for its caption."""

from .. import drums, instruments
from ..score import Difficulty, Section, Song, Track

TRACKS = {
    "kick": Track(drums.kick(), -27),
    "clap": Track(drums.clap(), -33, pan=0.15, reverb=0.35),
    "shaker": Track(drums.shaker(), -35, pan=0.4),
    "block": Track(drums.rim(820, 0.025, 0.4), -33, pan=-0.3, reverb=0.3),
    "taiko": Track(drums.taiko(82, 0.11, 0.6), -26, reverb=0.35),
    "crash": Track(drums.crash(), -34, pan=-0.2, reverb=0.2),
    "bass": Track(instruments.upright_bass, -23.5, lowest=36),
    "pad": Track(instruments.pad, -30, reverb=0.4, low_cut_hz=180, lowest=55),
    "koto": Track(instruments.koto, -28, pan=-0.4, reverb=0.35, echo=0.2, lowest=53),
    "marimba": Track(instruments.marimba, -23, pan=0.1, reverb=0.3, echo=0.12),
    "flute": Track(instruments.flute, -25, pan=-0.1, reverb=0.4, echo=0.2),
}

BAND = {
    "pad": "x",
    "koto": "1.3.4.3.5.4.3.4.",
    "bass": "1-----1-3---1---",
    "kick": "x.x.",
    "clap": ". .x.x .x.x .x.x",
    "shaker": "x.o.x.oox.o.x.oo",
    "block": "xxxx . . .",
}
OUTWARD = "C | C | F | G"
HOMEWARD = "Am | F | G | C"

WELCOME = Section(
    chords="Fmaj7 | Gsus G",
    parts={"pad": "xx", "koto": BAND["koto"], "flute": "A5:6 G5:2 E5:4 C5:4 | D5:12 -:4"},
    charts=(".",),
    caption="Notes come from the right. Hit each one as it meets the circle.",
)

DON = Section(
    chords=OUTWARD,
    parts={**BAND, "marimba": "-:16 | C5:8 E5:8 | F5:8 C5:8 | D5:4 D5:4 G4:8"},
    charts=(". d.d. d.d. ddd.",),
    caption="Red is DON: hit the centre of the drum with {centre}.",
)

KAT = Section(
    chords=HOMEWARD,
    parts={**BAND, "marimba": "-:16 | A5:8 C6:8 | B5:8 G5:8 | G5:4 G5:4 C6:8"},
    charts=(". k.k. k.k. kkk.",),
    caption="Blue is KAT: hit the rim with {rim}.",
)

BIG_NOTES = Section(
    chords=OUTWARD,
    parts={
        **BAND,
        "marimba": "-:16 | C5:8 C5:8 | A5:8 A5:8 | D5:8 B5:8",
        "flute": "-:16 | E5:6 -:2 G5:6 -:2 | C6:6 -:2 C6:6 -:2 | G5:6 -:2 D6:6 -:2",
        "taiko": ". XX . X.",
        "crash": ". . xx .x",
    },
    charts=(". DD KK DK",),
    caption="Big notes score double when you press both keys of their colour together.",
)

ROLLS = Section(
    chords=HOMEWARD,
    parts={
        **BAND,
        "marimba": f"-:16 | {'A5:1 F5:1 ' * 4} C6:8 | {'B5:1 G5:1 ' * 8} | {'C6:1 G5:1 ' * 4} E6:8",
    },
    charts=(". r-.. R--- --..",),
    caption="Yellow is a drumroll: drum on any keys until it ends.",
)

SWELLS = Section(
    chords=OUTWARD,
    parts={
        **BAND,
        "marimba": """-:16 | C5:2 G5:2 C5:2 G5:2 C5:2 G5:2 C6:4 |
            -:8 C5:2 A5:2 C5:2 A5:2 | D5:2 B5:2 D5:2 B5:2 D6:8""",
    },
    charts=(". s--. ..s- --..",),
    caption="A swell: alternate {centre} with {rim} until the count reaches zero.",
)

PARADE = """-:16 | C5:4 F5:4 A5:8 | D5:4 G5:4 B5:8 | E5:4 G5:4 C6:4 G5:4 |
    A5:4 C6:4 D5:2 G5:2 B5:2 D6:2"""

ALL_TOGETHER = Section(
    chords="Am | F | G | C | F G",
    parts={
        **BAND,
        "clap": ". " + ".x.x " * 4,
        "block": "xxxx . . . .",
        "marimba": PARADE,
        "flute": PARADE,
        "crash": ". x . . .",
    },
    charts=(". ddk. ddk. ddkd kkr.",),
    kiai=True,
    caption="Now all together. Change hands from note to note.",
)

FAREWELL = Section(
    chords="C",
    parts={
        "pad": "x",
        "bass": "1",
        "koto": "1234567---------",
        "flute": "C6:12 -:4",
        "taiko": "X",
        "crash": "x",
    },
    charts=("D",),
    caption="Well played! Try Lantern Run on Kantan next.",
)

SONG = Song(
    folder="tutorial",
    title="Tutorial: First Steps",
    title_unicode="Tutorial: はじめの一歩",
    tags="original instrumental lesson beginner how to play",
    bpm=112,
    steps_per_beat=4,
    tracks=TRACKS,
    sections=(WELCOME, DON, KAT, BIG_NOTES, ROLLS, SWELLS, ALL_TOGETHER, FAREWELL),
    difficulties=(Difficulty("Tutorial", overall=1, drain=0, scroll=1.2, speed_changes=0),),
)
