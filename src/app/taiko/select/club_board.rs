//! A joined club's board of the selected difficulty.

use super::command::{Command, Dialog, Intent};
use super::score_line::{self, ROW_HEIGHT, ScoreLine};
use crate::app::taiko::marks;
use crate::app::taiko::scores::words;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Latest};
use crate::club::client::Visit;
use crate::club::protocol::Entry;
use crate::club::{ClubError, Link};
use crate::engine::input::KeyCode;
use crate::store::songs::Loaded;
use crate::taiko::rules::{Mods, Rules};

const DIALOG: Vec2 = vec2(820.0, 530.0);

#[derive(Clone, PartialEq)]
struct Query {
    club: Link,
    md5: String,
    rules: Rules,
    mods: Option<Mods>,
}

#[derive(Default)]
pub struct ClubBoard {
    /// Its place among the joined clubs.
    club: usize,
    only_mods: Option<Mods>,
    /// The mods on the whole board, which the filter offers.
    seen_mods: Vec<Mods>,
    /// Asks again when a club has taken a play.
    asking: Latest<(Query, u64), Result<Vec<Entry>, ClubError>>,
    query: Option<Query>,
    answer: Option<Result<Vec<Entry>, ClubError>>,
    /// The entry about which the player is asked.
    chosen: Option<Entry>,
}

impl ClubBoard {
    /// Call once a frame, with the selected difficulty once it is read.
    pub fn follow(&mut self, cx: &Context, selected: Option<&Loaded>) {
        let joined = cx.clubs.joined();
        self.club = self.club.min(joined.len().saturating_sub(1));
        let query = joined
            .get(self.club)
            .zip(selected)
            .map(|(club, loaded)| Query {
                club: club.link.clone(),
                md5: loaded.chart.info.md5.clone(),
                rules: cx.settings.play.rules.for_format(loaded.chart.info.format),
                mods: self.only_mods,
            });
        if self.query != query {
            (self.query, self.answer, self.chosen) = (query.clone(), None, None);
            self.asking.forget();
        }
        let (Some(query), Some(loaded)) = (query, selected.cloned()) else {
            return;
        };
        let home = cx.home.clone();
        let ask = move |(query, _): (Query, u64)| {
            Visit::reading(&home, &query.club)?.board(&loaded, query.rules, query.mods)
        };
        if let Some(answer) = self.asking.follow(&(query, cx.clubs.accepted()), ask) {
            if let (Ok(entries), None) = (&answer, self.only_mods) {
                let mods = entries.iter().map(|entry| entry.summary.mods.unseeded());
                self.seen_mods = mods.collect();
            }
            self.answer = Some(answer);
        }
    }

    /// Has the board read again.
    pub fn refresh(&mut self) {
        self.asking.forget();
    }

    fn entries(&self) -> &[Entry] {
        match &self.answer {
            Some(Ok(entries)) => entries,
            _ => &[],
        }
    }

    /// Takes as much of `room` as it needs.
    pub fn show_panel(&mut self, cx: &mut Context, room: Rect) -> Option<Command> {
        let name = &cx.clubs.joined().get(self.club)?.name;
        let words = self.only_mods.map_or("Shift+F7".into(), mods_name);
        let button = Some(("Club board", &*words));
        let (list, opens) = score_line::panel(&mut cx.ui, room, name, self.entries().len(), button);
        let chooses = self.rows(cx, list, "club panel");
        (opens || chooses).then_some(Command::Open(Dialog::ClubBoard))
    }

    pub fn show_dialog(&mut self, cx: &mut Context) -> Option<Command> {
        let count = cx.clubs.joined().len();
        let Some(name) = cx
            .clubs
            .joined()
            .get(self.club)
            .map(|club| club.name.clone())
        else {
            (cx.toasts).tell("You are in no club. Join one under Rooms on the home screen.");
            return Some(Command::CloseDialog);
        };
        let room = cx.ui.dialog("Club board", DIALOG);
        let Some(room) = room.filter(|_| !cx.ui.take_key(KeyCode::F7)) else {
            self.chosen = None;
            return Some(Command::CloseDialog);
        };
        let [list, buttons] = room.rows([FILL, fixed(ROW)]);
        self.rows(cx, list.padded(0.0, 3.0), "club dialog");
        let [club, mods, done] = buttons.columns([FILL, FILL, fixed(130.0)]);
        let new = cx.ui.choice(club, "Club", self.club, count, &name);
        self.club = new.unwrap_or(self.club);
        self.filter(cx, mods);
        let is_done = cx.ui.primary_button(done, "Done");
        (self.ask_about_chosen(&mut cx.ui)).or(is_done.then_some(Command::CloseDialog))
    }

    /// Returns whether one was chosen.
    fn rows(&mut self, cx: &mut Context, room: Rect, key: &str) -> bool {
        let note = match &self.answer {
            None => "Asking the club…".into(),
            Some(Err(error)) if error.may_pass() => "The club is away.".into(),
            Some(Err(error)) => format!("No board: {error}"),
            Some(Ok(entries)) if entries.is_empty() => "No plays here yet.".into(),
            Some(Ok(_)) => String::new(),
        };
        cx.ui.paragraph(room, CENTRE, &note, SMALL);
        let (entries, mut chosen) = (self.entries(), None);
        let row = |cx: &mut Context, index: usize, rect| {
            let (entry, rank) = (&entries[index], index + 1);
            if (cx.ui.row(rect, &format!("Club play {rank}"), Role::Button)).activated {
                chosen = Some(entry.clone());
            }
            let line = ScoreLine {
                summary: &entry.summary,
                mods: marks::mods(entry.summary.mods.unseeded()),
                who: format!("{rank}. {}", entry.player),
                when: words::age(entry.played_at),
            };
            line.draw(&mut cx.ui, &cx.art.skin, rect);
        };
        let md5 = self.query.as_ref().map(|query| &query.md5);
        ui::list(cx, (key, md5), room, entries.len(), ROW_HEIGHT, row);
        chosen.map(|entry| self.chosen = Some(entry)).is_some()
    }

    fn filter(&mut self, cx: &mut Context, rect: Rect) {
        let mut options = vec![None, Some(Mods::NONE)];
        let own = cx.settings.play.mods.unseeded();
        for mods in [own].iter().chain(&self.seen_mods).map(|&mods| Some(mods)) {
            if !options.contains(&mods) {
                options.push(mods);
            }
        }
        let chosen = options.iter().position(|option| *option == self.only_mods);
        let name = self.only_mods.map_or("Any".into(), mods_name);
        if let Some(new) = (cx.ui).choice(rect, "Mods", chosen.unwrap_or(0), options.len(), &name) {
            self.only_mods = options[new];
        }
    }

    fn ask_about_chosen(&mut self, ui: &mut Ui) -> Option<Command> {
        let (entry, club) = (self.chosen.as_ref()?, self.query.as_ref()?.club.clone());
        let figures = [
            ui::grouped(entry.summary.score),
            entry.summary.accuracy_text(),
        ];
        let text = ui::dotted(&[&entry.player, &figures[0], &figures[1]]);
        let answers = [("Watch", Some(false)), ("Race against it", Some(true))];
        let (races, id) = (ui.ask("This play", &text, &answers, None)?, entry.id);
        self.chosen = None;
        Some(Command::Start(match races? {
            true => Intent::RaceEntry(club, id),
            false => Intent::WatchEntry(club, id),
        }))
    }
}

fn mods_name(mods: Mods) -> String {
    match mods.is_empty() {
        true => "No mods".into(),
        false => marks::mods(mods),
    }
}
