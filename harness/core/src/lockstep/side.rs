//! One of the two sides, and the one that leads.

use std::collections::BTreeSet;

use crate::failure::{Stop, guard};
use crate::game::{Description, Game, Listing, Rules, chooses_for_itself};
use crate::random::hash;
use crate::text::is_index;

use super::checks;

/// A model or an engine, with the name that failures call it by. The [`checks`] of one side are its methods.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Side<R> {
    pub(crate) rules: R,
    pub(crate) who: &'static str,
}

impl<R> Side<R> {
    #[inline]
    pub(crate) fn engine<G: Game<Engine = R>>(game: &G, setup: &G::Setup) -> Result<Self, Stop> {
        Ok(Self { rules: guard("engine", || game.engine(setup))?, who: "engine" })
    }

    /// Puts its legal plays in `plays`, as the leader's.
    #[inline]
    pub(crate) fn list<G: Game>(&self, plays: &mut Vec<G::Play>) -> Result<Listing, Stop>
    where
        R: Rules<G>,
    {
        plays.clear();
        guard(self.who, || {
            let listing = self.rules.plays(plays);
            match (plays.first(), self.rules.is_over()) {
                (None, Some(false)) => Err(checks::plays::stuck(self.who)),
                (Some(play), Some(true)) => Err(checks::plays::after_the_end(self.who, play)),
                _ => Ok(listing),
            }
        })?
    }
}

/// The leader at a decision: all that a source of plays may see.
pub(crate) struct Lead<'l, G: Game> {
    pub(crate) rules: &'l dyn Rules<G>,
    pub(crate) is_a_model: bool,
    /// The legal plays, or a sample of them.
    pub(crate) plays: &'l [G::Play],
    pub(crate) listing: Listing,
    /// Whether the last play used chance.
    pub(crate) drew: bool,
    /// The engine gets each play before the model does, and must get legal ones only.
    pub(crate) must_not_probe: bool,
}

impl<G: Game> Lead<'_, G> {
    /// Runs one of its own methods under a guard.
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&dyn Rules<G>) -> T) -> Result<T, Stop> {
        guard(if self.is_a_model { "model" } else { "engine" }, || question(self.rules))
    }

    /// Call it only where there are plays.
    pub(crate) fn chooses_for_itself(&self) -> Result<bool, Stop> {
        self.ask(|leader| chooses_for_itself(leader, self.plays))
    }

    /// Whether a play is among the listed ones, however it is spelt.
    pub(crate) fn lists(&self, play: &G::Play) -> Result<bool, Stop> {
        let mut as_listed = play.clone();
        self.ask(|leader| leader.normalize(&mut as_listed))?;
        Ok(self.plays.contains(&as_listed))
    }

    /// Whether a play may be legal though it is not listed just so. Many engines list `swap a b` and also take
    /// `swap b a`. Order counts only where the list has a play of that verb in two orders.
    pub(crate) fn may_list(&self, play: &G::Play) -> Result<bool, Stop> {
        if self.lists(play)? {
            return Ok(true);
        }
        let own = in_any_order(play);
        if !self.plays.iter().any(|listed| in_any_order(listed) == own) {
            return Ok(false);
        }
        let verb = Description::guess(&play.to_string()).verb;
        let texts: BTreeSet<_> = self.plays.iter().map(ToString::to_string).collect();
        let mut of_its_verb = texts.iter().filter(|text| Description::guess(text).verb == verb);
        let mut seen = BTreeSet::new();
        Ok(of_its_verb.all(|text| seen.insert(in_any_order(text))))
    }

    /// Whether it can be asked if a play is legal. An engine alone cannot: its answer is what is tested.
    pub(crate) fn can_judge(&self) -> bool {
        self.is_a_model && self.can_be_probed()
    }

    /// Whether it may be offered a play that is not known to be legal or illegal.
    pub(crate) fn can_be_probed(&self) -> bool {
        !self.must_not_probe && self.rules.refuses_illegal()
    }
}

/// The same for plays with the same words, however they are ordered or their numbers padded. A seat stays in front.
fn in_any_order(play: &impl ToString) -> u64 {
    let text = play.to_string();
    let words =
        || text.split(|c: char| c.is_whitespace() || ",;:\"()[]{}".contains(c)).filter(|it| !it.is_empty());
    let has_a_seat = words().take(2).map(is_index).eq([true, false]);
    let word = |(at, word): (usize, &str)| hash((has_a_seat && at == 0, word.trim_start_matches('0')));
    words().enumerate().map(word).fold(0, u64::wrapping_add)
}
