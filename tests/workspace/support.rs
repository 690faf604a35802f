//! Runs the `misplay` binary as a user would, in a folder of its own.

#![allow(dead_code, reason = "two test targets share this module, and each uses a part")]

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_misplay");

/// A case that passes, and fails with the fault `window-reopens`. Village has no part in that.
pub(crate) const WITCH_AND_CHAMBER: &str = "format = 1
game = 'domination'
setup.players = [{ hand = ['Village', 'Witch'] }, { hand = ['Secret Chamber', 'Copper', 'Estate'] }]
step = [
  { play = '0 play Village' },
  { play = '0 play Witch' },
  { play = '1 react Secret Chamber' },
  { play = '1 pick Copper, Estate' },
  { play = '0 end' },
]
";

/// An empty working folder, removed when dropped.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, sorted. None if it does not exist.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `misplay` with these arguments, which are split as a shell would split them.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        for variable in ["CARGO_PKG_NAME", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub(crate) fn spawn(&self, arguments: &str) -> Running {
        Running(Some(self.command(arguments).spawn().unwrap()))
    }
}

/// Runs `misplay` where no file is needed before or after.
pub(crate) fn misplay(arguments: &str) -> Run {
    Sandbox::new().run(arguments)
}

/// A run in progress. It is killed if the test ends first.
pub(crate) struct Running(Option<Child>);

impl Running {
    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn finish(mut self) -> Run {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// A finished run. Its assertions chain, and show all the output when they fail.
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self}");
        self
    }

    /// Standard output has this text.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "standard output lacks `{text}`{self}");
        self
    }

    /// The run exits 2, and standard error has this text.
    #[track_caller]
    pub(crate) fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "standard error lacks `{text}`{self}");
        self.exits(2)
    }

    /// All of standard output, as one document.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("not JSON: {error}{self}"))
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n--- standard output\n{}\n--- standard error\n{}", self.stdout, self.stderr)
    }
}

/// Text as one word of a command.
pub(crate) fn quoted(text: impl AsRef<Path>) -> String {
    shlex::try_quote(text.as_ref().to_str().unwrap()).unwrap().into_owned()
}

/// `misplay engine` with these arguments, as the value of `--engine` or `--model`.
pub(crate) fn served(arguments: &str) -> String {
    quoted(format!("{} engine {arguments}", quoted(BINARY)))
}

/// A path from the top of the workspace.
pub(crate) fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Waits for something that must happen. The limit only turns a hang into a message.
#[track_caller]
pub(crate) fn wait_for(what: &str, mut has_happened: impl FnMut() -> bool) {
    let started = Instant::now();
    while !has_happened() {
        assert!(started.elapsed() < Duration::from_secs(120), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
