//! Generated play as the engine's only test: no position, play or expected value here is written by hand.
//!
//! First comes the search of `misplay check`. Audits then look at what a game seldom or never uses, such as
//! outlines and the `internals` feature. `bench/mutants` measures what each part catches. The test stops at its first
//! failure and does not shrink, so that a mutant is cheap.

mod audit;
#[path = "../../src/damage/mod.rs"]
mod damage;
mod decoder;
mod internals;
mod printing;
mod setups;
#[allow(dead_code, reason = "the audits need only part of it")]
#[path = "../../src/costly/texts.rs"]
mod texts;
#[allow(dead_code, reason = "the audits need only part of it")]
#[path = "../../src/translate.rs"]
mod translate;
#[path = "../../src/verdict.rs"]
mod verdict;
#[path = "../../src/costly/wording.rs"]
mod wording;

use std::time::Duration;

use misplay::arbitrary::Unstructured;
use misplay::proptest::prelude::Rng;
use misplay::proptest::strategy::{Strategy, ValueTree};
use misplay::proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use misplay::{Case, Check};
use misplay_domination::Domination;

use crate::audit::Audit;

/// A tenth of what the command runs by default.
const CHECKED_CASES: u64 = 10_000;
const AUDIT_SEED: &[u8; 16] = b"generated play 1";
const AUDITED_CASES: usize = 1_500;
const AUDIT_BYTES_A_STEP: usize = 128;

#[test]
fn the_engine_passes_the_check_and_the_audits() {
    let game = Domination::default();
    let check = Check::new(&game).seed(1).cases(CHECKED_CASES).shrink_time(Duration::ZERO).without_varying();
    let report = check.run().expect("the search can go on");
    if let Some(finding) = report.findings.first() {
        panic!("{}", finding.failure.explain(&finding.case));
    }
    // `bench/mutants` looks for this line, to tell what only the audits catch. On one thread, the test's
    // name has no line end yet.
    println!("\nthe check passed");

    let strategy = misplay::cases(game);
    let mut runner =
        TestRunner::new_with_rng(Config::default(), TestRng::from_seed(RngAlgorithm::XorShift, AUDIT_SEED));
    let mut audit = Audit::default();
    for _ in 0..AUDITED_CASES {
        let case = strategy.new_tree(&mut runner).expect("the generator gives a case").current();
        let mut bytes = vec![0; AUDIT_BYTES_A_STEP * (case.steps.len() + 1)];
        runner.rng().fill_bytes(&mut bytes);
        blaming(&case, || audit.case(&case, &mut Unstructured::new(&bytes)));
    }
}

/// Prints the case if `check` panics.
fn blaming(case: &Case<Domination>, check: impl FnOnce()) {
    struct Blame<'c>(&'c Case<Domination>);
    impl Drop for Blame<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("setup: {:?}\nplays: {:?}", self.0.setup, self.0.plays());
            }
        }
    }
    let _blame = Blame(case);
    check();
}
