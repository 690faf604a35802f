//! What misplay knows of the test that it runs in, and how it speaks there.

use std::env;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::case::Finding;
use crate::error::Error;
use crate::shell;

pub(super) const REPLAY_VARIABLE: &str = "MISPLAY_REPLAY";

/// Past the test runner, which holds back what a test prints until it ends.
pub(super) fn on_screen(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// The test that is running.
pub(super) struct Test {
    name: Option<String>,
    /// Its name after that of its binary, since two binaries may each have a test of one name.
    pub(super) id: String,
}

impl Test {
    pub(super) fn current() -> Self {
        // The test runner names each thread after its test, and Cargo ends a binary's name with a hash.
        let name =
            std::thread::current().name().filter(|name| !["main", ""].contains(name)).map(str::to_owned);
        let binary = env::current_exe().unwrap_or_default();
        let binary = binary.file_stem().unwrap_or_default().to_string_lossy();
        let binary = binary.rsplit_once('-').map_or(&*binary, |(binary, _)| binary);
        Self { id: name.as_ref().map(|name| format!("{binary}::{name}")).unwrap_or_default(), name }
    }

    pub(super) fn explain(&self, finding: &Finding, seed: Option<u64>, unsaved: Option<&Error>) -> String {
        let notes = [
            ("matters", Some(finding.matters.join("\n"))),
            ("origin", finding.origin().map(Into::into)),
            ("note", finding.caveat.clone()),
            ("seed", seed.map(|seed| seed.to_string())),
            ("replay", finding.file.as_deref().map(|file| self.replay_command(file))),
            ("view", finding.file.as_deref().and_then(view_command)),
            ("unsaved", unsaved.filter(|_| finding.file.is_none()).map(Error::to_string)),
        ];
        let notes = notes.into_iter().filter_map(|(label, text)| Some((label, text?)));
        notes
            .fold(finding.failure.explain(&finding.case), |all, (label, text)| all.note(label, text))
            .to_string()
    }

    fn replay_command(&self, file: &Path) -> String {
        let file = std::path::absolute(file).unwrap_or_else(|_| PathBuf::from(file)).display().to_string();
        let mut command = if cfg!(windows) {
            // `cmd` and PowerShell set a variable in different ways, so Cargo does it.
            let setting = format!("env.{REPLAY_VARIABLE}='''{file}'''");
            shell::join(["cargo", "test", "--config", &setting])
        } else {
            format!("{REPLAY_VARIABLE}={} cargo test", shell::join([&*file]))
        };
        if let Ok(package) = env::var("CARGO_PKG_NAME") {
            command += &format!(" -p {package}");
        }
        if let Some(name) = &self.name {
            command += &format!(" -- --exact {name}");
        }
        command
    }
}

/// Only a project with a `misplay.toml` has told the command how to start its game.
fn view_command(file: &Path) -> Option<String> {
    env::current_dir().ok()?.ancestors().find(|folder| folder.join("misplay.toml").is_file())?;
    Some(shell::join(["misplay", "serve", dunce::canonicalize(file).ok()?.to_str()?]))
}
