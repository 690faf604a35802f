//! The engine protocol, from the command line down to real child processes.
//!
//! So that only Rust is needed, this binary is also every outside program: see [`mock`].

mod any_game;
mod bad_engines;
#[cfg(unix)]
mod children;
mod minimal;
mod mock;
mod served;
#[path = "../workspace/support.rs"]
mod support;
mod whole_cases;
mod whole_game;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).collect();
    if let Some((first, quirks)) = words.split_first()
        && first == mock::FLAG
    {
        mock::run(quirks);
        return ExitCode::SUCCESS;
    }
    if words == [whole_game::FLAG] {
        return whole_game::serve();
    }
    let modules = [
        any_game::trials(),
        bad_engines::trials(),
        #[cfg(unix)]
        children::trials(),
        minimal::trials(),
        served::trials(),
        whole_cases::trials(),
        whole_game::trials(),
    ];
    libtest_mimic::run(&Arguments::from_args(), modules.into_iter().flatten().collect()).exit_code()
}

/// Lists a module's tests. One that is left out is dead code, which the compiler reports.
macro_rules! tests {
    ($($name:ident),* $(,)?) => {
        pub(crate) fn trials() -> Vec<libtest_mimic::Trial> {
            vec![$(crate::trial(module_path!(), stringify!($name), $name)),*]
        }
    };
}
use tests;

fn trial(module: &str, name: &str, test: fn()) -> Trial {
    Trial::test(format!("{}::{name}", module.trim_start_matches("protocol::")), move || {
        test();
        Ok(())
    })
}
