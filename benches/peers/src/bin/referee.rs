//! The picture check: `referee RECORDING SCREEN [covering]`.
//!
//! It paints the recording's first frame by itself, with no engine, and compares that with an Xvfb
//! screen. For a game it also compares the same frame with one note taken out, which must differ.
//! `covering` is for a contender that cannot add light.

use std::path::Path;

use velodon_peers::lists::Lists;
use velodon_peers::recording::{Content, Item, Recording, SIZE};

const WIDTH: usize = SIZE[0] as usize;
const HEIGHT: usize = SIZE[1] as usize;
/// Pictures are compared in squares of this many pixels, which is a fraction of a note.
const TILE: usize = 16;

type Color = [f32; 4];

fn mix(from: Color, to: Color, amount: f32) -> Color {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * amount)
}

/// Bilinear, from 0 to 255.
fn sample(recording: &Recording, place: [f32; 2]) -> Color {
    let [width, height] = recording.atlas_size.map(|side| side as usize);
    let [x, y] = place.map(|texels| (texels - 0.5).max(0.0));
    let (left, top) = (x as usize, y as usize);
    let texel = |x: usize, y: usize| {
        let index = y.min(height - 1) * width + x.min(width - 1);
        recording.atlas.as_chunks::<4>().0[index].map(f32::from)
    };
    let row = |y| mix(texel(left, y), texel(left + 1, y), x - left as f32);
    mix(row(top), row(top + 1), y - top as f32)
}

fn paint(recording: &Recording, items: &[Item]) -> Vec<Color> {
    let mut picture = vec![[0.0; 4]; WIDTH * HEIGHT];
    for item in items {
        let ((sin, cos), [width, height]) = (item.rotation.sin_cos(), item.size);
        let span = |centre: f32, extent: f32, limit: usize| {
            (centre - extent / 2.0) as usize..((centre + extent / 2.0 + 1.0) as usize).min(limit)
        };
        let (across, down) = (cos.abs(), sin.abs());
        let columns = span(item.centre[0], width * across + height * down, WIDTH);
        let rows = span(item.centre[1], width * down + height * across, HEIGHT);
        let [left, top, right, bottom] = recording.pictures[usize::from(item.picture)];
        let tint = item.color.map(|level| f32::from(level) / 255.0);
        for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
            let x = column as f32 + 0.5 - item.centre[0];
            let y = row as f32 + 0.5 - item.centre[1];
            let u = (x * cos + y * sin) / width + 0.5;
            let v = (y * cos - x * sin) / height + 0.5;
            if (0.0..1.0).contains(&u) && (0.0..1.0).contains(&v) {
                let place = [left + (right - left) * u, top + (bottom - top) * v];
                let (texel, pixel) = (sample(recording, place), &mut picture[row * WIDTH + column]);
                let uncovered = 1.0 - texel[3] / 255.0 * tint[3];
                *pixel = std::array::from_fn(|channel| {
                    (texel[channel] * tint[channel] + pixel[channel] * uncovered).min(255.0)
                });
            }
        }
    }
    picture
}

/// The mean difference of a channel, out of 255, in the tile where it is largest.
fn difference(picture: &[Color], bgra: &[[u8; 4]]) -> f32 {
    let mut sums = vec![0.0; WIDTH / TILE * HEIGHT / TILE];
    for (index, (wanted, shown)) in picture.iter().zip(bgra).enumerate() {
        let error = |channel: usize| (wanted[channel] - f32::from(shown[2 - channel])).abs();
        let tile = index / WIDTH / TILE * (WIDTH / TILE) + index % WIDTH / TILE;
        sums[tile] += error(0) + error(1) + error(2);
    }
    sums.into_iter().fold(0.0, f32::max) / (TILE * TILE * 3) as f32
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [recording, screen, options @ ..] = &arguments[..] else {
        panic!("usage: referee RECORDING SCREEN [covering]")
    };
    let screen = std::fs::read(screen).expect("a screen");
    let screen = screen[screen.len() - WIDTH * HEIGHT * 4..].as_chunks().0;
    let lists = Lists::new(Recording::read(Path::new(recording)));
    let (recording, mut items) = (&lists.recording, lists.list().to_items());
    if options == ["covering"] {
        (items.iter_mut()).for_each(|item| item.color = item.covering_color());
    }
    let whole = difference(&paint(recording, &items), screen);
    let mut without_note = None;
    if let Content::Frames { note, .. } = &recording.content {
        note.iter().for_each(|&index| items[index].color = [0; 4]);
        without_note = Some(difference(&paint(recording, &items), screen));
    }
    println!("{}", serde_json::json!([whole, without_note]));
}
