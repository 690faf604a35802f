//! A case of a corpus, and whether it repeats another.

use std::path::Path;

use anyhow::Context;
use misplay::Case;
use misplay::protocol::Outside;

pub(super) struct Member {
    pub(super) case: Case,
    /// The case as misplay would write it.
    text: String,
    /// The lines of its file that may hold a comment.
    remarks: Vec<String>,
}

impl Member {
    pub(super) fn load(game: &Outside, path: &Path) -> anyhow::Result<Self> {
        let case = Case::load(game, path)?;
        let file = std::fs::read(path).with_context(|| path.display().to_string())?;
        let file = String::from_utf8_lossy(&file);
        let remarks = file.lines().filter(|line| line.contains('#')).map(Into::into).collect();
        Ok(Self { text: case.to_toml(game)?, case, remarks })
    }

    /// Whether nothing is lost with this file while the other is there. A case that only fails alike is no
    /// repeat: once both faults are fixed, nothing shows that they were one.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        self.text == other.text && self.remarks.iter().all(|line| other.remarks.contains(line))
    }
}
