//! One game of a run, written down.

use misplay::protocol::AnyGame;
use misplay::{Case, Error, Game, Lockstep, Step, Stop};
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
    pub fn case<G: Game>(&self, game: &G) -> Result<Case<G>, Error> {
        // From text, since a huge integer does not pass whole from one `Value` to another.
        let setup = serde_json::from_str(&self.setup.to_string())
            .map_err(|why| Error::new(format_args!("this is no setup of {}: {why}", game.name())))?;
        game.check_setup(&setup).map_err(Error::new)?;
        let steps = self.plays.iter().map(|play| game.read_play(&setup, play).map(Step::legal));
        let steps = steps.collect::<Result<_, _>>().map_err(Error::new)?;
        let mut case = Case::new(setup, steps);
        case.title.clone_from(&self.title);
        Ok(case)
    }

    /// The text of its case file.
    pub fn to_toml(&self) -> Result<String, Error> {
        let game = AnyGame::named(&self.game);
        self.case(&game)?.to_toml(&game)
    }

    /// Plays it on the model and the engine of `game`, in lockstep.
    pub fn check<G: Game>(&self, game: &G) -> Result<(), Stop> {
        let case = self.case(game).map_err(Stop::Unusable)?;
        let mut pair = Lockstep::start(game, &case.setup)?;
        for step in &case.steps {
            if !pair.play(game, &step.play)? {
                // A replay knows that the play ought to be legal, and so says who refuses it and why.
                let failure = case.replay(game).map_err(Stop::Unusable)?.failure;
                let unrepeatable = || Stop::Unusable(Error::new(format_args!("`{}` was refused", step.play)));
                return Err(failure.map_or_else(unrepeatable, Stop::from));
            }
        }
        Ok(())
    }
}
