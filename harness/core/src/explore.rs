//! Lockstep over every line of play from a position, on Stateright.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use arbitrary::Unstructured;
use rustc_hash::{FxBuildHasher, FxHashSet};
use stateright::{Checker, Property};

use crate::lockstep::Depth;
use crate::runner::Runner;
use crate::source::Fixed;
use crate::{Case, Error, Finding, Game, Listing, Lockstep, Rules, Step, Stop, random};

const AGREE: &str = "model and engine agree";
const NEAR_MISSES_A_STATE: usize = 8;

type Boundary<G> = dyn Fn(&dyn Rules<G>) -> bool + Send + Sync;

/// An exhaustive, breadth-first search from the end of a case. Needs the `explore` feature.
///
/// Every legal play is tried in every state, with every check on, and so are a few nearly legal ones.
#[must_use = "an exploration does nothing until it is run"]
pub struct Explore<G: Game> {
    game: Arc<G>,
    from: Case<G>,
    depth: usize,
    most_states: usize,
    ends_line: Box<Boundary<G>>,
}

/// What an [`Explore`] found.
#[non_exhaustive]
pub struct Explored<G: Game> {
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

impl<G: Game<Model: Explorable, Engine: Explorable> + Send + 'static> Explore<G> {
    /// The usual [`most_states`](Explore::most_states).
    pub const DEFAULT_STATES: usize = 200_000;

    /// Explores from where the steps of `from` lead.
    pub fn new(game: impl Into<Arc<G>>, from: Case<G>) -> Self {
        let ends_line = Box::new(|_: &dyn Rules<G>| false);
        Self { game: game.into(), from, depth: usize::MAX, most_states: Self::DEFAULT_STATES, ends_line }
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
    pub fn until(self, ends_line: impl Fn(&dyn Rules<G>) -> bool + Send + Sync + 'static) -> Self {
        Self { ends_line: Box::new(ends_line), ..self }
    }

    /// Explores.
    pub fn run(self) -> Result<Explored<G>, Error> {
        let (game, mut case) =
            (self.game.clone(), Case::new(self.from.setup.clone(), self.from.steps.clone()));
        let mut runner = Runner::new(&*game);
        let (mut start, length) = (None, case.steps.len());
        let reached = runner.drive(&case.setup, &mut Fixed(&case.steps), Depth::Thorough, |pair, steps| {
            start = (steps == length).then(|| pair.clone());
            Ok(())
        });
        let mut explored = Explored {
            states: 1,
            complete: false,
            met_depth: false,
            met_cap: false,
            sampled: false,
            finding: None,
        };
        if let (Ok(()), Some(start)) = (reached, start) {
            let checker = stateright::Model::checker(Lines::new(self, start)).spawn_bfs().join();
            let lines = checker.model();
            explored.states = checker.unique_state_count();
            explored.met_depth = lines.met_depth.load(Relaxed);
            explored.met_cap = lines.met_cap.load(Relaxed);
            explored.sampled = lines.sampled.load(Relaxed);
            // Stateright retraces the path by asking for the actions again.
            lines.retracing.store(true, Relaxed);
            let Some(path) = checker.discovery(AGREE) else {
                explored.complete = !(explored.met_depth || explored.met_cap || explored.sampled);
                return Ok(explored);
            };
            case.steps.extend(path.into_actions());
        }
        explored.finding = match runner.verify(&case) {
            Err(Stop::Failed(failure)) => {
                Some(Finding::new(runner.case(&case.setup), *failure, &runner.reached))
            }
            Err(stop) => return Err(Error::new(stop)),
            Ok(()) => Some(Finding::new(case, crate::runner::unrepeatable(), &runner.reached)),
        };
        Ok(explored)
    }
}

struct Lines<G: Game> {
    explore: Explore<G>,
    start: Lockstep<G>,
    /// Stateright's own cap counts repeats, and does not say whether it was met.
    seen: Mutex<FxHashSet<u64>>,
    retracing: AtomicBool,
    met_depth: AtomicBool,
    met_cap: AtomicBool,
    sampled: AtomicBool,
}

/// `None` once a check has failed. The depth is no part of its identity: breadth first, the first visit is
/// the shallowest.
struct Node<G: Game> {
    pair: Option<Box<Lockstep<G>>>,
    depth: usize,
}

impl<G: Game<Model: Explorable, Engine: Explorable>> Lines<G> {
    fn new(explore: Explore<G>, start: Lockstep<G>) -> Self {
        let [retracing, met_depth, met_cap, sampled] = Default::default();
        Self { explore, start, seen: Mutex::default(), retracing, met_depth, met_cap, sampled }
    }

    fn seen(&self) -> std::sync::MutexGuard<'_, FxHashSet<u64>> {
        self.seen.lock().expect("nothing panics while it is held")
    }

    fn near_misses(&self, pair: &Lockstep<G>) -> Vec<Step<G::Play>> {
        let (mut bytes, mut plays) = ([0; 256], Vec::new());
        random::fill(&mut random::stream(0, FxBuildHasher.hash_one((&pair.model, &pair.engine))), &mut bytes);
        let mut u = Unstructured::new(&bytes);
        for _ in 0..NEAR_MISSES_A_STATE {
            let _ = pair.ask(|leader| leader.near_misses(&mut u, &mut plays));
        }
        plays.dedup();
        let is_refused = |play: &G::Play| {
            let model = pair.model.clone().filter(|_| pair.has_judge());
            model.is_none_or(|mut model| !matches!(model.offer(&*self.explore.game, play, false), Ok(None)))
        };
        plays.into_iter().filter(is_refused).take(NEAR_MISSES_A_STATE).map(Step::illegal).collect()
    }
}

impl<G: Game<Model: Explorable, Engine: Explorable>> stateright::Model for Lines<G> {
    type State = Node<G>;
    type Action = Step<G::Play>;

    fn init_states(&self) -> Vec<Node<G>> {
        vec![Node { pair: Some(Box::new(self.start.clone())), depth: 0 }]
    }

    fn actions(&self, node: &Node<G>, actions: &mut Vec<Self::Action>) {
        let Some(pair) = node.pair.as_deref().filter(|pair| !(self.explore.ends_line)(pair.leader())) else {
            return;
        };
        if node.depth >= self.explore.depth {
            self.met_depth.fetch_or(!pair.plays().is_empty(), Relaxed);
        } else if !self.retracing.load(Relaxed) && self.seen().len() >= self.explore.most_states {
            self.met_cap.fetch_or(!pair.plays().is_empty(), Relaxed);
        } else {
            self.sampled.fetch_or(pair.listing() != Listing::All, Relaxed);
            actions.extend(pair.plays().iter().cloned().map(Step::legal));
            actions.append(&mut self.near_misses(pair));
        }
    }

    fn next_state(&self, node: &Node<G>, step: Self::Action) -> Option<Node<G>> {
        let mut pair = node.pair.clone()?;
        let passed = pair.step(&self.explore.game, &step.play, Some(!step.illegal)).is_ok();
        let next = Node { pair: passed.then_some(pair), depth: node.depth + 1 };
        self.seen().insert(FxBuildHasher.hash_one(&next));
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always(AGREE, |_, node: &Node<G>| node.pair.is_some())]
    }
}

impl<G: Game> Node<G> {
    fn identity(&self) -> Option<impl Eq + Hash>
    where
        G: Game<Model: Explorable, Engine: Explorable>,
    {
        self.pair.as_ref().map(|pair| (&pair.model, &pair.engine))
    }
}

impl<G: Game<Model: Explorable, Engine: Explorable>> Clone for Node<G> {
    fn clone(&self) -> Self {
        Self { pair: self.pair.clone(), depth: self.depth }
    }
}

impl<G: Game<Model: Explorable, Engine: Explorable>> PartialEq for Node<G> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<G: Game<Model: Explorable, Engine: Explorable>> Hash for Node<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
