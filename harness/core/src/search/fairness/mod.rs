//! Over a run, the outcomes of chance fit their odds.
//!
//! Draws are counted in many [`tables`], and the [`evidence`] of each is weighed now and then. It stays sound however
//! often that is, so a run may stop at the first table that fails, or go on for ever.

mod evidence;
mod losses;
mod seeds;
mod tables;

use arbitrary::Unstructured;

use self::losses::Losses;
use self::seeds::{Origin, Seeds};
use self::tables::Tables;
use super::Report;
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop};
use crate::game::{Case, Draw, Game, Start};
use crate::json;
use crate::lockstep::{Depth, Fixed, Runner, draw_setup};
use crate::random::{Dice, hash};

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
pub(super) struct Drawn {
    origin: Origin,
    draws: Vec<Draw>,
    /// For each play that drew, as [`Losses`] knows it: how many of those are its own.
    plays: Vec<(u64, usize)>,
    /// The play that stopped the game without telling what it drew, and whether that was by declining it.
    untold: Option<(u64, bool)>,
}

/// Some games, and any setup of theirs.
pub(super) type Sample<G> = (<G as Game>::Setup, Vec<Drawn>);

pub(super) struct Fairness<G: Game> {
    tables: Tables,
    seeds: Seeds,
    losses: Losses,
    games: usize,
    pub(super) findings: Vec<Finding<G>>,
    /// A finding has a case, though this one shows nothing.
    any_setup: Option<G::Setup>,
}

impl Drawn {
    /// Of the runner's last run, which ended so. Its setup must be the generator's own, unsteered.
    pub(super) fn of<G: Game>(
        runner: &mut Runner<'_, G>,
        setup: &G::Setup,
        result: &Result<(), Stop>,
    ) -> Option<Self> {
        let drew = std::mem::take(&mut runner.drew);
        let play = |steps: usize| {
            hash(steps.checked_sub(1).map(|at| runner.game.describe(&runner.steps[at].play).verb))
        };
        let has_told = drew.last().is_some_and(|(steps, _)| *steps == runner.steps.len())
            || runner.steps.last().is_some_and(|step| step.illegal);
        let untold = match result {
            Err(Stop::Unsupported(_)) if !has_told => Some(true),
            Err(Stop::Failed(failure)) if !has_told && keeps_draws_untold(failure) => Some(false),
            _ => None,
        };
        (untold.is_some() || !drew.is_empty()).then(|| Self {
            origin: Origin::new(
                &json::to_value(setup).unwrap_or_default(),
                drew.first().map(|(_, draw)| draw),
            ),
            plays: drew.chunk_by(|a, b| a.0 == b.0).map(|own| (play(own[0].0), own.len())).collect(),
            untold: untold.map(|was_declined| (play(runner.steps.len()), was_declined)),
            draws: drew.into_iter().map(|(_, draw)| draw).collect(),
        })
    }
}

impl<G: Game> Fairness<G> {
    pub(super) fn new() -> Self {
        let (tables, seeds, losses, findings) = Default::default();
        Self { tables, seeds, losses, games: 0, findings, any_setup: None }
    }

    /// Adds further deals to `games`, for a case of so many `plays` that drew as it started. A start that fails ends
    /// them, and is the runner's last run.
    pub(super) fn deal(
        &self,
        runner: &mut Runner<'_, G>,
        plays: usize,
        games: &mut Vec<Drawn>,
        dice: &mut Dice,
    ) -> Result<Option<(G::Setup, Failure)>, Error> {
        let deals = (plays / PLAYS_TO_A_DEAL).clamp(DEALS_OF_A_CASE.0, DEALS_OF_A_CASE.1);
        for _ in 0..if self.games < ENOUGH_DEALS { deals } else { 0 } {
            let bytes = dice.bytes::<2048>();
            let Some(setup) = draw_setup(runner.game, &mut Unstructured::new(&bytes), Start::Opening)? else {
                break;
            };
            let result = runner.drive(&setup, &mut Fixed(&[]), Depth::Quick, &mut |_, _| Ok(()));
            games.extend(Drawn::of(runner, &setup, &result));
            if let Some((case, failure)) = runner.found(&setup, result)? {
                return Ok(Some((case.setup, failure)));
            }
        }
        Ok(None)
    }

    pub(super) fn count(&mut self, (setup, games): Sample<G>, report: &mut Report<G>) {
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

    /// With `is_final`, also the tables that have hardly grown since they were last weighed.
    pub(super) fn weigh(&mut self, report: &Report<G>, is_final: bool) {
        let Some(setup) = &self.any_setup else { return };
        for failure in self.tables.weigh(is_final, |label| self.losses.of(label).iter().sum()) {
            let finding = Finding::new(Case::new(setup.clone(), Vec::new()), failure);
            self.findings.push(Finding { found_after_plays: report.plays, ..finding });
        }
    }

    /// Tells the report of which labels too little was seen.
    pub(super) fn finish(&self, report: &mut Report<G>) {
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
        report.untested.extend(
            lost(0).map(|it| format!("known failures hide too many draws of `{it}` to test their fairness")),
        );
        report.warnings.extend(
            lost(1).map(|it| format!("many games were declined, so only a gross bias of `{it}` could show")),
        );
        if let Some(few) = labels(&|_, draws| draws < FEW_DRAWS) {
            let lacks_seeds = self.games >= GAMES_IN_VAIN && self.seeds.len() < FEW_DRAWS as usize;
            let list = if lacks_seeds { &mut report.untested } else { &mut report.warnings };
            list.push(format!(
                "too few draws of `{few}` to test their fairness; only the first game from each seed of `generate` counts"
            ));
        }
    }
}

fn keeps_draws_untold(failure: &Failure) -> bool {
    use Kind::{Crash, Endless, Hang, ImpossibleChance, Invariant, RefusedLegal};
    matches!(failure.kind, Crash | Hang | Invariant | Endless | ImpossibleChance | RefusedLegal)
}
