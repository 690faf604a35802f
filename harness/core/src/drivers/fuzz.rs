//! Lockstep from a fuzzer's bytes, through the same generator as random search.

use arbitrary::Unstructured;

use super::cargo_test::{FAILURES_FOLDER, or_fail};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::Stop;
use crate::follow_up::{self, Due, Lore, Notes};
use crate::game::{Game, generate};
use crate::lockstep::{Depth, Drawn, Runner, Shape};
use crate::random::{Dice, hash};
use crate::shrink::{Met, confirmed};

const INPUTS_TO_A_FOLLOW_UP: usize = 64;

/// A whole lockstep fuzz target: `fuzz_target!(|bytes: &[u8]| misplay::fuzz(&MyGame, bytes));`
///
/// On a failure it shrinks the case, saves it in `misplay-failures/` or in `$MISPLAY_SAVE`, and panics.
/// Run it with `cargo fuzz run --sanitizer none --no-trace-compares TARGET -- -len_control=0`.
pub fn fuzz<G: Game>(game: &G, bytes: &[u8]) {
    if let Some(mut finding) = or_fail(Finding::from_bytes(game, bytes)) {
        let folder = std::env::var_os("MISPLAY_SAVE").unwrap_or_else(|| FAILURES_FOLDER.into());
        let saved = finding
            .save(game, folder)
            .map_or_else(|error| error.to_string(), |file| file.display().to_string());
        panic!("\n{}", finding.failure.explain(&finding.case).note("saved", saved));
    }
}

impl<G: Game> Finding<G> {
    /// Plays the case that a fuzzer's input stands for, and shrinks it if it fails.
    pub fn from_bytes(game: &G, bytes: &[u8]) -> Result<Option<Self>, Error> {
        let mut u = Unstructured::new(bytes);
        // As short as in random search. A fuzzer left to itself spends its time on long games of dull plays.
        let shape = Shape::draw(&mut u, None);
        let depth = if generate::one_in(&mut u, 16) { Depth::Thorough } else { Depth::Quick };
        // By a hash, since a fuzzer would learn to ask for them every time.
        let mut dice = Dice::new(hash(bytes), 0);
        let follows_up = dice.below(INPUTS_TO_A_FOLLOW_UP) == 0;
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
