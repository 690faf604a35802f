//! The change in an outcome, which a game has or has not.
//!
//! Most pairs of games end alike, so a short run sees few that differ, or none. A margin from the spread that was
//! seen is then far too narrow. Tango's score interval takes the spread that each candidate change would have.

use super::{FEWEST_FOR_A_MARGIN, Z};

/// Enough to halve the range of a change down to the precision of an `f64`.
const HALVINGS: usize = 54;

/// Pairs of games on the same seed, by whether the outcome came or went.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flips {
    pairs: u64,
    gained: u64,
    lost: u64,
}

impl Flips {
    /// Takes 1, 0 or −1.
    pub(crate) fn add(&mut self, difference: f64) {
        self.pairs += 1;
        self.gained += u64::from(difference > 0.0);
        self.lost += u64::from(difference < 0.0);
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        (self.pairs > 0).then(|| (self.gained as f64 - self.lost as f64) / self.pairs as f64)
    }

    /// The longer arm of the interval, which is lopsided.
    pub(crate) fn margin(&self) -> Option<f64> {
        let mean = self.mean().filter(|_| self.pairs >= FEWEST_FOR_A_MARGIN)?;
        Some(f64::max(mean - self.bound(mean, -1.0), self.bound(mean, 1.0) - mean))
    }

    /// The change farthest from `mean` towards `end` that the games do not rule out.
    fn bound(&self, mean: f64, end: f64) -> f64 {
        let (mut inside, mut outside) = (mean, end);
        for _ in 0..HALVINGS {
            let change = inside.midpoint(outside);
            let fits = (change - mean).powi(2) * self.pairs as f64 <= Z * Z * self.variance_at(change);
            *(if fits { &mut inside } else { &mut outside }) = change;
        }
        inside
    }

    /// The variance of one pair if the true change is this, with the likeliest share of losses that allows it.
    fn variance_at(&self, change: f64) -> f64 {
        let [gained, lost] = [self.gained, self.lost].map(|count| count as f64 / self.pairs as f64);
        // That share is the larger root of 2x² + bx + c.
        let (b, c) = ((2.0 - gained + lost) * change - gained - lost, -lost * change * (1.0 - change));
        let losses = ((b * b - 8.0 * c).max(0.0).sqrt() - b) / 4.0;
        2.0 * losses + change * (1.0 - change)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variance_is_that_of_the_likeliest_shares() {
        let flips = Flips { pairs: 40, gained: 3, lost: 9 };
        for change in [-0.4, -0.1, 0.0, 0.2] {
            let likelihood = |losses: f64| {
                3.0 * (losses + change).ln() + 9.0 * losses.ln() + 28.0 * (1.0 - 2.0 * losses - change).ln()
            };
            let shares =
                (0..10_000).map(|step| f64::from(step) / 1e4).filter(|&it| likelihood(it).is_finite());
            let losses = shares.max_by(|&a, &b| likelihood(a).total_cmp(&likelihood(b))).unwrap();
            assert!((flips.variance_at(change) - (2.0 * losses + change - change * change)).abs() < 2e-4);
        }
    }

    #[test]
    fn pairs_that_are_all_alike_leave_room() {
        let room = Z * Z / (30.0 + Z * Z);
        for (gained, lost, margin) in [(0, 0, room), (30, 0, 2.0 * room), (0, 30, 2.0 * room)] {
            assert!((Flips { pairs: 30, gained, lost }.margin().unwrap() - margin).abs() < 1e-9);
        }
        assert_eq!(Flips { pairs: 29, gained: 9, lost: 9 }.margin(), None);
    }
}
