//! Lockstep from a fuzzer's bytes, through the same generator as random search.

use arbitrary::Unstructured;

use super::FAILURES_FOLDER;
use super::cargo_test::or_fail;
use crate::case::Finding;
use crate::error::Error;
use crate::executor::{Executor, Generated, Options, Shape};
use crate::game::{DynGame, Testable};
use crate::random::{Dice, hash};
use crate::variation::shrink::{FailedCase, confirmed};
use crate::{checks, random};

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
pub fn fuzz<G: Testable>(game: &G, bytes: &[u8]) {
    fail_on_a_finding(game.as_dyn(), bytes);
}

fn fail_on_a_finding(game: DynGame<'_>, bytes: &[u8]) {
    if let Some(mut finding) = or_fail(finding_of(game, bytes)) {
        let folder = std::env::var_os("MISPLAY_SAVE").unwrap_or_else(|| FAILURES_FOLDER.into());
        let saved = finding
            .store(game, folder.as_ref())
            .map_or_else(|error| error.to_string(), |file| file.display().to_string());
        panic!("\n{}", finding.failure.explain(&finding.case).note("saved", saved));
    }
}

/// How much work one input gets.
struct Effort {
    shape: Shape,
    thorough: bool,
    follows_up: bool,
}

impl Effort {
    /// What is dear goes by `dice`, which a fuzzer cannot steer. It covers more code, so a fuzzer would learn to ask
    /// for it every time.
    fn draw(u: &mut Unstructured<'_>, dice: &mut Dice) -> Self {
        let follows_up = dice.below(INPUTS_TO_A_FOLLOW_UP) == 0;
        let thorough = dice.below(INPUTS_TO_A_THOROUGH_ONE) == 0;
        let mut shape = Shape::draw(u, None);
        if dice.below(LONG_GAMES_TO_A_WHOLE_ONE) != 0 {
            shape.steps = shape.steps.min(STEPS_OF_A_BEGINNING);
        }
        Self { shape, thorough, follows_up }
    }
}

impl<G: Testable> Finding<G> {
    /// Plays the case that a fuzzer's input stands for, and shrinks it if it fails.
    pub fn from_bytes(game: &G, bytes: &[u8]) -> Result<Option<Self>, Error> {
        Ok(finding_of(game.as_dyn(), bytes)?.map(|it| it.retyped()))
    }
}

fn finding_of(game: DynGame<'_>, bytes: &[u8]) -> Result<Option<Finding>, Error> {
    let (mut u, mut dice, executor) =
        (Unstructured::new(bytes), random::Dice::new(hash(bytes), 0), &mut Executor::new(game));
    let Effort { shape, thorough, follows_up } = Effort::draw(&mut u, &mut dice);
    let Some(setup) = game.draw_setup(&mut u, shape.start)? else { return Ok(None) };
    let options = Options { thorough, ..Options::default() };
    let trace =
        executor.run(&setup, &mut Generated::new(game, u, &[], shape.steps), options, &mut |_, _| Ok(()));
    let found = if follows_up && trace.outcome.is_ok() {
        checks::explore_once(executor, &trace, &mut dice)
    } else {
        trace.found()
    }?;
    let Some((case, failure)) = found else { return Ok(None) };
    let met = FailedCase::just_now(executor, case, failure);
    confirmed(executor, &met, &mut |_, _| {}).map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_ask_for_the_most_get_it_only_now_and_then() {
        let draw = |seed| Effort::draw(&mut Unstructured::new(&[u8::MAX; 16]), &mut Dice::new(seed, 0));
        let count = |test: fn(&Effort) -> bool| (0..1600).map(draw).filter(test).count();
        assert!((150..250).contains(&count(|effort| effort.shape.steps > STEPS_OF_A_BEGINNING)));
        assert!((70..130).contains(&count(|effort| effort.thorough)));
    }
}
