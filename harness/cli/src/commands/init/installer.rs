//! The tool that a project installs its packages with, and how a person and a CI job get misplay with it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::commit::Commit;
use super::origin::{Origin, VERSION};

const NODE: &str = "uses: actions/setup-node@v6\n  with:\n    node-version: 22";
const ON_THE_PATH: &str = r#"echo "$RUNNER_TEMP/misplay/bin" >> "$GITHUB_PATH""#;

pub(super) struct Installer {
    /// How a person installs the library, if that has to be done.
    pub(super) advice: Option<String>,
    /// How they run the command then.
    pub(super) command: &'static str,
    pub(super) command_in_a_job: &'static str,
    /// Only Yarn can show its Plug'n'Play packages to Node.
    pub(super) is_modern_yarn: bool,
    /// Of a job, in YAML, each without its dash.
    pub(super) steps: Vec<String>,
}

impl Installer {
    fn new(command: &'static str, steps: Vec<String>) -> Self {
        Self { advice: None, command, command_in_a_job: command, is_modern_yarn: false, steps }
    }

    pub(super) fn of_node(origin: &Origin) -> Self {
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
        let is_modern_yarn = tool == "yarn"
            && pinned
                .map_or_else(|| read("yarn.lock").contains("__metadata:"), |(_, it)| !it.starts_with("1."));
        // The action needs a version, and refuses one that differs from that of package.json.
        let version = if pinned.is_some() { "" } else { "\n  with:\n    version: 10" };
        let (setup, install, add, command) = match tool {
            "pnpm" => (
                Some(format!("uses: pnpm/action-setup@v6{version}")),
                install("pnpm install --frozen-lockfile", "pnpm install"),
                "pnpm add --save-dev",
                "pnpm exec misplay",
            ),
            "yarn" if is_modern_yarn => (
                Some(run(&["corepack enable"])),
                install("yarn install --immutable", "yarn install --no-immutable"),
                "yarn add --dev",
                "yarn run misplay",
            ),
            // Its own lines would land in a shard's report.
            "yarn" => (
                Some(run(&["corepack enable"])),
                install("yarn install --frozen-lockfile", "yarn install"),
                "yarn add --dev",
                "yarn --silent run misplay",
            ),
            "bun" => (
                Some("uses: oven-sh/setup-bun@v2".into()),
                install("bun install --frozen-lockfile", "bun install"),
                "bun add --dev",
                "bunx misplay",
            ),
            _ => (None, install("npm ci", "npm install"), "npm install --save-dev", "npx misplay"),
        };
        let mut installer = Self::new(command, [NODE.into()].into_iter().chain(setup).collect());
        let package = match origin {
            Origin::Registry => "misplay".into(),
            Origin::Package(path) => path.clone(),
            Origin::Git(_) => {
                format!("./vendor/misplay-{VERSION}.tgz, which scripts/package builds in a clone of misplay")
            }
        };
        if let Origin::Git(_) = origin {
            installer.steps.extend(the_command(origin));
            installer.steps.extend(node_library_from_git(tool, is_modern_yarn));
            installer.command_in_a_job = "misplay";
        } else {
            installer.steps.push(run(&[install]));
        }
        Self { advice: Some(format!("{add} {package}")), is_modern_yarn, ..installer }
    }

    pub(super) fn of_python(origin: &Origin) -> Self {
        let version = match has(&[".python-version"]) {
            true => "python-version-file: .python-version",
            false if read("pyproject.toml").contains("requires-python") => {
                "python-version-file: pyproject.toml"
            }
            false => "python-version: \"3.12\"",
        };
        let python = format!("uses: actions/setup-python@v6\n  with:\n    {version}");
        let package = match origin {
            Origin::Registry => format!("misplay=={VERSION}"),
            Origin::Package(path) => path.clone(),
            Origin::Git(Commit { url, id }) => format!("git+{url}@{id}"),
        };
        // From git, a job takes only the library from this tool, so that it can keep the command in its cache.
        let is_from_git = matches!(origin, Origin::Git(_));
        let library = r#""git+${{ inputs.url }}@${{ inputs.commit }}#subdirectory=harness/adapters/python""#;
        let (add, mut installer) = if has(&["uv.lock"]) {
            let mut uv = Self::new("uv run misplay", vec!["uses: astral-sh/setup-uv@v7".into()]);
            if is_from_git {
                let library = format!("uv pip install {library}");
                uv.steps.push(run(&["uv sync --frozen --no-install-package misplay", &library]));
                uv.command_in_a_job = "uv run --no-sync misplay";
            } else {
                uv.steps.push(run(&["uv sync --locked"]));
            }
            ("uv add --dev", uv)
        } else if has(&["poetry.lock"]) {
            // Poetry does not take every git URL that pip does.
            let build =
                format!(r#"pip wheel --no-deps --wheel-dir "$RUNNER_TEMP/misplay-library" {library}"#);
            let add = r#"poetry add --group dev "$RUNNER_TEMP"/misplay-library/*.whl"#;
            let install = match is_from_git {
                true => run(&[&build, add, "poetry install", "git checkout -- pyproject.toml poetry.lock"]),
                false => run(&["poetry install"]),
            };
            let steps = vec![python, run(&["pipx install --python python poetry"]), install];
            ("poetry add --group dev", Self::new("poetry run misplay", steps))
        } else {
            let is_a_package = has(&["setup.py"]) || read("pyproject.toml").contains("[build-system]");
            let needs = match (has(&["requirements.txt"]), is_a_package) {
                (true, true) => "pip install -r requirements.txt -e .",
                (true, false) => "pip install -r requirements.txt",
                (false, true) => "pip install -e .",
                (false, false) => "# Install what your engine needs here.",
            };
            let own = format!("pip install {}", if is_from_git { library } else { &package });
            ("pip install", Self::new("misplay", vec![python, run(&[&own, needs])]))
        };
        if is_from_git {
            installer.steps.extend(the_command(origin));
        }
        Self { advice: Some(format!("{add} {package}")), ..installer }
    }

    /// For a language whose library needs no installing. `setup` is the step that brings its compiler.
    pub(super) fn of_the_command(origin: &Origin, setup: Option<String>) -> Self {
        Self::new("misplay", setup.into_iter().chain(the_command(origin)).collect())
    }
}

/// The steps that put the command on a job's `PATH`.
fn the_command(origin: &Origin) -> Vec<String> {
    let (name, source) = match origin {
        Origin::Package(wheel) => {
            let install =
                format!(r#"python3 -m pip install --no-index --target "$RUNNER_TEMP/misplay" {wheel}"#);
            return vec![run(&[&install, ON_THE_PATH])];
        }
        Origin::Registry => (VERSION, format!("misplay-cli@{VERSION}")),
        Origin::Git(_) => (
            "${{ inputs.commit }}",
            r#"--git "${{ inputs.url }}" --rev "${{ inputs.commit }}" misplay-cli"#.into(),
        ),
    };
    let steps =
        include_str!("templates/jobs/command.yml").replace("{name}", name).replace("{source}", &source);
    vec![steps.trim_start_matches("- ").trim_end().into(), run(&[ON_THE_PATH])]
}

/// The library is added in the place of any that `package.json` names, which may be a file on someone's machine.
fn node_library_from_git(tool: &str, is_modern_yarn: bool) -> [String; 2] {
    let pack = run(&[
        r#"cd "$RUNNER_TEMP""#,
        r#"git clone --quiet --no-checkout "${{ inputs.url }}" misplay-source"#,
        r#"git -C misplay-source checkout --quiet "${{ inputs.commit }}""#,
        r#"mv "$(npm pack --silent ./misplay-source/harness/adapters/node | tail -n 1)" misplay.tgz"#,
    ]);
    // `diff` is to see only the branch's own edits. Modern Yarn runs nothing unless its files are as it left them.
    let (add, lock) = match tool {
        "pnpm" => ("pnpm add --save-dev --ignore-workspace-root-check", Some("pnpm-lock.yaml")),
        "yarn" if is_modern_yarn => ("yarn add --dev", None),
        "yarn" => ("yarn add --dev --ignore-workspace-root-check", Some("yarn.lock")),
        "bun" => ("bun add --no-save", None),
        _ => ("npm install --no-save", None),
    };
    let add = format!(r#"{add} "misplay@file:$RUNNER_TEMP/misplay.tgz""#);
    let put_back =
        lock.map(|lock| format!("git ls-files -z package.json {lock} | xargs -0 -r git checkout --"));
    [pack, run(&Vec::from_iter([&*add].into_iter().chain(put_back.as_deref())))]
}

fn run(lines: &[&str]) -> String {
    format!("shell: bash\n  run: |\n    {}", lines.join("\n    "))
}

pub(super) fn has(names: &[&str]) -> bool {
    names.iter().any(|name| Path::new(name).exists())
}

/// Empty if there is no such file.
fn read(name: &str) -> String {
    fs::read_to_string(name).unwrap_or_default()
}
