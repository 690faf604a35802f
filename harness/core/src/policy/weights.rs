//! A policy as data, which a program can follow by itself. `docs/reference/protocol.md` says how it is read.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::habit::Habit;
use super::{AT_AN_END, Dictionary, Offer, Parts, Swarm, Word};
use crate::game::{DynGame, Play, PlayList};
use crate::random::{Dice, hash, share};

/// A stubborn habit becomes weights that are so far apart.
const STUBBORNNESS: f64 = 1e6;
/// So many of the preferred plays may be passed over to get to one that is legal.
const LOOK_AHEAD: usize = 4;

/// With none, each listed play is as likely.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Weights {
    verbs: BTreeMap<String, Verb>,
    /// How often the first of the plays that weigh the same is taken, and how often the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<[f32; 2]>,
    /// The play of so many plays ago is made again.
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Verb {
    /// Of a play that has none of the `names`.
    weight: f32,
    names: BTreeMap<String, f32>,
}

/// The `policy` of a request for one case.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct CasePolicy {
    pub(crate) seed: u32,
    /// How many plays to choose.
    pub(crate) most: usize,
    /// Plays to make in turn, as far as they are legal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) prefer: Vec<Value>,
    #[serde(flatten, skip_deserializing)]
    pub(crate) weights: Weights,
}

impl CasePolicy {
    /// The weights are read by themselves, since a float does not pass through `flatten` with every feature of serde_json.
    pub(crate) fn read<'d, D: Deserializer<'d>>(from: D) -> Result<Self, D::Error> {
        let Some(tree) = Option::<Value>::deserialize(from)? else { return Ok(Self::default()) };
        let weights = Weights::deserialize(&tree).map_err(D::Error::custom)?;
        Ok(Self { weights, ..Self::deserialize(&tree).map_err(D::Error::custom)? })
    }
}

impl Weights {
    /// As near as weights can get to [`Policy::choose`](super::Policy::choose), by the `worth` of some plays that were legal before.
    pub(crate) fn of<'p>(
        swarm: &Swarm,
        samples: impl Iterator<Item = &'p Parts>,
        worth: &dyn Fn(&Parts) -> f64,
    ) -> Self {
        let quirk = |word: Word| match swarm.habit {
            Some(Habit::Stubborn(salt)) => STUBBORNNESS.powf(share(hash((salt, word)))),
            _ => 1.0,
        };
        let feeling = |word, is_a_verb| swarm.feeling(Some(0), word, is_a_verb) * quirk(word);
        let (mut verbs, mut has_amounts) = (BTreeMap::<String, Verb>::new(), false);
        for play in samples {
            let verb = verbs.entry(play.description.verb.clone()).or_default();
            let weight = worth(play) * feeling(play.verb, true) * swarm.whim(play.verb);
            verb.weight = verb.weight.max(weight as f32);
            for (name, &word) in play.description.names().zip(&play.names) {
                let own = verb.names.entry(name.into()).or_default();
                *own = own.max(
                    (weight * feeling(word, false) * swarm.whim(word) * swarm.whim(word ^ play.verb)) as f32,
                );
            }
            has_amounts |= !play.amount.is_nan();
        }
        let ends = match swarm.wants_the_most {
            Some(true) => [0.0, 0.8],
            Some(false) => [0.8, 0.0],
            None => [AT_AN_END as f32 / 2.0; 2],
        };
        let cycle = if let Some(Habit::Cycle(period)) = swarm.habit { Some(period) } else { None };
        Self { verbs, ends: has_amounts.then_some(ends), cycle }
    }

    fn weigh(&self, Parts { description, .. }: &Parts) -> f64 {
        let Some(verb) = self.verbs.get(&description.verb) else { return 1.0 };
        let named = description.names().filter_map(|name| verb.names.get(name).copied());
        named.reduce(f32::max).unwrap_or(verb.weight).into()
    }
}

/// Follows [`Weights`] in this process, as a program does in its own.
pub(crate) struct Chooser<'c> {
    game: DynGame<'c>,
    weights: &'c Weights,
    dictionary: &'c mut Dictionary,
    /// By the key of a play.
    weighed: FxHashMap<Word, f64>,
    /// These three are of one game.
    pub(crate) dice: Dice,
    prefer: &'c [Play],
    made: Vec<Arc<Parts>>,
}

impl<'c> Chooser<'c> {
    pub(crate) fn new(game: DynGame<'c>, weights: &'c Weights, dictionary: &'c mut Dictionary) -> Self {
        let (weighed, prefer, made) = Default::default();
        Self { game, weights, dictionary, weighed, dice: Dice::new(0, 0), prefer, made }
    }

    pub(crate) fn begin(&mut self, seed: u32, prefer: &'c [Play]) {
        (self.dice, self.prefer, self.made) = (Dice::new(seed.into(), 0), prefer, Vec::new());
    }

    /// One of `plays`, which is not empty. The game's `own` choice comes first.
    pub(crate) fn choose(&mut self, plays: &dyn PlayList, own: Option<Play>) -> Play {
        let play = own.or_else(|| self.preferred(plays)).unwrap_or_else(|| plays.get(self.by_weight(plays)));
        if self.weights.cycle.is_some() {
            self.made.push(self.dictionary.parts(self.game, &play));
        }
        play
    }

    /// The next of the preferred plays that is among `plays`.
    pub(crate) fn preferred(&mut self, plays: &dyn PlayList) -> Option<Play> {
        let at = self.prefer.iter().take(LOOK_AHEAD).position(|play| plays.contains(play))?;
        self.prefer.split_off(..=at)?.last().cloned()
    }

    fn by_weight(&mut self, plays: &dyn PlayList) -> usize {
        if plays.len() == 1 || self.weights.verbs.is_empty() {
            return self.dice.below(plays.len());
        }
        let offers = self.dictionary.offers(self.game, plays, &[], &mut self.dice);
        let habit = self.weights.cycle.map(Habit::Cycle);
        if let Some(at) = habit.and_then(|habit| habit.choose(&offers, &self.made, &mut self.dice)) {
            return offers[at].at;
        }
        let weigh = |Offer { parts, .. }: &Offer| {
            *self.weighed.entry(parts.key).or_insert_with(|| self.weights.weigh(parts))
        };
        let weights: Vec<_> = offers.iter().map(weigh).collect();
        let odds = offers.iter().zip(&weights).map(|(offer, weight)| weight * offer.stands_for as f64);
        let chosen = self.dice.weighted(odds).unwrap_or(0);
        let mut alike = (0..offers.len()).filter(|&at| weights[at] == weights[chosen]);
        let [first, last] = self.weights.ends.unwrap_or_default().map(f64::from);
        let at_an_end = match share(self.dice.number()) {
            lot if lot < first => alike.next(),
            lot if lot < first + last => alike.next_back(),
            _ => None,
        };
        offers[at_an_end.unwrap_or(chosen)].at
    }
}
