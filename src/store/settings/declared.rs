//! Every setting. One declaration gives its field, its default, its limits, its row on the
//! settings screen, its comment in a new file and its line in `docs/files.md`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::binding::Binding;
use super::descriptor::{Group, Kind, Setting, declare_settings};
use super::values::{Grouping, LaneAspect, Offsets, Percent, RuleChoice, SortOrder, TiltSource};
use crate::engine::gpu::{Backend, PresentMode};
use crate::engine::host::FrameCap;
use crate::engine::input::{Button, KeyCode};
use crate::taiko::rules::{Mods, SCROLL_SPEEDS};
use crate::taiko::view::ErrorBarPlace;

/// The version of the settings file that this build reads and writes.
pub(super) const VERSION: u32 = 1;

const BUTTONS: Kind = Kind::Other("a list of buttons");
const PATHS: Kind =
    Kind::Other(r"a list of paths; on Windows in single quotes, as in ['C:\osu!\Songs']");

fn scroll_speeds() -> Kind {
    let (slowest, fastest) = SCROLL_SPEEDS.into_inner();
    Kind::number(slowest.into()..=fastest.into(), 5, "%")
}

fn key(code: KeyCode) -> Vec<Binding> {
    vec![Binding(Button::Key(code))]
}

declare_settings! {
    /// Everything that the player can choose. A key that the file lacks has its default.
    pub struct Settings {
        /// The format of this file.
        version: u32 = VERSION => Kind::Other("1");
        /// The name in your scores and replays.
        player: String = "Player".into() => Kind::Text, "Your name" in Player;
        /// Set it to false to be asked the first-run questions again.
        first_run_done: bool = false => Kind::Switch;
    }

    /// The buttons of each drum quarter, and of retry.
    keys: Keys {
        /// Left kat. Keys go by their place on a US keyboard. Other names are "Space",
        /// "ArrowLeft", "Numpad1", "Mouse Left", "Pad South" and "MIDI 38".
        left_rim: Vec<Binding> = key(KeyCode::KeyD) => BUTTONS;
        /// Left don.
        left_centre: Vec<Binding> = key(KeyCode::KeyF) => BUTTONS;
        /// Right don.
        right_centre: Vec<Binding> = key(KeyCode::KeyJ) => BUTTONS;
        /// Right kat.
        right_rim: Vec<Binding> = key(KeyCode::KeyK) => BUTTONS;
        /// Starts the play again.
        retry: Vec<Binding> = key(KeyCode::Backquote) => BUTTONS;
        /// Softer hits on a MIDI kit are ignored. Raise it if one hit also sets off the pad next
        /// to it.
        midi_threshold: u8 = 16 => Kind::number(1..=127, 1, ""), "MIDI threshold" in Drum;
    }

    /// Rules and looks of a taiko play.
    play: Play {
        /// The skin in use.
        skin: String = "default".into()
            => Kind::Other("a bundled skin's name, or the path of a folder or an .osk");
        /// Timing windows, health and score. A chart's own rules are osu!stable for osu! maps and
        /// arcade for TJA charts.
        rules: RuleChoice = RuleChoice::Auto => Kind::choice(&[
            (RuleChoice::Auto, "The chart's own"),
            (RuleChoice::Stable, "osu!stable"),
            (RuleChoice::Lazer, "osu!lazer"),
            (RuleChoice::Arcade, "Arcade"),
        ]), "Rules" in Rules;
        /// The mods chosen in song select.
        mods: Mods = Mods::NONE => Kind::Other("as for --mods, such as \"HD,DT=1.3\"");
        /// Makes the notes move faster or slower, on top of any mod. It changes no score, and is
        /// recorded with each play.
        scroll_speed: u16 = 100 => scroll_speeds(), "Scroll speed" in Lane;
        /// Hides this share of the lane, from its far end. Page Up and Page Down move it in a play.
        lane_cover: i32 = 0 => Kind::number(0..=80, 2, "%"), "Cover" in Lane;
        /// Shows as much of the lane as a screen of this shape would.
        lane_aspect: LaneAspect = LaneAspect::Full => Kind::choice(&[
            (LaneAspect::FourThree, "4:3"),
            (LaneAspect::SixteenTen, "16:10"),
            (LaneAspect::SixteenNine, "16:9"),
            (LaneAspect::Full, "Full width"),
        ]), "Length" in Lane;
        /// Moves the lane down or up by this share of the window's height.
        lane_position: i32 = 0 => Kind::number(-25..=45, 1, "%"), "Position" in Lane;
        /// Darkens the song's picture, storyboard and video. At 100% they cost nothing.
        background_dim: Percent = Percent::new(40) => Kind::percent(5), "Background dim" in Lane;
        /// Takes some of the dim off during a break.
        lighten_breaks: bool = true => Kind::Switch, "Lighter in breaks" in Background;
        /// Plays the animation and sounds that come with a map. Each map has a switch of its own in
        /// song select's options.
        storyboard: bool = true => Kind::Switch, "Storyboards" in Background;
        /// Plays the video that comes with a map, which needs ffmpeg. Each map has a switch of its
        /// own in song select's options.
        video: bool = true => Kind::Switch, "Videos" in Background;
        /// Notes that you hit fly off the lane.
        flying_notes: bool = true => Kind::Switch, "Flying notes" in Lane;
        /// Pulsing light in a song's chorus, and blinking arrows.
        flashes: bool = true => Kind::Switch, "Flashes" in Lane;
        /// Images that come with a map replace your skin's.
        map_skin: bool = true => Kind::Switch, "The map's own skin" in Lane;
        /// Hit sounds that come with a map replace your skin's.
        map_sounds: bool = true => Kind::Switch, "The map's own sounds" in Lane;
    }

    /// Figures shown during a play.
    #[derive(Copy)]
    hud: Hud {
        /// A skin's layout, from osu!lazer or the HUD editor, places the figures under any rules.
        skin_layout: bool = true => Kind::Switch, "The skin's layout" in Figures;
        /// Shows how early or late your last hits were.
        hit_error_bar: bool = true => Kind::Switch, "Hit-error bar" in Figures;
        /// Where the hit-error bar stands.
        error_bar_place: ErrorBarPlace = ErrorBarPlace::Bottom => Kind::choice(&[
            (ErrorBarPlace::Bottom, "At the bottom"),
            (ErrorBarPlace::Lane, "Under the lane"),
            (ErrorBarPlace::Target, "At the target"),
        ]), "Error bar's place" in Figures;
        /// How large the hit-error bar is.
        error_bar_size: i32 = 100 => Kind::number(50..=300, 10, "%"), "Error bar's size" in Figures;
        /// Shows the performance points that you would get if the map ended here.
        pp: bool = false => Kind::Switch, "Live pp" in Figures;
        /// Shows how steady your timing has been so far. Lower is steadier.
        unstable_rate: bool = false => Kind::Switch, "Unstable rate" in Figures;
        /// Shows how many points you are ahead of your best play, at this point of the song.
        gap_to_best: bool = false => Kind::Switch, "Gap to your best" in Figures;
        /// Shows your Greats, Oks and Misses so far.
        counts: bool = false => Kind::Switch, "Counts" in Figures;
        /// Shows how often you have pressed each key.
        key_counters: bool = true => Kind::Switch, "Key counters" in Figures;
        /// Shows frames a second and frame time, during a play.
        fps: bool = true => Kind::Switch, "Frame rate" in Figures;
        /// Shows a frame-time graph, the song clock's error and the audio latency.
        timing_overlay: bool = false => Kind::Switch, "Timing overlay" in Figures;
    }

    /// Sound.
    audio: Audio {
        /// Where the sound comes out. Each device keeps its own offset.
        device: String = String::new()
            => Kind::Other("the system's id for a device; empty for its default"), "Device";
        /// A smaller buffer makes hit sounds come sooner, until the sound starts to crackle.
        /// Automatic, or 0, finds the smallest that holds.
        buffer_frames: u32 = 0 => Kind::number(0..=16384, 1, " frames"), "Buffer";
        /// On Windows, takes the device from all other programs, so that hit sounds come sooner.
        exclusive: bool = false => Kind::Switch, "Exclusive mode" in WindowsSound;
        /// Scales all sound. Alt+Up and Alt+Down change it on any screen.
        master: Percent = Percent::new(80) => Kind::percent(5), "Master volume" in Volumes;
        /// The song's volume.
        music: Percent = Percent::new(80) => Kind::percent(5), "Music" in Volumes;
        /// The volume of hit sounds, the maze and the menus.
        effects: Percent = Percent::new(80) => Kind::percent(5), "Effects" in Volumes;
        /// Each device has its own. Raise it if your hits count as early, and lower it if they
        /// count as late.
        offsets: Offsets = Offsets::default()
            => Kind::Other("milliseconds by device id, -1000 to 1000"), "Audio offset";
        /// Where the automatic buffer starts on each device that has played. The game keeps this.
        automatic_frames: BTreeMap<String, u32> = BTreeMap::new()
            => Kind::Other("frames by device id");
    }

    /// Window and frames.
    video: Video {
        /// Fills the monitor. F11 or Alt+Enter switches it on any screen.
        fullscreen: bool = false => Kind::Switch, "Fullscreen" in Window;
        /// The window's width when it is not fullscreen. On a desktop scaled to 200%, it has twice
        /// as many pixels.
        width: u32 = 1280 => Kind::number(16..=16384, 1, "");
        /// The window's height when it is not fullscreen.
        height: u32 = 720 => Kind::number(16..=16384, 1, "");
        /// The monitor for fullscreen.
        monitor: String = String::new()
            => Kind::Other("a name; empty for the one that the window is on"), "Monitor";
        /// The monitor's rate in fullscreen. 0 keeps the desktop's, which also makes Alt+Tab quick.
        refresh_hz: u32 = 0 => Kind::number(0..=2000, 1, " Hz"), "Refresh rate";
        /// The most frames a second during a play. Your presses are timed exactly at any cap. With
        /// G-Sync or FreeSync, 3 below the refresh gives the least delay without tearing.
        frame_cap #[serde(deserialize_with = "super::values::frame_cap")]: FrameCap = FrameCap::Auto
            => Kind::Other("\"auto\" for twice the refresh rate, \"vrr\" for 3 below it, \"none\", or 10 to 100000"), "Frame cap";
        /// Immediate has the least delay and may tear. Mailbox never tears. Vsync waits for the
        /// monitor and uses the least power.
        present_mode: PresentMode = PresentMode::Auto => Kind::choice(&[
            (PresentMode::Auto, "Automatic"),
            (PresentMode::Immediate, "Immediate"),
            (PresentMode::Mailbox, "Mailbox"),
            (PresentMode::Vsync, "Vsync"),
        ]), "Present mode" in Frames;
        /// The graphics chip that draws.
        adapter: String = String::new()
            => Kind::Other("a name; empty for the fastest"), "Graphics adapter";
        /// The kind of driver to try first. Try another if the picture is wrong or stutters.
        backend: Backend = Backend::Auto
            => Kind::Other("\"auto\", \"vulkan\", \"dx12\", \"metal\" or \"gl\""), "Graphics driver";
        /// A black square at the left edge turns white with each press, for a latency meter.
        flash_square: bool = false => Kind::Switch, "Flash square" in Measuring;
        /// Each monitor has its own. Raise it if notes reach the target after their sound.
        offsets: Offsets = Offsets::default()
            => Kind::Other("milliseconds by monitor name, -1000 to 1000"), "Visual offset";
    }

    /// The tilt maze.
    #[derive(Copy)]
    maze: Maze {
        /// What tilts the board. The accelerometer is a laptop's own, on Linux.
        tilt_source: TiltSource = TiltSource::Auto => Kind::choice(&[
            (TiltSource::Auto, "Last used"),
            (TiltSource::Keys, "Keys"),
            (TiltSource::Mouse, "Mouse"),
            (TiltSource::Pad, "Gamepad stick"),
            (TiltSource::Accelerometer, "Accelerometer"),
        ]), "Tilt with" in Maze;
        /// Tilts smaller than this count as level, so that a worn stick does not roll the ball.
        dead_zone: Percent = Percent::new(8) => Kind::percent(1), "Dead zone" in Maze;
        /// The board does not lean or zoom, and nothing on it moves only to look alive.
        reduced_motion: bool = false => Kind::Switch, "Reduced motion" in Maze;
    }

    /// Songs and skins on disk.
    library: Library {
        /// Song folders and single chart files, which are read in place.
        folders #[serde(with = "super::values::paths")]: Vec<PathBuf> = Vec::new() => PATHS;
        /// Skins, and folders that hold skins.
        skin_folders #[serde(with = "super::values::paths")]: Vec<PathBuf> = Vec::new() => PATHS;
        /// The osu!s that were imported. What is new there is imported by itself.
        osu_folders #[serde(with = "super::values::paths")]: Vec<PathBuf> = Vec::new() => PATHS;
        /// Maps made for osu!standard can be played as taiko, just as osu! converts them.
        converts: bool = false => Kind::Switch, "List osu!standard maps as converts" in Songs;
        /// Shows 千本桜 in place of Senbonzakura. Both are always searched.
        original_titles: bool = false => Kind::Switch, "Titles in their own script" in Songs;
        /// The order of songs in song select.
        sort: SortOrder = SortOrder::Title => Kind::choice(&[
            (SortOrder::Title, "Title"),
            (SortOrder::Artist, "Artist"),
            (SortOrder::Genre, "Genre"),
            (SortOrder::Stars, "Stars"),
            (SortOrder::Bpm, "BPM"),
            (SortOrder::Length, "Length"),
            (SortOrder::Newest, "Newest"),
        ]), "Sort";
        /// The groups in song select.
        group: Grouping = Grouping::None => Kind::choice(&[
            (Grouping::None, "None"),
            (Grouping::Collection, "Collection"),
            (Grouping::Difficulty, "Difficulty"),
            (Grouping::Grade, "Grade"),
            (Grouping::Played, "Played"),
            (Grouping::Folder, "Folder"),
        ]), "Group";
    }

    /// Hosting a room.
    rooms: Rooms {
        /// The address of this computer on which a room listens.
        address: String = String::new()
            => Kind::Other("an IP address; empty for that of the Wi-Fi or Ethernet");
        /// The name in a room's link, for guests who come over the internet.
        host_name: String = String::new() => Kind::Other("a host name; empty for the address");
    }
}

impl Settings {
    /// All values, as the file holds them.
    pub(super) fn spelled(&self) -> Table {
        Table::try_from(self).expect("every setting has a spelling in TOML")
    }

    /// The value of `setting`, as the file holds it.
    pub fn get(&self, setting: &Setting) -> Value {
        let value = setting.value(&self.spelled()).cloned();
        value.expect("each setting is a field")
    }

    /// Gives `setting` a `value` as the file would hold it. One that it cannot take is ignored.
    pub fn set(&mut self, setting: &Setting, value: Value) {
        if setting.objection(&value).is_some() {
            return;
        }
        let mut all = Value::Table(self.spelled());
        match setting.table {
            "" => all[setting.key] = value,
            table => all[table][setting.key] = value,
        }
        if let Ok(changed) = all.try_into() {
            *self = changed;
        }
    }
}

impl Library {
    /// Adds a song folder, unless it is there already.
    pub fn add_folder(&mut self, folder: &Path) {
        if !self.folders.iter().any(|known| known == folder) {
            self.folders.push(folder.into());
        }
    }
}
