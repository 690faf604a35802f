//! For short cases: shrinks each failure that looks new as soon as its round is over.

use std::collections::BTreeSet;
use std::time::Instant;

use super::{Run, Sorting};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::Kind;
use crate::game::Game;
use crate::search::Report;
use crate::search::parallel::{Work, in_parallel};
use crate::search::worker::{Failed, Shrunk};
use crate::triage::{Added, Triage};

/// Failures are shrunk side by side in batches of this size, whatever the number of threads.
const SHRINKS_AT_ONCE: usize = 4;
const FEW_SAMPLES: usize = 64;
/// Before this many cases, a new face of a known fault may pass for a new fault.
const CASES_TO_KNOW_THE_KNOWN: u64 = 2_000;
/// A run that stops at one failure looks a little further if that has more plays than this.
const SHORT_ENOUGH: usize = 4;
const MOST_SECOND_LOOKS: u64 = 4;
const FEWEST_PLAYS_OF_A_SECOND_LOOK: u64 = 20_000;

pub(crate) struct BySample<G: Game> {
    triage: Triage,
    /// The finding of each sample of the triage, by its number.
    samples: Vec<Finding<G>>,
}

impl<G: Game> BySample<G> {
    pub(crate) fn new() -> Self {
        Self { triage: Triage::default(), samples: Vec::new() }
    }

    fn publish(&mut self, run: &mut Run<'_, G>, all_are_sorted: bool) {
        let faults = if run.goes_past_failures {
            self.triage.faults(&run.occurrences)
        } else {
            self.triage.as_one_fault()
        };
        let (mut new, mut known) = (Vec::new(), Vec::new());
        for fault in &faults {
            let Finding { found_after_plays, found_after, .. } = self.samples[fault.first];
            let mut finding = Finding {
                found_after_plays,
                found_after,
                count: fault.count,
                ..self.samples[fault.shown].clone()
            };
            widen(&mut finding, &fault.further_places);
            if fault.is_known { known.push(finding) } else { new.push((fault.first, finding)) }
        }
        run.publish(new, known, all_are_sorted);
    }
}

/// A fault that spreads to many places would otherwise need a known case for each.
fn widen<G: Game>(finding: &mut Finding<G>, places: &BTreeSet<String>) {
    let differ = finding.failure.kind == Kind::ViewsDiffer && !places.is_empty();
    let Some(signature) = finding.case.signature.as_mut().filter(|_| differ) else { return };
    signature.places.extend(places.iter().cloned());
    let places = Vec::from_iter(signature.places.iter().cloned()).join(", ");
    finding.failure = finding.failure.clone().noting(format_args!(
        "this looks like a known fault, but in further places\nmarked as known, it excuses {places}"
    ));
}

impl<G: Game> Sorting<G> for BySample<G> {
    fn begin(&mut self, run: &mut Run<'_, G>, known: Vec<Shrunk<G>>, new: Vec<Shrunk<G>>) {
        for (finding, sample, _) in known {
            self.samples.push(finding);
            self.triage.add_known(sample);
        }
        for (finding, sample, _) in new {
            self.samples.push(finding);
            self.triage.add_new(sample);
        }
        self.publish(run, true);
    }

    fn is_unheard_of(&self, failed: &Failed<G>) -> bool {
        self.triage.is_unheard_of(&failed.symptom)
    }

    fn take(&mut self, run: &mut Run<'_, G>, failures: Vec<(Failed<G>, u64)>) -> Result<(), Error> {
        let Run { check, monitor, started, deadline, .. } = *run;
        let mut failures = failures.into_iter().peekable();
        while failures.peek().is_some() {
            let in_time = !monitor.is_stopped() && deadline.is_none_or(|deadline| Instant::now() < deadline);
            let looks_new = |(failed, _): &(Failed<G>, u64)| {
                !self.triage.absorbs((&failed.symptom, &failed.met.failure), run.report.cases, in_time)
            };
            let batch: Vec<_> = failures.by_ref().filter(looks_new).take(SHRINKS_AT_ONCE).collect();
            let findings = in_parallel(&mut run.workers, batch.len() as u64, |worker, index| {
                let met = &batch[index as usize].0.met;
                run.saved.met(&met.case, &met.failure, false);
                let finding = check.shrink_met(&mut worker.runner, met, &run.saved, None)?;
                Ok(Work::Done(worker.with_its_sample(finding, &run.known)))
            })?;
            for ((mut finding, sample, _), (failed, plays)) in findings.into_iter().zip(batch) {
                (finding.found_after_plays, finding.found_after) = (plays, failed.at - started);
                match self.triage.add(sample, (&failed.symptom, &failed.met.failure)) {
                    Added::New => self.samples.push(finding),
                    Added::Improves(at) => {
                        let Finding { found_after_plays, found_after, .. } = self.samples[at];
                        self.samples[at] = Finding { found_after_plays, found_after, ..finding };
                    }
                    Added::Repeats => {}
                }
            }
            // Early on, most samples are new faults, which must reach the disk at once.
            if failures.peek().is_none() || self.samples.len() <= FEW_SAMPLES {
                self.publish(run, failures.peek().is_none());
            }
        }
        Ok(())
    }

    fn is_content_with(&self, finding: &Finding<G>, report: &Report<G>) -> bool {
        if !report.known.is_empty() {
            return report.cases >= CASES_TO_KNOW_THE_KNOWN;
        }
        // The shrinker keeps to one failure, and the next failure of the same fault may well be a shorter story.
        finding.case.steps.len() <= SHORT_ENOUGH
            || finding.caveat.is_some()
            || finding.failure.hangs()
            || finding.failure.kind == Kind::Unrepeatable
            || finding.count > MOST_SECOND_LOOKS
            || report.plays > (4 * finding.found_after_plays).max(FEWEST_PLAYS_OF_A_SECOND_LOOK)
    }
}
