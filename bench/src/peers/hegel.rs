//! Hegel, given misplay's positions, plays and checks. One draw feeds a whole case, which costs it least.

use std::panic::resume_unwind;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hegel::generators::binary;
use hegel::{HealthCheck, Hegel, Phase, Settings, TestCase, Verbosity};
use misplay::arbitrary::Unstructured;
use misplay::{Start, Stop};
use misplay_domination::Domination;

use super::Find;
use crate::cases::{Checked, PLAY_BYTES, SETUP_BYTES, draw_play, draw_setup};

/// As quick to a fault as any other length from 12 to 50.
const PLAYS: usize = 30;
const BYTES: usize = SETUP_BYTES + PLAYS * PLAY_BYTES / 2;

/// Searches, without shrinking. `None` if the budget ran out first.
pub(crate) fn hunt(game: &Domination, seed: u64, budget: Duration) -> Result<Option<Find>> {
    let found_after = search(BYTES, seed, budget, |bytes| check(game, bytes))?;
    Ok(found_after.map(|after| Find { after, shrunk_plays: None }))
}

/// The time until `check` fails on a draw of so many `bytes`.
pub(crate) fn search(
    bytes: usize,
    seed: u64,
    budget: Duration,
    check: impl Fn(&[u8]) -> Result<(), Stop>,
) -> Result<Option<Duration>> {
    let settings = Settings::new()
        .seed(Some(seed))
        .test_cases(u32::MAX.into())
        .database(None::<String>)
        .phases([Phase::Generate])
        .report_multiple_failures(false)
        .suppress_health_check(HealthCheck::all())
        .print_blob(false)
        .verbosity(Verbosity::Quiet);
    let (mut started, mut found_after, mut is_late) = (None, None, false);
    let test = |case: TestCase| {
        let started = *started.get_or_insert_with(Instant::now);
        let bytes = case.draw_silent(binary().min_size(bytes).max_size(bytes));
        is_late = started.elapsed() > budget;
        if found_after.is_none() && !is_late && check(&bytes).is_err() {
            found_after = Some(started.elapsed());
        }
        // Only a failure ends Hegel's loop early.
        if found_after.is_some() || is_late {
            resume_unwind(Box::new("the search is over"));
        }
    };
    // Hegel reports a failure by panicking.
    let ended = misplay::guard("search", || Hegel::new(test).settings(settings).run());
    ensure!(found_after.is_some() || is_late, "Hegel gave up: {ended:?}");
    Ok(found_after)
}

fn check(game: &Domination, bytes: &[u8]) -> Result<(), Stop> {
    let u = &mut Unstructured::new(bytes);
    let mut checked = Checked::start(game, &draw_setup(u, Start::Position))?;
    for _ in 0..PLAYS {
        let is_over = checked.pair.plays().is_empty();
        checked.play(&draw_play(checked.pair.leader(), checked.pair.plays(), u))?;
        if is_over {
            break;
        }
    }
    checked.finish()
}
