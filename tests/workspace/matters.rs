//! What matters in the cases of Domination's planted faults.

use misplay::{Case, Check};
use misplay_domination::{Domination, Fault};

fn matters(fault: Fault, file: &str) -> Vec<String> {
    let game = Domination::default().with_faults(&[fault]);
    let file = format!("{}/../../corpus/faults/{file}.toml", env!("CARGO_MANIFEST_DIR"));
    Check::new(&game).shrink(&Case::load(&game, file).unwrap()).unwrap().expect("the case fails").matters
}

#[test]
fn cards_are_told_by_their_types() {
    assert_eq!(
        matters(Fault::BlockLeavesReactions, "block-leaves-reactions"),
        [
            "only with Moat (not Secret Chamber)",
            "players.1.hand needs both items",
            "Bandit may be any Attack"
        ]
    );
}

#[test]
fn the_piles_of_the_supply_are_varied() {
    assert_eq!(
        matters(Fault::EmptyCursePileEndsAttack, "empty-curse-pile-ends-attack")[1..],
        ["Moat may be any Reaction", "supply.Curse may be 0 or 1, but not 2"]
    );
}

#[test]
fn a_card_changes_in_a_twin_and_in_a_detour_too() {
    assert!(
        matters(Fault::AttackerSeesPick, "attacker-sees-pick")[0].starts_with("only with Militia (none of")
    );
    assert!(
        matters(Fault::CopySharesSupply, "copy-shares-supply")[0]
            .starts_with("only with Bureaucrat (none of")
    );
}
