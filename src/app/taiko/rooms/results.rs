//! A round's results, as the server has judged them.

use super::words;
use crate::app::Context;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::taiko::versus::Lineup;
use crate::app::ui::prelude::*;
use crate::club::client::RoomClient;
use crate::club::protocol::{Lane, RoomState};
use crate::taiko::play::Play;
use crate::taiko::view::elements::sounds;
use crate::taiko::view::results::draw_background;
use crate::taiko::view::versus::Scoreboard;

/// The drum is ignored for this long, so that the last strokes of a play choose nothing.
const IGNORE_DRUM_MS: f64 = 1500.0;

/// A round that was played or watched here.
pub struct Seen {
    pub round: u32,
    pub lineup: Lineup,
    pub assets: SongAssets,
}

pub struct RoundResults {
    pub title: String,
    board: Scoreboard,
    standing: String,
    assets: SongAssets,
    opened_ms: f64,
}

impl RoundResults {
    /// Those of the round that was `seen`, once it is judged and as long as it is the latest.
    pub fn of(cx: &mut Context, room: &RoomClient, state: &RoomState, seen: &Seen) -> Option<Self> {
        let round = (state.round.as_ref()).filter(|round| round.number == seen.round)?;
        let result = (state.results.last()).filter(|result| result.number == seen.round)?;
        let placing = |lane: &Lane| result.placings.iter().find(|one| one.player == lane.player);
        let placings: Vec<_> = round.lanes.iter().map(placing).collect::<Option<_>>()?;
        let verdicts = (placings.iter())
            .map(|placing| (usize::from(placing.place), placing.summary.clone()))
            .collect();
        let (mut names, mut plays) = (Vec::new(), Vec::new());
        for (lane, entrant) in seen.lineup.entrants().iter().enumerate() {
            let mut play = Play::replaying(entrant.setup.prepared.clone(), &room.presses(lane));
            play.finish();
            plays.push(play);
            let has_left = placings.get(lane).is_some_and(|placing| placing.has_left);
            let note = if has_left { " (left)" } else { "" };
            names.push(format!("{}{note}", entrant.name));
        }
        let (criterion, original) = (seen.lineup.criterion, cx.settings.library.original_titles);
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let mut board = Scoreboard::new(&names, &plays, criterion, original);
        let headline = words::match_victory(state).unwrap_or(words::round_victory(result));
        let placings = words::placings(state.settings.goal, result);
        let title = format!("Room results: {headline}: {placings}");
        board.overrule(headline, verdicts);
        cx.play_sound(sounds::APPLAUSE);
        Some(Self {
            title,
            board,
            standing: words::standing(state),
            assets: seen.assets.clone(),
            opened_ms: cx.ui.clock_ms,
        })
    }

    /// Returns whether they stay.
    pub fn show(&self, cx: &mut Context) -> bool {
        let ui = &mut cx.ui;
        if ui.clock_ms - self.opened_ms < IGNORE_DRUM_MS {
            ui.input.ignore_drum();
        }
        draw_background(&mut ui.canvas, &cx.art.skin, self.assets.background());
        self.board.draw(&mut ui.canvas, &cx.art.skin);
        let [standing, next] = ui.bottom_line().columns([FILL, fixed(200.0)]);
        ui.label(standing, LEFT, &self.standing, HEADING.shadow());
        !(ui.primary_button(next, "Continue") | ui.escaped())
    }
}
