//! Shares out the time or the plays of one run.
//!
//! Nobody knows how many changes are still to come, so each piece of work gets a share of the time that is left.

use std::cell::Cell;
use std::time::{Duration, Instant};

use misplay::Check;
use misplay::protocol::Outside;
use misplay::releases::Sampling;

use super::Args;
use crate::interrupt;
use crate::subject::USUAL_TIME_OUTSIDE;

const USUAL_TIME: Duration = Duration::from_secs(40);
const USUAL_PLAYS: u64 = 150_000;
const TO_SHRINK: f64 = 0.05;
const FOR_A_SAMPLE: f64 = 0.04;
const GAMES_OF_A_SAMPLE: u64 = 400;
const PLAYS_OF_A_SAMPLE: u64 = 20_000;
const LONGEST_RANDOM_GAME: u64 = 1_000;
/// A game is played several times, on two sides, so it may take only this share of the time for its search or sample.
const FOR_ONE_GAME: f64 = 0.2;
const SHORTEST_LIMIT: u64 = 30;
/// Work that has begun is finished, as if this share of the whole time were left.
const ALWAYS_LEFT: f64 = 0.1;

pub(super) struct Budget<'a> {
    args: &'a Args,
    pub(super) seed: u64,
    pub(super) started: Instant,
    pub(super) time: Option<Duration>,
    plays: Option<u64>,
    building: Cell<Duration>,
    /// How long the engine takes over a play.
    pace: Cell<Duration>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        let is_usual = args.time.is_none() && args.plays.is_none() && args.cases.is_none();
        let (time, plays) =
            if is_usual { (Some(USUAL_TIME), Some(USUAL_PLAYS)) } else { (args.time, args.plays) };
        Self {
            args,
            seed: args.play.seed(),
            started: Instant::now(),
            time,
            plays,
            building: Cell::default(),
            pace: Cell::default(),
        }
    }

    /// The usual time would be over before a compiled engine had played at all.
    pub(super) fn excuse_a_build(&self, time: Duration) {
        if self.args.time.is_none() {
            self.building.set(self.building.get() + time);
        }
    }

    pub(super) fn spent(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.building.get())
    }

    pub(super) fn is_spent(&self) -> bool {
        interrupt::has_come() || self.time.is_some_and(|time| self.spent() >= time)
    }

    /// This share of the plays of one search, if they are limited.
    fn plays(&self, share: f64) -> Option<u64> {
        self.plays.map(|all| (all as f64 * share).ceil() as u64)
    }

    pub(super) fn set_pace(&self, per_play: Duration) {
        self.pace.set(per_play);
    }

    /// A game that has begun is played to its end, so a slow engine gets shorter ones.
    fn longest_game(&self, share: f64) -> u64 {
        let plays = self.time(share * FOR_ONE_GAME).map(|time| time.div_duration_f64(self.pace.get()) as u64);
        plays.unwrap_or(u64::MAX).max(SHORTEST_LIMIT)
    }

    pub(super) fn sampling(&self) -> Sampling {
        Sampling {
            games: GAMES_OF_A_SAMPLE,
            longest: self.longest_game(3.0 * FOR_A_SAMPLE).min(LONGEST_RANDOM_GAME) as usize,
            plays: self.plays(0.5).unwrap_or(u64::MAX).min(PLAYS_OF_A_SAMPLE) as usize,
            deadline: self.time(FOR_A_SAMPLE).and_then(|time| Instant::now().checked_add(time)),
        }
    }

    /// This share of the time that is left.
    pub(super) fn time(&self, share: f64) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.spent()).max(time.mul_f64(ALWAYS_LEFT)).mul_f64(share))
    }

    /// A search with this share of the time that is left, or of the plays. Each `round` plays other games.
    pub(super) fn check<'g>(&self, game: &'g Outside, share: f64, round: u64) -> Check<'g, Outside> {
        let to_shrink = self.args.shrinking.shrink_time.or(self.time(TO_SHRINK * share.max(0.3)));
        let check = Check::new(game).without_varying().monitor(interrupt::monitor());
        let check = self.args.play.apply(check, self.seed.wrapping_add(round << 32));
        let check = check.max_plays(self.args.play.max_plays().min(self.longest_game(share)));
        let check = check.shrink_time(to_shrink.unwrap_or(USUAL_TIME_OUTSIDE));
        let check = self.args.memory.iter().fold(check, Check::read_only_memory);
        let check = self.time(share).into_iter().fold(check, Check::time);
        let check = self.plays(share).into_iter().fold(check, Check::plays);
        self.args.cases.map(|all| (all as f64 * share).ceil() as u64).into_iter().fold(check, Check::cases)
    }
}
