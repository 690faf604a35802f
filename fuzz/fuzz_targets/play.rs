//! Any text parses to a play or an error. A play prints as text that parses back equal.
#![no_main]

use misplay_domination::Play;
use misplay_fuzz::in_proportion;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(play) = in_proportion(&*String::from_utf8_lossy(bytes), str::parse::<Play>) {
        assert_eq!(play.to_string().parse(), Ok(play));
    }
});
