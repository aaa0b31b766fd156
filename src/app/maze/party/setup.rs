//! The host's choice of a mode and of levels.

use std::path::Path;

use crate::app::maze::editor::NO_OWN_LEVELS;
use crate::app::ui::{prelude::*, rows_height};
use crate::app::{Context, Task};
use crate::maze::level::World;
use crate::maze::party::Party;
use crate::maze::ring::{Command, Course, Mode};
use crate::store::maze::editing::own_levels;
use crate::store::maze::{Origin, PartyPack};

pub const TITLE: &str = "Change game";
const GENERATED: &str = "Random mazes";
const MODES: [(Mode, &str, &str); 2] = [
    (Mode::Ring, "Ring", "Each has a board. Most goals win."),
    (Mode::Together, "Together", "Everyone leans one board."),
];
const WIDTH: f32 = 640.0;
const CARD_HEIGHT: f32 = 74.0;
const LABEL_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct Setup {
    reading: Task<anyhow::Result<Course>>,
}

impl Setup {
    /// Starts reading a file or folder of levels.
    pub fn read_file(&mut self, path: &Path) {
        self.read(PartyPack::Levels(Origin::Path(path.into())));
    }

    fn read(&mut self, pack: PartyPack) {
        self.reading = Task::spawn(move || pack.course());
    }

    /// Hands the party the levels that have been read. Call once a frame.
    pub fn poll(&mut self, cx: &mut Context, party: &mut Party) {
        match self.reading.poll() {
            Some(Ok(course)) => party.change_course(course),
            Some(Err(error)) => cx.toasts.warn(error),
            None => {}
        }
    }

    /// Draws the dialog. Returns whether it stays open.
    pub fn show(&mut self, cx: &mut Context, party: &mut Party) -> bool {
        let (frame, _, course) = party.look();
        let mode = frame.current.ring.mode;
        let playing = course.title().unwrap_or(GENERATED).to_owned();
        let height = CARD_HEIGHT + LABEL_HEIGHT + 2.0 * GAP + rows_height(3);
        let Some(room) = cx.ui.dialog(TITLE, vec2(WIDTH, height)) else {
            return false;
        };
        let mut column = Column::new(room);
        let cards = column.take(CARD_HEIGHT);
        for (index, (offered, name, rule)) in MODES.into_iter().enumerate() {
            let card = cards.cell(index, MODES.len());
            if option(&mut cx.ui, card, name, offered == mode) {
                party.command(Command::Mode(offered));
            }
            let words = card.padded(PADDING, 10.0);
            cx.ui.label(words, TOP_LEFT, name, HEADING);
            cx.ui.label(words, BOTTOM_LEFT, rule, SMALL.color(PAPER));
        }
        let status = match self.reading.is_running() {
            true => "Reading the levels…".into(),
            false => format!("Levels: {playing}"),
        };
        (cx.ui).label(column.take(LABEL_HEIGHT), BOTTOM_LEFT, &status, BODY.bold());
        let worlds = World::ALL.map(|world| (world.name(), PartyPack::World(world)));
        let others = [
            (GENERATED, PartyPack::Generated(fastrand::u64(..))),
            ("Campaign", PartyPack::Levels(Origin::Campaign)),
            (
                "My levels",
                PartyPack::Levels(Origin::Path(own_levels(&cx.home))),
            ),
        ];
        for packs in [&worlds[..], &others[..]] {
            let row = column.row();
            for (index, (name, pack)) in packs.iter().enumerate() {
                let cell = row.cell(index, packs.len());
                if option(&mut cx.ui, cell, name, name.eq_ignore_ascii_case(&playing)) {
                    match pack {
                        PartyPack::Levels(own) if own.is_empty() => cx.toasts.tell(NO_OWN_LEVELS),
                        _ => self.read(pack.clone()),
                    }
                }
                cx.ui.label(cell, CENTRE, name, BODY.bold());
            }
        }
        let [note, done] = column.row().columns([FILL, fixed(120.0)]);
        let advice = match cx.window.takes_drops() {
            true => "For other levels, drop their file or folder on the window.",
            false => "For other levels, use velodon maze party --pack FILE.",
        };
        cx.ui.label(note, LEFT, advice, SMALL);
        !cx.ui.primary_button(done, "Done")
    }
}

/// The ground of one of several options. Returns whether it was pressed.
fn option(ui: &mut Ui, rect: Rect, name: &str, is_chosen: bool) -> bool {
    let response = ui.interact(rect, name, Role::Button);
    ui.plate(rect, response, if is_chosen { TEAL } else { RAISED });
    if is_chosen {
        ui.rounded_rect(rect.inset(3.0), RADIUS - 3.0, LIT);
    }
    response.activated
}
