//! Domination's engine against its model, as a user's own `cargo test` would run it.

use misplay::proptest::test_runner::{Config, RngSeed};
use misplay::proptest_state_machine::prop_state_machine;
use misplay::{Check, Machine, Start};
use misplay_domination::{Domination, Ending, Scope};

/// Positions and whole games, some of which must get to this ending.
fn agree(players: usize, ending: Ending, goal: &str) {
    let game = Domination::default().within(Scope::default().players(&[players]).endings(&[ending]));
    let report = Check::new(&game).cases(3_000).run().unwrap();
    assert!(report.findings.is_empty(), "{:?}", report.findings);
    assert!(report.goals.iter().any(|it| it.name == goal && it.count > 0), "never reached: {goal}");
    Check::new(&game).start(Start::Opening).cases(30).require_goals(false).assert();
}

#[test]
fn two_players_with_the_short_ending() {
    agree(2, Ending::Short, "Provinces gone");
}

#[test]
fn two_players_with_the_long_ending() {
    agree(2, Ending::Long, "a margin out of reach");
}

#[test]
fn four_players_with_the_long_ending() {
    agree(4, Ending::Long, "a margin out of reach");
}

#[test]
fn any_table_and_every_goal() {
    Check::new(&Domination::default()).cases(10_000).assert();
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[test]
fn as_a_state_machine_with_the_game_shrinker() {
    Machine::<Domination>::assert(seeded(300));
}

prop_state_machine! {
    #![proptest_config(seeded(100))]
    #[test]
    fn as_a_stock_state_machine(sequential 1..60 => Machine<Domination>);
}
