//! Keeps each failure on disk from the moment it is met, so that a run that is killed loses nothing.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Config;
use crate::case::{Case, Draft, Finding};
use crate::error::Error;
use crate::failure::{Failure, Kind, Signature};
use crate::text::counted;

/// A shrink that is over sooner than this never touches the disk.
const BETWEEN_SAVES: Duration = Duration::from_millis(200);
const BETWEEN_NEWS: Duration = Duration::from_secs(3);

#[derive(PartialEq)]
enum Of {
    /// A failure that has not been sorted out yet.
    Met(Box<Signature>),
    /// A fault, by the number of its first bucket.
    Fault(usize),
}

pub(super) struct Saved<'c> {
    config: &'c Config<'c>,
    drafts: Mutex<Vec<(Of, Option<Draft>)>>,
}

impl<'c> Saved<'c> {
    pub(super) fn new(config: &'c Config<'c>) -> Self {
        Self { config, drafts: Mutex::default() }
    }

    /// Saves a failure as it is, unless one like it is waiting already.  Also says so.
    pub(super) fn met(&self, case: &Case, failure: &Failure) {
        let (of, mut drafts) = (Self::of(failure.signature()), self.drafts());
        if drafts.iter().all(|(other, _)| *other != of) {
            let file = self.put(&mut drafts, of, &Finding::new(case.clone(), failure.clone()).case);
            let saved = file.ok().flatten().map(|file| format!("; saved in {}", file.display()));
            let steps = counted((case.steps.len() + case.detours.len()) as u64, "step");

            self.config.say(&format!(
                "found: {}, in a case of {steps}{}",
                failure.summary,
                saved.unwrap_or_default()
            ));
        }
    }

    /// What a shrink of `failure` calls after each try, with the best case so far.
    pub(super) fn gains(&self, failure: &Failure, fault: Option<usize>) -> impl FnMut(&Case, &Failure) {
        let (mut saved_at, mut said_at) = (Instant::now(), Instant::now());
        move |case, its_failure| {
            if saved_at.elapsed() > BETWEEN_SAVES {
                let smaller = Finding::new(case.clone(), its_failure.clone());
                let _ = self.put(
                    &mut self.drafts(),
                    fault.map_or_else(|| Self::of(failure.signature()), Of::Fault),
                    &smaller.case,
                );
                saved_at = Instant::now();
            }
            if said_at.elapsed() > BETWEEN_NEWS {
                self.config.say(&format!("shrinking: down to {}", counted(case.steps.len() as u64, "play")));
                said_at = Instant::now();
            }
        }
    }

    /// Keeps a draft of each of these faults and of no other.
    pub(super) fn hold(&self, faults: &[(usize, &Case)]) {
        let mut drafts = self.drafts();
        for (first, case) in faults {
            // The file that was announced stays.
            let (own, met) = (Of::Fault(*first), case.signature.clone().map(Self::of));
            if drafts.iter().all(|(of, _)| *of != own)
                && let Some((of, _)) = drafts.iter_mut().find(|(of, _)| Some(of) == met.as_ref())
            {
                *of = own;
            }
        }
        // What cannot be saved is tried again at the end, and told then.
        if faults.iter().all(|(first, case)| self.put(&mut drafts, Of::Fault(*first), case).is_ok()) {
            remove_unless(&mut drafts, |of| match of {
                Of::Met(_) => false,
                Of::Fault(first) => faults.iter().any(|(other, _)| other == first),
            });
        }
    }

    /// Saves the findings under their lasting names. The drafts go only if all of them could be saved.
    pub(super) fn finish(&self, findings: &mut [Finding]) -> Option<Error> {
        let (folder, mut error) = (self.config.save.as_deref()?, None);
        for finding in findings {
            finding.case.test.clone_from(&self.config.test);
            error = finding
                .case
                .store(self.config.game, folder)
                .map(|file| finding.file = Some(file))
                .err()
                .or(error);
        }
        remove_unless(&mut self.drafts(), |_| error.is_some());
        error
    }

    /// The drafts that are on disk, for a run that cannot go on.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.drafts().iter().filter_map(|(_, draft)| Some(draft.as_ref()?.file.clone())).collect()
    }

    fn of(signature: Signature) -> Of {
        let (names, places, other_verbs) = Default::default();
        Of::Met(Box::new(Signature { names, places, other_verbs, ..signature }))
    }

    fn drafts(&self) -> MutexGuard<'_, Vec<(Of, Option<Draft>)>> {
        self.drafts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(
        &self,
        drafts: &mut Vec<(Of, Option<Draft>)>,
        of: Of,
        case: &Case,
    ) -> Result<Option<PathBuf>, Error> {
        let at = drafts.iter().position(|(other, _)| *other == of).unwrap_or(drafts.len());
        drafts.extend((at == drafts.len()).then_some((of, None)));
        let Some(folder) = &self.config.save else { return Ok(None) };
        let settings = self.config.game.settings.for_a_failure(case.has_failed_as(Kind::Hang));
        let text =
            Case { test: self.config.test.clone(), settings, ..case.clone() }.text(self.config.game)?;
        write(&mut drafts[at].1, folder, &case.title, text).map(Some)
    }
}

fn write(slot: &mut Option<Draft>, folder: &Path, title: &str, text: String) -> Result<PathBuf, Error> {
    match slot {
        Some(draft) => draft.rewrite(text).map(|()| draft.file.clone()),
        None => Ok(slot.insert(Draft::new(folder, title, text)?).file.clone()),
    }
}

fn remove_unless(drafts: &mut Vec<(Of, Option<Draft>)>, is_wanted: impl Fn(&Of) -> bool) {
    drafts
        .iter()
        .filter(|(of, _)| !is_wanted(of))
        .filter_map(|(_, draft)| draft.as_ref())
        .for_each(Draft::remove);
    drafts.retain(|(of, _)| is_wanted(of));
}
