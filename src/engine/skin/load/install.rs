//! Putting a decoded skin into the atlas.

use std::collections::HashSet;

use super::asset::Content;
use super::prepared::{Prepared, Supplied};
use super::sounds::Sounds;
use crate::engine::skin::lookup::ElementImages;
use crate::engine::skin::{Kind, Skin};
use crate::engine::sprite::{Atlas, Image};

/// A skin that is ready to draw and play. The default value is blank and silent.
#[derive(Debug, Default)]
pub struct Installed {
    /// The images.
    pub skin: Skin,
    /// Its hit sounds and other effects, decoded.
    pub sounds: Sounds,
}

impl Installed {
    /// Installs `prepared` in `atlas`.
    pub fn new(prepared: &Prepared, atlas: &mut Atlas) -> Self {
        let mut installed = Self::default();
        installed.install(prepared, atlas);
        installed
    }

    /// Replaces this skin with `prepared`. Images that both have stay where they are in `atlas`,
    /// which must be the same one each time.
    pub fn install(&mut self, prepared: &Prepared, atlas: &mut Atlas) {
        let assets = || (prepared.supplied.iter()).flat_map(|s| s.assets.iter().flatten());
        let wanted: HashSet<_> = assets().map(|asset| asset.id).collect();
        self.skin.images.retain(|id, _| wanted.contains(id));
        let (ids, bitmaps): (Vec<_>, Vec<_>) = assets()
            .filter(|asset| !self.skin.images.contains_key(&asset.id))
            .filter_map(|asset| match &asset.content {
                Content::Picture(picture) => Some((asset.id, picture.bitmap.clone())),
                _ => None,
            })
            .unzip();
        (self.skin.images).extend(ids.into_iter().zip(atlas.insert_all(bitmaps)));

        let drawn = (prepared.supplied.iter()).filter(|s| s.choice.element.kind != Kind::Sound);
        self.skin = Skin {
            art: (drawn.map(|s| (s.choice.element.key(), self.art(s, prepared)))).collect(),
            ini: prepared.layers.ini.clone(),
            default_ini: prepared.layers.default_ini.clone(),
            images: std::mem::take(&mut self.skin.images),
            hud_layout: prepared.layouts.hud.clone(),
            playfield_layout: prepared.layouts.playfield.clone(),
            layout_pictures: (prepared.layouts.pictures.iter())
                .map(|picture| (picture.name.clone(), atlas.insert(picture.bitmap.clone())))
                .collect(),
        };
        self.sounds = Sounds::new(prepared);
    }

    fn art(&self, supplied: &Supplied, prepared: &Prepared) -> ElementImages {
        let choice = &supplied.choice;
        let frames = supplied.assets.iter().map(|asset| {
            let image = asset
                .as_ref()
                .and_then(|asset| self.skin.images.get(&asset.id));
            image.map_or(Image::BLANK, |image| **image)
        });
        ElementImages {
            frames: frames.collect(),
            layer: choice.layer,
            offered: choice.offered,
            stood_in: choice.stood_in,
            overlap: match choice.element.kind {
                Kind::Font { ini_key } => prepared.layers.ini_of(choice.layer).overlap(ini_key),
                _ => 0.0,
            },
        }
    }
}
