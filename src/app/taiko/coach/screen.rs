//! The list of weaknesses.

use super::{card, side};
use crate::app::taiko::drill_plan::DrillPlan;
use crate::app::taiko::pattern_picture;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen};
use crate::taiko::chart::Colour;
use crate::taiko::coach::{MIN_PLAYS, Report};

const SIDE_WIDTH: f32 = 270.0;
const PLAY: &str = "Play a song";
const SESSION: &str = "Drill for ten minutes";

/// Shows what the player always misses, and starts drills for it.
#[derive(Default)]
pub struct CoachScreen {
    /// The label of the main button, once there is one.
    main_button: &'static str,
}

impl CoachScreen {
    /// Gives the main button the focus when it first appears.
    fn lead_with(&mut self, ui: &mut Ui, label: &'static str) {
        if std::mem::replace(&mut self.main_button, label) != label {
            ui.focus_on(label);
        }
    }

    fn weaknesses(&mut self, ui: &mut Ui, room: Rect, report: &Report) -> Option<DrillPlan> {
        self.lead_with(ui, SESSION);
        let (mut plan, all) = (None, &report.weaknesses);
        ui::list(
            ui,
            "weaknesses",
            room,
            all.len(),
            card::HEIGHT,
            |ui, index, rect| {
                if card::show(ui, rect, &all[index]) {
                    plan = Some(DrillPlan::of_weakness(report, all[index].feature));
                }
            },
        );
        let [hint, button] = ui.footer().columns([FILL, fixed(SIDE_WIDTH)]);
        ui.label(
            hint.padded(PADDING, 0.0),
            RIGHT,
            "Choose a weakness to drill only that.",
            SMALL,
        );
        plan.or((ui.primary_button(button, SESSION)).then(|| DrillPlan::session(report)))
    }
}

/// A panel with a heading and a text. Returns the room above them, for a picture.
fn notice(ui: &mut Ui, room: Rect, heading: &str, text: &str) -> Rect {
    let middle = ui.panel(room).narrowed(520.0);
    let [_, picture, title, words, _] =
        middle.rows([FILL, fixed(64.0), fixed(44.0), fixed(104.0), FILL]);
    ui.label(title, CENTRE, heading, HEADING);
    ui.paragraph(words, TOP, text, BODY.color(MUTED));
    picture
}

/// A note for each play that it takes, coloured for those that there are.
fn nothing_yet(ui: &mut Ui, room: Rect, report: &Report) {
    let more = |count| format!("{} to go", ui::counted(count, "play"));
    let (heading, text) = match report.plays_needed() {
        0 => (
            "No weakness stands out".into(),
            "Your misses are spread as chance and the hard places would spread them. \
             Harder songs, or more plays, may show one.",
        ),
        count => (
            more(count),
            "The coach reads your replays for the patterns, rhythms and speeds that you always \
             miss, and cuts drills from your own songs. Plays imported from osu! count too.",
        ),
    };
    let picture = notice(ui, room, &heading, text);
    for (play, letter) in "ddkdkddkkd".chars().cycle().take(MIN_PLAYS).enumerate() {
        let centre = picture.cell(play, MIN_PLAYS).centre();
        let colour = if letter == 'd' {
            Colour::Don
        } else {
            Colour::Kat
        };
        match play < report.plays {
            true => pattern_picture::note(ui, centre, 19.0, colour, false),
            false => ui.disc(centre, 19.0, RAISED),
        }
    }
}

impl Screen for CoachScreen {
    fn title(&self) -> &str {
        "Coach"
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let hands = cx.settings.keys.hands();
        let findings = cx.coach.follow(&cx.scores, cx.library.catalogue(), hands);
        let (ui, progress) = (&mut cx.ui, cx.coach.progress());
        let page = ui.page("Coach", "");
        let is_current = |report: &Report| report.plays > 0 || progress.is_none();
        let Some(findings) = findings.filter(|findings| is_current(&findings.report)) else {
            let bar = notice(ui, page, "Reading your replays", "Each is read only once.");
            ui.progress_bar(bar.padded(0.0, 27.0), progress.unwrap_or(0.0));
            return Next::Stay.or_back(ui.back_pressed());
        };
        let (report, [main, beside]) = (
            &findings.report,
            page.columns_apart(PADDING, [FILL, fixed(SIDE_WIDTH)]),
        );
        side::draw(ui, beside, &findings);
        let next = if report.weaknesses.is_empty() {
            self.lead_with(ui, PLAY);
            nothing_yet(ui, main, report);
            let [_, drill, play] =
                (ui.footer()).columns([FILL, fixed(SIDE_WIDTH), fixed(SIDE_WIDTH)]);
            let has_misses = report.causes.iter().any(|&misses| misses > 0);
            let drills = (has_misses && ui.button(drill, SESSION))
                .then(|| Route::Drills(DrillPlan::session(report)));
            drills.or((ui.primary_button(play, PLAY)).then_some(Route::SongSelect(None)))
        } else {
            self.weaknesses(ui, main, report).map(Route::Drills)
        };
        next.map_or(Next::Stay, Next::push)
            .or_back(ui.back_pressed())
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.coach.rest();
    }

    fn uses_library(&self) -> bool {
        true
    }
}
