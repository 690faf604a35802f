//! The duel of `docs/how-to/rust.md`, in lockstep.
#![no_main]

use duel::{Duel, healing_harms};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| misplay::fuzz(&Duel(healing_harms), bytes));
