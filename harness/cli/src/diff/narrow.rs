//! Delta debugging on a patch: the fewest edits of which something still holds.

use std::collections::HashSet;

use super::patch::{Edits, Patch, Unit};

/// So few units are tried one by one at once. Halves would mostly cut through a refactor.
pub(super) const FEW: usize = 12;

type Grouping = fn(&Patch, &Edits) -> Vec<Edits>;

/// `holds` must be true of `edits`. It says `None` once there is no time to try more, and the fewest so far then stand.
pub(super) fn narrow(
    patch: &Patch,
    mut edits: Edits,
    holds: &mut dyn FnMut(&Edits) -> Option<bool>,
) -> Edits {
    let mut tried = HashSet::new();
    let mut holds = |edits: &Edits| {
        if edits.is_empty() || !tried.insert(edits.clone()) { Some(false) } else { holds(edits) }
    };
    let are_many = patch.units(&edits, Unit::Hunk).len() > FEW;
    let by_file: Grouping = |patch, edits| patch.units(edits, Unit::File);
    let finer: [Grouping; 3] = [
        Patch::linked_hunks,
        |patch, edits| patch.units(edits, Unit::Hunk),
        |patch, edits| patch.units(edits, Unit::Edit),
    ];
    for grouping in are_many.then_some(by_file).into_iter().chain(finer) {
        let mut units = grouping(patch, &edits);
        let is_finished = narrow_units(&mut units, &mut holds).is_some();
        edits = joined(&units);
        if !is_finished {
            break;
        }
    }
    edits
}

fn narrow_units(units: &mut Vec<Edits>, holds: &mut dyn FnMut(&Edits) -> Option<bool>) -> Option<()> {
    let first_size = |units: usize| if units <= FEW { 1 } else { units.div_ceil(2) };
    let mut size = first_size(units.len());
    'narrowing: while units.len() > 1 {
        for start in (0..units.len()).step_by(size) {
            let chunk = &units[start..units.len().min(start + size)];
            if holds(&joined(chunk))? {
                (size, *units) = (first_size(chunk.len()), chunk.to_vec());
                continue 'narrowing;
            }
        }
        let before = units.len();
        for start in (0..before).step_by(size).rev() {
            let others = [&units[..start], &units[units.len().min(start + size)..]].concat();
            if holds(&joined(&others))? {
                *units = others;
            }
        }
        if size == 1 && units.len() == before {
            break;
        }
        size = size.div_ceil(2).min(first_size(units.len()));
    }
    Some(())
}

fn joined(units: &[Edits]) -> Edits {
    units.iter().flatten().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is left of so many units, and how many tries that took.
    fn narrowed(units: usize, needed: &[usize], most_tries: usize) -> (Edits, usize) {
        let (mut units, mut tries) = (Vec::from_iter((0..units).map(|it| Edits::from([it]))), 0);
        narrow_units(&mut units, &mut |edits| {
            tries += 1;
            (tries <= most_tries).then(|| needed.iter().all(|it| edits.contains(it)))
        });
        (joined(&units), tries)
    }

    #[test]
    fn just_the_needed_units_are_left_and_one_among_many_takes_few_tries() {
        assert_eq!(narrowed(40, &[3, 17, 38], usize::MAX).0, [3, 17, 38].into());
        let (left, tries) = narrowed(1_000, &[777], usize::MAX);
        assert!(left == [777].into() && tries < 25, "{left:?} in {tries}");
    }

    #[test]
    fn what_is_left_when_time_runs_out_still_holds() {
        let (left, _) = narrowed(40, &[3, 17], 3);
        assert!(left.len() > 2 && left.is_superset(&[3, 17].into()), "{left:?}");
    }
}
