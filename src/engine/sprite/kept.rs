//! Sprites that stay on the GPU.

use std::sync::Arc;

use super::image::TextureId;
use super::instance::Instance;
use super::placed::Placed;
use super::placement::Sprite;

/// Sprites that never change, for [`DrawList::push_kept`](super::DrawList::push_kept). They are
/// uploaded when they are first drawn, and freed with the last clone of this.
///
/// Their positions and sizes are in pixels, or in the units of a
/// [shader that places them](super::Shader::with_vertices). Keep their images for as long.
#[derive(Clone, Debug, Default)]
pub struct KeptSprites(Vec<(TextureId, Arc<[Instance]>)>);

impl FromIterator<Sprite> for KeptSprites {
    fn from_iter<Sprites: IntoIterator<Item = Sprite>>(sprites: Sprites) -> Self {
        let sprites = Vec::from_iter(sprites);
        let runs = sprites.chunk_by(|a, b| a.image.texture == b.image.texture);
        let kept = |run: &[Sprite]| {
            let instances = run.iter().map(Placed::unplaced).collect();
            (run[0].image.texture, instances)
        };
        Self(runs.map(kept).collect())
    }
}

impl KeptSprites {
    /// Each has one texture, and is not empty.
    pub(super) fn runs(&self) -> &[(TextureId, Arc<[Instance]>)] {
        &self.0
    }
}
