//! Turning a layout into parts, and putting each in its place.

use std::sync::Arc;

use super::format::up_to_date;
use super::part::{Figure, Part};
use super::usual::{SECTIONS, TAIKO, usual_section};
use super::{bars, figures, trimmings};
use crate::engine::skin::Skin;
use crate::engine::skin::layout::{Component, Layout};
use crate::engine::sprite::{Canvas, Memo, Rect, Vec2, vec2};
use crate::taiko::rules::Tally;
use crate::taiko::view::elements::{COMBO_FONT, HEALTH_FILL, HEALTH_FRAME, SCORE_FONT};
use crate::taiko::view::hud::{error_bar, health, score};
use crate::taiko::view::layout::{LANE_HEIGHT, LANE_TOP};
use crate::taiko::view::options::Arrangement;
use crate::taiko::view::play_frame::PlayFrame;

/// Text is made at the size at which it is drawn, so that size has a limit.
const MAX_SCALE: f32 = 16.0;
/// The size of a part that is not drawn, if its file gives none.
const UNSEEN_SIZE: Vec2 = vec2(120.0, 40.0);

/// The parts of a skin's layouts, for one prepared chart.
#[derive(Default)]
pub struct LaidOut {
    made_from: Option<Sources>,
    /// `None` if the figures stand where the rules have them.
    hud: Option<Vec<Item>>,
    playfield: Vec<Item>,
    /// Whether even the parts that the player has switched off are drawn.
    shows_all: bool,
}

/// What the parts and their places depend on. It keeps the layouts, so that no address is reused.
struct Sources {
    layouts: [Option<Arc<Layout>>; 2],
    arrangement: Arrangement,
    /// The usual places go by the size of the digits.
    digits: [Vec2; 2],
}

impl PartialEq for Sources {
    fn eq(&self, other: &Self) -> bool {
        let addresses = |of: &Self| {
            of.layouts
                .each_ref()
                .map(|one| one.as_ref().map(Arc::as_ptr))
        };
        (addresses(self), self.arrangement, self.digits)
            == (addresses(other), other.arrangement, other.digits)
    }
}

struct Item {
    part: Part,
    component: Component,
    text: String,
    /// As it was last drawn, before scaling.
    size: Vec2,
    /// Working out pp and laying out text are slow, so they are done only when a figure changes.
    memo: Memo<Inputs>,
}

/// All that a figure depends on.
#[derive(PartialEq)]
enum Inputs {
    Value(u64),
    /// With the address of the `CounterData`, and whether the play is over.
    Tally(Tally, Option<usize>, bool),
}

/// Whether a layout of `skin` has a pp counter.
pub fn shows_pp(skin: &Skin) -> bool {
    let layouts = [skin.hud_layout(), skin.playfield_layout()];
    let mut components = layouts
        .into_iter()
        .flatten()
        .flat_map(|layout| layout.components());
    components.any(|component| matches!(Part::of(component), Part::Figure(Figure::Pp, _)))
}

impl LaidOut {
    /// Takes up the skin's layouts, with a `draft` in place of that of the HUD.
    pub fn follow(&mut self, frame: &PlayFrame, draft: Option<&Arc<Layout>>) {
        let skin = frame.skin;
        let arrangement = draft.map_or(frame.options.arrangement, |_| Arrangement::AsLazer);
        let layouts = match arrangement {
            Arrangement::ByRules => [None; 2],
            _ => [draft.or(skin.hud_layout()), skin.playfield_layout()],
        };
        if arrangement != Arrangement::AsLazer && layouts.iter().all(Option::is_none) {
            *self = Self::default();
            return;
        }
        let sources = Sources {
            layouts: layouts.map(|layout| layout.cloned()),
            arrangement,
            digits: [SCORE_FONT, COMBO_FONT].map(|font| skin.font(font).glyph('5').size),
        };
        if self.made_from.as_ref() == Some(&sources) {
            return;
        }
        let [hud, playfield] = layouts;
        let hud = hud.map(|layout| up_to_date(layout));
        let own = SECTIONS.map(|name| hud.as_ref().and_then(|layout| layout.section(name)));
        let is_used = arrangement == Arrangement::AsLazer || own.iter().any(Option::is_some);
        let sections = own.into_iter().zip(SECTIONS);
        let components = sections
            .flat_map(|(own, name)| own.map_or_else(|| usual_section(name, skin), <[_]>::to_vec));
        let on_playfield = playfield.and_then(|layout| layout.section(TAIKO));
        let item = |component| Item::new(frame, component);
        *self = Self {
            made_from: Some(sources),
            hud: is_used.then(|| components.map(item).collect()),
            playfield: on_playfield
                .into_iter()
                .flatten()
                .cloned()
                .map(item)
                .collect(),
            shows_all: draft.is_some(),
        };
    }

    /// Whether it takes the place of the score, the health bar, the combo and the error bar.
    pub fn replaces_hud(&self) -> bool {
        self.hud.is_some()
    }

    pub fn has(&self, is_wanted: impl Fn(Part) -> bool) -> bool {
        let mut items = self.hud.iter().flatten().chain(&self.playfield);
        items.any(|item| is_wanted(item.part))
    }

    /// The size of each part of the HUD's layout, before scaling.
    pub fn sizes(&self) -> impl Iterator<Item = Vec2> {
        self.hud.iter().flatten().map(|item| item.size)
    }

    /// The end of the first health bar's fill, if there is a bar.
    pub fn health_tip(&self, frame: &PlayFrame) -> Option<Vec2> {
        let screen = Rect::at(Vec2::ZERO, frame.screen);
        self.hud.iter().flatten().find_map(|item| {
            let (size, tip) = match item.part {
                Part::SkinHealth => (skin_health_size(frame.skin), health::tip(frame)),
                Part::HealthLine { top } => {
                    let (size, line) = bars::health_line(&item.component, screen, top);
                    (
                        size,
                        line.point(vec2(frame.play.tally().health as f32, 0.5)),
                    )
                }
                _ => return None,
            };
            Some(item.component.placement.point(screen, size, tip / size))
        })
    }

    pub fn draw_hud(&mut self, canvas: &mut Canvas, frame: &PlayFrame) {
        for item in self.hud.iter_mut().flatten() {
            item.place(
                canvas,
                frame,
                Rect::at(Vec2::ZERO, frame.screen),
                self.shows_all,
            );
        }
    }

    pub fn draw_playfield(&mut self, canvas: &mut Canvas, frame: &PlayFrame) {
        let lane = Rect::new(0.0, LANE_TOP, frame.lane_right, LANE_HEIGHT);
        for item in &mut self.playfield {
            item.place(canvas, frame, lane, self.shows_all);
        }
    }
}

fn skin_health_size(skin: &Skin) -> Vec2 {
    let [frame, fill] = [HEALTH_FRAME, HEALTH_FILL].map(|element| skin.image(element).size);
    frame.max(fill).max(Vec2::ONE)
}

impl Item {
    fn new(frame: &PlayFrame, mut component: Component) -> Self {
        let (part, scale) = (Part::of(&component), &mut component.placement.scale);
        *scale = scale.clamp(Vec2::splat(-MAX_SCALE), Vec2::splat(MAX_SCALE));
        let text = match part {
            Part::Text => trimmings::own_text(&component),
            Part::MapText => {
                trimmings::map_text(&component, &frame.chart.info, frame.options.original_titles)
            }
            _ => String::new(),
        };
        Self {
            part,
            component,
            text,
            size: Vec2::ZERO,
            memo: Memo::default(),
        }
    }

    fn place(&mut self, canvas: &mut Canvas, frame: &PlayFrame, area: Rect, shows_all: bool) {
        let is_on = match self.part {
            Part::ErrorBar | Part::ErrorDots => frame.options.hit_error_bar,
            Part::Keys { .. } => frame.options.key_counters,
            _ => frame.options.figures,
        };
        if !is_on && !shows_all {
            return;
        }
        let placement = self.component.placement;
        let group = canvas.start_group(placement.scale);
        let inputs = match self.part {
            Part::Figure(figure, _) => Some(figures::passing_value(frame, figure)),
            Part::Counts | Part::Grade => Some(None),
            _ => None,
        };
        let mut draw = |canvas: &mut Canvas| {
            self.size = draw_part(canvas, frame, area, self.part, &self.component, &self.text);
        };
        match inputs {
            Some(Some(value)) => self.memo.draw(canvas, Inputs::Value(value), draw),
            Some(None) => self.memo.draw(canvas, Inputs::tally_of(frame), draw),
            None => draw(canvas),
        }
        let corner = placement.point(area, self.size, Vec2::ZERO);
        canvas.place_group(
            group,
            corner,
            placement.scale,
            placement.rotation.to_radians(),
        );
    }
}

impl Inputs {
    fn tally_of(frame: &PlayFrame) -> Self {
        let data_address = frame.counter_data.map(|data| Arc::as_ptr(data).addr());
        Self::Tally(
            *frame.play.tally(),
            data_address,
            frame.play.finished().is_some(),
        )
    }
}

fn draw_part(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    area: Rect,
    part: Part,
    component: &Component,
    text: &str,
) -> Vec2 {
    match part {
        Part::Figure(figure, face) => figures::draw(canvas, frame, component, figure, face),
        Part::Counts => figures::draw_counts(canvas, frame, component),
        Part::Grade => trimmings::draw_grade(canvas, frame, component),
        Part::SkinHealth => {
            health::draw(canvas, frame);
            skin_health_size(frame.skin)
        }
        Part::HealthLine { top } => bars::draw_health(canvas, frame, component, area, top),
        Part::ErrorBar => error_bar::draw_upright(canvas, frame, component),
        Part::ErrorDots => bars::draw_dots(canvas, frame, component),
        Part::ProgressPie => {
            score::draw_progress(canvas, frame, Vec2::splat(score::PIE_RADIUS));
            Vec2::splat(2.0 * score::PIE_RADIUS)
        }
        Part::ProgressLine => bars::draw_progress(canvas, frame, component, area),
        Part::Keys { is_column } => bars::draw_keys(canvas, frame, is_column),
        Part::Mods => trimmings::draw_mods(canvas, frame),
        Part::Plate { alpha } => trimmings::draw_plate(canvas, component, alpha),
        Part::Text | Part::MapText => trimmings::draw_text(canvas, component, text),
        Part::Picture => {
            let name = component.picture_name().unwrap_or_default();
            trimmings::draw_image(canvas, frame.skin.layout_picture(name))
        }
        Part::Unseen => component.size_or(UNSEEN_SIZE),
    }
}
