//! Games and plays that were encoded in wire format 1 still open.

use std::fmt::Write;

use domination_engine::{Asking, Card, Cards, DecodeError, FORMAT_VERSION, Game, Label, Labels, Play, Verb};
use serde::Deserialize;

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[derive(Deserialize)]
struct Stored {
    /// In hex, as are the plays.
    game: String,
    /// At the next decision, since a game may be stored between small steps.
    looks: String,
    plays: Vec<String>,
    then: String,
}

fn unhex(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// What the rules decide, and nothing of how the engine holds it.
fn looks(game: &Game) -> String {
    let names = |cards: &[Card]| cards.iter().map(|card| card.name()).collect::<Vec<_>>();
    let bag = |cards: &[Card]| {
        let mut names = names(cards);
        names.sort();
        names.join(",")
    };
    let mut supply: Vec<_> = game.supply().iter().map(|(card, size)| (card.name(), size)).collect();
    supply.sort();
    let sizes: Vec<_> = supply.iter().map(|(_, size)| size.to_string()).collect();
    let mut text = format!(
        "turn {} {:?}; {:?} asked {:?}; {}/{}/{}; supply {}; trash {}; won {:?}",
        game.turn(),
        game.phase(),
        game.to_act(),
        game.asking(),
        game.actions(),
        game.buys(),
        game.coins(),
        sizes.join(","),
        bag(game.trash()),
        game.winners(),
    );
    for it in game.players() {
        let zones = [it.hand(), it.discard(), it.in_play(), it.aside(), it.reactions()].map(bag).join("/");
        write!(text, " | {}/{zones}/{}/{}", names(it.deck()).join(","), it.tokens(), it.chance()).unwrap();
    }
    text
}

#[test]
fn stored_games_open_and_play_on() -> Outcome {
    let lines = std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/released/a3b59fd/states/games.jsonl"
    ))?;
    let mut asked = Vec::new();
    for (number, line) in (1..).zip(lines.lines()) {
        let stored: Stored = serde_json::from_str(line)?;
        let mut game = Game::decode(&unhex(&stored.game)).map_err(|why| format!("line {number}: {why}"))?;
        assert_eq!(Game::decode(&game.encode())?, game, "line {number}");
        game.advance();
        assert_eq!(looks(&game), stored.looks, "line {number}");
        asked.push(game.asking());
        for play in &stored.plays {
            game.play(&Play::decode(&unhex(play))?).map_err(|why| format!("line {number}: {why}"))?;
        }
        assert_eq!(looks(&game), stored.then, "line {number}");
    }
    for asking in [
        Asking::Action,
        Asking::Buy,
        Asking::React,
        Asking::Pick,
        Asking::Choose,
        Asking::YesNo,
        Asking::Nothing,
    ] {
        assert!(asked.contains(&asking), "{asking:?}");
    }
    Ok(())
}

#[test]
fn stored_plays_open() {
    let verbs: [(Verb, &[u8]); 9] = [
        (Verb::Play(Card::Altar), &[0, 0]),
        (Verb::Buy(Card::Workshop), &[1, 70]),
        (Verb::End, &[2]),
        (Verb::React(Card::Moat), &[3, 40]),
        (Verb::Done, &[4]),
        (Verb::Pick(Cards::from_slice(&[Card::Gold, Card::Copper])), &[5, 2, 23, 13]),
        (Verb::Choose(Labels::from_slice(&[Label::Trash, Label::Actions])), &[6, 2, 10, 0]),
        (Verb::Yes, &[7]),
        (Verb::No, &[8]),
    ];
    for (verb, tail) in verbs {
        let play = Play { seat: 3, verb };
        assert_eq!(Play::decode(&[&[1, 3], tail].concat()), Ok(play.clone()));
        assert_eq!((play.encode()[0], Play::decode(&play.encode())), (FORMAT_VERSION, Ok(play)));
    }
    let names = "actions buys cards coins curse discard five gain one three trash";
    for (number, name) in (0..).zip(names.split(' ')) {
        let verb = Play::decode(&[1, 0, 6, 1, number]).unwrap().verb;
        assert!(matches!(verb, Verb::Choose(labels) if labels[0].name() == name), "{name}");
    }
    assert_eq!(Game::decode(&[]), Err(DecodeError::Truncated));
    assert_eq!(Game::decode(&[255]), Err(DecodeError::UnknownVersion(255)));
    assert_eq!(Play::decode(&[1, 0, 2, 0]), Err(DecodeError::TrailingBytes(1)));
    assert_eq!(Play::decode(&[1, 0, 99]), Err(DecodeError::Malformed));
}
