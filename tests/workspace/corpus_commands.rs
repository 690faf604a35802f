//! `misplay corpus add` and `misplay corpus minimize`.

use serde_json::json;

use crate::support::{Sandbox, WITCH_AND_CHAMBER};

const IDLE: &str = "format = 1\ngame = 'domination'\nsetup.players = 2\n";

fn generated(title: &str, card: &str, plays: &[&str]) -> String {
    let steps: String = plays.iter().map(|play| format!("[[step]]\nplay = '0 {play}'\n")).collect();
    let setup = format!("setup.players = [{{ hand = ['{card}'] }}]");
    format!("format = 1\ngame = 'domination'\ntitle = '{title}'\ngenerated = true\n{setup}\n{steps}")
}

#[test]
fn a_failing_case_is_added_shrunk_and_only_once() {
    let sandbox = Sandbox::new();
    sandbox.write("found.toml", format!("generated = true\n{WITCH_AND_CHAMBER}"));
    let add = || sandbox.run("corpus add found.toml --fault window-reopens --json").exits(0).json();
    let added = add();
    assert!(!sandbox.read(added["added"][0].as_str().unwrap()).contains("Village"));
    assert_eq!(add(), json!({"added": [], "left_out": ["found.toml"], "warnings": []}));
    sandbox.run("replay corpus --fault window-reopens").exits(1);
    sandbox.run("replay corpus").exits(0);
}

#[test]
fn a_written_scenario_is_added_as_it_is() {
    let sandbox = Sandbox::new();
    let text = format!("# Why this matters.\n{WITCH_AND_CHAMBER}");
    sandbox.write("my-scenario.toml", &text);
    sandbox.run("corpus add my-scenario.toml --fault window-reopens").exits(0);
    sandbox.run("corpus add my-scenario.toml").exits(0).prints("already there");
    assert_eq!(sandbox.list("corpus"), ["my-scenario.toml"]);
    assert_eq!(sandbox.read("corpus/my-scenario.toml"), text);
}

#[test]
fn a_title_makes_a_generated_case_a_written_one() {
    let sandbox = Sandbox::new();
    sandbox.write("long.toml", generated("Found", "Smithy", &["play Smithy", "end"]));
    sandbox.run("corpus add long.toml --title 'Smithy, then nothing'").exits(0);
    assert!(!sandbox.read("corpus/smithy-then-nothing.toml").contains("generated"));
}

#[test]
fn minimize_removes_only_exact_repeats_of_generated_cases() {
    let sandbox = Sandbox::new();
    let long = generated("Found", "Smithy", &["play Smithy", "end"]);
    sandbox.write("corpus/known.toml", format!("known = true\n{long}"));
    sandbox.write("corpus/long.toml", &long);
    sandbox.write("corpus/long-2.toml", &long);
    sandbox.write("corpus/with-a-remark.toml", format!("# Why this matters.\n{long}"));
    sandbox.write("corpus/only-village.toml", generated("Found", "Village", &["play Village", "end"]));
    sandbox.write("corpus/short.toml", generated("Found", "Smithy", &["play Smithy"]));
    sandbox.write("corpus/written.toml", IDLE);
    sandbox.write("corpus/written-twice.toml", IDLE);
    let mut files = sandbox.list("corpus");
    sandbox.run("corpus minimize --dry-run").exits(0).prints("would remove");
    assert_eq!(sandbox.list("corpus"), files);
    sandbox.run("corpus minimize").exits(0);
    files.retain(|name| name != "long-2.toml");
    assert_eq!(sandbox.list("corpus"), files);
}

#[test]
fn nothing_changes_while_a_file_cannot_be_read() {
    let sandbox = Sandbox::new();
    for name in ["a", "b"] {
        sandbox.write(&format!("cases/{name}.toml"), generated("Found", "Smithy", &["play Smithy"]));
    }
    sandbox.write("cases/c.toml", format!("{IDLE}expect.cions = 0"));
    sandbox.run("corpus minimize cases").complains("c.toml");
    sandbox.run("corpus add cases").complains("c.toml");
    assert_eq!((sandbox.list("cases").len(), sandbox.list("corpus").len()), (3, 0));
}
