//! What `init` writes for each language.

use std::path::Path;

use super::installer::{Installer, has};
use crate::config;

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The library's source, as it lay beside the command's when this was built.
const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core");

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "ts")]
    Typescript,
    #[value(alias = "js", alias = "node")]
    Javascript,
    Rust,
}

pub(super) struct Kit {
    /// The adapter comes first.
    sources: Vec<(&'static str, String)>,
    settings: String,
    installer: Installer,
    /// What the adapter needs installed.
    packages: &'static str,
}

impl Language {
    pub(super) fn of_this_folder() -> anyhow::Result<Self> {
        let node = if has(&["tsconfig.json"]) { Self::Typescript } else { Self::Javascript };
        let signs = [
            (Self::Python, has(&["pyproject.toml", "setup.py", "requirements.txt"])),
            (node, has(&["package.json", "tsconfig.json"])),
            (Self::Rust, has(&["Cargo.toml"])),
        ];
        match signs.iter().filter(|(_, is_there)| *is_there).collect::<Vec<_>>()[..] {
            [(only, _)] => Ok(*only),
            _ => anyhow::bail!(
                "name the engine's language: `misplay init python`, typescript, javascript or rust"
            ),
        }
    }

    pub(super) fn kit(self) -> Kit {
        match self {
            Self::Python => Kit {
                sources: vec![("misplay_adapter.py", include_str!("templates/adapter.py").into())],
                settings: format!(
                    r#"engine = "{} misplay_adapter.py""#,
                    if cfg!(windows) { "python" } else { "python3" }
                ),
                installer: Installer::of_python(),
                packages: "misplay",
            },
            Self::Typescript | Self::Javascript => {
                let (installer, is_typed) = (Installer::of_node(), matches!(self, Self::Typescript));
                let (file, source) = match is_typed {
                    true => ("misplay-adapter.mts", include_str!("templates/adapter.ts")),
                    false => ("misplay-adapter.mjs", include_str!("templates/adapter.mjs")),
                };
                let fetching = "\n# The first run may have to fetch tsx.\nstartup-timeout = 120";
                let (runner, packages, more) = match (is_typed, installer.is_modern_yarn) {
                    (true, true) => ("yarn run tsx", "misplay tsx", ""),
                    (true, false) => ("npx --yes tsx", "misplay", fetching),
                    (false, true) => ("yarn node", "misplay", ""),
                    (false, false) => ("node", "misplay", ""),
                };
                let settings = format!("engine = \"{runner} {file}\"{more}");
                Kit { sources: vec![(file, source.into())], settings, installer, packages }
            }
            Self::Rust => Kit {
                sources: vec![
                    ("misplay-adapter/src/main.rs", include_str!("templates/adapter.rs").into()),
                    (
                        "misplay-adapter/Cargo.toml",
                        include_str!("templates/manifest.toml").replace("{library}", &library()),
                    ),
                    ("misplay-adapter/.gitignore", "/target\n".into()),
                ],
                settings: "engine = \"cargo run --quiet --manifest-path misplay-adapter/Cargo.toml\"\n\
                           # The first run has to build it.\nstartup-timeout = 900"
                    .into(),
                installer: Installer::of_rust(),
                packages: "",
            },
        }
    }
}

impl Kit {
    pub(super) fn files(&self) -> Vec<(&'static str, String)> {
        let settings = include_str!("templates/settings.toml").replace("{settings}", &self.settings);
        let own = [(config::FILE, settings), (".github/workflows/misplay.yml", self.installer.job())];
        self.sources.iter().cloned().chain(own).collect()
    }

    pub(super) fn next_steps(&self, kept: &[&str]) -> String {
        if kept.contains(&config::FILE) || kept.contains(&self.sources[0].0) {
            let (file, line) = (self.sources[0].0, self.settings.lines().next().unwrap_or_default());
            return format!("To test {file}, {} needs this line: {line}", config::FILE);
        }
        let install = self
            .installer
            .add
            .map(|add| format!("If you have not yet, install the library: {add} {}\n", self.packages));
        format!(
            "{}`{} check` now tests the sample game in {}. Put your own engine in its place.",
            install.unwrap_or_default(),
            self.installer.command,
            self.sources[0].0
        )
    }
}

/// A command that was built from a clone goes with that clone's library, which no registry may have.
fn library() -> String {
    match Path::new(LIBRARY).canonicalize().ok().filter(|path| path.join("Cargo.toml").is_file()) {
        Some(path) => {
            format!("{{ version = \"{VERSION}\", path = {} }}", serde_json::json!(path.to_string_lossy()))
        }
        None => format!("\"{VERSION}\""),
    }
}
