//! `cargo test` as a way in: a failing test shrinks, saves its case and says how to replay it.

use std::env;
use std::path::Path;
use std::time::Duration;

use super::test_runner::{REPLAY_VARIABLE, Test, on_screen};
use super::watchdog::Watchdog;
use crate::case::{Case, Standing, case_files};
use crate::error::Error;
use crate::executor::{Executor, Journal};
use crate::game::{DynGame, Testable};
use crate::search::{Check, Config, DEFAULT_CASES};

/// Where failures are saved unless another folder is given.
pub const FAILURES_FOLDER: &str = "misplay-failures";

impl<G: Testable> Check<'_, G> {
    /// Searches, and fails the test on a fault, an unreached goal or a check that could not run. With `--nocapture`, a pass shows its counts.
    ///
    /// `PROPTEST_CASES`, `PROPTEST_RNG_SEED` and `PROPTEST_TIMEOUT` override the number of cases, the seed and the
    /// [timeout](Check::timeout). With `MISPLAY_REPLAY` set to a case file, that is replayed instead. Failures are
    /// saved in `misplay-failures/`, and the cases there that are marked as known are looked past, unless another
    /// test saved them.
    #[track_caller]
    pub fn assert(self) {
        self.config.assert();
    }
}

impl Config<'_> {
    #[track_caller]
    fn assert(mut self) {
        if replay_if_asked(self.game) {
            return;
        }
        self.seed = variable("PROPTEST_RNG_SEED").unwrap_or(self.seed);
        if let Some(cases) = variable("PROPTEST_CASES") {
            // A deliberately short run cannot be expected to get everywhere.
            self.require_goals &= cases >= self.cases.unwrap_or(DEFAULT_CASES);
            self.cases = Some(cases);
        }
        let test = &Test::current();
        let folder = &self.save.get_or_insert_with(|| FAILURES_FOLDER.into()).clone();
        if folder.is_dir() {
            self.known.extend(or_fail(Case::read_known(self.game, folder, Some(&test.id))));
        }
        (self.test, self.news) = (test.id.clone(), self.news.or(Some(on_screen)));
        let (seed, timeout) = (Some(self.seed), asked_timeout().or(self.timeout));
        let report =
            or_fail(Watchdog { game: self.game, test, folder, seed, timeout }.watch(self.jobs, |journals| {
                self.run(&journals.iter().map(|journal| journal as _).collect::<Vec<&dyn Journal>>())
            }));
        for case in &report.fixed {
            eprintln!("the known case \"{}\" no longer fails; remove its `known`", case.title);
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
pub fn assert_replays<G: Testable>(game: &G, path: impl AsRef<Path>) {
    replay_all(game.as_dyn(), path.as_ref());
}

#[track_caller]
fn replay_all(game: DynGame<'_>, path: &Path) {
    let (mut failures, files) = (String::new(), or_fail(case_files(path)));
    let (test, timeout) = (&Test::current(), asked_timeout());
    for file in files {
        let case = or_fail(Case::read_file(game, &file));
        let watchdog = Watchdog { game, test, folder: FAILURES_FOLDER.as_ref(), seed: None, timeout };
        let replay = or_fail(watchdog.watch(1, |journals| {
            case.replay_on(&mut Executor { journal: Some(&journals[0]), ..Executor::new(game) })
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
            (Standing::Fixed, _) => {
                eprintln!("{} is marked as known, but no longer fails; remove its `known`", file.display())
            }
            _ => {}
        }
        replay.warning.inspect(|warning| eprintln!("warning: {} {warning}", file.display()));
    }
    assert!(failures.is_empty(), "{failures}");
}

#[track_caller]
pub(super) fn replay_if_asked(game: DynGame<'_>) -> bool {
    env::var_os(REPLAY_VARIABLE).map(|path| replay_all(game, path.as_ref())).is_some()
}

fn asked_timeout() -> Option<Duration> {
    variable("PROPTEST_TIMEOUT").filter(|&millis| millis > 0).map(Duration::from_millis)
}

#[track_caller]
fn variable(name: &str) -> Option<u64> {
    let text = env::var(name).ok().filter(|text| !text.trim().is_empty())?;
    Some(or_fail(
        text.trim()
            .parse()
            .map_err(|_| Error::new(format_args!("{name} must be a whole number, not `{text}`"))),
    ))
}

#[track_caller]
pub(crate) fn or_fail<T>(result: Result<T, Error>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("\n{error}"),
    }
}
