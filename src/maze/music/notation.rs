//! How the scores are written.
//!
//! A line has a word for each half beat: `-` holds the last note, `.` rests, and `|` is only there
//! to be read. In a tune, any other word is a note such as `F#5`. In an accompaniment, it is a
//! digit that picks a note of the bar's chord.

/// The MIDI number of a name such as `Bb4`.
pub(super) fn pitch(name: &str) -> i32 {
    let symbol = |sign: char| match sign {
        '#' => 1,
        'b' => -1,
        '0'..='9' => 12 * (sign as i32 - '0' as i32 + 1),
        letter => "C D EF G A B".find(letter).expect("a note is from A to G") as i32,
    };
    name.chars().map(symbol).sum()
}

/// Each note of `line`: the half beat on which it starts, its word, and how many it lasts.
pub(super) fn notes(line: &str) -> Vec<(usize, &str, usize)> {
    let words: Vec<_> = line
        .split_whitespace()
        .filter(|&word| word != "|")
        .collect();
    let held = |start: usize| words[start + 1..].iter().take_while(|&&word| word == "-");
    (words.iter().enumerate())
        .filter(|(_, word)| !["-", "."].contains(word))
        .map(|(start, &word)| (start, word, 1 + held(start).count()))
        .collect()
}

/// The notes that the digits 0 to 6 pick from a chord such as `F#m`: its root and fifth in the bass,
/// then its three notes near middle C, and the lower two of those an octave up.
pub(super) fn chord(name: &str) -> [i32; 7] {
    const LOWEST_BASS: i32 = 40;
    const LOWEST_CHORD: i32 = 55;
    let (root, third) = name.strip_suffix('m').map_or((name, 4), |root| (root, 3));
    let from = |lowest: i32, step: i32| lowest + (pitch(root) + step - lowest).rem_euclid(12);
    let mut close = [0, third, 7].map(|step| from(LOWEST_CHORD, step));
    close.sort_unstable();
    let [low, middle, high] = close;
    let [root, fifth] = [0, 7].map(|step| from(LOWEST_BASS, step));
    [root, fifth, low, middle, high, low + 12, middle + 12]
}
