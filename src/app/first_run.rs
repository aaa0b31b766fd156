//! The questions of the first run: four keys, songs, timing and the tutorial.

use super::browser::{Browser, Wanted};
use super::calibrate::CalibrationScreen;
use super::home::Tutorial;
use super::ui::theme::{
    AMBER, BODY, HEADING, LIT, MUTED, NIGHT, PAPER, RAISED, RED, ROW, SMALL, TEAL, TITLE,
};
use super::ui::{self, Action, Column, Focus};
use super::{Context, Next, Screen, Task, menu_art, opening, problems};
use crate::engine::input::{Button, Input, InputEvent, KeyCode, MouseButton};
use crate::engine::sprite::{Color, Image, Rect, Sprite, Vec2, origin, vec2};
use crate::store::osu_install::OsuInstall;
use crate::store::settings::Binding;
use crate::taiko::view::elements::{MASCOT_KIAI, sounds};

const PANEL_SIZE: Vec2 = vec2(820.0, 540.0);
const QUARTERS: [(&str, Color); 4] = [
    ("left rim", TEAL),
    ("left centre", RED),
    ("right centre", RED),
    ("right rim", TEAL),
];
const MOST_INSTALLS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Keys,
    Songs,
    Timing,
    Ready,
}

const STEPS: [Step; 4] = [Step::Keys, Step::Songs, Step::Timing, Step::Ready];

/// Four short pages, each of which can be skipped.
pub struct FirstRun {
    step: Step,
    /// The buttons pressed so far on the first page, from the left.
    pressed: Vec<Button>,
    finding_installs: Task<Vec<OsuInstall>>,
    installs: Vec<OsuInstall>,
    tutorial: Tutorial,
}

impl FirstRun {
    /// Starts looking for an installed osu!.
    pub fn new() -> Self {
        Self {
            step: Step::Keys,
            pressed: Vec::new(),
            finding_installs: Task::spawn(OsuInstall::find_all),
            installs: Vec::new(),
            tutorial: Tutorial::default(),
        }
    }

    fn asks_for_keys(&self) -> bool {
        self.step == Step::Keys && self.pressed.len() < QUARTERS.len()
    }

    fn keys(&mut self, cx: &mut Context, mut column: Column) {
        let asked = QUARTERS.get(self.pressed.len());
        let prompt = asked.map_or(
            "That is your drum. Strike the centre to go on.".into(),
            |(name, _)| format!("Press the key or drum pad for the {name}."),
        );
        intro(cx, &mut column, "Choose your four keys", &prompt);
        let room = column.take(270.0);
        drum(
            cx,
            room.point(vec2(0.5, 0.31)),
            asked.map(|_| self.pressed.len()),
        );
        let keys = Rect::around(room.point(vec2(0.5, 0.86)), vec2(600.0, ROW));
        for (index, (name, color)) in QUARTERS.into_iter().enumerate() {
            let cell = ui::cell(keys, index, QUARTERS.len());
            let current = cx.settings.keys.quarters()[index]
                .first()
                .map(|binding| binding.0);
            let button = self.pressed.get(index).copied().or(current);
            let text = button
                .map(|button| Binding(button).to_string())
                .unwrap_or_default();
            cx.canvas.rounded_rect(
                cell.inset(-2.5),
                12.5,
                if index == self.pressed.len() {
                    AMBER
                } else {
                    color.alpha(0.7)
                },
            );
            cx.canvas.rounded_rect(
                cell,
                10.0,
                if index < self.pressed.len() {
                    LIT
                } else {
                    NIGHT
                },
            );
            let style = HEADING.color(if index < self.pressed.len() {
                PAPER
            } else {
                MUTED
            });
            cx.canvas.text(
                &text,
                cell.centre(),
                style.origin(origin::CENTRE).fit(cell.width() - 8.0),
            );
            cx.canvas.text(
                name,
                cell.point(origin::BOTTOM) + vec2(0.0, 16.0),
                SMALL.origin(origin::CENTRE),
            );
        }
    }

    fn songs(&mut self, cx: &mut Context, mut column: Column) -> Next {
        intro(
            cx,
            &mut column,
            "Bring your songs",
            "osu! maps and TJA charts are played from where they are, and never changed.",
        );
        for install in self.installs.iter().take(MOST_INSTALLS) {
            let is_used = cx.settings.library.folders.contains(&install.songs);
            let label = format!(
                "Use the songs and skins of osu! in {}",
                install.songs.parent().unwrap_or(&install.songs).display()
            );
            match ui::toggle(cx, column.row(), &label, is_used) {
                Some(true) => {
                    opening::add_songs(cx, &install.songs);
                    install
                        .skins
                        .iter()
                        .for_each(|skins| opening::add_skins(cx, skins));
                }
                Some(false) => cx.settings.change(|settings| {
                    settings
                        .library
                        .folders
                        .retain(|folder| *folder != install.songs);
                    settings
                        .library
                        .skin_folders
                        .retain(|folder| Some(folder) != install.skins.as_ref());
                }),
                None => {}
            }
        }
        let browses = ui::button(cx, column.row(), "Add a folder of songs…");
        let songs = ui::grouped(cx.library.catalogue().songs().len() as u64);
        let status = problems::scan_status(cx).unwrap_or(format!("{songs} songs in your library"));
        cx.canvas.text(
            &status,
            column.take(64.0).centre(),
            HEADING.color(AMBER).origin(origin::CENTRE),
        );
        let tip = "You can also drop a folder or an .osz on the window, at any time.";
        cx.canvas.text(
            tip,
            column.take(24.0).centre(),
            BODY.color(MUTED).origin(origin::CENTRE),
        );
        if browses {
            Next::push(Browser::new(Wanted::Songs))
        } else {
            Next::Stay
        }
    }

    fn timing(cx: &mut Context, mut column: Column) -> Next {
        let text = "Speakers and screens run a little late. Tap along for a minute to measure it.";
        intro(cx, &mut column, "Line up sound and picture", text);
        illustrate(
            cx,
            column.take(200.0),
            cx.art.skin.image(menu_art::ICON_TAIKO),
        );
        if ui::button(cx, column.row(), "Calibrate now") {
            Next::push(CalibrationScreen::new(cx))
        } else {
            Next::Stay
        }
    }

    fn ready(&mut self, cx: &mut Context, mut column: Column) {
        intro(
            cx,
            &mut column,
            "All set",
            "New to taiko? The tutorial teaches you the notes as you play.",
        );
        illustrate(
            cx,
            column.take(200.0),
            cx.art
                .skin
                .frame(MASCOT_KIAI, (cx.clock_ms / 400.0) as usize),
        );
        if ui::button(cx, column.row(), "Play the tutorial") {
            self.tutorial.ask();
        }
    }

    /// The main button comes first in the focus order, so Enter always goes on.
    fn buttons(&mut self, cx: &mut Context, line: Rect) -> i32 {
        for (index, step) in STEPS.into_iter().enumerate() {
            let centre = line.centre() + vec2(22.0 * (index as f32 - 1.5), 0.0);
            cx.canvas
                .disc(centre, 6.0, if step == self.step { AMBER } else { RAISED });
        }
        let label = match self.step {
            Step::Keys if self.asks_for_keys() => "Keep these keys",
            Step::Ready => "Finish",
            _ => "Next",
        };
        i32::from(ui::primary_button(cx, ui::cell(line, 3, 4), label))
    }

    fn turn(&mut self, cx: &mut Context, by: i32) -> Next {
        let Some(&step) = (self.step as usize)
            .checked_add_signed(by as isize)
            .and_then(|index| STEPS.get(index))
        else {
            cx.settings
                .change(|settings| settings.first_run_done = true);
            return Next::Back;
        };
        (self.step, cx.ui.focus) = (step, Focus::default());
        self.pressed.clear();
        Next::Stay
    }
}

fn intro(cx: &mut Context, column: &mut Column, title: &str, text: &str) {
    cx.canvas.text(
        title,
        column.take(48.0).centre(),
        TITLE.origin(origin::CENTRE),
    );
    let line = column.take(60.0);
    cx.canvas.text(
        text,
        line.point(origin::TOP),
        BODY.origin(origin::TOP).wrap(line.width(), 2),
    );
}

fn illustrate(cx: &mut Context, room: Rect, image: Image) {
    cx.canvas.push(Sprite::fill(
        image,
        Rect::around(room.centre(), image.size.min(room.size())).fit(image.size),
    ));
}

/// A drum from above, with the quarter numbered `lit` pulsing.
fn drum(cx: &mut Context, centre: Vec2, lit: Option<usize>) {
    const RIM: f32 = 96.0;
    const HEAD: f32 = 70.0;
    let (space, pulse) = (
        cx.canvas.space(),
        0.8 + 0.2 * (cx.clock_ms / 160.0).sin() as f32,
    );
    cx.canvas.disc(centre, RIM + 5.0, NIGHT);
    for (quarter, radius) in [(0, RIM), (3, RIM), (1, HEAD), (2, HEAD)] {
        let left = if quarter < 2 {
            centre.x - RIM - 2.0
        } else {
            centre.x + 2.0
        };
        cx.canvas
            .clip(Rect::new(left, centre.y - RIM, RIM, 2.0 * RIM));
        let brightness = lit.map_or(1.0, |lit| if lit == quarter { pulse } else { 0.22 });
        cx.canvas.disc(centre, radius + 4.0, NIGHT);
        cx.canvas
            .disc(centre, radius, RAISED.mix(QUARTERS[quarter].1, brightness));
        cx.canvas.set_space(space);
    }
}

impl Screen for FirstRun {
    fn title(&self) -> &str {
        if self.step == Step::Keys && !self.asks_for_keys() {
            return "Welcome: keys, done";
        }
        [
            "Welcome: keys",
            "Welcome: songs",
            "Welcome: timing",
            "Welcome: ready",
        ][self.step as usize]
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        use KeyCode::{Enter, Escape, NumpadEnter, Tab};
        let Input::Pressed(button) = event.input else {
            return;
        };
        let works_the_page = matches!(
            button,
            Button::Key(Enter | NumpadEnter | Escape | Tab) | Button::Mouse(MouseButton::Left)
        );
        if !self.asks_for_keys() || works_the_page {
            return;
        }
        cx.ui.clear();
        if !self.pressed.contains(&button) {
            let quarter = self.pressed.len();
            // A pad or kit is added, so that the keyboard still works without it.
            let slot = if matches!(button, Button::Key(_)) {
                0
            } else {
                usize::MAX
            };
            cx.settings
                .change(|settings| settings.keys.bind(quarter, slot, button));
            self.pressed.push(button);
            cx.play_sound(sounds::MENU_HIT);
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some(installs) = self.finding_installs.poll() {
            self.installs = installs;
        }
        ui::background(cx, 0.7);
        let panel = Rect::around(cx.screen.centre() + vec2(0.0, 66.0), PANEL_SIZE);
        let logo = cx.art.skin.image(menu_art::LOGO);
        cx.canvas.push(Sprite::fill(
            logo,
            Rect::around(
                panel.point(origin::TOP) - vec2(0.0, 86.0),
                vec2(480.0, 150.0),
            )
            .fit(logo.size),
        ));
        ui::panel(cx, panel);
        let (room, line) = panel.inset(32.0).split_top(PANEL_SIZE.y - 64.0 - ROW);
        let forward = self.buttons(cx, line);
        let column = Column::new(room, room.min.y);
        let mut next = Next::Stay;
        match self.step {
            Step::Keys => self.keys(cx, column),
            Step::Songs => next = self.songs(cx, column),
            Step::Timing => next = Self::timing(cx, column),
            Step::Ready => self.ready(cx, column),
        }
        let label = if self.step == Step::Keys {
            "Skip set-up"
        } else {
            "Back"
        };
        let backward = ui::button(cx, ui::cell(line, 0, 4), label) || cx.ui.take(Action::Back);
        if let Some(tutorial) = self.tutorial.poll(cx) {
            cx.settings
                .change(|settings| settings.first_run_done = true);
            return Next::replace(tutorial);
        }
        match forward - i32::from(backward) {
            0 => next,
            by => self.turn(cx, by),
        }
    }

    fn uses_library(&self) -> bool {
        true
    }

    fn drum_navigates(&self) -> bool {
        !self.asks_for_keys()
    }
}
