//! The search for a game that guides it, with positions and a [`choose`](crate::Rules::choose) of its own.
//!
//! It reads no view, which makes it many times quicker. It only remembers the positions that met rare goals, or rare
//! pairs of goals, so that later cases can return.

use std::collections::VecDeque;

use arbitrary::Unstructured;

use super::Check;
use super::worker::{Played, Provenance, Tried, Worker};
use crate::game::generate::{below, one_in};
use crate::game::{Case, Game, Mark, Start};
use crate::lockstep::{Generated, Runner, Shape, draw_setup};
use crate::random;

/// A goal, or two goals met close together, hashed down to a place in a bit table.
type Feature = u32;

const FEATURE_BITS: u32 = 18;
const MOST_KEPT: usize = 512;
/// Before this many cases everything is new, and nothing is known to be rare.
const WARM_UP: u64 = 480;
/// What was seen is forgotten this often, so that a long run keeps collecting fresh positions.
const EPOCH: u64 = 1 << 16;
/// Goals at most this many steps apart make a pair.
const NEAR: usize = 1;
const CASES_TO_A_RETURN: usize = 8;
const STEPS_AFTER_A_RETURN: usize = 12;

/// The features of one case that no earlier round has seen, and the way to the last of them.
pub(super) struct Lesson<G: Game> {
    features: Vec<Feature>,
    way: Option<Box<Case<G>>>,
}

/// Rare means met for the first time late in an epoch: common features are all seen early.
pub(super) struct Rare<G: Game> {
    seen: Box<[u64; 1 << (FEATURE_BITS - 6)]>,
    cases: u64,
    kept: VecDeque<Case<G>>,
}

impl<G: Game> Rare<G> {
    pub(super) fn new() -> Self {
        Self { seen: Box::new([0; 1 << (FEATURE_BITS - 6)]), cases: 0, kept: VecDeque::new() }
    }

    /// Runs the case of this `number`, which is the `ordinal`th of its shard.
    pub(super) fn play(
        &self,
        Worker { runner, bytes, scout, .. }: &mut Worker<'_, G>,
        check: &Check<'_, G>,
        (number, ordinal): (u64, u64),
    ) -> Tried<G, Lesson<G>> {
        let mut stream = random::stream(check.seed, number);
        let mut header = [0; 16];
        random::fill(&mut stream, &mut header);
        let header = &mut Unstructured::new(&header);
        let (shape, longest) = (Shape::draw(header, check.start), check.longest_case());
        let returning = one_in(header, CASES_TO_A_RETURN);
        let way = self.kept.get(below(header, self.kept.len())).filter(|_| returning);

        bytes.resize(shape.bytes(), 0);
        random::fill(&mut stream, bytes);
        let mut u = Unstructured::new(bytes);
        let provenance = if way.is_some() { Provenance::Revisited } else { Provenance::Drawn };
        let (setup, mut source) = if let Some(way) = way {
            // Stopping a little short gives other answers to the same questions.
            let beginning = &way.steps[..way.steps.len().saturating_sub(below(header, 4))];
            let steps = STEPS_AFTER_A_RETURN.min(longest.saturating_sub(beginning.len()));
            (way.setup.clone(), Generated::new(u, beginning, steps))
        } else if let Some(setup) = draw_setup(check.game, &mut u, shape.start)? {
            (setup, Generated::new(u, &[], shape.steps.min(longest)))
        } else {
            return Ok(None);
        };
        let result = scout.run(runner, &setup, &mut source, ordinal);
        let (features, last_step) = self.new_features(&scout.beside(&runner.reached.marks));
        let is_rare = result.is_ok() && !features.is_empty() && self.cases >= WARM_UP;
        let way = is_rare.then(|| Box::new(way_to(runner, &setup, last_step, check.start)));
        Ok(Some((
            Played {
                setup,
                provenance,
                is_invented: false,
                clues: Vec::new(),
                late_starts: Vec::new(),
                result,
            },
            Lesson { features, way },
        )))
    }

    /// The features of a case that no earlier round has seen, and the step of the last one.
    fn new_features(&self, marks: &[Mark]) -> (Vec<Feature>, usize) {
        let (mut features, mut last_step) = (Vec::new(), 0);
        for (index, mark) in marks.iter().enumerate() {
            let near = marks[..=index].iter().rev().take_while(|other| mark.step - other.step <= NEAR);
            for other in near.take(8) {
                let pair = mark.goal.wrapping_add(other.goal).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let feature = (pair >> (64 - FEATURE_BITS)) as Feature;
                if self.seen[feature as usize / 64] & (1 << (feature % 64)) == 0 {
                    features.push(feature);
                    last_step = mark.step;
                }
            }
        }
        (features, last_step)
    }

    /// Takes in one case's features, and keeps the way to them if any is still new.
    pub(super) fn learn(&mut self, Lesson { features, way }: Lesson<G>) {
        let mut any_new = false;
        for feature in features {
            let (word, bit) = (&mut self.seen[feature as usize / 64], 1 << (feature % 64));
            any_new |= *word & bit == 0;
            *word |= bit;
        }
        if let Some(way) = way.filter(|_| any_new) {
            if self.kept.len() == MOST_KEPT {
                self.kept.pop_front();
            }
            self.kept.push_back(*way);
        }
        self.cases += 1;
    }

    pub(super) fn end_round(&mut self) {
        if self.cases >= EPOCH {
            self.seen.fill(0);
            self.cases = 0;
        }
    }
}

/// The runner's last run up to and with `step`, from as late a position as is allowed.
fn way_to<G: Game>(runner: &Runner<'_, G>, setup: &G::Setup, step: usize, start: Option<Start>) -> Case<G> {
    let steps: Vec<_> = runner.steps[..=step].iter().filter(|step| !step.illegal).cloned().collect();
    let mut aside = runner.aside();
    if start != Some(Start::Opening)
        && steps.len() > STEPS_AFTER_A_RETURN
        && let Some((at, position)) =
            aside.positions(setup, &steps[..steps.len() - 1], (STEPS_AFTER_A_RETURN, 1)).pop()
    {
        return Case::new(position, steps[at..].to_vec());
    }
    Case::new(setup.clone(), steps)
}
