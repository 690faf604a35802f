//! Commands for the user to type again.

use std::path::Path;

use misplay::{shell, text};

/// Replays this file, with these options for what to test.
pub(crate) fn replaying(file: &Path, options: Vec<String>) -> String {
    let file = file.to_string_lossy();
    // A path that starts with a dash would be read as an option.
    let file = if file.starts_with('-') { format!("./{file}") } else { file.into_owned() };
    command(&[vec!["replay".into(), file], options].concat())
}

/// Runs this search again: what was typed, with the seed if that was left to chance.
pub(crate) fn repeating(seed: u64) -> String {
    let mut words = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
    if !words.iter().any(|it| it == "--seed" || it.starts_with("--seed=")) {
        let end_of_options = words.iter().position(|it| it == "--").unwrap_or(words.len());
        words.splice(end_of_options..end_of_options, ["--seed".into(), seed.to_string()]);
    }
    command(&words)
}

fn command(words: &[String]) -> String {
    // Whoever came by `cargo run` or `npx` may have no `misplay` on their path.
    let by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|package| package == env!("CARGO_PKG_NAME"));
    let by_npx = std::env::var("npm_command").is_ok_and(|command| command == "exec");
    let program = if by_cargo {
        "cargo run --release -- "
    } else if by_npx {
        "npx misplay "
    } else {
        "misplay "
    };
    format!("{program}{}", text::printable(&shell::join(words.iter().map(String::as_str))))
}
