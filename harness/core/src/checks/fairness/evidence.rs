//! How strongly counts speak against their odds.
//!
//! Each function gives the logarithm of a likelihood ratio against fair chance. Under fair chance that ratio is a
//! supermartingale, so by Ville's inequality it ever reaches `1 / p` with a probability of at most `p`.

use statrs::function::gamma::ln_gamma;

/// For a whole run.
pub(super) const FALSE_ALARMS: f64 = 1e-6;

/// How many draws each outcome's prior is worth: for a gross bias, a middling one and a slight one.
const CONCENTRATIONS: [f64; 3] = [0.5, 16.0, 512.0];
/// How much likelier than they should be repeats may be.
const EXCESSES: [f64; 3] = [1.8, 16.0, 1024.0];

/// What the `nth` table of a run must reach, from 1. The shares `1 / (n (n + 1))` add up to 1.
pub(super) fn threshold(false_alarms: f64, nth: usize) -> f64 {
    (nth as f64 * (nth as f64 + 1.0) / false_alarms).ln()
}

/// The counts as they would be if so many `lost` draws had all come out as suits the odds best.
pub(super) fn given_the_benefit(seen: &[u64], odds: &[f64], lost: u64) -> Vec<f64> {
    let filled = |level: f64| seen.iter().zip(odds).map(move |(&seen, odds)| (level * odds).max(seen as f64));
    let all = (seen.iter().sum::<u64>() + lost) as f64;
    let (mut low, mut high) = (0.0f64, all);
    while lost > 0 && high - low > 0.01 {
        let level = low.midpoint(high);
        if filled(level).sum::<f64>() < all { low = level } else { high = level }
    }
    filled(low).collect()
}

/// A Dirichlet-multinomial around `odds`, against the multinomial of those odds.
pub(super) fn of_counts(seen: &[f64], odds: &[f64]) -> f64 {
    let draws = seen.iter().sum::<f64>();
    mixed(CONCENTRATIONS.map(|concentration| {
        let prior = concentration * odds.len() as f64;
        let cells =
            seen.iter().zip(odds).filter(|(seen, _)| **seen > 0.0).map(|(&seen, odds)| {
                ln_gamma(prior * odds + seen) - ln_gamma(prior * odds) - seen * odds.ln()
            });
        ln_gamma(prior) - ln_gamma(prior + draws) + cells.sum::<f64>()
    }))
}

/// A Poisson process of a higher rate, against one that gives at most `expected` events.
pub(super) fn of_repeats(seen: u64, expected: f64) -> f64 {
    mixed(EXCESSES.map(|excess| seen as f64 * excess.ln() - (excess - 1.0) * expected))
}

/// The mean of ratios, as logarithms.
fn mixed(ratios: [f64; 3]) -> f64 {
    let most = ratios.into_iter().fold(f64::MIN, f64::max);
    most + (ratios.iter().map(|ratio| (ratio - most).exp()).sum::<f64>() / 3.0).ln()
}
