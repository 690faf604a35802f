//! All that a command has said of its run. The page of a report is made from this, so it cannot say less than the terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde_json::Value;

static SO_FAR: Mutex<Transcript> = Mutex::new(Transcript { notices: Vec::new(), document: Value::Null });

/// It has both forms, whichever of them was printed.
pub(crate) struct Transcript {
    pub(crate) notices: Vec<Notice>,
    /// As `--json` prints it. `null` until the run has a result.
    pub(crate) document: Value,
}

/// A line of the form `label: text`.
#[derive(Serialize)]
pub(crate) struct Notice {
    pub(crate) label: String,
    pub(crate) text: String,
    /// Whether the terminal shows it in the colour of a warning.
    pub(crate) warns: bool,
}

pub(crate) fn so_far() -> MutexGuard<'static, Transcript> {
    SO_FAR.lock().unwrap_or_else(PoisonError::into_inner)
}
