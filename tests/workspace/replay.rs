//! `misplay replay` and `misplay shrink`.

use misplay::Case;
use misplay_domination::Domination;
use serde_json::json;

use crate::support::{Sandbox, WITCH_AND_CHAMBER, in_workspace, misplay, quoted};

/// Another value of the same kind, for the line `key = value` of an expectation.
fn changed(key: &str, value: &str) -> String {
    let extra = if key.ends_with("winners") { "5" } else { "\"Curse\"" };
    match value {
        "\"buy\"" => "\"action\"".into(),
        "[]" => format!("[{extra}]"),
        _ if value.starts_with('"') => "\"buy\"".into(),
        _ if value.starts_with('[') => format!("[{extra}, {}", &value[1..]),
        _ => (value.parse::<i64>().unwrap() + 1).to_string(),
    }
}

#[test]
fn each_corpus_case_fails_when_any_one_expectation_is_changed() {
    let (game, mut changes) = (Domination::default(), 0);
    for file in misplay::case_files(in_workspace("corpus")).unwrap() {
        // As written by misplay, each expectation has a line to itself.
        let text = Case::load(&game, &file).unwrap().to_toml(&game).unwrap();
        let (lines, mut section): (Vec<_>, _) = (text.lines().collect(), "");
        for (index, &line) in lines.iter().enumerate() {
            section = if line.starts_with('[') { line } else { section };
            let other = match line.split_once(" = ") {
                Some(("illegal", _)) => String::new(),
                Some((key, value)) if section == "[expect]" || key.starts_with("expect.") => {
                    format!("{key} = {}", changed(key, value))
                }
                _ => continue,
            };
            let text = [&lines[..index], &[&other], &lines[index + 1..]].concat().join("\n");
            let replay = Case::parse(&game, &file, &text).unwrap().replay(&game).unwrap();
            assert!(replay.failure.is_some(), "{} passes with `{other}` for `{line}`", file.display());
            changes += 1;
        }
    }
    assert!(changes > 300, "only {changes} expectations were found");
}

#[test]
fn files_and_folders_are_counted() {
    let (corpus, one) = (in_workspace("corpus"), in_workspace("corpus/opening-deal.toml"));
    let report = misplay(&format!("replay {} {} --json", quoted(&corpus), quoted(one))).exits(0).json();
    assert_eq!(report["cases"], misplay::case_files(corpus).unwrap().len() + 1);
    assert_eq!(report["failures"], json!([]));
}

#[test]
fn a_failure_shows_the_position_the_plays_the_path_and_both_values() {
    let sandbox = Sandbox::new();
    let steps = "step = [{ play = '0 end', expect.supply.Gold = 29 }, { play = '0 buy Copper' }]";
    sandbox.write("case.toml", format!("format = 1\ngame = 'domination'\nsetup.players = 2\n{steps}"));
    let expected = "\
error[expectation]: supply.Gold is not what the case expects
 position | players = 2
    plays | 0 end  <- here
  differs | supply.Gold
          |   expected  29
          |   found     30
     file | case.toml, step 1

failed: 1 case replayed, 1 failure
";
    assert_eq!(sandbox.run("replay case.toml").exits(1).stdout.split_once('\n').unwrap().1, expected);
}

#[test]
fn a_refused_play_fails_unless_it_is_marked() {
    let sandbox = Sandbox::new();
    let case = "format = 1\ngame = 'domination'\nsetup.players = 2\n[[step]]\nplay = '1 end'\n";
    sandbox.write("case.toml", case);
    sandbox.run("replay case.toml").exits(1).prints("error[refused-legal]").prints("add `illegal = true`");
    sandbox.write("case.toml", format!("{case}illegal = true"));
    sandbox.run("replay case.toml").exits(0);
}

#[test]
fn one_bad_file_does_not_hide_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/a.toml", "format = ");
    sandbox.write("cases/deeper/b.TOML", WITCH_AND_CHAMBER);
    sandbox.write("cases/._b.toml", [0, 0xFF]);
    let report = sandbox.run("replay cases --fault window-reopens --json").complains("a.toml:1").json();
    assert_eq!(report["cases"], 1);
    assert_eq!(["failures", "errors"].map(|key| report[key].as_array().unwrap().len()), [1, 1]);
}

#[test]
fn a_known_case_passes_and_says_when_it_stops_failing() {
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", format!("known = 'ticket 7'\n{WITCH_AND_CHAMBER}"));
    sandbox.run("replay case.toml --fault window-reopens").exits(0).prints("still fails: ticket 7");
    sandbox.run("replay case.toml").exits(0).prints("no longer fails");
}

#[test]
fn shrinking_saves_a_smaller_case_and_leaves_the_first() {
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", WITCH_AND_CHAMBER);
    let report = sandbox.run("shrink case.toml --fault window-reopens --save small --json").exits(1).json();
    let failure = &report["failures"][0];
    assert!(failure["plays"].as_array().unwrap().len() <= 3, "{report}");
    assert!(!sandbox.read(failure["file"].as_str().unwrap()).contains("Village"));
    assert_eq!(sandbox.read("case.toml"), WITCH_AND_CHAMBER);
    sandbox.run("replay small --fault window-reopens").exits(1);
    sandbox.run("replay small").exits(0);
}

#[test]
fn only_a_failure_in_lockstep_can_be_shrunk() {
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", WITCH_AND_CHAMBER);
    sandbox.run("shrink case.toml").exits(0).prints("nothing to shrink");
    sandbox.write("case.toml", format!("{WITCH_AND_CHAMBER}\n[expect]\ncoins = 5"));
    sandbox.run("shrink case.toml").complains("an expectation cannot be shrunk");
    assert_eq!(sandbox.list("."), ["case.toml"]);
}
