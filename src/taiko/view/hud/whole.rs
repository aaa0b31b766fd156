//! Which figures a play shows, by its rules or by the skin's layout.

use super::counters::CounterPanel;
use super::laid_out::{LaidOut, Part, shows_pp};
use super::mods::mod_icons;
use super::{error_bar, health, score};
use crate::engine::skin::Skin;
use crate::engine::sprite::{Canvas, Color, TextStyle, Vec2, origin, vec2};
use crate::taiko::rules::Mod;
use crate::taiko::view::ease::fade;
use crate::taiko::view::elements::UNRANKED;
use crate::taiko::view::options::{Arrangement, Counters, Options};
use crate::taiko::view::palette::GOLD;
use crate::taiko::view::play_frame::PlayFrame;
use crate::taiko::view::{drum, lane};

/// The title has faded this long before the first object.
const TITLE_GAP_MS: f64 = 500.0;
const TITLE_FADE_MS: f32 = 500.0;
const TITLE_MARGIN: f32 = 32.0;
/// The title ends this far from the right edge, to leave room for the skip button.
const TITLE_RIGHT_GAP: f32 = 300.0;
const TITLE_BOTTOM_GAP: f32 = 112.0;
const UNRANKED_Y: f32 = 96.0;
const ICONS_TOP: f32 = 104.0;
/// The icons make way for the accuracy by this much, but no farther than the lowest place.
const ICONS_GAP: f32 = 6.0;
const ICONS_LOWEST: f32 = 150.0;

/// The figures of one prepared chart.
#[derive(Default)]
pub struct Hud {
    pub(in crate::taiko::view) laid_out: LaidOut,
    counters: CounterPanel,
}

/// The counters whose data a play in `skin` needs: the player's, and those of the skin's layout.
pub fn wanted_counters(options: &Options, skin: &Skin) -> Counters {
    let uses_layout = options.arrangement != Arrangement::ByRules;
    Counters {
        pp: options.counters.pp || (uses_layout && shows_pp(skin)),
        ..options.counters
    }
}

impl Hud {
    /// Where hit notes fly to, as seen from the lane, if they fly to the health bar.
    pub fn flight_goal(&self, frame: &PlayFrame) -> Option<Vec2> {
        let tip = match self.laid_out.replaces_hud() {
            _ if !frame.has_stable_hud() || !frame.options.figures => return None,
            true => self.laid_out.health_tip(frame)?,
            false => health::tip(frame),
        };
        Some(tip - vec2(0.0, frame.lane_shift()))
    }

    /// Draws the figures that move with the lane.
    pub fn draw_on_playfield(&mut self, canvas: &mut Canvas, frame: &PlayFrame) {
        if frame.options.figures && !self.laid_out.replaces_hud() {
            drum::draw_combo(canvas, frame);
        }
        if frame.options.key_counters
            && !self.laid_out.has(|part| matches!(part, Part::Keys { .. }))
        {
            drum::draw_counters(canvas, frame);
        }
        self.laid_out.draw_playfield(canvas, frame);
    }

    pub fn draw(&mut self, canvas: &mut Canvas, frame: &PlayFrame) {
        draw_introduction(canvas, frame);
        self.laid_out.draw_hud(canvas, frame);
        let is_by_rules = !self.laid_out.replaces_hud();
        if is_by_rules && frame.options.hit_error_bar {
            error_bar::draw(canvas, frame);
        }
        if !frame.options.figures {
            return;
        }
        let mut icons_top = ICONS_TOP;
        if is_by_rules {
            icons_top = (score::draw(canvas, frame) + ICONS_GAP).clamp(ICONS_TOP, ICONS_LOWEST);
        }
        if !self.laid_out.has(|part| part == Part::Mods) {
            let corner = vec2(frame.screen.x - 14.0, icons_top);
            mod_icons(canvas, frame.skin, frame.prepared.mods(), corner);
        }
        if is_by_rules {
            health::draw(canvas, frame);
        }
        self.counters.draw(canvas, frame);
        if let Some(tip) = self.flight_goal(frame) {
            frame.at_lane(canvas, |canvas| lane::draw_arriving(canvas, frame, tip));
        }
    }
}

fn draw_introduction(canvas: &mut Canvas, frame: &PlayFrame) {
    let fade_start = frame.prepared.start() - TITLE_GAP_MS - f64::from(TITLE_FADE_MS);
    let alpha = fade(frame.age(fade_start), TITLE_FADE_MS);
    if alpha == 0.0 || !frame.options.title {
        return;
    }
    if frame.has(Mod::Auto) || frame.has(Mod::Relax) {
        canvas.push(
            frame
                .sprite(UNRANKED, vec2(frame.screen.x / 2.0, UNRANKED_Y))
                .alpha(alpha),
        );
    }
    let info = &frame.chart.info;
    let [title, artist] = info.names(frame.options.original_titles);
    let width = frame.screen.x - TITLE_MARGIN - TITLE_RIGHT_GAP;
    let style = |size, color: Color| {
        TextStyle::new(size)
            .color(color.alpha(alpha))
            .fit(width)
            .shadow()
    };
    let mut pen = vec2(TITLE_MARGIN, frame.screen.y - TITLE_BOTTOM_GAP);
    canvas.text(
        title,
        pen,
        style(40.0, Color::WHITE).bold().origin(origin::BOTTOM_LEFT),
    );
    let name = canvas.text(
        &info.difficulty,
        pen,
        style(22.0, GOLD).bold().fit(width / 2.0),
    );
    pen.x += name.x + 16.0;
    canvas.text(
        artist,
        pen,
        style(22.0, Color::grey(0.9)).fit(width - name.x - 16.0),
    );
}
