//! A policy as data, for a program that chooses its own plays. `docs/protocol.md` says how it is read.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::habit::{Habit, LAPSE};
use super::{AT_AN_END, Parts, Swarm, Word};
use crate::game::Description;
use crate::random::{Dice, hash, share};

/// A stubborn habit becomes weights that are so far apart.
const STUBBORNNESS: f64 = 1e6;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Weights {
    pub(crate) seed: u32,
    /// How many plays to choose.
    pub(crate) most: usize,
    /// Each listed play is as likely, whatever its verb.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    uniform: bool,
    verbs: BTreeMap<String, Verb>,
    /// The play of so many plays ago is made again.
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<usize>,
    /// Plays to make in turn, each where it is legal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) prefer: Vec<Value>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Verb {
    /// Of a play that has none of the `names`.
    weight: f32,
    names: BTreeMap<String, f32>,
    /// How often the first of its plays that weigh the same is taken, and how often the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    ends: Option<[f32; 2]>,
}

impl Weights {
    pub(crate) fn uniform() -> Self {
        Self { uniform: true, ..Self::default() }
    }

    /// As near as weights can get to [`Policy::choose`], by the `worth` of some plays that were legal before.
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
        let (mut verbs, at_an_end) = (BTreeMap::<String, Verb>::new(), AT_AN_END as f32 / 2.0);
        for play in samples {
            let (verb, weight) = (
                verbs.entry(play.description.verb.clone()).or_default(),
                worth(play) * feeling(play.verb, true),
            );
            verb.weight = verb.weight.max(weight as f32);
            for (name, &word) in play.description.names().zip(&play.names) {
                let own = verb.names.entry(name.into()).or_default();
                *own = own.max((weight * feeling(word, false)) as f32);
            }
            if !play.amount.is_nan() {
                verb.ends = Some(
                    swarm
                        .wants_the_most
                        .map_or([at_an_end; 2], |most| if most { [0.0, 0.8] } else { [0.8, 0.0] }),
                );
            }
        }
        let cycle = if let Some(Habit::Cycle(period)) = swarm.habit { Some(period) } else { None };
        Self { verbs, cycle, ..Self::default() }
    }

    /// The index of one of `plays`, for a served game. `made` are those that it has chosen so far.
    pub(crate) fn choose(
        &self,
        plays: &[(String, Description)],
        made: &[(String, Description)],
        dice: &mut Dice,
    ) -> usize {
        if self.uniform {
            return dice.below(plays.len());
        }
        let ago = |plays: usize| made.get(made.len().checked_sub(plays)?);
        let sorted = |play: &Description| (play.verb.clone(), BTreeSet::from_iter(play.arguments.clone()));
        let preferred =
            self.prefer.get(made.len()).and_then(|wanted| plays.iter().position(|(text, _)| wanted == text));
        let by_habit = self.cycle.filter(|_| !dice.chance(LAPSE)).and_then(|period| {
            let again = ago(period).and_then(|(old, _)| plays.iter().position(|(text, _)| text == old));
            again.or_else(|| {
                ago(period / 2)
                    .and_then(|(_, old)| plays.iter().position(|(_, it)| sorted(it) == sorted(old)))
            })
        });
        if let Some(at) = preferred.or(by_habit) {
            return at;
        }
        let weigh = |play: &Description| {
            self.verbs.get(&play.verb).map_or(1.0, |verb| {
                play.arguments
                    .iter()
                    .filter_map(|name| verb.names.get(name).copied())
                    .reduce(f32::max)
                    .unwrap_or(verb.weight)
            })
        };
        let (weights, mut best) = (
            Vec::from_iter(plays.iter().map(|(_, play)| f64::from(weigh(play)))),
            BTreeMap::<&str, f64>::new(),
        );
        for ((_, play), &weight) in plays.iter().zip(&weights) {
            best.entry(&play.verb).and_modify(|best| *best = best.max(weight)).or_insert(weight);
        }
        let verb = dice
            .weighted(best.values().copied())
            .and_then(|at| best.keys().nth(at).copied())
            .unwrap_or_default();
        let of_the_verb = plays
            .iter()
            .zip(&weights)
            .map(|((_, play), &weight)| if play.verb == verb { weight } else { 0.0 });
        let chosen = dice.weighted(of_the_verb).unwrap_or(0);
        let mut alike =
            (0..plays.len()).filter(|&at| plays[at].1.verb == verb && weights[at] == weights[chosen]);
        let [first, last] =
            self.verbs.get(verb).and_then(|verb| verb.ends).unwrap_or_default().map(f64::from);
        match share(dice.number()) {
            lot if lot < first => alike.next(),
            lot if lot < first + last => alike.next_back(),
            _ => None,
        }
        .unwrap_or(chosen)
    }
}
