//! What the benchmark draws. Each frame of a scene is 1/240 s after the last, however long it took,
//! so every machine draws the same pictures.

mod content;
mod kind;
mod maze;
mod rosette;
mod scene;
mod sprites;
mod taiko;
mod text;

pub use content::Material;
pub use kind::Kind;
pub use scene::Scene;
