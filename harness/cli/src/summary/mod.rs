//! Reports in the shape that `--json` prints and `merge` reads. Keys are only ever added.

mod checked;
mod entry;
mod print;
mod reach;
mod stated;

use misplay::{Case, Report};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use self::checked::Checked;
pub(crate) use self::entry::Entry;
pub(crate) use self::print::{explain, print_fixed};
use self::reach::Reach;
use crate::coverage::Unreached;

/// A search, or several merged.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// Only for `merge` to read. [`Output`](crate::output::Output) writes it.
    #[serde(default, skip_serializing)]
    pub(crate) built_in: Option<String>,
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) plays: u64,
    pub(crate) seconds: f64,
    pub(crate) unreached: Vec<String>,
    pub(crate) failures: Vec<Entry>,
    #[serde(default)]
    pub(crate) skipped: u64,
    #[serde(default)]
    pub(crate) refused: u64,
    #[serde(default)]
    pub(crate) interrupted: bool,
    #[serde(default)]
    pub(crate) ended: u64,
    #[serde(default)]
    pub(crate) longest: u64,
    #[serde(default)]
    pub(crate) warnings: Vec<String>,
    /// Reports of earlier releases do not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) checked: Option<Checked>,
    /// Checks that the game could easily switch on.
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    /// What was asked for and could not be done. With any, the run is no pass.
    #[serde(default)]
    pub(crate) untested: Vec<String>,
    #[serde(flatten)]
    pub(crate) reach: Reach,
    /// Reports of the first release have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) run: Option<Run>,
    /// Known cases that still fail.
    #[serde(default)]
    pub(crate) known: Vec<Entry>,
    /// The files of known cases that no longer fail.
    #[serde(default)]
    pub(crate) fixed: Vec<String>,
    #[serde(default)]
    pub(crate) never_compared: Vec<String>,
    /// How many plays met each goal.
    #[serde(default)]
    pub(crate) goals: Map<String, Value>,
    /// Only with `--cover`, and not for a run that stopped at its first fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) coverage: Option<Unreached>,
}

/// What was run, so that `merge` can tell whether reports belong together.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) game: String,
    pub(crate) settings: String,
    /// The shards that the report covers, from 1, of how many.
    pub(crate) shards: Vec<u64>,
    pub(crate) of: u64,
}

impl Run {
    pub(crate) fn new(game: &str, settings: String, shard: Option<(u64, u64)>) -> Self {
        let (index, of) = shard.unwrap_or((1, 1));
        Self { game: game.into(), settings, shards: vec![if index == 0 { of } else { index }], of }
    }
}

impl Summary {
    pub(crate) fn of(report: &Report, run: Run, never_compared: Vec<String>) -> Self {
        Self {
            built_in: None,
            seed: report.seed,
            cases: report.cases,
            plays: report.plays,
            seconds: report.elapsed.as_secs_f64(),
            unreached: report.unreached().into_iter().map(str::to_owned).collect(),
            failures: report.findings.iter().map(Entry::of).collect(),
            skipped: report.skipped,
            refused: report.refused,
            interrupted: report.interrupted,
            ended: report.ended,
            longest: report.longest,
            warnings: report.warnings.clone(),
            checked: Some(Checked::of(&report.checked)),
            notes: report.notes.clone(),
            untested: report.untested.clone(),
            reach: Reach::of(report),
            run: Some(run),
            known: report.known.iter().map(Entry::of).collect(),
            fixed: report
                .fixed
                .iter()
                .filter_map(Case::path)
                .map(|path| path.display().to_string())
                .collect(),
            never_compared,
            coverage: None,
            goals: report.goals.iter().map(|goal| (goal.name.clone(), goal.count.into())).collect(),
        }
    }
}
