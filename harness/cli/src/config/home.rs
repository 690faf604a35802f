//! `~` in a path. No shell has read `misplay.toml`, and shells leave `--save=~/x` as it is.

use std::any::TypeId;
use std::convert::Infallible;
use std::path::{Path, PathBuf};

use clap::Command;
use clap::builder::{PathBufValueParser, TypedValueParser};
use misplay::shell;

/// The command, with `~` understood in each of its paths.
pub(crate) fn understood_by(command: Command) -> Command {
    let path = PathBufValueParser::new().try_map(|path| placed(Path::new(""), &path));
    let is_a_path = |it: &clap::Arg| it.get_value_parser().type_id() == TypeId::of::<PathBuf>();
    command
        .mut_args(|it| if is_a_path(&it) { it.value_parser(path.clone()) } else { it })
        .mut_subcommands(understood_by)
}

/// The path, as seen from `folder`.
pub(crate) fn placed(folder: &Path, path: &Path) -> Result<PathBuf, String> {
    if let Ok(below) = path.strip_prefix("~") {
        return Ok(std::env::home_dir().ok_or("there is no home folder for `~` to stand for")?.join(below));
    }
    let first = path.iter().next().unwrap_or_default();
    if first.to_string_lossy().starts_with(['~', '$', '%']) && !folder.join(first).exists() {
        let first = first.display();
        return Err(format!(
            "only `~/` is expanded; write `{first}` out, or `./{first}` if that is its name"
        ));
    }
    Ok(folder.join(path))
}

/// The command of a program, with `~/` understood at the start of each word.
pub(crate) fn in_command(command: &str) -> Result<String, Infallible> {
    let word = |word: &str| match word.strip_prefix("~/") {
        Some(below) => format!("{}{below}", shell::join([in_word("~/").as_str()])),
        None => word.into(),
    };
    Ok(command.split(' ').map(word).collect::<Vec<_>>().join(" "))
}

/// One word of a command. With no home folder it stays as it is, and the program names what it lacks.
pub(super) fn in_word(word: &str) -> String {
    let at_home = word.strip_prefix("~/").zip(std::env::home_dir());
    at_home.map_or(word.into(), |(below, home)| format!("{}/{below}", home.display()))
}
