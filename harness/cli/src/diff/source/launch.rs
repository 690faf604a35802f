//! Gets a copy ready to run, and says how its engine is started there.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use misplay::protocol::Limits;
use misplay::shell;

use super::{Side, Source};
use crate::config;
use crate::diff::budget::Budget;
use crate::diff::patch::{Edits, Patch};
use crate::subject::{Subject, build};

/// What the name of an adapter's file or folder holds, if the command does not name it.
const OF_AN_ADAPTER: [&str; 2] = ["misplay", "adapter"];

impl Source {
    /// Applies just these edits to the side's copy and builds it. Returns the command of its engine, and how to run that.
    pub(in crate::diff) fn prepare(
        &mut self,
        side: Side,
        applied: &Edits,
        subject: &Subject,
        budget: &Budget<'_>,
    ) -> anyhow::Result<(String, Limits)> {
        self.copies[side as usize].apply(&self.tree, &self.patch, applied)?;
        let limits = self.limits(side, subject)?;
        let build = self.command(side, "build", subject.build.as_deref());
        let copy = &mut self.copies[side as usize];
        if !copy.is_built {
            if build.is_some() {
                copy.return_ignored()?;
            }
            let started = Instant::now();
            let built = build.map_or(Ok(()), |command| build::run(&command, &limits));
            budget.excuse_a_build(started.elapsed());
            built?;
            copy.borrow_ignored(&self.tree)?;
            copy.is_built = true;
        }
        let engine = self.command(side, "engine", subject.engine.as_deref()).unwrap_or_default();
        let moved = |word: &String| {
            self.copies[side as usize].in_its_place(&self.tree, word.as_ref()).display().to_string()
        };
        let words = shell::split(&engine).map(|words| Vec::from_iter(words.iter().map(moved)));
        Ok((words.map_or(engine, |words| shell::join(words.iter().map(String::as_str))), limits))
    }

    /// The copy's own, if it came from a `misplay.toml` that has one there.
    fn command(&self, side: Side, key: &str, given: Option<&str>) -> Option<String> {
        let copy = &self.copies[side as usize];
        let file = config::file().filter(|_| given.is_none() || config::gave(&format!("--{key}")));
        let own = file
            .and_then(|file| config::command_in(&copy.in_its_place(&self.tree, &self.here.join(file)), key));
        let command = own.or(given.map(Into::into))?;
        Some(with_another_root(&command, &self.tree.root.to_string_lossy(), &copy.root.to_string_lossy()))
    }

    fn limits(&self, side: Side, subject: &Subject) -> anyhow::Result<Limits> {
        let (copy, mut limits) = (&self.copies[side as usize], subject.limits_of("--engine"));
        let folder = limits.folder.insert(copy.root.join(&self.folder));
        fs::create_dir_all(&folder)?;
        let given = env::var_os("PYTHONPATH").filter(|it| !it.is_empty());
        let given = given.iter().flat_map(env::split_paths).map(|it| copy.in_its_place(&self.tree, &it));
        let imports = env::join_paths(self.import_roots.iter().map(|it| copy.root.join(it)).chain(given))?;
        limits.variables = copy.variables(&self.tree);
        limits.variables.extend(
            [
                ("PYTHONPATH", Some(imports).filter(|it| !it.is_empty())),
                // Not in the user's tree, where a virtual environment would have it.
                ("PYTHONPYCACHEPREFIX", Some(self.scratch.path().join("bytecode").into())),
                ("PYTHONDONTWRITEBYTECODE", None),
                // Two copies that shared one would run each other's binary.
                ("CARGO_TARGET_DIR", None),
                ("PWD", Some(folder.as_os_str().into())),
            ]
            .map(|(name, value)| (name.into(), value)),
        );
        Ok(limits)
    }

    /// Whether a word of the command names this file of the source, or its module.
    pub(super) fn is_named(&self, path: &Path, subject: &Subject) -> bool {
        let words = subject.engine.as_deref().and_then(shell::split).unwrap_or_default();
        words.iter().any(|word| {
            dunce::canonicalize(self.tree.root.join(&self.folder).join(word))
                .is_ok_and(|it| it == self.tree.root.join(path))
                || !word.is_empty()
                    && path.extension().is_some_and(|it| it == "py")
                    && path.with_extension("").ends_with(word.replace('.', "/"))
        })
    }

    /// Gives the old side the files of an adapter that only the new one has. They leave the patch, and are returned.
    pub(in crate::diff) fn lend_the_adapter(&mut self, subject: &Subject) -> anyhow::Result<Vec<PathBuf>> {
        let was_moved = |path: &Path| {
            self.patch.files.iter().any(|it| it.new.is_none() && it.path.file_name() == path.file_name())
        };
        let is_its_own = |path: &&PathBuf| {
            self.is_named(path, subject)
                || OF_AN_ADAPTER.iter().any(|it| path.to_string_lossy().to_lowercase().contains(it))
        };
        let added = self.patch.files.iter().filter(|file| file.old.is_none()).map(|file| &file.path);
        let lent: Vec<_> = added.filter(is_its_own).filter(|it| !was_moved(it)).cloned().collect();

        let (adapter, others): (Vec<_>, _) =
            self.patch.files.iter().cloned().partition(|it| lent.contains(&it.path));
        self.patch = Patch::new(others).into();
        self.copies[Side::New as usize].applied = self.patch.all();
        self.copies[Side::Old as usize]
            .rewrite(&self.tree, adapter.iter().map(|it| (it.path.as_path(), it.new.clone())).collect())?;
        Ok(lent)
    }
}

/// For the paths within a line for a shell, which cannot be taken apart into words.
fn with_another_root(command: &str, from: &str, to: &str) -> String {
    let is_an_edge = |it: Option<char>| it.is_none_or(|it| it.is_whitespace() || "\"'=:;".contains(it));
    let mut new = command.to_owned();
    for (at, _) in command.rmatch_indices(from) {
        let after = command[at + from.len()..].chars().next();
        if is_an_edge(command[..at].chars().next_back())
            && (is_an_edge(after) || after.is_some_and(std::path::is_separator))
        {
            new.replace_range(at..at + from.len(), to);
        }
    }
    new
}

#[test]
fn only_a_path_that_begins_with_the_root_is_moved() {
    assert_eq!(
        with_another_root("cd /app && run game/app.py -I=/app/x /apple", "/app", "/c"),
        "cd /c && run game/app.py -I=/c/x /apple"
    );
}
