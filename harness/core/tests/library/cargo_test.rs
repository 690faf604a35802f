//! What a user sees of `cargo test`. The tests in [`users`] pass; the others run them again with a bug.

use std::process::Command;

use misplay::Case;
use tempfile::TempDir;

use crate::climb::{Bug, Climb, RUNG};

const VARIABLES: [&str; 5] =
    ["MISPLAY_REPLAY", "PROPTEST_CASES", "PROPTEST_RNG_SEED", "PROPTEST_TIMEOUT", "PROPTEST_FORK"];

pub(crate) fn bug_asked_for() -> Option<Bug> {
    match std::env::var("CLIMB").as_deref() {
        Ok("slips") => Some(Bug::Slips),
        Ok("panics") => Some(Bug::Panics),
        Ok("plays-on") => Some(Bug::PlaysOnAfterTheEnd),
        Ok("loops") => Some(Bug::Loops),
        Ok("overflows") => Some(Bug::Overflows),
        _ => None,
    }
}

mod users {
    use misplay::{Check, Machine};

    use crate::climb::Climb;
    use crate::properties::{Slippery, seeded};

    fn game() -> Climb {
        let with_a_goal_out_of_reach = std::env::var("CLIMB").is_ok_and(|it| it == "moon");
        Climb { bug: super::bug_asked_for(), with_a_goal_out_of_reach, ..Climb::default() }
    }

    #[test]
    fn check() {
        Check::new(&game()).cases(500).assert();
    }

    #[test]
    fn another_check() {
        Check::new(&game()).cases(500).assert();
    }

    #[test]
    fn machine() {
        if game().bug.is_some() {
            Machine::<Slippery>::assert(seeded())
        } else {
            Machine::<Climb>::assert(seeded())
        }
    }
}

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Runs `A=b C=d cargo test … -- ARGUMENTS` without cargo. Returns whether it passed, and all it printed.
    fn run(&self, command: &str) -> (bool, String) {
        let words = shlex::split(command).unwrap();
        let mut test = Command::new(std::env::current_exe().unwrap());
        VARIABLES.iter().for_each(|name| _ = test.env_remove(name));
        test.env("RUST_BACKTRACE", "0").env("CARGO_PKG_NAME", "misplay");
        test.envs(words.iter().map_while(|word| word.split_once('=')));
        test.args(words.iter().skip_while(|word| *word != "--").skip(1)).arg("--nocapture");
        let output = test.current_dir(self.0.path()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("running 1 test"), "{text}");
        (output.status.success(), text)
    }

    #[track_caller]
    fn test(&self, variables: &str, name: &str, passes: bool) -> String {
        let (passed, text) =
            self.run(&format!("{variables} cargo test -- --exact cargo_test::users::{name}"));
        assert_eq!(passed, passes, "{text}");
        text
    }

    fn mark_as_known(&self) {
        let text = std::fs::read_to_string(self.saved()).unwrap();
        std::fs::write(self.saved(), format!("known = 'next week'\n{text}")).unwrap();
    }

    fn saved(&self) -> std::path::PathBuf {
        let mut files = misplay::case_files(self.0.path().join(misplay::FAILURES_FOLDER)).unwrap();
        assert_eq!(files.len(), 1);
        files.remove(0)
    }
}

#[test]
fn a_failing_test_shrinks_saves_its_case_and_prints_a_command_that_replays_it() {
    for name in ["check", "machine"] {
        let project = Project::new();
        let text = project.test("CLIMB=slips", name, false);
        assert_eq!(Case::load(&Climb::default(), project.saved()).unwrap().plays(), ["up 3"]);
        let command = text.lines().find_map(|line| line.split_once("replay | ")).expect(&text).1;
        assert!(command.contains(" cargo test -p misplay -- "), "{command}");
        let (passed, again) = project.run(&format!("CLIMB=slips {command}"));
        assert!(!passed && again.contains("up 3  <- here") && again.contains("file | "), "{again}");
        assert!(project.run(command).0, "it passes once the bug is fixed");
    }
}

#[test]
fn a_failing_test_says_what_matters() {
    let text = Project::new().test("CLIMB=slips", "check", false);
    let (_, lines) = text.split_once("matters | ").expect(&text);
    assert!(lines.contains(&format!("rung must be {RUNG}, not 6")), "{text}");
}

#[test]
fn the_panics_of_an_engine_make_no_noise() {
    let text = Project::new().test("CLIMB=panics", "check", false);
    assert!(text.contains("the engine panicked: the rung broke"), "{text}");
    assert_eq!(text.matches("panicked at").count(), 1, "only the test's own: {text}");
    assert!(text.contains("panicked at harness/core/tests"), "it points at the test: {text}");
    assert_eq!(Project::new().test("CLIMB=slips", "machine", false).matches("panicked at").count(), 1);
}

#[test]
fn an_unreached_goal_fails_the_test() {
    assert!(Project::new().test("CLIMB=moon", "check", false).contains("500 cases never reached: the moon"));
}

#[test]
fn proptest_cases_is_honoured() {
    let project = Project::new();
    assert!(project.test("CLIMB=moon PROPTEST_CASES=777", "check", false).contains("777 cases never"));
    // Whoever asks for a short run does not expect it to get everywhere.
    assert!(project.test("CLIMB=moon PROPTEST_CASES=7", "check", true).contains("7 cases never"));
    project.test("CLIMB=slips PROPTEST_CASES=0", "machine", true);
}

#[test]
fn a_saved_case_that_is_marked_as_known_is_looked_past_until_it_is_fixed() {
    let project = Project::new();
    project.test("CLIMB=panics", "check", false);
    project.mark_as_known();
    project.test("CLIMB=panics", "check", true);
    project.test("CLIMB=plays-on", "check", false);
    assert!(project.test("", "check", true).contains("no longer fails"));
}

#[test]
fn the_known_case_of_one_test_excuses_nothing_in_another() {
    let project = Project::new();
    project.test("CLIMB=panics", "check", false);
    project.mark_as_known();
    assert!(!project.test("", "another_check", true).contains("no longer fails"));
    project.test("CLIMB=panics", "another_check", false);
}

#[test]
fn a_passing_test_shows_its_counts() {
    let text = Project::new().test("", "check", true);
    assert!(text.contains("0 faults and 0 known in 500 cases") && text.contains("the longest had"), "{text}");
}

#[test]
fn a_play_that_loops_or_overflows_the_stack_leaves_its_case_and_seed() {
    let overflows = cfg!(unix).then_some(("CLIMB=overflows", "error[crash]"));
    for (variables, kind) in
        [("CLIMB=loops PROPTEST_TIMEOUT=1000", "error[hang]")].into_iter().chain(overflows)
    {
        for name in ["check", "machine"] {
            let project = Project::new();
            let text = project.test(variables, name, false);
            assert!(
                [kind, "up 3  <- here", "seed | ", "replay | "].iter().all(|it| text.contains(it)),
                "{text}"
            );
            let case = Case::load(&Climb::default(), project.saved()).unwrap();
            let (last, before) = case.steps.split_last().unwrap();
            let mut pair = misplay::Lockstep::start(&Climb::default(), &case.setup).unwrap();
            before.iter().for_each(|step| _ = pair.play(&Climb::default(), &step.play).unwrap());
            assert_eq!(
                (&serde_json::json!(pair.leader().view())["rung"], last.play.to_string()),
                (&RUNG.into(), "up 3".into())
            );
        }
    }
}

#[test]
fn a_machine_runs_under_proptests_fork_and_timeout() {
    for variable in ["PROPTEST_FORK=true", "PROPTEST_TIMEOUT=60000"] {
        let project = Project::new();
        project.test(variable, "machine", true);
        project.test(&format!("CLIMB=slips {variable}"), "machine", false);
        assert_eq!(Case::load(&Climb::default(), project.saved()).unwrap().plays(), ["up 3"]);
    }
}
