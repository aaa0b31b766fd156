//! A laptop's accelerometer, through Linux's industrial I/O files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use glam::{Mat3, Vec3};

/// Where Linux lists its sensors.
const SYSTEM_DEVICES: &str = "/sys/bus/iio/devices";
const POLL_EVERY: Duration = Duration::from_millis(10);
/// The share of the way to each reading that the result goes, which hides typing and fans.
const SMOOTHING: f32 = 0.25;
const AXES: [&str; 3] = ["x", "y", "z"];

/// The direction of gravity, read on a thread of its own, since a read can block.
pub struct Accelerometer {
    down: triple_buffer::Output<Option<Vec3>>,
    /// The thread ends when this is gone.
    _wanted: Arc<()>,
}

impl Accelerometer {
    /// This computer's, where the system is Linux.
    pub fn system() -> Option<Self> {
        cfg!(target_os = "linux").then(|| Self::start(SYSTEM_DEVICES.into()))
    }

    /// Reads the first accelerometer under `devices`, preferring one in the base to one in the lid.
    pub fn start(devices: PathBuf) -> Self {
        let (mut publish, down) = triple_buffer::triple_buffer(&None);
        let wanted = Arc::new(());
        let reader = Arc::downgrade(&wanted);
        let poll = move || {
            let Some(sensor) = Sensor::find(&devices) else {
                return;
            };
            let mut smooth: Option<Vec3> = None;
            while reader.strong_count() > 0 {
                // A read fails while another program streams from the sensor.
                if let Some(down) = sensor.down() {
                    smooth = smooth
                        .and_then(|old| old.lerp(down, SMOOTHING).try_normalize())
                        .or(Some(down));
                    publish.write(smooth);
                }
                std::thread::sleep(POLL_EVERY);
            }
        };
        crate::engine::spawn("accelerometer", poll);
        Self {
            down,
            _wanted: wanted,
        }
    }

    /// The unit vector of gravity, with x to the right, y to the far edge and z out of the screen or
    /// keyboard. Nothing if there is no sensor, or no reading yet.
    pub fn down(&mut self) -> Option<Vec3> {
        *self.down.read()
    }
}

struct Sensor {
    raw: [PathBuf; 3],
    offset: Vec3,
    scale: Vec3,
    /// From the chip's axes to the device's.
    mount: Mat3,
}

impl Sensor {
    fn find(devices: &Path) -> Option<Self> {
        let folders = devices.read_dir().ok()?.flatten().map(|entry| entry.path());
        let in_base = |folder: &Path| {
            fs::read_to_string(folder.join("label")).is_ok_and(|label| label.contains("base"))
        };
        let folder = folders
            .filter(|folder| folder.join("in_accel_z_raw").exists())
            .min_by_key(|folder| (!in_base(folder), folder.clone()))?;
        let per_axis = |name: &str, usual: f32| {
            let own = |axis| number(&folder.join(format!("in_accel_{axis}_{name}")));
            let shared = number(&folder.join(format!("in_accel_{name}")));
            Vec3::from(AXES.map(|axis| own(axis).or(shared).unwrap_or(usual)))
        };
        let matrices = ["in_accel_mount_matrix", "in_mount_matrix", "mount_matrix"];
        Some(Self {
            raw: AXES.map(|axis| folder.join(format!("in_accel_{axis}_raw"))),
            offset: per_axis("offset", 0.0),
            scale: per_axis("scale", 1.0),
            mount: matrices
                .iter()
                .find_map(|name| matrix(&folder.join(name)))
                .unwrap_or(Mat3::IDENTITY),
        })
    }

    fn down(&self) -> Option<Vec3> {
        let [x, y, z] = self.raw.each_ref().map(|file| number(file));
        // A sensor at rest feels the table's push, which is up.
        (self.mount * -((Vec3::new(x?, y?, z?) + self.offset) * self.scale)).try_normalize()
    }
}

fn number(file: &Path) -> Option<f32> {
    fs::read_to_string(file).ok()?.trim().parse().ok()
}

/// Reads rows such as `1, 0, 0; 0, 1, 0; 0, 0, 1`.
fn matrix(file: &Path) -> Option<Mat3> {
    let text = fs::read_to_string(file).ok()?;
    let numbers: Option<Vec<f32>> = text
        .split([',', ';'])
        .map(|number| number.trim().parse().ok())
        .collect();
    Some(Mat3::from_cols_array(&numbers?.try_into().ok()?).transpose())
}
