//! Sprites as four corners each, for the peers that take vertices.

use super::lists::{List, plain_item};
use super::recording::Item;

/// How many sprites are handed over at a time: few enough that their vertices stay in the cache.
pub const CHUNK: usize = 128;

/// The two triangles of each sprite in a chunk.
pub fn indices() -> Vec<u16> {
    let triangles = |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
    (0..CHUNK as u16).flat_map(triangles).collect()
}

/// Each corner's position and texture coordinates, anticlockwise from the top left.
#[inline(always)]
pub fn corners(item: &Item, [left, top, right, bottom]: [f32; 4]) -> [[f32; 4]; 4] {
    let ([x, y], [half_width, half_height]) = (item.centre, item.size.map(|side| side / 2.0));
    let ([across_x, across_y], [down_x, down_y]) = if item.rotation == 0.0 {
        ([half_width, 0.0], [0.0, half_height])
    } else {
        let (sin, cos) = item.rotation.sin_cos();
        (
            [half_width * cos, half_width * sin],
            [-half_height * sin, half_height * cos],
        )
    };
    [
        [x - across_x - down_x, y - across_y - down_y, left, top],
        [x - across_x + down_x, y - across_y + down_y, left, bottom],
        [x + across_x + down_x, y + across_y + down_y, right, bottom],
        [x + across_x - down_x, y + across_y - down_y, right, top],
    ]
}

/// Takes a list a chunk at a time.
pub trait ChunkWriter {
    /// Comes before each stretch of sprites that are all opaque or all blended.
    fn set_opaque(&mut self, opaque: bool);
    /// `slot` is the sprite's place in its chunk.
    fn write(&mut self, slot: usize, item: &Item);
    /// Hands over the first `count` slots.
    fn finish_chunk(&mut self, _count: usize) {}

    /// Plain sprites get a loop of their own, in which all that they share is a constant.
    #[inline(always)]
    fn write_list(&mut self, list: List) {
        let mut is_opaque = None;
        match list {
            List::Plain(centres) => {
                self.set_opaque(false);
                for chunk in centres.chunks(CHUNK) {
                    for (slot, &centre) in chunk.iter().enumerate() {
                        self.write(slot, &plain_item(centre));
                    }
                    self.finish_chunk(chunk.len());
                }
            }
            List::Items(items) => {
                let chunks = items.chunks(CHUNK);
                for chunk in chunks.flat_map(|chunk| chunk.chunk_by(|a, b| a.opaque == b.opaque)) {
                    if is_opaque.replace(chunk[0].opaque) != Some(chunk[0].opaque) {
                        self.set_opaque(chunk[0].opaque);
                    }
                    for (slot, item) in chunk.iter().enumerate() {
                        self.write(slot, item);
                    }
                    self.finish_chunk(chunk.len());
                }
            }
        }
    }
}
