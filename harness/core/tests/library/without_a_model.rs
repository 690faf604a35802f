//! Detours, secrets, chance and endings, for an engine in Rust.

use misplay::{Case, Check, Failure, Kind};

use crate::dare::{Bug, Dare};

fn alone(bug: Bug) -> Dare {
    Dare { bug: Some(bug), with_model: false }
}

/// The saved case of what the search finds fails again in the same way, and passes without the bug.
#[track_caller]
fn finds(game: Dare, kind: Kind, format: u32) -> Failure {
    let finding = Check::new(&game).run().unwrap().findings.pop().expect("nothing was found");
    assert_eq!(finding.failure.kind, kind, "{finding:?}");
    let text = finding.case.to_toml(&game).unwrap();
    assert!(text.starts_with(&format!("format = {format}\n")), "{text}");
    let case = Case::parse(&game, "case.toml", &text).unwrap();
    assert_eq!(case.replay(&game).unwrap().failure.map(|failure| failure.kind), Some(kind), "{text}");
    assert_eq!(case.replay(&Dare { bug: None, ..game }).unwrap().failure, None, "{text}");
    finding.failure
}

#[test]
fn a_sound_engine_passes_every_check() {
    let report = Check::new(&Dare::default()).cases(2_000).run().unwrap();
    assert!(
        report.findings.is_empty() && report.warnings.is_empty(),
        "{:?}",
        (report.findings, report.warnings)
    );
    assert!(report.detours > 1_000 && report.twins > 100 && report.draws > 2_000);
}

#[test]
fn each_detour_gives_its_own_kind_and_names_the_key() {
    for (bug, kind, key) in [
        (Bug::UndoKeepsTheDice, Kind::Undo, "points"),
        (Bug::SaveDropsTheFolds, Kind::RoundTrip, "folds"),
        (Bug::CopySharesTheFolds, Kind::Copy, "folds"),
    ] {
        for with_model in [false, true] {
            assert_eq!(finds(Dare { with_model, ..alone(bug) }, kind, 2).differences[0].path, key);
        }
    }
}

#[test]
fn a_leak_names_its_key() {
    assert!(finds(alone(Bug::ShowsTheOtherCard), Kind::Leak, 2).differences[0].path.ends_with(".ahead"));
}

#[test]
fn a_loaded_die_is_unfair() {
    let failure = Check::new(&alone(Bug::RerollsOnes)).run().unwrap().findings.remove(0).failure;
    assert_eq!((failure.kind, failure.summary.as_str()), (Kind::Unfair, "`die` does not fit its odds"));
}

#[test]
fn an_outcome_must_be_among_its_items() {
    assert!(finds(alone(Bug::RollsAFive), Kind::ImpossibleChance, 1).detail.starts_with("5 is not among"));
}

#[test]
fn a_model_follows_the_dice_and_finds_a_wrong_rule() {
    let sound = Dare { bug: None, with_model: true };
    assert!(Check::new(&sound).cases(500).run().unwrap().findings.is_empty());
    assert_eq!(
        finds(Dare { bug: Some(Bug::ScoresDouble), ..sound }, Kind::ViewsDiffer, 1).differences[0].path,
        "points"
    );
}

#[test]
fn a_tie_that_goes_on_cannot_end() {
    assert!(finds(alone(Bug::TiesGoOn), Kind::CannotEnd, 1).detail.contains("`fold`"));
}

#[test]
fn the_result_does_not_depend_on_the_number_of_jobs() {
    let counts = |jobs| {
        let report = Check::new(&Dare::default()).cases(1_000).jobs(jobs).run().unwrap();
        (report.plays, report.detours, report.twins, report.draws)
    };
    assert_eq!(counts(1), counts(3));
}

#[test]
fn a_detour_that_makes_no_sense_is_an_error_in_the_file() {
    for (steps, cause) in [
        ("detour = 'undo'", "no play for this undo"),
        ("detour = 'save'", "`save` is not one of `undo`, `reload`, `copy`"),
        ("detour = 'copy'\nkeep = 'both'", "`both` is not one of"),
        ("detour = 'reload'\nplays = []", "only `detour = \"copy\"` has `plays`"),
        ("detour = 'reload'\nplay = '0 roll'", "give each its own step"),
        ("play = '0 roll'\nexpect.turn = 1\n[[step]]\ndetour = 'undo'", "not taken back"),
    ] {
        let text = format!("format = 2\ngame = 'dare'\n[setup]\n[[step]]\n{steps}");
        let error = Case::parse(&Dare::default(), "case.toml", &text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
