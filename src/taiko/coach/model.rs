//! How many misses to expect of each note.
//!
//! This is a Poisson regression. The miss rate is multiplied by smooth functions of how hard the
//! place is, by one factor for each weakness, and by a factor for each sheet, which takes up how
//! hard the map is and how good the day was. The sheets' factors have a gamma distribution.

use std::array::from_fn;
use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;

use super::evidence::Evidence;
use super::feature::Feature;
use super::place::{Place, step_ms};
use super::tally::Tally;

const DIFFICULTY_TERMS: usize = 9;
/// The most weaknesses in a model.
pub(super) const MOST_FEATURES: usize = 4;
const TERMS: usize = DIFFICULTY_TERMS + MOST_FEATURES;
/// Notes closer than this are hard for everybody.
pub(super) const FASTEST_MS: f64 = 52.0;
/// How strongly each coefficient is pulled to 0. A little keeps it finite without misses. The terms
/// that bend the curves of speed and density are pulled harder, or those would bend around a
/// weakness at the fastest notes and hide it.
const PULLS: [f64; TERMS] = [
    0.1, 0.1, 10.0, 0.1, 4.0, 0.1, 4.0, 0.1, 0.1, 0.1, 0.1, 0.1, 0.1,
];
/// The shape of that distribution. With this, four sheets in five have from 0.53 to 1.55.
const SHAPE: f64 = 6.0;
const MOST_STEPS: usize = 25;
const LONGEST_STEP: f64 = 1.5;
/// Fitting ends when a step would gain less log-likelihood than this.
const PRECISION: f64 = 0.1;

type Terms = [f32; TERMS];

/// The rows of one sheet that the model cannot tell apart.
#[derive(Clone, Copy)]
struct Cell {
    terms: Terms,
    tries: Tally,
}

/// All that the difficulty of a place depends on, in coarse steps.
fn difficulty_key(place: &Place) -> [u8; 4] {
    let changes = place.colour_changes;
    [
        place.gap_step,
        place.next_gap_step / 6 * 6,
        place.density / 3 * 3,
        (changes.count_ones() as u8) << 1 | changes & 1,
    ]
}

fn difficulty_terms([gap, next_gap, density, changes]: [u8; 4]) -> Terms {
    let speed = |step| (100.0 / step_ms(step).max(FASTEST_MS)) as f32;
    let density = (f32::from(density) + 1.5) / 12.0;
    let mut terms = [0.0; TERMS];
    terms[..DIFFICULTY_TERMS].copy_from_slice(&[
        1.0,
        speed(gap).ln(),
        speed(gap),
        f32::from(step_ms(gap) < FASTEST_MS),
        speed(next_gap),
        density.ln(),
        density,
        f32::from(changes >> 1),
        f32::from(changes & 1),
    ]);
    terms
}

#[derive(Clone, Default)]
pub(super) struct Model {
    pub features: Vec<Feature>,
    pub log_likelihood: f64,
    coefficients: Terms,
    cells: Vec<Cell>,
    cell_of_row: Vec<u32>,
    /// The cells of each of the evidence's groups.
    groups: Vec<Range<usize>>,
}

impl Model {
    /// With no weakness.
    pub fn of_difficulty(evidence: &Evidence) -> Self {
        let (mut model, mut known) = (Self::default(), HashMap::new());
        for group in &evidence.groups {
            let start = model.cells.len();
            known.clear();
            for row in &evidence.rows[group.rows.clone()] {
                let key = difficulty_key(&row.stroke.place);
                let cell = known.entry(u32::from_le_bytes(key)).or_default();
                model.add_row(cell, row.tries, || difficulty_terms(key));
            }
            model.groups.push(start..model.cells.len());
        }
        let all: Tally = model.cells.iter().map(|cell| cell.tries).sum();
        model.coefficients[0] = (all + Tally::note(true)).rate().ln();
        model.fit();
        model
    }

    /// With one more weakness, which is thought to multiply the misses by about `factor`.
    pub fn with(&self, evidence: &Evidence, feature: Feature, factor: f32) -> Self {
        let term = DIFFICULTY_TERMS + self.features.len();
        let mut model = Self {
            features: [&self.features[..], &[feature]].concat(),
            coefficients: self.coefficients,
            ..Self::default()
        };
        model.coefficients[term] = factor.clamp(1.0, 50.0).ln();
        let mut halves = vec![[None; 2]; self.cells.len()];
        for group in &evidence.groups {
            let start = model.cells.len();
            for index in group.rows.clone() {
                let (row, whole) = (&evidence.rows[index], self.cell_of_row[index] as usize);
                let has_it = feature.is_in(&row.stroke);
                model.add_row(&mut halves[whole][usize::from(has_it)], row.tries, || {
                    let mut terms = self.cells[whole].terms;
                    terms[term] = has_it.into();
                    terms
                });
            }
            model.groups.push(start..model.cells.len());
        }
        model.fit();
        model
    }

    fn add_row(&mut self, cell: &mut Option<u32>, tries: Tally, terms: impl FnOnce() -> Terms) {
        let cell = *cell.get_or_insert_with(|| {
            let (terms, tries) = (terms(), Tally::default());
            self.cells.push(Cell { terms, tries });
            self.cells.len() as u32 - 1
        });
        self.cells[cell as usize].tries += tries;
        self.cell_of_row.push(cell);
    }

    /// What the weakness at `index` multiplies the misses by.
    pub fn factor(&self, index: usize) -> f32 {
        self.coefficients[DIFFICULTY_TERMS + index].exp()
    }

    fn log_risk(&self, cell: &Cell) -> f32 {
        let products = cell.terms.iter().zip(&self.coefficients);
        products.map(|(term, coefficient)| term * coefficient).sum()
    }

    /// For each row, its misses out of those to expect in a sheet of the usual difficulty.
    pub fn risks(&self, evidence: &Evidence) -> Vec<Tally> {
        let risks: Vec<_> = (self.cells.iter().map(|cell| self.log_risk(cell).exp())).collect();
        let rows = evidence.rows.iter().zip(&self.cell_of_row);
        rows.map(|(row, &cell)| Tally {
            out_of: row.tries.out_of * risks[cell as usize],
            ..row.tries
        })
        .collect()
    }

    /// For each row, its misses out of the expected ones.
    pub fn expectations(&self, evidence: &Evidence) -> Vec<Tally> {
        let mut rows = self.risks(evidence);
        for group in &evidence.groups {
            let rows = &mut rows[group.rows.clone()];
            let prior = Tally::note(true) * SHAPE as f32;
            let rate = (rows.iter().copied().sum::<Tally>() + prior).rate();
            rows.iter_mut().for_each(|row| row.out_of *= rate);
        }
        rows
    }

    /// Newton's method. The sheets' factors are integrated out of the likelihood.
    fn fit(&mut self) {
        for _ in 0..MOST_STEPS {
            let mut slope = Slope::at_prior(&self.coefficients);
            let of_sheet = |group: &Range<usize>| Slope::of_sheet(self, &self.cells[group.clone()]);
            // They are added in order, so that the result is the same on any number of cores.
            let sheets: Vec<_> = self.groups.par_iter().map(of_sheet).collect();
            sheets.iter().for_each(|sheet| slope.add(sheet));
            let step = solve(slope.curvature, slope.gradient);
            let gain = (0..TERMS).map(|i| step[i] * slope.gradient[i]).sum::<f64>() / 2.0;
            self.log_likelihood = slope.log_likelihood;
            if gain < PRECISION || !gain.is_finite() {
                return;
            }
            let longest = (step.iter()).fold(LONGEST_STEP, |most, part| part.abs().max(most));
            for (coefficient, part) in self.coefficients.iter_mut().zip(step) {
                *coefficient += (part * LONGEST_STEP / longest) as f32;
            }
        }
    }
}

/// The log-likelihood at some coefficients, its derivatives, and the negated second ones.
struct Slope {
    log_likelihood: f64,
    gradient: [f64; TERMS],
    curvature: [[f64; TERMS]; TERMS],
}

impl Slope {
    fn at_prior(coefficients: &Terms) -> Self {
        let coefficients = coefficients.map(f64::from);
        Self {
            log_likelihood: (0..TERMS)
                .map(|i| -PULLS[i] * coefficients[i].powi(2) / 2.0)
                .sum(),
            gradient: from_fn(|i| -PULLS[i] * coefficients[i]),
            curvature: from_fn(|i| from_fn(|j| if i == j { PULLS[i] } else { 0.0 })),
        }
    }

    fn of_sheet(model: &Model, cells: &[Cell]) -> Self {
        let (mut missed, mut all_risk, mut of_logs) = (SHAPE, SHAPE, 0.0);
        let (mut of_misses, mut of_risk) = ([0.0_f32; TERMS], [0.0_f32; TERMS]);
        let mut products = [[0.0_f32; TERMS]; TERMS];
        for cell in cells {
            let log_risk = model.log_risk(cell);
            let risk = cell.tries.out_of * log_risk.exp();
            of_logs += f64::from(cell.tries.missed * log_risk);
            missed += f64::from(cell.tries.missed);
            all_risk += f64::from(risk);
            add_scaled(&mut of_misses, &cell.terms, cell.tries.missed);
            add_scaled(&mut of_risk, &cell.terms, risk);
            for (row, term) in products.iter_mut().zip(cell.terms) {
                add_scaled(row, &cell.terms, risk * term);
            }
        }
        let mean = of_risk.map(|sum| f64::from(sum) / all_risk);
        let covariance =
            |i: usize, j: usize| f64::from(products[i][j]) / all_risk - mean[i] * mean[j];
        Self {
            log_likelihood: of_logs - missed * all_risk.ln(),
            gradient: from_fn(|i| f64::from(of_misses[i]) - missed * mean[i]),
            curvature: from_fn(|i| from_fn(|j| missed * covariance(i, j))),
        }
    }

    fn add(&mut self, other: &Self) {
        self.log_likelihood += other.log_likelihood;
        let own = (self.gradient.iter_mut()).chain(self.curvature.as_flattened_mut());
        let others = other.gradient.iter().chain(other.curvature.as_flattened());
        own.zip(others).for_each(|(own, other)| *own += other);
    }
}

fn add_scaled(sums: &mut Terms, terms: &Terms, scale: f32) {
    (sums.iter_mut().zip(terms)).for_each(|(sum, term)| *sum += term * scale);
}

/// The `x` for which `matrix × x = vector`. The matrix is positive definite, so needs no pivoting.
fn solve(mut matrix: [[f64; TERMS]; TERMS], mut vector: [f64; TERMS]) -> [f64; TERMS] {
    for pivot in 0..TERMS {
        let pivot_row = matrix[pivot];
        for row in (0..TERMS).filter(|&row| row != pivot) {
            let share = matrix[row][pivot] / pivot_row[pivot];
            (matrix[row].iter_mut().zip(pivot_row)).for_each(|(own, other)| *own -= share * other);
            vector[row] -= share * vector[pivot];
        }
    }
    from_fn(|i| vector[i] / matrix[i][i])
}
