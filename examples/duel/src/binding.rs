//! All the code that connects the duel to misplay.

use misplay::arbitrary::{self, Unstructured};
use misplay::generate::{below, one_in};
use misplay::{Game, Invalid, Listing, Refusal, Rules, Start};

use crate::{Dice, Engine, FULL_LIFE, Model, Play, Rewrite, State};

/// The duel under test, with the rewrite that its engine uses for Hex.
pub struct Duel(pub Rewrite);

impl Game for Duel {
    type Setup = State;
    type Play = Play;
    type View = State;
    type Model = Model;
    type Engine = Engine;

    fn name(&self) -> &str {
        "duel"
    }

    fn setup(&self, u: &mut Unstructured<'_>, start: Start) -> arbitrary::Result<State> {
        let mut state = State::opening(Dice(u.arbitrary()?));
        if start == Start::Position {
            for fighter in &mut state.fighters {
                fighter.life = 1 + below(u, FULL_LIFE);
                fighter.shield = below(u, 4);
                fighter.hexed = one_in(u, 3);
            }
        }
        Ok(state)
    }

    fn check_setup(&self, setup: &State) -> Result<(), Invalid> {
        setup.check().map_err(|why| Invalid::new("", why))
    }

    fn model(&self, setup: &State) -> Option<Model> {
        Some(Model(setup.clone()))
    }

    fn engine(&self, setup: &State) -> Engine {
        Engine::new(setup.clone(), self.0)
    }
}

impl Rules<Duel> for Model {
    fn plays(&self, plays: &mut Vec<Play>) -> Listing {
        plays.extend(self.legal_plays());
        Listing::All
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        Ok(self.apply(*play)?)
    }

    fn view(&self) -> State {
        self.0.clone()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.0.is_over())
    }

    fn position(&self) -> Option<State> {
        Some(self.0.clone())
    }
}

impl Rules<Duel> for Engine {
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
}
