//! What a run keeps of each step, to compare another run with. Memory must not grow with the view times the plays.

use serde::Serialize;

use super::Side;
use crate::failure::{Comparison, Difference, Stop, guard, to_json};
use crate::game::{Game, Rules, Step};
use crate::json::Path;

/// As JSON text. In memory, values take up to some thirty times as much.
const BYTES_KEPT_WHOLE: usize = 1 << 20;
/// Measuring a value costs more than keeping it, and its neighbours are about as large.
const VALUES_TO_A_MEASUREMENT: usize = 16;

/// Says how many values of one run may be kept whole.
#[derive(Default)]
pub(crate) struct Allowance {
    values: usize,
    /// Of the last one that was measured, and of all so far.
    size: usize,
    bytes: usize,
}

/// A view, or once the allowance is used up, only its digest.
pub(super) enum Kept<View> {
    Whole(View),
    Digest(u64),
}

impl Allowance {
    /// Whether there is room for this value too.
    pub(crate) fn takes(&mut self, value: &impl Serialize) -> bool {
        self.takes_bytes(|| serde_json::to_vec(value).map_or(0, |text| text.len()))
    }

    pub(super) fn takes_bytes(&mut self, measure: impl FnOnce() -> usize) -> bool {
        if self.bytes <= BYTES_KEPT_WHOLE && self.values.is_multiple_of(VALUES_TO_A_MEASUREMENT) {
            self.size = measure();
        }
        (self.values, self.bytes) = (self.values + 1, self.bytes.saturating_add(self.size));
        self.bytes <= BYTES_KEPT_WHOLE || self.values == 1
    }

    /// Call it under a guard.
    pub(super) fn keep<View: Serialize>(&mut self, comparison: Comparison<'_>, view: View) -> Kept<View> {
        let is_whole = self.takes(&view);
        let whole = Kept::Whole(view);
        if is_whole { whole } else { Kept::Digest(whole.digest(comparison)) }
    }
}

impl<View: Serialize> Kept<View> {
    fn digest(&self, comparison: Comparison<'_>) -> u64 {
        match self {
            Self::Whole(view) => comparison.digest(&Path::Top, &to_json(view)),
            Self::Digest(digest) => *digest,
        }
    }
}

impl<View: Serialize + PartialEq> Kept<View> {
    /// Where the two differ. A view that was not kept comes from a `replay`. Call it under a guard.
    pub(super) fn changes(
        &self,
        now: &Self,
        comparison: Comparison<'_>,
        replay: impl FnOnce() -> Option<View>,
    ) -> Vec<Difference> {
        if let (Self::Whole(before), Self::Whole(now)) = (self, now) {
            return if before == now { Vec::new() } else { comparison.view_differences(before, now) };
        }
        let digests = [self, now].map(|it| it.digest(comparison));
        if digests[0] == digests[1] {
            return Vec::new();
        }
        let found = match now {
            Self::Whole(now) => {
                replay().map_or_else(Vec::new, |again| comparison.view_differences(&again, now))
            }
            Self::Digest(_) => Vec::new(),
        };
        // The replay may have gone as the second run did. With a tolerance, the digests prove nothing.
        if !found.is_empty() || comparison.tolerance > 0.0 {
            return found;
        }
        let [ours, theirs] = digests.map(|digest| format!("{digest:016x}"));
        vec![Difference::beside_the_views("digest of the view", ours, theirs)]
    }
}

/// What the engine shows after these steps, which it has passed before.
pub(super) fn engine_after<G: Game, T>(
    game: &G,
    (setup, steps): (&G::Setup, &[Step<G::Play>]),
    read: impl FnOnce(&G::Engine) -> T,
) -> Result<T, Stop> {
    let (mut engine, limit) = (Side::engine(game, setup)?, game.small_step_limit(setup));
    engine.rules.foresee(steps);
    engine.settle(limit)?;
    for step in steps {
        if !step.illegal || engine.rules.refuses_illegal() {
            engine.try_play(game, &step.play, false)?;
            engine.settle(limit)?;
        }
    }
    guard(engine.who, || read(&engine.rules))
}
