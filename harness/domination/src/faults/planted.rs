//! The engine with faults wrapped around it.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::{DecodeError, Game, Phase, Play, Refusal, SeatView, Setup, SetupError, Step};

use super::sharing::SharedSupply;
use super::{Fault, FaultSet, Faults, accepting, effects, secrets};

/// A game with any number of faults. With none, each call is the engine's own after one branch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Planted {
    game: Game,
    faults: FaultSet,
    supply: Option<SharedSupply>,
}

impl Planted {
    pub(crate) fn new(setup: &Setup, faults: &Faults) -> Result<Self, SetupError> {
        Ok(Self::around(Game::with_rulebook(setup, faults.book)?, faults.set))
    }

    pub(crate) fn without_faults(game: Game) -> Self {
        Self::around(game, FaultSet(0))
    }

    /// The game, if it has no fault. A wrapper tells no events, and a check of the bare engine would see past it.
    pub(crate) fn unplanted(&self) -> Option<&Game> {
        self.faults.is_empty().then_some(&self.game)
    }

    fn around(game: Game, faults: FaultSet) -> Self {
        let supply = faults.has(Fault::CopySharesSupply).then(|| SharedSupply::new(&game.table().supply));
        Self { game, faults, supply }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    pub(crate) fn submit(&mut self, play: &Play) -> Result<(), Refusal> {
        if self.faults.is_empty() {
            self.game.submit(play)
        } else {
            self.with_faults(|faults, game| faulty_submit(faults, game, play))
        }
    }

    #[inline]
    pub(crate) fn step(&mut self) -> Option<Step> {
        if self.faults.is_empty() { self.game.step() } else { self.with_faults(effects::step) }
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

    pub(crate) fn seen_by(&self, seat: usize) -> SeatView {
        secrets::seen_by(self.faults, &self.game, seat)
    }

    pub(crate) fn copy(&self) -> Self {
        let supply = self.supply.as_ref().map(SharedSupply::share);
        Self { game: self.game.clone(), faults: self.faults, supply }
    }

    /// The game that a server would go on with after saving and loading this one.
    pub(crate) fn reloaded(&self) -> Result<Self, DecodeError> {
        let mut game = self.decode(&self.encode())?;
        // After decoding, where a comparison of the decoded state cannot see it.
        if self.faults.has(Fault::LoadRewindsChance) {
            game.table_mut().players.iter_mut().for_each(|player| *player.chance_mut() = 0);
        }
        Ok(Self::around(game, self.faults))
    }

    /// Encodes and decodes the game, and says how that went wrong if it did.
    pub(crate) fn round_trip(&self) -> Result<(), String> {
        match self.decode(&self.encode()) {
            Ok(decoded) if decoded == self.game => Ok(()),
            Ok(decoded) => Err(difference(&self.game, &decoded)),
            Err(error) => Err(format!("the engine cannot decode its own state: {error}")),
        }
    }

    #[cold]
    fn with_faults<T>(&mut self, act: impl FnOnce(FaultSet, &mut Game) -> T) -> T {
        match &self.supply {
            Some(supply) => supply.lend(&mut self.game, |game| act(self.faults, game)),
            None => act(self.faults, &mut self.game),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Result<Game, DecodeError> {
        // The real decoder refuses a state that a fault has bent, and would take the credit for finding it.
        if self.faults.is_empty() {
            Game::decode(bytes)
        } else {
            Game::decode_unchecked(bytes, self.game.rulebook())
        }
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

fn faulty_submit(faults: FaultSet, game: &mut Game, play: &Play) -> Result<(), Refusal> {
    let before = game.clone();
    if effects::hangs(faults, &before) {
        return Err(Refusal::WrongCount { named: 0, min: 1, max: 1 });
    }
    if let Err(refusal) = game.submit(play) {
        accepting::reconsider(faults, game, play, refusal)?;
    }
    effects::after_play(faults, &before, game, play);
    Ok(())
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
