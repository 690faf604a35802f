//! Finds code that a side runs in the place of its copy's own. Both sides would run it, and no change would show.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::{Side, Source, is_a_script, language_of};
use crate::subject::Subject;

const INSTALLED: [&str; 3] = ["site-packages", "dist-packages", "node_modules"];
/// Two shorter files may well be the same by chance.
const SHORTEST_TELLING_FILE: usize = 64;
const NO_PART_OF_A_GAME: [&str; 6] = ["test", "tests", "spec", "docs", "md", "github"];
const OTHER_CODE: [&str; 24] = [
    "c", "cc", "clj", "cpp", "cs", "dart", "ex", "fs", "gd", "go", "h", "hpp", "hs", "java", "kt", "lua",
    "ml", "php", "pl", "pyx", "rb", "rs", "scala", "swift",
];

/// A file that was loaded, for one of the source.
pub(in crate::diff) struct StandIn {
    loaded: PathBuf,
    source: PathBuf,
}

impl Source {
    /// `loaded` are the real paths of all that a side's program has loaded. Output of an earlier build is an error.
    pub(in crate::diff) fn stand_ins(
        &self,
        side: Side,
        loaded: &BTreeSet<PathBuf>,
    ) -> anyhow::Result<Vec<StandIn>> {
        let is_unused = |path: &&PathBuf| !loaded.contains(&self.in_copy(side, path));
        let (copy, changed) = (&self.copies[side as usize], || self.patch.files.iter().map(|it| &it.path));
        // A file that has not changed may load the table of cards that has.
        let is_beside_a_change = |path: &&PathBuf| changed().any(|it| it.starts_with(self.package_of(path)));
        let unused: Vec<_> = self.tree.files.iter().filter(|it| is_a_script(it)).filter(is_unused).collect();
        let mut found = Vec::new();
        for path in loaded {
            let borrowed = path
                .strip_prefix(&copy.root)
                .ok()
                .filter(|own| copy.borrowed.iter().any(|it| own.starts_with(it)));
            let source = match borrowed.or(self.tree.own(path)) {
                Some(own) if self.tree.files.contains(own) => Some(own),
                Some(own) => match changed().filter(is_unused).find(|it| may_be_built_from(own, it)) {
                    Some(file) => bail!(
                        "the engine loads {}, which git ignores, and not {}, which has changed, so both sides would run the same code; \
                         if it is the output of a build, give `build` the command that makes it",
                        self.shown(own),
                        self.shown(file)
                    ),
                    None => None,
                },
                None if path.starts_with(self.scratch.path()) => None,
                None => unused
                    .iter()
                    .copied()
                    .filter(|it| self.is_a_copy_of(path, it))
                    .find(is_beside_a_change)
                    .map(PathBuf::as_path),
            };
            found.extend(source.map(|source| StandIn { loaded: path.clone(), source: source.into() }));
        }
        Ok(found)
    }

    /// Whether it is this file of the source as it was installed, or as another checkout has it.
    fn is_a_copy_of(&self, loaded: &Path, source: &Path) -> bool {
        if loaded.file_name() != source.file_name() {
            return false;
        }
        let below = |is_the_top: &dyn Fn(&Path) -> bool| {
            loaded.strip_prefix(loaded.ancestors().find(|it| is_the_top(it))?).ok()
        };
        let is_installed = below(&|it| INSTALLED.iter().any(|name| it.ends_with(name)))
            .is_some_and(|module| source.ends_with(module));
        let has_its_text = || {
            let own =
                fs::read(self.tree.root.join(source)).ok().filter(|text| text.len() >= SHORTEST_TELLING_FILE);
            own.is_some() && own == fs::read(loaded).ok()
        };
        is_installed || below(&|it| it.join(".git").exists()) == Some(source) || has_its_text()
    }

    fn is_a_package(&self, folder: &Path) -> bool {
        self.tree.root.join(folder).join("__init__.py").exists()
    }

    /// The outermost Python package around a file, or else its folder.
    fn package_of<'p>(&self, source: &'p Path) -> &'p Path {
        let packages = source.ancestors().skip(1).take_while(|it| self.is_a_package(it));
        packages.last().or(source.parent()).unwrap_or(source)
    }

    /// Has Python look for these in the copies first. A package with no `__init__.py` may begin some folders further up, so
    /// each `attempt` goes up one more. An error if there is nothing left to try.
    pub(in crate::diff) fn import_from_the_copies(
        &mut self,
        stand_ins: &[StandIn],
        attempt: usize,
    ) -> anyhow::Result<()> {
        for StandIn { loaded, source } in stand_ins {
            let root = source.ancestors().skip(1).skip_while(|it| self.is_a_package(it)).nth(attempt);
            let Some(root) = root.filter(|_| source.extension().is_some_and(|it| it == "py")) else {
                bail!(
                    "the engine loads {} even when it is started in a copy of the source, so both sides would run the same code; \
                     have it find {} by a relative path, and not by an absolute path, a link or an \
                     installed package",
                    loaded.display(),
                    self.shown(source)
                );
            };
            if !self.import_roots.iter().any(|it| it == root) {
                self.import_roots.push(root.into());
            }
        }
        Ok(())
    }

    /// Whether the old side has loaded any file of its own revision, beside those that it was `lent`.
    pub(in crate::diff) fn has_old_code(&self, loaded: &BTreeSet<PathBuf>, lent: &[PathBuf]) -> bool {
        let own = loaded.iter().filter_map(|it| it.strip_prefix(&self.copies[Side::Old as usize].root).ok());
        own.into_iter().any(|path| !lent.iter().any(|it| it == path))
    }

    /// For code of which no program says whether it was loaded: removes from the new copy all that the command does not name.
    /// An engine that still plays then comes from elsewhere. Returns a changed file among them, or `None` if there is none.
    pub(in crate::diff) fn remove_the_code(
        &mut self,
        subject: &Subject,
        with_scripts: bool,
    ) -> anyhow::Result<Option<String>> {
        let is_removed = |path: &&PathBuf| is_code(path) && !self.is_named(path, subject);
        // An engine that is all in its one named file has no other that it could be built from.
        let is_built = with_scripts
            && self.tree.files.iter().any(|it| is_code(it))
            && !self.tree.files.iter().any(|it| is_code(it) && self.is_named(it, subject));
        let is_in_doubt = |path: &&PathBuf| {
            let name = path.to_string_lossy().to_lowercase();
            let is_beside_the_game =
                name.split(|it: char| !it.is_alphanumeric()).any(|word| NO_PART_OF_A_GAME.contains(&word));
            !is_beside_the_game && (is_removed(path) && (with_scripts || !is_a_script(path)) || is_built)
        };
        let Some(changed) = self.patch.files.iter().map(|it| &it.path).find(is_in_doubt) else {
            return Ok(None);
        };
        let (changed, removed) = (
            self.shown(changed),
            self.tree.files.iter().filter(is_removed).map(|it| (it.as_path(), None)).collect(),
        );
        let copy = &mut self.copies[Side::New as usize];
        copy.apply(&self.tree, &self.patch, &self.patch.all())?;
        copy.rewrite(&self.tree, removed)?;
        Ok(Some(changed))
    }

    /// Takes from the new copy all that git ignores, but for its dependencies.
    pub(in crate::diff) fn remove_the_ignored(&mut self) -> anyhow::Result<()> {
        self.tree.ignored.clear();
        Ok(self.copies[Side::New as usize].return_ignored()?)
    }
}

fn is_code(path: &Path) -> bool {
    is_a_script(path) || path.extension().is_some_and(|own| OTHER_CODE.iter().any(|it| own == *it))
}

/// A bundle of JavaScript may have any name. A generated Python file, such as `_version.py`, stands for no other.
fn may_be_built_from(output: &Path, source: &Path) -> bool {
    let stem = |path: &Path| {
        path.file_name().unwrap_or_default().to_string_lossy().split('.').next().map(String::from)
    };
    let is_javascript = |path| language_of(path) == language_of("a.js".as_ref());
    let is_json =
        source.extension().is_some_and(|it| it == "json") && !source.to_string_lossy().contains("package");
    is_code(source) && stem(output) == stem(source)
        || is_javascript(output) && (is_javascript(source) || is_json)
}
