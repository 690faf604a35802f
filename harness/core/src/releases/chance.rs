//! Tells chance that is only drawn in another way from chance whose odds have changed.
//!
//! If only the drawing has changed, then what the old side shows at a game's first difference is as likely to be shown by
//! the new side, and the other way round. Five cards that become six, or a die that gains a face, lean to one side.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::failure::Failure;
use crate::json::parts;

const FEWEST_DIFFERENCES: usize = 16;
/// In standard deviations. There are many tallies, so a few are always somewhat off.
const MOST_LEAN: f64 = 3.6;

/// `failures` are the first differences of some games.
pub(super) fn is_only_redrawn(failures: &[&Failure]) -> bool {
    // For each thing that a side can show: in how many games only the old side did, and only the new.
    let (mut tallies, mut outcomes) =
        (BTreeMap::<String, [f64; 2]>::new(), BTreeMap::<_, BTreeSet<_>>::new());
    for failure in failures {
        let mut shown = [BTreeSet::new(), BTreeSet::new()];
        for it in &failure.differences {
            shown[0].extend(facts(&it.path, &it.expected, &it.actual));
            shown[1].extend(facts(&it.path, &it.actual, &it.expected));
        }
        for side in 0..2 {
            let own = shown[side].difference(&shown[1 - side]);
            own.for_each(|fact| tallies.entry(fact.clone()).or_default()[side] += 1.0);
        }
        let [old, new] = shown;
        outcomes.entry(old).or_default().insert(new);
    }
    // A turn order that is reversed leans to no side either, but there each old value has one new one.
    let varies = outcomes.values().any(|new| new.len() > 1) || 2 * outcomes.len() > failures.len();
    let leans = |[old, new]: &[f64; 2]| (old - new).abs() > MOST_LEAN * (old + new).sqrt();
    failures.len() >= FEWEST_DIFFERENCES && varies && !tallies.values().any(leans)
}

/// Each plain value at its place, and which side has the larger number or the longer list.
fn facts(path: &str, own: &Value, other: &Value) -> Vec<String> {
    let size = |value: &Value| value.as_f64().or(value.as_array().map(|items| items.len() as f64));
    let is_larger = size(own).zip(size(other)).is_some_and(|(own, other)| own > other);
    let plain = parts(own).into_iter().filter(|part| !part.value.is_array() && !part.value.is_object());
    let facts = plain.map(|part| format!("{path} {:?} {}", part.path, part.value));
    facts.chain(is_larger.then(|| format!("{path} is larger"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::{Difference, Kind};
    use crate::random::Dice;

    /// `roll` gives the old and the new value from two dice.
    fn is_redrawn(roll: fn(usize, usize) -> (usize, usize)) -> bool {
        let mut dice = Dice::new(0, 0);
        let rolls = (0..200).map(|_| roll(dice.below(6), dice.below(6))).filter(|(old, new)| old != new);
        let failure = |(old, new)| {
            Failure::new(Kind::ViewsDiffer, "")
                .between_sides(vec![Difference::beside_the_views("die", old, new)])
        };
        is_only_redrawn(&Vec::from_iter(&rolls.map(failure).collect::<Vec<_>>()))
    }

    #[test]
    fn only_another_roll_of_the_same_die_is_redrawn() {
        assert!(is_redrawn(|a, b| (a, b)));
        assert!(!is_redrawn(|a, b| (a, b + 1)), "a bonus");
        assert!(!is_redrawn(|a, b| (a, b.min(4))), "a face is gone");
        assert!(!is_redrawn(|a, _| (a, 5 - a)), "no chance is drawn anew");
    }
}
