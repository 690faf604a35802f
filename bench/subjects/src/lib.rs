//! The games of the unaided benchmark. libFuzzer needs a program of its own, so they are a crate.

mod domination;
mod subject;
mod walk;

pub use self::subject::{Aid, Subject, Unaided, all, raced};
pub use self::walk::Walk;
