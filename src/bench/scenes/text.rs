//! A list of titles that scrolls, beside figures that change in every frame.

use super::content::Content;
use crate::engine::sprite::{Color, TextStyle, origin, vec2};

const SYLLABLES: [&str; 12] = [
    "don", "ka", "ta", "mi", "ro", "lan", "tern", "yo", "shi", "ve", "lo", "ry",
];
const LINES: usize = 2000;
const ROWS: usize = 40;
/// The lines fade from each of these to the next, over this many.
const COLORS: [u32; 5] = [0x43d8e0, 0x8f9bff, 0xff7aa8, 0xff9a52, 0xffe08a];
const LINES_A_COLOR: usize = 9;

fn color_of(line: usize) -> Color {
    let [from, to] = [0, 1].map(|next| COLORS[(line / LINES_A_COLOR + next) % COLORS.len()]);
    let share = (line % LINES_A_COLOR) as f32 / LINES_A_COLOR as f32;
    Color::hex(from).mix(Color::hex(to), share)
}

pub fn new() -> Content {
    let mut random = fastrand::Rng::with_seed(4);
    let mut word = || {
        (0..random.u8(1..5))
            .map(|_| SYLLABLES[random.usize(..SYLLABLES.len())])
            .collect::<String>()
            + " "
    };
    let lines: Vec<String> = (0..LINES)
        .map(|_| (0..20).map(|_| word()).collect())
        .collect();
    Box::new(move |canvas, frame| {
        let size = canvas.size().as_vec2();
        let (height, scrolled) = (size.y / ROWS as f32, frame as usize / 24);
        let style = TextStyle::new(height * 0.8);
        for row in 0..=ROWS {
            let (line, y) = (
                scrolled + row,
                (row as f32 - (frame % 24) as f32 / 24.0) * height,
            );
            canvas.text(
                &lines[line % LINES],
                vec2(height, y),
                style.color(color_of(line)).fit(size.x * 0.85),
            );
            let figure = style
                .bold()
                .color(Color::hex(0xfff4e0))
                .origin(origin::TOP_RIGHT);
            canvas.counter(
                format_args!("{}", line * 7919 + frame as usize),
                vec2(size.x - height, y),
                figure,
            );
        }
    })
}
