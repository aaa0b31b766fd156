//! The four pieces, as [`notation`](super::notation) reads them.

use super::instruments::Instrument;
use super::instruments::band::*;
use crate::maze::level::World;

/// Eight bars of a tune, with a chord for each.
pub(super) struct Strain {
    pub chords: &'static str,
    pub tune: &'static str,
}

pub(super) struct Score {
    pub beats_a_minute: f32,
    pub half_beats_in_a_bar: usize,
    /// How late each second half beat is, as a share of one.
    pub swing: f32,
    /// The first starts on the home chord.
    pub strains: [Strain; 2],
    /// They take turns with the tune.
    pub leads: [&'static Instrument; 2],
    /// One bar of accompaniment each.
    pub figure: (&'static Instrument, &'static str),
    pub bass: &'static str,
    /// One bar each, in notes.
    pub drums: [(&'static Instrument, &'static str); 2],
    /// The levels of the held chords and of the room's echo.
    pub pad: f32,
    pub echo: f32,
}

pub(super) fn score(world: World) -> &'static Score {
    match world {
        World::Workshop => &WORKSHOP,
        World::Temple => &TEMPLE,
        World::Glacier => &GLACIER,
        World::Foundry => &FOUNDRY,
    }
}

const WORKSHOP: Score = Score {
    beats_a_minute: 104.0,
    half_beats_in_a_bar: 8,
    swing: 0.22,
    strains: [
        Strain {
            chords: "F Dm Gm C F Dm C F",
            tune: "A4 - C5 F5 - E5 F5 G5 | A5 - F5 D5 - - . D5 | G5 - F5 D5 - Bb4 D5 F5
                | E5 - - C5 - - . . | A4 - C5 F5 - E5 F5 G5 | A5 - D6 A5 - F5 D5 F5
                | G5 - E5 C5 - D5 E5 G5 | F5 - - - . . . .",
        },
        Strain {
            chords: "Bb C Am Dm Gm C F C",
            tune: "D5 - F5 - Bb5 - A5 G5 | G5 - E5 - C5 - - . | C5 - E5 - A5 - G5 E5
                | F5 - D5 - A4 - - . | Bb4 D5 G5 - F5 - D5 - | C5 E5 G5 - Bb5 - G5 -
                | A5 - - F5 - - C5 - | D5 - E5 - G5 - - .",
        },
    ],
    leads: [&MARIMBA, &FLUTE],
    figure: (&HARP, ". 2 4 3 . 5 4 3"),
    bass: "0 - - . 1 - . 1",
    drums: [
        (&WOODBLOCK, ". . C6 . . . C6 G5"),
        (&SHAKER, "C7 D7 . D7 C7 D7 . D7"),
    ],
    pad: 0.03,
    echo: 0.16,
};

const TEMPLE: Score = Score {
    beats_a_minute: 92.0,
    half_beats_in_a_bar: 8,
    swing: 0.0,
    strains: [
        Strain {
            chords: "Dm Dm C Dm Bb C A Dm",
            tune: "D5 - - E5 F5 - E5 D5 | A4 - - - - - . A4 | C5 - - D5 E5 - G5 E5
                | D5 - - - - - . . | F5 - - G5 F5 - D5 - | E5 - - F5 E5 - C5 -
                | C#5 - D5 E5 - - Bb4 A4 | D5 - - - - - . .",
        },
        Strain {
            chords: "Gm Dm Bb A Gm Dm A A",
            tune: "G5 - - A5 Bb5 - A5 G5 | A5 - - - F5 - D5 - | F5 - - G5 F5 - E5 D5
                | E5 - - - - - . . | D5 - G5 - Bb5 - A5 G5 | F5 - - E5 D5 - F5 -
                | E5 - - D5 C#5 - Bb4 - | A4 - - - - - . .",
        },
    ],
    leads: [&FLUTE, &LUTE],
    figure: (&LUTE, "2 . 4 3 . 4 5 4"),
    bass: "0 - - 0 - - 1 -",
    drums: [
        (&DRUM, "D2 . . A3 D2 . A3 A3"),
        (&SHAKER, ". C7 D7 . . C7 D7 ."),
    ],
    pad: 0.045,
    echo: 0.28,
};

const GLACIER: Score = Score {
    beats_a_minute: 84.0,
    half_beats_in_a_bar: 6,
    swing: 0.0,
    strains: [
        Strain {
            chords: "D Bm G A D F#m G A",
            tune: "F#5 - - A5 - D6 | B5 - - F#5 - - | G5 - B5 D6 - B5 | A5 - - - - .
                | F#5 - - A5 - D6 | C#6 - - A5 - F#5 | G5 - F#5 E5 - D5 | E5 - - - - .",
        },
        Strain {
            chords: "Bm G D A Em G A A",
            tune: "D6 - - C#6 - B5 | B5 - - G5 - - | A5 - - F#5 - D5 | E5 - - - - .
                | G5 - - B5 - E6 | D6 - - B5 - G5 | A5 - B5 C#6 - E6 | A5 - - - - .",
        },
    ],
    leads: [&MUSIC_BOX, &ELECTRIC_PIANO],
    figure: (&HARP, "2 3 4 5 6 4"),
    bass: "0 - - - - -",
    drums: [(&SHAKER, ". . . D7 . ."), (&SHAKER, ". . . . . C7")],
    pad: 0.07,
    echo: 0.4,
};

const FOUNDRY: Score = Score {
    beats_a_minute: 112.0,
    half_beats_in_a_bar: 8,
    swing: 0.0,
    strains: [
        Strain {
            chords: "Am Am F G Am Am Dm Em",
            tune: "A4 . C5 E5 - . D5 C5 | E5 - - . . A4 C5 D5 | C5 - A4 F5 - . E5 C5
                | D5 - - - . . B4 G4 | A4 . C5 E5 - . G5 E5 | A5 - - G5 E5 - C5 -
                | D5 - F5 A5 - F5 D5 - | E5 - - - B4 - . .",
        },
        Strain {
            chords: "F G Em Am F G Dm E",
            tune: "A5 - - - G5 - F5 - | G5 - - D5 - - B4 - | E5 - - G5 - - B5 -
                | A5 - - - E5 - . . | F5 - - A5 - - C6 - | B5 - - G5 - - D5 -
                | F5 - E5 D5 - - A4 - | B4 - - - G#4 - . .",
        },
    ],
    leads: [&ELECTRIC_PIANO, &MARIMBA],
    figure: (&PULSE, "2 4 5 2 4 6 5 4"),
    bass: "0 - . 0 . 0 1 0",
    drums: [(&DRUM, "A1 . . . A1 . . A1"), (&ANVIL, ". . E5 . . . E5 .")],
    pad: 0.045,
    echo: 0.2,
};
