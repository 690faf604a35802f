//! `cargo test` as a way in: a failing test shrinks, saves its case and says how to replay it.

use std::env;
use std::path::Path;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed, contextualize_config};

use super::test_runner::{REPLAY_VARIABLE, Test, on_screen};
use super::watchdog::Watchdog;
use crate::case::{Standing, case_files};
use crate::error::Error;
use crate::game::{Case, Game};
use crate::lockstep::{Journal, Runner};
use crate::search::Check;

/// Where failures are saved unless another folder is given.
pub const FAILURES_FOLDER: &str = "misplay-failures";

impl<G: Game> Check<'_, G> {
    /// Searches, and fails the test on a fault, an unreached goal or a check that could not run. With `--nocapture`, a pass shows its counts.
    ///
    /// `PROPTEST_CASES`, `PROPTEST_RNG_SEED` and `PROPTEST_TIMEOUT` override the number of cases, the seed and the
    /// [timeout](Check::timeout). With `MISPLAY_REPLAY` set to a case file, that is replayed instead. Failures are
    /// saved in `misplay-failures/`, and the cases there that are marked as known are looked past, unless another
    /// test saved them.
    #[track_caller]
    pub fn assert(mut self) {
        if replay_if_asked(self.game) {
            return;
        }
        let unset = Config { cases: u32::MAX, rng_seed: RngSeed::Random, ..Config::default() };
        let asked = contextualize_config(unset);
        if let RngSeed::Fixed(seed) = asked.rng_seed {
            self.seed = seed;
        }
        if asked.cases != u32::MAX {
            // A deliberately short run cannot be expected to get everywhere.
            self.require_goals &= u64::from(asked.cases) >= self.cases.unwrap_or(Self::DEFAULT_CASES);
            self.cases = Some(asked.cases.into());
        }
        let test = &Test::current();
        let folder = &self.save.get_or_insert_with(|| FAILURES_FOLDER.into()).clone();
        if folder.is_dir() {
            self.known.extend(or_fail(Case::load_known_of(self.game, folder, Some(&test.id))));
        }
        (self.test, self.news) = (test.id.clone(), self.news.or(Some(on_screen)));
        let (seed, timeout) = (Some(self.seed), timeout_of(&asked).or(self.timeout));
        let report =
            or_fail(Watchdog { game: self.game, test, folder, seed, timeout }.watch(self.jobs, |journals| {
                self.run_with(&journals.iter().map(|journal| journal as _).collect::<Vec<&dyn Journal<G>>>())
            }));
        for case in &report.fixed {
            eprintln!("the known case \"{}\" no longer fails", case.title);
        }
        if !report.findings.is_empty() {
            let explain = |finding| test.explain(finding, seed, report.save_error.as_ref());
            panic!("\n{}", report.findings.iter().map(explain).collect::<Vec<_>>().join("\n"));
        }
        assert!(report.untested.is_empty(), "a check that the game asks for could not run\n{report}");
        eprintln!("{report}");
        let unreached = report.unreached();
        if !unreached.is_empty() {
            let message = format!("{} cases never reached: {}", report.cases, unreached.join("; "));
            assert!(!self.require_goals, "{message}\nrun more cases, or let the generator get there");
            eprintln!("{message}");
        }
    }
}

/// Replays a case file, or every one below a folder, and fails the test if any fails that is not known to,
/// or is [unproven](Standing::Unproven).
#[track_caller]
pub fn assert_replays<G: Game>(game: &G, path: impl AsRef<Path>) {
    let (mut failures, files) = (String::new(), or_fail(case_files(path)));
    let (test, timeout) = (&Test::current(), timeout_of(&Config::default()));
    for file in files {
        let case = or_fail(Case::load(game, &file));
        let watchdog = Watchdog { game, test, folder: FAILURES_FOLDER.as_ref(), seed: None, timeout };
        let replay = or_fail(watchdog.watch(1, |journals| {
            case.replay_on(&mut Runner { journal: Some(&journals[0]), ..Runner::new(game) })
        }));
        match (replay.standing, replay.failure) {
            (Standing::Fails, Some(failure)) => {
                failures +=
                    &format!("\n{}", failure.explain(&case).after(replay.steps).note("file", file.display()));
            }
            (Standing::Unproven, _) => {
                failures +=
                    &format!("\n{} {}", file.display(), replay.warning.as_deref().unwrap_or_default());
            }
            (Standing::Unsupported, _) => {
                eprintln!("{} is unsupported, and was skipped", file.display())
            }
            (Standing::Fixed, _) => eprintln!("{} is marked as known, but no longer fails", file.display()),
            _ => {}
        }
        replay.warning.inspect(|warning| eprintln!("warning: {} {warning}", file.display()));
    }
    assert!(failures.is_empty(), "{failures}");
}

#[track_caller]
pub(super) fn replay_if_asked<G: Game>(game: &G) -> bool {
    env::var_os(REPLAY_VARIABLE).map(|path| assert_replays(game, path)).is_some()
}

pub(super) fn timeout_of(config: &Config) -> Option<Duration> {
    (config.timeout > 0).then(|| Duration::from_millis(config.timeout.into()))
}

#[track_caller]
pub(crate) fn or_fail<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("\n{error}"),
    }
}
