//! The file of a failure while its run goes on.

use std::fs;
use std::path::{Path, PathBuf};

use super::store::{replace, save_uniquely, slug, unsaved};
use crate::error::Error;

/// Its name is its run's own, so that runs which share a folder never remove each other's files. It is not
/// removed when dropped: a run that panics or is killed leaves it as the case.
pub(crate) struct Draft {
    pub(crate) file: PathBuf,
    text: String,
}

impl Draft {
    pub(crate) fn new(folder: &Path, title: &str, text: String) -> Result<Self, Error> {
        let file = save_uniquely(folder, &slug(title), "draft.toml", &text)
            .map_err(|error| unsaved(folder, error))?;
        Ok(Self { file, text })
    }

    pub(crate) fn rewrite(&mut self, text: String) -> Result<(), Error> {
        if text != self.text {
            replace(&self.file, &text).map_err(|error| Error::at(&self.file, error))?;
            self.text = text;
        }
        Ok(())
    }

    /// Unless someone has edited it since.
    pub(crate) fn remove(&self) {
        if fs::read_to_string(&self.file).is_ok_and(|held| held == self.text) {
            let _ = fs::remove_file(&self.file);
        }
    }
}
