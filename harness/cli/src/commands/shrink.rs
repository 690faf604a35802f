//! `misplay shrink`: make a failing case small.

use std::io::Read;
use std::path::PathBuf;

use anyhow::Context;
use misplay::protocol::Outside;
use misplay::{Case, Finding, Kind, Standing};
use serde_json::json;

use crate::interrupt;
use crate::output::{Output, counted};
use crate::subject::{Needs, Shrinking, Subject};
use crate::summary::{Entry, explain};
use crate::verdict::{Ending, Verdict};

/// A case of the longest kind uses a small part of this.
const MOST_FUZZ_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The case file. It is left as it is
    #[arg(value_name = "CASE")]
    file: PathBuf,
    /// Read the file as an input of the lockstep fuzz target, such as one that crashed it
    #[arg(long)]
    fuzz_input: bool,
    /// Where to save the shrunk case
    #[arg(long, value_name = "DIR", default_value = misplay::FAILURES_FOLDER)]
    save: PathBuf,
    #[command(flatten)]
    shrinking: Shrinking,
    #[command(flatten)]
    pub(crate) subject: Subject,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let game = &args.subject.open(Needs::default())?;
    let mut untested = Vec::new();
    let finding =
        if args.fuzz_input { args.shrink_bytes(game)? } else { args.shrink_case(game, &mut untested)? };
    let warnings = game.warnings()?;
    let Some(mut finding) = finding else {
        output.warnings(&warnings);
        let ending = Ending { failed: false, interrupted: interrupt::has_come(), untested: &untested };
        let totals = format!("{} does not fail, so there is nothing to shrink", args.file.display());
        return Ok(ending.tell(output, totals, &json!({"failures": [], "warnings": warnings})));
    };
    let saved = finding.save(game, &args.save).map(drop);
    args.shrinking.check(game, &args.subject, &args.save).what_matters(std::slice::from_mut(&mut finding));
    output.line(explain(&finding, &args.subject).coloured());
    saved?;
    output.warnings(&warnings);
    let totals = format!("shrunk to {}", counted(finding.case.steps.len() as u64, "play"));
    Ok(Ending::failed().tell(
        output,
        totals,
        &json!({"failures": [Entry::of(&finding)], "warnings": warnings}),
    ))
}

impl Args {
    fn shrink_bytes(&self, game: &Outside) -> anyhow::Result<Option<Finding>> {
        let mut bytes = Vec::new();
        std::fs::File::open(&self.file)
            .and_then(|file| file.take(MOST_FUZZ_BYTES).read_to_end(&mut bytes))
            .with_context(|| self.file.display().to_string())?;
        Ok(Finding::from_bytes(game, &bytes)?)
    }

    fn shrink_case(&self, game: &Outside, untested: &mut Vec<String>) -> anyhow::Result<Option<Finding>> {
        let (case, name) = (Case::load(game, &self.file)?, self.file.display());
        let replay = case.replay(game)?;
        if let Some(why) = replay.skipped {
            anyhow::bail!("{name}: the setup is unsupported: {why}");
        }
        if replay.standing == Standing::Unproven {
            untested.extend(replay.warning.map(|why| format!("{name} {why}")));
        }
        match (self.shrinking.check(game, &self.subject, &self.save).shrink(&case)?, replay.failure) {
            (None, Some(failure)) if failure.kind != Kind::Expectation => {
                anyhow::bail!("{name}: it fails only by chance, so it cannot be shrunk: {}", failure.detail)
            }
            (None, Some(failure)) => anyhow::bail!(
                "{name}: model and engine agree, and an expectation cannot be shrunk: {}",
                failure.summary
            ),
            (finding, _) => Ok(finding),
        }
    }
}
