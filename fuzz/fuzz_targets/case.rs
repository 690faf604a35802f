//! Any text parses to a case or an error. A case prints as text that parses back equal.
#![no_main]

use std::sync::LazyLock;

use misplay::Case;
use misplay_domination::Domination;
use misplay_fuzz::in_proportion;

static GAME: LazyLock<Domination> = LazyLock::new(Domination::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let game = &*GAME;
    let parse = |text: &str| Case::parse(game, "input", text);
    let Ok(case) = in_proportion(&*String::from_utf8_lossy(bytes), parse) else { return };
    let printed = case.to_toml(game).unwrap();
    let again = parse(&printed).unwrap();
    assert_eq!((&again.setup, &again.steps), (&case.setup, &case.steps));
    assert_eq!((&again.title, &again.known, again.generated), (&case.title, &case.known, case.generated));
    // Expectations are private, and show only in the text.
    assert_eq!(again.to_toml(game).unwrap(), printed);
});
