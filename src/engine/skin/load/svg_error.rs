//! Why an SVG cannot be drawn.

use resvg::usvg;

/// Why an SVG cannot be drawn.
#[derive(Debug, thiserror::Error)]
pub enum SvgError {
    /// It is not well-formed.
    #[error("not a readable SVG ({0})")]
    Xml(#[from] usvg::roxmltree::Error),
    /// It is XML, but describes no picture.
    #[error("not a readable SVG ({0})")]
    Svg(#[from] usvg::Error),
    /// Its look would depend on the fonts of the machine.
    #[error("has text, which is not drawn; convert the text to paths")]
    Text,
    /// It refers to a file that is missing, or outside the skin.
    #[error("refers to {0}, which is not in the skin")]
    Missing(String),
    /// It holds or refers to a picture that cannot be decoded.
    #[error("uses {0}, which is not a readable PNG, JPEG, GIF or WebP image")]
    Picture(String),
}
