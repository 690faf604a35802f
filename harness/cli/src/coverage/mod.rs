//! What `--cover` adds to a report: the lines never reached, and the suspects of a failure.

mod lcov;
mod lines;
mod listing;
mod suspect;

use std::path::{Path, PathBuf};

pub(crate) use self::lines::{LANGUAGES, Lines, Unreached, ranges};
pub(crate) use self::listing::Listing;
pub(crate) use self::suspect::Suspect;

#[derive(Clone, clap::Args)]
pub(crate) struct Cover {
    /// Record line coverage of this file or folder, and name suspect lines for each failure; may be repeated
    #[arg(long = "cover", id = "cover", value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
}

/// A real path as reports give it: from the working folder, if it is below that.
fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

/// Empty if the file cannot be read.
fn text_of(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default())
        .trim_start_matches('\u{FEFF}')
        .to_owned()
}
