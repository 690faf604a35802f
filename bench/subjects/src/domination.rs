//! Domination with none of its generators, goals, invariants or hints.

use domination_model::{Card, Setup};
use misplay::{Game, Listing, Rules};
use misplay_bench_games::Table;
use misplay_domination::Domination;
use serde_json::{Value, json};

/// Ends a list of plays that is only a sample, as that of a large pick is.
pub(super) const AND_MORE: &str = "…";
const MOST_SMALL_STEPS: usize = 10_000;

/// Two to four players, and any ten piles.
pub(super) fn any_kingdom(seed: u32) -> Value {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let kingdom = random.choose_multiple(Card::ALL.iter().filter(|card| !Card::BASIC.contains(card)), 10);
    json!({"players": random.usize(2..=4), "seed": seed, "kingdom": kingdom})
}

pub(super) fn start_domination(setup: &Value, fault: Option<&str>) -> Result<Box<dyn Table>, String> {
    let setup: Setup = serde_json::from_value(setup.clone()).map_err(|error| error.to_string())?;
    setup.check().map_err(|error| error.to_string())?;
    let mut side = match fault.map(str::parse).transpose().map_err(|error| format!("{error}"))? {
        Some(fault) => Bare(Box::new(Domination::default().with_faults(&[fault]).engine(&setup))),
        None => Bare(Box::new(Domination::default().model(&setup).ok_or("there is no model")?)),
    };
    side.settle();
    Ok(Box::new(side))
}

struct Bare(Box<dyn Rules<Domination> + Send>);

impl Bare {
    fn settle(&mut self) {
        assert!((0..MOST_SMALL_STEPS).any(|_| !self.0.step()), "the engine reaches no decision");
    }
}

impl Table for Bare {
    fn plays(&self) -> Vec<String> {
        let mut plays = Vec::new();
        let listing = self.0.plays(&mut plays);
        plays
            .iter()
            .map(ToString::to_string)
            .chain((listing != Listing::All).then(|| AND_MORE.into()))
            .collect()
    }

    fn play(&mut self, play: &str) -> Result<(), String> {
        self.0.play(&play.parse().map_err(|error| format!("{error}"))?).map_err(|refusal| refusal.why())?;
        self.settle();
        Ok(())
    }

    fn view(&self) -> Value {
        json!(self.0.view())
    }

    fn position(&self) -> Option<Value> {
        self.0.position().map(|position| json!(position))
    }
}
