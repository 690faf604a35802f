//! One failure in a JSON report.

use misplay::{Case, Failure, Finding, Signature, Testable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::coverage::Suspect;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) kind: String,
    pub(crate) summary: String,
    pub(crate) plays: Vec<String>,
    /// The plays with the detours among them, if there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<Vec<String>>,
    /// The `setup` and `plays` of the second game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) twin: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mirrored: Option<Value>,
    pub(crate) found_after_plays: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    pub(crate) count: u64,
    pub(crate) title: String,
    pub(crate) setup: Value,
    pub(crate) differences: Value,
    pub(crate) detail: String,
    /// Reports of the first release have none.
    #[serde(default)]
    pub(crate) signature: Option<Signature>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) caveat: Option<String>,
    /// Whether the setup is an invented position, and whether the fault was also met without one.
    #[serde(default)]
    pub(crate) invented: bool,
    #[serde(default = "yes")]
    pub(crate) in_real_play: bool,
    /// What must be so in the case, and what may be otherwise.
    #[serde(default)]
    pub(crate) matters: Vec<String>,
    /// Likeliest first. There are none without `--cover`.
    #[serde(default)]
    pub(crate) suspects: Vec<Suspect>,
}

impl Entry {
    /// A failure after the first `steps` steps of `case`.
    pub(crate) fn new<H: Testable>(failure: &Failure, case: &Case<H>, steps: usize) -> Self {
        Self {
            kind: failure.kind.to_string(),
            summary: failure.summary.clone(),
            plays: case.plays().into_iter().take(steps).collect(),
            steps: case.with_detours(),
            twin: case.twin().map(second_game),
            mirrored: failure.mirrored().map(second_game),
            found_after_plays: steps as u64,
            file: case.path().map(|path| path.display().to_string()),
            count: 1,
            title: case.title.clone(),
            setup: serde_json::to_value(&case.setup).unwrap_or_default(),
            differences: serde_json::to_value(&failure.differences).unwrap_or_default(),
            detail: failure.detail.clone(),
            signature: Some(failure.signature()),
            caveat: None,
            invented: case.invented,
            in_real_play: !case.invented,
            matters: Vec::new(),
            suspects: Vec::new(),
        }
    }

    /// Its plays and detours on one line.
    pub(crate) fn story(&self) -> String {
        self.steps.as_ref().unwrap_or(&self.plays).join("; ")
    }

    pub(crate) fn signature(&self) -> Signature {
        // The title of a broken invariant names its cause, so there the play does not matter.
        let last_play = self.plays.last().filter(|_| self.kind != "invariant").map_or("", String::as_str);
        self.signature.clone().unwrap_or_else(|| Signature::from_text(&format!("{} {last_play}", self.title)))
    }

    pub(crate) fn of(finding: &Finding) -> Self {
        Self {
            found_after_plays: finding.found_after_plays,
            count: finding.count,
            caveat: finding.caveat.clone(),
            matters: finding.matters.clone(),
            in_real_play: finding.in_real_play,
            file: finding.file.as_ref().map(|file| file.display().to_string()),
            ..Self::new(&finding.failure, &finding.case, finding.case.steps.len())
        }
    }
}

fn yes() -> bool {
    true
}

fn second_game<H: Testable>(case: Case<H>) -> Value {
    json!({"setup": serde_json::to_value(&case.setup).ok(), "plays": case.plays()})
}
