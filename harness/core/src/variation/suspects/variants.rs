//! Games that are like a failing case: near ones, which part from it at the faulty line, and far ones, which show
//! what every game runs.

use serde_json::Value;

use crate::case::Case;
use crate::game::{DynGame, Setup, Start};
use crate::random::Dice;
use crate::variation::repair::Mimic;

/// A variant may go on for longer than the case, so that harm has time to show.
const PLAYS_BEYOND: [usize; 4] = [0, 0, 3, 12];

pub(super) struct Variants<'v> {
    game: DynGame<'v>,
    case: &'v Case,
    simpler: Vec<Case>,
}

impl<'v> Variants<'v> {
    pub(super) fn of(game: DynGame<'v>, case: &'v Case) -> Self {
        let simpler = game.simpler(case);
        Self { game, case, simpler }
    }

    /// The same for the same `number`.
    pub(super) fn draw(&self, number: u64) -> Option<(Setup, Mimic<'v>)> {
        let (Case { setup, steps, .. }, mut dice) = (self.case, Dice::new(0, number));
        let (mut wanted, mut strays_at, mut most_steps) = (steps.clone(), None, steps.len());
        // Most often one of the last steps.
        let back = dice.below(steps.len()).min(dice.among([0, 1, 2, 4, usize::MAX]));
        let late = steps.len().checked_sub(back + 1);
        let setup = match number % 8 {
            0 | 1 => {
                strays_at = Some(late?);
                setup.clone()
            }
            2 => {
                wanted.remove(late?);
                most_steps -= 1;
                setup.clone()
            }
            3 => {
                let simpler = dice.any(&self.simpler)?;
                wanted.clone_from(&simpler.steps);
                simpler.setup.clone()
            }
            // A program is sent nonsense only if it has said that it can tell.
            4..=6 if self.game.offers.invent || self.game.has_a_generator() => self.crossed(&mut dice)?,
            _ => {
                // Where all setups are alike, only free play shows which earlier lines a passing game does without.
                if dice.chance(0.5) {
                    wanted.clear();
                }
                self.drawn(&mut dice)?
            }
        };
        most_steps += dice.among(PLAYS_BEYOND);
        Some((setup, Mimic { game: self.game, wanted, strays_at, most_steps, dice }))
    }

    fn drawn(&self, dice: &mut Dice) -> Option<Setup> {
        self.game.roll_setup(dice, Start::Position).ok()?
    }

    /// The case's setup with a few parts of another. Shrinking took all that it could, so a variant has to add.
    fn crossed(&self, dice: &mut Dice) -> Option<Setup> {
        let own = self.case.setup.json();
        let donor = self.drawn(dice)?.json();
        (0..8).find_map(|_| {
            let mut setup = own.clone();
            (0..dice.among([1, 2, 4, 8])).for_each(|_| graft(&mut setup, &donor, dice));
            self.game.read_edited_setup(&setup).filter(|_| setup != own)
        })
    }
}

fn graft(own: &mut Value, donor: &Value, dice: &mut Dice) {
    match (own, donor) {
        (Value::Object(own), Value::Object(donor)) => {
            let size = |part: &Value| (part.to_string().len() as f64).sqrt();
            let at = dice.weighted(donor.values().map(size).collect::<Vec<_>>().into_iter());
            if let Some((key, part)) = at.and_then(|at| donor.iter().nth(at)) {
                graft(own.entry(key).or_insert(Value::Null), part, dice);
            }
        }
        (Value::Array(own), Value::Array(donor)) => {
            let (at, Some(item)) = (dice.below(own.len()), dice.any(donor)) else { return };
            let is_a_whole = item.is_object() || item.is_array();
            match own.get_mut(at) {
                Some(part) if dice.chance(if is_a_whole { 0.9 } else { 0.4 }) => graft(part, item, dice),
                _ => own.insert(dice.below(own.len() + 1), item.clone()),
            }
        }
        (own, donor) => *own = donor.clone(),
    }
}
