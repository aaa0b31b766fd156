//! From an SVG to pixels.

use std::sync::{Arc, OnceLock};

use image::{ImageFormat, RgbaImage};
use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::document::Document;
use crate::engine::skin::load::fault::FileFault;
use crate::engine::skin::load::svg_error::SvgError;
use crate::engine::skin::raster::unpremultiply;
use crate::engine::sprite::{DecodeError, UVec2, image_size, is_within_limits, vec2};

impl Document {
    /// The size that [`Self::draw`] gives.
    pub fn size(&self, zoom: f32) -> Result<UVec2, FileFault> {
        size_of(&self.tree()?, zoom)
    }

    /// The picture at `zoom` times its own size, with straight alpha.
    pub fn draw(&self, zoom: f32) -> Result<RgbaImage, FileFault> {
        let tree = self.tree()?;
        let size = size_of(&tree, zoom)?;
        let mut pixels = RgbaImage::new(size.x, size.y);
        let scale = size.as_vec2() / vec2(tree.size().width(), tree.size().height());
        if let Some(mut target) = PixmapMut::from_bytes(&mut pixels, size.x, size.y) {
            resvg::render(&tree, Transform::from_scale(scale.x, scale.y), &mut target);
        }
        unpremultiply(&mut pixels);
        Ok(pixels)
    }

    /// The renderer's own resolver would open any path on the machine.
    fn tree(&self) -> Result<Tree, SvgError> {
        let unreadable = OnceLock::new();
        let picture = |name: &str, bytes: Arc<Vec<u8>>| {
            let picture = raster_picture(bytes);
            if picture.is_none() {
                unreadable.get_or_init(|| name.to_owned());
            }
            picture
        };
        let resolvers = Resolvers {
            image_href: ImageHrefResolver {
                resolve_data: Box::new(|_, bytes, _, _| picture("an embedded picture", bytes)),
                resolve_string: Box::new(|key, _, _| {
                    let (name, bytes) = self.pictures.get(key)?;
                    picture(name, bytes.clone())
                }),
            },
        };
        let tree = Tree::from_str(&self.text, &Options::default(), &resolvers)?;
        match unreadable.get() {
            Some(name) => Err(SvgError::Picture(name.clone())),
            None => Ok(tree),
        }
    }
}

fn size_of(tree: &Tree, zoom: f32) -> Result<UVec2, FileFault> {
    let size = vec2(tree.size().width(), tree.size().height()) * zoom;
    let size = size.round().as_uvec2().max(UVec2::ONE);
    match is_within_limits(size) {
        true => Ok(size),
        false => Err(DecodeError::TooLarge(size.x, size.y).into()),
    }
}

/// `None` for another format, or past the limits on an image.
fn raster_picture(bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
    image_size(&bytes).ok()?;
    match image::guess_format(&bytes).ok()? {
        ImageFormat::Png => Some(ImageKind::PNG(bytes)),
        ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
        ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
        ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
        _ => None,
    }
}
