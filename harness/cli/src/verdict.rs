//! How a command ends: its last line, its JSON document and its exit status, which must agree.

use std::fmt::Display;

use serde::Serialize;
use serde_json::json;

use crate::interrupt;
use crate::output::{BAD, GOOD, NOTICE, Output};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Clean,
    Failed,
    /// Nothing was found, but not all that was asked for was tested.
    Unfinished,
    BadInput,
}

impl Verdict {
    pub(crate) fn status(self) -> u8 {
        match self {
            Self::Clean | Self::Unfinished if interrupt::has_come() => interrupt::STATUS,
            Self::Clean => 0,
            Self::Failed => 1,
            Self::Unfinished | Self::BadInput => 2,
        }
    }
}

/// What a command that tests has come to.
#[derive(Default)]
pub(crate) struct Ending<'a> {
    pub(crate) failed: bool,
    pub(crate) interrupted: bool,
    /// Each thing that was asked for and not done, with the reason.
    pub(crate) untested: &'a [String],
}

impl Ending<'_> {
    pub(crate) fn failed() -> Self {
        Self { failed: true, ..Self::default() }
    }

    /// Prints the last lines, or the document with `untested` and any `error`.
    pub(crate) fn tell(self, output: Output, totals: impl Display, document: &impl Serialize) -> Verdict {
        let Self { failed, interrupted, untested } = self;
        untested.iter().for_each(|why| output.labelled(NOTICE, "untested", why));
        let (verdict, style, label) = if failed {
            (Verdict::Failed, BAD, "failed")
        } else if interrupted || !untested.is_empty() {
            (Verdict::Unfinished, NOTICE, "unfinished")
        } else {
            (Verdict::Clean, GOOD, "ok")
        };
        output.labelled(style, label, totals);
        let mut document = json!(document);
        document["untested"] = json!(untested);
        if !failed && !untested.is_empty() {
            document["error"] = json!(format!("not all was tested: {}", untested.join("; ")));
        }
        output.json(&document);
        verdict
    }
}
