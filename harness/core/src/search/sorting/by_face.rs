//! For whole games: sorts the failures as they are, and shrinks the shortest of each fault once the search is over.

use super::same::is_one_fault;
use super::{Run, Sorting};
use crate::case::Finding;
use crate::error::Error;
use crate::game::{Game, Likeness};
use crate::search::Report;
use crate::search::parallel::{Work, in_parallel};
use crate::search::worker::{Failed, Shrunk};
use crate::shrink::Met;
use crate::triage::Faces;

/// A run that wants one fault goes on for so many plays to see whether it is a known one after all, or whether real
/// play shows what an invented position did.
const PLAYS_OF_A_SECOND_LOOK: u64 = 15_000;

/// What is kept of the failures of one face.
struct Shortest<G: Game> {
    /// With the time of the first of them.
    finding: Finding<G>,
    /// `None` for a case from a file, which is not shrunk again.
    met: Option<Met<G>>,
}

pub(crate) struct ByFace<G: Game> {
    faces: Faces,
    /// By the number of the face. One that only a known case has shown has none.
    shortest: Vec<Option<Shortest<G>>>,
    known: Vec<(usize, Finding<G>)>,
    /// Faces that shrank to a known fault, each with the index of that.
    tied: Vec<(usize, usize)>,
}

/// A new fault: the numbers of its first face and of the one that is shown, and its finding.
type New<G> = (usize, usize, Finding<G>);

impl<G: Game> ByFace<G> {
    pub(crate) fn new() -> Self {
        Self { faces: Faces::default(), shortest: Vec::new(), known: Vec::new(), tied: Vec::new() }
    }

    fn keep(&mut self, face: usize, mut new: Shortest<G>) {
        self.shortest.resize_with(self.shortest.len().max(face + 1), || None);
        self.shortest[face] = Some(match self.shortest[face].take() {
            None => new,
            Some(mut old) => {
                let Finding { found_after_plays, found_after, in_real_play, .. } = old.finding;
                let in_real_play = in_real_play || new.finding.in_real_play;
                if new.rank() < old.rank() {
                    std::mem::swap(&mut old, &mut new);
                }
                Shortest {
                    finding: Finding { found_after_plays, found_after, in_real_play, ..old.finding },
                    ..old
                }
            }
        });
    }

    /// The new faults and the known cases, each with its count.
    fn sort(&self, run: &Run<'_, G>) -> (Vec<New<G>>, Vec<Finding<G>>) {
        let (mut new, mut known) = (Vec::new(), self.known.clone());
        for (faces, count) in self.faces.faults(&run.occurrences) {
            let met = || faces.iter().filter_map(|&at| Some((at, self.shortest.get(at)?.as_ref()?)));
            let tied = self.tied.iter().find(|(face, _)| faces.contains(face)).map(|(_, at)| *at);
            if let Some(at) = known.iter().position(|(face, _)| faces.contains(face)).or(tied) {
                known[at].1.count += count;
            } else if let Some(((first, earliest), (shown, best))) =
                met().next().zip(met().min_by_key(|(_, it)| it.rank()))
            {
                let Finding { found_after_plays, found_after, .. } = earliest.finding;
                let in_real_play = met().any(|(_, it)| it.finding.in_real_play);
                let mut finding =
                    Finding { found_after_plays, found_after, count, in_real_play, ..best.finding.clone() };
                met().for_each(|(_, it)| take_in_verbs(&mut finding, &it.finding));
                new.push((first, shown, finding));
            }
        }
        (new, known.into_iter().map(|(_, finding)| finding).collect())
    }

    fn publish(&self, run: &mut Run<'_, G>) {
        let (new, known) = self.sort(run);
        run.publish(new.into_iter().map(|(first, _, finding)| (first, finding)).collect(), known, true);
    }
}

/// So that, marked as known, a report excuses what it stood for, and no verb that fails later.
fn take_in_verbs<G: Game>(finding: &mut Finding<G>, other: &Finding<G>) {
    if let Some((own, its)) = finding.case.signature.as_mut().zip(other.case.signature()) {
        let verbs = its.other_verbs.iter().chain([&its.verb]).filter(|it| !it.is_empty() && **it != own.verb);
        own.other_verbs.extend(verbs.filter(|_| own.class.is_empty()).cloned());
    }
}

impl<G: Game> Shortest<G> {
    fn rank(&self) -> impl Ord {
        (self.met.is_some(), self.finding.case.steps.len())
    }
}

impl<G: Game> Sorting<G> for ByFace<G> {
    fn begin(&mut self, run: &mut Run<'_, G>, known: Vec<Shrunk<G>>, new: Vec<Shrunk<G>>) {
        for (finding, _, face) in known {
            self.known.push((self.faces.number(face), Finding { count: 0, ..finding }));
        }
        for (finding, _, face) in new {
            let face = self.faces.number(face);
            self.faces.count(face, Default::default());
            self.keep(face, Shortest { finding, met: None });
        }
        self.publish(run);
    }

    fn is_unheard_of(&self, failed: &Failed<G>) -> bool {
        self.faces.is_unheard_of(&failed.face)
    }

    fn take(&mut self, run: &mut Run<'_, G>, failures: Vec<(Failed<G>, u64)>) -> Result<(), Error> {
        let has_any = !failures.is_empty();
        for (Failed { met, face, clues, at, .. }, plays) in failures {
            let face = self.faces.number(face);
            self.faces.count(face, clues);
            let finding = Finding::new(met.case.clone(), met.failure.clone());
            let finding = Finding { found_after_plays: plays, found_after: at - run.started, ..finding };
            self.keep(face, Shortest { finding, met: Some(met) });
        }
        if has_any {
            self.publish(run);
        }
        Ok(())
    }

    fn is_content_with(&self, finding: &Finding<G>, report: &Report<G>) -> bool {
        let looks_known = report.known.iter().any(|known| known.failure.kind == finding.failure.kind);
        finding.in_real_play && !looks_known
            || finding.failure.hangs()
            || report.plays.max(report.cases) >= finding.found_after_plays + PLAYS_OF_A_SECOND_LOOK
    }

    fn finish(&mut self, run: &mut Run<'_, G>) -> Result<bool, Error> {
        let (mut unshrunk, mut known) = self.sort(run);
        unshrunk.truncate(if run.goes_past_failures { usize::MAX } else { 1 });
        for face in self.faces.of_one_move(&run.occurrences) {
            let met = self.shortest.get_mut(face).and_then(|it| it.as_mut()?.met.as_mut());
            met.into_iter().for_each(|met| met.keeps_its_move = true);
        }
        let Run { check, workers, saved, .. } = run;
        let shrunk = in_parallel(workers, unshrunk.len() as u64, |worker, index| {
            let (first, shown, finding) = &unshrunk[index as usize];
            let Some(met) = self.shortest[*shown].as_ref().and_then(|it| it.met.as_ref()) else {
                return Ok(Work::Done((*first, finding.clone())));
            };
            let Finding { case, failure, caveat, .. } =
                check.shrink_met(&mut worker.runner, met, saved, Some(*first))?;
            let mut shrunk = Finding { case, failure, caveat, ..finding.clone() };
            take_in_verbs(&mut shrunk, finding);
            Ok(Work::Done((*first, shrunk)))
        })?;
        let mut new = Vec::<(usize, Finding<G>)>::new();
        for (first, finding) in shrunk {
            let runner = &mut run.workers[0].runner;
            let mut others = known.iter_mut().chain(new.iter_mut().map(|(_, it)| it)).enumerate();
            let is_sure = finding.caveat.is_none();
            let may_be_known = finding.failure.signature().likeness(&run.known) != Likeness::New;
            let may_join = |at: usize| is_sure && (may_be_known || at >= self.known.len());
            match others
                .find(|(at, other)| may_join(*at) && is_one_fault(runner, &run.occurrences, &finding, other))
            {
                Some((at, same)) => {
                    take_in_verbs(same, &finding);
                    same.count += finding.count;
                    same.in_real_play |= finding.in_real_play;
                    self.tied.extend((at < self.known.len()).then_some((first, at)));
                }
                None => new.push((first, finding)),
            }
        }
        let is_final = unshrunk.is_empty() || !new.is_empty();
        run.publish(new, known, true);
        Ok(is_final)
    }
}
