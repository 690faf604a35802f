//! Both sides at a decision: as copies of them, or else as the steps that lead there.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Arc;

use arbitrary::Unstructured;
use serde_json::json;

use super::Explorable;
use crate::case::Step;
use crate::executor::{Executor, Fixed, Options, Pair, Side};
use crate::failure::Stop;
use crate::game::{DynGame, DynRules, Game, Listing, Play, Setup, Testable, Tuning, Who, erase, generate};
use crate::random;

const NEAR_MISSES_A_STATE: usize = 8;

pub(super) type Boundary = dyn Fn(&dyn DynRules) -> bool + Send + Sync;

/// What all the states of one exploration share.
pub(super) struct Ground {
    pub(super) game: Arc<dyn Owner>,
    pub(super) setup: Setup,
    pub(super) ends_line: Box<Boundary>,
    pub(super) copy: Copier,
}

/// `None` unless both sides can be copied.
pub(super) type Copier = Box<dyn Fn(&Pair<'_>) -> Option<Box<dyn Copies>> + Send + Sync>;

pub(super) trait Owner: Send + Sync {
    fn game(&self) -> DynGame<'_>;
}

pub(super) trait Copies: Send + Sync {
    fn identity(&self) -> u64;
    fn side(&self, who: Who) -> Option<Box<dyn DynRules>>;
}

pub(super) struct State {
    ground: Arc<Ground>,
    held: Holding,
    /// The same for two states only if all that follows them is the same.
    pub(super) identity: u64,
    /// The legal plays. Empty where the game or the line ends.
    pub(super) plays: Vec<Play>,
    pub(super) listing: Listing,
    /// Plays that must be refused.
    pub(super) near_misses: Vec<Play>,
}

enum Holding {
    Copies(Box<dyn Copies>),
    Steps(Vec<Step>),
}

impl<G: Testable + Send + 'static> Owner for G {
    fn game(&self) -> DynGame<'_> {
        self.as_dyn()
    }
}

struct Both<G: Game> {
    model: Option<G::Model>,
    engine: G::Engine,
    tuning: Arc<Tuning<G>>,
}

pub(super) fn copier<G: Game<Model: Explorable, Engine: Explorable> + 'static>(game: &G) -> Copier {
    let tuning = Arc::new(game.tuning());
    Box::new(move |pair| {
        let model = pair
            .model
            .as_ref()
            .map(|side| side.rules.own().downcast_ref::<G::Model>().ok_or(()))
            .transpose()
            .ok()?
            .cloned();
        let engine = pair.engine.as_ref()?.rules.own().downcast_ref::<G::Engine>()?.clone();
        Some(Box::new(Both { model, engine, tuning: tuning.clone() }))
    })
}

impl<G: Game<Model: Explorable, Engine: Explorable> + 'static> Copies for Both<G> {
    fn identity(&self) -> u64 {
        strong_hash((&self.model, &self.engine))
    }

    fn side(&self, who: Who) -> Option<Box<dyn DynRules>> {
        Some(match who {
            Who::Model => erase::<G, _>(self.model.clone()?, self.tuning.model),
            Who::Engine => erase::<G, _>(self.engine.clone(), self.tuning.engine),
        })
    }
}

impl State {
    pub(super) fn at_the_end_of(ground: &Arc<Ground>, steps: &[Step]) -> Result<Arc<Self>, Stop> {
        let (options, mut state) = (Options { thorough: true, ..Options::default() }, None);
        Executor::new(ground.game.game())
            .execute(&ground.setup, &mut Fixed(steps), options, &mut |pair, so_far| {
                state = (so_far.len() == steps.len()).then(|| Self::of(ground, pair, steps)).transpose()?;
                Ok(())
            })
            .outcome?;
        Ok(state.expect("a run that passes is seen after its last step"))
    }

    pub(super) fn after(&self, step: &Step) -> Result<Arc<Self>, Stop> {
        let (ground, game) = (&self.ground, self.ground.game.game());
        let copies = match &self.held {
            Holding::Steps(steps) => {
                return Self::at_the_end_of(ground, &[steps, std::slice::from_ref(step)].concat());
            }
            Holding::Copies(copies) => copies,
        };
        let limit = game.native.small_step_limit(&ground.setup);
        let [model, engine] =
            [Who::Model, Who::Engine].map(|who| Some(Side::new(who, copies.side(who)?, limit)));
        let mut pair = Pair::of(game, model, engine, true);
        // A refusal leaves the list of plays as it was.
        if step.illegal {
            pair.list()?;
        }
        pair.take(game, &step.play, Some(!step.illegal))?;
        Self::of(ground, &pair, &[])
    }

    fn of(ground: &Arc<Ground>, pair: &Pair<'_>, steps: &[Step]) -> Result<Arc<Self>, Stop> {
        let (identity, held) = match (ground.copy)(pair) {
            Some(copies) => (copies.identity(), Holding::Copies(copies)),
            None => (identity(pair, steps)?, Holding::Steps(steps.to_vec())),
        };
        let (plays, near_misses) = if pair.ask(&ground.ends_line)? {
            Default::default()
        } else {
            (pair.plays().to_vec(), near_misses(pair, identity)?)
        };
        Ok(Arc::new(Self {
            ground: ground.clone(),
            held,
            identity,
            plays,
            listing: pair.listing,
            near_misses,
        }))
    }
}

/// A view may leave out what decides the rest of a game, so without a position each line is a state of its own.
fn identity(pair: &Pair<'_>, steps: &[Step]) -> Result<u64, Stop> {
    let known = |side: &Side<'_>| {
        side.ask(|rules| [json!(rules.position()), rules.view().json().into_owned(), rules.inspect()])
    };
    let sides = pair.model.iter().chain(&pair.engine).map(known).collect::<Result<Vec<_>, _>>()?;
    let line =
        steps.iter().filter(|step| !step.illegal && sides[0][0].is_null()).map(|step| step.play.to_string());
    Ok(strong_hash((line.collect::<Vec<_>>(), &sides)))
}

/// A few of the leader's. The same state always gives the same ones.
fn near_misses(pair: &Pair<'_>, identity: u64) -> Result<Vec<Play>, Stop> {
    // A model's near miss may be legal, and only a complete list can tell.
    if pair.can_judge() && pair.listing != Listing::All {
        return Ok(Vec::new());
    }
    let (bytes, mut chosen): ([u8; 256], _) = (random::bytes(0, identity), Vec::new());
    let u = &mut Unstructured::new(&bytes);
    let mut plays: Vec<_> =
        pair.ask(|leader| (0..NEAR_MISSES_A_STATE).flat_map(|_| leader.near_misses(u).to_vec()).collect())?;
    while chosen.len() < NEAR_MISSES_A_STATE && !plays.is_empty() {
        let play = plays.swap_remove(generate::below(u, plays.len()));
        if !chosen.contains(&play) && !pair.lists(&play)? {
            chosen.push(play);
        }
    }
    Ok(chosen)
}

/// Two states that collide would pass for one.
fn strong_hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
