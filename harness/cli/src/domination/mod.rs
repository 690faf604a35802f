//! Domination, the game that is built in. The rest of the command knows this folder only as `built_in`.

pub(crate) mod engine;
pub(crate) mod faults;
mod lab;
mod lab_names;
mod options;
mod rule_sets;
pub(crate) mod viewer;

use misplay::Error;
use misplay::protocol::{Outside, Role};
use misplay_domination::{Domination, Fault};

pub(crate) use self::lab::Arena;
pub(crate) use self::options::{Planted, ScopeOptions};
pub(crate) use self::rule_sets::{CustomRules, RuleOptions};

pub(crate) type Game = Domination;

pub(crate) const NAME: &str = Domination::NAME;
pub(crate) const NOTE: &str = "this is about Domination, the built-in game, and no engine of yours; \
    to test your own, run `misplay init`";

pub(crate) fn erased(game: Game) -> Result<Outside, Error> {
    game.outside(Some(Role::BuiltIn), Role::BuiltIn)
}

/// The game with each fault that can be planted, alone.
pub(crate) fn with_each_fault(game: &Game) -> Result<Vec<Outside>, Error> {
    Fault::EVERY.iter().map(|&fault| erased(game.clone().with_faults(&[fault]))).collect()
}

pub(crate) fn unplanted(game: &Game) -> Result<Outside, Error> {
    erased(game.clone().with_faults(&[]))
}
