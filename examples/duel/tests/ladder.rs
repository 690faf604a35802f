//! What the duel's engine can be held to without a whole model.

use duel::{Card, Dice, Engine, Play, Rewrite, State, healing_harms};
use misplay::arbitrary::{self, Unstructured};
use misplay::{
    AnyOf, Check, Game, Kind, Listing, NoModel, Refusal, Rule, Rules, Simplified, SimplifiedModel, Start,
    Symmetry, Unmodelled, assume,
};
use serde::Serialize;

struct Stated(Rewrite);

fn a_hexed_card_heals_nobody(before: &State, play: &Play, after: &State) -> Result<(), Unmodelled> {
    let [was, is] = [before, after].map(|state| &state.fighters[before.turn]);
    assume(was.hexed && *play != Play::Rest)?;
    assert!(is.life <= was.life);
    Ok(())
}

fn seats_swapped(state: &State) -> State {
    let [first, second] = state.fighters.clone();
    State { turn: 1 - state.turn, fighters: [second, first], ..state.clone() }
}

/// Knows Ward and the coin of Gamble, and of the view only the turn and the shields.
#[derive(Clone, PartialEq, Serialize)]
struct Shields {
    turn: usize,
    fighters: [Shield; 2],
}

#[derive(Clone, PartialEq, Serialize)]
struct Shield {
    shield: usize,
}

impl SimplifiedModel<Stated> for Shields {
    type View = Self;

    fn adopt(view: &State) -> Result<Self, Unmodelled> {
        Ok(Self {
            turn: view.turn,
            fighters: view.fighters.each_ref().map(|it| Shield { shield: it.shield }),
        })
    }

    fn play(&self, play: &Play) -> Result<AnyOf<Self>, Unmodelled> {
        let (me, foe) = (self.turn, 1 - self.turn);
        let with = |seat: usize, shield| {
            let mut next = Self { turn: foe, ..self.clone() };
            next.fighters[seat].shield = shield;
            next
        };
        match play {
            Play::Cast(Card::Ward) => Ok(with(me, 3).into()),
            Play::Cast(Card::Gamble) => {
                Ok(AnyOf(vec![with(foe, 0), with(me, self.fighters[me].shield.saturating_sub(2))]))
            }
            _ => Err(Unmodelled),
        }
    }

    fn view(&self) -> Self {
        self.clone()
    }
}

impl Game for Stated {
    type Setup = State;
    type Play = Play;
    type View = State;
    type Model = NoModel;
    type Engine = Engine;

    fn name(&self) -> &str {
        "duel"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<State> {
        Ok(State::opening(Dice(u.arbitrary()?)))
    }

    fn model(&self, _: &State) -> Option<NoModel> {
        None
    }

    fn engine(&self, setup: &State) -> Engine {
        Engine::new(setup.clone(), self.0)
    }

    fn rules(&self) -> Vec<Rule<Self>> {
        vec![Rule::new("a hexed card heals nobody", a_hexed_card_heals_nobody)]
    }

    fn symmetries(&self) -> Vec<Symmetry<Self>> {
        vec![Symmetry::new("seats", seats_swapped, Play::clone, seats_swapped)]
    }

    fn simplified_model(&self) -> Option<Simplified<Self>> {
        Some(Simplified::of::<Shields>())
    }
}

impl Rules<Stated> for Engine {
    fn plays(&self, plays: &mut Vec<Play>) -> Listing {
        plays.extend(self.legal_plays());
        Listing::All
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        Ok(self.apply(*play)?)
    }

    fn view(&self) -> State {
        self.state().clone()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.state().is_over())
    }
}

#[test]
fn the_engine_keeps_to_all_three() {
    Check::new(&Stated(healing_harms)).plays(20_000).assert();
}

#[test]
fn the_rule_finds_a_hex_that_does_nothing() {
    let report = Check::new(&Stated(|rule| rule)).plays(20_000).run().unwrap();
    assert_eq!(report.findings[0].failure.kind, Kind::Rule);
}
