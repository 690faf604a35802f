//! The testers that misplay is measured against.

#[cfg(feature = "hegel")]
pub(crate) mod hegel;
pub(crate) mod libfuzzer;
pub(crate) mod race;
pub(crate) mod state_machine;

use std::time::Duration;

/// A search that found its fault.
#[derive(Clone, Copy)]
pub(crate) struct Find {
    /// Without start-up and without shrinking.
    pub(crate) after: Duration,
    pub(crate) shrunk_plays: Option<usize>,
}
