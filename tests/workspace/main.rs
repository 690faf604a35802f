//! Tests across crates.

mod bad_input;
mod check;
mod corpus_commands;
mod lab;
mod replay;
mod reports;
mod serve;
mod support;
