//! Starts the case from a later position, which drops every play before it.

use super::Edit;
use crate::case::Case;
use crate::executor::Executor;

/// The latest positions are all tried, and before them ever fewer, for an engine that remembers more than they hold.
const LATEST: usize = 8;
const MOST_POSITIONS: usize = 256;

/// The latest positions first, and then the case without its near misses.
pub(super) fn edits(executor: &mut Executor<'_>, case: &Case) -> Vec<Edit> {
    let positions =
        executor.positions(&case.setup, &case.steps, (case.steps.len(), MOST_POSITIONS)).into_iter().rev();
    let positions = positions.enumerate().filter(|(back, _)| *back < LATEST || back.is_power_of_two());
    let of_the_twin = case
        .twin
        .as_deref()
        .map(|(setup, steps)| (executor.positions(setup, steps, (steps.len(), MOST_POSITIONS)), steps));
    let restarts = positions.filter_map(|(_, (at, setup))| {
        let mut later = Case::new(setup, case.steps[at..].to_vec());
        if let Some((positions, steps)) = &of_the_twin {
            let (_, setup) = positions.iter().find(|(its, _)| *its == at)?;
            later.twin = Some(Box::new((setup.clone(), steps[at..].to_vec())));
        }
        Some(later)
    });
    restarts.chain(without_near_misses(case)).map(Box::new).map(Edit::Become).collect()
}

fn without_near_misses(case: &Case) -> Option<Case> {
    let (last, earlier) = case.steps.split_last()?;
    let steps: Vec<_> = earlier.iter().filter(|step| !step.illegal).chain([last]).cloned().collect();
    (steps.len() < case.steps.len()).then(|| Case::new(case.setup.clone(), steps))
}
