//! Drives a source of plays through lockstep, and keeps the steps that were taken.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use arbitrary::Unstructured;

use super::{Allowance, Apart, Claim, Depth, Fixed, Generated, Lockstep, Secrets, Shape, Source};
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop, guard};
use crate::game::{Case, Detours, Draw, Game, Reached, Rules, Start, Step};

/// Sees the pair at the start and after each step that passed, with the number of steps so far.
pub(crate) type Look<'l, G> = dyn FnMut(&Lockstep<G>, usize) -> Result<(), Stop> + 'l;

/// What a follow-up of a passing case found, if anything: a case of its own, and how that fails.
pub(crate) type Found<G> = Result<Option<(Case<G>, Failure)>, Error>;

/// Hears of each run before the game's code does, so that a run that never returns can still be told.
pub(crate) trait Journal<G: Game>: Sync {
    fn start(&self, setup: &G::Setup);
    /// Whether a play is legal may be known only once it has returned, so the last of `so_far` is news too.
    fn step(&self, so_far: &[Step<G::Play>], step: Step<G::Play>);
    /// A run of the engine alone, through the whole of a case.
    fn start_whole(&self, case: Case<G>);
    fn end(&self);
}

/// When runs are to be given up, between two plays.
#[derive(Clone, Copy, Default)]
pub(crate) struct Halt<'h> {
    pub(crate) interrupted: Option<&'h AtomicBool>,
    pub(crate) deadline: Option<Instant>,
}

impl Halt<'_> {
    pub(crate) fn is_due(self) -> bool {
        self.interrupted.is_some_and(|flag| flag.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub(crate) struct Runner<'g, G: Game> {
    pub(crate) game: &'g G,
    /// The steps of the last run, up to and with the one that failed.
    pub(crate) steps: Vec<Step<G::Play>>,
    /// The goals of the last run.
    pub(crate) reached: Reached,
    /// Whether the last run had no model.
    pub(crate) alone: bool,
    /// Whether its game was still offering plays when it stopped. `None` if it never got to a decision.
    pub(crate) goes_on: Option<bool>,
    /// Whether its leader said that the game is over. One that only has no plays may be stuck.
    pub(crate) is_over: bool,
    /// What the engine drew in the last run, each after so many steps.
    pub(crate) drew: Vec<(usize, Draw)>,
    /// Whether each run is to look at its [`Secrets`] as it starts, and what the last one saw.
    pub(crate) peeks: bool,
    pub(crate) secrets: Secrets,
    /// Why the last case that was verified was not followed up as it asks, if it was not.
    pub(crate) untried: Option<String>,
    /// The steps of all its runs together.
    pub(crate) spent: usize,
    /// A run that it cuts short counts as unsupported.
    pub(crate) halt: Halt<'g>,
    pub(crate) journal: Option<&'g dyn Journal<G>>,
}

impl<'g, G: Game> Runner<'g, G> {
    pub(crate) fn new(game: &'g G) -> Self {
        let (steps, reached, halt, drew, peeks, secrets) = Default::default();
        Self {
            game,
            steps,
            reached,
            alone: false,
            goes_on: None,
            drew,
            is_over: false,
            peeks,
            secrets,
            untried: None,
            spent: 0,
            halt,
            journal: None,
        }
    }

    /// Another, for runs that must leave this one's last run as it is.
    pub(crate) fn aside(&self) -> Self {
        Self { halt: self.halt, journal: self.journal, ..Self::new(self.game) }
    }

    /// The last run as a case.
    pub(crate) fn case(&self, setup: &G::Setup) -> Case<G> {
        Case::new(setup.clone(), self.steps.clone())
    }

    /// Runs whatever `source` offers, with the checks that are cheap enough for every play.
    pub(crate) fn run(&mut self, setup: &G::Setup, source: &mut dyn Source<G>) -> Result<(), Stop> {
        self.run_watched(setup, source, &mut |_, _| Ok(()))
    }

    pub(crate) fn run_watched(
        &mut self,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        look: &mut Look<'_, G>,
    ) -> Result<(), Stop> {
        if self.game.hosting().plans_ahead && source.foreseen().is_empty() {
            let plan = self.drive(setup, source, Depth::Plan, &mut |_, _| Ok(()));
            // The engine may fail before the model does.
            if matches!(plan, Ok(()) | Err(Stop::Failed(_))) {
                let planned = std::mem::take(&mut self.steps);
                self.drive(setup, &mut Fixed(&planned), Depth::Quick, look)?;
            }
            return plan;
        }
        self.drive(setup, source, Depth::Quick, look)
    }

    /// Runs the steps of a case with every check on.
    pub(crate) fn verify(&mut self, case: &Case<G>) -> Result<(), Stop> {
        self.run_twice(&case.setup, &mut Fixed(&case.steps))?;
        self.finish_verifying(case)
    }

    /// The follow-up that a case calls for, once its steps have passed. Of its steps, only those up to a failure
    /// are left as the last run's.
    pub(crate) fn finish_verifying(&mut self, case: &Case<G>) -> Result<(), Stop> {
        let mut aside = self.aside();
        let found = aside.follow_up(case, Apart::Yes).map_err(Stop::Unusable)?;
        self.untried = aside.untried;
        let Some((found, failure)) = found else { return Ok(()) };
        self.steps.truncate(found.steps.len());
        Err(failure.into())
    }

    /// Takes the case's detours, compares it with its twin, sees whether it can still end, and damages its save.
    pub(crate) fn follow_up(&mut self, case: &Case<G>, apart: Apart) -> Found<G> {
        let (asked, mut taken) =
            (Detours::among(case.detours.iter().map(|(_, one)| one)), Detours::default());
        let mut found = self.check_detours(case, apart, &mut taken)?;
        self.untried = (asked.named().into_iter().zip(taken.named()))
            .find(|((_, asked), (_, taken))| *asked > 0 && *taken == 0)
            .map(|((name, _), _)| format!("the engine did not take its `{name}`"));
        if found.is_none() {
            found = self.check_twin(case)?;
        }
        if found.is_none() && self.game.must_end() {
            found = self.check_ending(case)?;
        } else if case.has_failed_as(Kind::CannotEnd) {
            self.untried = Some("`must_end` is off".into());
        }
        Ok(found.or_else(|| self.check_damaged_saves(case, apart)))
    }

    /// The outcome of the last run, as what a follow-up found.
    pub(crate) fn found(&self, setup: &G::Setup, outcome: Result<(), Stop>) -> Found<G> {
        match outcome {
            Err(Stop::Unusable(error)) => Err(error),
            Err(Stop::Failed(failure)) => Ok(Some((self.case(setup), *failure))),
            _ => Ok(None),
        }
    }

    /// Draws a setup and its plays from `bytes`, and runs them. `None` if the bytes make no setup.
    pub(crate) fn generate(
        &mut self,
        bytes: &[u8],
        shape: Shape,
        depth: Depth,
    ) -> Result<Option<Drawn<G>>, Error> {
        let mut u = Unstructured::new(bytes);
        let Some(setup) = draw_setup(self.game, &mut u, shape.start)? else { return Ok(None) };
        let mut source = Generated::new(u, &[], shape.steps);
        let outcome = match depth {
            Depth::Plan => self.drive(&setup, &mut source, depth, &mut |_, _| Ok(())),
            Depth::Quick => self.run(&setup, &mut source),
            Depth::Thorough => self.run_twice(&setup, &mut source),
        };
        Ok(Some(Drawn { setup, outcome }))
    }

    /// The last `most` positions among the `last` steps, or fewer if they are large, each with the number of steps that lead to it.
    pub(crate) fn positions(
        &mut self,
        setup: &G::Setup,
        steps: &[Step<G::Play>],
        (last, most): (usize, usize),
    ) -> Vec<(usize, G::Setup)> {
        let (mut positions, mut allowance) = (Vec::new(), Allowance::default());
        // If the leader itself fails on the way, the positions up to there are still good.
        let _ = self.drive(setup, &mut Fixed(steps), Depth::Plan, &mut |pair, step| {
            if step > steps.len().saturating_sub(last) {
                let Some(position) = pair.lead().ask(|leader| leader.position())? else { return Ok(()) };
                let is_full = positions.len() == most || !allowance.takes(&position) && positions.len() > 1;
                positions.drain(..usize::from(is_full));
                positions.push((step, position));
            }
            Ok(())
        });
        positions
    }

    pub(crate) fn drive(
        &mut self,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        depth: Depth,
        look: &mut Look<'_, G>,
    ) -> Result<(), Stop> {
        self.journal.inspect(|journal| journal.start(setup));
        let outcome = self.play_out(setup, source, depth, look);
        self.journal.inspect(|journal| journal.end());
        self.spent += self.steps.len();
        outcome
    }

    fn play_out(
        &mut self,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        depth: Depth,
        look: &mut Look<'_, G>,
    ) -> Result<(), Stop> {
        self.steps.clear();
        self.reached.marks.clear();
        self.drew.clear();
        (self.goes_on, self.is_over) = (None, false);
        let mut pair = Lockstep::new(self.game, setup, depth)?;
        self.alone = pair.model.is_none();
        let begun = pair.begin(self.game, source.foreseen());
        self.drew.extend(pair.drew.iter().map(|draw| (0, draw.clone())));
        begun?;
        self.goes_on = Some(!pair.plays().is_empty());
        self.secrets = if self.peeks { Secrets::of(&pair) } else { Secrets::default() };
        look(&pair, 0)?;
        while let Some((play, claim)) = source.next(&pair.lead(), &self.steps)? {
            if self.halt.is_due() {
                return Err(Stop::Unsupported("the run was stopped".into()));
            }
            let mut step = Step { play, illegal: claim == Claim::Illegal };
            if let Some(journal) = self.journal {
                let illegal = step.illegal || claim == Claim::Probe && !pair.plays().contains(&step.play);
                journal.step(&self.steps, Step { play: step.play.clone(), illegal });
            }
            if let Some(engine) = pair.engine.as_mut().filter(|_| claim.legal().is_some()) {
                // An outside engine can then work while an outside model does.
                engine.rules.foresee(std::slice::from_ref(&step));
            }
            let outcome = pair.take(self.game, &step.play, claim.legal());
            if claim == Claim::Attempt && outcome == Ok(false) {
                continue;
            }
            step.illegal = pair.last_was_illegal;
            self.reached.step = self.steps.len();
            // The goals of a play that failed say most about the fault.
            let marked = if step.illegal { Ok(()) } else { pair.mark_goals(&mut self.reached) };
            if outcome.is_err() && !step.illegal {
                source.failed(&pair.lead(), &step.play);
            }
            self.steps.push(step);
            if !pair.drew.is_empty() && !pair.last_was_illegal {
                self.drew.extend(pair.drew.iter().map(|draw| (self.steps.len(), draw.clone())));
            }
            outcome?;
            marked?;
            self.goes_on = Some(!pair.plays().is_empty());
            look(&pair, self.steps.len())?;
        }
        self.is_over = pair.plays().is_empty() && pair.lead().ask(|leader| leader.is_over())? == Some(true);
        Ok(())
    }
}

pub(crate) struct Drawn<G: Game> {
    pub(crate) setup: G::Setup,
    pub(crate) outcome: Result<(), Stop>,
}

pub(crate) fn draw_setup<G: Game>(
    game: &G,
    u: &mut Unstructured<'_>,
    start: Start,
) -> Result<Option<G::Setup>, Error> {
    match guard("generator", || game.setup(u, start)) {
        Ok(setup) => Ok(setup.ok()),
        Err(Stop::Unusable(error)) => Err(error),
        Err(stop) => Err(Error::new(format_args!("no setup could be generated:\n{stop}"))),
    }
}
