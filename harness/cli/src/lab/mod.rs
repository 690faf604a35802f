//! The lab as `misplay lab` and `misplay serve` share it: what can be asked for, and running it.

mod catalogue;
mod domination;
mod request;
pub(crate) mod table;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use misplay::Game;
use misplay::protocol::Program;
use misplay_domination::Domination;
use misplay_domination::lab::BuyList;
use misplay_lab::{Experiment, Halt, Offer, Record, Report};

pub(crate) use self::catalogue::Catalogue;
pub(crate) use self::request::{Custom, Request, RuleSet};
use crate::subject::{NeverCompared, Subject, Task};

pub(crate) struct Lab {
    catalogue: Catalogue,
    games: Games,
    subject: Subject,
}

enum Games {
    Domination(Vec<BuyList>),
    Hosted(Program),
}

/// A request that has been checked.
pub(crate) struct Plan {
    pub(crate) experiment: Experiment,
    /// What plays each game again, in lockstep.
    referee: Option<Subject>,
}

impl Lab {
    pub(crate) fn open(subject: &Subject, bot_files: &[PathBuf]) -> anyhow::Result<Self> {
        // A Domination engine with no bots of its own gets the built-in ones.
        let hosts = |program: &Program| {
            program.handshake().game != Domination::NAME || program.handshake().other.contains_key("lab")
        };
        let (catalogue, games) = match subject.engine_program()?.filter(hosts) {
            Some(program) => {
                ensure!(
                    bot_files.is_empty(),
                    "bot files are for Domination; `{}` has its own bots",
                    program.name()
                );
                (Catalogue::hosted(&program.handshake().game, Offer::of(&program)?), Games::Hosted(program))
            }
            None => {
                let lists = domination::buy_lists(bot_files)?;
                (domination::catalogue(&lists), Games::Domination(lists))
            }
        };
        Ok(Self { catalogue, games, subject: subject.clone() })
    }

    pub(crate) fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    pub(crate) fn plan(&self, request: &Request) -> anyhow::Result<Plan> {
        let defaults = &self.catalogue.defaults;
        let bots = request.bots.as_ref().unwrap_or(&defaults.bots);
        let usual: Vec<_> = defaults.rule_sets.iter().cloned().map(RuleSet::Named).collect();
        let rule_sets = request.rule_sets.as_ref().unwrap_or(&usual);
        ensure!(!bots.is_empty(), "name at least one bot");
        // Bots play on the engine alone, so only lockstep brings a planted fault or another program in.
        let (experiment, must_check) = match &self.games {
            Games::Domination(lists) => {
                (domination::experiment(lists, rule_sets, bots)?, self.subject.is_unusual())
            }
            Games::Hosted(program) => {
                let name = |rule_set: &RuleSet| match rule_set {
                    RuleSet::Named(name) => Ok(name.clone()),
                    RuleSet::Custom(_) => bail!(
                        "a kingdom, an ending and players are for Domination; `{}` has named rule sets",
                        program.name()
                    ),
                };
                let names = rule_sets.iter().map(name).collect::<anyhow::Result<Vec<_>>>()?;
                (Experiment::hosted(program, &names, bots)?, self.subject.has_model_program())
            }
        };
        let mut experiment = experiment
            .games(request.games.unwrap_or(defaults.games))?
            .seed(request.seed.unwrap_or(defaults.seed));
        if let Some(plays) = request.max_plays {
            experiment = experiment.most_plays(plays)?;
        }
        Ok(Plan { experiment, referee: (must_check || request.check).then(|| self.subject.clone()) })
    }
}

impl Plan {
    /// Calls `watch` with the report so far, until the run ends or `watch` breaks. Trouble in a game is kept
    /// apart from a program that cannot be used.
    pub(crate) fn attempt(
        &self,
        jobs: usize,
        watch: impl FnMut(&Report) -> ControlFlow<()>,
    ) -> anyhow::Result<Result<Report, Box<Halt>>> {
        match &self.referee {
            Some(subject) => subject.run(None, Refereed { experiment: &self.experiment, jobs, watch }),
            None => Ok(self.experiment.run_with(jobs, None, watch)),
        }
    }

    pub(crate) fn is_checked(&self) -> bool {
        self.referee.is_some()
    }

    /// The case file of one game of one row.
    pub(crate) fn case(&self, row: usize, game: u64) -> anyhow::Result<String> {
        Ok(self.experiment.record(row, game)?.to_toml()?)
    }
}

struct Refereed<'e, Watch> {
    experiment: &'e Experiment,
    jobs: usize,
    watch: Watch,
}

impl<Watch: FnMut(&Report) -> ControlFlow<()>> Task for Refereed<'_, Watch> {
    type Done = Result<Report, Box<Halt>>;

    fn run<G: Game>(self, game: &G, never_compared: &NeverCompared<'_>) -> anyhow::Result<Self::Done> {
        let referee = |record: &Record| record.check(game);
        let mut result = self.experiment.run_with(self.jobs, Some(&referee), self.watch);
        if let Ok(report) = &mut result {
            let keys = never_compared()?.join(", ");
            report.notes.extend((!keys.is_empty()).then(|| format!("the engine's views left out {keys}")));
        }
        Ok(result)
    }
}
