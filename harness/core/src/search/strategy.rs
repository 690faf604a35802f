//! Which of the two searches a game gets.

use arbitrary::Unstructured;

use super::learning::{self, Knowledge};
use super::worker::{Tried, Worker};
use super::{Check, Report, guided};
use crate::error::Error;
use crate::game::{Game, Start};
use crate::json;
use crate::lockstep::{Depth, Fixed, Runner, draw_setup};
use crate::random::{self, Dice};

const SETUPS_COMPARED: u64 = 8;

pub(super) enum Strategy<G: Game> {
    Guided(guided::Rare<G>),
    Learning(Box<Knowledge<G>>),
}

pub(super) enum Lesson<G: Game> {
    Guided(guided::Lesson<G>),
    Learning(Box<learning::Lesson<G>>),
}

impl<G: Game> Strategy<G> {
    /// A game guides the search if it draws positions, and its leader chooses its own plays.
    pub(super) fn for_the_game(check: &Check<'_, G>, runner: &mut Runner<'_, G>) -> Result<Self, Error> {
        let (mut draws_positions, mut chooses) = (false, None);
        for seed in (0..SETUPS_COMPARED).filter(|_| !check.game.hosting().lacks_generator) {
            let bytes: [u8; 2048] = random::bytes(seed, 0);
            let draw = |start| draw_setup(check.game, &mut Unstructured::new(&bytes), start);
            let (opening, position) = (draw(Start::Opening)?, draw(Start::Position)?);
            draws_positions |= json::to_value(&opening).ok() != json::to_value(&position).ok();
            if let Some(position) = position.filter(|_| draws_positions) {
                // Whatever stops this run, the search will meet too.
                let _ = runner.drive(&position, &mut Fixed(&[]), Depth::Plan, &mut |pair, _| {
                    chooses =
                        (!pair.plays().is_empty()).then(|| pair.lead().chooses_for_itself()).transpose()?;
                    Ok(())
                });
            }
            if chooses.is_some() {
                break;
            }
        }
        Ok(match chooses == Some(true) && !check.game.invent() {
            true => Self::Guided(guided::Rare::new()),
            false => Self::Learning(Box::new(Knowledge::new(check, draws_positions))),
        })
    }

    pub(super) fn learns(&self) -> bool {
        matches!(self, Self::Learning(_))
    }

    /// Rounds start small, so that early cases teach later ones, and grow, so that threads seldom wait.
    pub(super) fn round_after(&self, cases: u64) -> u64 {
        match self {
            Self::Learning(knowledge) => (cases / 16).clamp(4, 256).min(knowledge.room() as u64),
            Self::Guided(_) => (cases + 32).min(2048),
        }
    }

    /// Runs the `ordinal`th case of this shard.
    pub(super) fn play(
        &self,
        worker: &mut Worker<'_, G>,
        check: &Check<'_, G>,
        ordinal: u64,
    ) -> Tried<G, Lesson<G>> {
        let (shard, shards) = check.shard;
        let number = ordinal.wrapping_mul(shards).wrapping_add(shard);
        Ok(match self {
            Self::Guided(rare) => {
                rare.play(worker, check, (number, ordinal))?.map(|(played, it)| (played, Lesson::Guided(it)))
            }
            Self::Learning(knowledge) => (knowledge.play(worker, Dice::new(check.seed, number), ordinal)?)
                .map(|(played, it)| (played, Lesson::Learning(Box::new(it)))),
        })
    }

    pub(super) fn learn(&mut self, lesson: Lesson<G>, report: &mut Report<G>) {
        match (self, lesson) {
            (Self::Guided(rare), Lesson::Guided(lesson)) => rare.learn(lesson),
            (Self::Learning(knowledge), Lesson::Learning(lesson)) => knowledge.learn(*lesson, report),
            _ => unreachable!("a run has one strategy"),
        }
    }

    pub(super) fn end_round(&mut self, may_invent: bool) {
        match self {
            Self::Guided(rare) => rare.end_round(),
            Self::Learning(knowledge) => knowledge.end_round(may_invent),
        }
    }

    pub(super) fn finish(self, report: &mut Report<G>) {
        if let Self::Learning(knowledge) = self {
            knowledge.finish(report);
        }
    }
}
