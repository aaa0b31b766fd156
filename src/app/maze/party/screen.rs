//! Shows an open party, and carries out what the host chooses.

use std::path::Path;

use super::arena::Arena;
use super::buttons::{self, Choice, Dialog};
use super::locals::{self, Locals};
use super::setup::{self, Setup};
use super::team::TeamTable;
use super::{overlay, sidebar};
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Screen};
use crate::engine::files::has_extension;
use crate::engine::input::InputEvent;
use crate::maze::level::World;
use crate::maze::party::Party;
use crate::maze::ring::{Event, Mode, Phase};
use crate::maze::view::elements::sounds;
use crate::store::maze::EXTENSIONS;

/// The party closes with the screen.
pub struct PartyScreen {
    party: Party,
    arena: Arena,
    team: TeamTable,
    setup: Setup,
    locals: Locals,
    dialog: Option<Dialog>,
    /// The phase and the pause that the buttons were last drawn for.
    shown: (Phase, bool),
}

impl PartyScreen {
    pub fn new(party: Party) -> Self {
        Self {
            party,
            arena: Arena::default(),
            team: TeamTable::default(),
            setup: Setup::default(),
            locals: Locals::default(),
            dialog: None,
            shown: Default::default(),
        }
    }

    fn hear_events(&mut self, cx: &mut Context) {
        while let Some(event) = self.party.next_event() {
            self.arena.hear(event, cx.now);
            cx.play_sound(match event {
                Event::Joined(_) | Event::Began(Phase::Round) => sounds::CHECKPOINT,
                Event::Goal(..) | Event::TeamGoal | Event::Began(Phase::Standings) => sounds::GOAL,
                Event::Gift(..) => sounds::KEY,
                Event::Hole(_) | Event::TeamHole => sounds::FALL,
                Event::Out(_) => sounds::RAPTOR,
                _ => continue,
            });
        }
    }

    fn draw(&mut self, cx: &mut Context) -> Option<Choice> {
        let (frame, notice, course) = self.party.look();
        let ring = &frame.current.ring;
        let showing = (ring.phase, ring.paused);
        if std::mem::replace(&mut self.shown, showing) != showing {
            cx.ui.reset_focus();
        }
        let page = cx.ui.page("Maze party", "");
        let [side, floor] = page.columns_apart(PADDING, [fixed(300.0), FILL]);
        let (stage, world) = match ring.mode {
            Mode::Ring => {
                self.arena.draw(cx, floor, frame, notice, course);
                (floor, World::Workshop)
            }
            Mode::Together => {
                let table = self.team.draw(cx, floor, frame, notice, course);
                (table, course.level(ring.team.maze).world)
            }
        };
        cx.maze_music.keep_playing(world, &cx.settings);
        overlay::draw(cx, stage, ring, notice);
        let pressed = buttons::footer(cx, ring, notice);
        let address = sidebar::draw(cx, side, ring, notice);
        let corner = buttons::corner(&mut cx.ui, floor, ring);
        let answer = self
            .dialog
            .and_then(|dialog| dialog.show(&mut cx.ui, notice));
        answer
            .or(pressed)
            .or(corner)
            .or(address.map(Choice::Listen))
    }
}

impl Screen for PartyScreen {
    fn keeps_awake(&self) -> bool {
        true
    }

    fn title(&self) -> &str {
        match self.shown {
            _ if self.dialog == Some(Dialog::Players) => "Party players",
            _ if self.dialog == Some(Dialog::Setup) => setup::TITLE,
            (_, true) => "Party paused",
            (Phase::Lobby, _) => "Party lobby",
            (Phase::Standings, _) => "Party standings",
            _ => "Party",
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if !self.party.is_running() {
            return Next::Fail(anyhow::anyhow!("the party stopped by itself"));
        }
        self.hear_events(cx);
        self.setup.poll(cx, &mut self.party);
        let choice = self.draw(cx);
        if self.dialog == Some(Dialog::Setup) && !self.setup.show(cx, &mut self.party) {
            self.dialog = None;
        }
        match choice {
            None => {}
            Some(Choice::Game(command)) => self.party.command(command),
            Some(Choice::SeatArrows) => locals::seat_arrows(&self.party),
            Some(Choice::Remove(seat)) => self.party.remove(seat),
            Some(Choice::Listen(ip)) => self.party.listen_on(ip),
            Some(Choice::Show(dialog)) => self.dialog = dialog,
            Some(Choice::Close) => return Next::Back,
        }
        Next::Stay
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        let in_play = self.dialog.is_none();
        if self.locals.hear(cx, event, &mut self.party, in_play) {
            cx.ui.input.clear();
        }
    }

    /// New levels would end a round, so they are taken only between rounds.
    fn take_drop(&mut self, path: &Path) -> bool {
        let is_levels = path.is_dir() || has_extension(path, &EXTENSIONS);
        let takes = is_levels && self.shown.0.is_between_rounds();
        if takes {
            self.setup.read_file(path);
            self.dialog = Some(Dialog::Setup);
        }
        takes
    }

    fn drum_navigates(&self) -> bool {
        false
    }
}
