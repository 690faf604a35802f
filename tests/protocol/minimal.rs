//! A stranger's Domination engine. The mock also dies of any request that the protocol does not allow.

use serde_json::{Value, json};

use crate::mock::mock;
use crate::support::{Sandbox, in_workspace, misplay, quoted, served};

#[track_caller]
fn passes(subject: &str) -> Value {
    let report = misplay(&format!("check --seed 1 --cases 200 --json {subject}")).exits(0).json();
    assert!(report["plays"].as_u64() > Some(500), "{report}");
    report
}

#[track_caller]
fn passes_with(quirks: &str) -> Value {
    passes(&format!("--engine {}", mock(quirks)))
}

/// But for the two cases with a detour, which the mock does not take.
#[track_caller]
fn replays_the_corpus(quirks: &str) {
    let replay = format!("replay {} --json --engine {}", quoted(in_workspace("corpus")), mock(quirks));
    let report = misplay(&replay).exits(2).json();
    assert_eq!((&report["failures"], report["untested"].as_array().unwrap().len()), (&json!([]), 2));
}

fn the_bare_minimum_raises_no_alarm() {
    let report = passes_with("");
    assert_eq!((&report["skipped"], &report["never_compared"]), (&json!(0), &json!([])));
    assert!(report["refused"].as_u64() > Some(100));
    replays_the_corpus("");
}

fn keys_that_are_always_left_out_are_listed() {
    let left_out = ["asking", "players.N.aside", "players.N.reactions", "players.N.score", "trash"];
    assert_eq!(passes_with("partial")["never_compared"], json!(left_out));
}

fn keys_may_be_left_out_in_the_middle_of_a_choice() {
    assert_eq!(passes_with("in-flux")["never_compared"], json!([]));
}

fn unordered_lists_unknown_keys_and_crlf_do_not_matter() {
    passes_with("backwards extra-keys crlf");
}

fn an_engine_that_trusts_its_caller_is_sent_legal_plays_only() {
    passes_with("trusting");
    passes(&format!("--model {} --engine {}", served("--reference"), mock("trusting")));
    replays_the_corpus("trusting");
}

fn setups_and_plays_keep_to_what_it_supports() {
    assert_eq!(passes_with("limited")["skipped"], 0);
    let report = passes(&format!("--model {} --engine {}", served("--reference"), mock("limited")));
    assert_eq!(report["skipped"], 0);
}

fn unsupported_setups_are_skipped_and_counted() {
    let skipped = passes_with("picky")["skipped"].as_u64().unwrap();
    assert!((1..200).contains(&skipped), "{skipped}");
}

fn plays_may_be_listed_and_spelt_in_another_order() {
    passes_with("lists");
    passes(&format!("--model {} --engine {}", served("--reference"), mock("lists")));
    passes(&format!("--model {}", mock("lists")));
    passes(&format!("--no-model --engine {}", mock("lists")));
}

fn plays_of_a_file_are_sent_in_canonical_spelling() {
    let sandbox = Sandbox::new();
    let setup = "[SETUP]\nPlayers = [{ Hand = ['secret  chamber', 'COPPER', 'estate'] }]";
    let steps = "step = [{ play = ' 0  PLAY secret chamber' }, { play = '0 Pick copper,ESTATE' }]";
    sandbox.write("case.toml", format!("format = 1\ngame = 'domination'\n{steps}\n{setup}"));
    sandbox.run(&format!("replay case.toml --engine {}", mock(""))).exits(0);
}

fn a_fault_is_caught_and_shrunk_whatever_the_quirks() {
    for quirks in ["", "partial backwards", "in-flux trusting", "limited"] {
        let (sandbox, faulty) = (Sandbox::new(), mock(&format!("{quirks} fault=remodel-wrong-cost")));
        let check = format!("check --seed 1 --cards Remodel,Smithy --json --engine {faulty}");
        let report = sandbox.run(&check).exits(1).json();
        assert!(report["failures"][0]["plays"].as_array().unwrap().len() <= 4, "{quirks}: {report}");
        sandbox.run(&format!("replay misplay-failures --engine {faulty}")).exits(1);
        sandbox.run(&format!("replay misplay-failures --engine {}", mock(quirks))).exits(0);
    }
}

fn a_run_that_compared_nothing_fails() {
    let case = quoted(in_workspace("corpus/moat-blocks-witch.toml"));
    for command in ["check --seed 1 --cases 10", &format!("replay {case}"), &format!("shrink {case}")] {
        misplay(&format!("{command} --engine {}", mock("blind"))).complains("nothing was compared");
    }
}

crate::tests![
    the_bare_minimum_raises_no_alarm,
    keys_that_are_always_left_out_are_listed,
    keys_may_be_left_out_in_the_middle_of_a_choice,
    unordered_lists_unknown_keys_and_crlf_do_not_matter,
    an_engine_that_trusts_its_caller_is_sent_legal_plays_only,
    setups_and_plays_keep_to_what_it_supports,
    unsupported_setups_are_skipped_and_counted,
    plays_may_be_listed_and_spelt_in_another_order,
    plays_of_a_file_are_sent_in_canonical_spelling,
    a_fault_is_caught_and_shrunk_whatever_the_quirks,
    a_run_that_compared_nothing_fails,
];
