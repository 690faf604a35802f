//! Tells when the code of a program has been edited.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use misplay::protocol::Program;

use super::Subject;
use crate::config;

/// The files that a subject's programs run.
pub(crate) struct Code(Vec<PathBuf>);

impl Subject {
    /// The words of its commands that are files, and all that these running programs say they have loaded.
    pub(crate) fn code<'p>(&self, programs: impl IntoIterator<Item = &'p Program>) -> Code {
        let named = |(option, command): (&str, &Option<String>)| {
            let folder = config::folder_of(option).unwrap_or_default();
            let words = command.as_deref().and_then(misplay::shell::split).unwrap_or_default();
            words.into_iter().map(move |word| folder.join(word)).filter(|path| path.is_file())
        };
        let loaded = programs.into_iter().filter_map(|program| program.sources().ok().flatten());
        let named = [("--engine", &self.engine), ("--model", &self.model)].into_iter().flat_map(named);
        Code(named.chain(loaded.flatten()).collect())
    }
}

impl Code {
    /// A word that changes when any of the files does.
    pub(crate) fn edition(&self) -> String {
        let stamp = |file: &PathBuf| file.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        BuildHasherDefault::<DefaultHasher>::new()
            .hash_one(Vec::from_iter(self.0.iter().map(stamp)))
            .to_string()
    }
}
