//! Edits that keep a sum, or that make one come out at a limit.

use serde_json::Value;

use super::shapes::Slot;
use super::{Change, Editor, Target};
use crate::random::hash;

impl Editor<'_> {
    /// Sets a number so that the plays to come leave it at a limit, or level with its like. `outcome` is the position
    /// that they led to from `saved`.
    pub(super) fn aim(&mut self, saved: &Value, outcome: &Value) -> Option<()> {
        let number = |position: &Value, part: &Target| position.pointer(&part.pointer)?.as_i64();
        let gain = |part: &Target| number(outcome, part)?.checked_sub(number(saved, part)?);
        let gains: Vec<_> = self.parts.iter().filter_map(|part| Some((part, gain(part)?))).collect();
        let changed = gains.iter().map(|(part, gain)| match gain {
            0 => 0.0,
            _ => self.shapes.acceptance(hash((Change::Aim, part.path))),
        });
        let chosen = self.dice.weighted(changed)?;
        let (path, is_rising) = (gains[chosen].0.path, gains[chosen].1 > 0);
        let alike: Vec<_> = (gains.iter().enumerate().filter(|(_, (part, _))| part.path == path))
            .map(|(at, (part, gain))| (at == chosen, part.pointer.clone(), *gain))
            .collect();
        let (slot, other) = (self.shapes.slot(path)?, self.dice.any(&alike)?);
        let target = match self.dice.below(4) {
            0 if !other.0 => outcome.pointer(&other.1)?.as_i64()?,
            0 | 1 if is_rising => self.beyond(slot),
            0 | 1 => slot.least.min(0),
            _ => self.round_number(slot.most),
        };
        let are_level = self.dice.chance(0.4);
        for (_, pointer, gain) in alike.into_iter().filter(|(is_chosen, ..)| *is_chosen || are_level) {
            let number = target.saturating_sub(gain).saturating_add(self.dice.among([0, 0, 0, 0, 1, -1]));
            self.put(&pointer, number.into());
        }
        self.note(Change::Aim, path);
        Some(())
    }

    /// Moves an amount to one number from some beside it, as with chips or checkers, whose sum a game may insist on.
    pub(super) fn transfer(&mut self) -> Option<()> {
        let numbers: Vec<_> = (self.parts.iter())
            .filter_map(|part| {
                Some((part.pointer.clone(), part.path, self.position.pointer(&part.pointer)?.as_i64()?))
            })
            .collect();
        let crowd = |path| numbers.iter().filter(|(_, its, _)| *its == path).count() as f64;
        let takes = |path| self.shapes.acceptance(hash((Change::Transfer, path)));
        let weights: Vec<_> = numbers.iter().map(|(_, path, _)| takes(*path) / crowd(*path).sqrt()).collect();
        let (to, path, mut sum) = numbers[self.dice.weighted(weights.into_iter())?].clone();
        let shared = |from: &str| from.split('/').zip(to.split('/')).take_while(|(a, b)| a == b).count();
        let mut weights: Vec<_> = (numbers.iter())
            .map(|(from, its, number)| {
                match *from != to && *number != 0 && number.signum() * sum.signum() >= 0 {
                    true => {
                        self.shapes.acceptance(hash((Change::Transfer, hash((path, its))))).powi(2)
                            * 4f64.powi(shared(from) as i32)
                    }
                    false => 0.0,
                }
            })
            .collect();
        for _ in 0..self.dice.among([1, 1, 2, 3, 6, 12]) {
            let Some(at) = self.dice.weighted(weights.iter().copied()) else { break };
            let (from, its, number) = &numbers[at];
            let amount =
                self.dice.among([*number, *number, number - number.signum(), number / 2, number.signum()]);
            sum = sum.saturating_add(amount);
            self.put(from, (number - amount).into());
            self.note(Change::Transfer, hash((path, its)));
            for (at, (other, path, _)) in numbers.iter().enumerate() {
                weights[at] *=
                    f64::from(u8::from(other != from && path == its && shared(other) == shared(from)));
            }
        }
        self.put(&to, sum.into());
        self.note(Change::Transfer, path);
        Some(())
    }

    /// Where rules like to draw a line, up to a few times the `most` that real play showed.
    pub(super) fn round_number(&mut self, most: i64) -> i64 {
        let within: Vec<_> = round_numbers().take_while(|&it| it <= most.saturating_mul(5).max(10)).collect();
        // The rounder the likelier, and real play tries the lower ones by itself.
        let weight = |&it: &i64| {
            let roundness = match 10i64.pow(it.ilog10() + 1) / it {
                10 if it % 10 == 0 => 4.0,
                2 if it % 5 == 0 => 2.0,
                _ => 1.0,
            };
            if it > most / 2 { roundness } else { roundness / 3.0 }
        };
        self.dice.weighted(within.iter().map(weight)).map_or(most, |at| within[at])
    }

    /// Just above the highest that the game has taken, or the next round number. That finds a cap in a few steps.
    pub(super) fn beyond(&mut self, slot: &Slot) -> i64 {
        let (most, seen) = (slot.most_accepted, slot.most.max(slot.least.saturating_abs()));
        // With no cap, numbers would grow until any engine overflows.
        let reach = seen.saturating_mul(10).max(100);
        let round = round_numbers().take_while(|&it| it <= reach).find(|&it| it > most);
        round.filter(|_| self.dice.chance(0.6)).unwrap_or(most.saturating_add(1))
    }
}

/// 3, 4, 5, 8, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150 and so on.
fn round_numbers() -> impl Iterator<Item = i64> {
    let tens = (0..15).flat_map(|power| [10, 15, 20, 25, 30, 40, 50, 60, 80].map(|it| it * 10i64.pow(power)));
    [3, 4, 5, 8].into_iter().chain(tens)
}
