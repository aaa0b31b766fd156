//! Round figures for the marks of a plot.

/// A range with evenly spaced marks, whose step is 1, 2 or 5 times a power of ten.
pub struct Axis {
    low: f64,
    step: f64,
    steps: usize,
}

impl Axis {
    /// From `low` or less to `high` or more, which must be higher. No more than `most_steps` of its
    /// steps fit between the two.
    pub fn covering(low: f64, high: f64, most_steps: f64) -> Self {
        let least_step = (high - low) / most_steps;
        let power = 10f64.powf(least_step.log10().floor());
        let mut round_steps = [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter();
        let step = round_steps
            .find(|step| *step >= least_step)
            .unwrap_or(10.0 * power);
        let low = (low / step).floor() * step;
        let steps = ((high - low) / step - 1e-9).ceil().max(1.0) as usize;
        Self { low, step, steps }
    }

    /// The figure at each mark, from the lowest.
    pub fn marks(&self) -> impl Iterator<Item = f64> {
        (0..=self.steps).map(|step| self.low + self.step * step as f64)
    }

    /// How far along `figure` is, from 0 to 1.
    pub fn share(&self, figure: f64) -> f32 {
        ((figure - self.low) / (self.step * self.steps as f64)) as f32
    }
}
