//! Presses from keyboards, pads and MIDI kits.

use std::time::{Duration, Instant};

use velodon::engine::input::Input::{Focus, Pressed, Released, Unplugged, Velocity};
use velodon::engine::input::{
    Button, Gate, Input, InputEvent, KeyCode, PadButton, STROKE_LENGTH, Strokes,
};

const KEY: Button = Button::Key(KeyCode::KeyF);
const PAD: Button = Button::Pad(PadButton::South);
const SNARE: Button = Button::Midi(38);

fn through_gate<const N: usize>(events: [(u32, Input); N]) -> Vec<(u32, Input)> {
    let (mut gate, mut passed, at) = (Gate::default(), Vec::new(), Instant::now());
    for (device, input) in events {
        gate.pass(InputEvent { at, device, input }, |event| {
            passed.push((event.device, event.input))
        });
    }
    passed
}

/// The presses and releases, by millisecond, that these messages make with a threshold of 20.
fn strokes(messages: &[(u64, &[u8])]) -> Vec<(u128, Input)> {
    let (mut strokes, mut made, start) = (Strokes::default(), Vec::new(), Instant::now());
    let mut note = |event: InputEvent| {
        if !matches!(event.input, Velocity { .. }) {
            made.push(((event.at - start).as_millis(), event.input));
        }
    };
    for &(ms, message) in messages {
        strokes.receive(
            (start + Duration::from_millis(ms), 1),
            message,
            20,
            &mut note,
        );
    }
    while let Some(release) = strokes.next_release() {
        strokes.release_until(release, &mut note);
    }
    made
}

#[test]
fn presses_and_releases_alternate() {
    let inputs = [
        Released(KEY),
        Pressed(KEY),
        Pressed(KEY),
        Released(KEY),
        Released(KEY),
    ];
    assert_eq!(
        through_gate(inputs.map(|input| (0, input))),
        [(0, Pressed(KEY)), (0, Released(KEY))]
    );
}

#[test]
fn losing_the_focus_releases_everything_and_pads_press_nothing_until_it_is_back() {
    let passed = through_gate([
        (0, Pressed(KEY)),
        (1, Pressed(PAD)),
        (0, Focus(false)),
        (2, Pressed(PAD)),
        (0, Focus(true)),
        (2, Released(PAD)),
        (1, Pressed(PAD)),
    ]);
    let (released, rest) = passed[2..].split_at(2);
    assert_eq!(released, [(0, Released(KEY)), (1, Released(PAD))]);
    assert_eq!(
        rest,
        [(0, Focus(false)), (0, Focus(true)), (1, Pressed(PAD))]
    );
}

#[test]
fn unplugging_a_pad_releases_only_its_own_buttons() {
    let passed = through_gate([(1, Pressed(PAD)), (2, Pressed(PAD)), (2, Unplugged)]);
    assert_eq!(passed[2..], [(2, Released(PAD)), (2, Unplugged)]);
}

#[test]
fn an_event_that_arrives_late_takes_the_stamp_before_it() {
    let (mut gate, mut stamps, start) = (Gate::default(), Vec::new(), Instant::now());
    let later = start + Duration::from_millis(1);
    for (at, device, input) in [(later, 0, Pressed(KEY)), (start, 1, Pressed(PAD))] {
        gate.pass(InputEvent { at, device, input }, |event| {
            stamps.push(event.at)
        });
    }
    assert_eq!(stamps, [later, later]);
}

#[test]
fn a_midi_stroke_on_any_channel_ends_by_itself() {
    for status in [0x90, 0x99] {
        let expected = [
            (0, Pressed(SNARE)),
            (STROKE_LENGTH.as_millis(), Released(SNARE)),
        ];
        assert_eq!(strokes(&[(0, &[status, 38, 20])]), expected);
    }
}

#[test]
fn soft_notes_note_offs_and_other_messages_press_nothing() {
    let messages: [&[u8]; 5] = [
        &[0x99, 38, 19],
        &[0x99, 38, 0],
        &[0x89, 38, 64],
        &[0xb9, 4, 90],
        &[0xf8],
    ];
    assert_eq!(strokes(&messages.map(|message| (0, message))), []);
}

#[test]
fn each_stroke_of_a_fast_roll_is_a_press() {
    let made = strokes(&[(0, &[0x99, 38, 90]), (25, &[0x99, 38, 90])]);
    assert_eq!(
        made[..3],
        [
            (0, Pressed(SNARE)),
            (25, Released(SNARE)),
            (25, Pressed(SNARE))
        ]
    );
    assert_eq!(made.len(), 4);
}
