//! Velodon's side of the race against other engines, which `benches/peers/run` holds.
//!
//! ```text
//! race record FOLDER                              writes the workloads
//! race draw RECORDING cpu|frame WAY SECONDS       draws one
//! race roll COURSE                                steps one
//! race play CHART FROM_MS paced|back-to-back      times the frames of a taiko play
//! ```

#[cfg(target_os = "linux")]
mod ours {
    pub mod draw;
    pub mod play;
    pub mod record;
    pub mod roll;
    pub mod sprites;
}

#[cfg(target_os = "linux")]
#[path = "../peers/src/lib.rs"]
#[allow(dead_code, reason = "some of it is only for the peers")]
mod shared;

#[cfg(target_os = "linux")]
fn main() -> anyhow::Result<()> {
    use ours::{draw, play, record, roll};

    let words = std::env::args().skip(1);
    let arguments = Vec::from_iter(words.filter(|word| word != "--bench"));
    match &arguments[..] {
        [command, folder] if command == "record" => {
            record::drawing(folder.as_ref())?;
            roll::record(folder.as_ref())
        }
        [command, course] if command == "roll" => roll::run(course.as_ref()),
        [command, chart, from_ms, pace] if command == "play" => {
            play::run(chart.as_ref(), from_ms.parse()?, pace == "paced")
        }
        [command, rest @ ..] if command == "draw" => draw::run(shared::trial::Trial::new(rest)),
        _ => anyhow::bail!("benches/peers/run starts this program"),
    }
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("the race needs Linux");
}
