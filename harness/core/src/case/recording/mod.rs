//! Records a case for the viewer, in each way in which it is played. This is no part of the library's interface.

mod run;

use serde_json::Value;

pub(crate) use self::run::Drawn;
pub use self::run::{Columns, Line, Run, Shot};
use super::{Case, Step};
use crate::checks;
use crate::executor::{Executor, Fixed, Options, Side, Unjudged};
pub use crate::failure::Marks;
use crate::failure::{Comparison, Failure, Kind};
use crate::game::{Picture, Setup, Testable, Who};

/// All that the viewer steps through.
#[derive(Default)]
pub struct Recording {
    /// The case's own steps, with model and engine side by side.
    pub sides: Run,
    /// Those that the checks add: with an earlier game, with detours, with a twin, or rebuilt.
    pub others: Vec<Run>,
    /// For each difference of the failure.
    pub marks: Vec<Marks>,
    /// What the runs leave out.
    pub notice: Option<String>,
}

/// A case, and what came of it.
#[derive(Clone, Copy)]
pub(crate) struct Played<'p> {
    pub(crate) case: &'p Case,
    /// How many steps were played, the failing one included.
    pub(crate) steps: usize,
    pub(crate) failure: Option<&'p Failure>,
    /// Whether those steps pass, so that follow-ups were tried.
    pub(crate) passes: bool,
    /// Of each run, only so many steps are kept: the last.
    pub(crate) most: usize,
}

/// What one side shows at one moment. A part is `null` if the side crashes on it.
#[derive(Clone, Default)]
pub(crate) struct Still {
    pub(crate) view: Value,
    inside: Value,
    picture: Option<Picture>,
    drew: Vec<Drawn>,
}

impl Recording {
    /// `case` came to this `failure`, or to none, after so many `steps`. Each run keeps its last `most` steps.
    pub fn of<G: Testable>(
        game: &G,
        case: &Case<G>,
        steps: usize,
        failure: Option<&Failure>,
        most: usize,
    ) -> Self {
        let case = &case.erased();
        let played = Played { case, steps: steps.min(case.steps.len()), failure, passes: false, most };
        let mut executor = Executor::new(case.stricter(game.as_dyn()));
        executor.host.takes_pictures = true;
        played.record(&mut executor)
    }
}

impl Played<'_> {
    fn record(mut self, executor: &mut Executor<'_>) -> Recording {
        let (game, Case { earlier, detours, twin, .. }) = (executor.game, self.case);
        let (sides, fails) =
            if earlier.is_empty() { self.sides(executor) } else { executor.afresh(|it| self.sides(it)) };
        self.passes =
            earlier.is_empty() && !fails && self.failure.is_none_or(|it| it.kind != Kind::Expectation);
        let mut recording = Recording { sides, ..Recording::default() };
        if !self.passes && (!detours.is_empty() || twin.is_some()) {
            recording.notice = Some("Its detours or its twin were not tried. The case file has them.".into());
        }
        checks::ALL.iter().for_each(|check| check.record(executor, self, &mut recording));
        recording.others.retain(|run| !run.frames.is_empty());
        if let Some(failure) = self.failure {
            let comparison =
                if failure.is_between_sides { game.between_sides() } else { game.within_a_side() };
            recording.marks = failure.differences.iter().map(|it| comparison.marks_within(it)).collect();
            if let Some(last) = recording.sides.frames.last_mut()
                && matches!(failure.kind, Kind::Expectation | Kind::Rule)
            {
                last.position.mark_as_unexpected(comparison, &failure.differences);
            }
        }
        recording
    }

    /// Model and engine through the steps. Also says whether a check failed on the way.
    pub(crate) fn sides(self, executor: &mut Executor<'_>) -> (Run, bool) {
        let (Self { case, steps, most, .. }, comparison, mut frames) =
            (self, executor.game.between_sides(), Vec::new());
        let options = Options { looks_at_a_failure: true, ..Options::default() };
        let trace =
            executor.execute(&case.setup, &mut Fixed(&case.steps[..steps]), options, &mut |pair, so_far| {
                if so_far.len() + most >= steps || pair.has_failed {
                    let [model, engine] = [&pair.model, &pair.engine]
                        .map(|side| side.as_ref().map(Still::of).unwrap_or_default());
                    let outcome = pair.simplified.as_ref().and_then(|it| it.outcome.as_ref());
                    let model = outcome.map_or(model, |outcome| Still::of_a_view(outcome.view.clone()));
                    frames.push(Shot::of(comparison, [Still { drew: Vec::new(), ..model }, engine]));
                }
                Ok(())
            });
        let run = Run::new(case.steps.iter().map(Line::of).collect(), frames, trace.steps.len(), most);
        (Run { columns: ["Model", "Engine"], ..run }, trace.failure().is_some())
    }

    /// Whether the case fails in a follow-up, as one of these.
    pub(crate) fn fails_as(self, kinds: &[Kind]) -> bool {
        self.failure.is_some_and(|failure| failure.is_of_a_follow_up && kinds.contains(&failure.kind))
    }
}

impl Still {
    pub(crate) fn of(side: &Side<'_>) -> Self {
        let inside = if side.who == Who::Engine {
            side.ask(|rules| rules.inspect()).unwrap_or_default()
        } else {
            Value::Null
        };
        let view = side.view_json().unwrap_or_default();
        Self { view, inside, picture: side.picture(), drew: Drawn::all(&side.drew) }
    }

    pub(crate) fn of_a_view(view: Value) -> Self {
        Self { view, ..Self::default() }
    }

    /// One side by itself, at the start and after each step, up to and with a crash. Also returns the steps as they went.
    pub(crate) fn each(
        executor: &mut Executor<'_>,
        who: Who,
        setup: &Setup,
        steps: &[Step],
    ) -> (Vec<Self>, Vec<Step>) {
        let (mut stills, options) = (Vec::new(), Options { looks_at_a_failure: true, ..Options::alone(who) });
        let trace = executor.execute(setup, &mut Unjudged(steps), options, &mut |pair, _| {
            stills.push(Self::of(pair.leader()));
            Ok(())
        });
        (stills, trace.steps)
    }
}

impl Shot {
    pub(crate) fn of(comparison: Comparison<'_>, [left, right]: [Still; 2]) -> Self {
        let position = Columns::of_views(comparison, [left.view, right.view]);
        Self {
            position,
            parts: Vec::new(),
            inside: right.inside,
            pictures: [left.picture, right.picture],
            drew: [left.drew, right.drew],
        }
    }
}
