//! Window sizes, the cores that drawing takes, and what is known of pads and drums.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use velodon::engine::host::{Display, Headless};
use velodon::engine::input::{Input, InputEvent, PollingMeter};
use velodon::engine::sprite::uvec2;

use crate::support::cases;

#[test]
fn a_window_grows_with_the_desktops_scale_until_it_would_leave_the_monitor() {
    let mut display = Display::default();
    let pixels = |display: &Display, scale, width, height| {
        display.pixels(scale, Some(uvec2(width, height))).to_array()
    };
    assert_eq!(pixels(&display, 1.0, 1280, 720), [1280, 720]);
    assert_eq!(pixels(&display, 2.0, 3840, 2160), [2560, 1440]);
    assert_eq!(pixels(&display, 2.0, 1920, 1200), [1728, 972]);
    assert_eq!(pixels(&display, 1.5, 0, 0), [1920, 1080]);
    display.size_is_in_pixels = true;
    assert_eq!(pixels(&display, 2.0, 640, 480), [1280, 720]);
}

#[test]
fn identical_drums_get_different_names_and_one_that_returns_gets_its_own_back() {
    let (desktop, at) = (Headless::new(Display::default()), Instant::now());
    let drum = || Input::Plugged("Drum".into());
    for (device, input) in [(1, drum()), (2, drum()), (1, Input::Unplugged), (3, drum())] {
        desktop.deliver(InputEvent { at, device, input }, |_| {});
    }
    let names = desktop.window().controllers().clone();
    assert_eq!(names, [(2, "Drum (2)".into()), (3, "Drum".into())].into());
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn a_polling_rate_shows_in_the_stamps_of_ordinary_drumming(
        hz in prop::sample::select(vec![60_u32, 100, 125, 250, 500, 1000]),
        strokes in prop::collection::vec((30_000_u64..200_000, 0_u64..200), 60),
    ) {
        let (mut meter, first) = (PollingMeter::default(), Instant::now());
        let (period_us, mut struck_us) = (1_000_000 / u64::from(hz), 0);
        prop_assert_eq!(meter.rate_hz(), None);
        for (gap_us, delay_us) in strokes {
            struck_us += gap_us;
            meter.note(first + Duration::from_micros(struck_us.next_multiple_of(period_us) + delay_us));
        }
        prop_assert_eq!(meter.rate_hz(), Some(hz));
    }
}

#[cfg(unix)]
#[test]
fn linux_states_the_polling_rate_of_each_usb_device() {
    use std::fs;

    let system = tempfile::tempdir().unwrap();
    let class = system.path().join("class");
    fs::create_dir(&class).unwrap();
    for (name, interval) in [("Drum", "8ms"), ("Keys", "125us"), ("Odd", "0ms")] {
        let interface = system.path().join(name);
        for (file, text) in [
            ("bInterfaceClass", "03"),
            ("ep_02/direction", "out"),
            ("ep_02/interval", "4ms"),
            ("ep_81/direction", "in"),
            ("ep_81/interval", interval),
            ("hid/input/input5/name", name),
        ] {
            let file = interface.join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, format!("{text}\n")).unwrap();
        }
        std::os::unix::fs::symlink(interface.join("hid/input/input5"), class.join(name)).unwrap();
    }
    assert_eq!(
        velodon::engine::input::usb_polling_rates(&class),
        [("Drum".into(), 125), ("Keys".into(), 8000)]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn opening_a_software_adapter_leaves_its_filling_threads_and_the_caller_every_core() {
    use std::fs::{read_dir, read_to_string};

    use velodon::engine::gpu::{Gpu, Offscreen};

    let line = |status: &str, key: &str| {
        let found = status.lines().find_map(|line| line.strip_prefix(key));
        found.unwrap().trim().to_owned()
    };
    let cores = |status: &str| line(status, "Cpus_allowed_list:");
    let own_cores = || cores(&read_to_string("/proc/thread-self/status").unwrap());
    let before = own_cores();
    let mut target = Offscreen::on(&Gpu::headless().unwrap(), crate::drawing::SIZE).unwrap();
    target.picture(&crate::drawing::canvas()).unwrap();
    assert_eq!(own_cores(), before);
    // The threads of other tests may end meanwhile.
    let statuses = (read_dir("/proc/self/task").unwrap().flatten())
        .filter_map(|thread| read_to_string(thread.path().join("status")).ok());
    for status in statuses.filter(|status| line(status, "Name:").starts_with("llvmpipe-")) {
        assert_eq!(cores(&status), before);
    }
}
