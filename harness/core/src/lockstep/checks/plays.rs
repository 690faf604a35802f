//! The two sides list the same legal plays, and a game has one for just as long as it is not over.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{Game, Listing, Rules};

pub(crate) const ONLY_ONE_LISTS: &str = "plays that only one lists";

/// Past this many pairs, two lists are sorted to be compared.
const FEW_PAIRS: usize = 4_096;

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

#[cold]
pub(crate) fn after_the_end(who: &str, play: &impl ToString) -> Stop {
    Failure::new(Kind::PlaysAfterEnd, format!("the game is over, but the {who} still lists a play"))
        .cause(who)
        .detail(format!(
            "it lists `{}`; a game that is over must list no play, and take none",
            play.to_string()
        ))
        .into()
}

/// Each list must be part of the other, wherever that is complete. Call it under a guard.
#[inline]
pub(crate) fn check_listed<G: Game>(
    game: &G,
    model: &dyn Rules<G>,
    lists: [(&[G::Play], Listing); 2],
) -> Result<(), Stop> {
    match lists {
        [(ours, Listing::All), (theirs, Listing::All)] => check(game, model, ours, theirs),
        [(_, Listing::Sample), (_, Listing::Sample)] => Ok(()),
        [(all, Listing::All), (some, _)] | [(some, _), (all, Listing::All)]
            if all.len() * some.len() <= FEW_PAIRS && some.iter().all(|play| all.contains(play)) =>
        {
            Ok(())
        }
        _ => compare_as_sets(game, model, lists),
    }
}

/// Compares two complete lists as sets. Call it under a guard.
#[inline]
pub(crate) fn check<G: Game>(
    game: &G,
    model: &dyn Rules<G>,
    ours: &[G::Play],
    theirs: &[G::Play],
) -> Result<(), Stop> {
    if ours == theirs {
        Ok(())
    } else {
        compare_as_sets(game, model, [(ours, Listing::All), (theirs, Listing::All)])
    }
}

#[cold]
fn compare_as_sets<G: Game>(
    game: &G,
    model: &dyn Rules<G>,
    [(ours, our_listing), (theirs, their_listing)]: [(&[G::Play], Listing); 2],
) -> Result<(), Stop> {
    let only_one_lists = |plays| only_one_lists(plays, ours.len(), [our_listing, their_listing]);
    let both = || ours.iter().chain(theirs);
    let Some(mut unequal) = only_one_lists(both().map(ToString::to_string).collect()) else {
        return Ok(());
    };
    let spell = |play: &G::Play| {
        let mut play = play.clone();
        model.normalize(&mut play);
        play.to_string()
    };
    // A game in Rust says which spellings are one play. For a program, that is a guess.
    if game.hosting().programs.is_none() || !game.strict() {
        let Some(still) = only_one_lists(both().map(spell).collect()) else {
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
fn only_one_lists(
    plays: Vec<String>,
    of_the_model: usize,
    listings: [Listing; 2],
) -> Option<(usize, Difference)> {
    let mut listed = BTreeMap::new();
    for (at, play) in plays.into_iter().enumerate() {
        listed.entry(play).or_insert((at, [false; 2])).1[usize::from(at >= of_the_model)] = true;
    }
    listed.retain(|_, (_, by)| (0..2).any(|side| !by[side] && listings[side] == Listing::All));
    let only = |side: usize| {
        listed.iter().filter(|(_, (_, by))| by[side]).map(|(play, _)| play.as_str()).collect::<Value>()
    };
    let (first, _) = listed.values().next()?;
    Some((*first, Difference::beside_the_views(ONLY_ONE_LISTS, only(0), only(1))))
}
