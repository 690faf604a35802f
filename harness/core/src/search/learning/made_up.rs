//! Nearly legal plays that nobody listed, made by changing one word of a legal play.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::usage::Counts;
use crate::player::{Offer, Parts, Word};
use crate::random::{Dice, hash};

const MOST_VERBS: usize = 200;
const PLAYS_OF_A_VERB: usize = 64;
/// Each mishap costs a game, and may cost a process. After this many kinds of them, no play is made up any more.
const MOST_MISHAPS: usize = 12;

#[derive(Clone, Copy, Hash)]
enum Change {
    /// A play that was legal at another moment, for the seat that is to play.
    Moment,
    Lapsed,
    /// All from one word on, so that a name of several words stays whole.
    Tail,
    Word,
    /// By one, or to nothing.
    Number,
    Seat,
    /// The last word is left out.
    Shorten,
}

pub(super) struct MadeUp {
    pub(super) text: String,
    /// The change, and the form of what was changed.
    pub(super) kind: Word,
}

/// Plays that were legal somewhere, to take words from.
#[derive(Default)]
pub(super) struct Phrasebook {
    verbs: Vec<Word>,
    plays: FxHashMap<Word, Vec<Arc<Parts>>>,
}

/// The kinds of made-up play that a side could not cope with, and a warning about the first.
#[derive(Default)]
pub(super) struct Mishaps {
    kinds: Vec<Word>,
    pub(super) warning: Option<String>,
}

impl MadeUp {
    /// A play that was legal a moment ago, or before an edit. If it no longer is, that is for just one reason.
    pub(super) fn lapsed(play: &Parts, offers: &[Offer]) -> Option<Self> {
        let text = play.seated(offers.first()?.parts.description.seat);
        Some(Self { text, kind: hash((Change::Lapsed, play.verb)) })
    }

    /// A list in another order is most likely the same play.
    pub(super) fn reorders_one_of(&self, plays: &[impl ToString]) -> bool {
        let own = sorted(&self.text);
        self.text.contains(',') && plays.iter().any(|play| sorted(&play.to_string()) == own)
    }
}

impl Mishaps {
    pub(super) fn add(&mut self, kind: Word, warning: String) {
        self.kinds.extend((!self.kinds.contains(&kind)).then_some(kind));
        self.warning.get_or_insert(warning);
    }

    pub(super) fn allow(&self, kind: Word) -> bool {
        self.kinds.len() < MOST_MISHAPS && !self.kinds.contains(&kind)
    }
}

impl Phrasebook {
    pub(super) fn add(&mut self, play: &Arc<Parts>) {
        if !self.plays.contains_key(&play.verb) && self.verbs.len() < MOST_VERBS {
            self.verbs.push(play.verb);
            self.plays.insert(play.verb, Vec::new());
        }
        match self.plays.get_mut(&play.verb) {
            Some(plays) if plays.iter().any(|old| old.key == play.key) => {}
            Some(plays) if plays.len() < PLAYS_OF_A_VERB => plays.push(play.clone()),
            Some(plays) => plays[play.key as usize % PLAYS_OF_A_VERB] = play.clone(),
            None => {}
        }
    }

    pub(super) fn absorb(&mut self, other: &Self) {
        other.verbs.iter().flat_map(|verb| &other.plays[verb]).for_each(|play| self.add(play));
    }

    /// Rare verbs and their rare plays come up most.
    pub(super) fn that_name_something(
        &self,
        count: usize,
        played: &Counts,
        dice: &mut Dice,
    ) -> Vec<Arc<Parts>> {
        let (mut plays, mut weights) = (Vec::new(), Vec::new());
        for verb in &self.verbs {
            let wordy = self.plays[verb].iter().filter(|play| play.description.words().next().is_some());
            let rarity = |play: &Arc<Parts>| {
                (1.0 + play.phrases().map(|it| played.of(it)).fold(0.0, f64::max)).powf(-0.5)
            };
            let of_the_verb = (10.0 + played.of(*verb)).powf(-0.4) / wordy.clone().map(rarity).sum::<f64>();
            weights.extend(wordy.clone().map(|play| of_the_verb * rarity(play)));
            plays.extend(wordy);
        }
        (0..count)
            .filter_map(|_| dice.weighted(weights.iter().copied()))
            .map(|at| plays[at].clone())
            .collect()
    }

    /// It may be legal after all.
    pub(super) fn make_up(&self, offers: &[Offer], may_shorten: bool, dice: &mut Dice) -> Option<MadeUp> {
        use Change::{Moment, Number, Seat, Shorten, Tail, Word};
        let change = dice
            .among([Moment, Moment, Moment, Moment, Tail, Tail, Tail, Word, Number, Number, Seat, Shorten]);
        let legal = &edge_or_any(offers, dice)?.parts;
        let keeps_the_verb = !matches!(change, Moment | Tail) || matches!(change, Tail) && dice.chance(0.7);
        let verb = if keeps_the_verb { legal.verb } else { *dice.any(&self.verbs)? };
        let other = self.plays.get(&verb).and_then(|plays| dice.any(plays)).unwrap_or(legal);
        let (own, its) = (legal.arguments(), other.arguments());
        let text = match change {
            Moment | Change::Lapsed => other.seated(legal.description.seat),
            Seat => legal.seated(Some((legal.description.seat? + 1) % dice.among([2, 3, 4]))),
            Shorten => {
                let [.., before, last] = own.as_slice() else { return None };
                may_shorten.then(|| legal.replaced(&(before.end.min(last.start)..last.end), ""))?
            }
            Tail if own.len() != its.len() && other.description.words().next().is_none() => return None,
            Tail => {
                let at = dice.below(own.len().min(its.len()));
                format!("{}{}", &legal.text[..own.get(at)?.start], &other.text[its.get(at)?.start..])
            }
            Word => {
                let at = dice.below(own.len());
                legal.replaced(own.get(at)?, &other.text[its.get(at).or(its.last())?.clone()])
            }
            Number => {
                let place = dice.any(&own)?;
                let word = &legal.text[place.clone()];
                let place = place.end - word.trim_start_matches(char::is_alphabetic).len()..place.end;
                let number: i64 = legal.text[place.clone()].parse().ok()?;
                let near = dice.among([number.saturating_add(1), number.saturating_sub(1), 0]);
                // A list in Python takes a negative index.
                legal.replaced(&place, &near.max(number.min(0)).to_string())
            }
        };
        Some(MadeUp { text, kind: hash((change, if matches!(change, Moment) { verb } else { legal.form })) })
    }
}

/// The first or last play of some form, or any of its plays. One past an end is the likeliest to be let through.
fn edge_or_any<'o>(offers: &'o [Offer], dice: &mut Dice) -> Option<&'o Offer> {
    let salt = dice.number();
    let form = offers.iter().map(|offer| offer.parts.form).max_by_key(|form| hash((salt, form)))?;
    let alike: Vec<_> = offers.iter().filter(|offer| offer.parts.form == form).collect();
    let any = dice.below(alike.len());
    Some(alike[dice.among([0, alike.len() - 1, any])])
}

fn sorted(text: &str) -> Vec<&str> {
    let mut words: Vec<_> = text.split([' ', ',']).collect();
    words.sort_unstable();
    words
}
