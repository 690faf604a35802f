//! An undo, a reload and a copy change nothing.
//!
//! The engine alone plays a case twice, without its detours and with them. The first run has passed lockstep, so it
//! says all that a model could, and also what only the engine shows.

mod runs;

use self::runs::{Sight, changed};
use super::plays;
use super::repeats::unrepeatable;
use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Case, Detours, Game, Move, Rules, Step, afresh, is_overridden, undone};
use crate::lockstep::{Fixed, Found, Runner};

/// Whether each run gets a fresh process, so that what one leaves behind cannot pass for a detour's doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Apart {
    No,
    Yes,
}

/// Which detours the engine offers. One in Rust is started from `setup` to find out.
pub(crate) fn detours_offered<G: Game>(game: &G, setup: &G::Setup) -> Detours<bool> {
    game.hosting().detours.unwrap_or_else(|| detours_of::<G, _>(|| game.engine(setup)))
}

pub(crate) fn detours_of<G: Game, R: Rules<G>>(start: impl Fn() -> R) -> Detours<bool> {
    // A panic is not the default's.
    let offers = |call: fn(&mut R)| {
        guard("engine", &start)
            .is_ok_and(|mut it| guard("engine", || is_overridden(|| call(&mut it))).unwrap_or(true))
    };
    Detours {
        undo: offers(|engine| _ = engine.undo()),
        reload: offers(|engine| _ = engine.reload()),
        copy: offers(|engine| _ = engine.copy()),
    }
}

impl<G: Game> Runner<'_, G> {
    /// The case's steps must have passed. Adds the detours that the engine did not decline to `taken`.
    pub(crate) fn check_detours(
        &mut self,
        case: &Case<G>,
        apart: Apart,
        taken: &mut Detours<u64>,
    ) -> Found<G> {
        if case.detours.is_empty() {
            return Ok(None);
        }
        match self.compare_runs(case, apart, taken) {
            Err(Stop::Unusable(error)) => Err(error),
            Ok(found) => Ok(found),
            // The same steps passed a moment ago.
            Err(Stop::Failed(failure)) => Ok(Some((
                Case::new(case.setup.clone(), case.steps.clone()),
                super::repeats::seen_only_once(*failure),
            ))),
            Err(_) => Ok(None),
        }
    }

    fn compare_runs(
        &mut self,
        case: &Case<G>,
        apart: Apart,
        taken: &mut Detours<u64>,
    ) -> Result<Option<(Case<G>, Failure)>, Stop> {
        let plain = self.alone(case, apart, |runner| runner.run_plainly(&case.setup, &case.steps))?;
        let (progress, outcome) = self.alone(case, apart, |runner| runner.run_with_detours(case, &plain));
        *taken = progress.taken;
        let (moves, symptom) = match (outcome, progress.doubt) {
            (Err(Stop::Failed(symptom)), _) => (progress.made, *symptom),
            (Err(stop), _) => return Err(stop),
            (Ok(()), None) => return Ok(None),
            (Ok(()), Some((after, play))) => {
                let moves = progress.made[..after].to_vec();
                let Some(symptom) = self.settle_doubt(&Case::of_moves(case.setup.clone(), &moves), play)?
                else {
                    return Ok(None);
                };
                (moves, symptom)
            }
        };
        let failing = Case::of_moves(case.setup.clone(), &moves);
        // A play of a detour may well fail with no detour at all.
        let mut steps = failing.steps.clone();
        if let Some(Move::Copy { plays, .. }) = moves.last().filter(|_| symptom.differences.is_empty()) {
            steps.extend(plays.iter().cloned().map(Step::legal));
        }
        if !case.steps.starts_with(&steps) {
            let outcome = self.run(&case.setup, &mut Fixed(&steps));
            if let found @ Some(_) = self.found(&case.setup, outcome).map_err(Stop::Unusable)? {
                return Ok(found);
            }
        }
        let again = self.alone(case, apart, |runner| runner.run_plainly(&case.setup, &case.steps))?;
        for (first, second) in plain.iter().zip(&again) {
            let changes = guard("engine", || {
                first.view.changes(&second.view, Comparison::of_one_side(self.game), || None)
            })?;
            if !changes.is_empty() {
                return Err(unrepeatable().differences(["one run", "another"], changes).into());
            }
        }
        Ok(Some(self.blame(failing, symptom, &plain)))
    }

    /// Keeps the detours of one kind, if those are enough, and names the failure after them.
    fn blame(&mut self, case: Case<G>, symptom: Failure, plain: &[Sight<G>]) -> (Case<G>, Failure) {
        let kind_of = |one: &Move<G::Play>| match one {
            Move::Play(_) | Move::Undo => Kind::Undo,
            Move::Reload => Kind::RoundTrip,
            Move::Copy { .. } => Kind::Copy,
        };
        let has = |case: &Case<G>, kind| case.detours.iter().any(|(_, one)| kind_of(one) == kind);
        let (mut case, mut symptom) = (case, symptom);
        let kinds = [Kind::Copy, Kind::RoundTrip, Kind::Undo];
        for kind in kinds {
            if !has(&case, kind) || kinds.iter().filter(|&&it| has(&case, it)).count() == 1 {
                continue;
            }
            let mut without = case.clone();
            without.detours.retain(|(_, one)| kind_of(one) != kind);
            // A copy's plays were meant for the position that the undone plays led to.
            if kind == Kind::Undo {
                let (moves, inside) = (case.moves(), undone(&case.moves()));
                let kept = moves.into_iter().zip(inside).filter(|(_, inside)| !inside).map(|(one, _)| one);
                without = Case::of_moves(case.setup.clone(), &kept.collect::<Vec<_>>());
            }
            let own;
            let plain = match self.run_plainly(&without.setup, &without.steps) {
                Ok(sights) => {
                    own = sights;
                    &own
                }
                Err(_) => plain,
            };
            if let (progress, Err(Stop::Failed(still))) = self.run_with_detours(&without, plain) {
                (case, symptom) = (Case::of_moves(case.setup.clone(), &progress.made), *still);
            }
        }
        // An undo that works until the game is reloaded or copied is not what is wrong.
        let kind = kinds.into_iter().find(|&kind| has(&case, kind)).unwrap_or(Kind::Unrepeatable);
        let mut failure = named(kind, symptom);
        if kind == Kind::Undo && failure.detail.is_empty() && !self.game.undo_rewinds_chance() {
            failure.detail =
                "if the play that was undone used chance, the engine must say so in `drew`".into();
        }
        (case, failure.of_a_follow_up(self.game))
    }

    /// Samples may differ, but a play must be legal in both runs or in neither.
    fn settle_doubt(&mut self, case: &Case<G>, play: G::Play) -> Result<Option<Failure>, Stop> {
        let mut probed = case.clone();
        probed.steps.push(Step::legal(play.clone()));
        let is_legal = self.run_plainly(&case.setup, &probed.steps).is_ok();
        probed.steps[case.steps.len()].illegal = !is_legal;
        let Ok(plain) = self.run_plainly(&case.setup, &probed.steps) else { return Ok(None) };
        Ok(match self.run_with_detours(&probed, &plain).1 {
            Err(Stop::Failed(failure))
                if matches!(failure.kind, Kind::RefusedLegal | Kind::AcceptedIllegal) =>
            {
                let listed = |is_legal: bool| Vec::from_iter(is_legal.then(|| play.to_string()));
                Some(changed(vec![Difference::beside_the_views(
                    plays::ONLY_ONE_LISTS,
                    listed(is_legal),
                    listed(!is_legal),
                )]))
            }
            _ => None,
        })
    }

    fn alone<T>(&mut self, case: &Case<G>, apart: Apart, run: impl FnOnce(&mut Self) -> T) -> T {
        self.journal.inspect(|journal| journal.start_whole(case.clone()));
        let outcome = if apart == Apart::Yes { afresh(self.game, || run(self)) } else { run(self) };
        self.journal.inspect(|journal| journal.end());
        outcome
    }
}

/// The failure of a detour of this `kind`, whatever its `symptom`.
#[cold]
fn named(kind: Kind, symptom: Failure) -> Failure {
    let (detour, columns) = match kind {
        Kind::Undo => ("an undo", ["no undo", "undo"]),
        Kind::RoundTrip => ("a reload", ["no reload", "reload"]),
        Kind::Copy => ("a copy", ["no copy", "copy"]),
        _ => return super::repeats::seen_only_once(symptom),
    };
    match symptom.differences.first().filter(|_| symptom.kind == Kind::ViewsDiffer) {
        Some(first) => {
            let place = match first.path.as_str() {
                "" => String::new(),
                beside if first.segments.is_empty() => format!(" {beside}"),
                path => format!(" at {path}"),
            };
            Failure::new(kind, format!("the game is not the same after {detour}{place}"))
                .differences(columns, symptom.differences)
        }
        None => Failure::new(kind, format!("only after {detour}, {}", symptom.summary))
            .cause(format!("{} {}", symptom.kind, symptom.cause))
            .site(symptom.site)
            .detail(symptom.detail),
    }
}
