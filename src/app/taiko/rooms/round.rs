//! One round on the versus screen: its lanes, and the presses that go out and come in.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Context as _;

use super::song::Found;
use super::stay::Stay;
use super::words;
use crate::app::Context;
use crate::app::taiko::play::ending::SETTLE_MS;
use crate::app::taiko::setup::{Setup, bindings};
use crate::app::taiko::versus::request::{Link, VersusRequest};
use crate::app::taiko::versus::{Entrant, Lineup};
use crate::app::ui::prelude::*;
use crate::club::client::Status;
use crate::club::protocol::{Action as RoomAction, Lane, Round};
use crate::engine::sprite::TextStyle;
use crate::engine::time::SongTime;
use crate::playback::Player;
use crate::store::songs::Loaded;

/// The middle of the strip over the lanes, which names the song on its left.
const CAPTION: Vec2 = vec2(0.44, 36.0);

/// What plays `round`, with the player drumming in `own_lane` or else watching.
pub fn request(
    cx: &Context,
    stay: &Rc<RefCell<Stay>>,
    round: &Round,
    song: &Found,
    own_lane: Option<usize>,
) -> anyhow::Result<VersusRequest> {
    let chart_of = |lane: &Lane| {
        let found = song.difficulties.get(usize::from(lane.difficulty));
        found.context("a player has a difficulty that the song lacks")
    };
    let files = own_lane.map_or(Ok(&song.difficulties[0]), |own| chart_of(&round.lanes[own]))?;
    let entrant = |(index, lane): (usize, &Lane)| {
        // The difficulties may lie in several copies of the song, and one of them is played.
        let loaded = Loaded {
            chart: chart_of(lane)?.chart.clone(),
            ..files.clone()
        };
        let setup = Setup::new(loaded, round.pick.rules, lane.mods);
        anyhow::Ok(match Some(index) == own_lane {
            true => Entrant::local(setup, &lane.name, bindings(cx.settings.keys.quarters())),
            false => Entrant::streamed(setup, &lane.name),
        })
    };
    let entrants = round.lanes.iter().enumerate().map(entrant);
    let mut lineup = Lineup::new(entrants.collect::<anyhow::Result<_>>()?)?;

    let mut room = stay.borrow_mut();
    room.rewind_presses();
    let goal = room.state().map(|state| state.settings.goal);
    lineup.criterion = words::criterion(goal.unwrap_or_default());
    let start = (room
        .starts_at()
        .and_then(|start| on_frames_clock(cx, start)))
    .context("the room's clock cannot be read")?;
    let link = RoundLink {
        stay: stay.clone(),
        round: round.number,
        own_lane,
        is_drumming: own_lane.is_some(),
        start,
        caption: room.state().map(words::standing).unwrap_or_default(),
    };
    Ok(VersusRequest {
        assets: Some(song.assets.clone()),
        start: Some(start),
        link: Some(Box::new(link)),
        ..VersusRequest::new(lineup)
    })
}

/// Without a window, the frames have a time of their own.
fn on_frames_clock(cx: &Context, instant: Instant) -> Option<Instant> {
    let (real, frames) = (Instant::now(), cx.clock.now());
    let ahead = frames.checked_add(instant.saturating_duration_since(real))?;
    ahead.checked_sub(real.saturating_duration_since(instant))
}

struct RoundLink {
    stay: Rc<RefCell<Stay>>,
    round: u32,
    own_lane: Option<usize>,
    /// Whether the player has more presses to send.
    is_drumming: bool,
    start: Instant,
    caption: String,
}

impl RoundLink {
    /// Whether the room has not gone on to another round.
    fn is_latest(&self, stay: &Stay) -> bool {
        let latest = stay.state().and_then(|state| state.round.as_ref());
        latest.is_some_and(|round| round.number == self.round)
    }
}

impl Link for RoundLink {
    fn exchange(&mut self, players: &mut [Player]) -> anyhow::Result<()> {
        let stay = &mut *self.stay.borrow_mut();
        let is_latest = self.is_latest(stay);
        let has_closed = matches!(stay.status(), Status::Closed(_));
        for (lane, player) in players.iter_mut().enumerate() {
            if Some(lane) != self.own_lane {
                if is_latest {
                    let (frames, known_until) = stay.take_presses(lane);
                    player.receive(&frames, known_until);
                }
                if has_closed || !is_latest {
                    player.receive(&[], SongTime::MAX);
                }
            } else if self.is_drumming && is_latest {
                let play = player.play();
                let settle_ms = SETTLE_MS * play.prepared().mods().rate();
                self.is_drumming = play
                    .finished()
                    .is_none_or(|end| play.now() - end < settle_ms);
                match self.is_drumming {
                    true => stay.send_play(play),
                    false => stay.finish_play(play),
                }
            }
        }
        Ok(())
    }

    fn show(&mut self, cx: &mut Context) {
        let stay = &mut *self.stay.borrow_mut();
        stay.follow(cx, true);
        let wait = self.start.saturating_duration_since(cx.now).as_secs_f64();
        let room = (cx.ui.screen).align(TOP, vec2(cx.ui.screen.width() * CAPTION.x, CAPTION.y));
        let room = room.moved(vec2(0.15 * cx.ui.screen.width(), 0.0));
        let mut write = |text: &str, color| {
            _ = (cx.ui).label(room, CENTRE, text, TextStyle::new(17.0).bold().color(color))
        };
        match stay.status() {
            Status::Closed(reason) => write(&format!("The room has closed: {reason}"), RED),
            Status::Returning => write("The connection has dropped. Returning…", AMBER),
            _ if wait > 0.0 => write(&format!("Starting in {}", wait.ceil()), AMBER),
            _ => write(&self.caption, PAPER),
        }
    }

    fn end(&mut self, players: &[Player]) {
        let stay = &mut *self.stay.borrow_mut();
        if !std::mem::take(&mut self.is_drumming) || !self.is_latest(stay) {
            return;
        }
        let own = self.own_lane.and_then(|lane| players.get(lane));
        match own
            .map(Player::play)
            .filter(|play| play.finished().is_some())
        {
            Some(play) => stay.finish_play(play),
            None => stay.act(RoomAction::GiveUp(self.round)),
        }
    }

    fn has_own_results(&self) -> bool {
        true
    }
}
