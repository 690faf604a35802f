//! The two sides list the same legal plays, and a game that is not over has one.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{Game, Rules};

pub(crate) const ONLY_ONE_LISTS: &str = "plays that only one lists";

/// A play that is in just one of two lists.
pub(super) fn listed_by_one<'p, P: PartialEq>(a: &'p [P], b: &'p [P]) -> Option<&'p P> {
    a.iter().find(|play| !b.contains(play)).or_else(|| b.iter().find(|play| !a.contains(play)))
}

#[cold]
pub(crate) fn stuck(who: &str) -> Stop {
    Failure::new(Kind::Stuck, format!("the {who} has no legal play, but the game is not over"))
        .cause(who)
        .into()
}

/// Compares two complete lists as sets. Call it under a guard.
#[inline]
pub(crate) fn check<G: Game>(
    game: &G,
    model: &dyn Rules<G>,
    ours: &[G::Play],
    theirs: &[G::Play],
) -> Result<(), Stop> {
    if ours == theirs { Ok(()) } else { compare_as_sets(game, model, ours, theirs) }
}

#[cold]
fn compare_as_sets<G: Game>(
    game: &G,
    model: &dyn Rules<G>,
    ours: &[G::Play],
    theirs: &[G::Play],
) -> Result<(), Stop> {
    let both = || ours.iter().chain(theirs);
    let Some(mut unequal) = only_one_lists(both().map(ToString::to_string).collect(), ours.len()) else {
        return Ok(());
    };
    let spell = |play: &G::Play| {
        let mut play = play.clone();
        model.normalize(&mut play);
        play.to_string()
    };
    if !game.strict() {
        let Some(still) = only_one_lists(both().map(spell).collect(), ours.len()) else {
            if let Some((programs, play)) = game.hosting().programs.zip(both().nth(unequal.0)) {
                programs.note_respelt(&play.to_string());
            }
            return Ok(());
        };
        unequal = still;
    }
    let (first, difference) = unequal;
    let verb = both().nth(first).map(|play| game.describe(play).verb).unwrap_or_default();
    Err(Failure::new(Kind::PlaysDiffer, format!("model and engine list different `{verb}` plays"))
        .cause(verb)
        .differences(["model", "engine"], vec![difference])
        .into())
}

/// Of `plays`, the first `of_the_model` are the model's. Also returns the index of one play that differs.
fn only_one_lists(plays: Vec<String>, of_the_model: usize) -> Option<(usize, Difference)> {
    let mut listed = BTreeMap::new();
    for (at, play) in plays.into_iter().enumerate() {
        listed.entry(play).or_insert((at, [false; 2])).1[usize::from(at >= of_the_model)] = true;
    }
    listed.retain(|_, (_, by)| *by != [true; 2]);
    let only = |side: usize| {
        listed.iter().filter(|(_, (_, by))| by[side]).map(|(play, _)| play.as_str()).collect::<Value>()
    };
    let (first, _) = listed.values().next()?;
    Some((*first, Difference::beside_the_views(ONLY_ONE_LISTS, only(0), only(1))))
}
