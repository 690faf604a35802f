//! **Triage**: which failures are one fault.
//!
//! One fault fails in many ways, and a run may meet it thousands of times. Each failure is counted in a [`Bucket`] as it
//! is met, and [`grouping`] puts the buckets together into faults. Only the shortest case of each fault is shrunk, and
//! [`same`] then joins two that turn out to be one.

mod bucket;
mod buckets;
mod clues;
mod grouping;
mod same;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use self::bucket::Bucket;
pub(crate) use self::buckets::{Buckets, Fault};
pub(crate) use self::clues::{Clue, Occurrences};
pub(crate) use self::same::is_one_fault;
