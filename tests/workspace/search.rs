//! The search against the planted faults: it finds each, tells it briefly, and tells them apart.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use misplay::{Case, Check, Finding, Start, case_files};
use misplay_domination::{Domination, Fault, Scope};

use crate::support::{Sandbox, in_workspace};

fn with(faults: &[Fault]) -> Domination {
    Domination::default().with_faults(faults)
}

fn fails(case: &Case<Domination>, faults: &[Fault]) -> bool {
    case.replay(&with(faults)).unwrap().failure.is_some()
}

/// For each finding, the one fault that makes its case fail.
fn culprits(findings: &[Finding<Domination>], faults: &[Fault]) -> Vec<Fault> {
    let culprit = |finding: &Finding<_>| faults.iter().copied().find(|&fault| fails(&finding.case, &[fault]));
    let mut culprits: Vec<_> = findings.iter().filter_map(culprit).collect();
    culprits.sort();
    culprits
}

#[test]
fn each_fault_is_found_and_told_in_a_few_plays() {
    let mut lengths = Vec::new();
    for (fault, seed) in Fault::EVERY.iter().flat_map(|&fault| (0..4).map(move |seed| (fault, seed))) {
        let report = Check::new(&with(&[fault])).seed(seed).cases(20_000).run().unwrap();
        let [Finding { case, .. }] = &report.findings[..] else {
            panic!("{fault:?} is missed with seed {seed}")
        };
        assert!(fails(case, &[fault]) && !fails(case, &[]), "{fault:?}: {case:?}");
        assert!(case.steps.len() <= 6, "{fault:?}: {case:?}");
        lengths.push(case.steps.len());
    }
    lengths.sort_unstable();
    assert!(lengths[lengths.len() / 2] <= 3, "{lengths:?}");
}

#[test]
fn the_corpus_has_a_short_case_for_each_fault() {
    let files = case_files(in_workspace("corpus/faults")).unwrap();
    assert_eq!(files.len(), Fault::EVERY.len());
    for &fault in Fault::EVERY {
        let file = in_workspace(&format!("corpus/faults/{}.toml", fault.name()));
        let case = Case::load(&with(&[]), file).unwrap();
        assert!(fails(&case, &[fault]) && !fails(&case, &[]), "{fault:?}");
        assert!(case.steps.len() <= 4 && !case.title.is_empty(), "{case:?}");
    }
}

#[test]
fn whole_games_alone_find_faults_too() {
    let game = with(&[Fault::OneReactionDropsAll]);
    let report = Check::new(&game).start(Start::Opening).run().unwrap();
    assert_eq!(report.findings[0].case.steps.len(), 2);
}

#[test]
fn five_faults_give_five_reports() {
    use Fault::*;
    for faults in [
        [WindowReopens, AttackFlagCleared, CompoundAsksTwice, OneReactionDropsAll, BlockLeavesReactions],
        [ReactOutsideWindow, GainIgnoresLimit, ActionInBuyPhase, MandatoryPickDeclined, RefusalChangesState],
        [RemodelWrongCost, PutBackReordersDeck, InPlayReshuffled, RewriteOutlivesTurn, TieIgnoresTurnOrder],
    ] {
        let report = Check::new(&with(&faults)).keep_going(true).run().unwrap();
        assert_eq!(report.findings.len(), 5, "{:?}", report.findings);
        assert_eq!(culprits(&report.findings, &faults), faults);
        assert!(report.findings.iter().all(|finding| finding.count > 1));
    }
}

#[test]
fn grouping_does_not_depend_on_the_number_of_jobs() {
    let game = with(&[Fault::InPlayReshuffled, Fault::PutBackReordersDeck, Fault::WindowReopens]);
    let run = |jobs| {
        let report = Check::new(&game).cases(3_000).keep_going(true).jobs(jobs).run().unwrap();
        let told = |it: &Finding<_>| (it.case.to_toml(&game).unwrap(), it.count, it.found_after_plays);
        (report.plays, report.findings.iter().map(told).collect::<Vec<_>>())
    };
    assert_eq!(run(1), run(3));
}

#[test]
fn a_known_fault_in_further_places_takes_only_a_few_more_cases() {
    let (common, mut known) = (Fault::InPlayReshuffled, Vec::new());
    let report = loop {
        let game = with(&[common]);
        let report =
            Check::new(&game).seed(1).keep_going(!known.is_empty()).known(known.clone()).run().unwrap();
        let Some(finding) = report.findings.first() else { break report };
        assert_eq!(finding.failure.detail.contains("but more of the view differs"), !known.is_empty());
        known.push(finding.case.clone());
        known.last_mut().unwrap().known = Some("not yet fixed".into());
        assert!(known.len() <= 3);
    };
    let search = |faults: &[Fault]| Check::new(&with(faults)).seed(1).known(known.clone()).run().unwrap();
    assert!(report.known.iter().map(|it| it.count).sum::<u64>() > 1_000);

    let report = search(&[common, Fault::RemodelWrongCost]);
    assert!(
        culprits(&report.findings, &[common, Fault::RemodelWrongCost]).contains(&Fault::RemodelWrongCost)
    );
    assert_eq!(search(&[]).fixed.len(), known.len());
    let elsewhere = with(&[common]).within(Scope::default().players(&[6]));
    assert!(Check::new(&elsewhere).cases(1).known(known).run().unwrap().fixed.is_empty());
}

#[test]
fn a_run_leaves_one_file_for_each_fault_and_removes_only_its_own() {
    let (sandbox, game) = (Sandbox::new(), with(&[Fault::InPlayReshuffled, Fault::PutBackReordersDeck]));
    let check = || Check::new(&game).cases(3_000).save(sandbox.path("found"));
    // The longer run saves this same case first, and later finds a better one.
    let earlier = check().run().unwrap().findings.remove(0).file.unwrap();
    let report = check().keep_going(true).run().unwrap();

    let mut expected: Vec<_> =
        report.findings.into_iter().filter_map(|it| it.file).chain([earlier]).collect();
    expected.sort();
    expected.dedup();
    assert_eq!(case_files(sandbox.path("found")).unwrap(), expected);
}

#[test]
fn a_fuzzers_bytes_reach_leaks_reloads_and_copies() {
    let input = |number: u64| -> Vec<u8> {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        (0..64).flat_map(|at| hasher.hash_one((number, at)).to_le_bytes()).collect()
    };
    for fault in [Fault::AttackerSeesPick, Fault::LoadRewindsChance, Fault::CopySharesSupply] {
        let game = with(&[fault]);
        let found = (0..100_000).find_map(|number| Finding::from_bytes(&game, &input(number)).unwrap());
        let Finding { case, .. } = found.unwrap_or_else(|| panic!("{fault:?} is missed"));
        assert!(fails(&case, &[fault]) && !fails(&case, &[]), "{fault:?}: {case:?}");
    }
}
