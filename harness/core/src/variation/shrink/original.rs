//! The failure that a shrink must keep, so that it does not slide to another fault.

use crate::case::Case;
use crate::executor::{Executor, Trace};
use crate::failure::{Failure, Kind, Signature};
use crate::game::{GoalId, Play};
use crate::releases::Whose;
use crate::variation::{Trial, with_other_last_plays};

const OTHER_PLAYS_TRIED: usize = 4;

pub(super) struct Original {
    signature: Signature,
    whose: Whose,
    /// Those of the failing play. `None` in a run that met no goal at all.
    goals: Option<Vec<GoalId>>,
    /// Whether the failing play could as well have named other things.
    takes_any_names: bool,
    pub(super) keeps_its_move: bool,
    /// Whether a setup that is nonsense would fail just so, on a sound engine too.
    pub(super) could_be_nonsense: bool,
}

impl Original {
    /// `trace` is of the steps of `case`.
    pub(super) fn new(executor: &mut Executor<'_>, trace: &Trace, case: &Case, failure: &Failure) -> Self {
        let gave_up = matches!(
            failure.kind,
            Kind::Crash | Kind::Hang | Kind::Stuck | Kind::PlaysAfterEnd | Kind::Endless
        );
        let (signature, cannot_end) = (failure.signature(), failure.kind == Kind::CannotEnd);
        Self {
            goals: (!trace.marks.is_empty()).then(|| trace.last_goals().collect()),
            // A model that plays a setup vouches for it, and so does a game that lets positions be invented.
            could_be_nonsense: trace.steps.is_empty()
                || (gave_up && trace.alone || cannot_end) && !executor.game.offers.invent,
            takes_any_names: signature.names_a_rule() || fails_with_other_names(executor, case, &signature),
            keeps_its_move: false,
            whose: failure.whose,
            signature,
        }
    }

    /// The last play may name other things only where goals show that the same thing happened.
    pub(super) fn is_met_again(&self, trace: &Trace, failure: &Failure) -> bool {
        let (own, its) = (&self.signature, failure.signature());
        let meets_the_same = |goals: &Vec<GoalId>| {
            trace.last_goals().any(|goal| goals.contains(&goal))
                || goals.is_empty() && trace.last_goals().next().is_none()
        };
        own.covers(&its)
            && self.whose == failure.whose
            && (!self.keeps_its_move || own.names == its.names)
            && (self.takes_any_names
                || its.words().all(|word| own.names.contains(word))
                || self.goals.as_ref().is_some_and(meets_the_same))
    }
}

/// Whether all the other plays of the failing verb fail alike. Two faults seldom wait at one decision, and three hardly.
fn fails_with_other_names(executor: &mut Executor<'_>, case: &Case, own: &Signature) -> bool {
    if own.words().next().is_none() {
        return false;
    }
    let game = executor.game;
    let is_other = |play: &Play| {
        let play = game.describe(play);
        play.verb == own.verb && !play.names().eq(&own.names)
    };
    let others: Vec<_> = with_other_last_plays(executor, case, &is_other).take(OTHER_PLAYS_TRIED).collect();
    others.len() > 1
        && others.iter().all(|variant| {
            Trial::QUICK
                .failure_of(executor, variant)
                .is_some_and(|(_, its)| own.kind == its.signature().kind)
        })
}
