//! The same case gives the same run, whatever was played before it.

use super::plays;
use crate::failure::{Comparison, Failure, Kind, Stop, guard};
use crate::game::{Case, Earlier, Game, Listing, Rules, Step, afresh};
use crate::lockstep::{Allowance, Depth, Fixed, Kept, Lockstep, Look, Runner, Source, engine_after};

/// What an engine with no model showed at each step of a run. A model pins that down by itself.
pub(crate) struct Trace<G: Game>(Vec<Shown<G>>, Allowance);

/// A view, and the legal plays if their list is complete.
type Shown<G> = (Kept<<G as Game>::View>, Option<Vec<<G as Game>::Play>>);

impl<G: Game> Trace<G> {
    pub(crate) fn new() -> Self {
        Self(Vec::new(), Allowance::default())
    }

    pub(crate) fn note(&mut self, game: &G, pair: &Lockstep<G>) -> Result<(), Stop> {
        if pair.model.is_none() {
            let lead = pair.lead();
            let plays = (lead.listing == Listing::All).then(|| lead.plays.to_vec());
            self.0
                .push((lead.ask(|engine| self.1.keep(Comparison::of_one_side(game), engine.view()))?, plays));
        }
        Ok(())
    }

    /// `so_far` is what has led the pair here.
    fn compare(
        &self,
        game: &G,
        pair: &Lockstep<G>,
        so_far: (&G::Setup, &[Step<G::Play>]),
    ) -> Result<(), Stop> {
        let (Some((view, listed)), lead) = (self.0.get(so_far.1.len()), pair.lead()) else { return Ok(()) };
        let replay = || engine_after(game, so_far, Rules::view).ok();
        let mut changes = lead
            .ask(|engine| view.changes(&Kept::Whole(engine.view()), Comparison::of_one_side(game), replay))?;
        if let Some(listed) = listed.as_ref().filter(|_| changes.is_empty() && lead.listing == Listing::All)
            && let Err(Stop::Failed(failure)) =
                lead.ask(|engine| plays::check(game, engine, listed, lead.plays))?
        {
            changes = failure.differences;
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(unrepeatable().differences(["one run", "another"], changes).into())
    }
}

impl<G: Game> Runner<'_, G> {
    /// Runs whatever `source` offers, and then the same steps again with the costly checks too.
    pub(crate) fn run_twice(&mut self, setup: &G::Setup, source: &mut dyn Source<G>) -> Result<(), Stop> {
        let (game, mut first) = (self.game, Trace::new());
        self.run_watched(setup, source, &mut |pair, _| first.note(game, pair))?;
        self.rerun_thoroughly(setup, &first)
    }

    /// Runs again the steps that just passed, with the costly checks too. They must show what they `first` did.
    pub(crate) fn rerun_thoroughly(&mut self, setup: &G::Setup, first: &Trace<G>) -> Result<(), Stop> {
        let (game, steps) = (self.game, self.steps.clone());
        let again = self.drive(setup, &mut Fixed(&steps), Depth::Thorough, &mut |pair, at| {
            first.compare(game, pair, (setup, &steps[..at]))
        });
        match again {
            // Steps that were accepted or refused a moment ago must be so again.
            Err(Stop::Failed(failure))
                if self.alone && matches!(failure.kind, Kind::RefusedLegal | Kind::AcceptedIllegal) =>
            {
                Err(seen_only_once(*failure).into())
            }
            other => other,
        }
    }

    /// Runs a case with no game before it, and again after `earlier`. Each has a fresh process, if there are any.
    pub(crate) fn run_after(
        &mut self,
        earlier: &[Earlier<G>],
        case: &Case<G>,
        look: &mut Look<'_, G>,
    ) -> Result<(), Stop> {
        let (game, mut first) = (self.game, Trace::new());
        let alone = afresh(game, || {
            self.run_watched(&case.setup, &mut Fixed(&case.steps), &mut |pair, at| {
                first.note(game, pair).and_then(|()| look(pair, at))
            })
        });
        let after = afresh(game, || {
            for (setup, plays) in earlier.iter().take_while(|_| !self.halt.is_due()) {
                // How an earlier game goes is the business of its own case.
                let _ = guard("engine", || {
                    let mut engine = game.engine(setup);
                    engine.is_over();
                    plays.iter().for_each(|play| _ = engine.play(play).map(|()| while engine.step() {}));
                });
            }
            self.run_watched(&case.setup, &mut Fixed(&case.steps), &mut |pair, at| {
                first.compare(game, pair, (&case.setup, &case.steps[..at]))
            })
        });
        match (alone, after) {
            (_, Err(Stop::Failed(failure))) if failure.kind == Kind::Unrepeatable => {
                Err(leak().differences(["alone", "after"], failure.differences).into())
            }
            (Ok(()), Err(Stop::Failed(failure))) => {
                let detail = format!("only after the earlier game, {}\n{}", failure.summary, failure.detail);
                Err(leak().detail(detail.trim_end()).differences(failure.columns, failure.differences).into())
            }
            (alone, after) => alone.and(after),
        }
    }
}

pub(crate) fn unrepeatable() -> Failure {
    Failure::new(Kind::Unrepeatable, "the same case gives different runs")
}

fn leak() -> Failure {
    Failure::new(Kind::Unrepeatable, "the case runs differently after an earlier game")
        .cause("an earlier game")
}

/// What to report of a failure that did not come again.
pub(crate) fn seen_only_once(failure: Failure) -> Failure {
    if failure.kind == Kind::Unrepeatable {
        return Failure { by_chance: failure.by_chance.or(Some(Kind::Unrepeatable)), ..failure };
    }
    let detail = format!("in some runs only, {}\n{}", failure.summary, failure.detail).trim_end().into();
    let Failure { kind, summary, .. } = unrepeatable();
    Failure { kind, summary, detail, by_chance: Some(failure.kind), ..failure }
}
