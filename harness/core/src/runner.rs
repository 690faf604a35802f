//! Drives a source of plays through lockstep, and keeps the steps that were taken.

use arbitrary::Unstructured;

use crate::diff::{differences, to_json};
use crate::lockstep::Depth;
use crate::source::{Fixed, Generated, Offer, Shape, Source};
use crate::{Case, Error, Failure, Game, Kind, Lockstep, Reached, Start, Step, Stop, guard};

pub(crate) struct Runner<'g, G: Game> {
    pub(crate) game: &'g G,
    /// The steps of the last run, up to and with the one that failed.
    pub(crate) steps: Vec<Step<G::Play>>,
    /// The goals of the last run.
    pub(crate) reached: Reached,
    /// Whether the last run had no model.
    pub(crate) alone: bool,
}

impl<'g, G: Game> Runner<'g, G> {
    pub(crate) fn new(game: &'g G) -> Self {
        Self { game, steps: Vec::new(), reached: Reached::default(), alone: false }
    }

    /// The last run as a case.
    pub(crate) fn case(&self, setup: &G::Setup) -> Case<G> {
        Case::new(setup.clone(), self.steps.clone())
    }

    /// Runs whatever `source` offers, with the checks that are cheap enough for every play.
    pub(crate) fn run(&mut self, setup: &G::Setup, source: &mut impl Source<G>) -> Result<(), Stop> {
        if self.game.pipelined() && source.foreseen().is_empty() {
            self.drive(setup, source, Depth::Plan, |_, _| Ok(()))?;
            let planned = std::mem::take(&mut self.steps);
            return self.drive(setup, &mut Fixed(&planned), Depth::Quick, |_, _| Ok(()));
        }
        self.drive(setup, source, Depth::Quick, |_, _| Ok(()))
    }

    /// Runs again the steps that just passed, with the costly checks too. The two runs must be alike.
    pub(crate) fn rerun_thoroughly(&mut self, setup: &G::Setup) -> Result<(), Stop> {
        let (game, steps) = (self.game, self.steps.clone());
        // A model pins down what each run must show. An engine alone is held to its own earlier views.
        let mut views = Vec::new();
        if self.alone {
            self.drive(setup, &mut Fixed(&steps), Depth::Quick, |pair, _| {
                views.push(pair.ask(|engine| to_json(&engine.view()))?);
                Ok(())
            })
            .map_err(only_the_second_time)?;
        }
        self.drive(setup, &mut Fixed(&steps), Depth::Thorough, |pair, step| {
            let Some(earlier) = views.get(step) else { return Ok(()) };
            let changes = pair.ask(|engine| differences(game, earlier, &to_json(&engine.view())))?;
            if changes.is_empty() {
                return Ok(());
            }
            Err(unrepeatable().differences(["one run", "another"], changes).into())
        })
        .map_err(|stop| if self.alone { only_the_second_time(stop) } else { stop })
    }

    /// Runs the steps of a case with every check on.
    pub(crate) fn verify(&mut self, case: &Case<G>) -> Result<(), Stop> {
        self.run(&case.setup, &mut Fixed(&case.steps))?;
        self.rerun_thoroughly(&case.setup)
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
            Depth::Plan => self.drive(&setup, &mut source, depth, |_, _| Ok(())),
            Depth::Quick => self.run(&setup, &mut source),
            Depth::Thorough => self.run(&setup, &mut source).and_then(|()| self.rerun_thoroughly(&setup)),
        };
        Ok(Some(Drawn { setup, outcome }))
    }

    /// The positions among the `last` few of `steps`, each with the number of steps that lead to it.
    pub(crate) fn positions(
        &mut self,
        setup: &G::Setup,
        steps: &[Step<G::Play>],
        last: usize,
    ) -> Vec<(usize, G::Setup)> {
        let mut positions = Vec::new();
        // If the leader itself fails on the way, the positions up to there are still good.
        let _ = self.drive(setup, &mut Fixed(steps), Depth::Plan, |pair, step| {
            if step > steps.len().saturating_sub(last) {
                positions.extend(pair.ask(|leader| leader.position())?.map(|position| (step, position)));
            }
            Ok(())
        });
        positions
    }

    /// `look` sees the pair at the start and after each step that passed, with the number of steps so far.
    pub(crate) fn drive(
        &mut self,
        setup: &G::Setup,
        source: &mut impl Source<G>,
        depth: Depth,
        mut look: impl FnMut(&Lockstep<G>, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.steps.clear();
        self.reached.marks.clear();
        let mut pair = Lockstep::new(self.game, setup, depth)?;
        self.alone = pair.model.is_none();
        pair.begin(self.game, source.foreseen())?;
        look(&pair, 0)?;
        while let Some((play, offer)) = source.next(&pair, &self.steps)? {
            let mut step = Step { play, illegal: offer == Offer::Illegal };
            if let Some(engine) = pair.engine.as_mut().filter(|_| offer.legal().is_some()) {
                // An outside engine can then work while an outside model does.
                crate::Rules::foresee(&mut engine.rules, std::slice::from_ref(&step));
            }
            let outcome = pair.step(self.game, &step.play, offer.legal());
            if offer == Offer::Attempt && outcome == Ok(false) {
                continue;
            }
            step.illegal = pair.last_was_illegal;
            self.reached.step = self.steps.len();
            // The goals of a play that failed say most about the fault.
            let marked = if step.illegal { Ok(()) } else { pair.mark_goals(&mut self.reached) };
            self.steps.push(step);
            outcome.and(marked.map(|()| true))?;
            look(&pair, self.steps.len())?;
        }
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

pub(crate) fn unrepeatable() -> Failure {
    Failure::new(Kind::Unrepeatable, "the same case gives different runs")
}

/// Steps that were accepted or refused a moment ago must be so again.
fn only_the_second_time(stop: Stop) -> Stop {
    match stop {
        Stop::Failed(failure) if matches!(failure.kind, Kind::RefusedLegal | Kind::AcceptedIllegal) => {
            unrepeatable().detail(format!("in one run only, {}", failure.summary)).into()
        }
        stop => stop,
    }
}
