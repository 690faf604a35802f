//! Adds to each finding what matters in its case, once it is saved.

use super::Check;
use crate::case::Finding;
use crate::game::Game;
use crate::lockstep::{Journal, Runner};
use crate::matters;

impl<G: Game> Check<'_, G> {
    /// Leaves [`Finding::matters`] to [`what_matters`](Check::what_matters), for a caller that first asks the
    /// programs how the run went. The variants are no part of it.
    #[doc(hidden)]
    pub fn without_varying(self) -> Self {
        Self { varies: false, ..self }
    }

    #[doc(hidden)]
    pub fn what_matters(&self, findings: &mut [Finding<G>]) {
        findings.iter_mut().for_each(|finding| self.vary_one(finding, None));
    }

    pub(super) fn vary(&self, findings: &mut [Finding<G>], journal: Option<&dyn Journal<G>>) {
        findings.iter_mut().filter(|_| self.varies).for_each(|finding| self.vary_one(finding, journal));
    }

    fn vary_one(&self, finding: &mut Finding<G>, journal: Option<&dyn Journal<G>>) {
        let runner = &mut Runner { journal, ..Runner::new(self.game) };
        runner.halt.interrupted = self.monitor.map(|monitor| &monitor.stopped);
        finding.matters = self.in_shrink_time(runner, |runner| matters::of(runner, finding));
    }
}
