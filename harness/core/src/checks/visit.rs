//! What a check is given for one case of a search, and what it remembers from one round to the next.

use std::any::Any;

use crate::executor::{Executor, Trace};
use crate::random::Dice;
use crate::search::Report;

/// In a search that learns its game, so many cases are all followed up, and then one in so many.
const FIRST_CASES: u64 = 200;
const CASES_TO_A_FOLLOW_UP: u64 = 4;
/// A guided search reads no view, so beside its cases a follow-up costs much more.
const GUIDED_CASES_TO_A_FOLLOW_UP: u64 = 64;

pub(crate) struct Visit<'v, 'g> {
    pub(crate) executor: &'v mut Executor<'g>,
    pub(crate) trace: &'v Trace,
    pub(crate) provenance: Provenance,
    pub(crate) turn: Turn,
    pub(crate) dice: Dice,
    pub(crate) memories: &'v Memories,
    pub(crate) lessons: &'v mut Vec<Teaching>,
}

/// Where a case's setup comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Provenance {
    /// The generator, with no steering.
    Drawn,
    /// The generator, as the best of several.
    Chosen,
    /// An earlier case.
    Revisited,
}

/// Where a case stands in its search.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) number: u64,
    pub(crate) is_guided: bool,
    /// Whether the game has no model.
    pub(crate) is_alone: bool,
}

/// One value of each type that a check has asked for.
#[derive(Default)]
pub(crate) struct Memories(Vec<Box<dyn Any + Send + Sync>>);

/// It is applied between two rounds, in the order of the cases, so that a run is the same on any number of threads.
pub(crate) type Teaching = Box<dyn FnOnce(&mut Memories, &mut Report) + Send>;

impl Turn {
    /// Whether the case gets follow-ups.
    pub(crate) fn is_due(self) -> bool {
        self.is_one_in(1)
    }

    /// The same for a check that a guided search runs only once in so many `times`.
    pub(crate) fn is_one_in(self, times: u64) -> bool {
        let cases = times * GUIDED_CASES_TO_A_FOLLOW_UP;
        match self.is_guided {
            // Late in each stretch, so that a plain fault is met first.
            true => self.number % cases == cases - 13,
            false => self.number < FIRST_CASES || self.number % CASES_TO_A_FOLLOW_UP == 3,
        }
    }
}

impl<'v> Visit<'v, '_> {
    /// As of the end of the last round.
    pub(crate) fn memory<T: Any>(&self) -> Option<&'v T> {
        self.memories.get()
    }

    pub(crate) fn teach<T: Any + Default + Send + Sync>(
        &mut self,
        lesson: impl FnOnce(&mut T, &mut Report) + Send + 'static,
    ) {
        self.lessons.push(Box::new(|memories, report| lesson(memories.get_mut(), report)));
    }
}

impl Memories {
    pub(crate) fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|memory| memory.downcast_ref())
    }

    pub(crate) fn get_mut<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(T::default()));
        }
        self.0.iter_mut().find_map(|memory| memory.downcast_mut()).expect("it was just added")
    }
}
