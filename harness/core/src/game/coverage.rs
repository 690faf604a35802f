//! What the other rooms ask of programs that report the lines that they run.

use std::path::PathBuf;

use super::hosting::within;
use crate::random::hash;

/// A line that a program ran, or one of its branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) is_the_models: bool,
    /// A hash of the file's name within what is covered, so that it is the same in every run and checkout.
    pub(crate) file: u64,
    pub(crate) line: u32,
    /// 0 for the line itself.
    pub(crate) branch: u32,
}

impl Point {
    pub(crate) fn id(self) -> u64 {
        hash(self)
    }
}

/// "This thread's games" are those that `work` starts.
pub(crate) trait Cover: Sync {
    /// Has one process of each program answer all of this thread's requests, and no other's.
    fn pinned(&self, work: &mut dyn FnMut());

    /// Has this thread's games asked what they ran after each reply, which is slow.
    fn traced(&self, work: &mut dyn FnMut());

    /// Within either of those: what has run since it began, or since this was last called. Sorted, and each once.
    fn take(&self) -> Vec<Point>;

    /// How many plays take as long as one [`take`](Cover::take), by the programs' own word.
    fn cost(&self) -> u64;

    fn path_of(&self, file: u64) -> PathBuf;
}

impl dyn Cover + '_ {
    pub(crate) fn while_pinned<T>(&self, work: impl FnOnce() -> T) -> T {
        within(Some(self), |cover, work| cover.pinned(work), work)
    }

    pub(crate) fn while_traced<T>(&self, work: impl FnOnce() -> T) -> T {
        within(Some(self), |cover, work| cover.traced(work), work)
    }
}
