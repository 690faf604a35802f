//! Puts other values in the place of each number, seed and flag of the setup.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Number;

use super::fact::{Fact, MOST_LISTED, Rank, listed, share_of, some_of};
use super::trial::Trials;
use crate::json::{Part, parts};
use crate::text::names_a_seed;
use crate::variation::samples::whole;
use crate::variation::{Samples, Verdict};

const MOST_NUMBERS: usize = 24;
const SEEDS: i128 = 12;
/// A number may go so far beyond all that the samples had, or further in a game that declines nonsense.
const BEYOND: i128 = 2;
const BEYOND_WITH_INVENT: i128 = 40;

pub(super) fn facts(trials: &mut Trials<'_, '_>, samples: &Samples) -> Vec<Fact> {
    let setup = trials.setup.clone();
    let beyond = if trials.executor.game.offers.invent { BEYOND_WITH_INVENT } else { BEYOND };
    let mut parts = parts(&setup);
    parts.retain(|part| part.value.is_boolean() || whole(part.value).is_some());
    // The shrinker has made 0 or `false` of all that it could.
    parts.sort_by_key(is_blank);
    parts.truncate(MOST_NUMBERS);
    trials.for_each(parts, |trials, part| {
        let mut try_value = |value| trials.of_setup(part.replaced(&setup, value));
        let Some(own) = whole(part.value) else {
            let is_needed = try_value((part.value == false).into()) == Verdict::Passes;
            let rank = if is_blank(&part) { Rank::Minor } else { Rank::Needed };
            return is_needed.then(|| Fact::must_be(rank, &part.name(), part.value.to_string()));
        };
        let try_number =
            &mut |number| Number::from_i128(number).map_or(Verdict::Declined, |it| try_value(it.into()));
        if part.key().is_some_and(names_a_seed) {
            return of_a_seed(&part.name(), own, try_number);
        }
        let seen = samples.numbers.get(&part.place()).cloned().unwrap_or_default();
        // What is the same in every game is a rule.
        (seen != BTreeSet::from([own])).then_some(())?;
        let fact = Scan::of(own, &candidates(own, seen, beyond), try_number).fact(&part.name())?;
        (fact.rank != Rank::Free || !is_blank(&part)).then_some(fact)
    })
}

fn is_blank(part: &Part<'_>) -> bool {
    part.value == false || part.value == 0
}

fn of_a_seed(subject: &str, own: i128, try_seed: &mut dyn FnMut(i128) -> Verdict) -> Option<Fact> {
    let verdicts: Vec<_> =
        (0..=SEEDS).filter(|seed| *seed != own).take(SEEDS as usize).map(try_seed).collect();
    let [failing, passing] =
        [Verdict::Fails, Verdict::Passes].map(|it| verdicts.iter().filter(|its| **its == it).count());
    let tried = failing + passing;
    // Most other deals do not allow the same plays, and the few that do say little.
    (tried > 2 && failing > 0).then(|| match (failing, passing) {
        (_, 0) => Fact::may_be(Rank::Free, subject, format!("any of the {tried} others tried")),
        _ => Fact::may_be(Rank::Minor, subject, format!("{failing} of the {tried} others tried")),
    })
}

/// In order: all of a narrow range, and of a wide one the ends and ever longer strides from the number's own value.
fn candidates(own: i128, seen: BTreeSet<i128>, beyond: i128) -> Vec<i128> {
    let least = seen.first().map_or(own, |least| own.min(*least));
    let most = seen.last().map_or(own, |most| own.max(*most)).max(own + beyond);
    let least = least.min(if own < 0 { own - beyond } else { (own - beyond).max(0) });
    // Powers of two would all be even.
    let strides = (1..8).chain((0..64).map(|power| (8 << power) + power));
    let all = strides.flat_map(|stride: i128| [own - stride, own + stride]).chain([least, own, most]);
    all.filter(|it| (least..=most).contains(it)).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether each value that proved something fails. The case's own is among them.
pub(super) struct Scan {
    own: i128,
    fails: BTreeMap<i128, bool>,
}

impl Scan {
    /// Tries the nearest first, and then halves each gap between a value that fails and one that passes.
    pub(super) fn of(own: i128, candidates: &[i128], try_number: &mut dyn FnMut(i128) -> Verdict) -> Self {
        let (mut scan, mut tried) =
            (Self { own, fails: BTreeMap::from([(own, true)]) }, BTreeSet::from([own]));
        let mut waiting = candidates.to_vec();
        waiting.sort_by_key(|number| std::cmp::Reverse((number.abs_diff(own), *number)));
        while let Some(number) = waiting.pop().or_else(|| scan.middles().find(|it| !tried.contains(it))) {
            match tried.insert(number).then(|| try_number(number)) {
                Some(Verdict::Untried) => break,
                Some(verdict @ (Verdict::Fails | Verdict::Passes)) => {
                    scan.fails.insert(number, verdict == Verdict::Fails);
                }
                _ => {}
            }
        }
        scan
    }

    /// Of the gaps at the ends of the run that holds its own value.
    fn middles(&self) -> impl Iterator<Item = i128> {
        let (least, most, below, above) = self.run();
        below.map(|it| it.midpoint(least)).into_iter().chain(above.map(|it| it.midpoint(most)))
    }

    /// The least and the most that fail with none between that passes, and the next beyond each that passes.
    fn run(&self) -> (i128, i128, Option<i128>, Option<i128>) {
        let passing = || self.fails.iter().filter(|(_, fails)| !**fails).map(|(number, _)| *number);
        let (below, above) = (passing().rfind(|it| *it < self.own), passing().find(|it| *it > self.own));
        let is_within =
            |it: &i128| below.is_none_or(|below| below < *it) && above.is_none_or(|above| *it < above);
        let within = || self.fails.keys().copied().filter(is_within);
        (within().next().unwrap_or(self.own), within().next_back().unwrap_or(self.own), below, above)
    }

    pub(super) fn fact(&self, subject: &str) -> Option<Fact> {
        let others = |wanted: bool| {
            let others =
                self.fails.iter().filter(|(number, fails)| **fails == wanted && **number != self.own);
            others.map(|(number, _)| number.to_string()).collect::<Vec<_>>()
        };
        let (failing, passing, (least, most, below, above)) = (others(true), others(false), self.run());
        let edges: Vec<_> = below.iter().chain(&above).map(i128::to_string).collect();
        let (count, edges) = (self.fails.range(least..=most).count(), listed(&edges, "or"));
        // An end with nothing beyond it is only where the trials stopped.
        let notes = [
            (most - least >= count as i128).then(|| format!("{count} of them")),
            (below.is_none() && least != 0).then(|| "none lower".into()),
            above.is_none().then(|| "none higher".into()),
        ];
        let notes = Vec::from_iter(notes.into_iter().flatten());
        let notes =
            if notes.is_empty() { String::new() } else { format!(" (tried {})", notes.join(", and ")) };
        let range =
            if most - least == 1 { format!("{least} or {most}") } else { format!("from {least} to {most}") };
        Some(match (failing.len(), passing.len()) {
            (0, 0) => return None,
            (0, _) => {
                let rank = if self.own == 0 { Rank::Minor } else { Rank::Needed };
                Fact::must_be(rank, subject, format!("{}, not {edges}{notes}", self.own))
            }
            (_, 0) => Fact::may_be(Rank::Free, subject, format!("any number tried, {range}")),
            (all, _) if all < count => {
                Fact::may_be(Rank::Limited, subject, format!("{range}{notes}, but not {edges}"))
            }
            (_, ..=MOST_LISTED) => Fact::may_be(Rank::Limited, subject, some_of(&failing, &passing)),
            (_, passing) => Fact::may_be(Rank::Limited, subject, share_of(&failing, passing)),
        })
    }
}
