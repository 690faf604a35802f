//! **Case**: a start and its steps, as data and as a file. Also what comes of one: a replay, a recording, a finding.

mod data;
mod detour;
mod expect;
mod file;
mod finding;
pub mod recording;
mod replay;
mod settings;
mod typed;

pub use self::data::{Case, Step};
pub(crate) use self::data::{Earlier, Twin};
pub(crate) use self::detour::{Move, undone};
pub(crate) use self::expect::unmet;
pub use self::file::case_files;
pub(crate) use self::file::{Draft, MOST_STEPS, save_uniquely, slug};
pub use self::finding::Finding;
pub(crate) use self::recording::{Played, Recording, Still};
pub use self::replay::{Replay, Standing};
pub(crate) use self::settings::Settings;
