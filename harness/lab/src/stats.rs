//! Means and 95% confidence intervals.

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;
/// With fewer values, a mean is too far from normal for its margin to be trusted.
const FEWEST_FOR_A_MARGIN: u64 = 30;

/// The Wilson score interval, which stays honest near 0 and 1 and for few trials.
pub(crate) fn wilson(hits: u64, trials: u64) -> [f64; 2] {
    let low = |hits: u64| {
        let (hits, trials) = (hits as f64, trials as f64);
        let spread = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
        if hits == 0.0 { 0.0 } else { (hits + Z * Z / 2.0 - spread) / (trials + Z * Z) }
    };
    [low(hits), 1.0 - low(trials - hits)]
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments {
    count: u64,
    sum: f64,
    squared_deviations: f64,
}

impl Moments {
    pub(crate) fn add(&mut self, value: f64) {
        let before = self.mean().unwrap_or(value);
        self.count += 1;
        self.sum += value;
        self.squared_deviations += (value - before) * (value - self.sum / self.count as f64);
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// Half the width of the mean's interval.
    pub(crate) fn margin(&self) -> Option<f64> {
        let count = self.count as f64;
        let variance = self.squared_deviations.max(0.0) / (count - 1.0);
        (self.count >= FEWEST_FOR_A_MARGIN).then(|| Z * (variance / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_bounds_solve_the_score_equation() {
        for (hits, trials) in [(1, 10), (81, 263), (5_690, 10_000)] {
            let [low, high] = wilson(hits, trials);
            let rate = hits as f64 / trials as f64;
            let score = |bound: f64| (rate - bound) / (bound * (1.0 - bound) / trials as f64).sqrt();
            assert!((score(low) - 1.96).abs() < 1e-4 && (score(high) + 1.96).abs() < 1e-4);
        }
    }

    #[test]
    fn wilson_leaves_room_beside_none_and_all() {
        let ([zero, high], [low, one]) = (wilson(0, 20), wilson(20, 20));
        assert_eq!((zero, one), (0.0, 1.0));
        assert!((high - 0.1611).abs() < 1e-4 && (low - 0.8389).abs() < 1e-4);
    }

    #[test]
    fn the_margin_survives_a_large_offset() {
        let mut moments = Moments::default();
        (0..29).for_each(|value| moments.add(1e9 + f64::from(value)));
        assert_eq!(moments.margin(), None);
        (29..100).for_each(|value| moments.add(1e9 + f64::from(value)));
        assert_eq!(moments.mean(), Some(1e9 + 49.5));
        // The sample variance of 0 to n − 1 is n(n + 1) / 12.
        assert!((moments.margin().unwrap() - 1.96 * (101.0f64 / 12.0).sqrt()).abs() < 1e-3);
    }
}
