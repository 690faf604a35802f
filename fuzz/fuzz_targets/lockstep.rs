//! The bytes drive Domination's generator, and the case is played in lockstep.
#![no_main]

use std::sync::LazyLock;

use misplay_domination::Domination;

static GAME: LazyLock<Domination> = LazyLock::new(misplay_fuzz::game_from_environment);

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&GAME), |bytes: &[u8]| misplay::fuzz(&*GAME, bytes));
