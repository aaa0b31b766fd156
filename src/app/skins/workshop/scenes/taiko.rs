//! A taiko play, and the screens around one.

use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Image};
use crate::engine::time::SongTime;
use crate::playback::{InputSource, Player};
use crate::taiko::chart::Span;
use crate::taiko::play::Play;
use crate::taiko::rules::{Grade, Mod, Mods, Prepared, Rules};
use crate::taiko::view::elements::sounds;
use crate::taiko::view::pause::{self, Menu};
use crate::taiko::view::prompts::{self, COUNTDOWN_MS};
use crate::taiko::view::results::{self, Button, Card};
use crate::taiko::view::{Arrangement, Moment, Options, View};

/// Each button of a menu is selected for this long.
const SELECTION_MS: f64 = 1150.0;
/// The skip button gives way to the countdown this long before the first note.
const COUNTDOWN_LEAD_MS: f64 = 3000.0;
/// The results go through these in one loop. `true` is silver.
const GRADES: [(Grade, bool); 8] = [
    (Grade::SS, false),
    (Grade::SS, true),
    (Grade::S, false),
    (Grade::S, true),
    (Grade::A, false),
    (Grade::B, false),
    (Grade::C, false),
    (Grade::D, false),
];

/// What is shown besides the play.
#[derive(Clone, Copy, PartialEq)]
pub enum Extra {
    None,
    /// Mod icons, the skip button and the countdown.
    Start,
    /// A menu over the stopped play.
    Menu(Menu),
    /// The results instead of the play.
    Results,
}

impl Extra {
    pub fn mods(self) -> Mods {
        let shown: &[Mod] = match self {
            Self::Start => &[Mod::Auto, Mod::NoFail],
            _ => &[],
        };
        shown
            .iter()
            .fold(Mods::default(), |mods, &one| mods.with(one))
    }
}

pub struct TaikoScene {
    play: Play,
    view: View,
    span: Span,
    extra: Extra,
    card: Option<Card>,
    arrangement: Arrangement,
}

impl TaikoScene {
    pub fn new(mut play: Play, span: Span, extra: Extra) -> Self {
        let card = (extra == Extra::Results).then(|| {
            play.finish();
            Card::of(&play, false)
        });
        Self {
            view: View::default(),
            play,
            span,
            extra,
            card,
            arrangement: Arrangement::ByRules,
        }
    }

    /// A TJA chart keeps the arcade's rules.
    pub fn show_as(&mut self, rules: Rules) {
        let old = self.play.prepared();
        if old.rules() != rules && !old.rules().has_arcade_marks() {
            let prepared = Prepared::new(old.chart().clone(), rules, *old.mods());
            *self = Self::new(
                Play::replaying(prepared, self.play.log()),
                self.span,
                self.extra,
            );
        }
        self.arrangement = match rules {
            Rules::Stable => Arrangement::ByRules,
            _ => Arrangement::AsLazer,
        };
    }

    pub fn audible_player(&self) -> Option<Player> {
        let source = InputSource::Recorded(self.play.log().into());
        let is_heard = matches!(self.extra, Extra::None | Extra::Start);
        is_heard.then(|| Player::new(self.play.prepared().clone(), source))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, skin: &Skin, background: Image, now: SongTime) {
        let age_ms = now - self.span.start;
        match self.extra {
            Extra::None => self.draw_play(canvas, skin, background, now),
            Extra::Start => {
                self.draw_play(canvas, skin, background, now);
                if self.countdown_ms(now) > COUNTDOWN_MS {
                    prompts::skip(canvas, skin, age_ms);
                }
                prompts::countdown(canvas, skin, self.countdown_ms(now));
            }
            Extra::Menu(menu) => {
                self.draw_play(canvas, skin, background, self.span.start + SELECTION_MS);
                pause::draw(
                    canvas,
                    skin,
                    menu,
                    selection(menu.choices(), age_ms),
                    age_ms,
                );
            }
            Extra::Results => self.draw_results(canvas, skin, background, age_ms),
        }
    }

    fn draw_play(&mut self, canvas: &mut Canvas, skin: &Skin, background: Image, now: SongTime) {
        self.play.seek(now);
        let options = Options {
            title: self.extra == Extra::Start,
            arrangement: self.arrangement,
            ..Options::default()
        };
        let moment = Moment {
            play: &self.play,
            now,
            skin,
            options: &options,
            counter_data: None,
        };
        self.view.draw_all(canvas, moment, background);
    }

    fn draw_results(&mut self, canvas: &mut Canvas, skin: &Skin, background: Image, age_ms: f64) {
        let Some(card) = &mut self.card else {
            return;
        };
        let share = age_ms / (self.span.end - self.span.start);
        let (grade, is_silver) = GRADES[(share * GRADES.len() as f64) as usize % GRADES.len()];
        card.summary.grade = grade;
        card.summary.mods = if is_silver {
            Mods::default().with(Mod::Hidden)
        } else {
            Mods::default()
        };
        results::draw_background(canvas, skin, background);
        results::draw(
            canvas,
            skin,
            card,
            Some(selection(&Button::ALL, age_ms)),
            age_ms,
        );
    }

    fn countdown_ms(&self, now: SongTime) -> f64 {
        self.play.prepared().start() - now - COUNTDOWN_LEAD_MS + COUNTDOWN_MS
    }

    pub fn sound_between(&self, from: SongTime, to: SongTime) -> Option<&'static Element> {
        let opens = from <= self.span.start && self.span.start < to;
        match self.extra {
            Extra::None => prompts::break_sound(&self.play, from, to),
            Extra::Start => {
                prompts::countdown_sound(self.countdown_ms(from), self.countdown_ms(to))
            }
            Extra::Menu(Menu::Failed) if opens => Some(sounds::FAIL),
            Extra::Menu(menu) => {
                let [before, after] =
                    [from, to].map(|time| selection(menu.choices(), time - self.span.start));
                (before != after).then(|| after.hover_sound())
            }
            Extra::Results => opens.then_some(sounds::APPLAUSE),
        }
    }
}

fn selection<T: Copy>(choices: &[T], age_ms: f64) -> T {
    choices[(age_ms / SELECTION_MS) as usize % choices.len()]
}
