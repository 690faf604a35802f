//! A copy of the source in a temporary folder, with any part of the patch applied.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use super::tree::Tree;
use crate::diff::patch::{Edits, Patch, Version};

/// A repository may lie in a folder that holds everything, such as the temporary one.
const MOST_NEIGHBOURS: usize = 500;
/// An ignored path with more in it is linked, and not copied.
const MOST_BYTES_COPIED: u64 = 32 << 20;
const MOST_FILES_COPIED: usize = 2_000;

pub(super) struct Checkout {
    pub(super) root: PathBuf,
    pub(super) applied: Edits,
    pub(super) is_built: bool,
    /// The ignored paths that it has from the tree.
    pub(super) borrowed: Vec<PathBuf>,
    last_written: SystemTime,
}

impl Checkout {
    /// An empty one in `folder`. It has the tree's name and neighbours, so that a path such as `../shared` still holds.
    pub(super) fn new(tree: &Tree, folder: &Path) -> io::Result<Self> {
        let root = folder.join(tree.root.file_name().unwrap_or("root".as_ref()));
        fs::create_dir_all(&root)?;
        let neighbours =
            tree.root.parent().and_then(|it| fs::read_dir(it).ok()).into_iter().flatten().flatten();
        neighbours.take(MOST_NEIGHBOURS).for_each(|it| _ = link(&it.path(), &folder.join(it.file_name())));
        Ok(Self {
            root,
            applied: Edits::new(),
            is_built: false,
            borrowed: Vec::new(),
            last_written: SystemTime::now(),
        })
    }

    /// Call it once its own files are there.
    pub(super) fn share_dependencies(&self, tree: &Tree) -> io::Result<()> {
        tree.dependencies.iter().try_for_each(|path| self.share(tree, path))
    }

    /// Node keeps a link to each package of a workspace among the installed ones. Those must lead to the copy's own.
    fn share(&self, tree: &Tree, path: &Path) -> io::Result<()> {
        let (theirs, name) = (tree.root.join(path), path.file_name().unwrap_or_default().to_string_lossy());
        if theirs.is_dir() && (name == "node_modules" || name == ".bin" || name.starts_with('@')) {
            let mut inner = fs::read_dir(&theirs)?.flatten().filter(|it| it.file_name() != ".cache");
            return inner.try_for_each(|it| self.share(tree, &path.join(it.file_name())));
        }
        if self.make_room(path) {
            link(&self.in_its_place(tree, &theirs), &self.root.join(path))
        } else {
            Ok(())
        }
    }

    /// Lends it the ignored paths that its build has not made.
    pub(super) fn borrow_ignored(&mut self, tree: &Tree) -> io::Result<()> {
        for path in &tree.ignored {
            if self.make_room(path) {
                self.borrow(tree, path)?;
                self.borrowed.push(path.clone());
            }
        }
        Ok(())
    }

    /// An engine may write a log or a cache there, so it gets a copy if that is cheap.
    fn borrow(&self, tree: &Tree, path: &Path) -> io::Result<()> {
        let walk = walkdir::WalkDir::new(tree.root.join(path)).follow_root_links(false).into_iter();
        let entries: Vec<_> = walk.flatten().take(MOST_FILES_COPIED + 1).collect();
        let bytes: u64 = entries.iter().filter_map(|it| it.metadata().ok()).map(|it| it.len()).sum();
        if entries.len() > MOST_FILES_COPIED || bytes > MOST_BYTES_COPIED {
            return link(&tree.root.join(path), &self.root.join(path));
        }
        for entry in entries {
            let (path, kind) =
                (entry.path().strip_prefix(&tree.root).map_err(io::Error::other)?, entry.file_type());
            if kind.is_dir() {
                fs::create_dir_all(self.root.join(path))?;
            } else if (kind.is_file() || kind.is_symlink()) && self.take(tree, path).is_ok() && kind.is_file()
            {
                // So that a cache of the new source is seen to be out of date.
                let _ = fs::File::options()
                    .append(true)
                    .open(self.root.join(path))
                    .and_then(|it| it.set_modified(SystemTime::UNIX_EPOCH));
            }
        }
        Ok(())
    }

    /// Before a build, which would take them for its own output.
    pub(super) fn return_ignored(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.borrowed).iter().try_for_each(|path| self.clear(path))
    }

    pub(super) fn apply(&mut self, tree: &Tree, patch: &Patch, applied: &Edits) -> io::Result<()> {
        let files = patch.files_between(&self.applied, applied).into_iter();
        self.rewrite(
            tree,
            files.map(|file| (patch.files[file].path.as_path(), patch.version(file, applied))).collect(),
        )?;
        self.applied.clone_from(applied);
        Ok(())
    }

    /// `None` removes a file.
    pub(super) fn rewrite(&mut self, tree: &Tree, files: Vec<(&Path, Option<Version>)>) -> io::Result<()> {
        // Python's cache goes by a file's size and the second in which it was written.
        self.last_written = SystemTime::now().max(self.last_written + Duration::from_secs(1));
        self.is_built &= files.is_empty();
        self.borrowed.retain(|it| files.iter().all(|(path, _)| !path.starts_with(it)));
        files.iter().try_for_each(|(path, _)| self.clear(path))?;
        for (path, version) in files {
            let file = self.root.join(path);
            if version.is_some() {
                fs::create_dir_all(file.parent().unwrap_or(&self.root))?;
            }
            match version {
                None => {}
                Some(Version::Link(target)) => self.write_link(tree, path, &target)?,
                Some(Version::Bytes(bytes, permissions)) => {
                    fs::write(&file, bytes)?;
                    fs::File::options().append(true).open(&file)?.set_modified(self.last_written)?;
                    fs::set_permissions(&file, permissions)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a file of the tree as it is.
    pub(super) fn take(&self, tree: &Tree, path: &Path) -> io::Result<()> {
        let (theirs, own) = (tree.root.join(path), self.root.join(path));
        self.clear(path)?;
        fs::create_dir_all(own.parent().unwrap_or(&self.root))?;
        match fs::read_link(&theirs) {
            Ok(target) => self.write_link(tree, path, &target),
            Err(_) => fs::copy(theirs, own).map(drop),
        }
    }

    pub(super) fn write_link(&self, tree: &Tree, path: &Path, target: &Path) -> io::Result<()> {
        self.clear(path)?;
        let target = if target.is_absolute() { self.in_its_place(tree, target) } else { target.into() };
        link(&target, &self.root.join(path))
    }

    /// Removes what is at this path, and any link on the way there, since that may lead into the user's tree.
    fn clear(&self, path: &Path) -> io::Result<()> {
        if let Some(link) = self.link_above(path) {
            return remove(&link);
        }
        let file = self.root.join(path);
        if file.symlink_metadata().is_ok() { remove(&file) } else { Ok(()) }
    }

    fn link_above(&self, path: &Path) -> Option<PathBuf> {
        path.ancestors().skip(1).map(|it| self.root.join(it)).filter(|it| it.is_symlink()).last()
    }

    /// Makes the folders above a path that is free, and says whether it is.
    fn make_room(&self, path: &Path) -> bool {
        let own = self.root.join(path);
        let is_free = own.symlink_metadata().is_err() && self.link_above(path).is_none();
        is_free && fs::create_dir_all(own.parent().unwrap_or(&self.root)).is_ok()
    }

    /// For a path that leads into the tree, the same place in this copy. Any other stays.
    pub(super) fn in_its_place(&self, tree: &Tree, path: &Path) -> PathBuf {
        let real = dunce::canonicalize(path).ok().filter(|_| path.is_absolute());
        real.as_deref().and_then(|it| tree.own(it)).map_or(path.into(), |own| self.root.join(own))
    }

    /// The variables that lead into the tree, as `PYTHONPATH` may, so that they lead into this copy.
    pub(super) fn variables(&self, tree: &Tree) -> Vec<(OsString, Option<OsString>)> {
        let moved = env::vars_os().filter(|(name, _)| name != "HOME").filter_map(|(name, value)| {
            let paths: Vec<_> = env::split_paths(&value).collect();
            let own: Vec<_> = paths.iter().map(|path| self.in_its_place(tree, path)).collect();
            (own != paths).then(|| (name, env::join_paths(own).ok()))
        });
        moved.collect()
    }
}

fn remove(path: &Path) -> io::Result<()> {
    // This follows no link.
    if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }
}

#[cfg(unix)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &Path, path: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if path.with_file_name("").join(target).is_dir() {
        symlink_dir(target, path)
    } else {
        symlink_file(target, path)
    }
}
