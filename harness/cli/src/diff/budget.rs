//! Shares out the time or the plays of one run.
//!
//! Nobody knows how many changes are still to come, so each piece of work gets a share of the time that is left.

use std::cell::Cell;
use std::time::{Duration, Instant};

use misplay::Check;
use misplay::protocol::Outside;

use super::Args;
use crate::interrupt;
use crate::subject::USUAL_TIME_OUTSIDE;

const USUAL_TIME: Duration = Duration::from_secs(40);
const USUAL_PLAYS: u64 = 150_000;
const TO_SHRINK: f64 = 0.05;
/// Work that has begun is finished, as if this share of the whole time were left.
const ALWAYS_LEFT: f64 = 0.1;

pub(super) struct Budget<'a> {
    args: &'a Args,
    pub(super) seed: u64,
    pub(super) started: Instant,
    pub(super) time: Option<Duration>,
    plays: Option<u64>,
    building: Cell<Duration>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        let is_usual = args.time.is_none() && args.plays.is_none() && args.cases.is_none();
        let (time, plays) =
            if is_usual { (Some(USUAL_TIME), Some(USUAL_PLAYS)) } else { (args.time, args.plays) };
        Self { args, seed: args.play.seed(), started: Instant::now(), time, plays, building: Cell::default() }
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

    /// Whether programs may play quick games by themselves.
    pub(super) fn is_only_time(&self) -> bool {
        self.plays.is_none() && self.args.cases.is_none()
    }

    /// This share of the time that is left.
    pub(super) fn time(&self, share: f64) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.spent()).max(time.mul_f64(ALWAYS_LEFT)).mul_f64(share))
    }

    /// A search with this share of the time that is left, or of the plays. Each `round` plays other games.
    pub(super) fn check<'g>(&self, game: &'g Outside, share: f64, round: u64) -> Check<'g, Outside> {
        let part = |all: u64| (all as f64 * share).ceil() as u64;
        let to_shrink = self.args.shrinking.shrink_time.or(self.time(TO_SHRINK * share.max(0.3)));
        let check = Check::new(game).without_varying().monitor(interrupt::monitor());
        let check = self.args.play.apply(check, self.seed.wrapping_add(round << 32));
        let check = check.shrink_time(to_shrink.unwrap_or(USUAL_TIME_OUTSIDE));
        let check = self.time(share).into_iter().fold(check, Check::time);
        let check = self.plays.map(part).into_iter().fold(check, Check::plays);
        self.args.cases.map(part).into_iter().fold(check, Check::cases)
    }
}
