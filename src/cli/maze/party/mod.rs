//! `velodon maze party`

mod announce;
mod console;

use std::net::IpAddr;
use std::path::PathBuf;

use crate::app::Route;
use crate::cli::Output;
use crate::cli::host_name::host_name;
use crate::cli::window_args::WindowArgs;
use crate::maze::party::{Options, Party, own_identity};
use crate::maze::physics::TICK_RATE;
use crate::maze::ring::{Command, Mode, ROUND_SECONDS, Settings};
use crate::net::Identity;
use crate::store::home::Home;
use crate::store::maze::PartyPack;
use announce::announce;

const MAX_ROUND_SECONDS: i64 = 60 * 60;

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on [default: this computer's Wi-Fi or Ethernet address]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// The port; 0 takes any free one [default: 8240, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Open no window. Rounds begin by themselves, and commands can be typed
    #[arg(long)]
    headless: bool,
    /// Begin with endless play instead of the lobby
    #[arg(long)]
    endless: bool,
    /// Everyone leans one board
    #[arg(long)]
    together: bool,
    /// workshop, temple, glacier, foundry, campaign, or a file or folder of levels [default: random mazes]
    #[arg(long, value_name = "LEVELS", conflicts_with = "seed")]
    pack: Option<PathBuf>,
    /// The length of a round
    #[arg(long, value_name = "N", default_value_t = ROUND_SECONDS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_ROUND_SECONDS))]
    round_seconds: u32,
    /// The same seed gives the same mazes [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A PEM certificate with its chain, instead of a self-signed one
    #[arg(long, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,
    /// The certificate's PEM private key
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// The name to put in the link, such as the one in the certificate [default: the address]
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    host_name: Option<String>,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let launch = (!args.headless).then(|| args.window.launch()).transpose()?;
    let mut party = Party::open(args.options()?)?;
    if args.together {
        party.command(Command::Mode(Mode::Together));
    }
    if args.endless {
        party.command(Command::StartEndless);
    }
    let Some(launch) = launch else {
        announce(party.notice(), output)?;
        return console::run(party, output);
    };
    // Only once there is a window, so that no link is printed for a party that ends at once.
    launch.run(move |cx| {
        if let Err(error) = announce(party.notice(), output) {
            cx.toasts.warn(format!("Cannot print the link: {error}"));
        }
        Route::Party(party)
    })
}

impl Args {
    fn options(&self) -> anyhow::Result<Options> {
        let identity = match self.cert.clone().zip(self.key.clone()) {
            Some((certificate, key)) => Identity::Given { certificate, key },
            None => own_identity(&Home::locate()?.data),
        };
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let mut options = Options::new(identity, seed);
        if let Some(pack) = &self.pack {
            options.course = PartyPack::named(pack).course()?.into();
        }
        (options.listen.bind, options.listen.port) = (self.bind, self.port);
        options.listen.host_name.clone_from(&self.host_name);
        options.settings = Settings {
            round_ticks: self.round_seconds * TICK_RATE,
            unattended: self.headless,
        };
        Ok(options)
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }

    #[test]
    fn a_round_lasts_as_long_as_was_asked() {
        let line = Line::parse_from("party --round-seconds 2 --cert c --key k".split(' '));
        assert_eq!(line.args.options().unwrap().settings.round_ticks, 480);
    }
}
