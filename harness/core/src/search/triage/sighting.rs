//! What a failure looks like, reduced to the parts that can tell one fault from another.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::goals::Mark;
use crate::{Failure, Kind, Step, text};

/// How many legal plays before a failure may have had a part in it.
const RECENT_PLAYS: usize = 8;

/// Something that happened: a goal was met, or a play was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Clue {
    Goal(u64),
    /// A play without its numbers, so that the seat does not matter.
    Play(u64),
}

impl Clue {
    pub(crate) fn of_play(play: &impl ToString) -> Self {
        let mut hasher = FxHasher::default();
        let play = play.to_string();
        text::words(&play).filter(|word| !text::is_number(word)).for_each(|word| word.hash(&mut hasher));
        Self::Play(hasher.finish())
    }

    /// Harmless occurrences that it is credited with, so that a few failures are not yet proof. There are far
    /// more different plays than goals, so some play will always look guilty by chance.
    pub(super) fn benefit_of_the_doubt(self) -> u64 {
        if matches!(self, Self::Goal(_)) { 8 } else { 24 }
    }
}

/// Failures of different classes are never the same fault.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    /// The sides have gone separate ways. Whether that shows first in a view, in a list of plays or in a
    /// refusal depends on the position, so only the clues can tell such faults apart.
    Parted,
    /// The failure names its own cause: an invariant, the place of a panic, a rule that went unchecked.
    Named(Kind, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sighting {
    pub(crate) class: Class,
    /// Where the sides differ.
    pub(crate) places: BTreeSet<String>,
    /// What happened shortly before.
    pub(crate) clues: BTreeSet<Clue>,
}

impl Sighting {
    pub(crate) fn new<P: ToString>(failure: &Failure, steps: &[Step<P>], marks: &[Mark]) -> Self {
        let places = match failure.kind {
            // A table that is laid out wrongly is one fault, however many of its entries are off.
            Kind::ViewsDiffer if steps.is_empty() => {
                failure.places().iter().filter_map(|place| place.split('.').next()).map(Into::into).collect()
            }
            Kind::ViewsDiffer => failure.places(),
            Kind::PlaysDiffer | Kind::RefusedLegal => {
                [format!("({} {})", failure.kind, failure.cause)].into()
            }
            kind => {
                let class = Class::Named(kind, failure.cause.clone());
                return Self { class, places: BTreeSet::new(), clues: BTreeSet::new() };
            }
        };
        let legal = steps.iter().enumerate().rev().filter(|(_, step)| !step.illegal);
        let recent: Vec<_> = legal.take(RECENT_PLAYS).collect();
        let first = recent.last().map_or(0, |(at, _)| *at);
        let goals = marks.iter().filter(|mark| mark.step >= first).map(|mark| Clue::Goal(mark.goal));
        let plays = recent.iter().map(|(_, step)| Clue::of_play(&step.play));
        Self { class: Class::Parted, places, clues: goals.chain(plays).collect() }
    }

    /// Where goals tell what happened, the words of the plays are mostly accidents, such as which card was picked.
    pub(super) fn is_telling(&self, clue: &Clue) -> bool {
        matches!(clue, Clue::Goal(_)) || !matches!(self.clues.first(), Some(Clue::Goal(_)))
    }

    /// Orders shrunk failures by how well they account for `unshrunk`.
    pub(super) fn nearness(&self, unshrunk: &Self) -> impl Ord + use<> {
        let shared = self.clues.intersection(&unshrunk.clues).count() as i64;
        let missing = self.clues.len() as i64 - shared;
        (self.explains(unshrunk), shared - missing, self.places.intersection(&unshrunk.places).count())
    }

    /// Whether `unshrunk` has all that this shrunk failure needs, and so is likely to shrink to it.
    pub(crate) fn explains(&self, unshrunk: &Self) -> bool {
        let mut needed = self.clues.iter().filter(|clue| self.is_telling(clue));
        self.class == unshrunk.class
            && self.places.is_subset(&unshrunk.places)
            && needed.all(|clue| unshrunk.clues.contains(clue))
    }
}
