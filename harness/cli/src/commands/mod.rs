//! One module for each command.

pub(crate) mod check;
pub(crate) mod corpus;
pub(crate) mod engine;
pub(crate) mod explore;
pub(crate) mod faults;
pub(crate) mod lab;
pub(crate) mod merge;
pub(crate) mod replay;
pub(crate) mod serve;
pub(crate) mod shrink;
