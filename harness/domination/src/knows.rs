//! "What a seat knows" in the rules, read off the model.

use std::rc::Rc;

use domination_model::{Card, Cards, Ending, Model, Phase, Player, Question};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// What one seat knows now. The search remembers the past, so what follows from it is left out.
#[derive(PartialEq, Serialize)]
pub(crate) struct Known {
    #[serde(serialize_with = "as_text")]
    public: Rc<Public>,
    hand: Cards,
    discard: Cards,
    aside: Cards,
    window: Cards,
    #[serde(serialize_with = "as_asked")]
    question: Option<Question>,
}

#[derive(PartialEq, Serialize)]
struct Public {
    ending: Ending,
    supply: Vec<(Card, u32)>,
    trash: Cards,
    turn: usize,
    phase: Phase,
    actions: u32,
    buys: u32,
    coins: u32,
    to_act: Option<usize>,
    players: Vec<PublicPlayer>,
    winners: Vec<usize>,
}

#[derive(PartialEq, Serialize)]
struct PublicPlayer {
    in_play: Cards,
    tokens: u32,
    hand: usize,
    deck: usize,
    discard: usize,
    aside: usize,
    score: Option<i64>,
}

pub(crate) fn by_seat(game: &Model) -> impl Iterator<Item = Known> {
    let public = Rc::new(public(game));
    game.players().iter().enumerate().map(move |(seat, player)| Known {
        public: public.clone(),
        hand: Cards::from_slice(player.hand()),
        discard: Cards::from_slice(player.discard()),
        aside: Cards::from_slice(player.aside()),
        window: Cards::from_slice(player.reactions()),
        question: game.question().filter(|_| game.to_act() == Some(seat)).cloned(),
    })
}

fn public(game: &Model) -> Public {
    let player = |(seat, player): (usize, &Player)| PublicPlayer {
        in_play: Cards::from_slice(player.in_play()),
        tokens: player.tokens(),
        hand: player.hand().len(),
        deck: player.deck().len(),
        discard: player.discard().len(),
        aside: player.aside().len(),
        score: (game.phase() == Phase::Over).then(|| game.score(seat)),
    };
    Public {
        ending: game.ending(),
        supply: game.supply().to_vec(),
        trash: Cards::from_slice(game.trash()),
        turn: game.turn(),
        phase: game.phase(),
        actions: game.actions(),
        buys: game.buys(),
        coins: game.coins(),
        to_act: game.to_act(),
        players: game.players().iter().enumerate().map(player).collect(),
        winners: game.winners(),
    }
}

/// It is the same for every seat, so one line of text will do.
fn as_text<S: Serializer>(public: &Public, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::to_string(public).map_err(serde::ser::Error::custom)?.serialize(serializer)
}

fn as_asked<S: Serializer>(asked: &Option<Question>, serializer: S) -> Result<S::Ok, S::Error> {
    asked.as_ref().map(question).serialize(serializer)
}

fn question(question: &Question) -> Value {
    match question {
        Question::React => json!("react"),
        Question::YesNo => json!("yes-no"),
        Question::Pick { from, min, max, in_order } => {
            json!({ "pick": from[..], "min": min, "max": max, "in_order": in_order })
        }
        Question::Choose { labels, count } => {
            json!({ "choose": labels.iter().map(ToString::to_string).collect::<Value>(), "count": count })
        }
    }
}
