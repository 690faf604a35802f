//! The failure that a shrink must keep, so that it does not slide to another fault.

use crate::failure::{Failure, Kind, Stop};
use crate::game::{Case, Game, GoalId, Signature, Step};
use crate::lockstep::{Depth, Fixed, Runner};

const OTHER_PLAYS_TRIED: usize = 4;

pub(super) struct Original {
    signature: Signature,
    /// Those of the failing play. `None` in a run that met no goal at all.
    goals: Option<Vec<GoalId>>,
    /// Whether the failing play could as well have named other things.
    takes_any_names: bool,
    pub(super) keeps_its_move: bool,
    /// Whether a setup that is nonsense would fail just so, on a sound engine too.
    pub(super) could_be_nonsense: bool,
}

impl Original {
    /// The failure of the runner's last run, which was of `case`.
    pub(super) fn new<G: Game>(runner: &mut Runner<'_, G>, case: &Case<G>, failure: &Failure) -> Self {
        let gave_up = matches!(
            failure.kind,
            Kind::Crash | Kind::Hang | Kind::Stuck | Kind::PlaysAfterEnd | Kind::Endless
        );
        let (signature, cannot_end) = (failure.signature(), failure.kind == Kind::CannotEnd);
        Self {
            goals: (!runner.reached.marks.is_empty()).then(|| last_goals(runner).collect()),
            // A model that plays a setup vouches for it, and so does a game that lets positions be invented.
            could_be_nonsense: runner.steps.is_empty()
                || (gave_up && runner.alone || cannot_end) && !runner.game.invent(),
            takes_any_names: signature.names_a_rule() || fails_with_other_names(runner, case, &signature),
            keeps_its_move: false,
            signature,
        }
    }

    /// The last play may name other things only where goals show that the same thing happened.
    pub(super) fn is_met_again<G: Game>(&self, runner: &Runner<'_, G>, failure: &Failure) -> bool {
        let (own, its) = (&self.signature, failure.signature());
        let meets_the_same = |goals: &Vec<GoalId>| {
            last_goals(runner).any(|goal| goals.contains(&goal))
                || goals.is_empty() && last_goals(runner).next().is_none()
        };
        own.covers(&its)
            && (!self.keeps_its_move || own.names == its.names)
            && (self.takes_any_names
                || its.words().all(|word| own.names.contains(word))
                || self.goals.as_ref().is_some_and(meets_the_same))
    }
}

/// Whether all the other plays of the failing verb fail alike. Two faults seldom wait at one decision, and three hardly.
fn fails_with_other_names<G: Game>(runner: &mut Runner<'_, G>, case: &Case<G>, own: &Signature) -> bool {
    let Some((_, before)) = case.steps.split_last().filter(|_| own.words().next().is_some()) else {
        return false;
    };
    let (game, mut others) = (runner.game, Vec::new());
    let _ = runner.drive(&case.setup, &mut Fixed(before), Depth::Plan, &mut |pair, at| {
        let is_other = |play: &&G::Play| {
            let play = game.describe(play);
            play.verb == own.verb && !play.names().eq(&own.names)
        };
        if at == before.len() {
            others.extend(pair.plays().iter().filter(is_other).take(OTHER_PLAYS_TRIED).cloned());
        }
        Ok(())
    });
    others.len() > 1 && others.into_iter().all(|play| {
        let steps = [before, &[Step::legal(play)]].concat();
        matches!(runner.run(&case.setup, &mut Fixed(&steps)), Err(Stop::Failed(its)) if own.kind == its.signature().kind)
    })
}

fn last_goals<G: Game>(runner: &Runner<'_, G>) -> impl Iterator<Item = GoalId> {
    let marks = runner.reached.marks.iter().rev();
    marks.take_while(|mark| mark.step + 1 == runner.steps.len()).map(|mark| mark.goal)
}
