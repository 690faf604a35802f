//! What misplay spares its programs: keys that nobody reads, and waiting for each other to start up.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::mock::mock;
use crate::support::{Run, Sandbox};

/// Each `omit` that a mock has noted, with `null` for a `start` without one.
fn omitted(sandbox: &Sandbox, file: &str) -> Vec<String> {
    Vec::from_iter(BTreeSet::from_iter(sandbox.read(file).lines().map(|line| line.replace('"', ""))))
}

fn a_search_lets_each_side_omit_what_it_does_not_read() {
    let sandbox = Sandbox::new();
    let [model, engine] = ["model", "engine"].map(|who| mock(&format!("nim omits notes={who}")));
    sandbox
        .run(&format!("check --seed 1 --cases 210 --max-plays 2 --model {model} --engine {engine}"))
        .exits(0);
    assert_eq!(omitted(&sandbox, "model"), ["[inspect,knows,shown]", "[inspect,shown]", "null"]);
    assert_eq!(
        omitted(&sandbox, "engine"),
        ["[inspect,illegal,position,weights,knows]", "[inspect,illegal,position,weights]", "null"]
    );
}

fn an_engine_alone_and_a_replay_get_whole_states() {
    let (sandbox, engine) = (Sandbox::new(), mock("nim omits notes=engine"));
    sandbox.run(&format!("check --seed 1 --cases 5 --engine {engine}")).exits(0);
    sandbox.write(
        "case.toml",
        "format = 1\ngame = 'nim'\nsetup.heaps = [5]\nstep = [{ play = 'take 1 from 0' }]",
    );
    sandbox.run(&format!("replay case.toml --model {} --engine {engine}", mock("nim"))).exits(0);
    assert_eq!(omitted(&sandbox, "engine"), ["null"]);
}

fn the_server_omits_keys_for_one_game() {
    let (start, play) =
        (json!({"op": "start", "setup": {"players": 2}}), json!({"op": "play", "play": "0 end"}));
    let mut sparing = start.clone();
    sparing["omit"] = json!(["knows", "position", "illegal", "view", "weather"]);
    let sandbox = Sandbox::new();
    let mut server = sandbox.command("engine --reference").stdin(Stdio::piped()).spawn().unwrap();
    write!(server.stdin.take().unwrap(), "{sparing}\n{play}\n{start}\n").unwrap();
    let run = Run::from(server.wait_with_output().unwrap()).exits(0);
    let has = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        ["view", "knows", "position", "illegal"].map(|key| reply.get(key).is_some())
    };
    let only_the_view = [true, false, false, false];
    assert_eq!(run.stdout.lines().map(has).collect::<Vec<_>>(), [only_the_view, only_the_view, [true; 4]]);
}

/// Each waits for the other before its handshake: as the run begins, and as the failure is confirmed afresh.
fn model_and_engine_start_up_at_once() {
    let (model, engine) = (mock("nim meets=model,engine"), mock("nim miscounts meets=engine,model"));
    let sandbox = Sandbox::new();
    sandbox.run(&format!("check --seed 1 --jobs 1 --model {model} --engine {engine}")).exits(1);
    assert!(sandbox.read("model").len() > 1, "no fresh process was launched");
}

crate::tests![
    a_search_lets_each_side_omit_what_it_does_not_read,
    an_engine_alone_and_a_replay_get_whole_states,
    the_server_omits_keys_for_one_game,
    model_and_engine_start_up_at_once,
];
