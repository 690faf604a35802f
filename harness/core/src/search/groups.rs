//! Decides which failures are the same fault.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Report;
use super::worker::Failed;
use crate::{Failure, Finding, Game, Kind, Reached};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Symptom {
    kind: Kind,
    cause: String,
    places: BTreeSet<String>,
}

impl Symptom {
    fn of(failure: &Failure) -> Self {
        Self { kind: failure.kind, cause: failure.cause.clone(), places: failure.places() }
    }
}

#[derive(Clone, Copy)]
enum Group {
    Known(usize),
    New(usize),
}

#[derive(Default)]
struct Sightings {
    count: u64,
    group: Option<Group>,
}

#[derive(Default)]
pub(super) struct Groups {
    unshrunk: FxHashMap<Symptom, Sightings>,
    shrunk: Vec<(Symptom, Group)>,
}

impl Groups {
    pub(super) fn add_known<G: Game>(&mut self, finding: &Finding<G>, index: usize) {
        self.shrunk.push((Symptom::of(&finding.failure), Group::Known(index)));
    }

    pub(super) fn is_worth_shrinking<G: Game>(&mut self, failed: &Failed<G>) -> bool {
        let sightings = self.unshrunk.entry(Symptom::of(&failed.failure)).or_default();
        sightings.count += 1;
        sightings.count.is_power_of_two()
    }

    /// Counts the failure under its fault, or returns it as a new one, for the caller to add to the report.
    pub(super) fn file<G: Game>(
        &mut self,
        failed: Failed<G>,
        shrunk: Option<Finding<G>>,
        report: &mut Report<G>,
    ) -> Option<Finding<G>> {
        let sightings = self.unshrunk.entry(Symptom::of(&failed.failure)).or_default();
        let mut new = None;
        if shrunk.is_some() || sightings.group.is_none() {
            let finding =
                shrunk.unwrap_or_else(|| Finding::new(failed.case, failed.failure, &Reached::default()));
            let symptom = Symptom::of(&finding.failure);
            sightings.group =
                self.shrunk.iter().find(|(other, _)| *other == symptom).map(|(_, group)| *group);
            if sightings.group.is_none() {
                sightings.group = Some(Group::New(report.findings.len()));
                self.shrunk.push((symptom, Group::New(report.findings.len())));
                new = Some(finding);
            }
        }
        match sightings.group {
            _ if new.is_some() => {}
            Some(Group::Known(index)) => report.known[index].count += 1,
            Some(Group::New(index)) => report.findings[index].count += 1,
            None => {}
        }
        new
    }
}
