//! The case file: reading, writing, storing and replaying it.

mod draft;
mod expect;
mod finding;
mod frames;
mod moves;
mod origin;
mod read;
pub mod recording;
mod replay;
mod sign;
mod spacing;
mod store;
mod toml_text;
mod write;

pub(crate) use self::draft::Draft;
pub use self::finding::Finding;
pub use self::frames::Frame;
pub use self::replay::{Replay, Standing};
pub use self::store::case_files;

/// The newest `format` that can be read. Only a case with a detour or a twin needs it; all others are written as 1.
const FORMAT: u64 = 2;
const MOST_BYTES: u64 = 16 << 20;
pub(crate) const MOST_STEPS: usize = 100_000;
