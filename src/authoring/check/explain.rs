//! Why one file is used and not another.

use crate::engine::skin::load::listing::Medium;
use crate::engine::skin::load::{Choice, Prepared, SkinFile};
use crate::engine::skin::{Kind, Layer};

/// Why the file at `index` of `choice` is the one in use, in a sentence or two for the author.
pub fn why_chosen(prepared: &Prepared, choice: &Choice, index: usize) -> String {
    let Some(Some(file)) = choice.files.get(index) else {
        return "No skin has it.".into();
    };
    let mut reasons = Vec::new();
    let bad = prepared.bad_files.iter().find(|bad| bad.file == *file);
    if bad.is_some() {
        reasons.push("The file is unreadable now; this is its last good version.".into());
    }
    if choice.stood_in {
        reasons.push(format!(
            "It stands in for the missing {}.",
            choice.element.name
        ));
    }
    match file.layer {
        Layer::Map => reasons.push("The map's folder overrides the skin.".into()),
        Layer::Default => reasons.push(why_not_the_skins(prepared, choice, index)),
        Layer::Skin => reasons.extend(why_not_its_rivals(prepared, choice, index, file)),
    }
    if reasons.is_empty() {
        return "It is the skin's only file for this element.".into();
    }
    reasons.join(" ")
}

/// The name without `@2x` and extension that the skin would use for the file at `index`.
fn stem(prepared: &Prepared, choice: &Choice, index: usize) -> String {
    let element = choice.element;
    let name = (element.stand_in.filter(|_| choice.stood_in)).map_or(element.name, |o| o.name);
    match element.kind {
        Kind::Font { .. } => prepared.layers.glyph_stems(element, Layer::Skin)[index].clone(),
        Kind::Animation { separator } if choice.animated => format!("{name}{separator}{index}"),
        Kind::Poster if choice.animated => format!("{name}-0"),
        _ => name.into(),
    }
}

fn rivals<'a>(prepared: &'a Prepared, choice: &Choice, stem: &str) -> &'a [SkinFile] {
    let medium = Medium::of(choice.element);
    (prepared.layers.listing(Layer::Skin, medium)).map_or(&[], |skin| skin.rivals(medium, stem))
}

fn why_not_the_skins(prepared: &Prepared, choice: &Choice, index: usize) -> String {
    let wanted = match choice.element.kind {
        Kind::Font { .. } => stem(prepared, choice, index),
        _ => choice.element.name.into(),
    };
    let stems = [wanted.clone(), stem(prepared, choice, 0)];
    let is_font = matches!(choice.element.kind, Kind::Font { .. });
    let mut stems = stems.iter().take(if is_font { 1 } else { 2 });
    match stems.find_map(|stem| rivals(prepared, choice, stem).first()) {
        Some(file) => format!(
            "The skin's {} is unreadable, so the default is used.",
            file.name
        ),
        None if !prepared.layers.doubles => {
            format!("The skin has no SD {wanted}, so the default is used.")
        }
        None => format!("The skin has no {wanted}, so the default is used."),
    }
}

fn why_not_its_rivals(
    prepared: &Prepared,
    choice: &Choice,
    index: usize,
    winner: &SkinFile,
) -> Vec<String> {
    let listing = prepared.skin_files();
    if listing.is_some_and(|skin| skin.svgs.contains_key(&winner.name)) {
        return vec!["It is drawn from the SVG, as its PNG is missing or older.".into()];
    }
    let same_stem = rivals(prepared, choice, &stem(prepared, choice, index));
    let losers = same_stem.iter().filter(|file| *file != winner);
    let mut reasons: Vec<_> = losers
        .map(|loser| {
            let name = &loser.name;
            if prepared.layers.unusable.contains(loser) {
                format!("{name} would win, but is unreadable.")
            } else if name.matches('/').count() < winner.name.matches('/').count() {
                format!("The subfolder beats {name}.")
            } else if winner.double && !loser.double {
                format!("@2x beats {name}.")
            } else {
                format!("Its extension is tried before that of {name}.")
            }
        })
        .collect();
    if let Some(frame) = listing.and_then(|skin| skin.sheets.frames.get(&winner.name)) {
        reasons.insert(0, format!("It is a frame of {}.", frame.page.sheet));
    }
    let plain = rivals(prepared, choice, choice.element.name).first();
    if let Some(plain) = plain.filter(|_| choice.animated) {
        reasons.push(format!("Numbered frames beat {}.", plain.name));
    }
    if !prepared.layers.doubles {
        reasons.push("@2x images are switched off.".into());
    }
    reasons
}
