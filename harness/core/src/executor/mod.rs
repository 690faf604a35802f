//! **Executor**: runs one whole case on the sides, in this process or in programs, and returns a [`Trace`].
//!
//! Search, shrinking, replay, the viewer and every check's own runs all come through [`Executor::execute`].

mod leader;
mod pair;
mod rollout;
mod side;
mod source;
mod trace;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

pub(crate) use self::leader::{is_ruled_out, own_choice};
pub(crate) use self::pair::Pair;
pub(crate) use self::rollout::{Batch, ByWeights, Rollout};
pub(crate) use self::side::Side;
pub use self::source::STEPS_TO_A_NEAR_MISS;
pub(crate) use self::source::{Claim, Fixed, Generated, Next, Shape, Source, Unjudged, near_miss};
pub(crate) use self::trace::Trace;
use crate::case::{Case, Move, Step};
use crate::checks::Follower;
use crate::failure::Stop;
use crate::game::{Allowance, DynGame, Play, Reached, Setup, Who, follow};
use crate::policy::CasePolicy;
use crate::protocol::{Held, Host, Patience};
use crate::releases;

/// Sees the pair at the start and after each step that passed, with the steps so far.
pub(crate) type Look<'l> = dyn FnMut(&Pair<'_>, &[Step]) -> Result<(), Stop> + 'l;

/// How one run goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Options<'o> {
    pub(crate) sides: Sides,
    /// Whether the checks that cost too much for every play run too.
    pub(crate) thorough: bool,
    /// Whether programs may leave out what only follow-ups, replays and reports read.
    pub(crate) lean: bool,
    /// Whether programs are asked after each step which lines they ran. They must be [pinned](Executor::pinned).
    pub(crate) traced: bool,
    /// How a program that leads is to go on by itself, after the source's beginning.
    pub(crate) policy: Option<&'o CasePolicy>,
    /// The number of the symmetry under which a program is to give the image of each state.
    pub(crate) symmetry: Option<usize>,
    /// So many steps have passed from this setup before, and are not checked again.
    pub(crate) passed: usize,
    /// Whether the pair is also seen where it has failed.
    pub(crate) looks_at_a_failure: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Sides {
    #[default]
    Both,
    /// Only the side whose plays are tried.
    Leader,
    /// One side, which need list no plays.
    Alone(Who),
}

impl Options<'_> {
    pub(crate) fn alone(who: Who) -> Self {
        Self { sides: Sides::Alone(who), ..Self::default() }
    }
}

/// Hears of each run before the game's code does, so that a run that never returns can still be told.
pub(crate) trait Journal: Sync {
    /// The steps of `case` count as begun.
    fn start(&self, case: Case);
    /// Whether a play is legal may be known only once it has returned, so the last of `so_far` is news too.
    fn step(&self, so_far: &[Step], step: Step);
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

pub(crate) struct Executor<'g> {
    pub(crate) game: DynGame<'g>,
    /// The names of the goals that its runs have met.
    pub(crate) reached: Reached,
    /// The steps of all its runs together.
    pub(crate) spent: usize,
    /// A run that it cuts short counts as unsupported.
    pub(crate) halt: Halt<'g>,
    pub(crate) journal: Option<&'g dyn Journal>,
    pub(crate) host: Host<'g>,
}

impl<'g> Executor<'g> {
    pub(crate) fn new(game: DynGame<'g>) -> Self {
        Self {
            game,
            reached: Reached::default(),
            spent: 0,
            halt: Halt::default(),
            journal: None,
            host: Host::default(),
        }
    }

    /// The steps of a case, with the checks that are cheap enough for every play.
    pub(crate) fn play(&mut self, case: &Case) -> Trace {
        self.execute(&case.setup, &mut Fixed(&case.steps), Options::default(), &mut |_, _| Ok(()))
    }

    /// Only the leader plays.
    pub(crate) fn lead(&mut self, setup: &Setup, source: &mut dyn Source, look: &mut Look<'_>) -> Trace {
        self.execute(setup, source, Options { sides: Sides::Leader, ..Options::default() }, look)
    }

    /// What the leader lists after these steps.
    pub(crate) fn plays_after(&mut self, setup: &Setup, steps: &[Step]) -> Vec<Play> {
        let mut plays = Vec::new();
        self.lead(setup, &mut Fixed(steps), &mut |pair, so_far| {
            if so_far.len() == steps.len() {
                plays = pair.plays().to_vec();
            }
            Ok(())
        });
        plays
    }

    /// The last `most` positions among the `last` steps, or fewer if they are large, each with the number of steps that lead to it.
    pub(crate) fn positions(
        &mut self,
        setup: &Setup,
        steps: &[Step],
        (last, most): (usize, usize),
    ) -> Vec<(usize, Setup)> {
        let (mut positions, mut allowance) = (Vec::new(), Allowance::default());
        // If the leader itself fails on the way, the positions up to there are still good.
        self.lead(setup, &mut Fixed(steps), &mut |pair, so_far| {
            if so_far.len() > steps.len().saturating_sub(last)
                && let Some(position) = pair.ask(|leader| leader.position())?
            {
                let is_full = positions.len() == most
                    || !allowance.takes(|| position.json().to_string().len()) && positions.len() > 1;
                positions.drain(..usize::from(is_full));
                positions.push((so_far.len(), position));
            }
            Ok(())
        });
        positions
    }

    /// As [`execute`](Self::execute), for a source that needs only the leader. A built-in model then plays first, so that a
    /// program can be sent the whole case.
    pub(crate) fn run(
        &mut self,
        setup: &Setup,
        source: &mut dyn Source,
        options: Options<'_>,
        look: &mut Look<'_>,
    ) -> Trace {
        let game = self.game;
        let takes_cases = game.program(Who::Engine).is_some_and(|engine| engine.handshake().says("cases"));
        if !(takes_cases && game.leads_a_program()) || game.offers.follows_chance || source.is_fixed() {
            return self.execute(setup, source, options, look);
        }
        let plan = self.lead(setup, source, &mut |_, _| Ok(()));
        if plan.outcome.is_err() && plan.failure().is_none() {
            return plan;
        }
        // The engine may fail before the model does.
        let trace = self.execute(setup, &mut Fixed(&plan.steps), options, look);
        Trace { outcome: trace.outcome.and(plan.outcome), ..trace }
    }

    /// Runs whatever `source` offers.
    pub(crate) fn execute(
        &mut self,
        setup: &Setup,
        source: &mut dyn Source,
        options: Options<'_>,
        look: &mut Look<'_>,
    ) -> Trace {
        let mut trace = Trace::new(setup.clone());
        self.journal.inspect(|journal| journal.start(trace.case()));
        self.reached.marks.clear();
        trace.outcome = self.play_out(&mut trace, source, options, look);
        self.journal.inspect(|journal| journal.end());
        if options.traced && trace.ran.len() <= trace.steps.len() {
            trace.ran.push(self.host.coverage());
        }
        trace.marks.clone_from(&self.reached.marks);
        self.spent += trace.steps.len();
        if options.sides == Sides::Both && self.game.compares_releases() {
            releases::find_whose(self, &mut trace);
        }
        trace
    }

    /// One side at rest, for a check that makes its moves by itself. They are likely to be those of `script`.
    pub(crate) fn start_alone(&mut self, who: Who, setup: &Setup, script: &[Move]) -> Result<Side<'g>, Stop> {
        let mut pair = self.start(setup, script.to_vec(), Options::alone(who))?;
        pair.begin(self.game)?;
        pair.model.or(pair.engine).ok_or_else(|| Stop::Unsupported(format!("there is no {who}")))
    }

    /// If `work` never returns, the whole of `case` is told.
    pub(crate) fn as_a_whole<T>(
        &mut self,
        case: impl FnOnce() -> Case,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let journal = self.journal.take().inspect(|journal| journal.start(case()));
        let done = work(self);
        self.journal = journal.inspect(|journal| journal.end());
        done
    }

    /// The runs of `work` go to processes that have played no other game.
    pub(crate) fn afresh<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.holding(Held::fresh(), work)
    }

    /// The runs of `work` go to one process of each program, so that [`Host::coverage`] is of those runs alone.
    pub(crate) fn pinned<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.holding(Held::default(), work)
    }

    fn holding<T>(&mut self, held: Held, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.host.held.replace(held);
        let done = work(self);
        self.host.held = outer;
        done
    }

    /// The runs of `work` wait for no reply once the halt is due, and only briefly if a hang is expected.
    pub(crate) fn impatiently<T>(&mut self, expects_a_hang: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.host.patience, Patience { expects_a_hang, halt: self.halt });
        let done = work(self);
        self.host.patience = outer;
        done
    }

    fn start(&mut self, setup: &Setup, script: Vec<Move>, options: Options<'_>) -> Result<Pair<'g>, Stop> {
        let game = self.game;
        let mut launch = self.host.launch(game, script, options)?;
        let mut pair = Pair::start(game, setup, options, &mut |who, followed| match game.program(who) {
            Some(program) => Ok(Some(launch.session(program, setup, followed)?)),
            None => {
                follow::offer(followed);
                who.guard(|| game.native.start(who, setup))
            }
        })?;
        if options.sides == Sides::Both {
            let model = match game.simplified_program() {
                Some(program) => Some(launch.simplified_session(program)?),
                None => game.own_simplified_model().map(|it| it as _),
            };
            pair.simplified = model.map(|model| Follower::new(game, model, setup));
        }
        pair.chosen = launch.chosen;
        Ok(pair)
    }

    fn play_out(
        &mut self,
        trace: &mut Trace,
        source: &mut dyn Source,
        options: Options<'_>,
        look: &mut Look<'_>,
    ) -> Result<(), Stop> {
        let game = self.game;
        let script = if game.programs.is_some() { source.beginning() } else { &[] };
        let mut pair = self.start(&trace.setup, script.iter().cloned().map(Move::Play).collect(), options)?;
        trace.alone = pair.model.is_none();
        let mut outcome = pair.begin(game);
        loop {
            trace.drew.extend(
                pair.drew()
                    .iter()
                    .filter(|_| !pair.was_illegal)
                    .map(|draw| (trace.steps.len(), draw.clone())),
            );
            trace.ran.extend(options.traced.then(|| self.host.coverage()));
            pair.simplified.iter_mut().for_each(|it| trace.compared.take_from(&mut it.compared));
            pair.has_failed = outcome.is_err();
            if pair.has_failed {
                return if options.looks_at_a_failure {
                    outcome.and(look(&pair, &trace.steps))
                } else {
                    outcome
                };
            }
            trace.goes_on = Some(!pair.plays().is_empty());
            look(&pair, &trace.steps)?;
            let Some((step, taken)) = self.take_the_next(&mut pair, source, &trace.steps)? else { break };
            self.reached.step = trace.steps.len();
            // The goals of a play that failed say most about the fault.
            let marked = if step.illegal { Ok(()) } else { pair.mark_goals(&mut self.reached) };
            if taken.is_err() && !step.illegal {
                source.failed(&pair, &step.play);
            }
            trace.steps.push(step);
            outcome = taken.and(marked);
        }
        trace.is_over = pair.is_checked()
            && pair.plays().is_empty()
            && pair.ask(|leader| leader.is_over())? == Some(true);
        Ok(())
    }

    /// The source's next step, and how it went.
    fn take_the_next(
        &self,
        pair: &mut Pair<'_>,
        source: &mut dyn Source,
        so_far: &[Step],
    ) -> Result<Option<Taken>, Stop> {
        while let Some((play, claim)) = source.next(pair, so_far)? {
            // What a program has played by itself is only read here, and may end in a failure.
            let is_played =
                !pair.chosen.is_empty() && so_far.len() < source.beginning().len() + pair.chosen.len();
            if !is_played && self.halt.is_due() {
                return Err(Stop::Unsupported("the run was stopped".into()));
            }
            if let Some(journal) = self.journal {
                let illegal =
                    claim == Claim::Illegal || claim == Claim::Probe && !pair.plays().contains(&play);
                journal.step(so_far, Step { play: play.clone(), illegal });
            }
            let taken = pair.take(self.game, &play, claim.legal());
            if claim != Claim::Attempt || taken != Ok(false) {
                return Ok(Some((Step { play, illegal: pair.was_illegal }, taken.map(drop))));
            }
        }
        Ok(None)
    }
}

type Taken = (Step, Result<(), Stop>);
