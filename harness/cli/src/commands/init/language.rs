//! What `init` writes for each language.

use super::installer::{Installer, has};
use super::jobs::{self, Extras};
use super::origin::Origin;
use crate::config;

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
    extras: Extras,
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

    pub(super) fn is_node(self) -> bool {
        matches!(self, Self::Typescript | Self::Javascript)
    }

    /// The jobs install from `origin`. No package has the Rust library, so that comes from `source`.
    pub(super) fn kit(self, origin: &Origin, source: &Origin) -> Kit {
        match self {
            Self::Python => Kit::python(origin),
            Self::Typescript => Kit::node(origin, true),
            Self::Javascript => Kit::node(origin, false),
            Self::Rust => Kit::rust(origin, source),
        }
    }
}

impl Kit {
    fn new(sources: &[(&'static str, &str)], settings: &str, installer: Installer) -> Self {
        let sources = sources.iter().map(|&(path, text)| (path, text.into())).collect();
        Self { sources, settings: settings.trim_end().into(), installer, extras: Extras::default() }
    }

    fn python(origin: &Origin) -> Self {
        let python = if cfg!(windows) { "python" } else { "python3" };
        Self::new(
            &[("misplay_adapter.py", include_str!("templates/adapter.py"))],
            &format!(r#"engine = "{python} misplay_adapter.py""#),
            Installer::of_python(origin),
        )
    }

    fn node(origin: &Origin, is_typed: bool) -> Self {
        let mut installer = Installer::of_node(origin);
        let (file, source) = match is_typed {
            true => ("misplay-adapter.mts", include_str!("templates/adapter.ts")),
            false => ("misplay-adapter.mjs", include_str!("templates/adapter.mjs")),
        };
        let fetching = "\n# The first run may have to fetch tsx.\nstartup-timeout = 120";
        let (runner, more) = match (is_typed, installer.is_modern_yarn) {
            (true, true) => {
                installer.advice = installer.advice.map(|it| it.replacen("--dev", "--dev tsx", 1));
                ("yarn run tsx", "")
            }
            (true, false) => ("npx --yes tsx", fetching),
            (false, true) => ("yarn node", ""),
            (false, false) => ("node", ""),
        };
        Self::new(&[(file, source)], &format!("engine = \"{runner} {file}\"{more}"), installer)
    }

    fn rust(origin: &Origin, source: &Origin) -> Self {
        let manifest = |template: &str| template.replace("{library}", &source.for_cargo());
        let sources = [
            ("misplay-adapter/src/lib.rs", include_str!("templates/rust/lib.rs")),
            ("misplay-adapter/src/main.rs", include_str!("templates/rust/main.rs")),
            ("misplay-adapter/tests/search.rs", include_str!("templates/rust/search.rs")),
            ("misplay-adapter/tests/cases.rs", include_str!("templates/rust/cases.rs")),
            ("misplay-adapter/Cargo.toml", &manifest(include_str!("templates/rust/manifest.toml"))),
            ("misplay-adapter/fuzz/fuzz_targets/lockstep.rs", include_str!("templates/rust/fuzz_target.rs")),
            ("misplay-adapter/fuzz/Cargo.toml", &manifest(include_str!("templates/rust/fuzz_manifest.toml"))),
            ("misplay-adapter/.gitignore", "target/\n/fuzz/artifacts/\n/fuzz/corpus/\n"),
        ];
        let extras = Extras {
            steps_of_a_pull_request: include_str!("templates/rust/pull-request.yml"),
            jobs_of_a_night: include_str!("templates/rust/nightly.yml"),
        };
        let settings = include_str!("templates/rust/settings.toml");
        Self { extras, ..Self::new(&sources, settings, Installer::of_the_command(origin, None)) }
    }

    pub(super) fn files(&self, origin: &Origin) -> Vec<(&'static str, String)> {
        let settings = include_str!("templates/settings.toml").replace("{settings}", &self.settings);
        let jobs = jobs::files(origin, &self.installer, &self.extras);
        self.sources.iter().cloned().chain([(config::FILE, settings)]).chain(jobs).collect()
    }

    pub(super) fn next_steps(&self, kept: &[&str]) -> String {
        let (adapter, Installer { advice, command, .. }) = (self.sources[0].0, &self.installer);
        if kept.contains(&config::FILE) || kept.contains(&adapter) {
            return format!("To test {adapter}, {} needs this:\n{}", config::FILE, self.settings);
        }
        let install = advice.as_ref().map(|it| format!("If you have not yet, install the library: {it}\n"));
        format!(
            "{}`{command} check` now tests the sample game in {adapter}. Put your own engine in its place.",
            install.unwrap_or_default(),
        )
    }
}
