//! Runs one case of a search.

use std::time::Instant;

use arbitrary::Unstructured;

use super::Check;
use super::rare::{Feature, Rare};
use super::triage::{Clue, Sighting};
use crate::generate::{below, one_in};
use crate::goals::GoalId;
use crate::runner::{Runner, draw_setup};
use crate::source::{Generated, Shape};
use crate::{Case, Error, Failure, Game, Start, Stop, random};

const CASES_TO_A_RETURN: usize = 8;
const STEPS_AFTER_A_RETURN: usize = 12;
const CASES_TO_A_THOROUGH_ONE: u64 = 64;
/// With no model, running twice is one of the few checks there are.
const CASES_TO_A_THOROUGH_ONE_ALONE: u64 = 4;

pub(super) struct Worker<'g, G: Game> {
    pub(super) runner: Runner<'g, G>,
    bytes: Vec<u8>,
}

/// What the search keeps of one case.
pub(super) struct Outcome<G: Game> {
    pub(super) plays: u64,
    pub(super) refused: u64,
    pub(super) goals: Vec<GoalId>,
    pub(super) features: Vec<Feature>,
    /// Filled only in a run that has to tell faults apart.
    pub(super) played: Vec<Clue>,
    pub(super) end: End<G>,
}

pub(super) enum End<G: Game> {
    /// With the way to a rare position, if it met one.
    Passed(Option<Box<Case<G>>>),
    Skipped(String),
    Failed(Box<Failed<G>>),
}

pub(super) struct Failed<G: Game> {
    pub(super) case: Case<G>,
    pub(super) failure: Failure,
    pub(super) sighting: Sighting,
    pub(super) at: Instant,
}

impl<'g, G: Game> Worker<'g, G> {
    pub(super) fn new(game: &'g G) -> Self {
        Self { runner: Runner::new(game), bytes: Vec::new() }
    }

    /// Runs the `ordinal`th case of this shard.
    pub(super) fn case(
        &mut self,
        check: &Check<'_, G>,
        rare: &Rare<G>,
        ordinal: u64,
    ) -> Result<Outcome<G>, Error> {
        let (shard, shards) = check.shard;
        let mut stream = random::stream(check.seed, ordinal.wrapping_mul(shards).wrapping_add(shard));
        let mut header = [0; 16];
        random::fill(&mut stream, &mut header);
        let header = &mut Unstructured::new(&header);
        let shape = Shape::draw(header, check.start);
        let returning = one_in(header, CASES_TO_A_RETURN);
        let way = rare.kept().get(below(header, rare.kept().len())).filter(|_| returning);

        self.bytes.resize(shape.bytes(), 0);
        random::fill(&mut stream, &mut self.bytes);
        let mut u = Unstructured::new(&self.bytes);
        let (setup, mut source) = if let Some(way) = way {
            // Stopping a little short gives other answers to the same questions.
            let beginning = &way.steps[..way.steps.len().saturating_sub(below(header, 4))];
            (way.setup.clone(), Generated::new(u, beginning, STEPS_AFTER_A_RETURN))
        } else if let Some(setup) = draw_setup(check.game, &mut u, shape.start)? {
            (setup, Generated::new(u, &[], shape.steps))
        } else {
            self.runner.steps.clear();
            let (goals, features, played) = Default::default();
            let end = End::Skipped("the generator gave no setup".into());
            return Ok(Outcome { plays: 0, refused: 0, goals, features, played, end });
        };

        let runner = &mut self.runner;
        let mut result = runner.run(&setup, &mut source);
        let interval = if runner.alone { CASES_TO_A_THOROUGH_ONE_ALONE } else { CASES_TO_A_THOROUGH_ONE };
        if result.is_ok() && ordinal % interval == interval / 4 {
            result = runner.rerun_thoroughly(&setup);
        }
        let plays = runner.steps.len() as u64;
        let refused = runner.steps.iter().filter(|step| step.illegal).count() as u64;
        let goals = runner.reached.marks.iter().map(|mark| mark.goal).collect();
        let (features, last_step) = rare.new_features(&runner.reached.marks);
        let end = match result {
            Ok(()) if features.is_empty() || !rare.is_warm() => End::Passed(None),
            Ok(()) => End::Passed(Some(Box::new(self.way_to(setup, last_step, check.start)))),
            Err(Stop::Failed(failure)) => {
                let sighting = Sighting::new(&failure, &runner.steps, &runner.reached.marks);
                let (case, at) = (runner.case(&setup), Instant::now());
                End::Failed(Box::new(Failed { case, failure: *failure, sighting, at }))
            }
            Err(Stop::Unsupported(why)) => End::Skipped(why),
            Err(Stop::Unusable(error)) => return Err(error),
        };
        Ok(Outcome { plays, refused, goals, features, played: Vec::new(), end })
    }

    /// The legal plays of the last case.
    pub(super) fn played(&self) -> Vec<Clue> {
        self.runner.steps.iter().filter(|step| !step.illegal).map(|step| Clue::of_play(&step.play)).collect()
    }

    /// The last run up to and with `step`, from as late a position as is allowed.
    fn way_to(&mut self, setup: G::Setup, step: usize, start: Option<Start>) -> Case<G> {
        let steps: Vec<_> = self.runner.steps[..=step].iter().filter(|step| !step.illegal).cloned().collect();
        if start != Some(Start::Opening)
            && steps.len() > STEPS_AFTER_A_RETURN
            && let Some((at, position)) =
                self.runner.positions(&setup, &steps[..steps.len() - 1], STEPS_AFTER_A_RETURN).pop()
        {
            return Case::new(position, steps[at..].to_vec());
        }
        Case::new(setup, steps)
    }
}
