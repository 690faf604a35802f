//! Case files of a game that is not Domination.

use misplay::proptest::prelude::*;
use misplay::{Case, Kind, assert_replays, cases};
use tempfile::TempDir;

use crate::climb::{Bug, Climb, RUNG, case};
use crate::properties::seeded;

const WRITTEN: &str = r#"format = 1
game = "climb"
title = "A spring throws"

[setup]
top = 9
rung = 0
springs = [2]

[expect]
rung = 0

[[step]]
play = "up 4"
illegal = true

[[step]]
play = "up 2"
expect.rung = 3
"#;

fn parse(text: &str) -> Case<Climb> {
    Case::parse(&Climb::default(), "case.toml", text).unwrap()
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn any_case_reads_back_as_it_was_written(
        mut case in cases(Climb::default()),
        title in "(?s).*",
        known in prop::option::of("[\"'\\\\\r\n\t#=a\u{7f}]*"),
        motto in prop::option::of("(?s).*"),
        generated: bool,
    ) {
        (case.title, case.known, case.setup.motto, case.generated) = (title, known, motto, generated);
        let read = parse(&case.to_toml(&Climb::default()).unwrap());
        prop_assert_eq!((read.setup, read.steps), (case.setup, case.steps));
        prop_assert_eq!((read.title, read.known, read.generated), (case.title, case.known, case.generated));
    }
}

#[test]
fn expectations_are_kept_and_checked() {
    let game = Climb::default();
    assert_eq!(parse(WRITTEN).to_toml(&game).unwrap(), WRITTEN);
    assert_eq!(parse(WRITTEN).replay(&game).unwrap().failure, None);
    let replay = parse(&WRITTEN.replace("rung = 3", "rung = 2")).replay(&game).unwrap();
    assert_eq!((replay.failure.unwrap().kind, replay.steps), (Kind::Expectation, 2));
}

#[test]
fn a_misspelt_key_is_an_error_even_where_serde_would_skip_it() {
    let error =
        Case::parse(&Climb::default(), "case.toml", &WRITTEN.replace("springs", "sprigs")).unwrap_err();
    assert!(error.to_string().starts_with("case.toml:8:1: setup.sprigs: unknown key `sprigs`; did you mean"));
}

#[test]
fn a_shrunk_case_says_what_the_model_had() {
    let game = Climb::with(Bug::Slips);
    let finding = case(RUNG, 20, &[3]).shrink(&game).unwrap().unwrap();
    assert!(finding.case.to_toml(&game).unwrap().ends_with("expect.rung = 10\n"));
}

#[test]
fn a_title_cannot_lead_out_of_the_folder() {
    let (folder, mut case) = (TempDir::new().unwrap(), parse(WRITTEN));
    for (title, name) in [("../../up", "up.toml"), ("階段", "case.toml"), ("", "case-2.toml")] {
        case.title = title.into();
        assert_eq!(case.save(&Climb::default(), &folder).unwrap(), folder.path().join(name));
    }
}

#[test]
#[should_panic(expected = "model and engine differ at rung")]
fn a_folder_is_a_test() {
    let folder = TempDir::new().unwrap();
    case(RUNG, 20, &[3]).save(&Climb::default(), &folder).unwrap();
    assert_replays(&Climb::with(Bug::Slips), &folder);
}
