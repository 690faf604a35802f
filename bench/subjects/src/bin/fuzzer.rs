//! libFuzzer's target for one fault, `$FAULT`. At a failure it says so, and ends.
#![no_main]

use std::sync::LazyLock;

use misplay_bench_subjects::{Aid, Subject, Unaided, Walk, raced};

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(raced);
static GAME: LazyLock<Unaided<'static>> = LazyLock::new(|| {
    let fault = std::env::var("FAULT").unwrap_or_default();
    Unaided::with_the_fault(&SUBJECTS, &fault, Aid::Nothing).expect("FAULT names a fault")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if Walk::new(&GAME).through(bytes, true).is_err() {
        eprintln!("found");
        std::process::exit(0);
    }
});
