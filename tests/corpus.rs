//! Each file of `corpus/` is a test of its own, so adding a file adds a test.

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use misplay_domination::Domination;

fn main() -> Result<ExitCode, misplay::Error> {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../corpus");
    let trial = |file: std::path::PathBuf| {
        let name = file.strip_prefix(&corpus).unwrap_or(&file).with_extension("");
        Trial::test(name.display().to_string(), move || {
            misplay::assert_replays(&Domination::default(), file);
            Ok(())
        })
    };
    let trials = misplay::case_files(&corpus)?.into_iter().map(trial).collect();
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}
