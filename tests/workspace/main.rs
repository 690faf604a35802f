//! Tests across crates.

mod bad_input;
mod check;
mod corpus_commands;
mod explore;
mod lab;
mod lockstep;
mod matters;
mod replay;
mod reports;
mod search;
mod serve;
mod shrinker;
mod stored;
mod support;
