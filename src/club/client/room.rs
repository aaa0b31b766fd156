//! A room, as a screen uses it.

use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;

use super::clock::ServerClock;
use super::own_presses::Sent;
use super::room_events::{self, RoomEvent, Status};
use super::room_thread::{self, Channels, Command, News, Plan};
use crate::club::link::Link;
use crate::club::protocol::limits::MAX_PLAYERS;
use crate::club::protocol::{
    Action, Destination, LaneStatus, MemberId, PressLog, Presses, Readiness, Role, RoomState,
};
use crate::club::server::ServerOptions;
use crate::engine::time::SongTime;
use crate::net::Invitation;
use crate::store::home::Home;
use crate::store::songs::Loaded;
use crate::taiko::input::InputFrame;
use crate::taiko::play::Play;
use crate::taiko::rules::Rules;

/// One stay in one room. No method waits: a thread does the work, and [`poll`](Self::poll) takes
/// its news. Dropping it leaves the room, and ends one that it hosts.
pub struct RoomClient {
    commands: UnboundedSender<Command>,
    news: Receiver<News>,
    _dropped: oneshot::Sender<()>,
    thread: JoinHandle<()>,
    status: Status,
    me: Option<MemberId>,
    invitation: Option<Invitation>,
    state: Option<Box<RoomState>>,
    began: Instant,
    clock: ServerClock,
    lanes: Lanes,
    sent: Sent,
    song_progress: Option<f32>,
    is_announced: bool,
}

/// The presses of one round: each lane's log, and how much of it the screen has taken.
#[derive(Default)]
struct Lanes {
    round: u32,
    logs: [(PressLog, usize); MAX_PLAYERS],
}

impl Lanes {
    fn begin(&mut self, round: u32) {
        if round > self.round {
            let logs = Default::default();
            *self = Self { round, logs };
        }
    }

    fn add(&mut self, lane: u8, presses: Presses) {
        self.begin(presses.round);
        if let Some((log, _)) = self.logs.get_mut(usize::from(lane))
            && presses.round == self.round
        {
            // A server that sends a stretch out of turn only stalls that lane.
            _ = log.add(presses);
        }
    }
}

/// A stay that is ending.
pub struct Leaving(JoinHandle<()>);

impl Leaving {
    /// Waits until the others have been told, which is less than two seconds. For when the program
    /// ends.
    pub fn wait(self) {
        _ = self.0.join();
    }
}

impl RoomClient {
    /// Starts a server inside the game, and enters its room as the host.
    pub fn host(home: &Home, player: &str, options: ServerOptions) -> Self {
        Self::start(home, player, Plan::Host(options))
    }

    /// Enters a room on another's server. In a club, `player` becomes a member.
    pub fn enter(home: &Home, player: &str, link: Link, room: Destination, role: Role) -> Self {
        Self::start(home, player, Plan::Enter(link, room, role))
    }

    fn start(home: &Home, player: &str, plan: Plan) -> Self {
        let (commands, inbox) = unbounded_channel();
        let ((sender, news), (on_drop, dropped)) = (mpsc::channel(), oneshot::channel());
        let (home, player, began) = (home.clone(), player.to_owned(), Instant::now());
        let channels = Channels {
            commands: inbox,
            news: sender,
            dropped,
            began,
        };
        let run = move || room_thread::run(home, &player, plan, channels);
        Self {
            commands,
            news,
            _dropped: on_drop,
            thread: crate::engine::spawn("room", run),
            status: Status::Connecting,
            me: None,
            invitation: None,
            state: None,
            began,
            clock: ServerClock::default(),
            lanes: Lanes::default(),
            sent: Sent::nothing(0),
            song_progress: None,
            is_announced: false,
        }
    }

    /// Takes in all that has come. Call it once a frame, also during a song.
    pub fn poll(&mut self) -> Vec<RoomEvent> {
        let mut events = Vec::new();
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Status(status) => self.status = status,
                News::Entered(me, link) => {
                    self.me = Some(me);
                    if self.invitation.is_none() && !link.secret.is_empty() {
                        self.invitation = Some(Invitation::new(link.to_string()));
                    }
                }
                News::State(state) => {
                    room_events::between(self.state.as_deref(), &state, &mut events);
                    (self.lanes).begin(state.round.as_ref().map_or(0, |round| round.number));
                    self.state = Some(state);
                }
                News::Presses(lane, presses) => self.lanes.add(lane, presses),
                News::Clock(clock) => self.clock = clock,
                News::SongProgress(share) => self.song_progress = share,
                News::Announced(is_announced) => self.is_announced = is_announced,
                News::Event(event) => events.push(event),
            }
        }
        events
    }

    /// How the connection stands.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The room, once the player has been inside.
    pub fn state(&self) -> Option<&RoomState> {
        self.state.as_deref()
    }

    /// The player's id, once they have been inside.
    pub fn me(&self) -> Option<MemberId> {
        self.me
    }

    /// The link to the room or its club, with its QR code. A guest who was let in has none.
    pub fn invitation(&self) -> Option<&Invitation> {
        self.invitation.as_ref()
    }

    /// The time to the server and back.
    pub fn round_trip_ms(&self) -> Option<f64> {
        self.clock.round_trip_ms()
    }

    /// Does something in the room. A refusal comes as [`RoomEvent::Failed`].
    pub fn act(&self, action: Action) {
        self.command(Command::Act(Box::new(action)));
    }

    /// Says how far the player is with the present pick. Random gets a fresh seed.
    pub fn set_readiness(&self, mut readiness: Readiness) {
        if let Readiness::Ready(mods) = &mut readiness {
            *mods = mods.seeded(fastrand::i32(0..));
        }
        if let Some(pick) = self.state().and_then(|state| state.pick.as_ref()) {
            let pick = pick.number;
            self.act(Action::SetReadiness { pick, readiness });
        }
    }

    /// Picks the next song, at a `rate` from 0.5 to 2, and offers it to those who lack it.
    pub fn pick(&self, chart: Loaded, rules: Rules, rate: f64) {
        self.pick_among(chart, Vec::new(), rules, rate);
    }

    /// The same, but each player may choose one of the song's `others` instead. Those that have
    /// other audio, or are past the limits, are left out.
    pub fn pick_among(&self, chart: Loaded, others: Vec<Loaded>, rules: Rules, rate: f64) {
        self.command(Command::Pick(Box::new(chart), others, rules, rate));
    }

    /// Chooses the player's own among the present pick's difficulties.
    pub fn set_difficulty(&self, index: u8) {
        if let Some(pick) = self.state().and_then(|state| state.pick.as_ref()) {
            let pick = pick.number;
            self.act(Action::SetDifficulty { pick, index });
        }
    }

    /// Gets the picked song from its picker. Call it only when the player has agreed. It ends in
    /// [`RoomEvent::SongArrived`] or [`RoomEvent::Failed`], unless another song is picked first.
    pub fn fetch_song(&self) {
        self.command(Command::FetchSong);
    }

    /// Stops that.
    pub fn cancel_fetch(&self) {
        self.command(Command::CancelFetch);
    }

    /// From 0 to 1, while a song is fetched.
    pub fn song_progress(&self) -> Option<f32> {
        self.song_progress
    }

    /// Shows a hosted room on the local network and lets guests knock, or stops that.
    pub fn announce(&self, announces: bool) {
        self.command(Command::Announce(announces));
    }

    /// Whether the room is shown on the local network.
    pub fn is_announced(&self) -> bool {
        self.is_announced
    }

    /// When everyone starts the latest round, on this computer's clock. It is in the past for one
    /// who came late.
    pub fn starts_at(&self) -> Option<Instant> {
        let own_ms = (self.clock).own_ms(self.state()?.round.as_ref()?.starts_at_ms)?;
        let distance = Duration::try_from_secs_f64(own_ms.abs() / 1000.0).ok()?;
        match own_ms >= 0.0 {
            true => self.began.checked_add(distance),
            false => self.began.checked_sub(distance),
        }
    }

    /// The index of the player's own lane in the latest round.
    pub fn own_lane(&self) -> Option<usize> {
        let lanes = &self.state()?.round.as_ref()?.lanes;
        lanes.iter().position(|lane| Some(lane.player) == self.me)
    }

    /// Sends what is new in the player's own `play`. Call it once a frame.
    pub fn send_play(&mut self, play: &Play) {
        self.send_log(play.log(), play.now());
    }

    /// Sends the rest of `play`, which has ended.
    pub fn finish_play(&mut self, play: &Play) {
        self.send_log(play.log(), SongTime::MAX);
    }

    fn send_log(&mut self, log: &[InputFrame], now: SongTime) {
        if self.sent.round != self.lanes.round {
            self.sent = Sent::nothing(self.lanes.round);
        }
        if let Some(presses) = self.sent.next(log, now) {
            if let Some(lane) = self.own_lane() {
                self.lanes.add(lane as u8, presses.clone());
            }
            self.command(Command::Presses(presses));
        }
    }

    /// What has come of another's `lane` since the last call, and the time up to which all of it
    /// has: the arguments of [`Player::receive`](crate::playback::Player::receive).
    pub fn take_presses(&mut self, lane: usize) -> (Vec<InputFrame>, SongTime) {
        let round = self.state().and_then(|state| state.round.as_ref());
        let status = round.and_then(|round| Some(round.lanes.get(lane)?.status));
        let Some((log, taken)) = self.lanes.logs.get_mut(lane) else {
            return (Vec::new(), SongTime::MIN);
        };
        let frames = log.frames(std::mem::replace(taken, log.changes().len()));
        match status {
            Some(LaneStatus::Left) => (frames, SongTime::MAX),
            _ => (frames, log.known_until()),
        }
    }

    /// Has [`take_presses`](Self::take_presses) start again, for a new view of the round.
    pub fn rewind_presses(&mut self) {
        (self.lanes.logs.iter_mut()).for_each(|(_, taken)| *taken = 0);
    }

    /// All that is known of `lane` in the latest round, as for its results.
    pub fn presses(&self, lane: usize) -> Vec<InputFrame> {
        let log = self.lanes.logs.get(lane);
        log.map_or_else(Vec::new, |(log, _)| log.frames(0))
    }

    /// The same as dropping it, but the end can be waited for.
    pub fn leave(self) -> Leaving {
        let Self { thread, .. } = self;
        Leaving(thread)
    }

    fn command(&self, command: Command) {
        // The thread ends when the room closes, which the status says.
        _ = self.commands.send(command);
    }
}
