//! Outside engines that crash, hang or get stuck during a run. They are shell scripts, so only Rust is needed.

use serde_json::json;

use crate::support::{Run, Sandbox};

const WITH_A_LAB: &str =
    r#"{"protocol": 1, "game": "race", "lab": {"rule_sets": [{"name": "r"}], "bots": [{"name": "b"}]}}"#;
const WITHOUT_A_LAB: &str = r#"{"protocol": 1, "game": "race", "generate": true, "refuses_illegal": false}"#;
const CRASH: &str = "echo 'the axle broke' >&2; exit 3";
const HANG: &str = "sleep 600";
/// Wherever it is given, the engine is to hang, so a busy machine changes nothing.
const IMPATIENT: &str = "--timeout 0.2";

/// `answers` are the arms of a `case` over each request. `$n` counts the requests since `hello`.
fn lab(sandbox: &Sandbox, hello: &str, answers: &str, options: &str) -> Run {
    let arms = format!("*hello*) n=0; echo '{hello}';;\n{answers}");
    sandbox
        .write("engine.sh", format!("while read -r line; do n=$((n+1)); case $line in\n{arms}\nesac; done"));
    let patient = if options.contains(IMPATIENT) { "" } else { "--timeout 120" };
    sandbox.run(&format!("lab --engine 'sh engine.sh' --startup-timeout 120 {patient} {options}"))
}

#[test]
fn a_crash_in_a_programs_own_lab_fails_the_run_and_keeps_the_games_before_it() {
    let answers =
        format!(r#"*) if [ $n = 4 ]; then {CRASH}; fi; echo '{{"counters": [{{}}], "winners": [0]}}';;"#);
    let run = |options| lab(&Sandbox::new(), WITH_A_LAB, &answers, options).exits(1);
    run("--jobs 1").prints("exited with status 3").prints("Game 3 of seed 0").prints("the axle broke");
    let report = run("--jobs 1 --json").json();
    let found = [&report["games"], &report["complete"], &report["failures"][0]["kind"]];
    assert_eq!(found, [&json!(3), &json!(false), &json!("crash")]);
}

#[test]
fn a_hang_in_a_programs_own_lab_fails_the_run_with_any_number_of_jobs() {
    for jobs in [1, 16] {
        let options = format!("--json --jobs {jobs} {IMPATIENT}");
        let report = lab(&Sandbox::new(), WITH_A_LAB, &format!("*) {HANG};;"), &options).exits(1).json();
        assert_eq!(report["failures"][0]["kind"], "hang");
        assert!(report["failures"][0]["summary"].as_str().unwrap().contains("--timeout"));
    }
}

#[test]
fn a_crash_of_a_program_with_no_lab_is_saved_as_a_case() {
    let answers = format!(
        r#"*generate*) echo '{{"setup": {{}}}}';;
        *start*) echo '{{"view": {{}}, "plays": ["step"], "over": false}}';;
        *) {CRASH};;"#
    );
    let sandbox = Sandbox::new();
    let report = lab(&sandbox, WITHOUT_A_LAB, &answers, "--json --jobs 1").exits(1).json();
    let failure = &report["failures"][0];
    assert_eq!([&failure["kind"], &failure["plays"]], [&json!("crash"), &json!(["step"])]);
    sandbox
        .run("replay misplay-failures --engine 'sh engine.sh' --timeout 120")
        .exits(1)
        .prints("axle broke");
}

#[test]
fn the_plays_of_a_programs_stuck_game_tell_why() {
    for (written, why) in [
        (r#", "setup": {}, "plays": ["step"]"#, "no legal play"),
        (r#", "setup": {}, "plays": ["step", "step"]"#, "2-play limit"),
        ("", "not told"),
    ] {
        let stuck = r#""counters": [{}], "stuck": true"#;
        let answers = format!(r#"*'"record":true'*) echo '{{{stuck}{written}}}';; *) echo '{{{stuck}}}';;"#);
        let run = lab(&Sandbox::new(), WITH_A_LAB, &answers, "--json --games 2 --max-plays 2");
        assert_eq!(run.exits(0).json()["rows"][0]["why_stuck"], why);
    }
}
