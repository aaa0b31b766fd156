//! How long skins take to load, and how soon a saved image or atlas is on screen in the workshop.
//!
//! `cargo bench --bench skin -- [--skin SKIN] [--rounds N] [--no-window] [--atlas-only]`. The
//! parts with a window need Linux and Xvfb.

mod load;
#[cfg(unix)]
mod reload;
mod sheet;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::path::PathBuf;
use std::time::Duration;

use clap::Parser;
use velodon::bundled;

#[derive(Parser)]
struct Options {
    /// The skin to measure
    #[arg(long, default_value = "default")]
    skin: PathBuf,
    /// How often to repeat each measurement
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Measure nothing that needs a window
    #[arg(long)]
    no_window: bool,
    /// Measure only the saving of an atlas
    #[arg(long)]
    atlas_only: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The median and the largest, in milliseconds.
fn median_and_max(mut times: Vec<Duration>) -> (f64, f64) {
    times.sort();
    let ms = |index: usize| times[index].as_secs_f64() * 1000.0;
    (ms(times.len() / 2), ms(times.len() - 1))
}

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let skin = bundled::open_skin(&options.skin)?;
    if !options.atlas_only {
        println!("{skin}");
        load::run(&options.skin, options.rounds)?;
    }
    sheet::run(options.rounds)?;
    #[cfg(unix)]
    if !options.no_window {
        reload::run_with_atlas(options.rounds)?;
        if !options.atlas_only {
            reload::run(&skin, options.rounds)?;
        }
    }
    Ok(())
}
