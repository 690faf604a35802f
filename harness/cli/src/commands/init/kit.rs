//! What `init` writes for each language.

use super::installer::{Installer, has};
use super::jobs::{self, Extras};
use super::origin::Origin;
use crate::config;

pub(super) const GRADLE: [&str; 2] = ["build.gradle", "build.gradle.kts"];

pub(super) struct Kit {
    /// The adapter comes first.
    sources: Vec<(&'static str, String)>,
    settings: String,
    installer: Installer,
    extras: Extras,
}

impl Kit {
    fn new(sources: &[(&'static str, &str)], settings: &str, installer: Installer) -> Self {
        let sources = sources.iter().map(|&(path, text)| (path, text.into())).collect();
        Self { sources, settings: settings.trim_end().into(), installer, extras: Extras::default() }
    }

    pub(super) fn python(origin: &Origin) -> Self {
        let python = if cfg!(windows) { "python" } else { "python3" };
        Self::new(
            &[("misplay_adapter.py", include_str!("templates/adapter.py"))],
            &format!(r#"engine = "{python} misplay_adapter.py""#),
            Installer::of_python(origin),
        )
    }

    pub(super) fn node(origin: &Origin, is_typed: bool) -> Self {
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

    pub(super) fn rust(origin: &Origin, source: &Origin) -> Self {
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

    pub(super) fn java(origin: &Origin) -> Self {
        let adapter = include_str!("templates/java/MisplayAdapter.java");
        let library = include_str!("../../../libraries/java/Misplay.java");
        let mut sources = vec![
            ("src/test/java/MisplayAdapter.java", adapter),
            ("src/test/java/misplay/Misplay.java", library),
        ];
        let tool =
            |own: &str, wrapper: &str| if has(&[wrapper]) { format!("./{wrapper}") } else { own.into() };
        let (build, class_path) = if has(&["pom.xml"]) {
            let build = format!("{} -q test-compile dependency:copy-dependencies", tool("mvn", "mvnw"));
            let folders = ["-cp target/test-classes", "target/classes", "target/dependency/*"];
            (build, folders.join(if cfg!(windows) { ";" } else { ":" }))
        } else if has(&GRADLE) {
            sources.push(("misplay.gradle", include_str!("templates/java/misplay.gradle")));
            let build = format!("{} -q -I misplay.gradle misplayClassPath", tool("gradle", "gradlew"));
            (build, "@build/misplay.args".into())
        } else {
            sources = vec![
                ("MisplayAdapter.java", adapter),
                ("misplay/Misplay.java", library),
                // Or `diff` would take them for source.
                ("build/misplay/.gitignore", "*.class\n"),
            ];
            ("javac -encoding UTF-8 -d build/misplay MisplayAdapter.java".into(), "-cp build/misplay".into())
        };
        let version =
            if has(&[".java-version"]) { "java-version-file: .java-version" } else { "java-version: 21" };
        let setup = format!("uses: actions/setup-java@v5\n  with:\n    distribution: temurin\n    {version}");
        let settings = format!(
            "build = \"{build}\"\nengine = \"java -ea -XX:-OmitStackTraceInFastThrow {class_path} MisplayAdapter\""
        );
        Self::new(&sources, &settings, Installer::of_the_command(origin, Some(setup)))
    }

    pub(super) fn csharp(origin: &Origin) -> Self {
        let sources = [
            (".misplay-adapter/Program.cs", include_str!("templates/csharp/Program.cs")),
            (
                ".misplay-adapter/MisplayAdapter.csproj",
                include_str!("templates/csharp/MisplayAdapter.csproj"),
            ),
            (".misplay-adapter/Misplay.cs", include_str!("../../../libraries/csharp/Misplay.cs")),
            (".misplay-adapter/.gitignore", "/bin\n/obj\n"),
        ];
        let version =
            if has(&["global.json"]) { "global-json-file: global.json" } else { "dotnet-version: 8.0.x" };
        let setup = format!("uses: actions/setup-dotnet@v5\n  with:\n    {version}");
        let settings = include_str!("templates/csharp/settings.toml");
        Self::new(&sources, settings, Installer::of_the_command(origin, Some(setup)))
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
