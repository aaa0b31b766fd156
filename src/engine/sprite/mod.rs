//! What a frame is made of, with no GPU in sight.
//!
//! A [`Bitmap`] goes into the [`Atlas`] and becomes an [`OwnedImage`]. A [`Sprite`] places an
//! [`Image`], and a frame is the sprites pushed on a [`DrawList`], [`Layer`] by layer. A picture that
//! changes or needs mipmaps is one of the [`Textures`] instead, and a [`Shader`] colours sprites in
//! a way of its own. A [`Canvas`] holds the list, the pictures and the fonts together.

mod atlas;
mod batch;
mod bitmap;
mod canvas;
mod color;
mod cutting;
mod draw_list;
mod image;
mod instance;
mod kept;
mod layers;
mod memo;
mod owned;
mod packer;
mod pixels;
mod placed;
mod placement;
mod rect;
mod shader;
mod shapes;
mod space;
mod storage;
mod swarm;
mod text;
mod texture_pack;
mod textures;
mod turning;

pub use atlas::{Atlas, AtlasEntry};
pub(super) use batch::LONG_RUN;
pub use batch::{Batch, BatchStyle};
pub use bitmap::{Bitmap, DecodeError, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, decode_image, image_size};
#[cfg(feature = "skins")]
pub(crate) use bitmap::{decode_image_into, is_within_limits, premultiply, resize, visible_bounds};
pub use canvas::Canvas;
pub use color::Color;
pub use draw_list::{DrawList, Mark};
pub use glam::{UVec2, Vec2, uvec2, vec2};
pub(super) use image::UV_STEPS;
pub use image::{Image, TextureId};
pub use instance::Instance;
pub use kept::KeptSprites;
pub use layers::Layer;
pub use memo::Memo;
pub use owned::OwnedImage;
#[cfg(feature = "games")]
pub(crate) use packer::{Area, Packer};
pub use pixels::Pixels;
pub use placement::{Sprite, origin};
pub use rect::Rect;
pub use shader::{MAX_PARAMETERS, Shader, ShaderError};
pub(super) use shader::{Parameters, sprite_program};
pub use space::Space;
pub(super) use storage::Lender;
pub use swarm::Swarm;
pub use text::{Fallbacks, FontDatabase, Text, TextStyle};
pub use texture_pack::TexturePack;
pub use textures::{Texture, Textures};
pub use turning::Group;
