//! Over a run, the outcomes of chance fit their odds.
//!
//! Draws are counted in many [`tables`], and the [`evidence`] of each is weighed now and then. It stays sound however
//! often that is, so a run may stop at the first table that fails, or go on for ever.

mod evidence;
mod losses;
mod seeds;
mod tables;

use self::losses::Losses;
use self::seeds::{Origin, Seeds};
use self::tables::Tables;
use super::visit::{Memories, Provenance, Visit};
use super::{Check, Found};
use crate::case::Case;
use crate::executor::Trace;
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{Draw, DynGame, Setup, Start};
use crate::random::{Dice, hash};
use crate::search::Report;

/// A deal comes once in a game, and a slight bias needs thousands. So games are also started and left at once.
const PLAYS_TO_A_DEAL: usize = 4;
const DEALS_OF_A_CASE: (usize, usize) = (2, 64);
const ENOUGH_DEALS: usize = 100_000;
/// Fewer do not show even that a die ignores its seed.
const FEW_DRAWS: u64 = 100;
/// If so many games have had too few seeds between them, a longer run would not help.
const GAMES_IN_VAIN: usize = 1_000;
/// With one draw in so many lost, not even a die that never shows a six is found.
const DRAWS_TO_A_LOST_ONE: u64 = 5;
const MOST_LABELS_NAMED: usize = 8;

/// What one game drew.
struct Drawn {
    origin: Origin,
    draws: Vec<Draw>,
    /// For each play that drew, as [`Losses`] knows it: how many of those are its own.
    plays: Vec<(u64, usize)>,
    /// The play that stopped the game without telling what it drew, and whether that was by declining it.
    untold: Option<(u64, bool)>,
}

kinds! {
    /// Over a whole run, the outcomes of chance do not fit their odds. It has no case.
    Unfair = "unfair";
}

pub(super) struct Fairness;

#[derive(Default)]
struct Memory {
    tables: Tables,
    seeds: Seeds,
    losses: Losses,
    games: usize,
    /// A finding has a case, though this one shows nothing.
    any_setup: Option<Setup>,
}

impl Check for Fairness {
    /// Counts what the case drew. If it drew as it started, further games are started and left at once.
    fn observe(&self, visit: &mut Visit<'_, '_>) -> Found {
        let (game, trace) = (visit.executor.game, visit.trace);
        let Some(drawn) = (visit.provenance == Provenance::Drawn).then(|| Drawn::of(game, trace)).flatten()
        else {
            return Ok(None);
        };
        let (mut games, mut found) = (vec![drawn], None);
        let wants_deals = trace.drew.first().is_some_and(|(steps, _)| *steps == 0)
            && visit.memory().is_none_or(|it: &Memory| it.games < ENOUGH_DEALS);
        let deals = (trace.steps.len() / PLAYS_TO_A_DEAL).clamp(DEALS_OF_A_CASE.0, DEALS_OF_A_CASE.1);
        while wants_deals && games.len() <= deals && found.is_none() {
            let Some(setup) = game.roll_setup(&mut visit.dice, Start::Opening)? else { break };
            let deal = visit.executor.play(&Case::new(setup, Vec::new()));
            found = deal.found()?;
            let Some(drawn) = Drawn::of(game, &deal) else { break };
            games.push(drawn);
        }
        let setup = trace.setup.clone();
        visit.teach(|memory: &mut Memory, report| memory.count(setup, games, report));
        Ok(found)
    }

    /// With `is_final`, also the tables that have hardly grown since they were last weighed.
    fn weigh(&self, memories: &mut Memories, is_final: bool) -> Vec<(Case, Failure)> {
        let Memory { tables, losses, any_setup: Some(setup), .. } = memories.get_mut() else {
            return Vec::new();
        };
        let failures = tables.weigh(is_final, |label| losses.of(label).iter().sum());
        failures.into_iter().map(|failure| (Case::new(setup.clone(), Vec::new()), failure)).collect()
    }

    fn conclude(&self, _: DynGame<'_>, memories: &Memories, report: &mut Report) {
        memories.get().inspect(|memory: &&Memory| memory.finish(report));
    }

    fn tested(&self, _: DynGame<'_>, memories: &Memories, _: &Report) -> Vec<&'static str> {
        let has_enough = |it: &&Memory| it.tables.labels().any(|(_, draws)| draws >= FEW_DRAWS);
        Vec::from_iter(memories.get().filter(has_enough).map(|_| "fairness"))
    }
}

impl Drawn {
    /// The setup must be the generator's own, unsteered.
    fn of(game: DynGame<'_>, Trace { setup, steps: all, drew, outcome, .. }: &Trace) -> Option<Self> {
        let play = |steps: usize| hash(steps.checked_sub(1).map(|at| game.describe(&all[at].play).verb));
        let has_told = drew.last().is_some_and(|(steps, _)| *steps == all.len())
            || all.last().is_some_and(|step| step.illegal);
        let untold = match outcome {
            Err(Stop::Unsupported(_)) if !has_told => Some(true),
            Err(Stop::Failed(failure)) if !has_told && keeps_draws_untold(failure) => Some(false),
            _ => None,
        };
        (untold.is_some() || !drew.is_empty()).then(|| Self {
            origin: Origin::new(&setup.json(), drew.first().map(|(_, draw)| draw)),
            plays: drew.chunk_by(|a, b| a.0 == b.0).map(|own| (play(own[0].0), own.len())).collect(),
            untold: untold.map(|was_declined| (play(all.len()), was_declined)),
            draws: drew.iter().map(|(_, draw)| draw.clone()).collect(),
        })
    }
}

impl Memory {
    fn count(&mut self, setup: Setup, games: Vec<Drawn>, report: &mut Report) {
        self.any_setup.get_or_insert(setup);
        self.games += games.len();
        for Drawn { origin, draws, plays, untold } in
            games.into_iter().filter(|it| self.seeds.is_new(&it.origin))
        {
            report.draws += draws.len() as u64;
            self.tables.count(&draws, &mut Dice::new(origin.seed, report.seed));
            untold.into_iter().for_each(|(play, was_declined)| self.losses.note_untold(play, was_declined));
            let mut rest = &draws[..];
            for (play, count) in plays {
                let own = rest.split_off(..count).unwrap_or_default();
                for Draw { label, .. } in own.chunk_by(|a, b| a.label == b.label).map(|run| &run[0]) {
                    self.losses.note_told(
                        play,
                        label,
                        own.iter().filter(|it| it.label == *label).count() as u64,
                    );
                }
            }
        }
    }

    /// Tells the report of which labels too little was seen.
    fn finish(&self, report: &mut Report) {
        let labels = |fits: &dyn Fn(&str, u64) -> bool| {
            let labels =
                self.tables.labels().filter(|(label, draws)| fits(label, *draws)).map(|(label, _)| label);
            Some(labels.take(MOST_LABELS_NAMED).collect::<Vec<_>>().join("`, `")).filter(|it| !it.is_empty())
        };
        let lost = |how: usize| {
            labels(&|label, draws| {
                draws >= FEW_DRAWS && self.losses.of(label)[how] * DRAWS_TO_A_LOST_ONE > draws
            })
        };
        report.untested.extend(lost(0).map(|it| {
            format!(
                "known failures hide too many draws of `{it}` to test their fairness; fix those faults \
                 first"
            )
        }));
        report.warnings.extend(lost(1).map(|it| {
            format!(
                "many games were declined, so only a gross bias of `{it}` could show; decline fewer \
                 setups and plays"
            )
        }));
        if let Some(few) = labels(&|_, draws| draws < FEW_DRAWS) {
            let lacks_seeds = self.games >= GAMES_IN_VAIN && self.seeds.len() < FEW_DRAWS as usize;
            report.tell(
                !lacks_seeds,
                format!(
                    "too few draws of `{few}` to test their fairness; only the first game from each seed \
                     of `generate` counts, so run more cases, and have each seed give a different setup"
                ),
            );
        }
    }
}

fn keeps_draws_untold(failure: &Failure) -> bool {
    matches!(
        failure.kind,
        Kind::Crash
            | Kind::Hang
            | Kind::Invariant
            | Kind::Endless
            | Kind::ImpossibleChance
            | Kind::RefusedLegal
    )
}
