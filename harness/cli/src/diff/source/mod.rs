//! The old and the new source, each in a copy of its own, and the patch between them.

mod base;
mod checkout;
mod git;
mod launch;
mod stand_ins;
mod tree;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use anyhow::Context;
use tempfile::TempDir;

use self::base::Base;
use self::checkout::Checkout;
use self::git::Repository;
use self::tree::Tree;
use super::patch::{File, Patch, Version};
use crate::coverage::LANGUAGES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Old,
    New,
}

pub(super) struct Source {
    pub(super) patch: Rc<Patch>,
    base: Base,
    tree: Tree,
    /// By [`Side`].
    copies: [Checkout; 2],
    /// Where programs run, from the root.
    folder: PathBuf,
    /// The working folder, from which reports name files.
    here: PathBuf,
    /// Folders of the source from which Python is to import before any installed package.
    import_roots: Vec<PathBuf>,
    scratch: TempDir,
}

impl Source {
    /// Programs run in `folder`. `outputs` are misplay's own, and no part of the patch.
    pub(super) fn new(folder: &Path, revision: Option<&str>, outputs: &[&Path]) -> anyhow::Result<Self> {
        let (here, folder) = (dunce::canonicalize(".")?, dunce::canonicalize(folder)?);
        let repository = Repository::around(&folder)?;
        let scratch = tempfile::Builder::new()
            .prefix("misplay-diff-")
            .tempdir_in(dunce::canonicalize(std::env::temp_dir())?)?;
        let base = Base::find(&repository, revision, scratch.path())?;
        let within =
            |path: &&Path| Some(dunce::canonicalize(path).ok()?.strip_prefix(&repository.0).ok()?.to_owned());
        // Cases may be saved right beside the source.
        let is_apart = |path: &PathBuf| !folder.starts_with(repository.0.join(path));
        let outputs: Vec<_> =
            outputs.iter().chain([&scratch.path()]).filter_map(within).filter(is_apart).collect();
        let tree = Tree::of(&repository, &outputs)?;

        let (old, mut new) = (
            Checkout::new(&tree, &scratch.path().join("old"))?,
            Checkout::new(&tree, &scratch.path().join("new"))?,
        );
        base.repository.write_out(&base.commit, &tree.root, &old.root, scratch.path())?;
        for path in &tree.files {
            new.take(&tree, path)
                .with_context(|| format!("cannot copy {}", tree.root.join(path).display()))?;
        }
        let patch = Rc::new(Patch::new(changed_files(&tree, &old, &outputs)?));
        new.applied = patch.all();
        [&old, &new].into_iter().try_for_each(|copy| copy.share_dependencies(&tree))?;
        let folder = folder.strip_prefix(&tree.root)?.to_owned();
        Ok(Self { patch, base, tree, copies: [old, new], folder, here, import_roots: Vec::new(), scratch })
    }

    pub(super) fn base_name(&self) -> &str {
        &self.base.name
    }

    pub(super) fn base_commit(&self) -> &str {
        &self.base.commit
    }

    /// Where this file of the source is in a side's copy.
    pub(super) fn in_copy(&self, side: Side, path: &Path) -> PathBuf {
        self.copies[side as usize].root.join(path)
    }

    /// A file of the source as reports name it: from the working folder, if that is in the tree.
    pub(super) fn shown(&self, path: &Path) -> String {
        let whole = self.tree.root.join(path);
        let mut above = self.here.ancestors().enumerate().filter(|(_, it)| it.starts_with(&self.tree.root));
        let relative = above
            .find_map(|(up, it)| Some(PathBuf::from_iter(vec![".."; up]).join(whole.strip_prefix(it).ok()?)));
        relative.as_ref().unwrap_or(&whole).display().to_string()
    }

    /// With the user's own paths in the place of the copies', which will be gone.
    pub(super) fn in_the_users_terms(&self, text: &str) -> String {
        let root = self.tree.root.to_string_lossy();
        self.copies
            .iter()
            .fold(text.into(), |text: String, copy| text.replace(&*copy.root.to_string_lossy(), &root))
    }

    /// Whether the old revision has this file of the tree just as it is.
    pub(super) fn is_in_the_base(&self, file: &Path) -> bool {
        let own = dunce::canonicalize(file).ok();
        let old = own.as_deref().and_then(|it| self.tree.own(it)).map(|it| self.in_copy(Side::Old, it));
        old.and_then(|it| fs::read(it).ok()).is_some_and(|old| fs::read(file).is_ok_and(|new| new == old))
    }
}

/// Whether the Python and Node libraries can say which of its lines run.
pub(super) fn is_a_script(path: &Path) -> bool {
    language_of(path).is_some() && !path.to_string_lossy().ends_with(".d.ts")
}

fn language_of(path: &Path) -> Option<usize> {
    LANGUAGES
        .iter()
        .position(|endings| path.extension().is_some_and(|own| endings.iter().any(|it| own == *it)))
}

fn changed_files(tree: &Tree, old: &Checkout, left_out: &[PathBuf]) -> anyhow::Result<Vec<File>> {
    let mut in_the_old = BTreeSet::new();
    for entry in walkdir::WalkDir::new(&old.root) {
        in_the_old.extend(
            Some(entry?)
                .filter(|it| !it.file_type().is_dir())
                .and_then(|it| Some(it.path().strip_prefix(&old.root).ok()?.to_owned())),
        );
    }
    let mut files = Vec::new();
    for path in in_the_old.union(&tree.files).filter(|path| !left_out.iter().any(|it| path.starts_with(it))) {
        let before = in_the_old.contains(path).then(|| read(&old.root.join(path))).transpose()?;
        let now = tree.files.contains(path).then(|| read(&tree.root.join(path))).transpose()?;
        if let Some(Version::Link(target)) = &before {
            old.write_link(tree, path, target)?;
        }
        if before.as_ref().map(Version::bytes) != now.as_ref().map(Version::bytes) {
            files.push(File { path: path.clone(), old: before, new: now, moved_from: None });
        }
    }
    Ok(files)
}

fn read(file: &Path) -> io::Result<Version> {
    fs::read_link(file)
        .map(Version::Link)
        .or_else(|_| Ok(Version::Bytes(fs::read(file)?, fs::metadata(file)?.permissions())))
}
