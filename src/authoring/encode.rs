//! Images as the bytes of a file.

use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, RgbaImage};

use crate::engine::files::has_extension;

const JPEG_QUALITY: u8 = 92;

/// A JPEG if `name` is that of one, and otherwise a PNG. `pixels` is not empty.
pub fn encode(name: &str, pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let written = if has_extension(name, &["jpg"]) {
        let opaque: RgbImage = pixels.convert();
        opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
    } else {
        let (effort, filter) = (CompressionType::Level(4), FilterType::Adaptive);
        pixels.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, effort, filter))
    };
    written.expect("both formats take any image within our limits");
    bytes
}
