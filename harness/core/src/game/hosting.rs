//! How a game with outside programs differs from one in Rust.

use serde_json::Value;

use super::{Cover, Detours, Game, PlaysOut, Settings};
use crate::error::Error;
use crate::json::Path;

/// No user can name this type.
#[derive(Clone, Copy, Default)]
pub struct Hosting<'g> {
    pub(crate) programs: Option<&'g dyn Programs>,
    /// Only if some program reports the lines that it runs.
    pub(crate) cover: Option<&'g dyn Cover>,
    /// Only if every side can play a whole game by itself.
    pub(crate) playouts: Option<&'g dyn PlaysOut>,
    /// [`Game::setup`] draws nothing real, so a program is asked for setups.
    pub(crate) lacks_generator: bool,
    /// It pays to run the model ahead, so that the engine can be sent a whole case at once.
    pub(crate) plans_ahead: bool,
    /// What the engine's handshake offers, if the engine is a program.
    pub(crate) detours: Option<Detours<bool>>,
    /// Whether the model's view may lack keys, and whether the engine's may.
    pub(crate) partial: [bool; 2],
    pub(crate) settings: Settings,
}

/// How a shrink waits for replies.
pub(crate) struct Impatience<'i> {
    /// Only briefly for each, since most will never come.
    pub(crate) expects_a_hang: bool,
    /// And not at all once this holds. The game is then unsupported.
    pub(crate) gives_up: &'i (dyn Fn() -> bool + Sync),
}

/// What the other rooms ask of the protocol. "This thread's games" are those that `work` starts.
pub(crate) trait Programs: Sync {
    /// Has this thread's games played by processes that have played no other.
    fn afresh(&self, work: &mut dyn FnMut());

    /// Has this thread's games wait less for a reply.
    fn impatiently(&self, impatience: &Impatience<'_>, work: &mut dyn FnMut());

    /// Lets the programs leave out of this thread's games what only follow-ups, replays and reports read. A game
    /// that `peeks` still looks for secrets.
    fn sparingly(&self, peeks: bool, work: &mut dyn FnMut());

    /// The setup and plays of each game that the engine's process played before this thread's last one.
    fn earlier_games(&self) -> Vec<(Value, Vec<String>)>;

    /// Whether a program has said that the list at this path is a set.
    fn is_a_set(&self, path: &Path<'_>) -> bool;

    /// Whether a side has lacked this place of a signature, so that it went uncompared.
    fn has_passed_over(&self, place: &str) -> bool;

    /// Two lists of plays agreed only once this play was respelt.
    fn note_respelt(&self, play: &str);

    /// Only this side gave odds for some plays.
    fn note_lone_odds(&self, who: &'static str);

    /// Whether two views that agree are also equal as JSON.
    fn compares_exactly(&self) -> bool;

    /// Whether a program offers this check to any game, though nobody asked for it.
    fn merely_tries(&self, check: &str) -> bool;

    /// What a handshake asks for that cannot be done.
    fn untested(&self) -> Vec<String>;

    /// Why the run so far proves less than it seems to, or an error if it proves nothing.
    fn warnings(&self) -> Result<Vec<String>, Error>;
}

/// Runs `work` in fresh processes, if the game has any.
pub(crate) fn afresh<G: Game, T>(game: &G, work: impl FnOnce() -> T) -> T {
    within(game.hosting().programs, |programs, work| programs.afresh(work), work)
}

pub(crate) fn impatiently<G: Game, T>(game: &G, impatience: &Impatience<'_>, work: impl FnOnce() -> T) -> T {
    within(game.hosting().programs, |programs, work| programs.impatiently(impatience, work), work)
}

pub(crate) fn sparingly<G: Game, T>(game: &G, peeks: bool, work: impl FnOnce() -> T) -> T {
    within(game.hosting().programs, |programs, work| programs.sparingly(peeks, work), work)
}

pub(super) fn within<P, T>(
    programs: Option<P>,
    scope: impl FnOnce(P, &mut dyn FnMut()),
    work: impl FnOnce() -> T,
) -> T {
    let (mut work, mut done) = (Some(work), None);
    let once: &mut dyn FnMut() = &mut || done = work.take().map(|work| work());
    match programs {
        Some(programs) => scope(programs, once),
        None => once(),
    }
    done.expect("a scope does its work once")
}
