//! The engine beside its model.

use duel::{Duel, Rule, Target, healing_harms};
use misplay::Check;

#[test]
fn the_engine_agrees_with_the_model() {
    Check::new(&Duel(healing_harms)).assert();
}

fn first_draft(rule: Rule) -> Rule {
    match rule {
        Rule::Heal(amount) => Rule::Damage(Target::Caster, amount),
        Rule::All(rules) => Rule::All(rules.into_iter().map(first_draft).collect()),
        other => other,
    }
}

#[test]
fn fixed_faults_stay_fixed() {
    misplay::assert_replays(&Duel(healing_harms), "cases");
}

#[test]
fn the_first_draft_of_hex_is_caught_in_one_play() {
    for seed in 0..10 {
        let report = Check::new(&Duel(first_draft)).seed(seed).run().unwrap();
        assert_eq!(report.findings[0].case.plays(), ["cast Rally"], "seed {seed}");
    }
}

#[test]
fn the_kept_case_fails_with_the_first_draft() {
    let game = Duel(first_draft);
    let case = misplay::Case::load(&game, "cases/hexed-rally.toml").unwrap();
    let shown = case.replay(&game).unwrap().failure.unwrap().explain(&case).to_string();
    assert!(shown.contains("model and engine differ at fighters.0.life"), "{shown}");
}

#[test]
fn a_fuzzers_bytes_become_a_shrunk_case() {
    let inputs =
        || (0..=u8::MAX).map(|step| (0..=u8::MAX).map(|at| at.wrapping_mul(step)).collect::<Vec<_>>());
    let found = inputs().find_map(|bytes| misplay::Finding::from_bytes(&Duel(first_draft), &bytes).unwrap());
    assert_eq!(found.unwrap().case.plays(), ["cast Rally"]);
    inputs().for_each(|bytes| misplay::fuzz(&Duel(healing_harms), &bytes));
}
