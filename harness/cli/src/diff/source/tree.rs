//! The user's working tree, which is only ever read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::git::{Listing, Repository};

pub(super) struct Tree {
    pub(super) root: PathBuf,
    /// The source: what git tracks, and what it would if it were added.
    pub(super) files: BTreeSet<PathBuf>,
    /// Folders of other people's code, which the copies share.
    pub(super) dependencies: Vec<PathBuf>,
    /// Whatever else git ignores. It may be data, or the output of a build.
    pub(super) ignored: Vec<PathBuf>,
}

impl Tree {
    /// `left_out` are the paths that misplay itself writes to.
    pub(super) fn of(repository: &Repository, left_out: &[PathBuf]) -> anyhow::Result<Self> {
        let (root, Listing { tracked, mut untracked, mut ignored }) =
            (repository.0.clone(), repository.list()?);
        let is_installed = |path: &Path| {
            path.ends_with("node_modules")
                || ["pyvenv.cfg", "conda-meta"].iter().any(|it| root.join(path).join(it).exists())
        };
        let is_a_cache = |path: &Path| {
            path.iter().any(|it| it == "__pycache__") || root.join(path).join("CACHEDIR.TAG").exists()
        };
        // Not everyone has told git to ignore these.
        let folders: BTreeSet<_> = untracked
            .iter()
            .chain(&ignored)
            .flat_map(|it| it.ancestors())
            .filter(|it| it.file_name().is_some())
            .collect();
        let installed = folders.iter().filter(|it| is_installed(it)).map(|it| it.to_path_buf());
        let vendored = ignored.iter().filter(|it| it.ends_with("vendor") || it.ends_with(".yarn")).cloned();
        let dependencies = outermost(installed.chain(vendored));
        let caches = outermost(folders.into_iter().filter(|it| is_a_cache(it)).map(Path::to_owned));
        let is_under = |path: &Path, folders: &[PathBuf]| folders.iter().any(|it| path.starts_with(it));
        for paths in [&mut untracked, &mut ignored] {
            paths.retain(|it| {
                !is_under(it, &dependencies) && !is_under(it, &caches) && !is_under(it, left_out)
            });
        }
        // git may still list the files of a folder that has become a link.
        let is_a_file = |path: &PathBuf| {
            root.join(path).symlink_metadata().is_ok_and(|it| it.is_file() || it.is_symlink())
                && !path.ancestors().skip(1).any(|it| it.file_name().is_some() && root.join(it).is_symlink())
        };
        let files = tracked
            .into_iter()
            .chain(untracked)
            .filter(|it| is_a_file(it) && !is_under(it, left_out))
            .collect();
        Ok(Self { files, dependencies, ignored: outermost(ignored.into_iter()), root })
    }

    /// From the root, if it is a real path within the tree and within none of its dependencies.
    pub(super) fn own<'p>(&self, path: &'p Path) -> Option<&'p Path> {
        path.strip_prefix(&self.root)
            .ok()
            .filter(|path| !self.dependencies.iter().any(|it| path.starts_with(it)))
    }
}

fn outermost(paths: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(BTreeSet::from_iter(paths));
    paths.dedup_by(|inner, outer| inner.starts_with(outer));
    paths
}
