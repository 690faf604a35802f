//! The two sides list the same legal plays, and a game has one for just as long as it is not over.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Check, views};
use crate::executor::{Pair, Side};
use crate::failure::{Difference, Failure, Kind, Stop, kinds};
use crate::game::{DynGame, Listing, Play, PlayList, Who};

pub(crate) const ONLY_ONE_LISTS: &str = "plays that only one lists";

/// Past this many pairs, two lists are sorted to be compared.
const FEW_PAIRS: usize = 4_096;

kinds! {
    /// The sides list different legal plays.
    PlaysDiffer = "plays-differ";
    /// No legal play, and the game is not over.
    Stuck = "stuck";
    /// The game is over, and a play is still listed.
    PlaysAfterEnd = "plays-after-end";
}

pub(super) struct Lists;

impl Check for Lists {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, refused: Option<&Play>) -> Result<(), Stop> {
        if refused.is_none() || pair.model.is_none() {
            pair.list()?;
        }
        let (Some(model), Some(engine)) = (&pair.model, &pair.engine) else { return Ok(()) };
        let (ours, listing) = (pair.plays(), pair.listing);
        pair.engine_listing = engine.ask(|engine| {
            let is_over = model.rules.is_over().unwrap_or(ours.is_empty());
            if engine.is_over() == Some(!is_over) {
                return Err(views::differ(vec![Difference::beside_the_views(
                    "game over",
                    is_over,
                    !is_over,
                )])
                .into());
            } else if !pair.thorough && listing == Listing::All && engine.lists_exactly(ours) {
                return Ok(listing);
            }
            let (theirs, its_listing) = engine.plays();
            let as_compared = |listing| if game.compares_samples() { Listing::All } else { listing };
            compare(game, model, [(ours, as_compared(listing)), (&*theirs, as_compared(its_listing))])
                .map(|()| its_listing)
        })??;
        Ok(())
    }
}

impl Side<'_> {
    /// Takes the place of what `plays` held. A game that is over must list nothing, and one that is not must list something.
    pub(crate) fn list(&self, plays: &mut Box<dyn PlayList>) -> Result<Listing, Stop> {
        let (listing, is_over) = self.ask(|rules| (rules.list(plays), rules.is_over()))?;
        if is_over == Some(!plays.is_empty()) {
            Err(wrong_ending(self.who, &**plays).by(self.who).into())
        } else {
            Ok(listing)
        }
    }
}

impl Pair<'_> {
    pub(crate) fn list(&mut self) -> Result<(), Stop> {
        self.listing =
            self.model.as_ref().or(self.engine.as_ref()).expect("a pair has a side").list(&mut self.plays)?;
        Ok(())
    }
}

#[cold]
fn wrong_ending(who: Who, plays: &dyn PlayList) -> Failure {
    match plays.iter().next() {
        None => Failure::new(Kind::Stuck, format!("the {who} has no legal play, but the game is not over")),
        Some(play) => {
            Failure::new(Kind::PlaysAfterEnd, format!("the game is over, but the {who} still lists a play"))
                .detail(format!("it lists `{play}`; a game that is over must list no play, and take none"))
        }
    }
    .cause(who.name())
}

/// Each list must be part of the other, wherever that is complete.
#[inline]
pub(super) fn compare(
    game: DynGame<'_>,
    model: &Side<'_>,
    lists: [(&dyn PlayList, Listing); 2],
) -> Result<(), Stop> {
    let is_settled = match lists {
        [(ours, Listing::All), (theirs, Listing::All)] => ours.equals(theirs),
        [(all, Listing::All), (some, _)] | [(some, _), (all, Listing::All)] => {
            all.len() * some.len() <= FEW_PAIRS && some.iter().all(|play| all.contains(&play))
        }
        _ => true,
    };
    if is_settled {
        return Ok(());
    }
    let [(ours, listing), (theirs, its_listing)] = lists.map(|(plays, listing)| (plays.to_vec(), listing));
    let Some((play, difference)) = differ(game, Some(model), [(&ours, listing), (&theirs, its_listing)])
    else {
        return Ok(());
    };
    Err(lists_differ(game, &play, difference).into())
}

/// For a play that a simplified model rules out.
pub(super) fn offered_in_spite_of_the_model(game: DynGame<'_>, play: &Play) -> Failure {
    let difference =
        Difference::beside_the_views(ONLY_ONE_LISTS, Vec::<String>::new(), vec![play.to_string()]);
    lists_differ(game, play, difference).detail("the model says that it must not be offered")
}

fn lists_differ(game: DynGame<'_>, play: &Play, difference: Difference) -> Failure {
    let verb = game.describe(play).verb;
    Failure::new(Kind::PlaysDiffer, format!("model and engine list different `{verb}` plays"))
        .cause(verb)
        .between_sides(vec![difference])
}

/// Compares two lists as sets, and returns one play that differs. `side` knows which spellings are one play. Call it under a guard.
pub(super) fn differ(
    game: DynGame<'_>,
    side: Option<&Side<'_>>,
    [(ours, listing), (theirs, its_listing)]: [(&[Play], Listing); 2],
) -> Option<(Play, Difference)> {
    let both = || ours.iter().chain(theirs);
    let compare = |spell: &dyn Fn(&Play) -> String| {
        let (at, difference) =
            only_one_lists(both().map(spell).collect(), ours.len(), [listing, its_listing])?;
        Some((both().nth(at)?.clone(), difference))
    };
    let unequal = (ours != theirs).then(|| compare(&ToString::to_string))??;
    // A game in Rust says which spellings are one play. For a program, that is a guess.
    let Some(side) = side.filter(|_| game.programs.is_none() || !game.strict()) else { return Some(unequal) };
    let still = compare(&|play| side.rules.normalize(play).to_string());
    if let Some(programs) = game.programs.filter(|_| still.is_none() && !game.leads_a_program()) {
        programs.note_respelt(&unequal.0);
    }
    still
}

/// A play that is in just one of two lists.
pub(super) fn listed_by_one<'p>(a: &'p [Play], b: &'p [Play]) -> Option<&'p Play> {
    a.iter().find(|play| !b.contains(play)).or_else(|| b.iter().find(|play| !a.contains(play)))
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

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_play_that_one_list_lacks_need_not_be_made() {
        assert_eq!(Flaw::HidesAPlay.fails(&case(3, &["earn"])), Some((Kind::PlaysDiffer, 1)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::HidesAPlay.is_always_found_as(Kind::PlaysDiffer);
    }
}
