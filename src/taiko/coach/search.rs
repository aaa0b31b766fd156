//! Finding the weaknesses that are real, one at a time, each after allowing for those before it.

use rayon::prelude::*;

use super::evidence::Evidence;
use super::feature::Feature;
use super::model::{MOST_FEATURES, Model};
use super::scan::{Candidate, Family};
use super::tally::Tally;
use super::tempo_bands;

/// The chance that one family of features gives a false finding is below this.
const FALSE_CHANCE: f32 = 0.015;
/// No model of difficulty is exact, so a weakness must be shown to multiply misses by more than this.
const MARGIN: f32 = 1.25;
/// One that multiplies them by less than this is not worth telling.
const LEAST_FACTOR: f32 = 1.5;
/// The excess must be this many standard errors with each passage taken as one observation, which
/// takes at least its square in passages.
const LEAST_SPREAD: f32 = 2.5;
/// How often a feature is chosen anew, as the model of difficulty stops making up for it.
const REFINEMENTS: usize = 3;
/// Of the families, this many of the most promising are fitted for each finding.
const FITTED_FAMILIES: usize = 3;

/// Whether a log-likelihood ratio of `gain` is beyond chance for the best of `exp(cost)` tests.
fn is_significant(gain: f32, cost: f32) -> bool {
    // An upper bound on the normal distribution's tail.
    let log_chance = -gain - (4.0 * std::f32::consts::PI * gain).ln() / 2.0;
    log_chance + cost < FALSE_CHANCE.ln()
}

/// The weaknesses in `evidence`. The one that costs the most misses comes first.
pub(super) fn weaknesses(evidence: &Evidence) -> Vec<Feature> {
    let mut model = Model::of_difficulty(evidence);
    while model.features.len() < MOST_FEATURES
        && let Some(better) = next_weakness(evidence, &model)
    {
        model = better;
    }
    let factors = (model.features.iter().enumerate()).map(|(at, &one)| (one, model.factor(at)));
    let band = tempo_bands::worst(evidence, &model.risks(evidence))
        .filter(|band| is_significant(band.gain, band.cost))
        .map(|band| (band.feature, band.factor));
    let with_excess = |(feature, factor): (Feature, f32)| {
        let rows = evidence
            .rows
            .iter()
            .filter(|row| feature.is_in(&row.stroke));
        let missed: f32 = rows.map(|row| row.tries.missed).sum();
        (feature, missed * (1.0 - 1.0 / factor))
    };
    let strong = factors
        .chain(band)
        .filter(|&(_, factor)| factor >= LEAST_FACTOR);
    let mut found: Vec<_> = strong.map(with_excess).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    found.into_iter().map(|(feature, _)| feature).collect()
}

fn next_weakness(evidence: &Evidence, model: &Model) -> Option<Model> {
    let rows = model.expectations(evidence);
    // The smooth functions of speed make up for much of a band, which a scan then underrates.
    let is_promising = |one: &Candidate| match one.family {
        Family::Speeds => one.gain > one.cost / 3.0,
        _ => one.gain > one.cost + 1.0,
    };
    let mut candidates: Vec<_> = (Family::ALL.into_par_iter())
        .filter_map(|family| family.best(evidence, &rows, &model.features))
        .filter(is_promising)
        .collect();
    candidates.sort_by(|a, b| (b.gain - b.cost).total_cmp(&(a.gain - a.cost)));
    let trials = (candidates.into_par_iter().take(FITTED_FAMILIES))
        .map(|candidate| Trial::of(evidence, model, candidate))
        .chain(worst_speeds(evidence, model))
        .map(|trial| trial.refined(evidence, model));
    let best = (trials.filter(|trial| trial.is_real(evidence)))
        .max_by(|a, b| a.net_gain().total_cmp(&b.net_gain()));
    best.map(|trial| trial.model)
}

/// The band of speeds with the worst plain miss rate, if it improves on `model`. The smooth
/// functions of speed can bend so far towards a band that a scan against them finds another.
fn worst_speeds(evidence: &Evidence, model: &Model) -> Option<Trial> {
    let tries: Vec<_> = evidence.rows.iter().map(|row| row.tries).collect();
    (Family::Speeds.best(evidence, &tries, &model.features))
        .filter(|band| band.factor >= LEAST_FACTOR)
        .map(|band| Trial::of(evidence, model, band))
        .filter(|trial| trial.net_gain() > 0.0)
}

/// A model with one more feature.
struct Trial {
    candidate: Candidate,
    model: Model,
    gain: f32,
    factor: f32,
    /// For each row, its misses out of those to expect if that feature did no harm.
    rows: Vec<Tally>,
}

impl Trial {
    fn of(evidence: &Evidence, before: &Model, candidate: Candidate) -> Self {
        let model = before.with(evidence, candidate.feature, candidate.factor);
        let (factor, mut rows) = (
            model.factor(before.features.len()),
            model.expectations(evidence),
        );
        for (row, tally) in evidence.rows.iter().zip(&mut rows) {
            if candidate.feature.is_in(&row.stroke) {
                tally.out_of /= factor;
            }
        }
        Self {
            candidate,
            gain: (model.log_likelihood - before.log_likelihood) as f32,
            model,
            factor,
            rows,
        }
    }

    fn refined(self, evidence: &Evidence, before: &Model) -> Self {
        let (family, mut trial) = (self.candidate.family, self);
        for _ in 0..REFINEMENTS {
            let other = (family.best(evidence, &trial.rows, &before.features))
                .filter(|other| other.feature != trial.candidate.feature)
                .map(|other| Self::of(evidence, before, other));
            match other {
                Some(other) if other.net_gain() > trial.net_gain() => trial = other,
                _ => break,
            }
        }
        trial
    }

    fn net_gain(&self) -> f32 {
        self.gain - self.candidate.cost
    }

    fn is_real(&self, evidence: &Evidence) -> bool {
        let mut maps = vec![Tally::default(); evidence.maps];
        let mut passages = vec![Tally::default(); evidence.passages];
        for group in &evidence.groups {
            for index in group.rows.clone() {
                let row = &evidence.rows[index];
                if self.candidate.feature.is_in(&row.stroke) {
                    maps[group.map] += self.rows[index];
                    passages[row.passage] += self.rows[index];
                }
            }
        }
        let squares = |parts: &[Tally], factor: f32| -> f32 {
            let square = |part: &Tally| (part.missed - factor * part.out_of).powi(2);
            parts.iter().map(square).sum()
        };
        let all: Tally = maps.iter().copied().sum();
        // Where maps disagree by more than chance allows, the evidence is worth that much less.
        let dispersion = (squares(&maps, self.factor) / all.missed).max(1.0);
        let beyond_margin = (1.0 - MARGIN.ln() / self.factor.ln()).powi(2);
        self.factor >= LEAST_FACTOR
            && all.missed - all.out_of >= LEAST_SPREAD * squares(&passages, 1.0).sqrt()
            && is_significant(self.gain * beyond_margin / dispersion, self.candidate.cost)
    }
}
