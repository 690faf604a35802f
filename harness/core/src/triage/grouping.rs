//! Sorts buckets into faults by what they share, without shrinking any. A whole game is too dear to shrink often.
//!
//! 1. Buckets are put together by a goal that mostly fails, and the rest by where they differ.
//! 2. In one place, each play that fails is a fault of its own. But if many do, they are one fault, but for a play
//!    or goal that fails far more often than they do.
//! 3. Two faults are one if the same rare plays show both, or if something happened in nearly all failures of both
//!    that is far more telling than their plays are, such as the end of a hand.
//! 4. Squares count only where all failures are at two moves, and those mostly fail.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::bucket::Class;
use super::buckets::Tally;
use super::{Bucket, Clue, Occurrences};
use crate::failure::Kind;

/// So many plays that fail in one place, or behind one invariant or stack frame, are taken for one fault.
const MANY_IN_A_PLACE: usize = 3;
const MANY_BEHIND_A_CHECK: usize = 4;
/// A play or goal stands out from the many if this share of its occurrences fail, and so much more than theirs.
const STRONG: f64 = 0.15;
const FAR_MORE: f64 = 5.0;
const FEWEST_THAT_STAND_OUT: u64 = 3;
/// A goal explains the failures that meet it if this share of its occurrences fail.
const EXPLAINING: f64 = 0.3;
const HARDLY_EVER: f64 = 0.1;
/// A clue is typical of some failures if this share of them had it.
const TYPICAL: f64 = 0.7;
const MORE_TELLING: f64 = 2.0;
/// The share of a clue's occurrences that must fail: at least, where two faults share no place, and at most.
const TELLING: f64 = 0.02;
const TELLING_IN_THE_SAME_PLACES: f64 = 0.001;
const TELLING_ANYWHERE: f64 = 0.1;
const TELLING_ENOUGH: f64 = 0.6;
/// A play that makes up a smaller share of all plays is likely to have a rule of its own.
pub(crate) const RARE: f64 = 0.02;
/// What so many failures all have, such as a place, is something that the fault needs.
pub(super) const PLENTY: u64 = 12;
/// Harmless occurrences that each clue is credited with, so that a few failures are not yet proof.
const DOUBT: u64 = 8;

/// Some buckets, by their numbers.
type Group = Vec<usize>;

pub(super) struct Grouping<'g> {
    pub(super) tallies: &'g [Tally],
    pub(super) totals: &'g Occurrences,
}

impl Grouping<'_> {
    pub(super) fn faults(&self) -> Vec<Group> {
        let (mut groups, unexplained) = self.by_goal();
        let explained: BTreeSet<_> = groups.iter().map(|group| group[0]).collect();
        groups.extend(self.by_place(unexplained).into_iter().flat_map(|group| self.by_play(&group)));
        let faults = self.join(groups, |larger, smaller| {
            let (overlap, is_apart) =
                (self.overlap(larger, smaller), self.has_a_place_of_its_own(smaller, larger));
            self.class(larger) == self.class(smaller)
                && self.failures(smaller) > 0
                && !(is_apart && explained.contains(&larger[0]))
                && (overlap && !is_apart && self.share_plays(larger, smaller, RARE)
                    || self.share_a_clue(larger, smaller, overlap))
        });
        faults.into_iter().flat_map(|group| self.by_move(group)).collect()
    }

    /// If most reshuffles fail, then every failure with a reshuffle is one fault, whichever card drew. Also returns the
    /// buckets that no goal explains, and those that name their own cause.
    fn by_goal(&self) -> (Vec<Group>, Group) {
        let (mut groups, mut left) = (Vec::new(), Vec::from_iter(0..self.tallies.len()));
        loop {
            let mut by_goal = BTreeMap::<_, Group>::new();
            for &at in left.iter().filter(|&&at| *self.class(&[at]) == Class::Parted) {
                self.tallies[at]
                    .bucket
                    .goals
                    .iter()
                    .for_each(|&goal| by_goal.entry(goal).or_default().push(at));
            }
            let rated = by_goal.into_iter().map(|(goal, own)| (self.suspicion(&own, Clue::Goal(goal)), own));
            let weight = |(suspicion, own): &(f64, Group)| suspicion * self.failures(own) as f64;
            let best = rated
                .filter(|(suspicion, _)| *suspicion >= EXPLAINING)
                .max_by(|a, b| weight(a).total_cmp(&weight(b)));
            let Some((_, explained)) = best else { return (groups, left) };
            left.retain(|at| !explained.contains(at));
            groups.push(explained);
        }
    }

    /// A bucket goes with one whose places it includes: the rest of its own are knock-on effects.
    fn by_place(&self, mut order: Group) -> Vec<Group> {
        order.sort_by_key(|&at| (self.tallies[at].bucket.places.len(), Reverse(self.tallies[at].count)));
        let mut groups = Vec::<Group>::new();
        for at in order {
            let own = &self.tallies[at].bucket;
            let includes = |root: &Bucket| {
                root.class == own.class
                    && root.places.is_subset(&own.places)
                    && (root.places == own.places || !self.keeps_to_its_places(&[at]))
            };
            let roots = (0..groups.len()).filter(|&it| includes(&self.tallies[groups[it][0]].bucket));
            // A place that most failures have says less than one that only some do.
            let spread = |root: &Bucket| -> u64 {
                self.tallies
                    .iter()
                    .filter(|it| root.places.is_subset(&it.bucket.places))
                    .map(|it| it.count)
                    .sum()
            };
            let rank = |&it: &usize| {
                let failures = self.failures(&groups[it]);
                (
                    (failures >= FEWEST_THAT_STAND_OUT)
                        .then(|| Reverse(spread(&self.tallies[groups[it][0]].bucket))),
                    failures,
                )
            };
            match roots.max_by_key(rank) {
                Some(root) => groups[root].push(at),
                None => groups.push(vec![at]),
            }
        }
        self.join(groups, |larger, smaller| {
            let needed = self
                .buckets(larger)
                .map(|it| it.places.clone())
                .reduce(|all, own| &all & &own)
                .unwrap_or_default();
            let sometimes_has = |place| self.buckets(smaller).any(|bucket| bucket.places.contains(place));
            let always_has = |place| self.buckets(smaller).all(|bucket| bucket.places.contains(place));
            self.overlap(larger, smaller)
                && !self.keeps_to_its_places(smaller)
                && !self.has_a_place_of_its_own(smaller, larger)
                && (self.failures(larger) < PLENTY
                    || needed.iter().all(sometimes_has)
                    || needed.iter().any(always_has) && self.share_plays(larger, smaller, f64::INFINITY))
        })
    }

    /// Where goals can tie a known case to its fault, a shared place is not enough. It would claim a second fault there.
    fn keeps_to_its_places(&self, group: &[usize]) -> bool {
        self.buckets(group).any(|it| !it.goals.is_empty())
            && group.iter().any(|&at| self.tallies[at].is_known)
    }

    /// Whether plenty of failures all differ in a place where those of `other` hardly ever do.
    fn has_a_place_of_its_own(&self, group: &[usize], other: &[usize]) -> bool {
        let with = |group: &[usize], place| -> u64 {
            group
                .iter()
                .map(|&at| &self.tallies[at])
                .filter(|it| it.bucket.places.contains(place))
                .map(|it| it.count)
                .sum()
        };
        let is_its_own = |place| {
            with(group, place) == self.failures(group)
                && (with(other, place) as f64) < HARDLY_EVER * self.failures(other) as f64
        };
        self.failures(group) >= 2 * PLENTY && self.tallies[group[0]].bucket.places.iter().any(is_its_own)
    }

    fn by_play(&self, group: &[usize]) -> Vec<Group> {
        let mut by_play = BTreeMap::<Option<Clue>, Group>::new();
        group.iter().for_each(|&at| by_play.entry(self.culprit(at, group)).or_default().push(at));
        let many = if *self.class(group) == Class::Parted { MANY_IN_A_PLACE } else { MANY_BEHIND_A_CHECK };
        if by_play.values().filter(|own| self.failures(own) > 0).count() < many {
            return by_play.into_values().collect();
        }
        let occurrences = |clue: &Option<Clue>| clue.map_or(0, |clue| self.totals.of(clue)) as f64 + 1.0;
        let (all_failures, all) = (self.failures(group), by_play.keys().map(occurrences).sum::<f64>());
        let stands_out = |(clue, own): &(Option<Clue>, Group)| {
            let (failures, occurrences) = (self.failures(own), occurrences(clue));
            let of_the_others = (all_failures - failures) as f64 / (all - occurrences);
            failures >= FEWEST_THAT_STAND_OUT
                && failures as f64 / (occurrences + DOUBT as f64) >= STRONG.max(FAR_MORE * of_the_others)
        };
        let (apart, many): (Vec<_>, Vec<_>) = by_play.into_iter().partition(stands_out);
        let many: Group = many.into_iter().flat_map(|(_, own)| own).collect();
        apart.into_iter().map(|(_, own)| own).chain(Some(many).filter(|many| !many.is_empty())).collect()
    }

    fn by_move(&self, group: Group) -> Vec<Group> {
        let mut by_move = BTreeMap::<Option<Clue>, Group>::new();
        group.iter().for_each(|&at| by_move.entry(self.tallies[at].bucket.exactly).or_default().push(at));
        let mostly_fails = |(exactly, own): (&Option<Clue>, &Group)| {
            exactly.is_some_and(|it| self.suspicion(own, it) >= TELLING_ENOUGH)
        };
        if by_move.len() == 2 && by_move.iter().all(mostly_fails) {
            by_move.into_values().collect()
        } else {
            vec![group]
        }
    }

    /// The goal or recent play of one bucket that most often fails in its `group`, or else its last play.
    fn culprit(&self, at: usize, group: &[usize]) -> Option<Clue> {
        let Tally { bucket, clues, .. } = &self.tallies[at];
        let plays = clues
            .keys()
            .copied()
            .filter(|&clue| matches!(clue, Clue::Play(_)) && self.is_typical(&[at], clue));
        let suspects = bucket.goals.iter().map(|&goal| Clue::Goal(goal)).chain(plays);
        let strong =
            suspects.map(|clue| (self.suspicion(group, clue), clue)).filter(|(rate, _)| *rate >= STRONG);
        let best = strong.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        best.map(|(_, clue)| clue).or(bucket.play)
    }

    /// Whether most failures of `b` are at plays that `a` fails at too, of those below this `share` of all plays.
    fn share_plays(&self, a: &[usize], b: &[usize], share: f64) -> bool {
        let plays = self.plays(a);
        let is_shared = |play: Clue| plays.contains(&play) && self.totals.share_of_the_plays(play) < share;
        let shared = b.iter().map(|&at| &self.tallies[at]).filter(|it| it.bucket.play.is_some_and(is_shared));
        2 * shared.map(|it| it.count).sum::<u64>() >= self.failures(b).max(1)
    }

    fn share_a_clue(&self, a: &[usize], b: &[usize], overlap: bool) -> bool {
        let of_its_plays = |group| match self.plays(group).into_iter().map(|play| self.totals.of(play)).sum()
        {
            0u64 => 0.0,
            occurrences => self.failures(group) as f64 / (occurrences + DOUBT) as f64,
        };
        let look_the_same = self.buckets(a).any(|ours| {
            self.buckets(b).any(|it| it.places.is_subset(&ours.places) || ours.places.is_subset(&it.places))
        });
        let least = if overlap { TELLING } else { TELLING_ANYWHERE };
        let bar = match of_its_plays(a).max(of_its_plays(b)) {
            // Plays that mostly fail need no other explanation.
            TELLING_ENOUGH.. => f64::INFINITY,
            // Plays that hardly ever fail are bystanders, and a weak clue says more.
            of_the_plays if look_the_same && FAR_MORE * of_the_plays < least => {
                (FAR_MORE * of_the_plays).max(TELLING_IN_THE_SAME_PLACES)
            }
            of_the_plays => (MORE_TELLING * of_the_plays).clamp(least, TELLING_ENOUGH),
        };
        let (both, own) = ([a, b].concat(), &self.plays(a) & &self.plays(b));
        // In different places, a common fault would make anything that goes with it look telling.
        let can_tell = |clue: Clue| match clue {
            Clue::Change(_) => overlap,
            Clue::Play(_) => overlap || self.totals.share_of_the_plays(clue) < RARE,
            Clue::Move(_) => false,
            Clue::Goal(_) => true,
        };
        let clues = b.iter().flat_map(|&at| self.tallies[at].clues.keys().copied());
        let mut shared =
            clues.filter(|&clue| can_tell(clue) && self.is_typical(b, clue) && self.is_typical(a, clue));
        shared.any(|clue| {
            self.suspicion(&both, clue)
                > match clue {
                    _ if own.contains(&clue) => least,
                    Clue::Goal(_) if *self.class(a) != Class::Parted => least,
                    Clue::Goal(_) if overlap => bar.min(STRONG),
                    _ => bar,
                }
        })
    }

    /// Each group joins the first larger one that it `belongs` with. It cannot tie two of those together.
    fn join(&self, mut groups: Vec<Group>, belongs: impl Fn(&Group, &Group) -> bool) -> Vec<Group> {
        groups.sort_by_key(|group| Reverse(self.failures(group)));
        let mut joined = Vec::<Group>::new();
        for group in groups {
            match joined.iter_mut().find(|larger| belongs(larger, &group)) {
                Some(larger) => larger.extend(group),
                None => joined.push(group),
            }
        }
        joined
    }

    /// The share of a clue's occurrences that ended in one of these failures.
    fn suspicion(&self, group: &[usize], clue: Clue) -> f64 {
        self.with(group, clue) as f64 / (self.totals.of(clue) + DOUBT) as f64
    }

    fn is_typical(&self, group: &[usize], clue: Clue) -> bool {
        self.with(group, clue) as f64 >= TYPICAL * self.failures(group) as f64
    }

    fn with(&self, group: &[usize], clue: Clue) -> u64 {
        group.iter().filter_map(|&at| self.tallies[at].clues.get(&clue)).sum()
    }

    pub(super) fn failures(&self, group: &[usize]) -> u64 {
        group.iter().map(|&at| self.tallies[at].count).sum()
    }

    fn buckets(&self, group: &[usize]) -> impl Iterator<Item = &Bucket> {
        group.iter().map(|&at| &self.tallies[at].bucket)
    }

    fn class(&self, group: &[usize]) -> &Class {
        &self.tallies[group[0]].bucket.class
    }

    fn plays(&self, group: &[usize]) -> BTreeSet<Clue> {
        self.buckets(group).filter_map(|bucket| bucket.play).collect()
    }

    fn overlap(&self, a: &[usize], b: &[usize]) -> bool {
        // A copy takes several plays, so it may meet two faults at once. Only the plainest bucket of each group counts.
        let is_of_a_copy = matches!(self.class(a), Class::Named(kind, _) if kind == Kind::Copy.0);
        let (a, b) = if is_of_a_copy { (&a[..1], &b[..1]) } else { (a, b) };
        self.buckets(a).any(|ours| self.buckets(b).any(|theirs| ours.overlaps(theirs)))
    }
}
