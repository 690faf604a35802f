//! Makes findings of the failures of a run: has them sorted into faults, and the shortest of each shrunk and saved.

use std::collections::BTreeSet;

use super::Report;
use super::known::Shrunk;
use super::parallel::{Work, in_parallel};
use super::rounds::Run;
use super::worker::Failed;
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Kind, Likeness};
use crate::triage::{Bucket, Buckets, Clue, Fault, is_one_fault};
use crate::variation::shrink::FailedCase;

/// A run that wants one fault goes on for so many plays to see whether it is a known one after all, or whether real
/// play shows what an invented position did.
const PLAYS_OF_A_SECOND_LOOK: u64 = 15_000;
/// A guided search has short cases, of which it takes this many to see all the places of a fault that looks known.
const CASES_TO_KNOW_THE_KNOWN: u64 = 2_000;
/// It also shrinks a few more failures if the first keeps more plays than this, since another may be a shorter story.
const SHORT_ENOUGH: usize = 4;
const MOST_FAILURES_SHRUNK: u64 = 5;

#[derive(Default)]
pub(super) struct Findings {
    buckets: Buckets,
    /// By the number of the bucket. One that only a known case has shown has none.
    shortest: Vec<Option<Shortest>>,
    known: Vec<(usize, Finding)>,
    /// Buckets that shrank to a known fault, each with the index of that.
    tied: Vec<(usize, usize)>,
    /// The best so far, while the search looks for a shorter one.
    too_long: Option<(usize, Finding)>,
}

/// What is kept of the failures of one bucket.
struct Shortest {
    /// With the time of the first of them.
    finding: Finding,
    /// `None` for a case from a file, which is not shrunk again.
    met: Option<FailedCase>,
}

/// A fault that no known case excuses.
struct New {
    fault: Fault,
    /// The numbers of its first bucket and of the one that is shown.
    first: usize,
    shown: usize,
    finding: Finding,
}

impl Shortest {
    fn rank(&self) -> impl Ord {
        (self.met.is_some(), self.finding.case.steps.len())
    }
}

impl Findings {
    /// Takes the known cases that still fail so, and those that fail in another way.
    pub(super) fn begin(&mut self, run: &mut Run<'_>, known: Vec<Shrunk>, new: Vec<Shrunk>) {
        for (finding, bucket) in known {
            self.known.push((self.buckets.number_as_known(bucket), Finding { count: 0, ..finding }));
        }
        for (finding, bucket) in new {
            self.keep(bucket, BTreeSet::new(), Shortest { finding, met: None });
        }
        self.publish(run);
    }

    /// Whether a failure is like none before, and so most likely a new fault.
    pub(super) fn is_unheard_of(&self, failed: &Failed) -> bool {
        self.buckets.is_unheard_of(&failed.bucket)
    }

    /// Takes the failures of a round, each with the plays of the run up to it.
    pub(super) fn take(&mut self, run: &mut Run<'_>, failures: Vec<(Failed, u64)>) {
        if failures.is_empty() {
            return;
        }
        for (Failed { met, bucket, clues, at }, found_after_plays) in failures {
            let finding = Finding {
                found_after_plays,
                found_after: at - run.started,
                ..Finding::new(met.case.clone(), met.failure.clone())
            };
            self.keep(bucket, clues, Shortest { finding, met: Some(met) });
        }
        self.publish(run);
    }

    /// Whether a run that wants one fault has looked far enough past this one.
    pub(super) fn is_content_with(&self, finding: &Finding, run: &Run<'_>) -> bool {
        let Report { plays, cases, known, .. } = &run.report;
        let has_looked = *plays.max(cases) >= finding.found_after_plays + PLAYS_OF_A_SECOND_LOOK;
        if self.too_long.is_some() {
            return has_looked || self.shortest.iter().any(Option::is_some);
        }
        let looks_known = known.iter().any(|known| known.failure.kind == finding.failure.kind);
        finding.in_real_play && !looks_known
            || finding.failure.hangs
            || has_looked && (!run.is_guided || *cases >= CASES_TO_KNOW_THE_KNOWN)
    }

    /// Shrinks each fault. `false` if the search must go on: what had ended it is known after all, or is too long.
    pub(super) fn finish(&mut self, run: &mut Run<'_>) -> Result<bool, Error> {
        let (mut unshrunk, mut known) = self.sort(run);

        unshrunk.truncate(if run.goes_past_failures { usize::MAX } else { 1 });
        let mut new = Vec::<(usize, Finding)>::new();
        for (first, finding) in self.shrink(run, &unshrunk)? {
            let executor = &mut run.workers[0].executor;
            let mut others = known.iter_mut().chain(new.iter_mut().map(|(_, it)| it)).enumerate();
            let may_be_known = finding.failure.signature().likeness(&run.known) != Likeness::New;
            let may_join = |at: usize| finding.caveat.is_none() && (may_be_known || at >= self.known.len());
            match others.find(|(at, other)| {
                may_join(*at) && is_one_fault(executor, &run.occurrences, &finding, other)
            }) {
                Some((at, same)) => {
                    same.absorb(&finding, finding.failure.loses_state);
                    same.count += finding.count;
                    same.in_real_play |= finding.in_real_play;
                    self.tied.extend((at < self.known.len()).then_some((first, at)));
                }
                None => new.push((first, finding)),
            }
        }
        for (_, finding) in &mut new {
            if let Some(places) = finding.further_places() {
                let note = format!("if you mark this case as known, it excuses {places}");
                finding.failure = finding.failure.clone().noting(note);
            }
        }
        let mut is_final = unshrunk.is_empty() || !new.is_empty();
        if run.is_guided && !run.goes_past_failures {
            new = Vec::from_iter(self.shorter_of(new.pop()));
            self.too_long = new.first().filter(|(_, it)| !unshrunk.is_empty() && is_too_long(it)).cloned();
            (is_final, self.shortest) = (self.too_long.is_none(), Vec::new());
        }
        run.publish(new, known);
        Ok(is_final)
    }

    fn shorter_of(&mut self, latest: Option<(usize, Finding)>) -> Option<(usize, Finding)> {
        let Some((number, first)) = self.too_long.take() else { return latest };
        let Some((_, latest)) = latest else { return Some((number, first)) };
        let Finding { found_after_plays, found_after, count, .. } = first;
        let best = if latest.case.steps.len() < first.case.steps.len() { latest } else { first };
        Some((number, Finding { found_after_plays, found_after, count: count + 1, ..best }))
    }

    fn shrink(
        &mut self,
        Run { config, workers, saved, .. }: &mut Run<'_>,
        unshrunk: &[New],
    ) -> Result<Vec<(usize, Finding)>, Error> {
        for New { fault, shown, .. } in unshrunk {
            self.shortest[*shown]
                .iter_mut()
                .flat_map(|it| &mut it.met)
                .for_each(|met| met.keeps_its_move = fault.is_of_one_move);
        }
        in_parallel(workers, unshrunk.len() as u64, |worker, index| {
            let New { fault, first, shown, finding } = &unshrunk[index as usize];
            let Some(met) = self.shortest[*shown].as_ref().and_then(|it| it.met.as_ref()) else {
                return Ok(Work::Done((*first, finding.clone())));
            };
            let Finding { case, failure, caveat, .. } =
                config.shrink_failed(&mut worker.executor, met, saved, Some(*first))?;
            let mut shrunk = Finding { case, failure, caveat, ..finding.clone() };
            shrunk.absorb(finding, fault.looks_known);
            shrunk.case.signature.iter_mut().for_each(|it| it.places.extend(self.buckets.lost_places(fault)));
            if fault.looks_known && shrunk.further_places().is_some() {
                shrunk.failure =
                    shrunk.failure.noting("this looks like a known fault, but more of the view differs");
            }
            Ok(Work::Done((*first, shrunk)))
        })
    }

    fn keep(&mut self, bucket: Bucket, clues: BTreeSet<Clue>, mut new: Shortest) {
        let number = self.buckets.number(bucket);
        self.buckets.count(number, clues);
        self.shortest.resize_with(self.shortest.len().max(number + 1), || None);
        if let Some(mut old) = self.shortest[number].take() {
            let Finding { found_after_plays, found_after, in_real_play, .. } = old.finding;
            let in_real_play = in_real_play || new.finding.in_real_play;
            if old.rank() <= new.rank() {
                std::mem::swap(&mut old, &mut new);
            }
            new.finding = Finding { found_after_plays, found_after, in_real_play, ..new.finding };
        }
        self.shortest[number] = Some(new);
    }

    /// The new faults and the known cases, each with its count.
    fn sort(&self, run: &Run<'_>) -> (Vec<New>, Vec<Finding>) {
        let (mut new, mut known) = (Vec::new(), self.known.clone());
        for fault in self.buckets.faults(&run.occurrences) {
            let kept = || fault.buckets.iter().filter_map(|&at| Some((at, self.shortest.get(at)?.as_ref()?)));
            let tied = self.tied.iter().find(|(bucket, _)| fault.buckets.contains(bucket)).map(|(_, at)| *at);
            if let Some(at) = known.iter().position(|(bucket, _)| fault.buckets.contains(bucket)).or(tied) {
                known[at].1.count += fault.count;
            } else if let Some(((first, earliest), (shown, best))) =
                kept().next().zip(kept().min_by_key(|(_, it)| it.rank()))
            {
                let Finding { found_after_plays, found_after, .. } = earliest.finding;
                let in_real_play = kept().any(|(_, it)| it.finding.in_real_play);
                let mut finding = Finding {
                    found_after_plays,
                    found_after,
                    count: fault.count,
                    in_real_play,
                    ..best.finding.clone()
                };
                kept().for_each(|(_, it)| finding.absorb(&it.finding, fault.looks_known));
                new.push(New { fault, first, shown, finding });
            }
        }
        (new, known.into_iter().map(|(_, finding)| finding).collect())
    }

    fn publish(&self, run: &mut Run<'_>) {
        let (new, known) = self.sort(run);
        let new = self
            .too_long
            .clone()
            .map_or_else(|| new.into_iter().map(|it| (it.first, it.finding)).collect(), |best| vec![best]);
        run.publish(new, known);
    }
}

fn is_too_long(Finding { case, failure, caveat, count, .. }: &Finding) -> bool {
    let is_steady = caveat.is_none() && !failure.hangs && failure.kind != Kind::Unrepeatable;
    case.steps.len() > SHORT_ENOUGH && is_steady && *count < MOST_FAILURES_SHRUNK
}

impl Finding {
    /// All those of its signature, if they are more than its own failure has.
    fn further_places(&self) -> Option<String> {
        let all = self.case.signature().filter(|it| it.places != self.failure.signature().places)?;
        Some(Vec::from_iter(all.places.iter().cloned()).join(", "))
    }

    /// A fault that spreads to many places would need a known case for each, unless one case takes them all in.
    fn absorb(&mut self, other: &Self, with_its_places: bool) {
        let spreads = self.failure.kind == Kind::ViewsDiffer || self.failure.loses_state;
        if let Some((own, its)) = self.case.signature.as_mut().zip(other.case.signature()) {
            own.absorb(its, with_its_places && spreads);
        }
    }
}
