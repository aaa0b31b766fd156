//! What is on each tab.

use std::path::PathBuf;

use super::bindings;
use super::form::Form;
use super::rows::{self, Field};
use crate::app::browser::{Browser, Wanted};
use crate::app::calibrate::CalibrationScreen;
use crate::app::input_test::InputTestScreen;
use crate::app::problems::{self, Problems};
use crate::app::skins::SkinPicker;
use crate::app::ui::theme::{AMBER, BODY, GAP, NIGHT, PADDING, RADIUS};
use crate::app::ui::{self, Icon};
use crate::engine::audio::BUFFER_SIZES;
use crate::engine::sprite::{origin, vec2};
use crate::store::settings::{FrameCap, LaneAspect, Percent, PresentMode, TiltSource};

const WINDOW_SIZES: [(u32, u32); 7] = [
    (1024, 768),
    (1280, 720),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3440, 1440),
    (3840, 2160),
];
const FRAME_CAPS: [u32; 10] = [60, 120, 144, 165, 240, 360, 480, 540, 720, 1000];

pub struct Tab {
    pub name: &'static str,
    /// The help while no row has the focus.
    pub about: &'static str,
    /// Whether a play runs beside it.
    pub shows_play: bool,
    pub fill: fn(&mut Form),
}

pub const TABS: [Tab; 6] = [
    Tab {
        name: "Drum",
        about: "What you strike the drum with.\n\nLeft and Right change the tab. On a drum: centre, then the rims, then centre again.",
        shows_play: false,
        fill: drum,
    },
    Tab {
        name: "Play",
        about: "The rules and looks of a play. The picture shows each change at once.",
        shows_play: true,
        fill: play,
    },
    Tab {
        name: "Sound",
        about: "Volumes, the output device and its timing.",
        shows_play: false,
        fill: sound,
    },
    Tab {
        name: "Display",
        about: "The window, and how frames reach the screen.",
        shows_play: false,
        fill: display,
    },
    Tab {
        name: "Songs",
        about: "Where your songs and skins are. Folders are read in place and never changed.",
        shows_play: false,
        fill: songs,
    },
    Tab {
        name: "Maze",
        about: "How you tilt the board.",
        shows_play: false,
        fill: maze,
    },
];

fn drum(form: &mut Form) {
    bindings::rows(form);
    let help = "Softer hits on a MIDI kit are ignored. Raise it if one hit also sets off the pad next to it.";
    let threshold = form.number(
        "MIDI threshold",
        help,
        form.cx.settings.keys.midi_threshold.into(),
        (1..=127, 1),
        "",
    );
    rows::set(
        form.cx,
        |settings| &mut settings.keys.midi_threshold,
        threshold.map(|velocity| velocity as u8),
    );
    form.link(
        "Test your keys and drum…",
        "Shows every press as the game hears it.",
        InputTestScreen::new,
    );
    form.heading("Player");
    let mut name = form.cx.settings.player.clone();
    let changed = form.row("The name in your scores and replays.", |cx, rect| {
        ui::text_field(cx, rect, "Your name", &mut name)
    });
    rows::set(
        form.cx,
        |settings| &mut settings.player,
        changed.then_some(name),
    );
}

fn play(form: &mut Form) {
    form.row("Timing windows, health and score. \"The chart's own\" is osu!stable for osu! maps and arcade for TJA charts.", rows::rules);
    form.link("Choose a skin…", "Any osu! skin works.", |_| {
        SkinPicker::new()
    });
    form.heading("Lane");
    let aspects = [
        (LaneAspect::FourThree, "4:3"),
        (LaneAspect::SixteenTen, "16:10"),
        (LaneAspect::SixteenNine, "16:9"),
        (LaneAspect::Full, "Full width"),
    ];
    form.choice(
        "Length",
        "Shows as much of the lane as a screen of this shape would.",
        |settings| &mut settings.play.lane_aspect,
        &aspects,
    );
    let position = form.number(
        "Position",
        "Moves the lane up or down the screen.",
        form.cx.settings.play.lane_position,
        (-25..=45, 1),
        "%",
    );
    rows::set(
        form.cx,
        |settings| &mut settings.play.lane_position,
        position,
    );
    form.percent(
        "Background dim",
        "Darkens the song's picture.",
        |settings| &mut settings.play.background_dim,
    );
    form.switch(
        "Flying notes",
        "Notes that you hit fly off the lane.",
        |settings| &mut settings.play.flying_notes,
    );
    form.switch(
        "Flashes",
        "Pulsing light in a song's chorus, and blinking arrows.",
        |settings| &mut settings.play.flashes,
    );
    form.switch(
        "The map's own skin",
        "Images that come with a map replace your skin's.",
        |settings| &mut settings.play.map_skin,
    );
    form.switch(
        "The map's own sounds",
        "Hit sounds that come with a map replace your skin's.",
        |settings| &mut settings.play.map_sounds,
    );
    form.heading("Figures");
    form.switch(
        "Hit-error bar",
        "How early or late your last hits were.",
        |settings| &mut settings.hud.hit_error_bar,
    );
    form.switch(
        "Key counters",
        "How often you have pressed each key.",
        |settings| &mut settings.hud.key_counters,
    );
    form.switch(
        "Frame rate",
        "Frames a second and frame time, during a play.",
        |settings| &mut settings.hud.fps,
    );
    form.switch(
        "Timing overlay",
        "A frame-time graph, the song clock's error and the audio latency.",
        |settings| &mut settings.hud.timing_overlay,
    );
}

fn sound(form: &mut Form) {
    form.percent(
        "Master volume",
        "Alt+Up and Alt+Down change it on any screen.",
        |settings| &mut settings.audio.master,
    );
    form.percent("Music", "The song.", |settings| &mut settings.audio.music);
    form.percent(
        "Effects",
        "Hit sounds, the maze and the menus.",
        |settings| &mut settings.audio.effects,
    );
    form.heading("Output");
    let status = form.cx.audio.status().clone();
    let ids = [String::new()]
        .into_iter()
        .chain(status.devices.iter().map(|device| device.id.clone()));
    let name = |id: &String| match status.devices.iter().find(|device| device.id == *id) {
        Some(device) => device.name.clone(),
        None if id.is_empty() => "System default".into(),
        None => format!("{id} (missing)"),
    };
    form.named(
        "Device",
        "Where the sound comes out. Each device keeps its own offset.",
        |settings| &mut settings.audio.device,
        ids,
        name,
    );
    let help = "A smaller buffer makes hit sounds come sooner, until the sound starts to crackle. Automatic finds the smallest that holds.";
    let name = |frames: &u32| {
        if *frames == 0 {
            "Automatic".into()
        } else {
            format!("{frames} frames")
        }
    };
    form.named(
        "Buffer",
        help,
        |settings| &mut settings.audio.buffer_frames,
        [0].into_iter().chain(BUFFER_SIZES),
        name,
    );
    form.note(&match &status.device {
        Some(_) => format!(
            "Granted: {} frames at {} Hz, {:.1} ms latency, {} underruns",
            status.buffer_frames, status.sample_rate, status.latency_ms, status.underruns
        ),
        None => "No audio device is playing.".into(),
    });
    let help = "For this device. Raise it if your hits count as early, and lower it if they count as late.";
    let device = status.device.map(|device| device.id).unwrap_or_default();
    form.offset(
        "Audio offset",
        help,
        |settings| &mut settings.audio.offsets,
        &device,
    );
    calibration(form);
}

fn calibration(form: &mut Form) {
    form.link(
        "Calibrate…",
        "Tap along by ear and then by eye, and the game sets both offsets for you.",
        CalibrationScreen::new,
    );
}

fn display(form: &mut Form) {
    form.switch(
        "Fullscreen",
        "F11 or Alt+Enter switches it on any screen.",
        |settings| &mut settings.video.fullscreen,
    );
    let size = (form.cx.settings.video.width, form.cx.settings.video.height);
    let name = |(width, height): (u32, u32)| format!("{width} × {height}");
    let sizes = WINDOW_SIZES.map(|size| (size, name(size)));
    if let Some(size) = form.row(
        "The window's size when it is not fullscreen.",
        |cx, rect| rows::pick(cx, rect, "Window size", &size, &sizes, &name(size)),
    ) {
        form.cx
            .settings
            .change(|settings| (settings.video.width, settings.video.height) = size);
    }
    let or = |default: &'static str| {
        move |name: &String| {
            if name.is_empty() {
                default.into()
            } else {
                name.clone()
            }
        }
    };
    let (monitor, adapter) = (
        form.cx.window.monitor().clone(),
        form.cx.window.adapter().clone(),
    );
    let monitors: Vec<_> = (form
        .cx
        .window
        .monitors()
        .iter()
        .map(|monitor| monitor.name.clone()))
    .filter(|name| !name.is_empty())
    .collect();
    form.named(
        "Monitor",
        "The monitor for fullscreen.",
        |settings| &mut settings.video.monitor,
        [String::new()].into_iter().chain(monitors),
        or("The window's"),
    );
    let name = |hz: &u32| {
        if *hz == 0 {
            "Highest".into()
        } else {
            format!("{hz} Hz")
        }
    };
    form.named(
        "Refresh rate",
        "The monitor's rate in fullscreen.",
        |settings| &mut settings.video.refresh_hz,
        [0].into_iter().chain(monitor.refresh_choices),
        name,
    );
    form.heading("Frames");
    let caps = [FrameCap::Auto]
        .into_iter()
        .chain(FRAME_CAPS.map(FrameCap::Fps))
        .chain([FrameCap::None]);
    let help = "The most frames a second during a play. Your presses are timed exactly at any cap.";
    form.named(
        "Frame cap",
        help,
        |settings| &mut settings.video.frame_cap,
        caps,
        |cap| match cap {
            FrameCap::Auto => "Twice the refresh".into(),
            FrameCap::None => "None".into(),
            FrameCap::Fps(fps) => format!("{fps} a second"),
        },
    );
    let modes = [
        (PresentMode::Auto, "Automatic"),
        (PresentMode::Immediate, "Immediate"),
        (PresentMode::Mailbox, "Mailbox"),
        (PresentMode::Vsync, "Vsync"),
    ];
    let help = "Immediate has the least delay and may tear. Mailbox never tears. Vsync waits for the monitor and uses the least power.";
    form.choice(
        "Present mode",
        help,
        |settings| &mut settings.video.present_mode,
        &modes,
    );
    form.named(
        "Graphics adapter",
        "The graphics chip that draws.",
        |settings| &mut settings.video.adapter,
        [String::new()].into_iter().chain(adapter.choices),
        or("The fastest"),
    );
    form.note(&format!(
        "{:?} at {:.0} Hz on {}, {}",
        form.cx.window.present_mode(),
        monitor.refresh_hz,
        adapter.name,
        adapter.backend
    ));
    let help = "For this monitor. Raise it if notes reach the target after their sound.";
    form.offset(
        "Visual offset",
        help,
        |settings| &mut settings.video.offsets,
        &monitor.name,
    );
    calibration(form);
}

fn songs(form: &mut Form) {
    form.link("Add a song folder…", "Such as osu!'s Songs folder, or a folder of TJA charts. You can also drop it on the window.", |_| Browser::new(Wanted::Songs));
    folders(form, |settings| &mut settings.library.folders);
    let catalogue = form.cx.library.catalogue();
    let counts = format!(
        "{} songs, {} difficulties",
        ui::grouped(catalogue.songs().len() as u64),
        ui::grouped(catalogue.entries().len() as u64)
    );
    form.note(&problems::scan_status(form.cx).unwrap_or(counts));
    form.row(
        "Maps made for osu!standard can be played as taiko, just as osu! converts them.",
        rows::converts,
    );
    form.switch(
        "Titles in their own script",
        "Shows 千本桜 in place of Senbonzakura. Both are always searched.",
        |settings| &mut settings.library.original_titles,
    );
    form.link(
        &Problems::label(form.cx),
        "Broken maps and missing folders, each with its cause.",
        |_| Problems::default(),
    );
    form.heading("Skins");
    form.link(
        "Add a skin folder…",
        "One skin, or a folder of them such as osu!'s Skins.",
        |_| Browser::new(Wanted::Skins),
    );
    folders(form, |settings| &mut settings.library.skin_folders);
}

fn folders(form: &mut Form, field: Field<Vec<PathBuf>>) {
    for folder in rows::get(form.cx, field) {
        let is_removed = form.row(
            "Takes it off the list. Its files and your scores stay.",
            |cx, rect| {
                let (name, button) = rect.split_left(rect.width() - 120.0);
                cx.canvas.rounded_rect(rect, RADIUS, NIGHT.alpha(0.5));
                ui::icon(
                    cx,
                    Icon::Folder,
                    name.point(origin::LEFT) + vec2(PADDING + 8.0, 0.0),
                    20.0,
                    AMBER,
                );
                ui::path_text(
                    cx,
                    &folder,
                    name.point(origin::LEFT) + vec2(PADDING + 30.0, 0.0),
                    BODY,
                    name.width() - PADDING - 30.0 - GAP,
                );
                ui::button(cx, button.inset(5.0), "Remove")
            },
        );
        if is_removed {
            form.cx
                .settings
                .change(|settings| field(settings).retain(|other| *other != folder));
        }
    }
}

fn maze(form: &mut Form) {
    let sources = [
        (TiltSource::Auto, "Last used"),
        (TiltSource::Keys, "Keys"),
        (TiltSource::Mouse, "Mouse"),
        (TiltSource::Pad, "Gamepad stick"),
        (TiltSource::Accelerometer, "Accelerometer"),
    ];
    form.choice(
        "Tilt with",
        "The accelerometer is a laptop's own, on Linux.",
        |settings| &mut settings.maze.tilt_source,
        &sources,
    );
    let help =
        "Tilts smaller than this count as level, so that a worn stick does not roll the ball.";
    let zone = form.number(
        "Dead zone",
        help,
        form.cx.settings.maze.dead_zone.get(),
        (0..=50, 1),
        "%",
    );
    rows::set(
        form.cx,
        |settings| &mut settings.maze.dead_zone,
        zone.map(Percent::new),
    );
}
