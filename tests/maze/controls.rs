use std::fs;

use glam::{DVec2, Quat, Vec3, vec2};
use velodon::app::maze::Controls;
use velodon::engine::input::{Accelerometer, Button, Input, KeyCode, MouseButton, PadAxis};
use velodon::maze::physics::Tilt;
use velodon::store::settings::{Maze, TiltSource};

use crate::support::wait_for;

fn press(key: KeyCode) -> Input {
    Input::Pressed(Button::Key(key))
}

/// After `inputs`, the tilt is this share of the full one, with the usual dead zone of 8%.
#[track_caller]
fn expect(controls: &mut Controls, inputs: &[Input], share: [f64; 2]) {
    inputs.iter().for_each(|input| controls.hear(input));
    let tilt = controls
        .tilt(&Maze::default(), vec2(2000.0, 1000.0))
        .sines()
        / Tilt::FULL;
    assert!(tilt.distance(DVec2::from(share)) < 0.01, "{tilt}");
}

#[test]
fn keys_add_up_cancel_and_are_no_stronger_on_a_slant() {
    let controls = &mut Controls::default();
    expect(
        controls,
        &[press(KeyCode::ArrowRight), press(KeyCode::KeyD)],
        [1.0, 0.0],
    );
    expect(controls, &[press(KeyCode::KeyW)], [0.71, -0.71]);
    expect(
        controls,
        &[press(KeyCode::ArrowDown), press(KeyCode::ShiftLeft)],
        [0.35, 0.0],
    );
    expect(
        controls,
        &[KeyCode::ArrowRight, KeyCode::KeyD].map(|key| Input::Released(Button::Key(key))),
        [0.0, 0.0],
    );
}

#[test]
fn the_mouse_steers_from_where_it_was_clicked_until_a_key_takes_over() {
    let controls = &mut Controls::default();
    expect(controls, &[Input::Pointer(vec2(100.0, 100.0))], [0.0, 0.0]);
    expect(
        controls,
        &[
            Input::Pressed(Button::Mouse(MouseButton::Left)),
            Input::Pointer(vec2(120.0, 100.0)),
        ],
        [0.0, 0.0],
    );
    expect(controls, &[Input::Pointer(vec2(100.0, 262.0))], [0.0, 0.5]);
    expect(
        controls,
        &[press(KeyCode::KeyA), Input::Pointer(vec2(900.0, 900.0))],
        [-1.0, 0.0],
    );
    let mouse_only = Maze {
        tilt_source: TiltSource::Mouse,
        ..Maze::default()
    };
    assert!(controls.tilt(&mouse_only, vec2(2000.0, 1000.0)).x > 0);
}

#[test]
fn a_stick_has_a_dead_zone_and_its_drift_can_be_calibrated_away() {
    let controls = &mut Controls::default();
    expect(
        controls,
        &[Input::Axis(PadAxis::LeftStickY, 0.07)],
        [0.0, 0.0],
    );
    expect(
        controls,
        &[Input::Axis(PadAxis::LeftStickY, 0.54)],
        [0.0, -0.5],
    );
    expect(controls, &[press(KeyCode::KeyC)], [0.0, 0.0]);
}

#[test]
fn a_laptop_steers_from_the_way_it_was_first_held() {
    let held = Quat::from_rotation_x(0.9);
    for (turn, share) in [
        (Quat::from_rotation_y(0.35), [1.0, 0.0]),
        (Quat::from_rotation_x(0.35), [0.0, 1.0]),
    ] {
        let controls = &mut Controls::default();
        controls.feel(held.inverse() * Vec3::NEG_Z);
        expect(controls, &[], [0.0, 0.0]);
        controls.feel((turn * held).inverse() * Vec3::NEG_Z);
        expect(controls, &[], share);
        expect(controls, &[press(KeyCode::KeyC)], [0.0, 0.0]);
    }
}

#[test]
fn the_accelerometer_in_the_base_is_read_through_its_offset_and_mount() {
    let devices = tempfile::tempdir().unwrap();
    let write = |device: &str, files: &[(&str, &str)]| {
        fs::create_dir_all(devices.path().join(device)).unwrap();
        files.iter().for_each(|(name, text)| {
            fs::write(devices.path().join(device).join(name), text).unwrap()
        });
    };
    write("device0", &[("in_illuminance_raw", "7")]);
    write(
        "device1",
        &[
            ("label", "accel-display\n"),
            ("in_accel_x_raw", "0"),
            ("in_accel_y_raw", "9"),
            ("in_accel_z_raw", "0"),
        ],
    );
    write(
        "device2",
        &[
            ("label", "accel-base\n"),
            ("in_accel_scale", "0.01\n"),
            ("in_accel_offset", "-100\n"),
        ],
    );
    write(
        "device2",
        &[("in_accel_mount_matrix", "0, 1, 0; -1, 0, 0; 0, 0, 1\n")],
    );
    write(
        "device2",
        &[
            ("in_accel_x_raw", "100\n"),
            ("in_accel_y_raw", "400\n"),
            ("in_accel_z_raw", "500\n"),
        ],
    );
    let mut sensor = Accelerometer::start(devices.path().into());
    assert!(wait_for("a reading", || sensor.down()).distance(Vec3::new(-0.6, 0.0, -0.8)) < 1e-5);
    write("device2", &[("in_accel_y_raw", "100\n")]);
    wait_for("the new reading", || {
        sensor
            .down()
            .filter(|down| down.distance(Vec3::NEG_Z) < 1e-3)
    });
}
