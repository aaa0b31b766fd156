"""Goldfish Swing: a big-band number in D minor and F major, with three steps to the beat."""

from dataclasses import replace

from .. import drums, instruments
from ..score import Section, Song, Track

TRACKS = {
    "kick": Track(drums.kick(), -23.5),
    "snare": Track(drums.snare(0.045), -26.5, pan=-0.1, reverb=0.25),
    "clap": Track(drums.clap(), -30, pan=0.15, reverb=0.3),
    "hat": Track(drums.hat(0.022), -35, pan=-0.35),
    "ride": Track(drums.ride(), -31.5, pan=0.35, reverb=0.1),
    "crash": Track(drums.crash(), -30.5, pan=-0.25, reverb=0.2),
    "tom": Track(drums.taiko(98, 0.08, 0.6), -23.5, pan=0.1, reverb=0.3),
    "block": Track(drums.rim(820, 0.025, 0.4), -30, pan=-0.4, reverb=0.25),
    "bass": Track(instruments.upright_bass, -21.5, duck=0.2, lowest=33),
    "chords": Track(instruments.piano, -25.5, pan=-0.35, reverb=0.25, low_cut_hz=140, lowest=55),
    "piano": Track(instruments.piano, -21.5, pan=-0.1, reverb=0.3),
    "horns": Track(instruments.brass, -25, pan=0.2, reverb=0.3, low_cut_hz=180, lowest=57),
    "trumpets": Track(instruments.brass, -20.5, reverb=0.3, echo=0.08, shift=-12),
    "clarinet": Track(instruments.clarinet, -21.5, pan=0.12, reverb=0.3, echo=0.08),
    "vibes": Track(instruments.vibraphone, -23.5, pan=-0.2, reverb=0.4, echo=0.12),
}

SWING = "x..x.ox..x.o "
BACKBEAT = "...x.....x.. "
CHARLESTON = "x-...x-..... "
JUNGLE_TOMS = "X..x.oX..x.o X.ox.o..Xx.. "

OPENING = Section(
    chords="Dm6 | Dm6 | Bb7 | A7",
    parts={
        "tom": JUNGLE_TOMS + "X..x.oX..x.o X.....oxxX..",
        "hat": BACKBEAT,
        "horns": ". . x-...x---... X--.........",
        "bass": ". . 1----1------ 1--......3--",
        "crash": ". . x .",
    },
    charts=(
        "d.....d..... d..d........ D.....d..... s-------....",
        "d..d..d..k.. d..d.....k.. D....kd..d.. s--------...",
        "d..d.dk..d.d k..d.d..kk.. D....kd..d.. K.....dddk..",
        "d..d.dk..d.d k.dd.d..kk.. D..d.kd..d.d K.....dddk..",
    ),
    speed=(0.9, 1),
)

STROLL = """-:2 A4:1 D5:2 F5:1 A5:3 G#5:2 A5:1 | F5:2 D5:4 -:3 E5:2 F5:1 |
    G5:2 Bb5:1 D6:2 Bb5:1 G5:3 F#5:2 G5:1 | E5:2 D5:4 -:3 D5:2 E5:1 |
    F5:2 Ab5:1 -:2 F5:1 Ab5:1 G5:1 F5:1 D5:3 | E5:2 G5:1 -:2 E5:1 G5:1 F5:1 E5:1 C#5:3"""
STROLL_HOME = f"{STROLL} | D5:2 F5:1 E5:2 D5:7 | -:12"

VERSE = Section(
    chords="Dm6 | Dm6 | Gm6 | Gm6 | Bb7 | A7 | Dm6 | A7",
    parts={
        "clarinet": f"{STROLL} | D5:2 F5:1 A5:2 B5:4 A5:3 | -:12",
        "horns": ". . . . . . . ...x-x..xx--",
        "chords": "...x.....x..",
        "bass": "1-3- 1-32",
        "kick": "x.x.",
        "snare": "...o.....o.. " * 7 + "...x.o..ox..",
        "hat": SWING,
        "crash": "o . . . . . . .",
    },
    charts=(
        """d..d..k..... d........... d..k..d..... d...........
           k.....k..d.. k.....k..d.. d..k........ ...r-----...""",
        """d..d..k..k.. d.d......d.. d..k..d..d.. d.d......d..
           d.k...k..d.. d.k...k..d.. d..d.k...k.. ...r-----...""",
        """d..d.dk..k.k d.d...d..d.d k..k.kd..d.k d.d...d..d..
           d.k..dkkdd.. d.k..dkkdd.. d.dk.k...k.. ...k.k..dd..""",
        """d.dd.dk..k.k d.dk..d..d.d k.kk.kd..d.k d.dk..d..d.d
           d.kd.dkkdd.. d.kd.dkkdd.. d.dk.kd..k.. d..k.k..dd..""",
    ),
)

SECOND_VERSE = Section(
    chords="Dm6 | Dm6 | Gm6 | Gm6 | Bb7 | A7 | Dm6 | D7",
    parts={
        "clarinet": STROLL_HOME,
        "vibes": STROLL_HOME,
        "horns": ". .....ox-.... . .....ox-.... o-.......... o-.......... . x-----------",
        "chords": CHARLESTON,
        "bass": "1234 5432 1234 5432 1321 1232 1234 5321",
        "kick": "xoxo",
        "snare": BACKBEAT * 7 + "x.ox.oxooxoo",
        "hat": BACKBEAT,
        "ride": SWING,
        "crash": "x . . . . . . .",
    },
    charts=(
        """D..d..k..... d.....k..... d..k..d..... d.....k.....
           k.....k..d.. k.....k..d.. d..d........ s-------....""",
        """D..d..k..k.. d.d...k..d.. d..k..d..d.. d.d...k.....
           d.k...k..d.. d.k...k..d.. d..k.d...... s--------...""",
        """D..d.dk..k.k d.d..kk..d.d k..k.kd..d.k d.d..kk.....
           d.k..dkkdd.. d.k..dkkdd.. d.kk.d...k.. s--------...""",
        """D.dd.dk..k.k d.dd.kk..d.d k.kk.kd..d.k d.dd.kk..d.d
           d.kd.dkkdd.k d.kd.dkkdd.d d.kk.dd..k.. s--------...""",
    ),
)

BRIDGE = Section(
    chords="Gm7 | C7 | Fmaj7 | Bbmaj7 | Em7b5 | A7 | Bb7 | A7 C7",
    parts={
        "vibes": """Bb5:5 A5:1 G5:3 F5:3 | E5:5 G5:1 C6:6 | A5:5 G5:1 F5:3 E5:3 | D5:5 F5:1 A5:6 |
            G5:3 Bb5:3 D6:3 Bb5:3 | C#6:3 A5:3 G5:3 E5:3 |
            F5:1 G5:1 Ab5:1 F5:1 G5:1 Ab5:1 Bb5:2 Ab5:1 F5:3 | A5:6 -:6""",
        "chords": "x----o------ " * 4 + "x-.x-.x-.x-. " * 3 + "x-....x-....",
        "horns": ". . . . o o x x-----X-....",
        "bass": "1-3- " * 4 + "1232 " * 3 + "1-1.",
        "kick": "o o o o xoxo xoxo xxxx x.x.",
        "block": "...x.....x.o " * 4 + ". . . .",
        "snare": ". . . . " + BACKBEAT * 2 + "o..o.ox..x.o ooooxxX..x.x",
        "ride": SWING * 7 + ".",
    },
    charts=(
        """k.....d..... d.....k..... k.....d..... d.....k.....
           d..d..k..... k..k..d..... d.....k..... r-----......""",
        """k.....d..d.. d....dk..... k.....d..d.. d....dk.....
           d..d..k..d.. k..k..d..d.. d..d..k..d.. r-----......""",
        """k....kd..d.. d....dk..k.. k....kd..d.. d....dk.....
           d..d.dk..d.. k..k.kd..d.. ddkddkk..d.. r-----...d..""",
        """k..d.kd..d.k d..k.dk..k.. k..d.kd..d.k d..k.dk..k..
           d..d.dk..d.d k..k.kd..d.d ddkddkk.kd.. r-----...k.k""",
    ),
    speed=(0.85, 1.06),
)

SHOUT = """C6:2 A5:1 -:2 C6:1 D6:3 C6:3 | C#6:2 A5:1 -:2 E5:4 G5:2 G#5:1 |
    A5:2 F5:1 -:2 A5:1 C6:3 A5:3 | Eb6:2 D6:1 C6:2 A5:4 -:3 |
    D6:2 Bb5:1 -:2 G5:1 Bb5:3 D6:3 | D6:2 B5:1 -:2 Ab5:1 B5:3 D6:3"""
SHOUT_ON = f"{SHOUT} | C6:3 A5:2 F5:1 F#5:2 A5:1 D6:3 | B5:2 G5:1 -:3 Bb5:1 A5:1 G5:1 E5:3"
SHOUT_HOME = f"{SHOUT} | D6:3 B5:2 G5:1 C6:2 Bb5:1 G5:2 E5:1 | F5:6 -:6"
FULL_BAND = {
    "horns": "x-x..xx--o-. x-x..x---... " * 3 + "x--...x--... x-----......",
    "chords": "x-.x.ox-.x.o",
    "bass": "1234 1321 " * 3 + "1312 1313",
    "kick": "xxxx",
    "snare": "...x.o...x.. ...x....oxoo " * 3 + "...x.o...x.. ...x.oxooxoo",
    "clap": BACKBEAT,
    "ride": SWING,
    "crash": "X . . . x . . .",
}

CHORUS = Section(
    chords="F6 | A7 | Dm7 | F7 | Bb6 | Bdim | F6 D7 | G7 C7",
    parts={**FULL_BAND, "trumpets": SHOUT_ON, "vibes": SHOUT_ON},
    charts=(
        """D.....k..d.. k........d.. d.....k..d.. k..d........
           D.....d..k.. k.....d..k.. k..d..d..... K.....d.....""",
        """D....dk..d.. k.d..d...d.. d....dk..d.. k..k.d......
           D....dd..k.. k.d...d..k.. k..d.dd..k.. K.....k..d..""",
        """D.d..dk..d.. k.d..d..dk.d k.d..dk..d.. k.kd.d......
           D.d..dd..k.. k.d..dd..k.d k..d.dd.dk.. K.d...kkdd..""",
        """D.dk.dk..d.d k.dk.dd.dk.d k.dk.dk..d.d k.kd.dd.dkk.
           D.dk.dd..k.d k.dk.dd.dk.d k..d.dd.dk.. K.dk.dkkddkd""",
    ),
    kiai=True,
    speed=(1.1, 1.1),
)

CHORUS_HOME = replace(
    CHORUS,
    chords="F6 | A7 | Dm7 | F7 | Bb6 | Bdim | G7 C7 | F6",
    parts={**FULL_BAND, "trumpets": SHOUT_HOME, "clarinet": SHOUT_HOME},
    charts=(
        """D.....k..d.. k........d.. d.....k..d.. k..d........
           D.....d..k.. k.....d..k.. k..d..k..... R--------...""",
        """D....dk..d.. k.d..d...d.. d....dk..d.. k..k.d......
           D....dd..k.. k.d...d..k.. k..d.dk..d.. R--------...""",
        """D.d..dk..d.. k.d..d..dk.d k.d..dk..d.. k.kd.d......
           D.d..dd..k.. k.d..dd..k.d k..d.dk.kd.. D..R-----...""",
        """D.dk.dk..d.d k.dk.dd.dk.d k.dk.dk..d.d k.kd.dd.dkk.
           D.dk.dd..k.d k.dk.dd.dk.d k..d.dk.kd.. D..R-----...""",
    ),
)

TRADING = Section(
    chords="Dm6 | A7 | Dm6 | Dm6 | Gm6 | Bb7 | Gm7 | C7",
    parts={
        "piano": """D5:1 F5:1 A5:1 D6:2 A5:1 B5:1 A5:1 F5:1 D5:2 F5:1 |
            E5:1 G5:1 A5:1 C#6:2 E6:1 Bb5:1 A5:1 G5:1 E5:3 | D5:3 -:9 | -:12 |
            G5:1 Bb5:1 D6:1 E6:2 D6:1 Bb5:1 A5:1 G5:1 D5:2 E5:1 |
            F5:1 Ab5:1 Bb5:1 D6:2 F6:1 D6:1 Bb5:1 Ab5:1 F5:3 | G5:3 -:9 | -:12""",
        "chords": CHARLESTON * 2 + "x... . " + CHARLESTON * 2 + "x... .",
        "horns": ". . X-.......... . . . X-.......... ......X--...",
        "bass": "1234 1321 1... . 1234 1321 1... ..1.",
        "kick": "xoxo xoxo x.x. x.x. xoxo xoxo x.x. xxx.",
        "tom": ". . X..x.oxox... x.o...xoxX.. . . X..xoxx.o... xoxoxoX.....",
        "block": ". . .........x.x ...xox...... . . .........xox .........x.x",
        "ride": SWING * 2 + ". . " + SWING * 2 + ". .",
        "hat": BACKBEAT,
    },
    charts=(
        """d..k..k..... d..k..k..... D..d..d..... d.....d..D..
           ...k..k..... d..k..k..... s----------- ------......""",
        """d..k..k..d.. d..k..k..d.. D..d..d..k.. d..k..d..D..
           ...k..k..d.. d..k..k..d.. s----------- --------....""",
        """dddk..k..d.. dddk..kkkd.. D..d.dd..k.k d..kkkd..D..
           dddk..k..d.. dddk..kkkd.. s----------- ---------...""",
        """ddkk.dkkdd.d ddkk.kkddd.. D..d.ddddk.k d.dkkkdddd..
           ddkk.kkddd.d ddkk.kkddd.. D..dddd.dkkk ddddddd..k.k""",
    ),
)

LAST_CHORUS = replace(
    CHORUS_HOME,
    parts={**CHORUS_HOME.parts, "vibes": SHOUT_HOME, "crash": "X . x .", "tom": "x.....xooo.o"},
    charts=(
        *CHORUS_HOME.charts[:3],
        """D.dk.dk.dd.d k.dk.dddkk.d k.dk.dk.dd.. K.kd.dddkkd.
           D.dk.dd.dk.d k.dk.dddkk.d k..d.dk.kd.. D..k.dkddkkd""",
    ),
    speed=(1.15, 1.15),
)

TAG = """D6:2 B5:1 -:2 G5:1 Bb5:3 C6:3 | A5:2 F5:1 -:2 A5:1 C6:3 D6:3 |
    D6:3 -:3 E6:3 -:3 | F6:9 -:3"""

CLOSING = Section(
    chords="G7 C7 | F6 D7 | Gm7 C7 | F6",
    parts={
        "trumpets": TAG,
        "clarinet": TAG,
        "vibes": "-:12 | -:12 | -:12 | F5:1 A5:1 C6:1 D6:1 F6:8",
        "horns": "x-x..xx--x-. x-x..xx--x-. X--...X--... X--------...",
        "chords": "xx xx x.x. x",
        "bass": "1313 1313 1.1. 1",
        "kick": "xxxx xxxx x.x. x",
        "snare": "...x.o...x.. ...x.o..ox.. x.....x..... .",
        "tom": ". . ...oox...oox X",
        "ride": SWING * 2 + ". .",
        "crash": "x . xx X",
    },
    charts=(
        "d.....d..k.. d.....k..... D.....D..... K",
        "d.d...d..k.. d.d...k..k.. D.....D..... K",
        "k.d..dd..k.. d.d..dk..k.. D.....D..... K",
        "k.dk.dd..k.d d.dk.dk.dk.. D..dd.D..dd. K",
    ),
    speed=(1.08, 1),
)

SONG = Song(
    folder="goldfish-swing",
    title="Goldfish Swing",
    title_unicode="金魚すくいスウィング",
    tags="original instrumental jazz big band shuffle triplets kingyo sukui",
    bpm=176,
    steps_per_beat=3,
    tracks=TRACKS,
    sections=(
        OPENING,
        VERSE,
        SECOND_VERSE,
        BRIDGE,
        CHORUS,
        CHORUS_HOME,
        TRADING,
        LAST_CHORUS,
        CLOSING,
    ),
)
