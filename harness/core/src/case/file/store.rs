//! Finds case files in folders, and saves new ones without overwriting any.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::case::Case;
use crate::error::Error;
use crate::game::DynGame;

/// The file at `path`, or every `.toml` file below that folder, sorted and each once. A folder with none is an error.
pub fn case_files(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
    let path = path.as_ref();
    let files = toml_files(path)?;
    if files.is_empty() {
        return Err(Error::at(path, "there are no case files (*.toml) in this folder"));
    }
    Ok(files)
}

pub(super) fn toml_files(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !fs::metadata(path).map_err(|error| Error::at(path, error))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    // Editors and macOS leave hidden files beside the real ones.
    let is_visible = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(path).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || is_visible(entry.file_name())) {
        let entry = entry.map_err(Error::new)?;
        let is_toml =
            entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml && !entry.file_type().is_dir() {
            files.push(entry.into_path());
        }
    }
    // Links may lead to one file by several paths. The one with no link in it counts, if there is one.
    let top = path.canonicalize().unwrap_or_default();
    let real = |file: &PathBuf| file.canonicalize().unwrap_or_else(|_| file.clone());
    let is_linked = |file: &PathBuf| file.strip_prefix(path).is_ok_and(|below| top.join(below) != real(file));
    files.sort_by_cached_key(|file| (is_linked(file), file.clone()));
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(real(file)));
    files.sort();
    Ok(files)
}

impl Case {
    pub(crate) fn store(&self, game: DynGame<'_>, folder: &Path) -> Result<PathBuf, Error> {
        let text = self.text(game)?;
        let unchanged = self.origin.as_deref().filter(|origin| {
            let as_read = Self::read_text(game, &origin.path, &origin.text).and_then(|case| case.text(game));
            as_read.is_ok_and(|as_read| as_read == text)
        });
        let (name, text) = match unchanged {
            Some(origin) => (origin.path.file_stem().unwrap_or_default().to_string_lossy(), &origin.text),
            None => (self.title.as_str().into(), &text),
        };
        save_new(folder, &slug(&name), text).map_err(|error| unsaved(folder, error))
    }
}

pub(super) fn unsaved(folder: &Path, error: io::Error) -> Error {
    Error::at(folder, format_args!("cannot save a case here: {error}"))
}

/// A hidden file, so that a run that is killed leaves no half of a case.
fn written_aside(folder: &Path, text: &str) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let create = |path: &Path| fs::File::create_new(path);
    let mut aside = tempfile::Builder::new().make_in(folder, create)?;
    aside.write_all(text.as_bytes())?;
    Ok(aside)
}

pub(super) fn replace(file: &Path, text: &str) -> io::Result<()> {
    written_aside(file.parent().unwrap_or(file), text)?.persist(file)?;
    Ok(())
}

/// Under a name that no other run would choose.
pub(crate) fn save_uniquely(folder: &Path, stem: &str, suffix: &str, text: &str) -> io::Result<PathBuf> {
    let aside = written_aside(folder, text)?;
    let unique = aside.path().file_name().unwrap_or_default().to_string_lossy().replace(".tmp", "");
    let file = folder.join(format!("{stem}.{unique}.{suffix}"));
    aside.persist_noclobber(&file)?;
    Ok(file)
}

fn save_new(folder: &Path, stem: &str, text: &str) -> io::Result<PathBuf> {
    let mut draft = written_aside(folder, text)?;
    let mut number = 1;
    loop {
        let path =
            folder.join(if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") });
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.file,
            Err(other) => return Err(other.error),
        }
        if fs::read(&path).is_ok_and(|held| held == text.as_bytes()) {
            return Ok(path);
        }
        number += 1;
    }
}

pub(crate) fn slug(title: &str) -> String {
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = String::new();
    for word in words.filter(|word| !word.eq_ignore_ascii_case("the")) {
        if slug.len() + word.len() > 70 {
            break;
        }
        slug += if slug.is_empty() { "" } else { "-" };
        slug += &word.to_ascii_lowercase();
    }
    if slug.is_empty() { "case".into() } else { slug }
}
