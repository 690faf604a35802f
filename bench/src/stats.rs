//! Summaries of repeated measurements.

use anyhow::Result;

/// The middle value, or the mean of the middle two.
pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

pub(crate) fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}

pub(crate) fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logs: Vec<_> = values.into_iter().map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

/// Runs the contestants in turn, `rounds` times, and keeps the highest rate of each. Noise only ever slows one.
pub(crate) fn best_rates<const N: usize>(
    rounds: usize,
    mut contestants: [&mut dyn FnMut() -> Result<f64>; N],
) -> Result<[f64; N]> {
    let mut best = [0.0; N];
    for _ in 0..rounds {
        for (best, contestant) in best.iter_mut().zip(&mut contestants) {
            *best = contestant()?.max(*best);
        }
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_order_and_outliers() {
        assert_eq!(median([900.0, 1.0, 2.0]), 2.0);
        assert_eq!(median([900.0, 1.0, 2.0, 3.0]), 2.5);
    }

    #[test]
    fn the_geometric_mean_averages_ratios() {
        assert!((geometric_mean([0.001, 10.0]) - 0.1).abs() < 1e-12);
    }
}
