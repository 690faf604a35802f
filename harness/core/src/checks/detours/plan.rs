//! Where a case takes which detours.

use crate::case::{Case, Move, Step};
use crate::executor::{Executor, Fixed};
use crate::game::Play;
use crate::random::Dice;

/// How many of the case's own next steps an undo or a copy runs ahead by.
const STEPS_AHEAD: [usize; 8] = [0, 0, 0, 1, 1, 2, 3, 5];
/// So that a long game's file stays within its limit.
const MOST_DETOURS: f64 = 200.0;

struct Planner<'p> {
    steps: &'p [Step],
    /// For each decision, one of its legal plays.
    others: Vec<Option<Play>>,
    offered: &'p [&'static str],
    dice: &'p mut Dice,
}

/// Most cases get a detour at nearly every step. The others get few, since one detour can hide what another lost.
pub(super) fn plan(
    executor: &mut Executor<'_>,
    case: Case,
    offered: &[&'static str],
    dice: &mut Dice,
) -> Case {
    let ops = if dice.chance(0.6) { &offered[dice.below(offered.len())..][..1] } else { offered };
    let mut others = Vec::new();
    executor.lead(&case.setup, &mut Fixed(&case.steps), &mut |pair, _| {
        others.push(pair.plays().any(dice));
        Ok(())
    });
    let decisions = case.steps.len() + 1;
    let odds = dice.among([1.0, 1.0, 0.3, 1.5 / decisions as f64]).min(MOST_DETOURS / decisions as f64);
    let (mut planner, mut planned) = (Planner { steps: &case.steps, others, offered, dice }, case.clone());
    for at in 0..decisions {
        if planner.dice.chance(odds) {
            let op = ops[planner.dice.below(ops.len())];
            planned.detours.extend(planner.detour(op, at).into_iter().map(|one| (at, one)));
        }
    }
    planned
}

impl Planner<'_> {
    fn detour(&mut self, op: &str, at: usize) -> Vec<Move> {
        match op {
            "reload" => vec![Move::Reload],
            "copy" => {
                let plays = self.line(at).into_iter().filter(|step| !step.illegal).map(|step| step.play);
                vec![Move::Copy { plays: plays.collect(), keeps_the_copy: self.dice.chance(0.5) }]
            }
            _ => {
                let line = self.line(at);
                let undos = line.iter().filter(|step| !step.illegal).count();
                // What a save or a copy does to the undo stack shows only in the next undo.
                let between = match self.dice.below(12) {
                    _ if undos == 0 => None,
                    0 if self.offered.contains(&"reload") => Some(Move::Reload),
                    keeps @ (1 | 2) if self.offered.contains(&"copy") => {
                        let next =
                            self.steps.get(at + line.len()).filter(|_| self.steps[at..].starts_with(&line));
                        let plays = next.filter(|step| !step.illegal).map(|step| step.play.clone());
                        Some(Move::Copy { keeps_the_copy: keeps == 1, plays: plays.into_iter().collect() })
                    }
                    _ => None,
                };
                line.into_iter().map(Move::Play).chain(between).chain(vec![Move::Undo; undos]).collect()
            }
        }
    }

    /// Some of the case's own next steps, and then perhaps another play. It starts with a legal one.
    fn line(&mut self, at: usize) -> Vec<Step> {
        let end = self.steps.len().min(at + self.dice.among(STEPS_AHEAD));
        let other = self.others.get(end).cloned().flatten().filter(|_| end == at || self.dice.chance(0.5));
        let own = self.steps[at..end].iter().skip_while(|step| step.illegal).cloned();
        own.chain(other.map(Step::legal)).collect()
    }
}
