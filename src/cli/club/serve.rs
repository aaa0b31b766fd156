//! `velodon club serve`

use std::net::IpAddr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use serde_json::json;

use crate::cli::host_name::host_name;
use crate::cli::{Output, signals};
use crate::club::server::{Server, ServerOptions};
use crate::store::home::Home;

const CHECK_EVERY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// The address to listen on [default: this computer's Wi-Fi or Ethernet address]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// The port; 0 takes any free one [default: the same as last time, at first 8241]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The name to put in the link, for members who come over the internet [default: the address]
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    host_name: Option<String>,
    /// What the club is called [default: the same as last time]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    allow_many_sockets();
    let (stop, stopped) = mpsc::channel();
    signals::stop_with(move || _ = stop.send(()));
    let options = ServerOptions {
        bind: args.bind,
        port: args.port,
        host_name: args.host_name,
        name: args.name,
        renews_invitation: false,
    };
    let server = Server::club(&Home::locate()?, options)?;
    let (url, listening) = (server.link().to_string(), server.endpoint().listening);
    output.print(&json!({ "url": url, "name": server.name() }), || {
        let reach = match listening.ip().is_loopback() {
            true => " Only this computer can reach that address.",
            false => "",
        };
        format!(
            "{url}\n\n\
             That is the invitation to {}. Paste it into the game, or open it in a browser.\n\
             Listening on {listening}.{reach} Ctrl+C stops the club.",
            server.name()
        )
    })?;
    while stopped.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
        anyhow::ensure!(server.is_running(), "the club's server has failed");
    }
    Ok(())
}

/// Many systems start a program with a limit of 1,024 open files or fewer, and let it raise that.
fn allow_many_sockets() {
    #[cfg(unix)]
    {
        /// The most that macOS takes.
        const WANTED: libc::rlim_t = 10_240;
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: both calls get a pointer to a live `rlimit`, and keep none.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 && limit.rlim_cur < WANTED {
                limit.rlim_cur = limit.rlim_max.min(WANTED);
                libc::setrlimit(libc::RLIMIT_NOFILE, &limit);
            }
        }
    }
}
