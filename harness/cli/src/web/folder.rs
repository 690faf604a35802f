//! The folder of cases: the only files that the server reads for a request.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

pub(crate) struct Folder {
    root: PathBuf,
    /// Set when one file was given, which its neighbours must not come along with.
    only: Option<String>,
}

impl Folder {
    /// The folder at `path`, which need not exist yet, or that one file.
    pub(crate) fn new(path: &Path) -> Self {
        match path.parent().zip(path.file_name()).filter(|_| path.is_file()) {
            Some((parent, name)) => Self { root: parent.into(), only: Some(name.to_string_lossy().into()) },
            None => Self { root: path.into(), only: None },
        }
    }

    /// The path as it was given.
    pub(crate) fn given(&self) -> PathBuf {
        self.only.as_ref().map_or_else(|| self.root.clone(), |name| self.root.join(name))
    }

    /// Each case file's path within the folder, with `/` between its parts, sorted.
    pub(super) fn names(&self) -> Vec<String> {
        if let Some(name) = &self.only {
            return vec![name.clone()];
        }
        let walk = WalkDir::new(&self.root).into_iter();
        let entries = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()));
        let names = entries.flatten().filter_map(|entry| {
            let parts = entry.path().strip_prefix(&self.root).ok()?.iter().map(|part| part.to_str());
            Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
        });
        let mut names: Vec<_> = names.filter(|name| self.file(name).is_some()).collect();
        names.sort_by_cached_key(|name| (Path::new(name).parent().map(Path::to_owned), name.clone()));
        names
    }

    /// The case file of this name, if it lies within the folder once every link is followed.
    pub(super) fn file(&self, name: &str) -> Option<PathBuf> {
        let path = self.root.join(name);
        if let Some(only) = &self.only {
            return (only == name).then_some(path);
        }
        let is_plain = |part| matches!(part, Component::Normal(part) if !is_hidden(part));
        if !Path::new(name).components().all(is_plain) {
            return None;
        }
        let real = path.canonicalize().ok()?;
        let is_toml = real.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        (is_toml && real.is_file() && real.starts_with(self.root.canonicalize().ok()?)).then_some(path)
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}
