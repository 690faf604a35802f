//! A whole case for one request, and programs that start up side by side.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::mock::mock;
use crate::support::{Run, Sandbox};

fn replies(requests: &[Value]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    let mut server = sandbox.command("engine --reference").stdin(Stdio::piped()).spawn().unwrap();
    let lines: String = requests.iter().map(|request| format!("{request}\n")).collect();
    server.stdin.take().unwrap().write_all(lines.as_bytes()).unwrap();
    let run = Run::from(server.wait_with_output().unwrap()).exits(0);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn a_case_gets_the_replies_that_its_steps_would() {
    let (setup, steps) = (
        json!({"players": 2}),
        [json!({"op": "play", "play": "1 end", "illegal": true}), json!({"op": "play", "play": "0 end"})],
    );
    let mut one_by_one = replies(&[&[json!({"op": "start", "setup": setup})], &steps[..]].concat());
    one_by_one.push(json!({"end": true}));
    assert_eq!(
        replies(&[json!({"op": "case", "setup": setup, "steps": steps, "interval": 0.5})]),
        one_by_one
    );
}

fn a_case_ends_at_an_answer_that_was_not_expected_or_when_its_room_is_used_up() {
    let case = |play: &str, room: usize| json!({"op": "case", "setup": {"players": 2}, "steps": [{"op": "play", "play": play}], "policy": {"most": 5}, "room": room});
    let lines = |play, room| replies(&[case(play, room)]).len();
    assert_eq!([lines("0 end", 1 << 20), lines("1 end", 1 << 20), lines("0 end", 1)], [8, 3, 3]);
}

fn keys_are_left_out_for_one_case() {
    let setup = json!({"players": 2});
    let lean =
        json!({"op": "case", "setup": setup, "without": ["knows", "position", "illegal", "view", "weather"]});
    let replies = replies(&[lean, json!({"op": "start", "setup": setup})]);
    let has = |at: usize| ["view", "knows", "position", "illegal"].map(|key| replies[at].get(key).is_some());
    assert_eq!([has(0), has(2)], [[true, false, false, false], [true; 4]]);
}

/// Each waits for the other before its handshake: as the run begins, and as the failure is confirmed afresh.
fn model_and_engine_start_up_at_once() {
    let (model, engine) = (mock("nim meets=model,engine"), mock("nim miscounts meets=engine,model"));
    let sandbox = Sandbox::new();
    sandbox.run(&format!("check --seed 1 --jobs 1 --model {model} --engine {engine}")).exits(1);
    assert!(sandbox.read("model").len() > 1, "no fresh process was launched");
}

crate::tests![
    a_case_gets_the_replies_that_its_steps_would,
    a_case_ends_at_an_answer_that_was_not_expected_or_when_its_room_is_used_up,
    keys_are_left_out_for_one_case,
    model_and_engine_start_up_at_once,
];
