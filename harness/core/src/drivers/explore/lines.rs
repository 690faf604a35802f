//! Follows every line breadth first, however the states of a game are held.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashSet;
use stateright::{Checker, Property};

use super::state::State;
use crate::case::Step;
use crate::failure::Stop;
use crate::game::Listing;

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) depth: usize,
    pub(super) states: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) states: usize,
    pub(super) met_depth: bool,
    pub(super) met_cap: bool,
    pub(super) sampled: bool,
}

/// The first line that did not pass, and why.
type Failed = Option<(Vec<Step>, Stop)>;

pub(super) fn follow(start: Arc<State>, limits: Limits) -> (Extent, Failed) {
    let seen = FxHashSet::from_iter([start.identity]);
    let progress = Mutex::new(Progress { seen, extent: Extent::default(), failed: None });
    let checker = stateright::Model::checker(Lines { start, limits, progress }).spawn_bfs().join();
    let mut progress = checker.model().progress();
    (Extent { states: progress.seen.len(), ..progress.extent }, progress.failed.take())
}

struct Lines {
    start: Arc<State>,
    limits: Limits,
    progress: Mutex<Progress>,
}

struct Progress {
    /// Stateright's own cap counts repeats, and does not say whether it was met.
    seen: FxHashSet<u64>,
    extent: Extent,
    /// Stateright would retrace the line by playing it again, which an engine at fault need not survive.
    failed: Failed,
}

/// The line is no part of its identity: breadth first, the first visit is the shallowest.
#[derive(Clone)]
struct Node {
    /// `None` once a check has failed.
    state: Option<Arc<State>>,
    line: Option<Arc<Line>>,
    depth: usize,
}

/// A step, and those before it.
struct Line(Step, Option<Arc<Line>>);

impl Lines {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("nothing panics while it is held")
    }
}

impl stateright::Model for Lines {
    type State = Node;
    type Action = Step;

    fn init_states(&self) -> Vec<Node> {
        vec![Node { state: Some(self.start.clone()), line: None, depth: 0 }]
    }

    fn actions(&self, node: &Node, actions: &mut Vec<Step>) {
        let mut progress = self.progress();
        let Some(state) = node.state.as_ref().filter(|_| progress.failed.is_none()) else { return };
        let State { plays, listing, near_misses, .. } = &**state;
        if node.depth >= self.limits.depth {
            progress.extent.met_depth |= !plays.is_empty();
        } else if progress.seen.len() >= self.limits.states {
            progress.extent.met_cap |= !plays.is_empty();
        } else {
            progress.extent.sampled |= *listing != Listing::All && !plays.is_empty();
            drop(progress);
            actions.extend(plays.iter().cloned().map(Step::legal));
            actions.extend(near_misses.iter().cloned().map(Step::illegal));
        }
    }

    fn next_state(&self, node: &Node, step: Step) -> Option<Node> {
        let outcome = node.state.as_ref().filter(|_| self.progress().failed.is_none())?.after(&step);
        let line = Some(Arc::new(Line(step, node.line.clone())));
        match &outcome {
            Ok(state) => _ = self.progress().seen.insert(state.identity),
            Err(stop) => {
                let backwards = std::iter::successors(line.as_deref(), |line| line.1.as_deref());
                let mut steps: Vec<_> = backwards.map(|line| line.0.clone()).collect();
                steps.reverse();
                self.progress().failed = Some((steps, stop.clone()));
            }
        }
        Some(Node { state: outcome.ok(), line, depth: node.depth + 1 })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![Property::always("model and engine agree", |_, node: &Node| node.state.is_some())]
    }
}

impl Node {
    fn identity(&self) -> Option<u64> {
        self.state.as_ref().map(|state| state.identity)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}
