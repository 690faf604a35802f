//! The case file: reading, writing and storing it.

mod draft;
mod moves;
mod origin;
mod read;
mod sign;
mod spacing;
mod store;
mod toml_text;
mod write;

pub(crate) use self::draft::Draft;
pub use self::store::case_files;
pub(crate) use self::store::{save_uniquely, slug};

/// The newest `format` that can be read. Each case is written in the oldest that can hold it.
const FORMAT: u64 = 3;
const MOST_BYTES: u64 = 16 << 20;
pub(crate) const MOST_STEPS: usize = 100_000;
