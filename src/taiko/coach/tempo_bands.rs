//! A weakness at some tempos shows between maps and not within one, so here each map is one
//! observation: the logarithm of its miss rate, regressed on its density and on being in the band.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::feature::Feature;
use super::tally::Tally;

/// A band needs this many maps in it, and as many outside.
const LEAST_MAPS: usize = 3;
/// In tens of BPM. A wider band would only say that the few maps outside it are easy.
const WIDEST: u8 = 6;
/// The evidence that a band needs for each ten BPM more, so that the narrowest one wins.
const COST_OF_WIDTH: f32 = 0.3;
const LEAST_NOTES: f32 = 50.0;
/// About how much the logarithm of a miss rate varies from map to map and from day to day.
const USUAL_VARIANCE: f32 = 0.1;

/// The tempos that look worst. The fields are as those of a scan's candidate.
pub(super) struct Band {
    pub feature: Feature,
    pub cost: f32,
    pub gain: f32,
    pub factor: f32,
}

struct Map {
    tempo: u8,
    log_rate: f32,
    log_density: f32,
    weight: f32,
}

/// Each map, by its notes at its main tempo.
fn maps(evidence: &Evidence, risks: &[Tally]) -> Vec<Map> {
    let mut parts = vec![BTreeMap::<u8, (Tally, f32, f32)>::new(); evidence.maps];
    for group in &evidence.groups {
        for (row, &risk) in
            (evidence.rows[group.rows.clone()].iter()).zip(&risks[group.rows.clone()])
        {
            let place = &row.stroke.place;
            let (risks, notes, density) = parts[group.map].entry(place.tempo).or_default();
            *risks += risk;
            *notes += row.tries.out_of;
            *density += row.tries.out_of * f32::from(place.density);
        }
    }
    let usual = risks.iter().copied().sum::<Tally>().rate();
    let main_part = |parts: BTreeMap<u8, (Tally, f32, f32)>| {
        let (tempo, (risks, notes, density)) = parts
            .into_iter()
            .max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1))?;
        let expected = usual * risks.out_of;
        (notes >= LEAST_NOTES).then(|| Map {
            tempo,
            log_rate: ((risks.missed + 0.5) / (expected + 0.5)).ln(),
            log_density: (density / notes).ln(),
            weight: 1.0 / (USUAL_VARIANCE + 1.0 / (expected + 0.5)),
        })
    };
    parts.into_iter().filter_map(main_part).collect()
}

/// `risks` has each row's misses, and what to expect of it but for its map.
pub(super) fn worst(evidence: &Evidence, risks: &[Tally]) -> Option<Band> {
    let maps = maps(evidence, risks);
    let column = |of: &dyn Fn(&Map) -> f32| -> Vec<f32> {
        maps.iter().map(|map| of(map) * map.weight.sqrt()).collect()
    };
    let level = column(&|_| 1.0);
    let density = without(column(&|map| map.log_density), &level);
    let unexplained = |values| without(without(values, &level), &density);
    let rates = unexplained(column(&|map| map.log_rate));
    let mut tempos: Vec<_> = maps.iter().map(|map| map.tempo).collect();
    tempos.sort_unstable();
    tempos.dedup();
    let ends = (tempos.iter().enumerate())
        .flat_map(|(at, &first)| tempos[at..].iter().map(move |&last| [first, last]));
    let test = |[first, last]: [u8; 2]| {
        let is_inside = |map: &Map| (first..=last).contains(&map.tempo);
        let count = maps.iter().filter(|map| is_inside(map)).count();
        if count.min(maps.len() - count) < LEAST_MAPS || last - first >= WIDEST {
            return None;
        }
        let band = unexplained(column(&|map| is_inside(map).into()));
        let effect = dot(&rates, &band) / dot(&band, &band);
        let (explained, freedom) = (effect * dot(&rates, &band), maps.len() as f32 - 3.0);
        let left = (dot(&rates, &rates) - explained).max(freedom / 2.0);
        let gain = (freedom - 0.5) / 2.0 * (explained / left).ln_1p();
        Some(([first, last], gain, effect.exp()))
    };
    let tested: Vec<_> = ends.filter_map(test).collect();
    let harmful = tested.iter().filter(|(.., factor)| *factor > 1.0);
    let merit = |&([first, last], gain, _): &([u8; 2], f32, f32)| {
        gain - COST_OF_WIDTH * f32::from(last - first)
    };
    let &(ends, gain, factor) = harmful.max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    Some(Band {
        feature: Feature::Tempo(ends),
        cost: (tested.len() as f32).ln(),
        gain,
        factor,
    })
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// What is left of `values` after a least-squares fit of `column` to them.
fn without(mut values: Vec<f32>, column: &[f32]) -> Vec<f32> {
    let share = dot(&values, column) / dot(column, column).max(1e-6);
    (values.iter_mut().zip(column)).for_each(|(value, part)| *value -= share * part);
    values
}
