//! The lines that programs report.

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
