//! How often each 95% interval holds the truth, in simulated runs. `--nocapture` shows the figures.

use itertools::{Itertools, iproduct};

use super::{Flips, Moments, wilson};
use crate::Dice;

const SIZES: [u64; 4] = [30, 50, 100, 300];
const RUNS: usize = 2_000;
/// 95%, less three standard errors of a share of `RUNS`.
const ENOUGH: f64 = 0.935;
const RATES: [f64; 9] = [0.0, 0.002, 0.01, 0.03, 0.1, 0.2, 0.5, 0.95, 0.995];

fn uniform(dice: &mut Dice) -> f64 {
    (dice.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
}

fn happens(rate: f64, dice: &mut Dice) -> f64 {
    f64::from(uniform(dice) < rate)
}

fn normal(dice: &mut Dice) -> f64 {
    (-2.0 * uniform(dice).ln()).sqrt() * (std::f64::consts::TAU * uniform(dice)).cos()
}

/// The share of runs that hold the truth, at each size.
fn coverage(mut holds: impl FnMut(u64, &mut Dice) -> bool) -> [f64; SIZES.len()] {
    let mut dice = Dice::new(1);
    SIZES.map(|games| (0..RUNS).filter(|_| holds(games, &mut dice)).count() as f64 / RUNS as f64)
}

/// The least and the mean.
fn summary(what: &str, shares: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let shares = shares.into_iter().collect_vec();
    let least = shares.iter().copied().fold(1.0, f64::min);
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    println!("{what}: least {least:.3}, mean {mean:.3}");
    (least, mean)
}

/// `pair` gives a counter under the first rule set and under another.
fn of_counter(truth: f64, pair: impl Fn(&mut Dice) -> [f64; 2]) -> [f64; SIZES.len()] {
    coverage(|games, dice| {
        let (mut moments, mut least, mut most) = (Moments::default(), f64::MAX, f64::MIN);
        for [theirs, ours] in (0..games).map(|_| pair(dice)) {
            moments.add(ours - theirs);
            (least, most) = (least.min(theirs).min(ours), most.max(theirs).max(ours));
        }
        (moments.mean().unwrap() - truth).abs() <= moments.margin(most - least).unwrap()
    })
}

#[test]
fn the_margin_of_an_outcome_holds_at_any_rates() {
    let rates = iproduct!(RATES, RATES).filter(|&(gain, loss)| loss <= gain && gain + loss <= 1.0);
    let shares = rates.flat_map(|(gain, loss)| {
        coverage(|games, dice| {
            let mut flips = Flips::default();
            for roll in (0..games).map(|_| uniform(dice)) {
                flips.add(f64::from(roll < gain) - f64::from(roll > 1.0 - loss));
            }
            (flips.mean().unwrap() - (gain - loss)).abs() <= flips.margin().unwrap()
        })
    });
    let (least, mean) = summary("change of an outcome", shares);
    assert!(least > ENOUGH && mean < 0.99);
}

#[test]
fn the_margin_of_a_counter_holds_for_even_skewed_and_rare_differences() {
    let even = of_counter(2.0, |dice| [normal(dice), 2.0 + normal(dice)]);
    let (least, mean) = summary("change of a counter, normal", even);
    assert!(least > ENOUGH && mean < 0.965);

    let skewed = of_counter(1.0, |dice| [0.0, -uniform(dice).ln()]);
    assert!(summary("change of a counter, exponential", skewed).0 > ENOUGH);

    let events = RATES.map(|rate| of_counter(rate, |dice| [0.0, happens(rate, dice)]));
    assert!(summary("change of a counter, an event", events.concat()).0 > ENOUGH);

    // The two games are the same, until a rule that seldom matters sends them apart.
    let parted = [0.002, 0.01, 0.03, 0.1, 0.5].map(|rate| {
        of_counter(500.0 * rate, |dice| {
            let score = |dice: &mut Dice| (500.0 * normal(dice)).round();
            let theirs = score(dice);
            [theirs, if uniform(dice) < rate { score(dice) + 500.0 } else { theirs }]
        })
    });
    assert!(summary("change of a counter, games that part", parted.concat()).0 > ENOUGH);
}

/// No interval of a count is exact at every rate, and Wilson's is built to be right on average.
#[test]
fn the_interval_of_a_rate_holds_on_average() {
    let shares = RATES.map(|rate| {
        coverage(|games, dice| {
            let [low, high] = wilson((0..games).map(|_| happens(rate, dice) as u64).sum(), games);
            (low..=high).contains(&rate)
        })
    });
    let (least, mean) = summary("a rate", shares.concat());
    assert!(least > 0.83 && mean > 0.94);
}
