//! Real skins.

use crate::commands::skin;
use crate::fixture::Folder;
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
