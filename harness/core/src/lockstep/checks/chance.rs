//! What a side drew is possible, and both sides give the same odds.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{Draw, Game, item_name};
use crate::text::{gist, shorten};

/// Odds are exact, but for the rounding of a float.
const ROUNDING: f64 = 1e-9;

#[cold]
pub(crate) fn check_draws(who: &str, draws: &[Draw]) -> Result<(), Stop> {
    let Some(draw @ Draw { label, .. }) = draws.iter().find(|draw| !draw.is_possible()) else {
        return Ok(());
    };
    let [outcome, among] = [item_name(&draw.outcome), draw.items().join(", ")].map(|it| shorten(&it, 300));
    Err(Failure::new(Kind::ImpossibleChance, format!("the {who}'s `{label}` has an impossible outcome"))
        .cause(format!("{who} {label}"))
        .detail(format!("{outcome} is {} [{among}]", if draw.shuffle { "no order of" } else { "not among" }))
        .into())
}

/// The model's word on what the engine drew.
#[cold]
pub(crate) fn impossible(why: &str) -> Stop {
    let (headline, more) = why.split_once('\n').unwrap_or((why, ""));
    Failure::new(
        Kind::ImpossibleChance,
        format!("the rules rule out the engine's chance: {}", shorten(headline, 120)),
    )
    .cause(gist(headline, |_| false))
    .detail(if headline.chars().count() > 120 { why } else { more })
    .into()
}

/// With `both_list_all`, a side that gives no odds is taken to say that this is no chance. Call it under a guard.
#[inline]
pub(crate) fn check_odds<G: Game>(
    game: &G,
    ours: &[(G::Play, f64)],
    theirs: &[(G::Play, f64)],
    both_list_all: bool,
) -> Result<(), Stop> {
    match [ours, theirs].map(<[_]>::is_empty) {
        [true, true] => Ok(()),
        [true, _] | [_, true]
            if !(both_list_all && game.strict()) && note_lone_odds(game, ours.is_empty()) =>
        {
            Ok(())
        }
        _ => compare_odds(game, ours, theirs),
    }
}

/// `false` for a game in Rust, whose sides must both give them.
#[cold]
fn note_lone_odds<G: Game>(game: &G, are_the_engines: bool) -> bool {
    let who = if are_the_engines { "engine" } else { "model" };
    game.hosting().programs.inspect(|programs| programs.note_lone_odds(who)).is_some()
}

#[cold]
fn compare_odds<G: Game>(game: &G, ours: &[(G::Play, f64)], theirs: &[(G::Play, f64)]) -> Result<(), Stop> {
    let mut shares = BTreeMap::<String, [f64; 2]>::new();
    for (side, odds) in [ours, theirs].into_iter().enumerate() {
        let all = odds.iter().map(|(_, odds)| odds).sum::<f64>().max(f64::MIN_POSITIVE);
        odds.iter().for_each(|(play, odds)| shares.entry(play.to_string()).or_default()[side] += odds / all);
    }
    let are_equal = |a: f64, b: f64| (a - b).abs() <= ROUNDING.max(game.tolerance()) * a.max(b);
    shares.retain(|_, [ours, theirs]| !are_equal(*ours, *theirs));
    let column =
        |side: usize| shares.iter().map(|(play, both)| (play.clone(), json!(both[side]))).collect::<Value>();
    if shares.is_empty() {
        return Ok(());
    }
    Err(Failure::new(Kind::PlaysDiffer, "model and engine give different odds")
        .cause("odds")
        .differences(["model", "engine"], vec![Difference::beside_the_views("odds", column(0), column(1))])
        .into())
}
