//! The shrinker itself, on cases that are padded on purpose.

use misplay::{Case, Kind, Lockstep, Step};
use misplay_domination::{Domination, Fault, Setup};
use serde_json::{Value, json};

fn case(setup: Value, plays: &[&str]) -> Case<Domination> {
    let steps = plays.iter().map(|play| Step::legal(play.parse().unwrap())).collect();
    Case::new(serde_json::from_value(setup).unwrap(), steps)
}

fn shrunk(case: &Case<Domination>, faults: &[Fault]) -> (Value, Vec<String>, Kind) {
    let finding = case.shrink(&Domination::default().with_faults(faults)).unwrap().expect("the case fails");
    (json!(finding.case.setup), finding.case.plays(), finding.failure.kind)
}

#[test]
fn a_whole_game_restarts_from_its_last_turn() {
    let setup: Setup = serde_json::from_value(json!({"players": 4, "kingdom": ["Smithy", "Moat"]})).unwrap();
    let game = Domination::default().with_faults(&[Fault::TieIgnoresTurnOrder]);
    let long_game = (0..200).find_map(|seed| {
        let mut setup = setup.clone();
        setup.seed = seed;
        let (mut pair, mut steps) = (Lockstep::start(&game, &setup).unwrap(), Vec::new());
        while let Some(play) = pair.plays().get((steps.len() * 7 + seed as usize) % pair.plays().len().max(1))
        {
            steps.push(Step::legal(play.clone()));
            if pair.play(&game, &steps[steps.len() - 1].play).is_err() {
                return Some(Case::new(setup, steps));
            }
        }
        None
    });
    let long_game = long_game.expect("some game ends in a tie");
    assert!(long_game.steps.len() > 100);
    let (_, plays, _) = shrunk(&long_game, &[Fault::TieIgnoresTurnOrder]);
    assert!(plays.len() <= 3, "{plays:?}");
}

#[test]
fn players_cards_piles_and_numbers_that_do_not_matter_go() {
    let padded = case(
        json!({
            "players": [
                {"hand": ["Gold", "Estate"], "tokens": 7},
                {"hand": ["Village", "Militia", "Silver"], "deck": ["Duchy", "Gold"]},
                {"hand": ["Secret Chamber", "Moat"]},
            ],
            "turn": 1, "coins": 9, "seed": 12345, "ending": "long",
            "kingdom": ["Witch"], "supply": {"Witch": 1}, "trash": ["Copper"],
        }),
        &["1 play Village", "1 play Militia", "2 react Secret Chamber"],
    );
    let (setup, plays, _) = shrunk(&padded, &[Fault::OneReactionDropsAll]);
    assert_eq!(setup, json!({"players": [{"hand": ["Militia"]}, {"hand": ["Moat", "Secret Chamber"]}]}));
    assert_eq!(plays, ["0 play Militia", "1 react Secret Chamber"]);
}

#[test]
fn plays_are_deleted_where_no_restart_is_possible() {
    // Chameleon's effect lasts, so no setup can stand for the positions after it.
    let padded = case(
        json!({"players": [{"hand": ["Chameleon", "Chapel", "Estate", "Curse", "Festival"]}], "actions": 3}),
        &[
            "0 play Chameleon",
            "0 play Chapel",
            "0 pick Estate, Curse",
            "0 end",
            "0 buy Copper",
            "0 end",
            "0 play Festival",
        ],
    );
    let (_, plays, _) = shrunk(&padded, &[Fault::RewriteOutlivesTurn]);
    assert_eq!(plays[..3], ["0 play Chameleon", "0 end", "0 end"]);
    assert_eq!(plays.len(), 4);
}

#[test]
fn it_does_not_slide_to_a_shorter_failure_of_another_fault() {
    // Without the deck, Courtyard reshuffles, and the other fault fails one play sooner.
    let padded = case(
        json!({"players": [{
            "hand": ["Courtyard"], "discard": ["Copper"], "in_play": ["Market"],
            "deck": ["Copper", "Silver", "Gold", "Estate", "Duchy"],
        }]}),
        &["0 play Courtyard", "0 pick Gold"],
    );
    let both = [Fault::PutBackReordersDeck, Fault::InPlayReshuffled];
    let finding = padded.shrink(&Domination::default().with_faults(&both)).unwrap().unwrap();
    let fails_with =
        |fault| finding.case.replay(&Domination::default().with_faults(&[fault])).unwrap().failure.is_some();
    assert_eq!(both.map(fails_with), [true, false], "{finding:?}");
}

#[test]
fn a_shrunk_case_shrinks_no_further_and_a_passing_one_not_at_all() {
    let padded = case(
        json!({"players": [{"hand": ["Remodel", "Copper", "Gold", "Estate"]}, {}]}),
        &["0 play Remodel", "0 pick Estate"],
    );
    let faults = [Fault::RemodelWrongCost];
    let (setup, plays, kind) = shrunk(&padded, &faults);
    let again = case(setup.clone(), &plays.iter().map(String::as_str).collect::<Vec<_>>());
    assert_eq!(shrunk(&again, &faults), (setup, plays, kind));
    assert!(padded.shrink(&Domination::default()).unwrap().is_none());
}
