//! Domination as a misplay [`Game`].

use domination_model::{Card, Play, Players, Setup, View};
use misplay::arbitrary::{self, Unstructured};

use misplay::{Broken, Case, Game, Invalid, Start, Tuning, text};

use crate::faults::Faults;
use crate::setups::Setups;
use crate::{EngineSide, Fault, ModelSide, Scope, costly, goals, simpler};

const CARD_LISTS: [&str; 7] = ["deck", "trash", "hand", "discard", "in_play", "aside", "reactions"];
const PHASES: [&str; 3] = ["action", "buy", "over"];
const QUESTIONS: [&str; 7] = ["action", "buy", "react", "pick", "choose", "yes-no", "nothing"];

/// The model and the engine of Domination, with the generators that drive them.
#[derive(Clone, Debug)]
pub struct Domination {
    faults: Faults,
    setups: Setups,
    most_picks_listed: usize,
    model_goals: bool,
    engine_goals: bool,
}

impl Default for Domination {
    fn default() -> Self {
        let (faults, setups) = (Faults::default(), Setups::new(Scope::default()));
        Self { faults, setups, most_picks_listed: 32, model_goals: true, engine_goals: true }
    }
}

impl Domination {
    /// The `game` of its case files.
    pub const NAME: &'static str = "domination";

    /// Plants these faults in the engine.
    #[must_use]
    pub fn with_faults(self, faults: &[Fault]) -> Self {
        Self { faults: Faults::new(faults), ..self }
    }

    /// Generates, and runs, only setups within this scope.
    #[must_use]
    pub fn within(self, scope: Scope) -> Self {
        Self { setups: Setups::new(scope), ..self }
    }

    /// Lists the answers to a pick in full up to this many. A larger pick has its answers drawn instead.
    #[must_use]
    pub fn listing_picks_up_to(self, most_picks_listed: usize) -> Self {
        Self { most_picks_listed, ..self }
    }

    /// Leaves out the goals that only the built-in model marks, for a run without it.
    #[must_use]
    pub fn without_model_goals(self) -> Self {
        Self { model_goals: false, ..self }
    }

    /// Leaves out the goals that only the built-in engine marks, for a run without it.
    #[must_use]
    pub fn without_engine_goals(self) -> Self {
        Self { engine_goals: false, ..self }
    }
}

impl Game for Domination {
    type Setup = Setup;
    type Play = Play;
    type View = View;
    type Model = ModelSide;
    type Engine = EngineSide;

    fn name(&self) -> &str {
        Self::NAME
    }

    fn setup(&self, u: &mut Unstructured<'_>, start: Start) -> arbitrary::Result<Setup> {
        self.setups.draw(u, start)
    }

    fn model(&self, setup: &Setup) -> Option<ModelSide> {
        Some(ModelSide::new(setup, self.most_picks_listed))
    }

    fn engine(&self, setup: &Setup) -> EngineSide {
        EngineSide::new(setup, &self.faults, self.most_picks_listed)
    }

    fn goals(&self) -> Vec<String> {
        let of_the_model = goals::of_the_model(self.setups.scope()).filter(|_| self.model_goals);
        of_the_model.chain(goals::of_the_engine().filter(|_| self.engine_goals)).map(str::to_owned).collect()
    }

    fn groups(&self) -> Vec<(String, Vec<String>)> {
        let group = |name: &str, has: fn(Card) -> bool| {
            let cards = Card::ALL.iter().filter(|&&card| has(card) && self.setups.scope().has(card));
            (name.to_owned(), cards.map(|card| card.name().to_owned()).collect())
        };
        vec![
            group("card", |_| true),
            group("Action", Card::is_action),
            group("Attack", Card::is_attack),
            group("Reaction", Card::is_reaction),
            group("Treasure", Card::is_treasure),
            group("Victory card", Card::is_victory),
        ]
    }

    // An outside engine may write `null` for a key that the rules leave out.
    fn strict(&self) -> bool {
        false
    }

    fn any_order(&self, key: &str) -> bool {
        CARD_LISTS[1..].contains(&key)
    }

    fn views_agree(&self, model: &ModelSide, engine: &EngineSide) -> bool {
        engine.agrees_with(model.game())
    }

    fn costly_invariants(
        &self,
        model: Option<&ModelSide>,
        engine: &EngineSide,
        refused: Option<&Play>,
    ) -> Result<(), Broken> {
        let Some((game, heard)) = engine.unplanted() else { return Ok(()) };
        costly::check(model.map(ModelSide::game), game, heard, refused)
    }

    fn check_setup(&self, setup: &Setup) -> Result<(), Invalid> {
        setup.check().map_err(|error| Invalid::new(&error.key, error.why))
    }

    fn simpler(&self, case: &Case<Self>) -> Vec<Case<Self>> {
        simpler::variants(case)
    }

    fn can(&self) -> &[&str] {
        &["reload", "copy"]
    }

    fn tuning(&self) -> Tuning<Self> {
        let mut tuning = Tuning::<Self>::default();
        tuning.supports = |game, setup| game.setups.scope().admits(setup);
        (tuning.check_play, tuning.spell, tuning.small_step_limit) = (check_seat, spell, small_step_limit);
        ModelSide::tune(&mut tuning.model);
        EngineSide::tune(&mut tuning.engine);
        tuning
    }
}

fn check_seat(setup: &Setup, play: &Play) -> Result<(), String> {
    let last_seat = setup.players.count() - 1;
    if play.seat > last_seat {
        return Err(format!("there is no seat {}; the last seat is {last_seat}", play.seat));
    }
    Ok(())
}

fn spell(key: &str, typed: &str) -> Result<String, String> {
    let one_of = |what, names: &[&'static str]| {
        let names = names.iter().copied();
        text::find(typed, names.clone()).ok_or_else(|| text::unknown(what, typed, names))
    };
    let spelling = match key {
        "phase" => one_of("phase", &PHASES)?,
        "asking" => one_of("question", &QUESTIONS)?,
        _ if CARD_LISTS.contains(&key) => typed.parse::<Card>().map_err(|error| error.to_string())?.name(),
        _ => typed,
    };
    Ok(spelling.to_owned())
}

// A long chain of Throne Rooms unwinds in a few steps for each, with no decision between.
fn small_step_limit(setup: &Setup) -> u64 {
    let cards = match &setup.players {
        Players::Deal(_) => 100,
        Players::Seats(seats) => {
            seats.iter().map(|seat| seat.hand.len() + seat.deck.len() + seat.discard.len()).sum()
        }
    };
    1_000 + 50 * cards as u64
}
