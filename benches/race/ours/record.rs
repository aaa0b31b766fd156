//! Writing the drawing workloads for the peers.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::{Context, ensure};
use velodon::bench::scenes::{Kind, Material, Scene};
use velodon::engine::sprite::{Atlas, AtlasEntry, Canvas, Instance, Rect, TextureId};

use super::sprites::Sprites;
use crate::shared::recording::{Content, Item, Recording, SIZE};

const TAIKO_FRAMES: usize = 600;
/// The tint of a red note, premultiplied.
const DON: [u8; 4] = [235, 69, 44, 255];

/// At its first frame.
pub fn taiko_scene() -> anyhow::Result<Scene> {
    let mut scene = Scene::new(Kind::Taiko, SIZE.into(), &Material::default())?;
    scene.advance();
    Ok(scene)
}

pub fn drawing(folder: &Path) -> anyhow::Result<()> {
    let Sprites { canvas, images, .. } = &Sprites::new();
    let entries = images.iter().filter_map(|&image| canvas.atlas.entry(image));
    let pictures = Vec::from_iter(entries.map(texels));
    for thousands in [1, 10, 100] {
        let count = thousands * 1000;
        for (ending, content) in [
            ("", Content::Plain(count)),
            ("-mixed", Content::Mixed(count)),
        ] {
            let path = folder.join(format!("sprites-{thousands}k{ending}"));
            recording(&canvas.atlas, &pictures, content).write(&path)?;
        }
    }
    taiko(true)?.write(&folder.join("taiko"))?;
    Ok(taiko(false)?.write(&folder.join("taiko-uncut"))?)
}

fn recording(atlas: &Atlas, pictures: &[Rect], content: Content) -> Recording {
    Recording {
        atlas_size: atlas.extent().into(),
        atlas: atlas.page_pixels(0).into_raw(),
        pictures: bytemuck::cast_slice(pictures).to_vec(),
        content,
    }
}

/// Without its border.
fn texels(entry: &AtlasEntry) -> Rect {
    let size = entry.bitmap.inner_size().as_vec2();
    Rect::at(entry.position.as_vec2() + 1.0, size)
}

/// The lists that our batcher is given, or the same without the cutting of hidden parts.
fn taiko(is_cut: bool) -> anyhow::Result<Recording> {
    let (mut scene, mut pictures, mut frames) = (taiko_scene()?, Vec::new(), Vec::new());
    for _ in 0..TAIKO_FRAMES {
        frames.push(frame(&scene.canvas, is_cut, &mut pictures)?);
        scene.advance();
    }
    let note = one_note(&frames[0]).context("the first frame shows no red note")?;
    let content = Content::Frames { frames, note };
    Ok(recording(&scene.canvas.atlas, &pictures, content))
}

fn frame(canvas: &Canvas, is_cut: bool, pictures: &mut Vec<Rect>) -> anyhow::Result<Vec<Item>> {
    ensure!(canvas.atlas.page_count() == 1, "the peers get one page");
    let (mut instances, mut items) = (canvas.instances(), Vec::<Item>::new());
    for batch in canvas.batches() {
        let (style, count) = (batch.style, batch.instances.len());
        ensure!(style.texture == TextureId::ATLAS, "the peers get one atlas");
        for instance in instances.by_ref().take(count) {
            let (source, place) = match style.opaque && !is_cut {
                true => uncut(canvas, instance)?,
                false => (instance.texels(), instance.rect),
            };
            let picture = pictures.iter().position(|known| *known == source);
            let picture = picture.unwrap_or_else(|| {
                pictures.push(source);
                pictures.len() - 1
            });
            let item = item(instance, place, picture.try_into()?, style.opaque);
            let is_twin = |other: &Item| {
                other.picture == item.picture && place.centre().distance(other.centre.into()) < 2.0
            };
            if is_cut || !style.opaque || !items.iter().any(is_twin) {
                items.push(item);
            }
        }
    }
    Ok(items)
}

/// The texels and the place of the whole image that `piece` was cut from. Only opaque images are
/// put together again, so the peers still gain from the cutting of blended ones.
fn uncut(canvas: &Canvas, piece: &Instance) -> anyhow::Result<(Rect, Rect)> {
    let mut entries = canvas.atlas.entries();
    let entry = entries.find(|entry| entry.image.is_shown_by(piece));
    let entry = entry.context("a piece is not in the atlas")?;
    let (whole, shown) = (texels(entry), piece.texels());
    // A solid colour, or a flipped image.
    if !entry.image.is_opaque() || shown.is_empty() {
        return Ok((shown, piece.rect));
    }
    let scale = piece.rect.size() / shown.size();
    let corner = piece.rect.min + (whole.min - shown.min) * scale;
    Ok((whole, Rect::at(corner, whole.size() * scale)))
}

fn item(instance: &Instance, place: Rect, picture: u16, opaque: bool) -> Item {
    let [red, green, blue, alpha] = instance.color.0;
    let [red, green, blue] =
        [red, green, blue].map(|level| (f32::from(level) * f32::from(alpha) / 255.0 + 0.5) as u8);
    Item {
        centre: place.centre().into(),
        size: place.size().into(),
        rotation: f32::from(instance.rotation) / 65_536.0 * TAU,
        color: [red, green, blue, alpha * (1 - instance.additive)],
        picture,
        opaque,
    }
}

/// The red note nearest to the middle of the screen, with the rim and face that lie on it.
fn one_note(items: &[Item]) -> Option<Vec<usize>> {
    let off_middle = |item: &Item| (item.centre[0] - SIZE[0] as f32 / 2.0).abs() as u32;
    let reds = (items.iter().enumerate()).filter(|(_, item)| item.color == DON);
    let (first, body) = reds.min_by_key(|(_, item)| off_middle(item))?;
    let is_on_it = |&index: &usize| (items[index].centre[0] - body.centre[0]).abs() < 8.0;
    Some((first..items.len()).take_while(is_on_it).collect())
}
