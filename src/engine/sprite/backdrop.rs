//! The large layers at the back of a frame, cut so that no hidden pixel is drawn.

use glam::vec2;

use super::{Instance, Rect};

/// No two opaque pieces overlap, and no blended piece lies behind an opaque one. So the opaque ones
/// can be drawn first, in one call and without blending.
pub struct Backdrop {
    pub opaque: Vec<Instance>,
    pub blended: Vec<Instance>,
    spare: Vec<Instance>,
}

impl Default for Backdrop {
    /// With room for a busy frame, so that a layer which first shows in mid-play allocates nothing.
    fn default() -> Self {
        let [opaque, blended, spare] = [(); 3].map(|()| Vec::with_capacity(128));
        Self {
            opaque,
            blended,
            spare,
        }
    }
}

impl Backdrop {
    pub fn clear(&mut self) {
        self.opaque.clear();
        self.blended.clear();
    }

    pub fn push_opaque(&mut self, layer: Instance) {
        for pieces in [&mut self.opaque, &mut self.blended] {
            self.spare.clear();
            self.spare.extend_from_slice(pieces);
            pieces.clear();
            for piece in &self.spare {
                if piece.rect.intersection(layer.rect).is_empty() {
                    pieces.push(*piece);
                } else {
                    pieces.extend(
                        outside(layer.rect)
                            .into_iter()
                            .filter_map(|side| piece.cropped(side)),
                    );
                }
            }
        }
        self.opaque.push(layer);
    }
}

/// The plane above, below, left and right of `hole`.
fn outside(hole: Rect) -> [Rect; 4] {
    const FAR: f32 = f32::MAX;
    let between = |left, top, right, bottom| Rect {
        min: vec2(left, top),
        max: vec2(right, bottom),
    };
    [
        between(-FAR, -FAR, FAR, hole.min.y),
        between(-FAR, hole.max.y, FAR, FAR),
        between(-FAR, hole.min.y, hole.min.x, hole.max.y),
        between(hole.max.x, hole.min.y, FAR, hole.max.y),
    ]
}
