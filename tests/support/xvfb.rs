//! A private X server.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::desktop::Process;

/// A running Xvfb, which ends when this is dropped.
pub struct Xvfb {
    /// The value for `DISPLAY`.
    pub display: String,
    _process: Process,
}

impl Xvfb {
    /// Starts one with a screen of this size.
    pub fn start(width: u32, height: u32) -> Self {
        Self::with_options(width, height, &[])
    }

    fn with_options(width: u32, height: u32, options: &[&OsStr]) -> Self {
        let usual = format!("-displayfd 1 -noreset -nolisten tcp -screen 0 {width}x{height}x24");
        let mut command = Command::new("Xvfb");
        command.args(usual.split(' ')).args(options);
        let mut process = Process::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        let mut output = BufReader::new(process.0.stdout.as_mut().unwrap());
        output.read_line(&mut number).unwrap();
        Self {
            display: format!(":{}", number.trim()),
            _process: process,
        }
    }
}

/// An Xvfb whose pixels can be read in microseconds, for timing what it shows.
pub struct Screen {
    pub server: Xvfb,
    pixels: File,
    width: u32,
    height: u32,
    _folder: TempDir,
}

impl Screen {
    /// What it shows where nothing has been drawn.
    pub const UNDRAWN: [u8; 3] = [255; 3];

    /// Starts one of this size.
    pub fn start(width: u32, height: u32) -> Self {
        // In memory where possible: Xvfb flushes its file after every frame.
        let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir());
        let folder = folder.unwrap();
        let options = ["-wr".as_ref(), "-fbdir".as_ref(), folder.path().as_os_str()];
        Self {
            server: Xvfb::with_options(width, height, &options),
            pixels: File::open(folder.path().join("Xvfb_screen0")).unwrap(),
            width,
            height,
            _folder: folder,
        }
    }

    /// The `N` pixels from (`x`, `y`) to the right, each blue, green and red.
    pub fn pixels<const N: usize>(&self, x: u32, y: u32) -> [[u8; 3]; N] {
        let (mut file, mut pixels) = (&self.pixels, [[0; 4]; N]);
        let from_end = 4 * i64::from(self.width * (self.height - y) - x);
        file.seek(SeekFrom::End(-from_end)).unwrap();
        file.read_exact(pixels.as_flattened_mut()).unwrap();
        pixels.map(|[blue, green, red, _]| [blue, green, red])
    }
}
