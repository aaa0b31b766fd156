//! A party with no window: events go to standard output, and commands come from standard input.

use std::io::{BufRead, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use anyhow::ensure;
use serde::Serialize;
use serde_json::{Value, json};

use super::announce::announce;
use crate::cli::Output;
use crate::engine::files::text::inert;
use crate::maze::party::{NETWORK_ADVICE, Party};
use crate::maze::ring::{Command, Event, Mode, Phase, Seat};
use crate::net::Invitation;

const POLL_EVERY: Duration = Duration::from_millis(50);
const MAX_COMMAND_BYTES: u64 = 256;
/// Lines waiting for a reader of standard output. The party does not wait for one.
const BACKLOG_LINES: usize = 1024;
const HELP: &str = "Commands: start, endless, pause, resume, finish, lobby, ring, together, skip, \
    status, remove NAME, quit";

type Printing = Box<dyn FnOnce() -> anyhow::Result<()> + Send>;

struct Console {
    party: Party,
    output: Output,
    printer: SyncSender<Printing>,
    announced: Arc<Invitation>,
    advised: bool,
}

#[derive(Serialize)]
struct Standing {
    place: usize,
    name: String,
    goals: u32,
    lives: u8,
    balls: u8,
    away: bool,
}

pub fn run(mut party: Party, output: Output) -> anyhow::Result<()> {
    let (typed, commands) = mpsc::sync_channel(1);
    let interrupted = typed.clone();
    crate::cli::signals::stop_with(move || drop(interrupted.send("quit".to_owned())));
    crate::engine::spawn("console input", move || read_commands(&typed));
    let (printer, lines) = mpsc::sync_channel::<Printing>(BACKLOG_LINES);
    let printing = crate::engine::spawn("console output", move || {
        lines.into_iter().try_for_each(|print| print())
    });
    let mut console = Console {
        announced: Arc::clone(&party.notice().invitation),
        party,
        output,
        printer,
        advised: false,
    };
    if !output.json {
        console.say(Value::Null, HELP.into());
    }
    loop {
        ensure!(console.party.is_running(), "the party stopped by itself");
        console.report();
        match commands.recv_timeout(POLL_EVERY).as_deref().map(str::trim) {
            Ok("quit") | Err(RecvTimeoutError::Disconnected) => break,
            Ok(command) => console.apply(command),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    drop(console);
    // Time for the last lines, but no waiting for a reader who has stopped reading.
    std::thread::sleep(POLL_EVERY);
    match printing.is_finished() {
        true => printing.join().unwrap_or(Ok(())),
        false => Ok(()),
    }
}

/// The end of the input ends only the commands: a party needs none.
fn read_commands(typed: &SyncSender<String>) {
    // SAFETY: ignoring a signal installs no handler. It makes a background job's read of its
    // terminal fail, which would otherwise stop the whole process.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGTTIN, libc::SIG_IGN);
    }
    let mut input = std::io::stdin().lock();
    loop {
        let mut line = Vec::new();
        let read = input
            .by_ref()
            .take(MAX_COMMAND_BYTES)
            .read_until(b'\n', &mut line);
        let line = String::from_utf8_lossy(&line).into_owned();
        if read.unwrap_or(0) == 0 || typed.send(line).is_err() {
            return;
        }
    }
}

impl Console {
    fn apply(&mut self, line: &str) {
        let command = match line.split_once(' ').unwrap_or((line, "")) {
            ("", _) => return,
            ("start", "") => Command::StartRound,
            ("endless", "") => Command::StartEndless,
            ("pause", "") => Command::Pause(true),
            ("resume", "") => Command::Pause(false),
            ("finish", "") => Command::Finish,
            ("lobby", "") => Command::Lobby,
            ("ring", "") => Command::Mode(Mode::Ring),
            ("together", "") => Command::Mode(Mode::Together),
            ("skip", "") => Command::Skip,
            ("status", "") => return self.report_standings("status"),
            ("remove", name) => return self.remove(name.trim()),
            _ => return eprintln!("{HELP}"),
        };
        self.party.command(command);
    }

    fn remove(&mut self, name: &str) {
        let mut members = self.party.notice().members.iter();
        let found = members.find(|member| member.name == name);
        match found.map(|member| member.seat) {
            Some(seat) => self.party.remove(seat),
            None => eprintln!("Nobody is called \"{}\"", inert(name)),
        }
    }

    fn report(&mut self) {
        while let Some(event) = self.party.next_event() {
            self.report_event(event);
        }
        let (notice, output) = (self.party.notice(), self.output);
        if notice.invitation != self.announced {
            self.announced = Arc::clone(&notice.invitation);
            let notice = notice.clone();
            self.print(Box::new(move || announce(&notice, output)));
        } else if !self.advised && notice.seems_blocked(Instant::now()) {
            self.advised = true;
            eprintln!("{NETWORK_ADVICE}");
        }
    }

    fn report_event(&mut self, event: Event) {
        let notice = self.party.notice();
        let name = |seat: Seat| notice.member(seat).map_or("Someone", |member| &member.name);
        let about = |seat, event, words: &str| {
            let text = format!("{} {words}", name(seat));
            (json!({ "event": event, "player": name(seat) }), text)
        };
        let (value, text) = match event {
            Event::Began(Phase::Standings) => return self.report_standings("standings"),
            Event::Began(phase) => (json!({ "event": phase }), format!("{phase:?}")),
            Event::Joined(seat) => about(seat, "joined", "joined"),
            Event::Left(seat) => about(seat, "left", "left"),
            Event::Away(seat) => about(seat, "away", "is away"),
            Event::Back(seat) => about(seat, "back", "is back"),
            Event::Hole(seat) => about(seat, "hole", "lost a life"),
            Event::Out(seat) => about(seat, "out", "is out"),
            Event::Goal(seat, _) => about(seat, "goal", "reached the goal"),
            Event::Gift(seat, from) => {
                let (mut value, text) =
                    about(seat, "ball", &format!("got a ball from {}", name(from)));
                value["from"] = json!(name(from));
                (value, text)
            }
            Event::TeamHole => (
                json!({ "event": "team_hole" }),
                "The team lost a life".into(),
            ),
            Event::TeamGoal => (
                json!({ "event": "team_goal" }),
                "The team cleared a level".into(),
            ),
            Event::Bump(..) | Event::TeamBump(_) => return,
        };
        self.say(value, text);
    }

    fn report_standings(&mut self, event: &str) {
        let (frame, notice, _) = self.party.look();
        let ring = &frame.current.ring;
        let ranked = ring
            .standings
            .iter()
            .map(|row| (row.place, row.seat, row.goals));
        let is_new = |seat: &Seat| ring.standings.iter().all(|row| row.seat != *seat);
        let newcomers = ring.players.iter().map(|player| player.seat).filter(is_new);
        let rows = ranked.chain(newcomers.map(|seat| (ring.standings.len() + 1, seat, 0)));
        let standings = rows.filter_map(|(place, seat, goals)| {
            let player = ring.player(seat);
            Some(Standing {
                place,
                name: notice.member(seat)?.name.clone(),
                goals,
                lives: player.map_or(0, |player| player.lives),
                balls: player.map_or(0, |player| player.balls),
                away: player.is_none_or(|player| player.away),
            })
        });
        let standings: Vec<_> = standings.collect();
        let value = json!({
            "event": event,
            "mode": ring.mode,
            "phase": ring.phase,
            "paused": ring.paused,
            "players": standings,
            "ticks": frame.counters.ticks,
            "ticks_lost": frame.counters.skipped,
        });
        let row = |row: Standing| [row.place.to_string(), row.name, row.goals.to_string()];
        let table = Output::table(["Place", "Player", "Goals"], standings.into_iter().map(row));
        self.say(value, table);
    }

    fn say(&self, value: Value, text: String) {
        let output = self.output;
        self.print(Box::new(move || output.print(&value, || text)));
    }

    fn print(&self, printing: Printing) {
        // See `BACKLOG_LINES`.
        let _ = self.printer.try_send(printing);
    }
}
