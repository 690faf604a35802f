//! Programs that cannot be used, and programs that fail on one play.

use serde_json::json;

use crate::mock::mock;
use crate::support::{Run, Sandbox, in_workspace, misplay, quoted};

/// Where a test is about one timeout, the other must not be met on a busy machine.
const PATIENT_START: &str = "--startup-timeout 100";

/// Each command that takes a program refuses this one, names the cause and shows the end of its log.
#[track_caller]
fn is_unusable(quirks: &str, options: &str, cause: &str, log: &str) {
    let case = quoted(in_workspace("corpus/moat-blocks-witch.toml"));
    for command in ["check --seed 1 --cases 50", &format!("replay {case}"), &format!("shrink {case}")] {
        let run = misplay(&format!("{command} --json {options} --engine {}", mock(quirks)));
        let run = run.complains(cause).complains("the end of its log:").complains(log);
        assert!(run.json()["error"].is_string() && run.stderr.len() < 10_000, "{run}");
    }
}

fn answering(request: &str, reply: &str) -> String {
    format!("{} {}", quoted(format!("answer={request}")), quoted(format!("with={reply}")))
}

fn check(quirks: &str, options: &str) -> Run {
    misplay(&format!("check --seed 1 {options} --engine {}", mock(quirks)))
}

fn a_missing_program() {
    misplay("check --engine ./no-such-engine").complains("the engine `./no-such-engine` cannot be started");
    misplay("check --model ./no-such-model").complains("the model `./no-such-model` cannot be started");
    misplay("check --engine ''").complains("is empty");
    misplay("check --engine \"'open\"").complains("quote that is not closed");
}

fn a_program_that_exits() {
    is_unusable("exit=hello", "", "exited with status 3 instead of answering `hello`", "out of cheese");
    is_unusable("exit=start", "", "exited with status 3 instead of answering `start`", "out of cheese");
}

fn a_program_that_is_silent_from_the_first() {
    let run = check("hang=hello", "--startup-timeout 2");
    run.complains("no answer to `hello`").complains("--startup-timeout");
}

fn a_program_that_is_silent_after_hello() {
    let run = check("hang=start", &format!("--timeout 0.1 {PATIENT_START}"));
    run.complains("no answer to `start`").complains("--timeout").complains("the end of its log");
}

fn a_program_that_never_answers_a_play() {
    let run = check(r#"'hang="play"'"#, &format!("--keep-going --timeout 1 {PATIENT_START}"));
    run.complains("--timeout").complains("the end of its log");
}

fn by_default_silence_ends_a_run_within_thirty_seconds() {
    let limits = misplay::protocol::Limits::default();
    assert!((limits.startup + limits.reply).as_secs() < 30);
    let stated = |limit: std::time::Duration| format!("[default: {}", limit.as_secs());
    let help = misplay("check --help").exits(0).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(help.contains(&stated(limits.startup)) && help.contains(&stated(limits.reply)), "{help}");
}

fn a_program_that_prints_something_else() {
    check(r#"'babble="hello"'"#, "").exits(0);
    for request in ["start", "play"] {
        let cause = format!("`{request}` with a line that is not a JSON object");
        is_unusable(&format!(r#"'babble="{request}"'"#), "", &cause, "Player 1 draws a card");
    }
    is_unusable(&answering("start", "[1]"), "", "not a JSON object", "the mock is up");
}

fn a_program_that_writes_an_endless_line() {
    is_unusable("endless-line=start", "--max-line 100000", "line over the limit of 100000", "the mock is up");
    check("endless-line=hello", "").complains("--max-line");
}

fn a_program_that_floods_its_log() {
    is_unusable("flood=start", "--max-log 1000000", "floods its log", "so much to say");
    check("flood=hello", "").complains("--max-log");
}

fn a_talkative_program_is_not_blocked() {
    check("chatter=start", "--cases 10").exits(0);
}

fn a_program_of_another_version() {
    let hello = answering("hello", r#"{"protocol":2}"#);
    is_unusable(&hello, "", "speaks protocol version 2", "the mock is up");
}

fn a_program_that_supports_no_setup() {
    let refusal = answering("start", r#"{"unsupported":"not today"}"#);
    is_unusable(&refusal, "", "not today", "the mock is up");
    check(&refusal, "--time 1000").complains("nothing was tested");
}

fn a_program_whose_replies_have_the_wrong_shape() {
    is_unusable(&answering("start", "{}"), "", "without a `view`", "the mock is up");
    is_unusable(&answering("start", r#"{"view":{},"over":"no"}"#), "", "`over`", "the mock is up");
    is_unusable(&answering("hello", r#"{"protocol":1}"#), "", "`game`", "the mock is up");
    is_unusable(&answering("hello", r#"{"crash":"ImportError"}"#), "", "ImportError", "the mock is up");
    let hello = r#"{"protocol":1,"game":"domination","supports":{"cards":["Smity"]}}"#;
    check(&answering("hello", hello), "").complains("Smithy");
}

fn an_engine_that_dies_on_one_play_is_restarted_and_the_case_shrunk() {
    let failure = &check("'exit=play Smithy'", "--json").exits(1).json()["failures"][0];
    assert_eq!((&failure["kind"], &failure["plays"]), (&json!("crash"), &json!(["0 play Smithy"])));
    assert!(failure["detail"].as_str().unwrap().contains("out of cheese"));
}

fn the_search_goes_on_after_a_death() {
    let report = check("'exit=play Smithy'", "--json --keep-going --cases 60 --cards Smithy").exits(1).json();
    assert_eq!(report["cases"], 60);
    assert!(report["failures"][0]["count"].as_u64() > Some(1), "{report}");
}

fn an_engine_that_hangs_on_one_play_is_restarted_and_the_case_shrunk() {
    let sandbox = Sandbox::new();
    let steps = "step = [{ play = '0 play Village' }, { play = '0 play Smithy' }, { play = '0 end' }]";
    let setup = "setup.players = [{ hand = ['Village', 'Smithy'] }]";
    sandbox.write("case.toml", format!("format = 1\ngame = 'domination'\n{setup}\n{steps}"));
    let engine = mock("'hang=play Smithy'");
    let run = sandbox.run(&format!("shrink case.toml --timeout 2 {PATIENT_START} --engine {engine}"));
    run.exits(1).prints("error[hang]").prints("shrunk to 1 play").prints("thinking").prints("--timeout 2");
}

fn a_reported_crash_is_a_failure_and_not_a_refusal() {
    let crash = answering("play Smithy", r#"{"crash":"Traceback:\n  File \"a.py\"\nKeyError: 7"}"#);
    let failure = &check(&crash, "--json").exits(1).json()["failures"][0];
    assert_eq!(failure["summary"], "the engine crashed: KeyError: 7");
    assert_eq!(failure["plays"], json!(["0 play Smithy"]));
}

fn the_command_is_split_into_words_and_no_shell_sees_it() {
    let sandbox = Sandbox::new();
    let engine = mock("echo-words 'two words' $HOME * ; > out");
    sandbox.run(&format!("check --cases 1 --engine {engine}")).exits(0);
    let words = json!(["echo-words", "two words", "$HOME", "*", ";", ">", "out"]);
    assert_eq!(sandbox.read("words.json"), words.to_string());
    assert_eq!(sandbox.list("."), ["words.json"]);
}

fn a_program_may_finish_by_itself_once_its_input_is_closed() {
    // It gets only a moment, which a busy machine may not give it every time.
    assert!((0..20).any(|_| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("check --cases 1 --engine {}", mock("farewell"))).exits(0);
        sandbox.path("farewell").exists()
    }));
}

crate::tests![
    a_missing_program,
    a_program_that_exits,
    a_program_that_is_silent_from_the_first,
    a_program_that_is_silent_after_hello,
    a_program_that_never_answers_a_play,
    by_default_silence_ends_a_run_within_thirty_seconds,
    a_program_that_prints_something_else,
    a_program_that_writes_an_endless_line,
    a_program_that_floods_its_log,
    a_talkative_program_is_not_blocked,
    a_program_of_another_version,
    a_program_that_supports_no_setup,
    a_program_whose_replies_have_the_wrong_shape,
    an_engine_that_dies_on_one_play_is_restarted_and_the_case_shrunk,
    the_search_goes_on_after_a_death,
    an_engine_that_hangs_on_one_play_is_restarted_and_the_case_shrunk,
    a_reported_crash_is_a_failure_and_not_a_refusal,
    the_command_is_split_into_words_and_no_shell_sees_it,
    a_program_may_finish_by_itself_once_its_input_is_closed,
];
