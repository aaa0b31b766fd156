//! Text fields.

use proptest::prelude::*;
use velodon::app::ui::{Caret, MAX_TEXT, Motion};

use crate::rig::*;
use crate::support::{cases, wait_for};

#[test]
fn the_caret_passes_whole_characters_and_words() {
    let mut text = String::from("cafe\u{301} 👩‍👩‍👧 /mnt/太鼓");
    let mut caret = Caret::at_end(&text);
    caret.delete(&mut text, Motion::Character(-1));
    caret.go(&text, Motion::Word(-1), false);
    caret.go(&text, Motion::Word(-1), true);
    assert_eq!(&text[caret.selection()], "mnt/");
    caret.insert(&mut text, "two\tlines\r\n");
    caret.go(&text, Motion::Line(-1), false);
    caret.go(&text, Motion::Word(1), false);
    caret.delete(&mut text, Motion::Character(-1));
    caret.go(&text, Motion::Character(1), false);
    caret.delete(&mut text, Motion::Character(1));
    assert_eq!(text, "caf  /two lines太");
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn no_editing_panics_or_outgrows_one_short_line(
        edits in prop::collection::vec((0..6_usize, 0..4_u8, ".{0,200}"), 0..40),
    ) {
        let (mut text, mut caret) = (String::new(), Caret::default());
        for (motion, kind, typed) in edits {
            let motion = [Motion::Character, Motion::Word, Motion::Line][motion / 2]([-1, 1][motion % 2]);
            match kind {
                0 => caret.insert(&mut text, &typed),
                1 => caret.delete(&mut text, motion),
                _ => caret.go(&text, motion, kind == 2),
            }
            prop_assert!(text.len() <= MAX_TEXT && !text.contains(char::is_control));
            prop_assert!(text.get(caret.selection()).is_some());
        }
    }
}

#[test]
fn a_name_is_edited_in_its_middle_and_goes_by_the_clipboard_into_the_search() {
    let desktop = desktop(true);
    let game = desktop.start(NO_ARGUMENTS);
    game.wait_for_title("Home");
    game.walk(&[("Left Left Left Return", "Settings: Drum")]);
    game.keys("Up Up");
    wait_for("the field to take text", || {
        game.keys("ctrl+a q");
        (settings_file(&desktop).load().ok()?.player == "q").then_some(())
    });
    game.keys("ctrl+a l n t e r x Left Delete n Home Right a");
    wait_for_settings(&desktop, "the name", |settings| {
        settings.player == "lantern"
    });
    game.keys("ctrl+a ctrl+x a ctrl+v b");
    wait_for_settings(&desktop, "the paste", |settings| {
        settings.player == "alanternb"
    });
    game.walk(&[
        ("Escape", "Home"),
        ("Right Right Right Return", "Goldfish"),
        ("ctrl+v", "Lantern Run"),
        ("ctrl+Left z", "Song select"),
        ("BackSpace shift+End t u t o", "Tutorial"),
    ]);
}
