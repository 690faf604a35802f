//! The languages that `init` knows, and how it tells a project's.

use std::fs;

use super::installer::has;
use super::kit::{GRADLE, Kit};
use super::origin::Origin;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "ts")]
    Typescript,
    #[value(alias = "js", alias = "node")]
    Javascript,
    Rust,
    Java,
    #[value(alias = "c#", alias = "cs", alias = "dotnet")]
    Csharp,
}

impl Language {
    pub(super) fn of_this_folder() -> anyhow::Result<Self> {
        let node = if has(&["tsconfig.json"]) { Self::Typescript } else { Self::Javascript };
        let signs = [
            (Self::Python, has(&["pyproject.toml", "setup.py", "requirements.txt"])),
            (node, has(&["package.json", "tsconfig.json"])),
            (Self::Rust, has(&["Cargo.toml"])),
            (Self::Java, has(&["pom.xml"]) || has(&GRADLE)),
            (Self::Csharp, has_a_dotnet_project()),
        ];
        match signs.iter().filter(|(_, is_there)| *is_there).collect::<Vec<_>>()[..] {
            [(only, _)] => Ok(*only),
            _ => anyhow::bail!(
                "name the engine's language: `misplay init python`, typescript, javascript, rust, java or csharp"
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
            Self::Java => Kit::java(origin),
            Self::Csharp => Kit::csharp(origin),
        }
    }
}

fn has_a_dotnet_project() -> bool {
    let mut files = fs::read_dir(".").into_iter().flatten().flatten().map(|it| it.path());
    files.any(|file| file.extension().is_some_and(|it| it == "csproj" || it == "sln" || it == "slnx"))
}
