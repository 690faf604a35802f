//! Rates, changes, and their 95% confidence intervals.

#[cfg(test)]
mod coverage;
mod flips;
mod moments;

pub(crate) use self::flips::Flips;
pub(crate) use self::moments::Moments;

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;
/// Fewer games say too little about a change for its margin to be trusted.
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

/// The share of hits, and the two ends of its interval. All are `None` without a trial.
pub(crate) fn rate(hits: u64, trials: u64) -> [Option<f64>; 3] {
    let [low, high] = wilson(hits, trials);
    [hits as f64 / trials as f64, low, high].map(|value| (trials > 0).then_some(value))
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
}
