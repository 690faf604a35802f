//! The lab as `misplay lab` and `misplay serve` share it: what can be asked for, and running it.

mod catalogue;
mod command;
mod hosted;
mod labels;
mod request;
mod sheets;
pub(crate) mod table;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::ensure;
use misplay::protocol::Program;
use misplay_lab::{Experiment, Halt, Listed, Record, Report};

pub(crate) use self::catalogue::{Catalogue, Defaults, limits};
pub(crate) use self::command::is_bot_file;
pub(crate) use self::labels::{LONGEST as LONGEST_LABEL, Labels};
pub(crate) use self::request::{Request, RuleSet};
pub(crate) use self::sheets::Sheets;
use crate::built_in;
use crate::subject::{Needs, Subject};

pub(crate) struct Lab {
    catalogue: Catalogue,
    games: Box<dyn Games>,
    /// The program that plays the games, if the built-in engine does not.
    program: Option<Program>,
    subject: Subject,
}

/// The rule sets and bots of one game.
pub(crate) trait Games: Send + Sync {
    fn catalogue(&self) -> anyhow::Result<Catalogue>;

    fn experiment(&self, rule_sets: &[RuleSet], bots: &[String]) -> anyhow::Result<Experiment>;

    /// By name, a label for each of these rule sets that a table should call something else.
    fn labels(&self, _rule_sets: &[RuleSet]) -> anyhow::Result<BTreeMap<String, String>> {
        Ok(BTreeMap::new())
    }

    /// Whether a part of `subject` would go untested unless each game is played again in lockstep.
    fn needs_lockstep(&self, subject: &Subject) -> bool;

    fn bot_files(&self) -> &[BotFile] {
        &[]
    }
}

/// A bot that came from a file.
pub(crate) struct BotFile {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// It changes with any edit that may change a table.
    pub(crate) edition: String,
}

/// A request that has been checked.
pub(crate) struct Plan {
    pub(crate) experiment: Experiment,
    labels: BTreeMap<String, String>,
    /// What plays each game again, in lockstep.
    referee: Option<Subject>,
}

impl Lab {
    pub(crate) fn open(subject: &Subject, bot_files: &[PathBuf]) -> anyhow::Result<Self> {
        // An engine of the built-in game with no bots of its own gets the built-in ones.
        let hosts = |program: &Program| {
            program.handshake().game != built_in::NAME || program.handshake().other.contains_key("lab")
        };
        let program = subject.engine_program()?.filter(hosts);
        let games: Box<dyn Games> = match program.clone() {
            Some(program) => {
                ensure!(
                    bot_files.is_empty(),
                    "bot files are for the built-in game; `{}` has its own bots",
                    program.name()
                );
                Box::new(program)
            }
            None => Box::new(built_in::Arena::open(bot_files)?),
        };
        Ok(Self { catalogue: games.catalogue()?, games, program, subject: subject.clone() })
    }

    /// A word that changes when the code of the program that plays the games does.
    pub(crate) fn edition_of_the_engine(&self) -> Option<String> {
        self.program.as_ref().map(|program| self.subject.code([program]).edition())
    }

    pub(crate) fn bot_files(&self) -> &[BotFile] {
        self.games.bot_files()
    }

    /// The file of the bot that this names, if it has one.
    pub(crate) fn file_of(&self, bot: &str) -> Option<&BotFile> {
        let bots = &self.catalogue.bots;
        let name = &bots[Listed::find("bot", bot, bots).ok()?].name;
        self.bot_files().iter().find(|file| file.name == *name)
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
        let experiment = self.games.experiment(rule_sets, bots)?;
        let games = if experiment.has_a_search() { defaults.games_with_a_search } else { defaults.games };
        ensure!(
            request.budget.is_none() || experiment.has_a_search(),
            "a budget is for the bot `search`, which is not among the bots"
        );
        let mut experiment = (experiment.games(request.games.unwrap_or(games))?)
            .budget(request.budget.unwrap_or(defaults.budget))?
            .seed(request.seed.unwrap_or(defaults.seed));
        if let Some(plays) = request.max_plays {
            experiment = experiment.most_plays(plays)?;
        }
        Ok(Plan {
            experiment,
            labels: self.games.labels(rule_sets)?,
            referee: (request.check || self.games.needs_lockstep(&self.subject))
                .then(|| self.subject.clone()),
        })
    }
}

impl Plan {
    /// Calls `watch` with the report so far, until the run ends or `watch` breaks. Trouble in a game is kept
    /// apart from a program that cannot be used.
    pub(crate) fn attempt(
        &self,
        jobs: usize,
        watch: &mut dyn FnMut(&Report) -> ControlFlow<()>,
    ) -> anyhow::Result<Result<Report, Box<Halt>>> {
        let Some(subject) = &self.referee else { return Ok(self.experiment.run_with(jobs, None, watch)) };
        let game = subject.open(Needs::default())?;
        let mut result = self.experiment.run_with(jobs, Some(&|record: &Record| record.check(&game)), watch);
        if let Ok(report) = &mut result {
            report.notes.extend(game.warnings()?);
        }
        Ok(result)
    }

    pub(crate) fn is_checked(&self) -> bool {
        self.referee.is_some()
    }

    pub(crate) fn labels(&self, report: &Report) -> Labels {
        Labels::new(report, &self.labels)
    }
}
