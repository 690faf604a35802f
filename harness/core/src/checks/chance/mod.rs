//! What a side drew is possible, and both sides give the same odds.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Check;
use crate::executor::Pair;
use crate::failure::{Difference, Failure, Kind, Stop, kinds};
use crate::game::{Draw, DynGame, Listing, Play, Who, item_name};
use crate::text::{gist, shorten};

/// Odds are exact, but for the rounding of a float.
const ROUNDING: f64 = 1e-9;

kinds! {
    /// The engine drew what the rules do not allow.
    ImpossibleChance = "impossible-chance";
}

#[cold]
pub(super) fn check_draws(who: Who, draws: &[Draw]) -> Result<(), Stop> {
    let Some(draw @ Draw { label, .. }) = draws.iter().find(|draw| !draw.is_possible()) else {
        return Ok(());
    };
    let [outcome, among] = [item_name(&draw.outcome), draw.items().join(", ")].map(|it| shorten(&it, 300));
    let summary = format!("the {who}'s `{label}` has an impossible outcome");
    let detail = format!("{outcome} is {} [{among}]", if draw.shuffle { "no order of" } else { "not among" });
    let failure =
        Failure { reason: format!("{summary}\n{detail}"), ..Failure::new(Kind::ImpossibleChance, summary) };
    Err(failure.cause(format!("{who} {label}")).detail(detail).into())
}

/// The model's word on what the engine drew.
#[cold]
pub(crate) fn impossible(why: &str) -> Stop {
    let (headline, more) = why.split_once('\n').unwrap_or((why, ""));
    let summary = format!("the rules rule out the engine's chance: {}", shorten(headline, 120));
    Failure { reason: why.into(), ..Failure::new(Kind::ImpossibleChance, summary) }
        .cause(gist(headline, |_| false))
        .detail(if headline.chars().count() > 120 { why } else { more })
        .into()
}

pub(super) struct Odds;

impl Check for Odds {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, _: Option<&Play>) -> Result<(), Stop> {
        let (Some(model), Some(engine)) = (&pair.model, &pair.engine) else { return Ok(()) };
        let (ours, theirs) = engine.ask(|engine| (model.rules.odds(), engine.odds()))?;
        // Where both lists are complete, a side that gives no odds says that this is no chance. So does any side in Rust.
        let must_both_give_them = game.strict() && [pair.listing, pair.engine_listing] == [Listing::All; 2];
        match (ours.is_empty(), theirs.is_empty(), game.programs) {
            (true, true, _) => Ok(()),
            (true, _, Some(programs)) | (_, true, Some(programs)) if !must_both_give_them => {
                programs.note_lone_odds(if ours.is_empty() { Who::Engine } else { Who::Model });
                Ok(())
            }
            _ => compare_odds(game, &ours, &theirs),
        }
    }
}

#[cold]
fn compare_odds(game: DynGame<'_>, ours: &[(Play, f64)], theirs: &[(Play, f64)]) -> Result<(), Stop> {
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
        .between_sides(vec![Difference::beside_the_views("odds", column(0), column(1))])
        .into())
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn odds_that_only_one_side_gives_are_a_difference() {
        assert_eq!(Flaw::HasOtherOdds.fails(&case(3, &["earn"])), Some((Kind::PlaysDiffer, 1)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::HasOtherOdds.is_always_found_as(Kind::PlaysDiffer);
    }
}
