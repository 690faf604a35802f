//! A counter's values over many games, in memory that depends on their range and not on their number.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

/// Whole numbers below this are the usual case, and are counted in an array.
const SMALL: usize = 1024;
const SIGNIFICANT_DIGITS: i32 = 5;
const MOST_BINS: f64 = 60.0;

/// The mean is exact. Percentiles are of the values rounded to five significant digits.
#[derive(Clone, Default)]
pub(crate) struct Histogram {
    count: u64,
    sum: f64,
    small: Vec<u64>,
    /// By the bits of the rounded value.
    other: BTreeMap<u64, u64>,
}

impl Histogram {
    #[inline]
    pub(crate) fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        let index = value as usize;
        if index < SMALL && index as f64 == value {
            if index >= self.small.len() {
                self.small.resize(index + 1, 0);
            }
            self.small[index] += 1;
        } else {
            *self.other.entry(rounded(value, SIGNIFICANT_DIGITS).to_bits()).or_default() += 1;
        }
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub(crate) fn sorted(&self) -> Sorted {
        let small = self.small.iter().enumerate().map(|(value, &games)| (value as f64, games));
        let other = self.other.iter().map(|(&bits, &games)| (f64::from_bits(bits), games));
        let seen = small.chain(other).filter(|&(_, games)| games > 0);
        Sorted { count: self.count, values: seen.sorted_by(|a, b| a.0.total_cmp(&b.0)).collect() }
    }
}

fn rounded(value: f64, digits: i32) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let decimals = (digits - 1 - value.abs().log10().floor() as i32).min(20);
    // Whole powers of ten are exact and their inverses are not.
    let scale = 10f64.powi(decimals.abs());
    if decimals >= 0 { (value * scale).round() / scale } else { (value / scale).round() * scale }
}

/// Each value with its number of games, ascending.
pub(crate) struct Sorted {
    count: u64,
    values: Vec<(f64, u64)>,
}

impl Sorted {
    /// The smallest value that this many percent of the games do not exceed.
    pub(crate) fn percentile(&self, percent: u64) -> Option<f64> {
        let rank = (self.count * percent).div_ceil(100);
        let mut seen = 0;
        let reaches_rank = |&&(_, games): &&(f64, u64)| {
            seen += games;
            seen >= rank
        };
        self.values.iter().find(reaches_rank).map(|&(value, _)| value)
    }

    pub(crate) fn distribution(&self, width: f64) -> Distribution {
        // A value on an edge must not slip into the bin below, as 0.3 / 0.1 would.
        let edge = |value: f64| rounded((value / width + 1e-9).floor() * width, 12);
        let bins = self.values.iter().map(|&(value, games)| (edge(value), games));
        let bins = bins.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        Distribution { width, bins: bins.collect() }
    }

    /// The values, or if they are many, bins of a power of ten. Those nest in the bins of any plot that has this row.
    pub(crate) fn condensed(&self) -> Vec<(f64, u64)> {
        if self.values.len() <= MOST_BINS as usize {
            return self.values.clone();
        }
        let needed = range([self].into_iter()) / (MOST_BINS - 1.0);
        self.distribution(10f64.powi(needed.log10().floor() as i32)).bins
    }
}

/// From the least of all these values to the greatest.
pub(crate) fn range<'s>(all: impl Iterator<Item = &'s Sorted>) -> f64 {
    let ends = all.flat_map(|sorted| [sorted.values.first(), sorted.values.last()]).flatten();
    let (least, most) = ends.map(|&(value, _)| value).minmax().into_option().unwrap_or_default();
    most - least
}

/// The narrowest round width with which all of these fit one plot.
pub(crate) fn bin_width<'s>(all: impl Iterator<Item = &'s Sorted> + Clone) -> f64 {
    let are_whole = all.clone().flat_map(|sorted| &sorted.values).all(|(value, _)| value.fract() == 0.0);
    let needed = (range(all) / (MOST_BINS - 1.0)).max(if are_whole { 1.0 } else { 0.001 });
    let power = 10f64.powi(needed.log10().floor() as i32);
    let widths = [1.0, 2.0, 5.0, 10.0].map(|step| rounded(step * power, 1));
    widths.into_iter().find(|&width| width >= needed).unwrap_or(needed)
}

/// How one counter of one row is spread, for a plot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Distribution {
    /// The width of each bin. It is the same for this counter in every row.
    pub width: f64,
    /// The lower edge and the number of games of each bin that is not empty, ascending. There are 60 at most.
    pub bins: Vec<(f64, u64)>,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(values: impl IntoIterator<Item = f64>) -> Histogram {
        let mut histogram = Histogram::default();
        values.into_iter().for_each(|value| histogram.add(value));
        histogram
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let sorted = of([7.0, -2.0, 0.5, 3.0, 3.0, 12_345.678, 2_000.0, -30.0, 0.0, 1.0]).sorted();
        let percentiles = [10, 11, 50, 51, 90, 91].map(|percent| sorted.percentile(percent).unwrap());
        assert_eq!(percentiles, [-30.0, -2.0, 1.0, 3.0, 2_000.0, 12_346.0]);
        assert_eq!(of([]).sorted().percentile(50), None);
    }

    #[test]
    fn memory_follows_the_range_and_not_the_games() {
        let histogram = of((0..50_000).map(|game| 10_000.0 + f64::from(game) / 500.0));
        assert_eq!(histogram.other.len(), 101);
        assert!((histogram.mean().unwrap() - 10_049.999).abs() < 1e-6);
    }

    #[test]
    fn bins_have_round_edges_and_lose_no_game() {
        let shares = of([0.0, 0.29, 0.3, 0.31, 1.0]).sorted();
        let width = bin_width([&shares].into_iter());
        assert_eq!(shares.distribution(width).bins, [(0.0, 1), (0.28, 1), (0.3, 2), (1.0, 1)]);

        let scores = of((-150..150).map(f64::from)).sorted();
        let spread = scores.distribution(bin_width([&scores].into_iter()));
        assert_eq!((spread.width, spread.bins.len(), spread.bins[0]), (10.0, 30, (-150.0, 10)));
    }

    #[test]
    fn condensed_values_fill_the_same_bins_as_all_of_them() {
        let all = of((-900..4_000).map(|step| f64::from(step * step % 7_919 + step) / 300.0)).sorted();
        let condensed = Sorted { count: all.count, values: all.condensed() };
        assert!(condensed.values.len() < 600 && all.values.len() > 2_000);
        for width in [bin_width([&all].into_iter()), 2.0, 5.0] {
            assert_eq!(condensed.distribution(width), all.distribution(width));
        }
    }
}
