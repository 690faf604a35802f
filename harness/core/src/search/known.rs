//! Replays the known cases before a search, so that triage can tell their faults when it meets them.

use super::Check;
use super::worker::{Shrunk, Worker};
use crate::case::{Finding, Standing};
use crate::error::Error;
use crate::failure::Kind;
use crate::game::{Case, Game, Impatience, Signature, impatiently};
use crate::shrink::{Met, smallest};

pub(super) struct Replayed<G: Game> {
    pub(super) standing: Standing,
    /// If it fails, in the known way or in another.
    pub(super) shrunk: Option<Shrunk<G>>,
    /// What it can excuse at most.
    pub(super) excuses: Option<Signature>,
    pub(super) warning: Option<String>,
}

impl<G: Game> Worker<'_, G> {
    pub(super) fn replay_known(
        &mut self,
        check: &Check<'_, G>,
        case: &Case<G>,
    ) -> Result<Replayed<G>, Error> {
        let case = &Case { known: Some(case.known.clone().unwrap_or_default()), ..case.clone() };
        let replay = case.replay_on(&mut self.runner)?;
        let name =
            case.path().map_or_else(|| format!("\"{}\"", case.title), |file| file.display().to_string());
        let (standing, warning) =
            (replay.standing, replay.warning.map(|warning| format!("{name} {warning}")));
        let Some(failure) = replay.failure else {
            let excuses = case.signature().filter(|_| standing == Standing::Unproven).cloned();
            return Ok(Replayed { standing, shrunk: None, excuses, warning });
        };
        let mut signature = failure.signature();
        if let Some(own) = case.signature() {
            signature.places.extend(own.places.iter().cloned());
            signature.other_verbs.clone_from(&own.other_verbs);
        }
        let excuses = (standing == Standing::Known).then_some(signature);

        let failing = Case { known: None, origin: None, ..case.up_to(replay.steps, &failure) };
        let mut finding = Finding::new(failing, failure);
        // A written case must be shrunk to look as the search's failures will.
        if !case.generated && !matches!(finding.failure.kind, Kind::Expectation | Kind::Unrepeatable) {
            let long = &Met::new(finding.case.clone(), finding.failure.clone());
            let shrunk = check.in_shrink_time(&mut self.runner, |it| smallest(it, long, &mut |_, _| {}))?;
            finding = shrunk.map_or(finding, |(case, failure)| Finding::new(case, failure));
            // For its goals.
            let impatience = Impatience { expects_a_hang: long.failure.hangs(), gives_up: &|| false };
            let _ = impatiently(check.game, &impatience, || self.runner.verify(&finding.case));
        }
        if standing == Standing::Known {
            finding.file = case.path().map(Into::into);
            finding.case.known.clone_from(&case.known);
            finding.case.title.clone_from(&case.title);
        } else {
            finding.caveat = Some(format!("{name} is marked as known, but for another failure than this"));
        }
        Ok(Replayed {
            standing,
            shrunk: Some(self.with_its_sample(finding, excuses.as_slice())),
            excuses,
            warning,
        })
    }
}

/// Moves to `known` the findings that a flaky known case excuses, though its own replays passed.
pub(super) fn excuse_flaky<G: Game>(
    unproven: &[&Case<G>],
    findings: &mut Vec<Finding<G>>,
    known: &mut Vec<Finding<G>>,
) {
    for case in unproven {
        let is_its = |it: &mut Finding<G>| {
            let its = it.failure.signature();
            case.signature().is_some_and(|own| own.covers(&its) && own.matches(&its))
        };
        known.extend(findings.extract_if(.., is_its).map(|mut finding| {
            finding.case.known = Some(case.known.clone().unwrap_or_default());
            Finding { file: case.path().map(Into::into), ..finding }
        }));
    }
}
