//! The games of an outside program.

use anyhow::bail;
use misplay::protocol::Program;
use misplay_lab::{Experiment, Listed, Offer};

use super::{Catalogue, Defaults, Games, RuleSet, limits};
use crate::built_in::CustomRules;
use crate::subject::Subject;

/// An outside program plays far fewer games a second than the built-in engine.
const DEFAULT_GAMES: u64 = 1_000;

impl Games for Program {
    fn catalogue(&self) -> anyhow::Result<Catalogue> {
        let offer = Offer::of(self)?;
        let names = |list: &[Listed]| list.iter().map(|listed| listed.name.clone()).collect();
        let (bots, rule_sets) = (names(&offer.bots), names(&offer.rule_sets));
        Ok(Catalogue {
            game: self.handshake().game.clone(),
            bots: offer.all_bots(),
            rule_sets: offer.rule_sets,
            counters: offer.counters.into_iter().map(Into::into).collect(),
            cards: Vec::new(),
            endings: Vec::new(),
            defaults: Defaults::new(bots, rule_sets, DEFAULT_GAMES),
            limits: limits(Experiment::MOST_BOTS),
        })
    }

    fn experiment(&self, rule_sets: &[RuleSet], bots: &[String]) -> anyhow::Result<Experiment> {
        let name = |rule_set: &RuleSet| match rule_set {
            RuleSet::Named(name) => Ok(name.clone()),
            RuleSet::Custom(_) => {
                bail!("{}; `{}` has named rule sets", CustomRules::ONLY_BUILT_IN, self.name())
            }
        };
        let names = rule_sets.iter().map(name).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Experiment::hosted(self, &names, bots)?)
    }

    fn needs_lockstep(&self, subject: &Subject) -> bool {
        subject.has_model_program()
    }
}
