//! The two runs of a case: without its detours, and with them.

use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Case, Detours, Game, Listing, Move, Rules, Step};
use crate::lockstep::checks::{plays, refusals};
use crate::lockstep::{Allowance, Kept, Runner, Side, engine_after};

/// What the engine shows at one decision.
pub(super) struct Sight<G: Game> {
    pub(super) view: Kept<G::View>,
    plays: Vec<G::Play>,
    listing: Listing,
    is_over: Option<bool>,
}

/// The engine, with no model beside it.
struct Solo<'g, G: Game> {
    game: &'g G,
    engine: Side<G::Engine>,
    small_step_limit: u64,
    /// What it showed when it was last compared, unless it has moved since.
    seen: Option<Sight<G>>,
}

/// How far a run with detours got.
pub(super) struct Progress<P> {
    pub(super) made: Vec<Move<P>>,
    /// A play that only one run listed, after so many of those moves.
    pub(super) doubt: Option<(usize, P)>,
    pub(super) taken: Detours<u64>,
}

impl<G: Game> Runner<'_, G> {
    pub(super) fn run_plainly(
        &mut self,
        setup: &G::Setup,
        steps: &[Step<G::Play>],
    ) -> Result<Vec<Sight<G>>, Stop> {
        let mut solo = Solo::start(self.game, setup, steps)?;
        let (comparison, mut allowance) = (Comparison::of_one_side(self.game), Allowance::default());
        let mut sights = vec![solo.sight_kept(|view| allowance.keep(comparison, view))?];
        for step in steps {
            self.count_a_step()?;
            solo.take(step)?;
            sights.push(solo.sight_kept(|view| allowance.keep(comparison, view))?);
        }
        Ok(sights)
    }

    pub(super) fn run_with_detours(
        &mut self,
        case: &Case<G>,
        plain: &[Sight<G>],
    ) -> (Progress<G::Play>, Result<(), Stop>) {
        let mut progress = Progress { made: Vec::new(), doubt: None, taken: Detours::default() };
        let outcome = self.make_moves(case, plain, &mut progress);
        (progress, outcome)
    }

    fn make_moves(
        &mut self,
        case: &Case<G>,
        plain: &[Sight<G>],
        progress: &mut Progress<G::Play>,
    ) -> Result<(), Stop> {
        let (mut solo, mut at) = (Solo::start(self.game, &case.setup, &[])?, 0);
        let mut detours = &case.detours[..];
        loop {
            detours = &detours[detours.partition_point(|(after, _)| *after < at)..];
            let here = &detours[..detours.partition_point(|(after, _)| *after == at)];
            let stranded = self.take_detours(&mut solo, here.iter().map(|(_, one)| one), progress)?;
            // Plays that could not be taken back stand, and the run goes on only if they were to come anyway.
            if !case.steps[at..].starts_with(&stranded) || at == case.steps.len() {
                return Ok(());
            } else if stranded.is_empty() {
                let next_detour = detours.get(here.len()).map_or(case.steps.len(), |(after, _)| *after);
                solo.engine.rules.foresee(&case.steps[at..next_detour.min(case.steps.len())]);
                self.count_a_step()?;
                progress.made.push(Move::Play(case.steps[at].clone()));
                solo.take(&case.steps[at])?;
            }
            at += stranded.len().max(1);
            let replay = || engine_after(self.game, (&case.setup, &case.steps[..at]), Rules::view).ok();
            solo.compare(&plain[at], replay, progress)?;
        }
    }

    /// Returns the plays that the engine would not take back.
    fn take_detours<'m>(
        &mut self,
        solo: &mut Solo<'_, G>,
        moves: impl Iterator<Item = &'m Move<G::Play>>,
        progress: &mut Progress<G::Play>,
    ) -> Result<Vec<Step<G::Play>>, Stop>
    where
        G::Play: 'm,
    {
        let (mut ahead, mut befores) = (Vec::new(), Vec::new());
        for one in moves {
            self.count_a_step()?;
            let mut before = solo.seen.take().map_or_else(|| solo.sight(), Ok)?;
            progress.made.push(one.clone());
            let (engine, taken) = (&mut solo.engine.rules, &mut progress.taken);
            let (is_taken, count) = match one {
                Move::Play(step) => {
                    befores.extend((!step.illegal).then_some((ahead.len(), before)));
                    ahead.push(step.clone());
                    if solo.take(step)? && !self.game.undo_rewinds_chance() {
                        break;
                    }
                    continue;
                }
                Move::Undo => (guard("engine", || engine.undo())?, &mut taken.undo),
                Move::Reload => (guard("engine", || engine.reload())?, &mut taken.reload),
                Move::Copy { keeps_the_copy, plays } => {
                    (guard("engine", || engine.play_on_a_copy(*keeps_the_copy, plays))?, &mut taken.copy)
                }
            };
            if !is_taken {
                // A detour that is declined must change nothing either.
                solo.compare(
                    &before,
                    || None,
                    &mut Progress { made: Vec::new(), doubt: None, taken: *taken },
                )?;
                progress.made.pop();
                if *one == Move::Undo {
                    break;
                }
                continue;
            }
            *count += 1;
            if let Some((plays, earlier)) = befores.pop_if(|_| *one == Move::Undo) {
                ahead.truncate(plays);
                before = earlier;
            }
            solo.engine.settle(solo.small_step_limit)?;
            solo.compare(&before, || None, progress)?;
        }
        Ok(ahead)
    }

    fn count_a_step(&mut self) -> Result<(), Stop> {
        self.spent += 1;
        if self.halt.is_due() { Err(Stop::Unsupported("the run was stopped".into())) } else { Ok(()) }
    }
}

impl<'g, G: Game> Solo<'g, G> {
    fn start(game: &'g G, setup: &G::Setup, foreseen: &[Step<G::Play>]) -> Result<Self, Stop> {
        let (mut engine, small_step_limit) = (Side::engine(game, setup)?, game.small_step_limit(setup));
        engine.rules.foresee(foreseen);
        engine.settle(small_step_limit)?;
        Ok(Self { game, engine, small_step_limit, seen: None })
    }

    /// Says whether the step used chance.
    fn take(&mut self, Step { play, illegal }: &Step<G::Play>) -> Result<bool, Stop> {
        self.seen = None;
        if *illegal && !self.engine.rules.refuses_illegal() {
            return Ok(false);
        }
        let refusal = self.engine.try_play(self.game, play, false)?;
        refusals::check(self.game, self.engine.who, play, Some(!illegal), refusal.as_ref())
            .map_err(Stop::Failed)?;
        Ok(!self.engine.settle(self.small_step_limit)?.is_empty() && !illegal)
    }

    fn sight(&self) -> Result<Sight<G>, Stop> {
        self.sight_kept(Kept::Whole)
    }

    fn sight_kept(&self, keep: impl FnOnce(G::View) -> Kept<G::View>) -> Result<Sight<G>, Stop> {
        let (engine, mut plays) = (&self.engine.rules, Vec::new());
        guard("engine", || Sight {
            listing: engine.plays(&mut plays),
            plays,
            view: keep(engine.view()),
            is_over: engine.is_over(),
        })
    }

    /// `replay` gives the expected view, if only its digest was kept.
    fn compare(
        &mut self,
        expected: &Sight<G>,
        replay: impl FnOnce() -> Option<G::View>,
        progress: &mut Progress<G::Play>,
    ) -> Result<(), Stop> {
        let (now, game, engine) = (self.sight()?, self.game, &self.engine.rules);
        let mut changes =
            guard("engine", || expected.view.changes(&now.view, Comparison::of_one_side(game), replay))?;
        if changes.is_empty() && now.is_over != expected.is_over {
            changes.push(Difference::beside_the_views("game over", expected.is_over, now.is_over));
        }
        if changes.is_empty()
            && let Err(Stop::Failed(failure)) =
                guard("engine", || plays::check(game, engine, &expected.plays, &now.plays))?
        {
            if (expected.listing, now.listing) == (Listing::All, Listing::All) {
                changes = failure.differences;
            } else if progress.doubt.is_none() && engine.refuses_illegal() {
                progress.doubt = plays::listed_by_one(&expected.plays, &now.plays)
                    .map(|it| (progress.made.len(), it.clone()));
            }
        }
        self.seen = Some(now);
        if changes.is_empty() { Ok(()) } else { Err(changed(changes).into()) }
    }
}

pub(super) fn changed(changes: Vec<Difference>) -> Failure {
    Failure::new(Kind::ViewsDiffer, "the game is not the same").differences(["without", "with"], changes)
}
