//! The files that options such as `--junit` name. Each replaces nothing but an earlier one of its kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use same_file::Handle;

use crate::output::Output;

/// Enough of a file to tell its kind.
const HEAD: u64 = 1024;
/// What a file of `--markdown` begins with.
pub(crate) const MARKDOWN_MARK: &str = "<!-- misplay diff -->";

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Junit,
    Report,
    Markdown,
    Lcov,
    Csv,
}

impl Format {
    pub(crate) fn option(self) -> &'static str {
        match self {
            Self::Junit => "--junit",
            Self::Report => "--report",
            Self::Markdown => "--markdown",
            Self::Lcov => "--lcov",
            Self::Csv => "--csv",
        }
    }

    /// Whether the file is one that this option wrote.
    pub(crate) fn wrote(self, path: &Path) -> bool {
        let mut head = Vec::new();
        if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
        }
        let (start, mark) = match self {
            Self::Junit => ("<?xml ", "<testsuites name=\"misplay\""),
            Self::Report => ("<!doctype html>", " · misplay</title>"),
            Self::Markdown => (MARKDOWN_MARK, "\n## "),
            Self::Lcov => ("TN:\nSF:", "\nDA:"),
            Self::Csv => ("rule_set,", ",bot,"),
        };
        let head = String::from_utf8_lossy(&head);
        head.starts_with(start) && head.contains(mark)
    }
}

/// Call it before anything is written, with all the files of a run and the folder for its cases.
pub(crate) fn claim(
    files: &[(Format, Option<&Path>)],
    save: Option<&Path>,
    output: Output,
) -> anyhow::Result<()> {
    let mut claimed: Vec<(Format, PathBuf)> = Vec::new();
    for (format, path) in files.iter().filter_map(|(format, path)| Some((*format, (*path)?))) {
        let (option, real) = (format.option(), resolved(path));
        let named = format!("{option} {}", path.display());
        ensure!(!real.is_dir(), "{option} takes a file, and {} is a folder", path.display());
        ensure!(!(output.is_json() && is(&real, Handle::stdout())), "{named}: --json is written there");
        if is_a_stream(path) {
            continue;
        }
        ensure!(
            fs::metadata(&real).map_or(0, |it| it.len()) == 0 || format.wrote(&real),
            "{named}: this would replace a file that {option} did not write; name another, or remove it"
        );
        let is_toml = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        ensure!(
            !is_toml(path) && !is_toml(&real),
            "{named}: a .toml file would be read as a case or as options"
        );
        ensure!(
            !save.is_some_and(|save| resolved(save).starts_with(&real)),
            "{named}: cases are saved there"
        );
        for (other, its) in &claimed {
            let is_same = *its == real || is(&real, Handle::from_path(its));
            ensure!(!is_same, "{named}: {} is written there", other.option());
        }
        claimed.push((format, real));
    }
    Ok(())
}

pub(crate) fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    // To open a log again as /dev/stdout would empty it.
    let written = if is(path, Handle::stdout()) {
        io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
    } else if is(path, Handle::stderr()) {
        io::stderr().write_all(text.as_bytes())
    } else {
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Whether what is written there adds to what came before, and replaces nothing.
pub(crate) fn is_a_stream(path: &Path) -> bool {
    (path.exists() && !path.is_file()) || is(path, Handle::stdout()) || is(path, Handle::stderr())
}

fn is(path: &Path, other: io::Result<Handle>) -> bool {
    // To open a pipe would wait for its other end.
    path.is_file() && Handle::from_path(path).is_ok_and(|own| other.is_ok_and(|other| own == other))
}

/// Where a write would land once its folders are made, with every link followed.
fn resolved(path: &Path) -> PathBuf {
    let mut real = Path::new(".").canonicalize().unwrap_or_default();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            let dangling = |_| fs::read_link(&real).map(|target| real.with_file_name("").join(target));
            real = real.canonicalize().or_else(dangling).unwrap_or(real);
        }
    }
    real
}
