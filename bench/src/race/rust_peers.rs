//! The peers on a game in Rust. All but the plain loop hand their numbers to the same [`Walk`], in the way that costs them least.

use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use misplay::proptest::prelude::{BoxedStrategy, Just, Strategy, any};
use misplay::proptest::test_runner::{Config, TestCaseError};
use misplay::proptest_state_machine::ReferenceStateMachine;
use misplay::{Game, Rules};
use misplay_bench_subjects::{Unaided, Walk};

use super::Heat;
use crate::peers::{libfuzzer, state_machine};
use crate::tools;

/// As many as misplay allows a game.
const STEPS: usize = 2_000;
const CORPUS_FILES: usize = 32;

/// The time to a failure, if there was one within the budget.
pub(super) type Hunted = Result<Option<Duration>>;

/// It has no state, since lockstep runs the model, and the walk can use any number at any time.
struct Choices;

impl ReferenceStateMachine for Choices {
    type State = ();
    type Transition = u32;

    fn init_state() -> BoxedStrategy<()> {
        Just(()).boxed()
    }

    fn transitions((): &()) -> BoxedStrategy<u32> {
        any::<u32>().boxed()
    }

    fn apply((): (), _: &u32) {}
}

pub(super) fn proptest(game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    let config = Config { cases: u32::MAX, max_shrink_iters: 0, ..Config::default() };
    let (mut runner, found_after, started) =
        (state_machine::runner(seed, config), Cell::new(None), Instant::now());
    let ended = runner.run(&Choices::sequential_strategy(STEPS), |((), choices, _)| {
        let mut walk = Walk::new(game);
        if choices.into_iter().any(|choice| walk.step(choice).is_err()) {
            found_after.set(found_after.get().or(Some(started.elapsed())));
        }
        // Only a failure ends proptest's loop early.
        let is_over = found_after.get().is_some() || started.elapsed() > budget;
        if is_over { Err(TestCaseError::fail("the search is over")) } else { Ok(()) }
    });
    ensure!(found_after.get().is_some() || started.elapsed() > budget, "proptest gave up: {ended:?}");
    Ok(found_after.get())
}

#[cfg(feature = "hegel")]
pub(super) fn hegel(game: &Unaided<'_>, seed: u64, budget: Duration) -> Hunted {
    crate::peers::hegel::search(2 * STEPS, seed, budget, |bytes| Walk::new(game).through(bytes, false))
}

pub(super) fn build_the_fuzzer() -> Result<PathBuf> {
    let args = "build --release --manifest-path bench/subjects/Cargo.toml --features fuzzer --target-dir";
    let mut cargo = tools::command("cargo", args);
    cargo.arg("bench/target/tools/unaided").env("RUSTC_WRAPPER", fs::canonicalize("bench/instrument")?);
    tools::build(cargo)
}

pub(super) fn fuzzer(target: &Path, Heat { fault, seed, seconds, folder }: &Heat<'_>) -> Result<Command> {
    libfuzzer::write_corpus(&folder.join("corpus"), *seed, CORPUS_FILES, 2 * STEPS)?;
    let flags = format!("{} -seed={seed} -max_total_time={} corpus", libfuzzer::FLAGS, seconds.ceil());
    let mut command = tools::command(target, &flags);
    command.current_dir(folder).env("FAULT", &fault.name);
    Ok(command)
}

/// Says whether the sides differed.
pub(super) fn random_loop(game: &Unaided<'_>, seed: u64, budget: Duration) -> bool {
    let (mut random, started) = (fastrand::Rng::with_seed(seed), Instant::now());
    while started.elapsed() < budget {
        let setup = (game.subject.opening)(random.u32(..));
        let (mut model, mut engine) = (game.model(&setup).expect("there is a model"), game.engine(&setup));
        loop {
            let (mut plays, mut its_plays) = (Vec::new(), Vec::new());
            if model.plays(&mut plays) != engine.plays(&mut its_plays)
                || plays != its_plays
                || model.view() != engine.view()
            {
                return true;
            }
            let Some(play) = random.choice(&plays) else { break };
            if model.play(play).is_ok() != engine.play(play).is_ok() {
                return true;
            }
        }
    }
    false
}
