//! The engine with no model, as `docs/how-to/rust.md` shows it.

use duel::{Dice, Engine, Play, State, healing_harms};
use misplay::arbitrary::{self, Unstructured};
use misplay::{Broken, Check, Game, Listing, NoModel, Refusal, Rules, Start};

struct Alone;

impl Game for Alone {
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
        Engine::new(setup.clone(), healing_harms)
    }
}

impl Rules<Alone> for Engine {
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

    fn invariants(&self) -> Result<(), Broken> {
        self.state().check().map_err(Broken::new)
    }
}

#[test]
fn the_engine_holds_up_alone() {
    Check::new(&Alone).assert();
}
