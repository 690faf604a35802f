//! `misplay engine` at the other end, in each use.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Run, Sandbox, in_workspace, misplay, quoted, served};

fn uses(fault: &str) -> [String; 4] {
    let (engine, model) = (served(fault), served("--reference"));
    [
        format!("--engine {engine}"),
        format!("--model {model} {fault}"),
        format!("--model {model} --engine {engine}"),
        format!("--no-model --engine {engine}"),
    ]
}

fn a_sound_engine_passes_in_every_use() {
    for subject in uses("") {
        let report = misplay(&format!("check --seed 1 --cases 100 --json {subject}")).exits(0).json();
        assert_eq!((&report["cases"], &report["skipped"]), (&json!(100), &json!(0)), "{subject}");
        assert!(report["plays"].as_u64() > Some(1000) && report["refused"].as_u64() > Some(10), "{report}");
        assert_eq!(report["never_compared"], json!([]));
    }
}

fn the_corpus_replays_in_every_use() {
    for subject in uses("") {
        // Only the model says what a seat may know, so the case of a leak is unproven without it.
        let status = if subject.starts_with("--no-model") { 2 } else { 0 };
        let run =
            misplay(&format!("replay {} --json {subject}", quoted(in_workspace("corpus")))).exits(status);
        assert_eq!(run.json()["failures"], json!([]));
        assert!(run.json()["cases"].as_u64() > Some(50) && run.json()["skipped"] == 0, "{run}");
    }
}

fn a_fault_is_found_and_its_replay_command_works_in_every_use() {
    for (faulty, sound) in uses("--fault refusal-changes-state").iter().zip(uses("")) {
        let sandbox = Sandbox::new();
        let run = sandbox.run(&format!("check --seed 1 {faulty}")).exits(1).prints("refusal-changed-state");
        let command = run.stdout.lines().find_map(|line| line.split_once("replay | misplay ")).unwrap().1;
        let replayed = sandbox.run(&format!("{command} --json")).exits(1).json();
        assert!(replayed["failures"][0]["plays"].as_array().unwrap().len() <= 3, "{replayed}");
        sandbox.run(&format!("replay misplay-failures {sound}")).exits(0);
    }
}

fn the_server_takes_detours_and_shows_each_seat() {
    for fault in ["attacker-sees-pick", "load-rewinds-chance", "copy-shares-supply"] {
        let case = quoted(in_workspace(&format!("corpus/faults/{fault}.toml")));
        misplay(&format!("replay {case} --engine {}", served(&format!("--fault {fault}")))).exits(1);
    }
}

fn a_case_shrinks_in_every_use() {
    let turns = ["0 end", "0 end", "1 end", "1 buy Copper", "1 end", "0 end", "0 buy Province"];
    let steps: String = turns.iter().map(|play| format!("[[step]]\nplay = '{play}'\n")).collect();
    for subject in uses("--fault refusal-changes-state") {
        let sandbox = Sandbox::new();
        sandbox.write(
            "long.toml",
            format!("format = 1\ngame = 'domination'\nsetup.players = 2\n{steps}illegal = true"),
        );
        let report = sandbox.run(&format!("shrink long.toml --json {subject}")).exits(1).json();
        assert_eq!(report["failures"][0]["plays"].as_array().unwrap().len(), 2, "{subject}\n{report}");
    }
}

fn the_result_does_not_depend_on_the_number_of_processes() {
    let engine = served("--fault gain-ignores-limit");
    let [one, three] = [1, 3].map(|jobs| {
        let report =
            misplay(&format!("check --seed 3 --jobs {jobs} --json --engine {engine}")).exits(1).json();
        [report["plays"].clone(), report["failures"].clone()]
    });
    assert_eq!(one, three);
}

fn the_options_of_the_generator_hold_with_an_outside_model() {
    let options = "--seed 1 --cases 20 --players 2 --cards Smithy --start opening --json";
    let report = misplay(&format!("check {options} --model {}", served("--reference"))).exits(0).json();
    assert_eq!(report["skipped"], 0);
}

fn the_server_answers_each_request_and_survives_bad_ones() {
    let requests = [
        r#"{"op":"hello","protocol":1,"mood":"good"}"#,
        r#"{"op":"play","play":"0 end"}"#,
        "not JSON",
        r#"{"op":"start","setup":{"players":9}}"#,
        r#"{"op":"start","setup":{"players":2}}"#,
        r#"{"op":"play","play":"1 end"}"#,
        r#"{"op":"play","play":"0 end"}"#,
        r#"{"op":"generate","seed":7}"#,
    ];
    let sandbox = Sandbox::new();
    let mut server = sandbox.command("engine").stdin(Stdio::piped()).spawn().unwrap();
    server.stdin.take().unwrap().write_all(requests.join("\r\n").as_bytes()).unwrap();
    let run = Run::from(server.wait_with_output().unwrap()).exits(0);
    let replies: Vec<Value> = run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let [hello, early, garbled, crowded, started, refused, played, generated] = &replies[..] else {
        panic!("{run}")
    };
    assert_eq!((&hello["protocol"], &hello["game"]), (&json!(1), &json!("domination")));
    assert!(early["crash"].is_string() && garbled["crash"].is_string() && crowded["unsupported"].is_string());
    assert_eq!(started["plays"], json!(["0 end"]));
    assert!(refused["refused"].is_string() && refused["view"] == started["view"]);
    assert_eq!(played["view"]["phase"], "buy");
    assert!(generated["setup"].get("players").is_some());
}

crate::tests![
    a_sound_engine_passes_in_every_use,
    the_corpus_replays_in_every_use,
    a_fault_is_found_and_its_replay_command_works_in_every_use,
    the_server_takes_detours_and_shows_each_seat,
    a_case_shrinks_in_every_use,
    the_result_does_not_depend_on_the_number_of_processes,
    the_options_of_the_generator_hold_with_an_outside_model,
    the_server_answers_each_request_and_survives_bad_ones,
];
