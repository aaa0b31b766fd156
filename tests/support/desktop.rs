//! A private X server and audio server, and the game running on them.

use std::fs::{self, File};

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::RgbaImage;
use tempfile::TempDir;

use super::wait_for;
use super::xvfb::Xvfb;

/// A child that does not outlive the test.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}")),
        )
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// An Xvfb with a scratch `VELODON_HOME`. Only one exists at a time, since software rendering
/// takes every core.
pub struct Desktop {
    audio: Option<Process>,
    display: String,
    x: Option<Xvfb>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// A desktop with no audio device.
    pub fn new() -> Self {
        let mut desktop = Self::at(String::new());
        desktop.display = desktop.x.insert(Xvfb::start(1280, 768)).display.clone();
        desktop
    }

    /// The same on an X server that the caller keeps.
    pub fn on(server: &Xvfb) -> Self {
        Self::at(server.display.clone())
    }

    fn at(display: String) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        Self {
            audio: None,
            display,
            x: None,
            folder: TempDir::new().unwrap(),
            _turn: turn,
        }
    }

    /// A desktop with a PulseAudio server whose sink is called `game`.
    pub fn with_audio() -> Self {
        let mut desktop = Self::new();
        desktop.audio = Some(desktop.audio_server());
        desktop
    }

    /// Starts that server by itself, also after an earlier one was killed.
    pub fn audio_server(&self) -> Process {
        let socket = self.path("pulse-socket");
        _ = fs::remove_file(&socket);
        let protocol = format!("module-native-protocol-unix socket={}", socket.display());
        let mut server = self.command("pulseaudio");
        server.args([
            "-n",
            "--daemonize=no",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
        ]);
        server.args([
            "-L",
            "module-null-sink sink_name=game rate=48000 norewinds=1",
            "-L",
            &protocol,
        ]);
        let server = Process::spawn(server.stderr(Stdio::null()));
        wait_for("the audio server", || socket.exists().then_some(()));
        server
    }

    /// A path in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The game's `VELODON_HOME`.
    pub fn home(&self) -> PathBuf {
        self.path("velodon")
    }

    /// A program that will use this desktop and nothing of the user's.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.folder.path());
        command.env(
            "PULSE_SERVER",
            format!("unix:{}", self.path("pulse-socket").display()),
        );
        command.env("VELODON_HOME", self.home());
        command
    }

    /// Runs xdotool, with arguments parted by spaces, and returns what it printed.
    pub fn xdotool(&self, arguments: &str) -> String {
        let output = self
            .command("xdotool")
            .args(arguments.split(' '))
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Starts recording the sink to `path`, as 48 kHz mono little-endian `f32`.
    pub fn record(&self, path: &Path) -> Process {
        let arguments =
            "-d game.monitor --latency-msec=20 --format=float32le --rate=48000 --channels=1";
        Process::spawn(
            self.command("parec")
                .args(arguments.split(' '))
                .stdout(File::create(path).unwrap()),
        )
    }

    /// Starts the game, waits for its window and gives that the focus.
    pub fn start<S: AsRef<std::ffi::OsStr>>(
        &self,
        arguments: impl IntoIterator<Item = S>,
    ) -> Game<'_> {
        self.open(self.command(env!("CARGO_BIN_EXE_velodon")).args(arguments))
    }

    /// Like [`Self::start`], for a command that was made with [`Self::command`].
    pub fn open(&self, command: &mut Command) -> Game<'_> {
        command.stdout(File::create(self.path("stdout")).unwrap());
        command.stderr(File::create(self.path("stderr")).unwrap());
        let mut game = Game {
            process: Process::spawn(command),
            desktop: self,
            window: String::new(),
        };
        game.window = wait_for("the window", || {
            assert!(!game.has_ended(), "it ended: {}", game.stderr());
            self.xdotool("search --onlyvisible --name Velodon")
                .lines()
                .last()
                .map(String::from)
        });
        self.xdotool(&format!("windowfocus --sync {}", game.window));
        game
    }
}

/// The running game.
pub struct Game<'a> {
    pub process: Process,
    desktop: &'a Desktop,
    pub window: String,
}

impl Game<'_> {
    /// Presses and releases each of the keys, which are X key names parted by spaces.
    pub fn keys(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    /// Drops a file on the window.
    pub fn drop_file(&self, path: &Path) {
        let window = self.window.parse().unwrap();
        super::drop::drop_file(&self.desktop.display, window, path).unwrap();
    }

    /// Waits until the window's title, which names the screen, contains `text`.
    #[track_caller]
    pub fn wait_for_title(&self, text: &str) {
        let mut last = String::new();
        wait_for(&format!("a title with {text:?}"), || {
            let title = self
                .desktop
                .xdotool(&format!("getwindowname {}", self.window));
            assert!(!title.is_empty(), "the window is gone: {}", self.stderr());
            if std::mem::replace(&mut last, title.clone()) != title {
                println!("title: {title}");
            }
            title.contains(text).then_some(())
        });
    }

    /// Presses each group of keys, and waits for the screen that it leads to.
    #[track_caller]
    pub fn walk(&self, steps: &[(&str, &str)]) {
        for (keys, title) in steps {
            self.keys(keys);
            self.wait_for_title(title);
        }
    }

    /// What the X screen shows. The window is at its top left.
    pub fn screenshot(&self) -> RgbaImage {
        let arguments = "-v error -f x11grab -draw_mouse 0 -i".split(' ');
        let mut ffmpeg = self.desktop.command("ffmpeg");
        ffmpeg
            .args(arguments)
            .arg(&self.desktop.display)
            .args("-frames:v 1 -c:v png -f image2pipe -".split(' '));
        image::load_from_memory(&ffmpeg.output().unwrap().stdout)
            .unwrap()
            .into_rgba8()
    }

    /// Its standard error so far.
    pub fn stderr(&self) -> String {
        fs::read_to_string(self.desktop.path("stderr")).unwrap()
    }

    /// Whether it has exited.
    pub fn has_ended(&mut self) -> bool {
        self.process.0.try_wait().unwrap().is_some()
    }

    /// Waits for it to exit by itself with status 0, and returns its standard output.
    pub fn finish(mut self) -> String {
        let status = wait_for("the game to exit", || self.process.0.try_wait().unwrap());
        assert!(status.success(), "{status}: {}", self.stderr());
        fs::read_to_string(self.desktop.path("stdout")).unwrap()
    }
}
