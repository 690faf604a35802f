//! `misplay init`: an adapter for a sample game, its `misplay.toml`, and the jobs for pull requests and for the night.

mod commit;
mod installer;
mod jobs;
mod kit;
mod language;
mod origin;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use serde_json::json;

use self::language::Language;
use self::origin::Origin;
use crate::Verdict;
use crate::output::{GOOD, NOTICE, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The engine's language [default: that of the project in this folder]
    #[arg(value_enum, ignore_case = true)]
    language: Option<Language>,
    /// The git repository that the CI jobs install misplay from, or `registry` [default: a package in vendor/, or else where this copy came from]
    #[arg(long, value_name = "URL")]
    from: Option<String>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let language = args.language.map_or_else(Language::of_this_folder, Ok)?;
    let source = Origin::of_the_source(args.from.as_deref())?;
    let package = Origin::vendored(language.is_node()).filter(|_| args.from.is_none());
    let origin = package.as_ref().unwrap_or(&source);
    let kit = language.kit(origin, &source);
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for (path, text) in kit.files(origin) {
        if write_if_new(Path::new(path), &text).with_context(|| format!("cannot write {path}"))? {
            output.labelled(GOOD, "wrote", path);
            written.push(path);
        } else {
            output.labelled(NOTICE, "kept", format_args!("{path}, which is there already"));
            kept.push(path);
        }
    }
    let mut warnings = Vec::from_iter(below_the_top());
    if written.contains(&jobs::ACTION) {
        output.labelled(NOTICE, "note", format_args!("the jobs install misplay from {origin}"));
        let needed = if matches!(language, Language::Rust) { &source } else { origin };
        warnings.extend(needed.is_only_on_this_machine().then(|| unreachable_from_a_job(needed, language)));
    }
    output.warnings(&warnings);
    output.line(format_args!("\n{}", kit.next_steps(&kept)));
    output.json(&json!({"written": written, "kept": kept, "warnings": warnings}));
    Ok(Verdict::Clean)
}

fn below_the_top() -> Option<String> {
    let folder = commit::git(Path::new("."), &["rev-parse", "--show-prefix"]).filter(|it| !it.is_empty())?;
    Some(format!(
        "GitHub reads .github only at the top of a repository; move it there, and have its steps run in {folder}"
    ))
}

fn unreachable_from_a_job(origin: &Origin, language: Language) -> String {
    let or = match language {
        Language::Rust => "",
        _ => ", or with a package in vendor/",
    };
    format!(
        "a job on another machine cannot fetch {origin}; remove the files that name it, and run `init` again with `--from URL`{or}"
    )
}

fn write_if_new(path: &Path, text: &str) -> std::io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}
