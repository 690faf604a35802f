//! Faults are planted through the environment, since the command line is libFuzzer's.

use std::{env, process};

use misplay_domination::{Domination, Fault};

const VARIABLE: &str = "MISPLAY_FAULT";

/// Domination with the faults that `MISPLAY_FAULT` names, separated by commas.
///
/// An unknown name ends the process with status 2. A panic would be taken for a find.
pub fn game_from_environment() -> Domination {
    let names = env::var_os(VARIABLE).unwrap_or_default();
    let names = names.to_string_lossy();
    let faults = names.split(',').filter(|name| !name.trim().is_empty()).map(str::parse);
    let faults = faults.collect::<Result<Vec<Fault>, _>>().unwrap_or_else(|error| {
        eprintln!("error: {VARIABLE}: {error}");
        process::exit(2)
    });
    for fault in &faults {
        eprintln!("{VARIABLE}: planted {}", fault.name());
    }
    Domination::default().with_faults(&faults)
}
