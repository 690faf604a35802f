//! Lockstep over every line of play from a position, on Stateright.

mod lines;
mod state;

use std::hash::Hash;
use std::sync::Arc;

use self::state::{Boundary, Copier, Ground, State};
use crate::case::{Case, Finding, Step};
use crate::checks;
use crate::checks::unrepeatable;
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::Stop;
use crate::game::{DynRules, Game, Rules, Testable};
use crate::protocol::Outside;

/// An exhaustive, breadth-first search from the end of a case. Needs the `explore` feature.
///
/// Every legal play is tried in every state, with every check on, and so are a few nearly legal ones.
#[must_use = "an exploration does nothing until it is run"]
pub struct Explore<G: Testable> {
    game: Arc<G>,
    from: Case,
    depth: usize,
    most_states: usize,
    ends_line: Box<Boundary>,
}

/// What an [`Explore`] found.
#[non_exhaustive]
pub struct Explored<G: Testable = Outside> {
    /// How many distinct states were checked.
    pub states: usize,
    /// Whether every line was followed to its end: the game's, or the one given to [`Explore::until`].
    pub complete: bool,
    /// Whether some line was cut by [`Explore::depth`].
    pub met_depth: bool,
    /// Whether the search was cut by [`Explore::most_states`].
    pub met_cap: bool,
    /// Whether some state had more legal plays than the leader lists.
    pub sampled: bool,
    /// A failure with as few plays as any, from the same start. It is not shrunk further.
    pub finding: Option<Finding<G>>,
}

/// A side that can be copied, and told apart from its other states.
pub trait Explorable: Clone + Eq + Hash + Send + Sync + 'static {}

impl<T: Clone + Eq + Hash + Send + Sync + 'static> Explorable for T {}

impl<G: Testable + Send + 'static> Explore<G> {
    /// The usual [`most_states`](Explore::most_states).
    pub const DEFAULT_STATES: usize = 200_000;

    /// Explores from where the steps of `from` lead.
    pub fn new(game: impl Into<Arc<G>>, from: Case<G>) -> Self {
        let ends_line = Box::new(|_: &dyn DynRules| false);
        Self {
            game: game.into(),
            from: from.erased(),
            depth: usize::MAX,
            most_states: Self::DEFAULT_STATES,
            ends_line,
        }
    }

    /// Follows no line for more than this many plays.
    pub fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// Stops at about this many states. Those waiting their turn are held in memory.
    pub fn most_states(self, most_states: usize) -> Self {
        Self { most_states, ..self }
    }

    /// Ends a line once this holds of the leader.
    pub fn until(self, ends_line: impl Fn(&dyn Rules<G>) -> bool + Send + Sync + 'static) -> Self
    where
        G: Game,
    {
        Self { ends_line: Box::new(move |leader| typed_side(leader).is_some_and(&ends_line)), ..self }
    }

    /// Explores a game whose sides can be copied. Two lines meet where both sides are equal.
    pub fn run(self) -> Result<Explored<G>, Error>
    where
        G: Game<Model: Explorable, Engine: Explorable>,
    {
        let copier = state::copier(&*self.game);
        self.run_with(copier)
    }

    /// As [`run`](Explore::run), for a game that stands for `own`.
    #[doc(hidden)]
    pub fn run_as<Own: Game<Model: Explorable, Engine: Explorable> + 'static>(
        self,
        own: &Own,
    ) -> Result<Explored<G>, Error> {
        self.run_with(state::copier(own))
    }

    /// Explores any game, by playing each line from its start, which is far slower than copying.
    ///
    /// Two lines meet only where the leader gives a [`position`](Rules::position), and both sides have the same
    /// position, view and [inner state](Rules::inspect). An engine that remembers more is tried on one of them.
    pub fn run_by_replay(self) -> Result<Explored<G>, Error> {
        self.run_with(Box::new(|_| None))
    }

    fn run_with(self, copy: Copier) -> Result<Explored<G>, Error> {
        let ground = Ground { game: self.game, setup: self.from.setup, ends_line: self.ends_line, copy };
        let Explored { states, complete, met_depth, met_cap, sampled, finding } = explore(
            &Arc::new(ground),
            self.from.steps,
            lines::Limits { depth: self.depth, states: self.most_states },
        )?;
        Ok(Explored {
            states,
            complete,
            met_depth,
            met_cap,
            sampled,
            finding: finding.map(|it| it.retyped()),
        })
    }
}

fn explore(ground: &Arc<Ground>, steps: Vec<Step>, limits: lines::Limits) -> Result<Explored, Error> {
    let (extent, failed) = match State::at_the_end_of(ground, &steps) {
        Ok(start) => lines::follow(start, limits),
        Err(stop) => (lines::Extent { states: 1, ..Default::default() }, Some((Vec::new(), stop))),
    };
    let lines::Extent { states, met_depth, met_cap, sampled } = extent;
    let finding = match failed {
        None => None,
        Some((line, Stop::Failed(_))) => {
            let case = Case::new(ground.setup.clone(), [steps, line].concat());
            let found = checks::verify(&mut Executor::new(ground.game.game()), &case).trace.found()?;
            let (case, failure) = found.unwrap_or_else(|| (case, unrepeatable()));
            Some(Finding::new(case, failure))
        }
        Some((_, stop)) => return Err(Error::new(stop)),
    };
    let complete = finding.is_none() && !(met_depth || met_cap || sampled);
    Ok(Explored { states, complete, met_depth, met_cap, sampled, finding })
}

/// `None` for a program.
fn typed_side<G: Game>(side: &dyn DynRules) -> Option<&dyn Rules<G>> {
    side.own()
        .downcast_ref::<G::Model>()
        .map(|it| it as _)
        .or_else(|| side.own().downcast_ref::<G::Engine>().map(|it| it as _))
}
