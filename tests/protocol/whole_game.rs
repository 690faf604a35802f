//! `serve_game` takes a game from `cargo test` to the command.

use std::process::ExitCode;

use duel::Duel;
use misplay::Check;

use crate::support::{Sandbox, quoted};

pub(crate) const FLAG: &str = "--serve-the-duel";
/// Its Hex does nothing, which only the model can tell.
const FAULTY: Duel = Duel(|rule| rule);

pub(crate) fn serve() -> ExitCode {
    misplay::serve_game(&FAULTY).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn project() -> Sandbox {
    let (sandbox, program) = (Sandbox::new(), quoted(std::env::current_exe().unwrap()));
    sandbox.write("misplay.toml", format!("engine = {:?}", format!("{program} {FLAG}")));
    sandbox
}

fn the_failure_of_a_test_is_replayed_and_kept_by_the_command() {
    let finding = Check::new(&FAULTY).seed(1).run().unwrap().findings.remove(0);
    let sandbox = project();
    sandbox.write("case.toml", finding.case.to_toml(&FAULTY).unwrap());
    sandbox.run("corpus add case.toml").exits(0);
    let replayed = sandbox.run("replay corpus --json").exits(1).json();
    assert_eq!(replayed["failures"][0]["summary"], finding.failure.summary);
}

fn the_model_is_served_beside_the_engine() {
    let report = project().run("check --seed 1 --json").exits(1).json();
    assert_eq!(report["failures"][0]["kind"], "views-differ");
    project().run("check --seed 1 --cases 50 --no-model").exits(0);
}

fn the_lab_plays_the_game() {
    assert_eq!(project().run("lab --games 20 --json").exits(0).json()["rows"][0]["games"], 20);
}

crate::tests![
    the_failure_of_a_test_is_replayed_and_kept_by_the_command,
    the_model_is_served_beside_the_engine,
    the_lab_plays_the_game,
];
