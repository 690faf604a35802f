//! All that is asked of git. Nothing here writes to the user's repository.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

/// Each of these would have a plain question leave a file in `.git`, or run a program.
const QUIET: [&str; 6] = [
    "maintenance.auto=false",
    "gc.auto=0",
    "core.fsmonitor=false",
    "core.splitIndex=false",
    "core.sparseCheckout=false",
    "core.hooksPath=/dev/null",
];
/// A hook sets these for the user's repository, and misplay asks submodules and a repository of its own too.
const OF_ONE_REPOSITORY: [&str; 3] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"];

/// The top of a working tree.
#[derive(Clone)]
pub(super) struct Repository(pub(super) PathBuf);

/// The paths of a working tree, from its top.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) tracked: Vec<PathBuf>,
    pub(super) untracked: Vec<PathBuf>,
    /// A folder stands for all that it holds.
    pub(super) ignored: Vec<PathBuf>,
}

impl Repository {
    pub(super) fn around(folder: &Path) -> anyhow::Result<Self> {
        let top = Self(folder.into()).ask(&["rev-parse", "--show-toplevel"]);
        let top = top.context("`diff` needs a git repository, or else the old program as --base-engine")?;
        Ok(Self(dunce::canonicalize(top)?))
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(&self.0)
            .stdin(Stdio::null())
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_TERMINAL_PROMPT", "0");
        QUIET.iter().for_each(|setting| _ = command.args(["-c", setting]));
        OF_ONE_REPOSITORY.iter().for_each(|name| _ = command.env_remove(name));
        command
    }

    pub(super) fn ask(&self, words: &[impl AsRef<OsStr>]) -> anyhow::Result<String> {
        Ok(String::from_utf8_lossy(&output(self.command().args(words))?).trim_end().into())
    }

    /// Its submodules included.
    pub(super) fn list(&self) -> anyhow::Result<Listing> {
        let list = |words: &[&str]| -> anyhow::Result<Vec<PathBuf>> {
            let listed = output(self.command().args(["ls-files", "-z", "--exclude-standard"]).args(words))?;
            Ok(entries(&listed).map(path).collect())
        };
        let mut all = Listing {
            tracked: list(&["--cached"])?,
            untracked: list(&["--others"])?,
            ignored: list(&["--others", "--ignored", "--directory"])?,
        };
        let is_a_repository =
            |it: &&PathBuf| !self.0.join(it).is_symlink() && self.0.join(it).join(".git").exists();
        for inner in Vec::from_iter(all.tracked.iter().filter(is_a_repository).cloned()) {
            let Listing { tracked, untracked, ignored } = Self(self.0.join(&inner)).list()?;
            for (all, its) in
                [(&mut all.tracked, tracked), (&mut all.untracked, untracked), (&mut all.ignored, ignored)]
            {
                all.extend(its.iter().map(|path| inner.join(path)));
            }
        }
        // No revision has a repository that merely lies in the tree, so both sides share it.
        all.ignored.extend(Vec::from_iter(all.untracked.iter().filter(is_a_repository).cloned()));
        Ok(all)
    }

    /// Writes the files of a commit to `folder`, by way of an index in `scratch`. `tree` has the submodules.
    pub(super) fn write_out(
        &self,
        commit: &str,
        tree: &Path,
        folder: &Path,
        scratch: &Path,
    ) -> anyhow::Result<()> {
        let mut prefix = OsStr::new("--prefix=").to_owned();
        prefix.push(folder.join(""));
        // What a partial clone has to fetch for this goes to the scratch folder too.
        let (index, objects) = (scratch.join("index"), scratch.join("objects"));
        let own_objects = self.0.join(self.ask(&["rev-parse", "--git-path", "objects"])?);
        std::fs::create_dir_all(objects.join("info"))?;
        std::fs::write(objects.join("info/alternates"), own_objects.as_os_str().as_encoded_bytes())?;
        let aside = |words: &[&str], last: &OsStr| {
            output(
                self.command()
                    .env("GIT_INDEX_FILE", &index)
                    .env("GIT_OBJECT_DIRECTORY", &objects)
                    .args(words)
                    .arg(last),
            )
        };
        aside(&["read-tree"], commit.as_ref())?;
        aside(&["checkout-index", "--all", "--force"], &prefix)?;
        std::fs::remove_file(&index)?;
        for entry in entries(&aside(&["ls-tree", "-r", "-z"], commit.as_ref())?) {
            let Some(entry) = entry.strip_prefix(b"160000 commit ") else { continue };
            let (commit, inner) = entry.split_at(entry.iter().position(|byte| *byte == b'\t').unwrap_or(0));
            let (commit, inner) = (String::from_utf8_lossy(commit), path(&inner[1..]));
            if tree.join(&inner).join(".git").exists() {
                let submodule = Self(tree.join(&inner));
                submodule.write_out(&commit, &submodule.0, &folder.join(&inner), scratch).with_context(
                    || format!("the submodule {} lacks its old commit {commit}; fetch it", inner.display()),
                )?;
            }
        }
        Ok(())
    }
}

pub(super) fn output(command: &mut Command) -> anyhow::Result<Vec<u8>> {
    let output = command.output().context("git cannot be started; check that it is on PATH")?;
    ensure!(output.status.success(), "git says: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

fn entries(listed: &[u8]) -> impl Iterator<Item = &[u8]> {
    listed.split(|byte| *byte == 0).filter(|entry| !entry.is_empty())
}

/// Without the slash that ends the name of a folder.
fn path(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    let name = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes);
    #[cfg(not(unix))]
    let name = &*String::from_utf8_lossy(bytes);
    Path::new(name).components().collect()
}
