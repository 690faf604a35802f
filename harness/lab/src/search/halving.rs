//! Sequential halving: all plays get as many trials, the worse half is dropped, and so on until one is left.

use crate::Dice;

/// The index of the play with the best mean. `worth` is given the number of a trial and a play, and is called at most
/// `budget` times. It gives `None` for a trial that says nothing.
pub(super) fn best<E>(
    plays: usize,
    budget: usize,
    dice: &mut Dice,
    mut worth: impl FnMut(usize, usize) -> Result<Option<f64>, E>,
) -> Result<usize, E> {
    // Each with its sum and its count. They are shuffled, so that no tie goes to the first that is listed.
    let mut left: Vec<_> = (0..plays).map(|play| (play, 0.0, 0.0)).collect();
    dice.shuffle(&mut left);
    left.truncate((budget / 2).max(2));
    let (mut trials, mut unspent) = (0, budget);
    while left.len() > 1 && unspent >= left.len() {
        let rounds = left.len().next_power_of_two().ilog2() as usize;
        let each = (unspent / rounds / left.len()).max(1);
        for (play, sum, count) in &mut left {
            for trial in trials..trials + each {
                worth(trial, *play)?.inspect(|worth| (*sum, *count) = (*sum + worth, *count + 1.0));
            }
        }
        (trials, unspent) = (trials + each, unspent - each * left.len());
        let mean = |&(_, sum, count): &(usize, f64, f64)| if count > 0.0 { sum / count } else { f64::MIN };
        left.sort_by(|a, b| mean(b).total_cmp(&mean(a)));
        left.truncate(left.len().div_ceil(2));
    }
    Ok(left[0].0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_play_is_found_within_the_budget() {
        for (plays, budget) in [(2, 2), (7, 100), (49, 100), (5, 1_000)] {
            let mut spent = 0;
            let found = best(plays, budget, &mut Dice::new(1), |_, play| {
                spent += 1;
                Ok::<_, ()>((play > 0).then_some(-(play as f64)))
            });
            assert_eq!(found, Ok(1));
            assert!(spent <= budget, "{spent} of {budget}");
        }
    }
}
