//! libFuzzer's target for one fault, `$FAULT`. At a failure it prints the seconds since its first input, and ends.
#![no_main]

use std::sync::LazyLock;
use std::time::Instant;

use misplay_bench_subjects::{Aid, Subject, Unaided, Walk, all};

static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(all);
static GAME: LazyLock<Unaided<'static>> = LazyLock::new(|| {
    let wanted = std::env::var("FAULT").expect("FAULT names a fault");
    let mut faults = SUBJECTS.iter().flat_map(|it| it.faults.iter().map(move |(fault, _)| (it, *fault)));
    let (subject, fault) = faults.find(|(_, fault)| *fault == wanted).expect("FAULT names a fault");
    Unaided { subject, faults: vec![fault], aid: Aid::Nothing }
});
static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&GAME), |bytes: &[u8]| {
    if !bytes.is_empty() {
        let started = *STARTED;
        if Walk::new(&GAME).through(bytes, true).is_err() {
            println!("{}", started.elapsed().as_secs_f64());
            std::process::exit(0);
        }
    }
});
