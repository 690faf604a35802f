//! Replays the known cases before a search, so that triage can tell their faults when it meets them.

use super::Config;
use crate::case::{Case, Finding, Standing};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Kind, Signature};
use crate::triage::Bucket;
use crate::variation::shrink::FailedCase;
use crate::variation::smallest;

/// A case that fails, shrunk, with its bucket.
pub(super) type Shrunk = (Finding, Bucket);

pub(super) struct Replayed {
    pub(super) standing: Standing,
    /// If it fails, in the known way or in another.
    pub(super) shrunk: Option<Shrunk>,
    /// What it can excuse at most.
    pub(super) excuses: Option<Signature>,
    pub(super) warning: Option<String>,
}

pub(super) fn replay(
    config: &Config<'_>,
    executor: &mut Executor<'_>,
    case: &Case,
) -> Result<Replayed, Error> {
    let case = &Case { known: Some(case.known.clone().unwrap_or_default()), ..case.clone() };
    let replay = case.replay_on(executor)?;
    let name = case.path().map_or_else(|| format!("\"{}\"", case.title), |file| file.display().to_string());
    let (standing, warning) = (replay.standing, replay.warning.map(|warning| format!("{name} {warning}")));
    let Some(failure) = replay.failure else {
        let excuses = case.signature().filter(|_| standing == Standing::Unproven).cloned();
        return Ok(Replayed { standing, shrunk: None, excuses, warning });
    };
    let mut signature = failure.signature();
    case.signature().inspect(|own| signature.absorb(own, true));
    let excuses = (standing == Standing::Known).then_some(signature);

    let failing = Case { known: None, origin: None, ..case.up_to(replay.steps, &failure) };
    let (mut finding, mut goals) = (Finding::new(failing, failure), replay.last_goals);
    // A written case must be shrunk to look as the search's failures will.
    if !case.generated && !matches!(finding.failure.kind, Kind::Expectation | Kind::Unrepeatable) {
        let long = &FailedCase::new(finding.case.clone(), finding.failure.clone());
        let shrunk = config.in_shrink_time(executor, |it| smallest(it, long, &mut |_, _| {}))?;
        finding = shrunk.map_or(finding, |(case, failure)| Finding::new(case, failure));
        goals = executor
            .impatiently(long.failure.hangs, |executor| executor.play(&finding.case))
            .last_goals()
            .collect();
    }
    if standing == Standing::Known {
        finding.file = case.path().map(Into::into);
        finding.case.known.clone_from(&case.known);
        finding.case.title.clone_from(&case.title);
    } else {
        finding.caveat = Some(format!(
            "{name} is marked as known, but for another failure than this; if this is the same fault, \
             run `misplay replay --sign` on it"
        ));
    }
    let bucket =
        Bucket::new(&finding.failure, goals, finding.failure.signature().likeness(excuses.as_slice()));
    Ok(Replayed { standing, shrunk: Some((finding, bucket)), excuses, warning })
}

/// Moves to `known` the findings that a flaky known case excuses, though its own replays passed.
pub(super) fn excuse_flaky(unproven: &[&Case], findings: &mut Vec<Finding>, known: &mut Vec<Finding>) {
    for case in unproven {
        let is_its = |it: &mut Finding| {
            let its = it.failure.signature();
            case.signature().is_some_and(|own| own.covers(&its) && own.matches(&its))
        };
        known.extend(findings.extract_if(.., is_its).map(|mut finding| {
            finding.case.known = Some(case.known.clone().unwrap_or_default());
            Finding { file: case.path().map(Into::into), ..finding }
        }));
    }
}
