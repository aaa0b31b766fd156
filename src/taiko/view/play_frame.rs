//! What every part of one frame needs to know.

use std::sync::Arc;

use super::ease::{fade, progress};
use super::layout::{HEIGHT, TARGET};
use super::moment::{CounterData, Moment};
use super::options::Options;
use super::shapes::Shapes;
use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Sprite, Vec2, vec2};
use crate::engine::time::SongTime;
use crate::taiko::chart::{Beat, Chart, Object, Span, TargetMove};
use crate::taiko::play::Play;
use crate::taiko::rules::{Event, Mod, Prepared};

/// osu!stable cuts the lane to this aspect under Hidden.
const HIDDEN_ASPECT: f32 = 4.0 / 3.0;
/// A chart moves the target as if the lane ended here, as it does at 16:9.
const WIDE_SCREEN: f32 = HEIGHT * 16.0 / 9.0;
/// No object's image reaches farther from its centre, unless a skin enlarges it.
const OVERHANG: f32 = 128.0;
/// The most events that one effect looks at, however many a frame's moment holds.
const MAX_RECENT_EVENTS: usize = 128;

pub struct PlayFrame<'a> {
    pub play: &'a Play,
    pub prepared: &'a Prepared,
    pub chart: &'a Chart,
    pub skin: &'a Skin,
    pub shapes: &'a Shapes,
    pub options: &'a Options,
    pub counter_data: Option<&'a Arc<CounterData>>,
    pub now: SongTime,
    /// The screen's size.
    pub screen: Vec2,
    /// Where the lane ends.
    pub lane_right: f32,
    /// The centre of the hit target, which a chart can move.
    pub target: Vec2,
    /// How far the lane has scrolled.
    pub place: f64,
    /// What the mods and the player multiply every speed by.
    pub scroll_factor: f32,
    pub beat: Beat,
    /// The break that is under way.
    pub rest: Option<Span>,
    kiai: Option<Span>,
    /// The events of the last [`PlayFrame::MEMORY_MS`].
    recent: &'a [Event],
}

impl<'a> PlayFrame<'a> {
    /// No effect of an event lasts longer.
    pub const MEMORY_MS: f32 = 4000.0;

    pub fn new(moment: Moment<'a>, shapes: &'a Shapes, screen: Vec2) -> Self {
        let Moment {
            play,
            now,
            skin,
            options,
            counter_data,
        } = moment;
        let (prepared, chart) = (&**play.prepared(), play.chart());
        let width = options
            .lane_aspect
            .map_or(screen.x, |aspect| screen.x.min(aspect * HEIGHT));
        let is_cut =
            prepared.policies().looks.hidden_narrows_lane && prepared.mods().has(Mod::Hidden);
        let events = play.events();
        let mut frame = Self {
            play,
            prepared,
            chart,
            skin,
            shapes,
            options,
            counter_data,
            now,
            screen,
            lane_right: if is_cut {
                width.min(HIDDEN_ASPECT * HEIGHT)
            } else {
                width
            },
            target: TARGET
                + TargetMove::shift_at(&chart.target_moves[play.tally().route as usize], now)
                    * vec2((width - TARGET.x) / (WIDE_SCREEN - TARGET.x), 1.0),
            place: chart.place_at(now),
            scroll_factor: prepared.scroll_factor(width / HEIGHT),
            beat: chart.beat_at(now),
            rest: chart.latest_break(now).filter(|span| span.contains(now)),
            kiai: chart.latest_kiai(now),
            recent: &events[events.len().saturating_sub(MAX_RECENT_EVENTS)..],
        };
        frame.recent = frame.events_within(Self::MEMORY_MS);
        frame
    }

    /// Where the lane's cover starts: at the lane's end, or nearer if the player has pulled it in.
    pub fn cover_left(&self) -> f32 {
        self.lane_right - self.options.lane_cover * (self.lane_right - TARGET.x)
    }

    /// How far the player has moved the lane down.
    pub fn lane_shift(&self) -> f32 {
        self.options.lane_position * self.screen.y
    }

    /// Runs `draw` with the origin moved as far as the player has moved the lane.
    pub fn at_lane(&self, canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
        let outer = canvas.space();
        let pixels = (self.lane_shift() * outer.scale).round();
        canvas.transform(vec2(0.0, pixels / outer.scale), 1.0);
        draw(canvas);
        canvas.set_space(outer);
    }

    /// The element's image, centred on `position` at the scale that the table gives it.
    pub fn sprite(&self, element: &Element, position: Vec2) -> Sprite {
        Sprite::new(self.skin.image(element), position).scale(element.scale)
    }

    /// The milliseconds since `time`. A visual offset can put a press ahead; that counts as 0.
    pub fn age(&self, time: SongTime) -> f32 {
        (self.now - time).max(0.0) as f32
    }

    /// The events of the last `ms` milliseconds, oldest first.
    pub fn events_within(&self, ms: f32) -> &'a [Event] {
        let since = self.now - f64::from(ms);
        &self.recent[self.recent.partition_point(|event| event.time <= since)..]
    }

    /// The event before those of [`Self::events_within`].
    pub fn event_before(&self, later: &[Event]) -> Option<&'a Event> {
        let events = self.play.events();
        events[..events.len() - later.len()].last()
    }

    /// Where something with this `place` and `speed` is.
    pub fn position(&self, place: f64, speed: Vec2) -> Vec2 {
        self.target + speed * self.scroll_factor * (place - self.place) as f32
    }

    /// Where `object` is. One that has yet to start moving waits where it will start.
    pub fn position_of(&self, object: &Object) -> Vec2 {
        self.position(
            object.place - (self.place_for(object) - self.place),
            object.speed,
        )
    }

    /// How far the lane has scrolled, as far as `object` goes.
    pub fn place_for(&self, object: &Object) -> f64 {
        match object.sudden.moves_ms {
            0 => self.place,
            ms => (self.place).max(self.chart.place_at(object.time - f64::from(ms))),
        }
    }

    /// How far the chart has moved the target.
    pub fn target_shift(&self) -> Vec2 {
        self.target - TARGET
    }

    /// The farthest from the target, along either axis, that an object can be and still show.
    pub fn reach(&self) -> f32 {
        (self.screen.x - TARGET.x).max(self.screen.y)
            + self.target_shift().abs().max_element()
            + OVERHANG
    }

    pub fn has(&self, modifier: Mod) -> bool {
        self.prepared.mods().has(modifier)
    }

    /// Where the two clients animate differently, a play looks like the one whose rules it follows.
    pub fn looks_like_lazer(&self) -> bool {
        self.prepared.policies().looks.has_lazer_animations && !self.has(Mod::Classic)
    }

    pub fn has_stable_hud(&self) -> bool {
        self.prepared.policies().looks.has_stable_hud
    }

    /// Whether the last note was a Miss.
    pub fn is_missing(&self) -> bool {
        self.play.tally().combo == 0 && self.play.tally().last_miss.is_some()
    }

    pub fn is_kiai(&self) -> bool {
        self.kiai.is_some_and(|span| span.contains(self.now))
    }

    /// From 0 to 1 as kiai starts, and back as it ends.
    pub fn kiai_level(&self, in_ms: f32, out_ms: f32) -> f32 {
        self.kiai.map_or(0.0, |span| {
            let reached = progress((self.now.min(span.end) - span.start) as f32, in_ms);
            reached * fade(self.age(span.end), out_ms)
        })
    }

    /// The milliseconds since the last beat.
    pub fn beat_age(&self) -> f32 {
        (self.beat.fraction * self.beat.length_ms) as f32
    }
}
