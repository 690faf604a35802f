//! Where a project gets misplay from.

use std::fmt;
use std::path::Path;

use anyhow::Context;

use super::commit::{Commit, fetchable};

pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
const SOURCE: &str = env!("CARGO_MANIFEST_DIR");

pub(super) enum Origin {
    Registry,
    Git(Commit),
    /// A wheel or a tarball that is kept with the project, by its path from there.
    Package(String),
}

impl Origin {
    /// `from` is the value of `--from`. With none, it is where this copy came from.
    pub(super) fn of_the_source(from: Option<&str>) -> anyhow::Result<Self> {
        let own = match option_env!("MISPLAY_COMMIT") {
            Some(stamp) => stamp.split_once(' ').map(|(url, id)| Commit { url: url.into(), id: id.into() }),
            None => Commit::of_the_source(Path::new(SOURCE)),
        };
        let address = match from {
            None => return Ok(own.map_or(Self::Registry, Self::Git)),
            Some("registry") => return Ok(Self::Registry),
            Some(address) => address,
        };
        anyhow::ensure!(
            !Path::new(address).is_file(),
            "--from takes no file; to install from a package, put it in vendor/ and leave --from out"
        );
        // The address is not repeated, since it may hold a password.
        let url = fetchable(address, Path::new(".")).filter(|_| !address.is_empty());
        let url =
            url.context("--from takes `registry`, or the URL or the folder of a git repository of misplay")?;
        Ok(Self::Git(Commit { url, id: own.map_or(format!("v{VERSION}"), |it| it.id) }))
    }

    /// The package that `scripts/package` has built for a job's machine, if the project has it.
    pub(super) fn vendored(is_for_node: bool) -> Option<Self> {
        let fits = |name: &str| match is_for_node {
            true => name == format!("misplay-{VERSION}.tgz"),
            false => {
                let platform = name.strip_prefix(&format!("misplay-{VERSION}-py3-none-")).unwrap_or_default();
                let is_plain = platform.chars().all(|it| it.is_ascii_alphanumeric() || "._".contains(it));
                is_plain && platform.contains("linux") && platform.ends_with("x86_64.whl")
            }
        };
        let names =
            std::fs::read_dir("vendor").ok()?.flatten().filter_map(|it| it.file_name().into_string().ok());
        Some(Self::Package(format!("./vendor/{}", names.filter(|it| fits(it)).min()?)))
    }

    /// The keys of the dependency on the Rust library.
    pub(super) fn for_cargo(&self) -> String {
        // Source that came as an archive has no commit, and no registry may have its library.
        let beside = dunce::canonicalize(Path::new(SOURCE).join("../core")).ok();
        let beside = beside.filter(|it| it.join("Cargo.toml").is_file() && !it.join("../../.git").exists());
        match (self, beside) {
            (Self::Git(Commit { url, id }), _) => format!(r#"git = "{url}", rev = "{id}""#),
            (_, Some(path)) => format!("path = {}", serde_json::json!(path.to_string_lossy())),
            _ => format!(r#"version = "{VERSION}""#),
        }
    }

    pub(super) fn is_only_on_this_machine(&self) -> bool {
        matches!(self, Self::Git(Commit { url, .. }) if url.starts_with("file:"))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Registry => write!(f, "its published release {VERSION}"),
            Self::Git(Commit { url, id }) => write!(f, "{url} at {id:.12}"),
            Self::Package(path) => write!(f, "{path}, so commit that file"),
        }
    }
}
