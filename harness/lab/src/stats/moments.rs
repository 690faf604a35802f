//! The change in a counter, which may be any number.
//!
//! Where differences lean to one side, a run that misses the rare large ones has both too small a mean and too
//! small a spread. So the margin lets the variance grow with the distance from the mean, at the rate that the skew
//! implies. With no skew that is Student's interval, and for rare events it is the score interval of a count.

use statrs::distribution::{ContinuousCDF, StudentsT};

use super::{FEWEST_FOR_A_MARGIN, Z};

/// Two values that differ by less than this share differ only by rounding.
const NEGLIGIBLE: f64 = 1e-9;

/// A running mean with its second and third central moments, by Welford's method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    count: u64,
    sum: f64,
    squared_deviations: f64,
    cubed_deviations: f64,
    last: f64,
    /// How many values were unlike the one before.
    novelties: u64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        let deviation = value - self.mean().unwrap_or(value);
        self.novelties += u64::from(self.count > 0 && (value - self.last).abs() > NEGLIGIBLE * value.abs());
        self.last = value;
        self.count += 1;
        self.sum += value;
        let count = self.count as f64;
        let shift = deviation / count;
        let square = deviation * shift * (count - 1.0);
        self.cubed_deviations += shift * (square * (count - 2.0) - 3.0 * self.squared_deviations);
        self.squared_deviations += square;
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// The longer arm of the mean's interval. `range` is that of the counter's own values: where hardly a difference
    /// was unlike the rest, it is all that tells how large another might be.
    pub(crate) fn margin(&self, range: f64) -> Option<f64> {
        if self.count < FEWEST_FOR_A_MARGIN {
            return None;
        }
        let count = self.count as f64;
        let variance = self.squared_deviations / (count - 1.0);
        let seen = if variance > 0.0 { self.cubed_deviations.abs() / self.squared_deviations } else { 0.0 };
        let unseen = if range > 0.0 { range } else { 1.0 } / (1 + self.novelties) as f64;
        let growth = seen.max(unseen);
        // The margin m solves m² = t² (variance + growth × m) / count.
        let weight = student(count - 1.0).powi(2) / count;
        let lean = weight * growth / 2.0;
        Some(lean + (lean * lean + weight * variance).sqrt())
    }
}

/// The 97.5th percentile of Student's t.
fn student(freedom: f64) -> f64 {
    StudentsT::new(0.0, 1.0, freedom).map_or(Z, |t| t.inverse_cdf(0.975))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl IntoIterator<Item = f64>) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }

    #[test]
    fn with_no_skew_the_margin_is_students_even_at_a_large_offset() {
        let up_to = |end| of((0..end).map(|value| 1e9 + f64::from(value)));
        assert_eq!(up_to(29).margin(29.0), None);
        assert_eq!(up_to(30).mean(), Some(1e9 + 14.5));
        // The sample variance of 0 to n − 1 is n(n + 1) / 12.
        assert!((up_to(30).margin(0.01).unwrap() - 2.0452 * (31.0f64 / 12.0).sqrt()).abs() < 1e-3);
    }

    #[test]
    fn the_running_moments_are_those_of_all_the_values() {
        let moments = of([0.0, 9.0, 0.0, 1.0, 0.0]);
        assert!((moments.squared_deviations - 62.0).abs() + (moments.cubed_deviations - 318.0).abs() < 1e-9);
    }

    #[test]
    fn rounding_is_no_spread() {
        let rounded = of((0..40).map(f64::from).map(|value| (value + 0.1) - value));
        assert!((rounded.margin(40.0).unwrap() - of([0.5; 40]).margin(40.0).unwrap()).abs() < 1e-9);
    }
}
