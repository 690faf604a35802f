//! Listing answers, notes, and hands far larger than a real game has.

use domination_model::Card::{Cellar, Copper, ThroneRoom, Vassal};
use domination_model::{Asking, Card, Model, Note};
use serde_json::{Value, from_value, json};

fn after(players: Value, plays: &[&str]) -> Model {
    let mut model = Model::new(&from_value(json!({ "players": players })).unwrap()).unwrap();
    plays.iter().for_each(|text| play(&mut model, text));
    model
}

fn play(model: &mut Model, text: &str) {
    model.play(&text.parse().unwrap()).unwrap();
}

fn listed(model: &Model, limit: usize) -> (bool, Vec<String>) {
    let mut plays = Vec::new();
    (model.plays(limit, &mut plays), plays.iter().map(|play| play.verb.to_string()).collect())
}

#[test]
fn the_limit_applies_to_picks_only() {
    let model = after(json!([{ "hand": ["Cellar", "Gold", "Copper", "Copper"] }]), &["0 play Cellar"]);
    let all = ["nothing", "Copper", "Copper, Copper", "Copper, Copper, Gold", "Copper, Gold", "Gold"]
        .map(|cards| format!("pick {cards}"));
    assert_eq!(listed(&model, 6), (true, all.to_vec()));
    assert_eq!(listed(&model, 5), (false, all[..5].to_vec()));

    let (complete, choices) = listed(&after(json!([{ "hand": ["Pawn"] }]), &["0 play Pawn"]), 0);
    assert_eq!((complete, choices.len()), (true, 6));
}

#[test]
fn listing_a_vast_pick_stops_at_the_limit() {
    let hand: Vec<_> = Card::ALL.repeat(5);
    let model = after(json!([{ "hand": ["Militia"] }, { "hand": hand }]), &["0 play Militia", "1 done"]);
    let (complete, picks) = listed(&model, 100);
    assert_eq!((complete, picks.len()), (false, 100));
}

#[test]
fn three_hundred_coppers_can_be_picked_in_301_ways() {
    let hand = [vec![Cellar], vec![Copper; 300]].concat();
    let (complete, picks) = listed(&after(json!([{ "hand": hand }]), &["0 play Cellar"]), 1000);
    assert_eq!((complete, picks.len()), (true, 301));
}

#[test]
fn a_long_chain_of_cards_needs_no_deep_call_stack() {
    let chain = || {
        let mut model = after(json!([{ "hand": vec![ThroneRoom; 300] }]), &["0 play Throne Room"]);
        (1..300).for_each(|_| play(&mut model, "0 pick Throne Room"));
        assert_eq!((model.asking(), model.players()[0].in_play().len()), (Asking::Action, 300));

        let mut model = after(json!([{ "hand": [Vassal], "deck": vec![Vassal; 2000] }]), &["0 play Vassal"]);
        (0..2000).for_each(|_| play(&mut model, "0 yes"));
        assert_eq!((model.asking(), model.coins()), (Asking::Action, 4002));
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(chain).unwrap().join().unwrap();
}

#[test]
fn a_note_is_not_repeated_when_a_card_is_rerun() {
    let notes = |model: &Model| model.notes().iter().collect::<Vec<_>>();
    let players = json!([{ "hand": ["Witch"], "discard": ["Gold", "Gold"] }, { "hand": ["Moat"] }]);
    let mut model = after(players, &["0 play Witch"]);
    assert_eq!(notes(&model), [Note::Reshuffle, Note::AttackLands]);
    play(&mut model, "1 react Moat");
    assert_eq!(notes(&model), [Note::Block]);
    play(&mut model, "0 end");
    assert_eq!(notes(&model), []);
}
