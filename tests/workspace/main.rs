//! Tests across crates.

mod support;
