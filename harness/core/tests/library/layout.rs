//! The shape of the library's own source.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const ROOMS: [&str; 18] = [
    "text",
    "shell",
    "error",
    "random",
    "json",
    "game",
    "failure",
    "connect",
    "lockstep",
    "player",
    "follow_up",
    "case",
    "shrink",
    "matters",
    "triage",
    "search",
    "drivers",
    "protocol",
];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The code of a file, without its comments.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .map(|line| line.to_owned() + "\n")
        .collect()
}

fn name_at_the_start(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

#[test]
fn each_room_uses_only_those_below_it() {
    let files = walkdir::WalkDir::new(source()).into_iter().map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.is_file() && !file.ends_with("lib.rs")) {
        let within = file.strip_prefix(source()).unwrap();
        let level = |name: &str| ROOMS.iter().position(|room| *room == name);
        let own = level(name_at_the_start(within.to_str().unwrap()))
            .unwrap_or_else(|| panic!("{within:?} is in no room"));
        let code = code(&file);
        assert!(!code.contains("super::super"), "{within:?} hides where it imports from");
        for used in code.split("crate::").skip(1).map(name_at_the_start) {
            // A name from the top of the crate is in no room, and would hide which one it comes from.
            assert!(level(used).is_some_and(|level| level <= own), "{within:?} uses `crate::{used}`");
        }
    }
}

/// The methods of the trait or `impl` block that starts with `header`.
fn methods(file: &str, header: &str) -> Vec<String> {
    let code = code(&source().join(file));
    let block = code.split_once(header).unwrap().1.split_once("\n}").unwrap().0;
    let mut names: Vec<_> =
        block.split("\n    fn ").skip(1).map(|rest| name_at_the_start(rest).to_owned()).collect();
    names.sort();
    names
}

/// A provided method that a wrapper leaves out compiles, and silently takes its default.
#[test]
fn the_protocols_wrappers_forward_every_method() {
    let game = methods("game/mod.rs", "pub trait Game");
    assert!(game.contains(&"describe".into()));
    assert_eq!(methods("protocol/client/outside.rs", "Game for Outside<G>"), game);
    assert_eq!(
        methods("protocol/client/side.rs", "for OutsideSide<R>"),
        methods("game/rules.rs", "pub trait Rules")
    );
}

#[test]
fn no_feature_is_switched_on_that_would_change_a_users_engine() {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
    let tree = std::process::Command::new(env!("CARGO"))
        .args([
            "tree",
            "--offline",
            "--all-features",
            "--edges=features,no-dev",
            "--prefix=none",
            "--manifest-path",
        ])
        .arg(manifest)
        .args(["-p", "misplay"])
        .output()
        .unwrap();
    let features = String::from_utf8(tree.stdout).unwrap();
    assert!(
        features.contains("serde_json feature \"raw_value\""),
        "{}",
        String::from_utf8_lossy(&tree.stderr)
    );
    for feature in ["preserve_order", "arbitrary_precision", "float_roundtrip", "unbounded_depth"] {
        assert!(!features.contains(feature), "{feature} is on");
    }
}
