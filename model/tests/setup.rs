//! Reading, writing and checking setups, and the chance that follows from them.

use domination_model::Card::{Copper, Duchy, Estate, Gold, Silver};
use domination_model::{Model, Players, Setup};
use serde_json::{Value, from_value, json, to_value};

fn setup(json: Value) -> Setup {
    from_value(json).unwrap()
}

#[test]
fn defaults_are_left_out() {
    assert_eq!(setup(json!({ "players": 2 })), Setup::new(Players::Deal(2)));
    for json in [
        json!({ "players": 2 }),
        json!({ "players": [{}, { "deck": ["Gold", "Copper"], "chance": 3 }], "seed": 1, "kingdom": ["Moat"],
                "supply": { "Moat": 0 }, "trash": ["Curse"], "ending": "long",
                "turn": 1, "actions": 0, "buys": 0, "coins": 2 }),
    ] {
        assert_eq!(to_value(setup(json.clone())).unwrap(), json);
    }
}

#[test]
fn a_malformed_setup_names_its_fault() {
    for (json, fault) in [
        (json!({}), "missing field `players`"),
        (json!({ "players": -1 }), "a number of players"),
        (json!({ "players": 2, "sead": 1 }), "unknown field `sead`"),
        (json!({ "players": [{ "hnad": [] }] }), "unknown field `hnad`"),
        (json!({ "players": [{ "hand": ["Smity"] }] }), "did you mean `Smithy`?"),
        (json!({ "players": 2, "supply": { "Curse": 1, "curse": 2 } }), "`Curse` is named twice"),
    ] {
        let error = from_value::<Setup>(json).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn check_gives_the_key_at_fault() {
    let over = Setup::MAX_COUNT + 1;
    let most_cards = vec![Copper; Setup::MAX_CARDS];
    for (json, key) in [
        (json!({ "players": 0 }), "players"),
        (json!({ "players": 7 }), "players"),
        (json!({ "players": 2, "turn": 2 }), "turn"),
        (json!({ "players": 2, "coins": over }), "coins"),
        (json!({ "players": 2, "supply": { "Witch": 1 } }), "supply.Witch"),
        (json!({ "players": 2, "supply": { "Gold": over } }), "supply.Gold"),
        (json!({ "players": [{}, { "tokens": over }] }), "players.1.tokens"),
        (json!({ "players": [{ "hand": most_cards, "deck": [Gold] }] }), "players.0.deck"),
    ] {
        assert_eq!(Model::new(&setup(json)).unwrap_err().key, key);
    }
    let at_the_limits = json!({ "players": [{ "hand": most_cards }], "seed": u32::MAX, "coins": over - 1 });
    assert_eq!(setup(at_the_limits).check(), Ok(()));
}

#[test]
fn a_card_named_twice_adds_no_pile() {
    let model = Model::new(&setup(json!({ "players": 2, "kingdom": ["Moat", "Gold", "Moat"] }))).unwrap();
    assert_eq!(model.supply().len(), 8);
}

#[test]
fn the_opening_deal_matches_the_check_values() {
    let view = Model::new(&setup(json!({ "players": 2, "seed": 2024 }))).unwrap().view();
    assert_eq!(view.players[0].deck, [Estate, Copper, Estate, Copper, Copper]);
    assert_eq!(view.players[1].deck, [Copper, Copper, Copper, Estate, Copper]);
}

#[test]
fn the_largest_chance_key_shuffles_by_the_rules() {
    let last =
        json!({ "hand": ["Village"], "discard": [Gold, Copper, Silver, Estate, Duchy], "chance": 1_000_000 });
    let json = json!({ "players": [{}, {}, {}, {}, {}, last], "seed": u32::MAX, "turn": 5 });
    let mut model = Model::new(&setup(json)).unwrap();
    model.play(&"5 play Village".parse().unwrap()).unwrap();
    assert_eq!(model.players()[5].hand(), [Silver]);
    assert_eq!(model.view().players[5].deck, [Duchy, Gold, Copper, Estate]);
}
