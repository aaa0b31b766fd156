//! Replay files made without our own writer. The fuzzers use it too.

use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};

fn blob(text: &[u8]) -> Vec<u8> {
    let options = LzmaOptions {
        dict_size: 4096,
        ..LzmaOptions::with_preset(0)
    };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, None).unwrap();
    writer.write_all(text).unwrap();
    let packed = writer.finish().unwrap();
    [&(packed.len() as i32).to_le_bytes(), &packed[..]].concat()
}

/// A file as osu! writes it, with zeros for its figures.
pub fn file(version: i32, mod_bits: u32, frames: &str, block: &str) -> Vec<u8> {
    let (md5, figures) = ([b'a'; 32], [0; 19]);
    let head = [
        &[1],
        &version.to_le_bytes()[..],
        &[11, 32],
        &md5,
        &[0, 0],
        &figures,
        &mod_bits.to_le_bytes(),
        &[0; 9],
    ];
    let block = if block.is_empty() {
        Vec::new()
    } else {
        blob(block.as_bytes())
    };
    [head.concat(), blob(frames.as_bytes()), vec![0; 8], block].concat()
}
