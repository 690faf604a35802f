//! The table and the ratios of a race.

use super::{Field, Find};
use crate::markdown::{figure, table, time};
use crate::report::Ratio;
use crate::stats::{geometric_mean, median};

const SECONDS: [f64; 3] = [1.0, 10.0, 60.0];

pub(super) struct Results<'r> {
    pub(super) field: &'r Field,
    /// For each fault and seed: whether the fault is deep, and what each tester made of it.
    pub(super) heats: Vec<(bool, &'r [Option<Find>])>,
    pub(super) budget: f64,
}

impl Results<'_> {
    /// Those of one tester's finds.
    pub(super) fn times(&self, tester: usize) -> impl Iterator<Item = f64> {
        self.heats.iter().filter_map(move |(_, finds)| Some(finds[tester]?.seconds))
    }

    fn found_within(&self, tester: usize, seconds: f64) -> usize {
        self.times(tester).filter(|time| *time <= seconds).count()
    }

    /// Of the deep faults, of the others, or with `None` of all. A miss counts as the budget.
    fn mean(&self, tester: usize, deep: Option<bool>) -> f64 {
        let heats = self.heats.iter().filter(|(is_deep, _)| deep.is_none_or(|deep| deep == *is_deep));
        geometric_mean(heats.map(|(_, finds)| finds[tester].map_or(self.budget, |find| find.seconds)))
    }

    fn best_peer(&self, deep: Option<bool>) -> usize {
        let peers = (0..self.field.testers.len()).filter(|&at| self.field.testers[at].is_a_peer);
        peers.min_by(|a, b| self.mean(*a, deep).total_cmp(&self.mean(*b, deep))).expect("a race has a peer")
    }

    /// The medians of the deep faults' cases: as they were met, and shrunk.
    fn plays(&self) -> Option<[f64; 2]> {
        let plays: Vec<_> = self.heats.iter().filter_map(|(_, finds)| finds[0]?.plays).collect();
        (!plays.is_empty()).then(|| [0, 1].map(|at| median(plays.iter().map(|it| it[at]))))
    }

    pub(super) fn text(&self, seeds: u64) -> String {
        let row = |(at, tester): (usize, &super::Tester)| {
            let found = SECONDS.map(|seconds| self.found_within(at, seconds).to_string());
            let means = [Some(false), Some(true), None].map(|deep| time(self.mean(at, deep)));
            [tester.name.into()].into_iter().chain(found).chain(means).collect()
        };
        let head =
            ["", "found in 1 s", "in 10 s", "in 60 s", "time to a shallow fault", "to a deep one", "to any"];
        let (all, deep) = (self.heats.len(), self.heats.iter().filter(|(is_deep, _)| *is_deep).count());
        let shrunk = self.plays().map(|plays| plays.map(figure)).map(|[met, shrunk]| {
            format!(" misplay met the deep faults in a median of {met} plays, and shrank them to {shrunk}.")
        });
        format!(
            "{}{all} searches with {}, {deep} of them for deep faults. {} took the best peer over a second.{}\n",
            table(&head, self.field.testers.iter().enumerate().map(row)),
            if seeds == 1 { "seed 1".into() } else { format!("seeds 1 to {seeds}") },
            all - self.found_within(self.best_peer(None), 1.0),
            shrunk.unwrap_or_default(),
        )
    }

    pub(super) fn ratios(&self) -> Vec<Ratio> {
        let Field { language, testers, .. } = self.field;
        let sooner = |(which, deep)| {
            let best = self.best_peer(deep);
            let against = format!("the best peer: {}", testers[best].name);
            Ratio::new(
                format!("times sooner to {which}, {language}"),
                against,
                self.mean(best, deep) / self.mean(0, deep),
            )
        };
        [("a deep fault", Some(true)), ("any fault", None)].map(sooner).into()
    }
}
