//! What a source of plays may ask of the leader at a decision.

use arbitrary::Unstructured;
use rustc_hash::FxHashMap;

use super::Pair;
use crate::failure::Stop;
use crate::game::{DynGame, DynRules, Play, PlayList, generate};
use crate::random;
use crate::random::hash;
use crate::text::is_index;

impl Pair<'_> {
    #[inline]
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&dyn DynRules) -> T) -> Result<T, Stop> {
        self.leader().ask(question)
    }

    /// Whether it has a [`choose`](crate::Rules::choose) of its own. Call it only where there are plays.
    pub(crate) fn chooses_for_itself(&self) -> Result<bool, Stop> {
        self.ask(|leader| {
            leader.choose(self.plays(), &mut Unstructured::new(&random::bytes::<256>(0, 0))).is_some()
        })
    }

    /// By its own choice, or else by its weights, or else any. Call it only where there are plays.
    pub(crate) fn choose(&self, u: &mut Unstructured<'_>) -> Result<Play, Stop> {
        let plays = self.plays();
        self.ask(|leader| {
            leader.choose(plays, u).unwrap_or_else(|| {
                let weights = leader.weights(plays).map(|weights| weights.into_iter().take(plays.len()));
                let weighted =
                    weights.and_then(|weights| random::weighted(u.arbitrary().unwrap_or(0), weights));
                plays.get(weighted.unwrap_or_else(|| generate::index_favouring_ends(u, plays.len())))
            })
        })
    }

    /// Whether a play is among the listed ones, however it is spelt.
    pub(crate) fn lists(&self, play: &Play) -> Result<bool, Stop> {
        Ok(self.plays.contains(play) || self.plays.contains(&self.ask(|leader| leader.normalize(play))?))
    }

    /// Whether a play may be legal though it is not listed just so. Many engines list `swap a b` and also take
    /// `swap b a`. Order counts only where the list has a play of that verb in two orders.
    pub(crate) fn may_list(&self, game: DynGame<'_>, play: &Play) -> Result<bool, Stop> {
        if self.lists(play)? {
            return Ok(true);
        }
        let own = in_any_order(play);
        if !self.plays().iter().any(|listed| in_any_order(&listed) == own) {
            return Ok(false);
        }
        let (verb, mut spellings) = (game.describe(play).verb, FxHashMap::default());
        let mut of_its_verb = self.plays().iter().filter(|listed| game.describe(listed).verb == verb);
        Ok(of_its_verb
            .all(|listed| *spellings.entry(in_any_order(&listed)).or_insert(listed.clone()) == listed))
    }

    /// The plays that a simplified model says must not be offered here.
    pub(crate) fn ruled_out(&self) -> Option<&dyn PlayList> {
        Some(&*self.simplified.as_ref()?.outcome.as_ref()?.illegal)
    }

    /// Whether it can be asked if a play is legal. An engine alone cannot: its answer is what is tested.
    pub(crate) fn can_judge(&self) -> bool {
        self.model.is_some() && self.can_be_probed()
    }

    /// Whether it may be offered a play that is not known to be legal or illegal.
    pub(crate) fn can_be_probed(&self) -> bool {
        // An engine that goes first gets each play before the model has judged it.
        let first = self.engine.iter().filter(|_| self.model_follows);
        first.chain([self.leader()]).all(|side| side.rules.refuses_illegal())
    }
}

/// By the side's own choice, or else by its weights. `None` if it has neither.
pub(crate) fn own_choice(side: &dyn DynRules, plays: &dyn PlayList, dice: &mut random::Dice) -> Option<Play> {
    (side.choose(plays, &mut Unstructured::new(&dice.bytes::<256>())))
        .or_else(|| Some(plays.get(dice.weighted(side.weights(plays)?.into_iter().take(plays.len()))?)))
}

/// Whether the side's own weights say that this play is never to be chosen.
pub(crate) fn is_ruled_out(side: &dyn DynRules, plays: &dyn PlayList, play: &Play) -> bool {
    side.weights(plays).is_some_and(|weights| {
        weights.iter().any(|it| *it > 0.0)
            && plays.iter().zip(weights).any(|(it, weight)| weight == 0.0 && it == *play)
    })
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
