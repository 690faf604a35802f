//! Puts a plainer play in the place of each: one that names less, or a smaller amount.

use super::Edit;
use crate::case::{Case, Step};
use crate::executor::{Executor, Fixed};
use crate::game::{Description, DynGame};

/// Of a longer list, only so many from each end are looked at.
const PLAYS_AT_AN_END: usize = 12;

/// For each legal step, the plainest play of all and the plainest of its own verb.
pub(super) fn edits(executor: &mut Executor<'_>, case: &Case) -> Vec<Edit> {
    let (game, mut edits) = (executor.game, Vec::new());
    let before_the_last = &case.steps[..case.steps.len().saturating_sub(1)];
    executor.lead(&case.setup, &mut Fixed(before_the_last), &mut |pair, so_far| {
        let at = so_far.len();
        let Some(own) = case.steps.get(at).filter(|step| !step.illegal).map(|step| game.describe(&step.play))
        else {
            return Ok(());
        };
        let is_at_an_end = |index: usize| index.min(pair.plays().len() - 1 - index) < PLAYS_AT_AN_END;
        let listed =
            (0..pair.plays().len()).filter(|index| is_at_an_end(*index)).map(|index| pair.plays().get(index));
        let mut plainer: Vec<_> = listed.map(|play| (game.describe(&play), play)).collect();
        plainer.retain(|(it, _)| weight(it) < weight(&own));
        plainer.sort_by_key(|(it, _)| weight(it));
        let chosen = [plainer.first(), plainer.iter().find(|(it, _)| it.verb == own.verb)];
        edits.extend(
            chosen
                .into_iter()
                .flatten()
                .map(|(_, play)| Edit::Splice(at..at + 1, Some(Step::legal(play.clone())))),
        );
        Ok(())
    });
    edits
}

/// Repair may have undone an edit, or made later plays less plain.
pub(super) fn is_plainer(game: DynGame<'_>, case: &Case, than: &Case) -> bool {
    let total = |case: &Case| {
        let weights = case.steps.iter().map(|step| weight(&game.describe(&step.play)));
        (case.steps.len(), weights.fold((0, 0u64), |sum, own| (sum.0 + own.0, sum.1.saturating_add(own.1))))
    };
    total(case) < total(than)
}

/// How many arguments there are, and then how large its amounts are.
fn weight(play: &Description) -> (usize, u64) {
    let amounts = play.arguments.iter().filter(|_| play.names().count() < play.arguments.len());
    let amounts = amounts.filter_map(|it| it.parse().ok().map(i64::unsigned_abs));
    (play.arguments.len(), amounts.fold(0, u64::saturating_add))
}
