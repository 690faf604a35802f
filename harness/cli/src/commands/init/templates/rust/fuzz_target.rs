//! In misplay-adapter/, this runs it:
//! cargo fuzz run --sanitizer none --no-trace-compares lockstep -- -len_control=0 -entropic=0 -use_counters=0

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| misplay::fuzz(&misplay_adapter::MyGame, bytes));
