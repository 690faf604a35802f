//! Domination, the game that is built in. The rest of the command knows this folder only as `built_in`.

pub(crate) mod engine;
pub(crate) mod faults;
mod lab;
mod lab_names;
mod options;
mod rule_sets;
pub(crate) mod viewer;

use misplay::{Error, Explore, Explored};
use misplay_domination::{Domination, Fault};

pub(crate) use self::lab::Arena;
pub(crate) use self::options::{Planted, ScopeOptions};
pub(crate) use self::rule_sets::{CustomRules, RuleOptions};
use crate::subject::Tested;

pub(crate) type Game = Domination;

pub(crate) const NAME: &str = Domination::NAME;
pub(crate) const NOTE: &str = "this is about Domination, the built-in game, and no engine of yours; \
    `misplay init` writes the misplay.toml that names one";

impl Tested for Domination {
    const USUAL_STATES: usize = Explore::<Self>::DEFAULT_STATES;

    fn explore(explore: Explore<Self>) -> Result<Explored<Self>, Error> {
        explore.run()
    }

    fn unplanted(&self) -> Option<Self> {
        Some(self.clone().with_faults(&[]))
    }

    fn with_each_fault(&self) -> Vec<Self> {
        Fault::EVERY.iter().map(|&fault| self.clone().with_faults(&[fault])).collect()
    }
}
