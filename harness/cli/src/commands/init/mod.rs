//! `misplay init`: an adapter for a sample game, its `misplay.toml` and a CI job.

mod installer;
mod language;

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::Context;
use serde_json::json;

use self::language::Language;
use crate::Verdict;
use crate::output::{GOOD, NOTICE, Output};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The engine's language [default: that of the project in this folder]
    #[arg(value_enum, ignore_case = true)]
    language: Option<Language>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let kit = args.language.map_or_else(Language::of_this_folder, Ok)?.kit();
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    for (path, text) in kit.files() {
        if write_if_new(Path::new(path), &text).with_context(|| format!("cannot write {path}"))? {
            output.labelled(GOOD, "wrote", path);
            written.push(path);
        } else {
            output.labelled(NOTICE, "kept", format_args!("{path}, which is there already"));
            kept.push(path);
        }
    }
    output.line(format_args!("\n{}", kit.next_steps(&kept)));
    output.json(&json!({"written": written, "kept": kept}));
    Ok(Verdict::Clean)
}

fn write_if_new(path: &Path, text: &str) -> std::io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        file => file?.write_all(text.as_bytes()).map(|()| true),
    }
}
