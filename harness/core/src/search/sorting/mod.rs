//! Makes findings of the failures of a run: has them sorted into faults, shrunk and saved.

mod by_face;
mod by_sample;
mod same;
mod traded;

use std::sync::Arc;
use std::time::Instant;

pub(super) use self::by_face::ByFace;
pub(super) use self::by_sample::BySample;
use super::saved::Saved;
use super::worker::{Failed, Shrunk, Worker};
use super::{Check, Monitor, Report, known};
use crate::case::Finding;
use crate::error::Error;
use crate::game::{Case, Game, Signature};
use crate::triage::Occurrences;

/// What the search loop shares with its sorting.
pub(super) struct Run<'c, G: Game> {
    pub(super) check: &'c Check<'c, G>,
    pub(super) monitor: &'c Monitor,
    pub(super) started: Instant,
    pub(super) deadline: Option<Instant>,
    pub(super) workers: Vec<Worker<'c, G>>,
    /// How the known cases fail.
    pub(super) known: Arc<[Signature]>,
    /// The known cases that failed by chance, and passed today.
    pub(super) unproven: Vec<&'c Case<G>>,
    /// Whether a failure may turn out not to end the run.
    pub(super) goes_past_failures: bool,
    pub(super) saved: Saved<'c, G>,
    pub(super) occurrences: Occurrences,
    pub(super) report: Report<G>,
}

pub(super) trait Sorting<G: Game>: Sync {
    /// Takes the known cases that still fail so, and those that fail in another way.
    fn begin(&mut self, run: &mut Run<'_, G>, known: Vec<Shrunk<G>>, new: Vec<Shrunk<G>>);

    /// Whether a failure is like none before, and so most likely a new fault.
    fn is_unheard_of(&self, failed: &Failed<G>) -> bool;

    /// Takes the failures of a round, each with the plays of the run up to it.
    fn take(&mut self, run: &mut Run<'_, G>, failures: Vec<(Failed<G>, u64)>) -> Result<(), Error>;

    /// Whether a run that wants one fault has looked far enough past this one.
    fn is_content_with(&self, finding: &Finding<G>, report: &Report<G>) -> bool;

    /// `false` if what had ended the search turns out to be known, so that it must go on.
    fn finish(&mut self, _run: &mut Run<'_, G>) -> Result<bool, Error> {
        Ok(true)
    }
}

impl<G: Game> Run<'_, G> {
    /// Brings the report and the saved files up to date. Each new fault comes after a number that stays its own.
    fn publish(&mut self, new: Vec<(usize, Finding<G>)>, known: Vec<Finding<G>>, all_are_sorted: bool) {
        self.saved
            .hold(&new.iter().map(|(first, it)| (*first, &it.case)).collect::<Vec<_>>(), all_are_sorted);
        let report = &mut self.report;
        (report.findings, report.known) = (new.into_iter().map(|(_, finding)| finding).collect(), known);
        known::excuse_flaky(&self.unproven, &mut report.findings, &mut report.known);
        self.monitor.set_faults(report.findings.len() as u64);
    }
}
