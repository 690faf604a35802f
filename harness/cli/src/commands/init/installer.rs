//! The tool that a project installs its packages with, and how a person and a CI job use it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::language::VERSION;

const NODE: &str = "uses: actions/setup-node@v6\n  with:\n    node-version: 22";

pub(super) struct Installer {
    /// What adds a package for development, if the library has to be added.
    pub(super) add: Option<&'static str>,
    /// How the command is run once that is done.
    pub(super) command: &'static str,
    /// Only Yarn can show its Plug'n'Play packages to Node.
    pub(super) is_modern_yarn: bool,
    steps: Vec<String>,
}

impl Installer {
    fn new(add: &'static str, command: &'static str, steps: &[&str]) -> Self {
        let steps = steps.iter().map(|&step| step.into()).collect();
        Self { add: Some(add), command, is_modern_yarn: false, steps }
    }

    pub(super) fn of_node() -> Self {
        let manifest: Value =
            serde_json::from_str(read("package.json").trim_start_matches('\u{FEFF}')).unwrap_or_default();
        let pinned = manifest["packageManager"].as_str().and_then(|it| it.split_once('@'));
        let locks: [(_, &[_]); 4] = [
            ("pnpm", &["pnpm-lock.yaml"]),
            ("yarn", &["yarn.lock"]),
            ("bun", &["bun.lock", "bun.lockb"]),
            ("npm", &["package-lock.json", "npm-shrinkwrap.json"]),
        ];
        let locked = || locks.iter().filter(|(_, files)| has(files)).map(|(tool, _)| *tool);
        let tool = pinned.map(|(tool, _)| tool).or(locked().next()).unwrap_or("npm");
        // An install that holds to the lock file fails where there is none.
        let install = |held, free| if locked().any(|it| it == tool) { held } else { free };
        let is_modern = match pinned {
            Some((_, version)) => !version.starts_with("1."),
            None => read("yarn.lock").contains("__metadata:"),
        };
        match tool {
            "pnpm" => {
                // The action needs a version, and refuses one that differs from that of package.json.
                let version = if pinned.is_some() { "" } else { "\n  with:\n    version: 10" };
                let setup = format!("uses: pnpm/action-setup@v6{version}");
                let install = install("run: pnpm install --frozen-lockfile", "run: pnpm install");
                Self::new("pnpm add --save-dev", "pnpm exec misplay", &[NODE, &setup, install])
            }
            "yarn" => {
                let install = match is_modern {
                    true => install("run: yarn install --immutable", "run: yarn install --no-immutable"),
                    false => install("run: yarn install --frozen-lockfile", "run: yarn install"),
                };
                let steps = [NODE, "run: corepack enable", install];
                Self { is_modern_yarn: is_modern, ..Self::new("yarn add --dev", "yarn run misplay", &steps) }
            }
            "bun" => {
                let install = install("run: bun install --frozen-lockfile", "run: bun install");
                Self::new("bun add --dev", "bunx misplay", &[NODE, "uses: oven-sh/setup-bun@v2", install])
            }
            _ => {
                let install = install("run: npm ci", "run: npm install");
                Self::new("npm install --save-dev", "npx misplay", &[NODE, install])
            }
        }
    }

    pub(super) fn of_python() -> Self {
        let version = match has(&[".python-version"]) {
            true => "python-version-file: .python-version",
            false if read("pyproject.toml").contains("requires-python") => {
                "python-version-file: pyproject.toml"
            }
            false => "python-version: \"3.12\"",
        };
        let python = format!("uses: actions/setup-python@v6\n  with:\n    {version}");
        if has(&["uv.lock"]) {
            let steps = ["uses: astral-sh/setup-uv@v7", "run: uv sync --locked"];
            return Self::new("uv add --dev", "uv run misplay", &steps);
        }
        if has(&["poetry.lock"]) {
            let steps = [&python, "run: pipx install --python python poetry", "run: poetry install"];
            return Self::new("poetry add --group dev", "poetry run misplay", &steps);
        }
        let is_a_package = has(&["setup.py"]) || read("pyproject.toml").contains("[build-system]");
        let needs = match (has(&["requirements.txt"]), is_a_package) {
            (true, true) => " -r requirements.txt -e .",
            (true, false) => " -r requirements.txt",
            (false, true) => " -e .",
            (false, false) => " # Add what your engine needs.",
        };
        Self::new(
            "pip install",
            "misplay",
            &[&python, &format!("run: pip install misplay=={VERSION}{needs}")],
        )
    }

    pub(super) fn of_rust() -> Self {
        let install = format!("run: cargo install --locked misplay-cli@{VERSION}");
        Self { add: None, ..Self::new("", "misplay", &[&install]) }
    }

    pub(super) fn job(&self) -> String {
        let steps: Vec<_> = self.steps.iter().map(|step| format!("- {step}")).collect();
        include_str!("templates/job.yml")
            .replace("{steps}", &steps.join("\n").replace('\n', "\n      "))
            .replace("{command}", self.command)
    }
}

pub(super) fn has(names: &[&str]) -> bool {
    names.iter().any(|name| Path::new(name).exists())
}

/// Empty if there is no such file.
fn read(name: &str) -> String {
    fs::read_to_string(name).unwrap_or_default()
}
