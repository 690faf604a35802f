//! Which words were offered and played, how often, and which of them end a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::policy::{Offer, Parts, Word};
use crate::random::hash;

/// A game may invent words without end.
const MOST_WORDS: usize = 1 << 18;

#[derive(Default)]
pub(crate) struct Counts(FxHashMap<Word, u32>);

impl Counts {
    pub(crate) fn of(&self, word: Word) -> f64 {
        self.0.get(&word).copied().unwrap_or(0).into()
    }

    pub(crate) fn add(&mut self, word: Word, times: u32) {
        if self.0.len() < MOST_WORDS || self.0.contains_key(&word) {
            let count = self.0.entry(word).or_default();
            *count = count.saturating_add(times);
        }
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        other.0.into_iter().for_each(|(word, times)| self.add(word, times));
    }
}

/// Of one case, or of a whole run.
#[derive(Default)]
pub(crate) struct Usage {
    /// Of verbs, of phrases, of one phrase after another, and of made-up plays.
    pub(crate) played: Counts,
    /// How often each verb and phrase ended a game, or failed it, where there was a choice.
    pub(crate) last: Counts,
    /// For each verb: the decisions that offered it, and its plays at those.
    decisions: Counts,
    listed: Counts,
    /// A play for each phrase that was offered.
    pub(crate) offered: FxHashMap<Word, Arc<Parts>>,
}

impl Usage {
    pub(crate) fn count(&mut self, play: &Parts, after: Option<&Parts>) {
        self.count_its_words(play);
        play.phrases().for_each(|phrase| self.played.add(pair(after, phrase), 1));
    }

    pub(crate) fn count_its_words(&mut self, play: &Parts) {
        play.phrases().chain([play.verb]).for_each(|word| self.played.add(word, 1));
    }

    pub(crate) fn count_a_decision(&mut self, offers: &[Offer]) {
        let mut verbs = Vec::new();
        for alike in offers.chunk_by(|a, b| a.parts.verb == b.parts.verb) {
            verbs.push(alike[0].parts.verb);
            self.listed.add(alike[0].parts.verb, alike.iter().map(|it| it.stands_for as u32).sum());
        }
        verbs.sort_unstable();
        verbs.dedup();
        verbs.into_iter().for_each(|verb| self.decisions.add(verb, 1));
    }

    /// How many plays of its verb a decision has, where it has any.
    pub(crate) fn crowd(&self, play: &Parts) -> f64 {
        (self.listed.of(play.verb) + 1.0) / (self.decisions.of(play.verb) + 1.0)
    }

    /// From 1, for a play with a word that was never played, down towards 0.
    pub(crate) fn rarity(&self, play: &Parts) -> f64 {
        play.phrases().map(|phrase| 1.0 / (1.0 + self.played.of(phrase))).fold(0.0, f64::max)
    }

    pub(crate) fn count_as_last(&mut self, play: &Parts) {
        play.phrases().chain([play.verb]).for_each(|word| self.last.add(word, 1));
    }

    /// What was seldom played is worth more.
    pub(crate) fn worth(&self, of_the_case: &Self, play: &Parts, after: Option<&Parts>, length: f64) -> f64 {
        let played = |word| self.played.of(word) + of_the_case.played.of(word);
        let rarity = |phrase| ((1.0 + played(phrase)) * (1.0 + played(pair(after, phrase)))).powf(-0.4);
        play.phrases().map(rarity).fold(0.0, f64::max) * self.keeps_a_game_going(play, length)
    }

    /// Up to 1. What ends games is worth less, by the `length` of a game that it cuts off.
    pub(crate) fn keeps_a_game_going(&self, play: &Parts, length: f64) -> f64 {
        let ends = |word| self.last.of(word) / (self.played.of(word) + 1.0);
        let ending = play.phrases().chain([play.verb]).map(ends).fold(0.0, f64::max);
        1.0 / (1.0 + 4.0 * length * ending.powi(3))
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.played.absorb(other.played);
        self.last.absorb(other.last);
        self.decisions.absorb(other.decisions);
        self.listed.absorb(other.listed);
        for (phrase, play) in other.offered.into_iter().take(MOST_WORDS.saturating_sub(self.offered.len())) {
            self.offered.entry(phrase).or_insert(play);
        }
    }

    /// The verbs, and then the names of the other verbs, that were offered and never played.
    pub(crate) fn unplayed(&self) -> Vec<String> {
        let (mut played, mut offered) = (BTreeSet::new(), BTreeSet::new());
        for (&phrase, play) in &self.offered {
            let verb = play.description.verb.as_str();
            let names = play.description.names().enumerate();
            let own = names.filter(|(at, _)| phrase == play.key || play.phrases().nth(*at) == Some(phrase));
            let words = if self.played.of(phrase) > 0.0 { &mut played } else { &mut offered };
            match self.played.of(play.verb) > 0.0 {
                true => words.extend(own.map(|(_, name)| (true, format!("{verb} {name}")))),
                false => _ = words.insert((false, verb.to_owned())),
            }
        }
        offered.difference(&played).map(|(_, word)| word.clone()).collect()
    }
}

fn pair(after: Option<&Parts>, phrase: Word) -> Word {
    hash((after.and_then(|play| play.phrases().next()), phrase))
}
