//! The shape of the library's own source.

use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The code of a file, without its comments.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let without_tests = text.split("#[cfg(test)]\nmod tests").next().unwrap();
    without_tests
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .map(|line| line.to_owned() + "\n")
        .collect()
}

/// The files whose code has any of these texts, in order.
fn files_with(texts: &[&str]) -> Vec<String> {
    let files = walkdir::WalkDir::new(source())
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let has_one = |file: &PathBuf| {
        file.is_file() && !file.ends_with("specimen.rs") && texts.iter().any(|text| code(file).contains(text))
    };
    files
        .filter(has_one)
        .map(|file| file.strip_prefix(source()).unwrap().to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn each_check_is_a_folder_and_one_line() {
    let registry = code(&source().join("checks/mod.rs"));
    let checks = files_with(&["impl Check for"]);
    assert!(checks.contains(&"checks/rebuilt/mod.rs".into()));
    for file in checks {
        let folder = file.strip_prefix("checks/").and_then(|it| it.strip_suffix("/mod.rs")).expect(&file);
        assert_eq!(registry.matches(&format!("&{folder}::")).count(), 1, "{folder}");
    }
    assert_eq!(files_with(&["Rebuilt", "rebuilt::"]), ["checks/mod.rs", "checks/rebuilt/mod.rs"]);
}

/// Each of these serves code that can be passed nothing: a signal handler, a panic hook, and the user's own model.
#[test]
fn no_option_travels_in_a_thread_local() {
    assert_eq!(files_with(&["thread_local!"]), ["drivers/abort.rs", "failure/guard.rs", "game/follow.rs"]);
}

/// What knows a game's types is compiled again in every user's test.
#[test]
fn the_search_and_the_checks_know_no_games_types() {
    for file in files_with(&["G: Game", "impl Game", "G::Model", "G::Engine"]) {
        assert!(["game/", "drivers/", "protocol/"].iter().any(|folder| file.starts_with(folder)), "{file}");
    }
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
