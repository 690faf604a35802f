//! What users stored with each release still opens. The files are in `tests/released`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Sandbox;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released").join(path)
}

/// A copy of one release's folder, since a known case may be signed.
fn copy_of(release: &str) -> Sandbox {
    let (sandbox, folder) = (Sandbox::new(), released(release));
    for file in
        walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file())
    {
        let copy = sandbox.path(file.path().strip_prefix(&folder).unwrap().to_str().unwrap());
        std::fs::create_dir_all(copy.parent().unwrap())
            .and_then(|()| std::fs::copy(file.path(), copy))
            .unwrap();
    }
    sandbox
}

fn count(report: &Value, key: &str) -> usize {
    report[key].as_array().unwrap().len()
}

#[test]
fn cases_pass_and_fail_as_they_did() {
    let first = copy_of("a3b59fd");
    assert_eq!(first.run("replay --json cases/rules").exits(0).json()["cases"], 6);
    assert_eq!(count(&first.run("replay --json cases/failing").exits(1).json(), "failures"), 4);
    assert_eq!(count(&first.run("replay --json known --fault window-reopens").exits(0).json(), "known"), 1);

    let second = copy_of("a5320df");
    for fault in [
        "attacker-sees-pick",
        "copy-shares-supply",
        "gain-ignores-limit",
        "load-rewinds-chance",
        "one-reaction-drops-all",
        "window-reopens",
    ] {
        let replay =
            |words: &str| second.run(&format!("replay --json known/{fault}.toml {words}")).exits(0).json();
        assert_eq!(
            [count(&replay(&format!("--fault {fault}")), "known"), count(&replay(""), "fixed")],
            [1, 1],
            "{fault}"
        );
    }
    // Their game is a program.
    for file in ["deep", "dry", "stale"] {
        let game = misplay::protocol::AnyGame::named("well");
        let case = misplay::Case::load(&game, second.path(&format!("known/{file}.toml"))).unwrap();
        assert!(case.signature().is_some() && case.known.is_some() && !case.steps.is_empty(), "{case:?}");
    }
}

#[test]
fn reports_merge() {
    let first = copy_of("a3b59fd")
        .run("merge --json reports/clean.json reports/failed.json reports/known.json")
        .exits(1)
        .json();
    let second =
        copy_of("a5320df").run("merge --json reports/shard-1.json reports/shard-2.json").exits(1).json();
    assert!(count(&first, "known") > 0 && count(&first, "failures") > 0 && count(&second, "failures") > 0);
}

#[test]
fn bots_keep_their_habits() {
    let sandbox = copy_of("a3b59fd");
    let habits: Value = serde_json::from_str(&sandbox.read("bots/habits.json")).unwrap();
    // Enough games that each habit shows, whichever deals the seed gives.
    let games = (0..40).map(|game| game.to_string()).collect::<Vec<_>>().join(",");
    for (bot, habits) in habits.as_object().unwrap() {
        sandbox
            .run(&format!("lab --bots bots/{bot} --games 40 --save-game {games} --save {bot}.games"))
            .exits(0);
        let files = std::fs::read_dir(sandbox.path(&format!("{bot}.games"))).unwrap();
        let text: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        for (key, is_made) in [("does", true), ("never", false)] {
            for habit in habits[key].as_array().unwrap() {
                assert_eq!(
                    regex_lite::Regex::new(&format!("\"0 {}\"", habit.as_str().unwrap()))
                        .unwrap()
                        .is_match(&text),
                    is_made,
                    "{bot}: {habit}"
                );
            }
        }
    }
}
