//! Lockstep from a fuzzer's bytes, through the same generator as random search.

use arbitrary::Unstructured;

use super::cargo_test::{FAILURES_FOLDER, or_fail};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::Stop;
use crate::follow_up::{self, Due, Lore, Notes};
use crate::game::Game;
use crate::lockstep::{Depth, Drawn, Runner, Shape};
use crate::random::{Dice, hash};
use crate::shrink::{Met, confirmed};

const INPUTS_TO_A_FOLLOW_UP: usize = 64;
const INPUTS_TO_A_THOROUGH_ONE: usize = 16;
/// Of the inputs that ask for a long game, one in so many gets all of it. The others get its beginning.
const LONG_GAMES_TO_A_WHOLE_ONE: usize = 8;
const STEPS_OF_A_BEGINNING: usize = 60;

/// A whole lockstep fuzz target: `fuzz_target!(|bytes: &[u8]| misplay::fuzz(&MyGame, bytes));`
///
/// On a failure it shrinks the case, saves it in `misplay-failures/` or in `$MISPLAY_SAVE`, and panics.
/// Run it with `cargo fuzz run --sanitizer none --no-trace-compares TARGET -- -len_control=0 -entropic=0
/// -use_counters=0`.
pub fn fuzz<G: Game>(game: &G, bytes: &[u8]) {
    if let Some(mut finding) = or_fail(Finding::from_bytes(game, bytes)) {
        let folder = std::env::var_os("MISPLAY_SAVE").unwrap_or_else(|| FAILURES_FOLDER.into());
        let saved = finding
            .save(game, folder)
            .map_or_else(|error| error.to_string(), |file| file.display().to_string());
        panic!("\n{}", finding.failure.explain(&finding.case).note("saved", saved));
    }
}

/// How much work one input gets.
struct Effort {
    shape: Shape,
    depth: Depth,
    follows_up: bool,
}

impl Effort {
    /// What is dear goes by `dice`, which a fuzzer cannot steer. It covers more code, so a fuzzer would learn to ask
    /// for it every time.
    fn draw(u: &mut Unstructured<'_>, dice: &mut Dice) -> Self {
        let follows_up = dice.below(INPUTS_TO_A_FOLLOW_UP) == 0;
        let depth = if dice.below(INPUTS_TO_A_THOROUGH_ONE) == 0 { Depth::Thorough } else { Depth::Quick };
        let mut shape = Shape::draw(u, None);
        if dice.below(LONG_GAMES_TO_A_WHOLE_ONE) != 0 {
            shape.steps = shape.steps.min(STEPS_OF_A_BEGINNING);
        }
        Self { shape, depth, follows_up }
    }
}

impl<G: Game> Finding<G> {
    /// Plays the case that a fuzzer's input stands for, and shrinks it if it fails.
    pub fn from_bytes(game: &G, bytes: &[u8]) -> Result<Option<Self>, Error> {
        let mut u = Unstructured::new(bytes);
        let mut dice = Dice::new(hash(bytes), 0);
        let Effort { shape, depth, follows_up } = Effort::draw(&mut u, &mut dice);
        let mut runner = Runner { peeks: follows_up, ..Runner::new(game) };
        match runner.generate(u.take_rest(), shape, depth)? {
            Some(Drawn { setup, outcome: Err(Stop::Failed(failure)) }) => {
                let met = Met::just_now(&runner, &setup, *failure);
                confirmed(&mut runner, &met, &mut |_, _| {}).map(Some)
            }
            Some(Drawn { outcome: Err(Stop::Unusable(error)), .. }) => Err(error),
            Some(Drawn { setup, outcome: Ok(()) }) if follows_up => {
                let (aside, case) = (&mut runner.aside(), runner.case(&setup));
                let ending = runner.goes_on == Some(true) && game.must_end();
                let twins = runner.secrets.call_for_twins(game);
                let due = Due { detours: true, twins, damage: None, ending, may_edit_the_setup: true };
                let found =
                    follow_up::run(aside, &case, (due, &Lore::default()), &mut dice, &mut Notes::default())?;
                found
                    .map(|(case, failure)| confirmed(aside, &Met::new(case, failure), &mut |_, _| {}))
                    .transpose()
            }
            _ => Ok(None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_ask_for_the_most_get_it_only_now_and_then() {
        let draw = |seed| Effort::draw(&mut Unstructured::new(&[u8::MAX; 16]), &mut Dice::new(seed, 0));
        let count = |test: fn(&Effort) -> bool| (0..1600).map(draw).filter(test).count();
        assert!((150..250).contains(&count(|effort| effort.shape.steps > STEPS_OF_A_BEGINNING)));
        assert!((70..130).contains(&count(|effort| effort.depth == Depth::Thorough)));
    }
}
