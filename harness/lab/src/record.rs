//! One game of a run, written down.

use misplay::protocol::AnyGame;
use misplay::{Case, Error, Stop, Testable};
use serde_json::Value;

/// A game's setup and plays, as a case file holds them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Record {
    /// The `game` of its case file.
    pub game: String,
    /// Which game of which run it is, and who sat where.
    pub title: String,
    /// Where it starts.
    pub setup: Value,
    /// What was played.
    pub plays: Vec<String>,
    /// Why it did not end, if it was stuck.
    pub stuck: Option<String>,
}

impl Record {
    /// The same game as a case of `game`.
    pub fn case<G: Testable>(&self, game: &G) -> Result<Case<G>, Error> {
        let mut case = Case::of_a_record(game, &self.setup, &self.plays)?;
        case.title.clone_from(&self.title);
        Ok(case)
    }

    /// The text of its case file.
    pub fn to_toml(&self) -> Result<String, Error> {
        let game = AnyGame::named(&self.game);
        self.case(&game)?.to_toml(&game)
    }

    /// Plays it on the model and the engine of `game`, in lockstep.
    pub fn check<G: Testable>(&self, game: &G) -> Result<(), Stop> {
        self.case(game)?.run(game)
    }
}
