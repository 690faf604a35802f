//! A [`Machine`] as a whole test.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner, contextualize_config};
use proptest_state_machine::StateMachineTest;

use super::cargo_test::{or_fail, replay_if_asked};
use super::test_runner::{Test, on_screen};
use super::watchdog::{Running, Watchdog};
use super::{Cases, FAILURES_FOLDER, Machine, Reference};
use crate::case::Case;
use crate::executor::Journal;
use crate::failure::{Stop, guard};
use crate::game::{Game, Testable};
use crate::search::Config as Search;

impl<G: Game<Model: Clone> + Default + 'static> Machine<G> {
    /// Runs `test_sequential` on generated cases. A failure is saved and shrunk, and fails the test.
    ///
    /// It never forks: a loop or a stack overflow leaves its case as in [`Check::assert`](crate::Check::assert), and the config's
    /// `timeout` is for one play.
    #[track_caller]
    pub fn assert(config: Config) {
        let game = Arc::new(G::default());
        if replay_if_asked(game.as_dyn()) {
            return;
        }
        let asked = contextualize_config(config);
        let (test, timeout) =
            (&Test::current(), (asked.timeout > 0).then(|| Duration::from_millis(asked.timeout.into())));
        let seed = if let RngSeed::Fixed(seed) = asked.rng_seed { Some(seed) } else { None };
        // The saved case takes the place of proptest's file of seeds, and `Check` does the shrinking.
        let config =
            Config { failure_persistence: None, fork: false, timeout: 0, max_shrink_iters: 0, ..asked };
        let mut search = Search::new(game.as_dyn());
        (search.save, search.test) = (Some(FAILURES_FOLDER.into()), test.id.clone());
        search.news = Some(on_screen);
        let watchdog =
            Watchdog { game: game.as_dyn(), test, folder: FAILURES_FOLDER.as_ref(), seed, timeout };
        let failed = watchdog.watch(1, |journals| {
            let result = TestRunner::new(config.clone()).run(&Cases(game.clone()), |case| {
                Self::test(&game, &config, case, &journals[0])
                    .map_err(|stop| TestCaseError::fail(stop.to_string()))
            });
            result.err().map(|error| match &error {
                TestError::Fail(_, case) => (search.shrink(&case.erased(), Some(&journals[0])), error),
                TestError::Abort(_) => (Ok(None), error),
            })
        });
        if let Some((finding, error)) = failed {
            panic!(
                "\n{}",
                or_fail(finding).map_or_else(|| error.to_string(), |it| test.explain(&it, seed, None))
            );
        }
    }

    fn test(game: &Arc<G>, config: &Config, case: Case<G>, journal: &Running) -> Result<(), Stop> {
        journal.start(case.erased());
        // proptest-state-machine counts the steps as it begins them.
        journal.begun.store(0, Relaxed);
        let outcome = guard("engine", || {
            let (reference, steps) =
                (Reference::new(game.clone(), case.setup), case.steps.into_iter().map(Some));
            Self::test_sequential(config.clone(), reference, steps.collect(), Some(journal.begun.clone()));
        });
        journal.end();
        outcome
    }
}
