"""Lantern Run: festival dance pop in A minor, for bamboo flute, shamisen and taiko."""

from dataclasses import replace

from .. import drums, instruments
from ..score import Section, Song, Track

TRACKS = {
    "kick": Track(drums.kick(), -21),
    "snare": Track(drums.snare(), -24.5, reverb=0.2),
    "clap": Track(drums.clap(), -30, pan=0.1, reverb=0.3),
    "hat": Track(drums.hat(), -33, pan=0.3),
    "open hat": Track(drums.hat(0.05), -32, pan=-0.25),
    "crash": Track(drums.crash(), -30, pan=-0.2, reverb=0.2),
    "taiko": Track(drums.taiko(82, 0.11, 0.7), -23, reverb=0.35),
    "rim": Track(drums.rim(980), -31, pan=-0.35, reverb=0.3),
    "gong": Track(drums.hand_gong(), -35, pan=0.55, reverb=0.2),
    "riser": Track(instruments.riser, -32, reverb=0.4),
    "bass": Track(instruments.synth_bass, -22, duck=0.55, lowest=31),
    "pad": Track(instruments.pad, -28, reverb=0.4, duck=0.4, low_cut_hz=180, lowest=55),
    "stabs": Track(instruments.saw_stab, -24.5, reverb=0.25, duck=0.45, low_cut_hz=220, lowest=59),
    "koto": Track(instruments.koto, -27, pan=0.4, reverb=0.35, echo=0.25, lowest=57),
    "shamisen": Track(instruments.shamisen, -21.5, pan=-0.12, reverb=0.25, echo=0.16),
    "flute": Track(instruments.flute, -21.5, pan=0.08, reverb=0.35, echo=0.22),
    "lead": Track(instruments.square_lead, -23, pan=-0.1, reverb=0.2, echo=0.15, shift=-12),
    "bell": Track(instruments.bell, -30, pan=-0.45, reverb=0.5, echo=0.3, lowest=76),
}

FOUR_ON_THE_FLOOR = "x...x...x...x... "
BACKBEAT = "....x.......x... "
OFFBEATS = "..x...x...x...x. "
SIXTEENTHS = "xo.oxo.oxo.oxo.o "
FESTIVAL_GONG = "x.oox.oox.oox.o. "
RISING_KOTO = "1.3.4.5.6.5.4.3. "
RUNNING_KOTO = "1345645413456454 "

OPENING = Section(
    chords="Fmaj7 | G | Am | Esus",
    parts={
        "pad": "x",
        "koto": RISING_KOTO,
        "flute": "E5:8 A5:6 G5:1 A5:1 | D6:8 B5:4 G5:4 | A5:12 C6:2 D6:2 | E6:12 -:4",
        "taiko": "X.......x....... x.......x...o.o. x...x.o.x...x.o. x.o.x.o.oooxX...",
        "rim": "....x.......x.o. ....x.....o..... ..x.......oo.... .",
        "riser": ". . 1 -",
    },
    charts=(
        "d.......d....... d.......d....... d...d...d....... s---------......",
        "d...k...d...k... d...k...d....... d...d.d.d...k... s-----------....",
        "d...k...d...k... d...k...d...d.d. d.k.d.d.d.k.d... d.d.d.d.ddd.D...",
        "d...k...d...k.k. d...k...d.k.d.d. d.k.d.d.d.kkd.d. d.d.d.d.ddddd...",
    ),
    speed=(0.85, 0.97),
)

THEME_CALL = "A5:3 G5:3 E5:2 A5:2 G5:1 A5:1 C6:2 A5:2"
THEME_START = f"""{THEME_CALL} | A5:3 G5:3 E5:2 C5:2 D5:2 E5:4 |
    D5:3 E5:3 G5:2 D5:2 B4:1 D5:1 E5:2 G5:2 | E5:6 D5:1 E5:1 G5:2 E5:2 D5:2 E5:2"""
THEME_END = f"""{THEME_CALL} | C6:3 D6:3 C6:2 A5:2 G5:2 A5:4 |
    G5:3 A5:3 G5:2 E5:2 D5:1 E5:1 G5:2 E5:2 | A5:8 -:8"""

THEME = Section(
    chords="Am | Fmaj7 | G | Em7 | Am | F | G | Am",
    parts={
        "shamisen": f"{THEME_START} | {THEME_END}",
        "flute": f"-:16 | -:16 | -:16 | -:16 | {THEME_END}",
        "stabs": "x-.x-.x-....x-.. " * 7 + "x---............",
        "bass": "1-.1-.1-1-4-1-4- " * 7 + "1-------........",
        "kick": FOUR_ON_THE_FLOOR * 7 + "x...............",
        "snare": BACKBEAT * 7 + "........ooooxxxx",
        "hat": SIXTEENTHS,
        "open hat": OFFBEATS * 7 + ".",
        "gong": FESTIVAL_GONG,
        "crash": "x . . .",
        "taiko": "X . . . X . . X...xoxoxoxox...",
    },
    charts=(
        """D.......d...k... d.......d....... d.......d...k... d.......k.......
           D.......d...k... k.......k...d... d.......d....... r-----------....""",
        """D.....d.k...k... d.....d.d...k... d.....d.d...k... d.....k.k.......
           D.....d.k...k... k.....k.d.d.k... k.....k.d...d... R-----------....""",
        """D..k..d.k.ddk... k..k..d.d.d.k... d..d..k.d.ddk.k. d.....ddk.d.d...
           D..k..d.k.ddk... k..k..k.d.d.k... k..k..d.d.ddk... R-----------....""",
        """D..k..d.k.ddk.d. k..k..d.d.ddk.d. d..d..k.d.ddk.k. d.k.d.ddk.d.ddk.
           D..k..d.k.ddk.d. k..k..k.ddk.k.d. k..k..d.d.ddk.d. K...r-------....""",
    ),
)

VERSE_CALL = "-:2 A4:2 C5:2 D5:2 E5:4 D5:2 C5:2"

VERSE = Section(
    chords="Am | Am | Fmaj7 | G | Am | C | Dm7 | Em7",
    parts={
        "shamisen": f"""{VERSE_CALL} | D5:2 E5:2 -:2 A4:6 -:4 |
            -:2 A4:2 C5:2 D5:2 E5:4 G5:2 E5:2 | D5:6 C5:1 D5:1 B4:4 G4:4 |
            {VERSE_CALL} | G5:2 E5:2 -:2 G5:4 A5:2 G5:2 E5:2 |
            D5:4 C5:2 D5:2 F5:4 E5:2 D5:2 | E5:8 -:8""",
        "koto": ". ..........345-4- . . . . . ....1345676543..",
        "bell": ". . . . 3 2 4 1",
        "pad": "x",
        "bass": "1--...1-..1-..4-",
        "kick": "x.....x...x.....",
        "snare": BACKBEAT,
        "hat": "x.o.x.o.x.oox.o.",
        "rim": "........o.....o. ........o.oo..oo",
        "crash": "o . . . . . . .",
    },
    charts=(
        """d...d...k....... d............... d...d...k....... d.......d.......
           d...d...k....... k...........k... d...d...k....... s---------......""",
        """d...d.d.k...d... d.k...d......... d...d.d.k...k... d.....d.k...d...
           d...d.d.k...d... k.d...k.....k... d...d.d.k...d... s-----------....""",
        """d.d.d.d.k...d.d. d.k...d...kkk... d.d.d.d.k...k.d. d.....ddk...d...
           d.d.d.d.k...d.d. k.d...k...k.k.d. d...d.d.k...d.d. s-----------....""",
        """d.d.k.d.k.ddk.d. d.k...d...ddk.k. d.d.k.d.k.ddk.d. d.k.d.ddk...d.kk
           d.d.k.d.k.ddk.d. k.d.k.k...kkd.d. d...k.d.k.ddk.d. s-----------....""",
    ),
)

CLIMB = Section(
    chords="Dm7 | Em7 | Fmaj7 | G | Dm7 | Em7 | F | Gsus G",
    parts={
        "flute": """F5:6 E5:6 D5:4 | G5:6 E5:6 B4:4 | A5:6 G5:6 F5:4 | G5:8 D5:4 E5:4 |
            F5:3 G5:3 A5:2 A5:4 F5:4 | G5:3 A5:3 B5:2 B5:4 G5:4 |
            A5:3 B5:3 C6:2 C6:4 A5:4 | D6:8 -:4 G5:2 A5:2""",
        "koto": RISING_KOTO * 4 + RUNNING_KOTO * 3 + "13456767........",
        "pad": "x",
        "stabs": ". . . . " + "o-.o-.o-o---.... " * 2 + "x-.x-.x-x---x--- x-------........",
        "bass": "1-----1-----1--- " * 4 + "1-1-1-1-1-1-1-1- " * 3 + "1-1-1-1-1-......",
        "kick": "x.....x......... " * 4 + FOUR_ON_THE_FLOOR * 3 + "x...x...x.......",
        "snare": "........x....... " * 4
        + "o...o...o...o... " * 2
        + "o.o.o.o.x.x.x.x. ooooxxxxX.......",
        "hat": "x.o.x.o.x.o.x.o. " * 4 + SIXTEENTHS * 3 + ".",
        "taiko": "x...........o.o. " * 4 + "x..o..x......... " * 3 + "........X...x.x.",
        "crash": "o . . . x . . .",
        "riser": ". . . . . 1 - --------........",
    },
    charts=(
        """d...........d... k...........d... k...........d... k.......d.......
           d.......k....... d.......k....... d...d...k...k... r-------........""",
        """d.....d.....d... k.....d.....d... k.....k.....d... k.......d...d...
           d.....d.k...d... d.....d.k...d... d.....k.k...k... r-------........""",
        """d.....d.k...d... k.....d.k...d.d. k.....k.d...d... k.....d.k...d.d.
           d..d..k.k...d... d..d..k.k...d.d. d..k..k.k.d.k... r-------....d.d.""",
        """d...k.d.k...d.d. k...d.d.k...d.d. k...d.k.k.d.d.d. k...d.d.k.d.d.d.
           d..d..k.kkd.d.k. d..d..k.kkd.ddk. d..k..k.kkd.k.d. ddddkkkkd...d.d.""",
    ),
    speed=(0.9, 1.08),
)

HOOK = """C6:3 C6:3 A5:2 C6:2 D6:2 E6:4 | D6:3 D6:3 B5:2 G5:4 G5:2 A5:2 |
    B5:3 B5:3 G5:2 B5:2 D6:2 E6:2 D6:2 | C6:4 B5:2 A5:6 E5:2 G5:2"""
QUESTION = f"""{HOOK} | A5:3 A5:3 F5:2 A5:2 C6:2 D6:4 | D6:3 C6:3 B5:2 G5:4 A5:2 B5:2 |
    C6:4 D6:2 E6:4 G6:2 E6:2 D6:2 | E6:8 -:4 G#5:2 B5:2"""
ANSWER = f"""{HOOK} | A5:3 C6:3 D6:2 F6:4 E6:2 D6:2 | E6:3 D6:3 B5:2 G5:4 A5:2 B5:2 |
    C6:4 A5:2 C6:2 D6:4 B5:2 G5:2 | A5:12 -:4"""
CHORUS_BAND = {
    "stabs": "x--x--x-x-x-x---",
    "pad": "xx",
    "koto": RUNNING_KOTO,
    "bass": "1-4-1-4-1-4-1-4-",
    "kick": FOUR_ON_THE_FLOOR,
    "snare": BACKBEAT * 7 + "....x...xoxoxxxx",
    "clap": BACKBEAT,
    "hat": SIXTEENTHS,
    "open hat": OFFBEATS,
    "crash": "X . . . x . . .",
    "taiko": "X . . ........o.oox.o.",
}

CHORUS = Section(
    chords="Fmaj7 | G | Em7 | Am | Dm7 | G | C | Esus E7",
    parts={**CHORUS_BAND, "flute": QUESTION, "lead": QUESTION},
    charts=(
        """D.......d...k... k.......d...d... d.......d...k... k...d...........
           D.......d...k... k.......d...d... d...d.......k... K.......d.......""",
        """D.....d.d.d.k... k.....k.d...d.d. d.....d.d.k.k... k...d.d.........
           D.....d.d.d.k... k.....k.d...d.d. d...d.k...k.k... K.......d.d.d...""",
        """D..d..d.k.d.k... k..k..d.d...ddd. k..k..d.d.k.k.d. k...d.d...ddk...
           D..d..d.k.d.k... k..k..d.d...ddk. d...d.k...k.kkd. K.......ddk.d.d.""",
        """D..d..d.kkd.k.d. k..k..d.ddk.d.k. k..k..d.ddkkd.k. kkd.k.d.d.ddk.d.
           D..d..d.kkd.k.d. k..k..d.ddk.ddk. d.ddk.k.d.kkd.d. K...k...ddkkddk.""",
    ),
    kiai=True,
    speed=(1.1, 1.1),
)

CHORUS_ANSWER = replace(
    CHORUS,
    chords="Fmaj7 | G | Em7 | Am | Dm7 | Em7 | F G | Am",
    parts={**CHORUS_BAND, "flute": ANSWER, "lead": ANSWER, "gong": FESTIVAL_GONG},
    charts=(
        """D.......d...k... k.......d...d... d.......d...k... k...d...........
           D.......k...k... k.......d...d... k...d...k....... R-----------....""",
        """D.....d.d.d.k... k.....k.d...d.d. d.....d.d.k.k... k...d.d.........
           D.....d.k...k.k. k.....k.d...d.d. k...d.d.k...d... R-----------....""",
        """D..d..d.k.d.k... k..k..d.d...ddd. k..k..d.d.k.k.d. k...d.d...ddk...
           D..d..k.k...kkd. k..k..d.d...ddk. k...d.k.kkk.d.d. D...R-------....""",
        """D..d..d.kkd.k.d. k..k..d.ddk.ddk. k..k..d.ddkkd.k. kkd.k.d.d.ddkkd.
           D..d..k.kkddk.d. k..k..d.ddk.ddk. k.ddk.d.kkddk.d. D...R-------....""",
    ),
)

DRUM_BREAK = Section(
    chords="Am | Am | G | F#7",
    parts={
        "taiko": "X..x..x.x...x.o. x.oox.x.....X... X..x..x.x.oox... xoxoxoxoX.......",
        "rim": "....x.....xx.... ........x.xx.... ....x.........xx .",
        "gong": FESTIVAL_GONG * 3 + ".",
        "kick": "x . x x...x...x.......",
        "crash": "x . . .",
        "bass": "1 - 1 1-------1-......",
        "pad": "x - x x",
        "flute": "-:16 | -:16 | -:16 | -:12 F#5:2 A#5:2",
        "riser": ". . 1 --------........",
    },
    charts=(
        "D.......d...d... d...d.......D... D.......d...d... s---------......",
        "D.....d.d...d... d...d.d.k...D... D.....d.d...d... s-----------....",
        "D..d..d.d.kkd... d.ddd.d.k...D... D..d..d.d.ddd... s-----------....",
        "D..dk.d.d.kkd.d. d.ddd.d.k.kk.... D..dk.d.d.ddd.kk ddddddddd...k.k.",
    ),
    speed=(0.9, 1.1),
)

LAST_CHORUS = replace(
    CHORUS_ANSWER,
    parts={
        **CHORUS_ANSWER.parts,
        "bell": "1.3.4.3.",
        "crash": "X . x .",
        "taiko": "X..o..x.....o.o.",
    },
    charts=(
        CHORUS_ANSWER.charts[0],
        CHORUS_ANSWER.charts[1],
        """D..d..d.kkd.k... k..k..d.d...ddk. K..k..d.ddk.k.d. k...d.d...ddk...
           D..d..k.k...kkd. k..k..d.ddk.ddk. K...d.k.kkk.d.d. D...R-------....""",
        """D..d..d.kkddk.d. kkdk..d.ddk.ddk. K..k..d.ddkkddk. kkd.k.d.ddkdddk.
           D..d..k.kkddk.d. kkdk..d.ddk.ddk. K...ddk.kkddk.d. D...ddkkddkkddk.""",
    ),
    speed=(1.16, 1.16),
    transpose=2,
)

CLOSING_TUNE = f"""{THEME_CALL} | C6:3 D6:3 C6:2 A5:2 G5:2 A5:4 |
    G5:3 A5:3 G5:2 E5:2 D5:1 E5:1 G5:2 E5:2 | A5:2 -:2 A5:2 -:2 E5:2 G5:2 -:4 | A5:12 -:4"""

CLOSING = Section(
    chords="Am | F | G | F G | Am",
    parts={
        "shamisen": CLOSING_TUNE,
        "flute": CLOSING_TUNE,
        "stabs": "x-.x-.x-....x-.. " * 3 + "x-..x-..x-x-.... x-----------....",
        "pad": ". . . . x",
        "koto": ". . . . 1234567---------",
        "bass": "1-.1-.1-1-4-1-4- " * 3 + "1-..1-..1-1-.... 1-----------....",
        "kick": FOUR_ON_THE_FLOOR * 3 + "x...x...x.x..... x",
        "snare": BACKBEAT * 3 + "x...x...x.x..... .",
        "hat": SIXTEENTHS * 3 + ". .",
        "open hat": OFFBEATS * 3 + ". .",
        "gong": FESTIVAL_GONG * 3 + ". .",
        "crash": "x . . x X",
        "taiko": "X . . X...X...x.x..... X",
    },
    charts=(
        "D.......d...k... k.......k...d... d.......d....... D...D...k....... D",
        "D.....d.k...k... k.....k.d.d.k... k.....k.d...d... D...D...k.k..... D",
        "D..k..d.k.ddk... k..k..k.d.d.k... k..k..d.d.ddk... D...D...K.K..... D",
        "D..k..d.k.ddk.d. k..k..k.ddk.k.d. k..k..d.ddkkddk. D...D...K.K..... D",
    ),
    speed=(1.08, 1),
    transpose=2,
)

SONG = Song(
    folder="lantern-run",
    title="Lantern Run",
    title_unicode="提灯かけっこ",
    tags="original instrumental festival matsuri dance pop chouchin kakekko",
    bpm=160,
    steps_per_beat=4,
    tracks=TRACKS,
    sections=(
        OPENING,
        THEME,
        VERSE,
        CLIMB,
        CHORUS,
        CHORUS_ANSWER,
        DRUM_BREAK,
        LAST_CHORUS,
        CLOSING,
    ),
)
