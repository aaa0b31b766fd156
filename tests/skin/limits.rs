//! Absurd and damaged skins.

use proptest::prelude::*;
use velodon::authoring::check::Checker;
use velodon::authoring::publish::{pack, start_skin};
use velodon::engine::files::Cause;
use velodon::engine::skin::MAX_FRAMES;
use velodon::engine::skin::load::{FileFault, MAX_FILE_BYTES, MAX_INI_BYTES, Prepared};
use velodon::engine::sprite::DecodeError;

use crate::fixture::*;
use crate::support::cases;

/// A small PNG whose header claims this size.
fn claiming(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = png(1, 1, RED);
    bytes[16..20].copy_from_slice(&width.to_be_bytes());
    bytes[20..24].copy_from_slice(&height.to_be_bytes());
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    bytes
}

fn put_sparse(skin: &Folder, name: &str, length: u64) {
    std::fs::File::create(skin.path(name))
        .unwrap()
        .set_len(length)
        .unwrap();
}

#[track_caller]
fn assert_faults(prepared: &Prepared, count: usize, is_expected: impl Fn(&FileFault) -> bool) {
    assert_eq!(prepared.bad_files.len(), count);
    assert!(
        prepared.bad_files.iter().all(|bad| is_expected(&bad.fault)),
        "{:?}",
        prepared.bad_files
    );
}

#[test]
fn files_over_their_limits_are_passed_over() {
    let skin = Folder::with(&[]);
    put_sparse(&skin, "taiko-bar-right.png", MAX_FILE_BYTES + 1);
    put_sparse(&skin, "skin.ini", MAX_INI_BYTES + 1);
    skin.write("taikohitcircle.png", claiming(15_000, 15_000));
    let mut game = Game::new();
    assert_faults(&game.load(&skin.request()), 3, |fault| {
        matches!(
            fault,
            FileFault::Read(Cause::TooLarge(_)) | FileFault::Image(DecodeError::TooLarge(..))
        )
    });
    assert_eq!([game.widths(LANE), game.widths(NOTE)], [[DEFAULT_SIZE]; 2]);
}

#[test]
fn a_skin_of_too_many_pixels_loses_its_largest_element_undecoded() {
    let skin = Folder::with(&[("taiko-bar-right.png", 10)]);
    (0..30).for_each(|frame| skin.write(&format!("pippidonidle{frame}.png"), claiming(8000, 8000)));
    let mut game = Game::new();
    let prepared = game.load(&skin.request());
    assert_faults(&prepared, 30, |fault| {
        matches!(fault, FileFault::SkinPixels)
    });
    let problems = Checker::new(&game.loader).check(&skin.request(), &prepared);
    let messages = problems.iter().map(|problem| problem.issue.to_string());
    let about_the_limit: Vec<_> = messages.filter(|text| text.contains("limit")).collect();
    assert!(matches!(&about_the_limit[..], [one] if one.ends_with("so are 29 other files")));
    assert_eq!(
        (game.widths(MASCOT), game.widths(LANE)),
        (vec![DEFAULT_SIZE], vec![10])
    );
}

#[test]
fn a_jpeg_is_whole_whatever_follows_its_end_and_cut_off_whatever_its_thumbnail() {
    let jpeg = |width| encode(image::RgbaImage::new(width, 64), image::ImageFormat::Jpeg);
    let (whole, thumbnail) = (jpeg(40), jpeg(8));
    let length = (thumbnail.len() as u16 + 2).to_be_bytes();
    let with_thumbnail = [&whole[..2], b"\xff\xe2", &length, &thumbnail, &whole[2..]].concat();
    let without_end = |bytes: &[u8]| bytes[..bytes.len() - 6].to_vec();
    for (bytes, width) in [
        ([&whole, &b"depth \xff\xda map"[..]].concat(), 40),
        ([whole.clone(), without_end(&thumbnail)].concat(), 40),
        (with_thumbnail.clone(), 40),
        (without_end(&with_thumbnail), DEFAULT_SIZE),
    ] {
        let skin = Folder::with(&[]);
        skin.write("taiko-bar-right.jpg", bytes);
        assert_eq!(Game::of(&skin).widths(LANE), [width]);
    }
}

#[test]
fn gif_webp_and_bmp_pictures_are_known_by_their_content() {
    use image::ImageFormat::{Bmp, Gif, WebP};
    for format in [Bmp, Gif, WebP] {
        let skin = Folder::with(&[]);
        let pixels = image::RgbaImage::from_pixel(12, 12, image::Rgba(RED));
        skin.write("taiko-bar-right.png", encode(pixels, format));
        assert_eq!(Game::of(&skin).pixels(LANE).get_pixel(5, 5).0, RED);
    }
}

#[test]
fn a_skin_too_large_to_copy_or_pack_leaves_no_file_behind() {
    let skin = Folder::with(&[]);
    (0..17).for_each(|number| put_sparse(&skin, &format!("{number}.wav"), MAX_FILE_BYTES));
    let (source, target) = (skin.source().unwrap(), skin.outside().join("copy"));
    for error in [
        start_skin(&source, &target).err(),
        pack(&source, &target, Game::new().loader).err(),
    ] {
        let message = error.unwrap().to_string();
        assert!(
            message.ends_with("larger than the limit of 1024 MB"),
            "{message}"
        );
    }
    assert!(!target.exists());
}

#[test]
fn a_skin_of_too_many_bytes_loses_its_largest_element_unread() {
    let skin = Folder::with(&[]);
    (0..5).for_each(|frame| put_sparse(&skin, &format!("pippidonidle{frame}.png"), MAX_FILE_BYTES));
    let prepared = Game::new().load(&skin.request());
    assert_faults(&prepared, 5, |fault| matches!(fault, FileFault::SkinBytes));
}

#[test]
fn an_animation_ends_at_the_frame_limit() {
    let (skin, frame) = (Folder::with(&[]), png(1, 1, RED));
    (0..=MAX_FRAMES).for_each(|number| skin.write(&format!("pippidonidle{number}.png"), &frame));
    assert_eq!(Game::of(&skin).widths(MASCOT).len(), MAX_FRAMES);
}

#[test]
fn a_font_prefix_cannot_reach_outside_the_skin() {
    let skin = Folder::with(&[]);
    std::fs::write(skin.outside().join("n-0.png"), png(10, 10, RED)).unwrap();
    for prefix in ["../n", "..\\n", skin.outside().join("n").to_str().unwrap()] {
        skin.write("skin.ini", format!("ScorePrefix: {prefix}"));
        assert_eq!(Game::of(&skin).widths(SCORE)[0], DEFAULT_SIZE, "{prefix}");
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn whatever_the_files_every_element_of_the_default_is_still_supplied(
        files in prop::collection::vec(
            (
                r"(taiko/)?(taiko-hit300|pippidonidle|score-|taikohitcircle|nightcore-kick|İ太)-?[0-2]?(@2x)?\.(png|JPG|wav)",
                any::<prop::sample::Index>(),
                any::<u8>(),
            ),
            0..12,
        )
    ) {
        let skin = Folder::with(&[]);
        for (name, place, damage) in files {
            let mut bytes = if name.ends_with("wav") { wav(50) } else { png(6, 6, RED) };
            *place.get_mut(&mut bytes) ^= damage.saturating_sub(128);
            skin.write(&name, bytes);
        }
        let mut game = Game::new();
        let prepared = game.load(&skin.request());
        Checker::new(&game.loader).check(&skin.request(), &prepared);
        for element in TABLE.elements.iter().filter(|element| ![LIGHTING, FLOWERS].contains(element)) {
            prop_assert!(prepared.find(element).unwrap().assets.iter().all(Option::is_some));
        }
    }
}
