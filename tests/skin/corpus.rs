//! Real skins.

use serde_json::json;
use velodon::engine::files::{Source, has_extension};

use crate::commands::skin;
use crate::fixture::Folder;
use crate::packers::{Format, pack};
use crate::support::{corpus, json_of};

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn each_real_skin_loads_the_same_as_a_folder_and_as_an_archive_and_packs_tightly() {
    let scratch = Folder::with(&[]);
    let skins: Vec<_> = corpus("skins")
        .read_dir()
        .unwrap()
        .map(|skin| skin.unwrap().path())
        .collect();
    assert!(skins.len() >= 5);
    for path in skins {
        json_of(skin(&scratch, "pack", &path).args(["-o", "packed.osk"]));
        let folder = json_of(&mut skin(&scratch, "check", &path));
        let archive = json_of(&mut skin(&scratch, "check", "packed.osk"));
        assert_eq!(folder["elements"], archive["elements"], "{path:?}");
        let mut elements = folder["elements"].as_array().unwrap().iter();
        assert!(
            elements.any(|element| element["source"] == "skin"),
            "{path:?}"
        );
        let mut problems = folder["problems"].as_array().unwrap().iter();
        assert_eq!(
            problems.find(|problem| problem["severity"] == "error"),
            None,
            "{path:?}"
        );
        assert!(
            folder["atlas"]["occupancy"].as_f64().unwrap() >= 0.85,
            "{path:?}"
        );
    }
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn each_real_skin_draws_the_same_from_each_atlas_format_and_from_its_own_export() {
    let skins = corpus("skins").read_dir().unwrap();
    for path in skins.map(|skin| skin.unwrap().path()) {
        let source = Source::open(&path).unwrap();
        let (pngs, others): (Vec<_>, Vec<_>) =
            (source.names().into_iter()).partition(|name| has_extension(name, &["png"]));
        let read = |name: &str| source.read(name, u64::MAX).unwrap();
        let decode = |name: String| {
            let image = image::load_from_memory(&read(&name)).unwrap();
            (name, image.into_rgba8())
        };
        let images: Vec<_> = pngs.into_iter().map(decode).collect();
        let assert_same = |scratch: &Folder| {
            let report = json_of(skin(scratch, "diff", &path).arg("skin"));
            assert_eq!(report["changed"], json!([]), "{path:?}");
        };
        for format in [Format::Hash, Format::Aseprite, Format::Libgdx] {
            let packed = Folder::with(&[]);
            others
                .iter()
                .for_each(|name| packed.write(name, read(name)));
            pack(&packed.root(), &images, format, 2048);
            assert_same(&packed);
        }
        let exported = Folder::with(&[]);
        json_of(skin(&exported, "atlas", &path).args(["-o", "skin", "--format", "texturepacker"]));
        assert_same(&exported);
    }
}
