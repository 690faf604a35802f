//! The code in `docs/rust.md` is the code that is compiled and tested.

use std::fs;

const SOURCES: [&str; 9] = [
    "cases/hexed-rally.toml",
    "examples/serve.rs",
    "src/binding.rs",
    "src/model.rs",
    "src/rule.rs",
    "tests/alone.rs",
    "tests/ladder.rs",
    "tests/lockstep.rs",
    "../../fuzz/fuzz_targets/duel.rs",
];

fn unindented(path: &str) -> String {
    fs::read_to_string(path).unwrap().lines().map(|line| format!("{}\n", line.trim())).collect()
}

#[test]
fn every_listing_is_quoted_from_a_source() {
    let (guide, sources) = (unindented("../../docs/rust.md"), SOURCES.map(unindented));
    let blocks = guide.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let listings: Vec<_> = blocks
        .filter(|(language, text)| *language == "rust" || text.starts_with("format ="))
        .map(|(_, text)| text)
        .collect();
    for listing in &listings {
        assert!(sources.iter().any(|source| source.contains(listing)), "no source has this:\n{listing}");
    }
    for (path, source) in SOURCES.iter().zip(&sources) {
        assert!(listings.iter().any(|listing| source.contains(listing)), "nothing is quoted from {path}");
    }
}
