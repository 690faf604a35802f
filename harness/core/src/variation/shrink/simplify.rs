//! Has the game simplify the setup.

use arbitrary::Unstructured;

use super::Edit;
use super::original::Original;
use crate::case::Case;
use crate::game::{DynGame, Setup, Start, weight};
use crate::random;

const SETUPS_DRAWN: u64 = 48;

/// A setup that was edited by its shape is not tried where nonsense could pass for the fault. The case would then
/// fail on a mended engine too. Smaller setups from the generator take its place.
pub(super) fn edits(game: DynGame<'_>, case: &Case, original: Option<&Original>) -> Vec<Edit> {
    let mut cases = game.simpler(case);
    if original.is_some_and(|it| it.could_be_nonsense) && cases.iter().any(|case| case.is_a_guess) {
        cases = lighter_setups(game, case);
        cases.retain(|case| game.native.check_setup(&case.setup).is_ok());
    }
    cases.into_iter().map(Box::new).map(Edit::Become).collect()
}

/// The lightest first.
fn lighter_setups(game: DynGame<'_>, case: &Case) -> Vec<Case> {
    let weigh = |setup: &Setup| weight(&setup.json());
    let (own, mut lighter) = (weigh(&case.setup), Vec::<(_, Case)>::new());
    for seed in 0..SETUPS_DRAWN {
        let bytes: [u8; 1024] = random::bytes(seed, 0);
        let Ok(Some(setup)) = game.draw_setup(&mut Unstructured::new(&bytes), Start::Position) else {
            break;
        };
        let its = weigh(&setup);
        if its < own {
            let at = lighter.partition_point(|(other, _)| *other <= its);
            lighter.insert(at, (its, Case::new(setup, case.steps.clone())));
        }
    }
    lighter.into_iter().map(|(_, case)| case).collect()
}
