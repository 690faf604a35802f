//! Each case file of corpus/ is a test of its own. `misplay corpus add` puts a failure there.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> Result<ExitCode, misplay::Error> {
    let corpus = Path::new("../corpus");
    let files = if corpus.exists() { misplay::case_files(corpus)? } else { Vec::new() };
    let trial = |file: PathBuf| {
        let name = file.strip_prefix(corpus).unwrap_or(&file).with_extension("");
        Trial::test(name.display().to_string(), move || {
            misplay::assert_replays(&misplay_adapter::MyGame, file);
            Ok(())
        })
    };
    let trials = files.into_iter().map(trial).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
