//! The engine with faults wrapped around it.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::{Game, Phase, Play, Refusal, Setup, SetupError, Step};

use super::{Fault, FaultSet, Faults, accepting, effects};

/// A game with any number of faults. With none, each call is the engine's own after one branch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Planted {
    game: Game,
    faults: FaultSet,
}

impl Planted {
    pub(crate) fn new(setup: &Setup, faults: &Faults) -> Result<Self, SetupError> {
        Ok(Self { game: Game::with_rulebook(setup, faults.book)?, faults: faults.set })
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub(crate) fn submit(&mut self, play: &Play) -> Result<(), Refusal> {
        if self.faults.is_empty() { self.game.submit(play) } else { self.faulty_submit(play) }
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Option<Step> {
        if self.faults.is_empty() { self.game.step() } else { effects::step(self.faults, &mut self.game) }
    }

    /// The plays that the engine lists. One that only a fault accepts is not among them.
    pub(crate) fn for_each_play(&self, limit: usize, each: impl FnMut(Play)) -> bool {
        effects::hangs(self.faults, &self.game) || self.game.for_each_play(limit, each)
    }

    pub(crate) fn winners(&self) -> Vec<usize> {
        let game = &self.game;
        if !self.faults.has(Fault::TieIgnoresTurnOrder) || game.phase() != Phase::Over {
            return game.winners();
        }
        let seats = 0..game.players().len();
        let best = seats.clone().map(|seat| game.score(seat)).max();
        seats.filter(|&seat| Some(game.score(seat)) == best).collect()
    }

    /// Encodes and decodes the game, and says how that went wrong if it did.
    pub(crate) fn round_trip(&self) -> Result<(), String> {
        let bytes = self.encode();
        // The real decoder refuses a state that a fault has bent, and would take the credit for finding it.
        let decoded = if self.faults.is_empty() {
            Game::decode(&bytes)
        } else {
            Game::decode_unchecked(&bytes, self.game.rulebook())
        };
        match decoded {
            Ok(decoded) if decoded == self.game => Ok(()),
            Ok(decoded) => Err(difference(&self.game, &decoded)),
            Err(error) => Err(format!("the engine cannot decode its own state: {error}")),
        }
    }

    fn faulty_submit(&mut self, play: &Play) -> Result<(), Refusal> {
        let before = self.game.clone();
        if effects::hangs(self.faults, &before) {
            return Err(Refusal::WrongCount { named: 0, min: 1, max: 1 });
        }
        if let Err(refusal) = self.game.submit(play) {
            accepting::reconsider(self.faults, &mut self.game, play, refusal)?;
        }
        effects::after_play(self.faults, &before, &mut self.game, play);
        Ok(())
    }

    fn encode(&self) -> Vec<u8> {
        if !self.faults.has(Fault::WireDropsWindow) {
            return self.game.encode();
        }
        let mut stored = self.game.clone();
        stored.table_mut().players.iter_mut().for_each(|player| player.window_mut().clear());
        stored.encode()
    }
}

/// The first player who changed on the way, or else the whole state.
fn difference(sent: &Game, read: &Game) -> String {
    let players = sent.players().iter().zip(read.players());
    match players.enumerate().find(|(_, (sent, read))| sent != read) {
        Some((seat, (sent, read))) if sent.reactions() != read.reactions() => {
            format!(
                "the window of seat {seat} was {:?} and decodes as {:?}",
                sent.reactions(),
                read.reactions()
            )
        }
        Some((seat, (sent, read))) => format!("seat {seat} was {sent:?} and decodes as {read:?}"),
        None => format!("the state was {sent:?} and decodes as {read:?}"),
    }
}
