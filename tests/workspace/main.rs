//! Tests across crates.

mod serve;
mod support;
