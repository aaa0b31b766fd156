//! Which files supply each element.

use std::collections::HashSet;

use super::listing::{Listing, Medium, SkinFile};
use crate::engine::skin::{Element, GLYPHS, Ini, Kind, Layer, Need};

/// The files picked for an element.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What the files were picked for.
    pub element: &'static Element,
    /// For a sound, the map's sample index that selects these files; otherwise 0.
    pub number: u32,
    /// The layer that won. Only a font may have files from later layers as well.
    pub layer: Layer,
    /// The frames, or a font's glyphs in the order of [`GLYPHS`] with `None` for a missing one.
    pub files: Vec<Option<SkinFile>>,
    /// Whether the files are an animation's numbered frames.
    pub animated: bool,
    /// Whether the files are those of the element's stand-in.
    pub stood_in: bool,
    /// For each [`Layer`], whether it has the element under its own name.
    pub(crate) offered: [bool; 3],
}

impl Choice {
    /// Whether the images lose their colour on loading.
    pub fn is_grey(&self) -> bool {
        let owner = self.element.stand_in.filter(|_| self.stood_in);
        owner.unwrap_or(self.element).grey && !self.animated
    }
}

/// Everything that the choice of files depends on.
#[derive(Debug)]
pub struct Layers {
    /// Best first.
    pub images: Vec<Listing>,
    pub sounds_of_map: Option<Listing>,
    pub ini: Ini,
    pub default_ini: Ini,
    pub pixels_per_unit: f32,
    /// Whether the player's skin may supply `@2x` images.
    pub doubles: bool,
    pub subfolder: Option<&'static str>,
    /// Files that are passed over because they cannot be read.
    pub unusable: HashSet<SkinFile>,
}

impl Layers {
    pub fn listing(&self, layer: Layer, medium: Medium) -> Option<&Listing> {
        match (layer, medium) {
            (Layer::Map, Medium::Sound) => self.sounds_of_map.as_ref(),
            _ => self.images.iter().find(|listing| listing.layer == layer),
        }
    }

    pub fn ini_of(&self, layer: Layer) -> &Ini {
        match layer {
            Layer::Default => &self.default_ini,
            _ => &self.ini,
        }
    }

    /// The stem of each of a font's glyphs in `layer`.
    pub fn glyph_stems(&self, font: &Element, layer: Layer) -> [String; GLYPHS.len()] {
        let stated = match font.kind {
            Kind::Font { ini_key } => self.ini_of(layer).prefix(ini_key),
            _ => None,
        };
        GLYPHS.map(|(_, ending)| format!("{}-{ending}", stated.unwrap_or(font.name)))
    }

    /// Nothing if no layer has the element; several only for a sound of which the map has some.
    pub fn choose(&self, element: &'static Element) -> Vec<Choice> {
        let is_lent = self.listing(Layer::Skin, Medium::Image).is_none_or(|skin| {
            let own_leader = element.leader.and_then(|leader| self.offer(leader, skin));
            element.need != Need::Flourish && own_leader.is_none()
        });
        let may_supply = |listing: &&Listing| match listing.layer {
            Layer::Map => element.from_map && element.kind != Kind::Sound,
            Layer::Skin => !element.is_built_in,
            Layer::Default => is_lent,
        };
        let listings = self.images.iter().filter(may_supply);
        let mut offers = listings.filter_map(|listing| self.offer(element, listing));
        let mut winner = offers.next();
        if let Some(winner) = &mut winner {
            offers.for_each(|loser| merge(winner, loser));
        }
        winner.into_iter().chain(self.map_sounds(element)).collect()
    }

    fn offer(&self, element: &'static Element, listing: &Listing) -> Option<Choice> {
        let named =
            |owner: &Element| names(owner).find_map(|name| self.files(element, name, listing));
        let own = named(element);
        let stood_in = own.is_none();
        let (files, animated) = own.or_else(|| named(element.stand_in?))?;
        let mut offered = [false; 3];
        offered[listing.layer as usize] = !stood_in;
        Some(Choice {
            element,
            number: 0,
            layer: listing.layer,
            files,
            animated,
            stood_in,
            offered,
        })
    }

    /// The files of `element` under `name`, and whether they are numbered frames.
    fn files(
        &self,
        element: &Element,
        name: &str,
        listing: &Listing,
    ) -> Option<(Vec<Option<SkinFile>>, bool)> {
        // The default's SD and `@2x` images show the same art, and the smaller decodes sooner.
        let sd_will_do =
            listing.layer == Layer::Default && self.pixels_per_unit * element.scale <= 1.0;
        let image = |stem: &str| match listing.rivals(Medium::Image, stem) {
            [.., sd] if sd_will_do => self.best(std::slice::from_ref(sd)),
            rivals => self.best(rivals),
        };
        let single = |file: Option<SkinFile>, animated| Some((vec![Some(file?)], animated));
        match element.kind {
            Kind::Sound => single(self.best(listing.rivals(Medium::Sound, name)), false),
            Kind::Still => single(image(name), false),
            Kind::Poster => {
                single(image(name), false).or_else(|| single(image(&format!("{name}-0")), true))
            }
            Kind::Animation { separator } => {
                let frames: Vec<_> = (0..element.max_frames)
                    .map(|frame| image(&format!("{name}{separator}{frame}")))
                    .take_while(Option::is_some)
                    .collect();
                if frames.is_empty() {
                    return single(image(name), false);
                }
                Some((frames, true))
            }
            Kind::Font { .. } => {
                let glyphs = (self.glyph_stems(element, listing.layer)).map(|stem| image(&stem));
                (glyphs.iter().any(Option::is_some)).then(|| (glyphs.into(), false))
            }
        }
    }

    /// The map's unnumbered file is sample index 1; a numbered file is read from 2 up.
    fn map_sounds(&self, element: &'static Element) -> Vec<Choice> {
        let wanted = element.from_map && element.kind == Kind::Sound;
        let Some(listing) = self.sounds_of_map.as_ref().filter(|_| wanted) else {
            return Vec::new();
        };
        let plain = self.offer(element, listing).map(|choice| Choice {
            number: 1,
            ..choice
        });
        let numbered = listing.numbered(Medium::Sound, element.name).into_iter();
        let numbered = numbered.filter(|(number, _)| *number >= 2);
        let numbered = numbered.filter_map(|(number, rivals)| {
            Some(Choice {
                element,
                number,
                layer: Layer::Map,
                files: vec![Some(self.best(rivals)?)],
                animated: false,
                stood_in: false,
                offered: [true, false, false],
            })
        });
        plain.into_iter().chain(numbered).collect()
    }

    fn best(&self, rivals: &[SkinFile]) -> Option<SkinFile> {
        (rivals.iter().find(|file| !self.unusable.contains(file))).cloned()
    }
}

/// The element's name, then its aliases.
pub fn names(element: &Element) -> impl Iterator<Item = &'static str> + use<> {
    std::iter::once(element.name).chain(element.aliases.iter().copied())
}

/// A later layer adds nothing but the glyphs that a font lacks.
fn merge(winner: &mut Choice, loser: Choice) {
    winner.offered[loser.layer as usize] = !loser.stood_in;
    if let Kind::Font { .. } = winner.element.kind {
        for (glyph, spare) in winner.files.iter_mut().zip(loser.files) {
            *glyph = glyph.take().or(spare);
        }
    }
}
