//! Stars and performance points, from rosu-pp.

use rosu_map::section::general::GameMode;
use rosu_pp::model::control_point::{EffectPoint, TimingPoint};
use rosu_pp::model::hit_object::{HitObject, HitObjectKind, HitSoundType, Pos, Spinner};
use rosu_pp::taiko::{Taiko, TaikoDifficultyAttributes, TaikoPerformance};
use rosu_pp::{Beatmap, Difficulty};

use super::chart::{Chart, Colour, Format, Object, osu};
use super::rules::{Mods, Summary, modded_colours};
use crate::engine::time::SongTime;

/// Only objects this soon after the first are rated, since memory grows with the time spanned.
const MAX_RATED_MS: f64 = 24.0 * 3_600_000.0;

/// How hard a chart is with some mods. A branched course is rated on its hardest routes.
#[derive(Clone, Debug)]
pub struct Rating {
    settings: Difficulty,
    attributes: TaikoDifficultyAttributes,
}

impl Rating {
    /// Takes several times as long as reading the chart.
    pub fn of(chart: &Chart, mods: &Mods) -> Self {
        let mut settings = Difficulty::new()
            .mods(mods.replay_bits())
            .clock_rate(mods.rate());
        if let [Some(od), ..] = mods.adjustments() {
            settings = settings.od(od as f32, false);
        }
        let attributes = settings
            .calculate_for_mode::<Taiko>(&beatmap(chart, mods))
            .unwrap_or_default();
        Self {
            settings,
            attributes,
        }
    }

    /// The star rating.
    pub fn stars(&self) -> f64 {
        finite_or_zero(self.attributes.stars)
    }

    /// The dons and kats that were rated.
    pub fn notes(&self) -> u32 {
        self.attributes.max_combo
    }

    /// The performance points of a play with these mods.
    pub fn pp(&self, play: &Summary) -> f64 {
        let performance = TaikoPerformance::new(self.attributes.clone())
            .difficulty(
                self.settings
                    .clone()
                    .passed_objects(play.great + play.ok + play.miss),
            )
            .combo(play.max_combo)
            .n300(play.great)
            .n100(play.ok)
            .misses(play.miss);
        performance
            .calculate()
            .map_or(0.0, |attributes| finite_or_zero(attributes.pp))
    }
}

fn finite_or_zero(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// Built from the chart and not from its file, which spares a second parse and serves TJA too.
fn beatmap(chart: &Chart, mods: &Mods) -> Beatmap {
    let [_, _, scroll] = mods.adjustments();
    // rosu-pp rates old maps without the offset that osu! adds to their times.
    let file_ms = |time: SongTime| time.ms() - chart.format_offset_ms();
    let mut map = Beatmap {
        version: chart.version,
        mode: GameMode::Taiko,
        is_convert: chart.info.format == Format::Converted,
        od: chart.od,
        hp: chart.hp,
        slider_multiplier: chart.slider_multiplier * scroll.unwrap_or(1.0),
        slider_tick_rate: chart.tick_rate,
        timing_points: chart
            .tempos
            .iter()
            .map(|tempo| TimingPoint::new(file_ms(tempo.time), tempo.beat_ms))
            .collect(),
        ..Beatmap::default()
    };
    let is_rated = |object: &Object| {
        object.time - chart.start() <= MAX_RATED_MS && chart.is_on_hardest_route(object)
    };
    for object in modded_colours(chart, mods).filter(is_rated) {
        let time = file_ms(object.time);
        let beat = if chart.waypoints.is_empty() {
            chart.tempo_at(object.time).beat_ms
        } else {
            1.0
        };
        let scroll_speed = f64::from(object.speed.length()) * beat
            / (osu::UNITS_PER_BEAT * chart.slider_multiplier);
        if map
            .effect_points
            .last()
            .is_none_or(|last| last.scroll_speed != scroll_speed)
        {
            map.effect_points.push(EffectPoint {
                time,
                kiai: object.kiai,
                scroll_speed,
            });
        }
        // The rating tells notes from everything else, and no more.
        let (kind, sound) = match object.colour() {
            Some(Colour::Don) => (HitObjectKind::Circle, HitSoundType::NONE),
            Some(Colour::Kat) => (HitObjectKind::Circle, HitSoundType::CLAP),
            None => (
                HitObjectKind::Spinner(Spinner {
                    duration: object.end - object.time,
                }),
                HitSoundType::NONE,
            ),
        };
        map.hit_objects.push(HitObject {
            pos: Pos::default(),
            start_time: time,
            kind,
        });
        map.hit_sounds.push(sound.into());
    }
    map
}
