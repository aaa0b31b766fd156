//! A chart with its mods and rules applied.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::deadline::{self, Deadline};
use super::random::Coin;
use super::score::Scoring;
use super::{Difficulty, Gauge, Mod, Mods, Rules, Tick, Windows, rolls};
use crate::engine::time::SongTime;
use crate::taiko::chart::{BarLine, Chart, Colour, Kind, Object, Route, Span};
use crate::taiko::play::Play;
use crate::taiko::replay::autoplay;
use crate::taiko::sounds::{Banks, Sample};

/// Everything about a play that is fixed before its first press.
#[derive(Debug)]
pub struct Prepared {
    chart: Arc<Chart>,
    rules: Rules,
    mods: Mods,
    end: SongTime,
    objects: Vec<Object>,
    /// Only where they differ from the chart's.
    bar_lines: Option<Vec<BarLine>>,
    ticks: Vec<Tick>,
    /// Where each object's ticks start, and then where the last one's end.
    tick_starts: Vec<u32>,
    windows: Windows,
    gauge: Gauge,
    max_combo: u32,
    best_routes: Vec<Route>,
    banks: Banks,
    /// The indices of the notes of each colour.
    pub(super) notes: [Vec<u32>; 2],
    pub(super) deadlines: Vec<Deadline>,
    pub(super) scoring: Scoring,
}

impl Prepared {
    /// Prepares the whole chart.
    pub fn new(chart: Arc<Chart>, rules: Rules, mods: Mods) -> Arc<Self> {
        Self::section(chart, rules, mods, Span::ALL)
    }

    /// Prepares only the objects that start within `span`, as for practice.
    pub fn section(chart: Arc<Chart>, rules: Rules, mods: Mods, span: Span) -> Arc<Self> {
        let hardest: Vec<_> = chart
            .branches
            .iter()
            .map(|branch| branch.nearest_written(Route::Master))
            .collect();
        let prepared = Arc::new(Self::build(chart.clone(), rules, mods, span, &hardest));
        if chart.branches.is_empty() {
            return prepared;
        }
        // Gauge and score are scaled to a perfect play, whose route only playing can tell.
        let mut perfect = Play::replaying(prepared.clone(), &autoplay(&prepared));
        perfect.finish();
        Arc::new(Self::build(chart, rules, mods, span, perfect.routes()))
    }

    fn build(
        chart: Arc<Chart>,
        rules: Rules,
        mods: Mods,
        span: Span,
        best_routes: &[Route],
    ) -> Self {
        let objects = modded_objects(&chart, rules, &mods, span);
        let (mut ticks, mut tick_starts) = (Vec::new(), Vec::with_capacity(objects.len() + 1));
        let mut notes = [Vec::new(), Vec::new()];
        let mut end = objects.first().map_or(SongTime::ZERO, |first| first.end);
        for (index, object) in objects.iter().enumerate() {
            tick_starts.push(ticks.len() as u32);
            end = end.max(object.end);
            match object.kind {
                Kind::Note(colour) => notes[colour as usize].push(index as u32),
                Kind::Roll => {
                    rolls::add_ticks(&chart, rules, object, objects.get(index + 1), &mut ticks)
                }
                Kind::Swell | Kind::Balloon => {}
            }
        }
        tick_starts.push(ticks.len() as u32);

        let best = objects.iter().filter(|object| is_on(best_routes, object));
        let max_combo = match best_routes {
            [] => notes[0].len() + notes[1].len(),
            _ => best
                .clone()
                .filter(|object| object.colour().is_some())
                .count(),
        } as u32;
        let difficulty = Difficulty::of(&chart, &mods);
        let mut prepared = Self {
            end,
            bar_lines: mods.has(Mod::ConstantSpeed).then(|| {
                let speed = Vec2::X * chart.plain_speed;
                chart
                    .bar_lines
                    .iter()
                    .map(|&line| BarLine { speed, ..line })
                    .collect()
            }),
            windows: Windows::new(rules, difficulty),
            gauge: Gauge::new(rules, difficulty, max_combo),
            scoring: Scoring::new(&chart, rules, &mods, max_combo, best),
            banks: Banks::of(&chart),
            deadlines: Vec::new(),
            chart,
            rules,
            mods,
            objects,
            ticks,
            tick_starts,
            max_combo,
            best_routes: best_routes.into(),
            notes,
        };
        prepared.deadlines = deadline::list(&prepared);
        prepared
    }

    /// The chart before mods.
    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The mods.
    pub fn mods(&self) -> &Mods {
        &self.mods
    }

    /// The unstable rate of errors whose standard deviation is `deviation_ms` of song time.
    pub fn unstable_rate(&self, deviation_ms: f64) -> f64 {
        match self.rules {
            Rules::Stable => 10.0 * deviation_ms,
            Rules::Lazer | Rules::Arcade => 10.0 * deviation_ms / self.mods.rate(),
        }
    }

    /// When the first object starts.
    pub fn start(&self) -> SongTime {
        self.objects
            .first()
            .map_or(SongTime::ZERO, |first| first.time)
    }

    /// When the last object to end does so.
    pub fn end(&self) -> SongTime {
        self.end
    }

    /// The objects of every route, after mods, in time order. Events refer to these.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The bar lines of every route, after mods.
    pub fn bar_lines(&self) -> &[BarLine] {
        self.bar_lines.as_ref().unwrap_or(&self.chart.bar_lines)
    }

    /// The ticks of every roll, roll after roll. There are none under arcade rules.
    pub fn ticks(&self) -> &[Tick] {
        &self.ticks
    }

    /// Which of [`ticks`](Self::ticks) belong to the object with this index.
    pub fn ticks_of(&self, object: usize) -> Range<usize> {
        self.tick_starts[object] as usize..self.tick_starts[object + 1] as usize
    }

    /// What mods multiply every speed by, in a lane of this width to height.
    pub fn scroll_factor(&self, aspect: f32) -> f32 {
        self.mods.scroll_factor(self.rules, aspect)
    }

    /// The hit windows.
    pub fn windows(&self) -> &Windows {
        &self.windows
    }

    /// How health changes, and how much passes.
    pub fn gauge(&self) -> &Gauge {
        &self.gauge
    }

    /// The notes that a perfect play meets.
    pub fn max_combo(&self) -> u32 {
        self.max_combo
    }

    /// The route that a perfect play takes at each branch.
    pub fn best_routes(&self) -> &[Route] {
        &self.best_routes
    }

    /// Whether a perfect play meets `object`.
    pub fn is_on_best_route(&self, object: &Object) -> bool {
        is_on(&self.best_routes, object)
    }

    /// Every sound that a play can ask for. The list depends on the chart alone.
    pub fn samples(&self) -> Vec<Sample> {
        self.banks.samples()
    }

    pub(in crate::taiko) fn banks(&self) -> &Banks {
        &self.banks
    }
}

fn is_on(routes: &[Route], object: &Object) -> bool {
    object
        .part
        .is_none_or(|part| routes.get(usize::from(part.branch)) == Some(&part.route))
}

/// The chart's objects, with the colours that Swap or Random give them.
pub fn modded_colours(chart: &Chart, mods: &Mods) -> impl Iterator<Item = Object> {
    let mut coin = mods.seed().map(Coin::new);
    chart.objects.iter().copied().map(move |mut object| {
        if let Kind::Note(colour) = &mut object.kind {
            *colour = match coin.as_mut().map(Coin::toss) {
                Some(true) => Colour::Kat,
                Some(false) => Colour::Don,
                None if mods.has(Mod::Swap) => colour.other(),
                None => *colour,
            };
        }
        object
    })
}

fn modded_objects(chart: &Chart, rules: Rules, mods: &Mods, span: Span) -> Vec<Object> {
    let whole_ms = |time: SongTime| SongTime::from_ms(time.ms() as i64 as f64);
    let mut objects = Vec::with_capacity(chart.objects.len());
    for mut object in modded_colours(chart, mods) {
        if !span.contains(object.time) {
            continue;
        }
        if rules == Rules::Stable {
            if chart.waypoints.is_empty() {
                object.end_place += object.stable_end - object.end;
            }
            (object.time, object.end) = (whole_ms(object.time), whole_ms(object.stable_end));
        }
        if object.kind == Kind::Swell {
            object.hits = rolls::swell_hits(chart, rules, mods, &object);
        }
        if mods.has(Mod::ConstantSpeed) {
            object.speed = Vec2::X * chart.plain_speed;
        }
        objects.push(object);
    }
    objects
}
