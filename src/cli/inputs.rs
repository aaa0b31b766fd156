//! The files that a command reads, which its output must not replace.

use std::path::PathBuf;

use crate::app::skin_tables;
use crate::engine::files::Source;
use crate::engine::skin::load::Request;
use crate::store::songs::Loaded;
use crate::{background, bundled};

/// The chart, the files of every difficulty beside it, and whatever its folder and `skin` have that
/// a play can draw or sound.
pub fn chart_inputs(chart: &Loaded, skin: Option<&Source>) -> Vec<PathBuf> {
    let source = chart.source();
    let of_set = chart.file.files_of_set();
    let names = (of_set.iter().map(String::as_str))
        .chain([chart.file.name()])
        .chain(chart.audio.as_deref())
        .chain(chart.background.as_deref());
    let mut inputs = skin_inputs(skin, Some(&chart.file.own_folder()));
    inputs.extend(names.filter_map(|name| source.file_of(name)));
    inputs.extend(background::input_files(chart, skin));
    inputs
}

/// The files in a skin and in a map's folder that an element or a layout can be drawn from.
pub fn skin_inputs(skin: Option<&Source>, map: Option<&Source>) -> Vec<PathBuf> {
    let loader = bundled::skin_loader(&skin_tables());
    loader.input_files(&Request {
        skin: skin.cloned(),
        map_images: map.cloned(),
        map_sounds: map.cloned(),
        ..Request::default()
    })
}
