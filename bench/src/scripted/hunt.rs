//! One tester's search for one fault, on one core.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::cores::pinned;
use super::language::{Language, Peer};
use crate::tools;

/// JUnit gives whole milliseconds, and a mean of logarithms has no room for zero.
const SHORTEST_TIME: f64 = 0.001;

pub(super) struct Hunt<'a> {
    pub(super) language: &'a Language,
    pub(super) game: &'a str,
    pub(super) fault: &'a str,
    pub(super) seed: u64,
    /// In seconds.
    pub(super) budget: f64,
}

/// What a search spent, up to its first failure or to the end of its budget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outcome {
    pub(super) found: bool,
    pub(super) seconds: f64,
    pub(super) plays: f64,
}

impl Outcome {
    /// A tester ends the case that it is in, so it may overrun. What it finds by that is a miss.
    fn within(self, budget: f64) -> Self {
        if self.found && self.seconds <= budget {
            return self;
        }
        Self { found: false, seconds: budget, plays: self.plays * (budget / self.seconds).min(1.0) }
    }
}

impl Hunt<'_> {
    pub(super) fn by_peer(&self, peer: &Peer) -> Result<Outcome> {
        let Self { language, game, fault, seed, budget } = *self;
        let words = format!("{} {game} {fault} {seed} {budget} {}", language.peer_script, peer.sizes);
        let report = tools::json(&mut pinned(&language.interpreter, &words)?)?;
        let (seconds, plays) = (tools::number(&report, "seconds")?, tools::number(&report, "plays")?);
        Ok(Outcome { found: report["found"] == true, seconds, plays }.within(budget))
    }

    /// `flags` go to both adapters.
    pub(super) fn by_misplay(&self, misplay: &Path, flags: &str) -> Result<Outcome> {
        let Self { language, game, fault, seed, budget } = *self;
        let folder = tempfile::tempdir()?;
        let (saved, junit) = (folder.path().join("saved"), folder.path().join("junit.xml"));
        let model = format!("{game} {flags}");
        let mut check =
            pinned(misplay, &format!("check --json --jobs 1 --shrink-time 0 --seed {seed} --time {budget}"))?;
        check.args(language.sides(&model, &format!("{model} --fault {fault}"))?);
        check.arg("--save").arg(&saved).arg("--junit").arg(&junit);
        let output = check.output().context("cannot start `taskset`; is it installed?")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            matches!(output.status.code(), Some(0 | 1)),
            "{check:?} ended with {}:\n{complaint}",
            output.status
        );

        let report: Value = serde_json::from_slice(&output.stdout)?;
        let Some(failure) = report["failures"].get(0) else {
            let (seconds, plays) = (tools::number(&report, "seconds")?, tools::number(&report, "plays")?);
            return Ok(Outcome { found: false, seconds, plays }.within(budget));
        };
        tools::run(tools::command(misplay, "replay").arg(&saved).args(language.sides(&model, &model)?))
            .with_context(|| format!("the case that misplay saved for `{fault}` fails without it"))?;
        let seconds = time_to_failure(&fs::read_to_string(&junit)?)?;
        Ok(Outcome { found: true, seconds, plays: tools::number(failure, "found_after_plays")? }
            .within(budget))
    }
}

/// The JSON has only the time of the whole run, which includes confirming the failure in fresh processes.
fn time_to_failure(junit: &str) -> Result<f64> {
    let document = roxmltree::Document::parse(junit)?;
    let failure = document.descendants().find(|node| node.has_tag_name("failure"));
    let time = failure.and_then(|failure| failure.parent()?.attribute("time"));
    Ok(time.context("the JUnit report has no timed failure")?.parse::<f64>()?.max(SHORTEST_TIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_find_after_the_budget_is_a_miss() {
        let find = Outcome { found: true, seconds: 4.0, plays: 100.0 };
        assert_eq!(find.within(5.0), find);
        assert_eq!(find.within(2.0), Outcome { found: false, seconds: 2.0, plays: 50.0 });
    }

    #[test]
    fn the_time_is_that_of_the_failure_and_not_of_the_run() {
        let junit = r#"<testsuite time="9"><testcase time="0"/><testcase time="0.25"><failure/></testcase></testsuite>"#;
        assert_eq!(time_to_failure(junit).unwrap(), 0.25);
        assert!(time_to_failure(r#"<testsuite time="9"/>"#).is_err());
    }
}
