//! Games that are like a failing case: near ones, which part from it at the faulty line, and far ones, which show
//! what every game runs.

use arbitrary::Unstructured;
use serde_json::Value;

use crate::failure::guard;
use crate::game::{Case, Game, Listing, Start, Step, read_supported_setup};
use crate::json;
use crate::lockstep::{Claim, Lead, Next, Source, draw_setup};
use crate::random::Dice;
use crate::shrink::closest;

/// A variant may go on for longer than the case, so that harm has time to show.
const PLAYS_BEYOND: [usize; 4] = [0, 0, 3, 12];

pub(super) struct Variants<'v, G: Game> {
    game: &'v G,
    case: &'v Case<G>,
    simpler: Vec<Case<G>>,
}

impl<'v, G: Game> Variants<'v, G> {
    pub(super) fn of(game: &'v G, case: &'v Case<G>) -> Self {
        let mut simpler = game.simpler(case);
        simpler.retain(|case| game.check_setup(&case.setup).is_ok());
        Self { game, case, simpler }
    }

    /// The same for the same `number`.
    pub(super) fn draw(&self, number: u64) -> Option<(G::Setup, Mimic<'v, G>)> {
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
            4..=6 if may_edit_setups(self.game) => self.crossed(&mut dice)?,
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

    fn drawn(&self, dice: &mut Dice) -> Option<G::Setup> {
        draw_setup(self.game, &mut Unstructured::new(&dice.bytes::<2048>()), Start::Position).ok()?
    }

    /// The case's setup with a few parts of another. Shrinking took all that it could, so a variant has to add.
    fn crossed(&self, dice: &mut Dice) -> Option<G::Setup> {
        let own = json::to_value(&self.case.setup).ok()?;
        let donor = json::to_value(&self.drawn(dice)?).ok()?;
        (0..8).find_map(|_| {
            let mut setup = own.clone();
            (0..dice.among([1, 2, 4, 8])).for_each(|_| graft(&mut setup, &donor, dice));
            guard("game", || read_supported_setup(self.game, &setup)).ok()?.filter(|_| setup != own)
        })
    }
}

/// A program is sent nonsense only if it has said that it can tell.
fn may_edit_setups<G: Game>(game: &G) -> bool {
    game.invent() || !game.hosting().lacks_generator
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

/// Plays the wanted steps as closely as the game allows, and any legal play where none is close.
pub(super) struct Mimic<'m, G: Game> {
    game: &'m G,
    wanted: Vec<Step<G::Play>>,
    /// The step at which it makes another play than the wanted one.
    strays_at: Option<usize>,
    most_steps: usize,
    dice: Dice,
}

impl<G: Game> Source<G> for Mimic<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let at = so_far.len();
        if at >= self.most_steps {
            return Ok(None);
        }
        let (wanted, strays) = (self.wanted.get(at), self.strays_at == Some(at));
        let mut plays: Vec<_> = lead.plays.iter().collect();
        self.dice.shuffle(&mut plays);
        let play = match wanted {
            None => None,
            Some(Step { play, .. }) if !strays && lead.plays.contains(play) => Some(play),
            Some(Step { play, illegal }) => {
                if *illegal && !strays && lead.can_judge() {
                    return Ok(Some((play.clone(), Claim::Probe)));
                } else if *illegal && !strays && lead.listing == Listing::All && !lead.lists(play)? {
                    return Ok(Some((play.clone(), Claim::Illegal)));
                }
                plays.retain(|other| *other != play);
                let is_close = !strays || self.dice.chance(0.5);
                is_close.then(|| closest(self.game, plays.iter().copied(), play)).flatten()
            }
        };
        Ok(play.or(plays.first().copied()).map(|play| (play.clone(), Claim::Legal)))
    }
}
