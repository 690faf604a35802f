//! Blocking callbacks as request and reply.

use std::panic::resume_unwind;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use crate::failure::{Stop, guard, raise};
use crate::game::{Game, Listing, Refusal, Rules};

/// Turns an engine that calls its players into [`Rules`], which are handed plays.
///
/// The engine runs on a thread of its own, but only while a play waits for it. A game that is dropped before its end
/// is unwound.
///
/// ```
/// use misplay::{DebugPlay, Dialogue};
///
/// /// The engine: it calls `choose` with the stones that are left, and with how many may be taken.
/// fn nim(mut stones: u32, choose: impl Fn(u32, &[u32]) -> u32) -> u32 {
///     while stones > 0 {
///         stones -= choose(stones, &Vec::from_iter(1..=stones.min(3)));
///     }
///     stones
/// }
///
/// // This is what `Game::engine` returns.
/// let engine: Dialogue<DebugPlay, u32> = Dialogue::start(|asker| {
///     nim(10, |stones, takes| takes[asker.ask(stones, takes.iter().map(DebugPlay::of))])
/// });
/// ```
pub struct Dialogue<Play, View> {
    now: Pause<Play, View>,
    pauses: Receiver<Result<Pause<Play, View>, Stop>>,
    engine: Option<JoinHandle<()>>,
}

/// What a [`Dialogue`]'s engine asks its players through. Each player may have a clone.
pub struct Asker<Play, View>(Sender<Result<Pause<Play, View>, Stop>>);

struct Pause<Play, View> {
    view: View,
    plays: Vec<Play>,
    /// There is none once the engine has returned.
    answer: Option<Sender<usize>>,
}

/// Unwinds an engine whose game is no longer wanted.
struct Abandoned;

impl<Play: Send + 'static, View: Send + 'static> Dialogue<Play, View> {
    /// Runs a whole game up to its first question. `engine` returns the view of the finished game.
    pub fn start(engine: impl FnOnce(Asker<Play, View>) -> View + Send + 'static) -> Self {
        let (sender, pauses) = channel();
        let engine = thread::spawn(move || {
            let view = guard("engine", || engine(Asker(sender.clone())));
            let _ = sender.send(view.map(|view| Pause { view, plays: Vec::new(), answer: None }));
        });
        Self { now: next_pause(&pauses), pauses, engine: Some(engine) }
    }
}

impl<Play, View> Asker<Play, View> {
    /// Shows the game as it stands and the legal `plays`, and waits for the index of the one that is made.
    pub fn ask(&self, view: View, plays: impl IntoIterator<Item = Play>) -> usize {
        let (answer, answers) = channel();
        let _ = self.0.send(Ok(Pause { view, plays: plays.into_iter().collect(), answer: Some(answer) }));
        answers.recv().unwrap_or_else(|_| resume_unwind(Box::new(Abandoned)))
    }
}

impl<Play, View> Clone for Asker<Play, View> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A panic of the engine goes on as one of the caller.
fn next_pause<T>(pauses: &Receiver<Result<T, Stop>>) -> T {
    pauses.recv().expect("the engine's thread says how it ended").unwrap_or_else(|stop| raise(stop))
}

impl<G: Game<View: Clone>> Rules<G> for Dialogue<G::Play, G::View> {
    fn plays(&self, plays: &mut Vec<G::Play>) -> Listing {
        plays.extend_from_slice(&self.now.plays);
        Listing::All
    }

    fn play(&mut self, play: &G::Play) -> Result<(), Refusal> {
        let at = self.now.plays.iter().position(|listed| listed == play);
        let (at, answer) = at.zip(self.now.answer.as_ref()).ok_or("it is not among the legal plays")?;
        let _ = answer.send(at);
        self.now = next_pause(&self.pauses);
        Ok(())
    }

    fn view(&self) -> G::View {
        self.now.view.clone()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.now.answer.is_none())
    }
}

impl<Play, View> Drop for Dialogue<Play, View> {
    fn drop(&mut self) {
        // With both ends gone, this question and any later one unwind.
        (self.now.answer, self.pauses) = (None, channel().1);
        self.engine.take().map(JoinHandle::join);
    }
}
