//! How a run is shared between cases that are observed, and rollouts, which are many times cheaper.
//!
//! Each round is of one kind. Rollouts come first, since most shallow faults fall before anything is learnt.

use std::time::Duration;

use super::Config;
use crate::protocol::Programs;

/// A limit on plays is for getting the most out of each, so this many are observed, or else this share.
const OBSERVED_PLAYS: (f64, f64) = (75_000.0, 0.02);
/// The usual budget has to give every check its chance, and a memory gains only from observed cases.
const USUAL_SHARE: f64 = 0.5;
/// Under a limit on time alone, the least share of it goes to observed cases. It is more where they also feed a memory, or where there is no model and most checks are theirs.
const LEAST_SHARES: (f64, f64) = (0.15, 0.35);
/// It grows by so much in this time, since a long run has found what is shallow.
const GROWTH: (f64, Duration) = (0.2, Duration::from_secs(120));
const MOST_SHARE: f64 = 0.9;
/// Where rollouts are only so many times as quick, nothing is gained by them.
const LEAST_GAIN: f64 = 1.5;
/// Rollouts go first for so long.
const HEAD_START: Duration = Duration::from_millis(100);
/// Beside such a play, it costs nothing to observe it.
const SLOW_PLAY: Duration = Duration::from_millis(4);
/// The share of the first so many rollouts that is uniform.
const UNIFORM_AT_FIRST: (f64, u64) = (0.5, 30);
/// Swarms then have their turn. What they have not found by so many rollouts may suit even play best, so its share grows back.
const UNIFORM_LATER: (f64, f64, u64) = (0.04, 0.33, 10_000);

#[derive(Clone, Copy, PartialEq)]
enum Limit {
    /// A number of cases, or a game for which rollouts would be no quicker. All cases are observed.
    Cases,
    /// With the share of them that is observed.
    Plays(f64),
    Time,
}

#[derive(Clone, Copy, Default)]
struct Spent {
    cases: u64,
    plays: f64,
    time: Duration,
}

pub(super) struct Pace {
    limit: Limit,
    least_share: f64,
    observed: Spent,
    rolled: Spent,
    /// Whether the present round is of rollouts.
    pub(super) rolls_out: bool,
}

impl Pace {
    pub(super) fn new(config: &Config<'_>, is_guided: bool, is_alone: bool) -> Self {
        let is_stepwise =
            |it: &Programs| !it.leader_takes_a_policy() || config.game.simplified_program().is_some();
        let limit = match config.planned_plays(true) {
            _ if is_guided || config.cases.is_some() => Limit::Cases,
            _ if config.game.programs.is_some_and(is_stepwise) => Limit::Cases,
            Some(plays) => {
                let least = if config.has_no_budget() || config.adds_to_a_memory() {
                    USUAL_SHARE
                } else {
                    OBSERVED_PLAYS.1
                };
                Limit::Plays(least.max(OBSERVED_PLAYS.0 / plays as f64))
            }
            None => Limit::Time,
        };
        let least_share = if is_alone || config.memory.is_some() { LEAST_SHARES.1 } else { LEAST_SHARES.0 };
        Self { limit, least_share, observed: Spent::default(), rolled: Spent::default(), rolls_out: false }
    }

    /// Whether the clock decides, so that the seed need not repeat the run.
    pub(super) fn is_timed(&self) -> bool {
        self.limit == Limit::Time
    }

    /// Whether the present case only shows how the game is spoken to, and is to be short.
    pub(super) fn is_the_first_look(&self) -> bool {
        self.is_timed() && self.observed.cases == 0
    }

    pub(super) fn rollouts(&self) -> u64 {
        self.rolled.cases
    }

    /// Of the rollouts, those in which each listed play is as likely.
    pub(super) fn uniform_share(&self) -> f64 {
        let ((at_first, few), (least, most, many)) = (UNIFORM_AT_FIRST, UNIFORM_LATER);
        match self.rolled.cases {
            cases if cases < few => at_first,
            cases => (most * cases as f64 / many as f64).clamp(least, most),
        }
    }

    pub(super) fn count(&mut self, cases: u64, plays: u64, time: Duration) {
        let spent = if self.rolls_out { &mut self.rolled } else { &mut self.observed };
        // A case with no play costs something too.
        let plays = spent.plays + plays.max(cases) as f64;
        *spent = Spent { cases: spent.cases + cases, plays, time: spent.time + time };
    }

    pub(super) fn are_rollouts_due(&self) -> bool {
        let Self { observed, rolled, .. } = *self;
        match self.limit {
            _ if observed.cases == 0 => false,
            Limit::Cases => false,
            Limit::Plays(share) => observed.plays > share * (observed.plays + rolled.plays),
            Limit::Time if observed.time.div_f64(observed.plays) > SLOW_PLAY => false,
            Limit::Time => {
                let all = (observed.time + rolled.time).saturating_sub(HEAD_START);
                observed.time > all.mul_f64(self.share_of_the_time())
            }
        }
    }

    fn share_of_the_time(&self) -> f64 {
        let [observed, rolled] = [self.observed, self.rolled].map(|it| it.plays / it.time.as_secs_f64());
        let grown = GROWTH.0 * (self.observed.time + self.rolled.time).div_duration_f64(GROWTH.1).min(1.0);
        (self.least_share + grown).max((LEAST_GAIN * observed / rolled).powi(2)).min(MOST_SHARE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays so many rounds of 1,000 plays, which take these microseconds each: observed, and in rollouts.
    fn after(rounds: usize, limit: Limit, micros: [u64; 2]) -> Pace {
        let (observed, rolled) = Default::default();
        let mut pace = Pace { limit, least_share: LEAST_SHARES.0, observed, rolled, rolls_out: false };
        for _ in 0..rounds {
            pace.rolls_out = pace.are_rollouts_due();
            pace.count(10, 1_000, Duration::from_millis(micros[usize::from(pace.rolls_out)]));
        }
        pace
    }

    fn share_of_the_time(pace: &Pace) -> f64 {
        pace.observed.time.div_duration_f64(pace.observed.time + pace.rolled.time)
    }

    #[test]
    fn a_limit_on_plays_is_shared_whatever_the_clock_says() {
        for micros in [[100, 1], [1, 100]] {
            assert_eq!(after(100, Limit::Plays(0.25), micros).observed.plays, 25_000.0);
            assert_eq!(after(100, Limit::Cases, micros).rollouts(), 0);
        }
    }

    #[test]
    fn observed_cases_get_more_of_a_long_run() {
        let [short, long] = [1_000, 100_000].map(|it| share_of_the_time(&after(it, Limit::Time, [50, 5])));
        assert!((0.14..0.18).contains(&short) && (0.34..0.36).contains(&long), "{short} {long}");
    }

    #[test]
    fn even_play_comes_first_then_gives_way_to_swarms_and_then_returns() {
        let share = |rounds| after(rounds, Limit::Plays(0.0), [1, 1]).uniform_share();
        assert_eq!([2, 50, 5_000].map(share), [0.5, 0.04, 0.33]);
    }

    #[test]
    fn rollouts_give_way_where_they_gain_little() {
        assert!(share_of_the_time(&after(1_000, Limit::Time, [50, 45])) > 0.85);
        assert_eq!(after(100, Limit::Time, [5_000, 10]).rollouts(), 0);
    }
}
