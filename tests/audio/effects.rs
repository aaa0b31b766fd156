//! Sound effects and volumes. At 1,000 frames a second, a frame is a millisecond.

use proptest::prelude::*;
use velodon::engine::audio::{Audio, Group, Pitch, Sample, Voice};

use crate::signal::*;
use crate::support::cases;

fn flat(frames: usize) -> Sample {
    Sample::synthesize(1000, frames, |_| 0.125)
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn scheduled_sounds_start_on_their_nearest_frame_at_any_rate_and_buffer_size(
        gaps in prop::collection::vec(5.0..40.0, 1..8),
        from_ms in -3000.0..10_000_000.0_f64,
        rate in 0.5..2.0,
        buffer in 1..700_usize,
    ) {
        let (mut audio, mut mixer) = Audio::offline(48_000);
        audio.load(None, ms(from_ms));
        audio.set_rate(rate, Pitch::Kept);
        let click = Sample::synthesize(48_000, 3, |_| 0.5);
        let mut expected = Vec::new();
        let mut offset_ms: f64 = 0.0;
        for gap in gaps {
            offset_ms += gap;
            audio.schedule(&click, Voice::default(), ms(from_ms + offset_ms));
            expected.push((offset_ms / rate * 48.0).round() as usize);
        }
        audio.play();
        let buffers = expected[expected.len() - 1] / buffer + 1;
        let heard: Vec<f32> = (0..buffers).flat_map(|_| render(&mut mixer, buffer)).collect();
        prop_assert_eq!(onsets(&heard), expected);
    }
}

#[test]
fn scheduled_sounds_wait_through_a_pause_and_are_dropped_by_a_seek() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    for time in [80.0, 30.0] {
        audio.schedule(&flat(2), Voice::default(), ms(time));
    }
    audio.play();
    render(&mut mixer, 20);
    audio.pause();
    assert_eq!(onsets(&render(&mut mixer, 100)), [0_usize; 0]);
    audio.play();
    assert_eq!(onsets(&render(&mut mixer, 20)), [10]);
    audio.seek(ms(0.0));
    audio.schedule(&flat(2), Voice::default(), ms(90.0));
    assert_eq!(onsets(&render(&mut mixer, 100)), [90]);
}

#[test]
fn a_sound_from_before_the_start_joins_in_part_and_a_late_one_plays_whole() {
    let sounding = |heard: Vec<f32>| heard.iter().filter(|&&level| level > 0.0).count();
    let (mut audio, mut mixer) = Audio::offline(1000);
    audio.play();
    audio.schedule(&flat(10), Voice::default(), ms(-6.0));
    assert_eq!(sounding(render(&mut mixer, 20)), 4);
    audio.schedule(&flat(10), Voice::default(), ms(14.0));
    assert_eq!(sounding(render(&mut mixer, 20)), 10);
}

#[test]
fn another_thread_starts_a_sound_at_the_head_of_the_next_buffer_even_while_paused() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    let mut voices = audio.voices();
    render(&mut mixer, 7);
    let player = std::thread::spawn(move || voices.play(&flat(2), Voice::with_volume(0.5)));
    player.join().unwrap();
    assert_eq!(render(&mut mixer, 3), [0.0625, 0.0625, 0.0]);
}

#[test]
fn producers_that_were_dropped_make_room_for_new_ones() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    for _ in 0..200 {
        audio.voices().play(&flat(1), Voice::default());
        assert_eq!(render(&mut mixer, 2), [0.125, 0.0]);
    }
}

#[test]
fn a_group_keeps_only_its_newest_voices() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    let mut level_after = |id, voices, count| {
        let group = Some(Group { id, voices });
        for _ in 0..count {
            audio.play_sample(
                &flat(1000),
                Voice {
                    group,
                    ..Voice::default()
                },
            );
        }
        render(&mut mixer, 10);
        render(&mut mixer, 1)[0]
    };
    assert_eq!(level_after(0, 3, 5), 0.375);
    assert_eq!(level_after(1, 3, 1), 0.5);
    assert_eq!(level_after(0, 1, 1), 0.25);
}

#[test]
fn a_flood_of_sounds_never_keeps_the_newest_from_playing() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    for _ in 0..1000 {
        audio.play_sample(&flat(1000), Voice::with_volume(0.0));
    }
    audio.play_sample(&flat(1), Voice::default());
    assert_eq!(render(&mut mixer, 1), [0.125]);
}

#[test]
fn a_loop_follows_its_knobs_and_stops_when_dropped() {
    let (mut audio, mut mixer) = Audio::offline(8000);
    let cycle = Sample::synthesize(8000, 80, |seconds| {
        (seconds * 200.0 * std::f32::consts::PI).sin()
    });
    let mut rolling = audio.start_loop(&cycle, Voice::default());
    assert!((hertz(&render(&mut mixer, 8000), 8000) - 100.0).abs() <= 1.0);
    rolling.set(0.25, 2.0);
    render(&mut mixer, 800);
    let heard = render(&mut mixer, 8000);
    assert!((hertz(&heard, 8000) - 200.0).abs() <= 1.0);
    assert!((heard.into_iter().fold(0.0, f32::max) - 0.25).abs() < 0.01);
    drop(rolling);
    assert!(
        render(&mut mixer, 1000)[500..]
            .iter()
            .all(|&level| level == 0.0)
    );
}

#[test]
fn pan_lowers_the_other_side_and_nonsense_is_silent() {
    let (mut audio, mut mixer) = Audio::offline(1000);
    audio.play_sample(
        &flat(1),
        Voice {
            pan: 0.5,
            ..Voice::default()
        },
    );
    audio.play_sample(
        &flat(1),
        Voice {
            pitch: f32::NAN,
            ..Voice::with_volume(f32::NAN)
        },
    );
    let _empty = audio.start_loop(&Sample::default(), Voice::default());
    let mut out = [[0.0; 2]];
    mixer.render(&mut out);
    assert_eq!(out, [[0.0625, 0.125]]);
}

#[test]
fn music_and_effects_have_their_own_volumes_and_only_music_fades() {
    let (mut audio, mut mixer) = playing(&wav(&[0.5; 5000], 1000), 0.0, 1000);
    audio.set_volumes(0.5, 0.25);
    audio.play_sample(&flat(5000), Voice::default());
    let mut level_after = |frames| {
        render(&mut mixer, frames);
        render(&mut mixer, 1)[0] - 0.03125
    };
    assert_eq!(level_after(0), 0.25);
    audio.fade_out(400.0);
    assert!((0.03..0.2).contains(&level_after(200)));
    assert_eq!(level_after(200), 0.0);
    audio.fade_in(100.0);
    assert_eq!(level_after(100), 0.25);
    audio.set_song_gain(0.5);
    assert_eq!(level_after(100), 0.125);
}

#[test]
fn too_loud_a_mix_is_turned_down_without_delay_instead_of_clipped() {
    let (mut audio, mut mixer) = Audio::offline(RATE);
    let tone = clicks(1, 0.9, []);
    let mut levels = tone.iter();
    let sample = Sample::synthesize(RATE, 9000, |_| *levels.next().unwrap());
    audio.play_sample(&sample, Voice::with_volume(2.0));
    for (heard, level) in render(&mut mixer, 9000).into_iter().zip(tone).skip(100) {
        assert!(heard.abs() < 1.0 && (heard - level * 1.1).abs() < 0.02);
    }
}
