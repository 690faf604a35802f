//! A game under a symmetry is the same game.
//!
//! A side plays a case by itself, and gives the image of each state. It then plays the images of the setup and of the plays, and
//! must show the images of its views and lists.

use std::collections::BTreeSet;

use serde_json::Value;

use super::observation::{Observation, Observations};
use super::rules::own_error;
use super::visit::{Memories, Visit};
use super::{Check, Found, ONLY_ONE_LISTS, Retrial, TRIES_IN_VAIN, signed};
use crate::case::recording::{Columns, Line, Run, Shot};
use crate::case::{Case, Played, Recording, Step, Still};
use crate::executor::{Executor, Fixed, Options, Side};
use crate::failure::{Comparison, Failure, Kind, Stop, failure_of, kinds};
use crate::game::{Cause, DynGame, Image, Mapped, Setup, Snapshot, Who};
use crate::search::Report;

kinds! {
    /// The game is not the same under a [symmetry](crate::Symmetry).
    Asymmetry = "asymmetry";
}

pub(super) struct Symmetries;

#[derive(Default)]
struct Memory {
    cases: u64,
    /// The symmetries under which a play was compared, by their place among all.
    compared: BTreeSet<usize>,
}

/// One side's symmetry.
struct Mirror {
    who: Who,
    number: usize,
    name: String,
}

/// A case under a symmetry, as far as that applies, and what it must show.
#[derive(Default)]
struct Mirrored {
    setup: Option<Setup>,
    steps: Vec<Step>,
    due: Observations,
}

impl Check for Symmetries {
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        let mirrors = if visit.turn.is_due() { Mirror::all(visit.executor.game) } else { Vec::new() };
        if mirrors.is_empty() {
            return Ok(None);
        }
        let (case, mut compared) = (legal_part(&visit.trace.case()), Vec::new());
        for (at, mirror) in mirrors.iter().enumerate() {
            match mirror.compare(visit.executor, &case) {
                Ok(plays) => compared.extend((plays > 0).then_some(at)),
                Err(found) => return *found,
            }
        }
        visit.teach(move |memory: &mut Memory, report| {
            memory.cases += 1;
            report.mirrored += compared.len() as u64;
            memory.compared.extend(compared);
        });
        Ok(None)
    }

    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let (legal, own) = (legal_part(case), case.signature.as_ref().filter(|own| own.is(Kind::Asymmetry)));
        let mut is_tried = own.is_none();
        for mirror in Mirror::all(executor.game) {
            let is_its_own = own.is_some_and(|own| own.cause.starts_with(&mirror.cause("")));
            match mirror.compare(executor, &legal) {
                Ok(compared) => is_tried |= is_its_own && compared == legal.steps.len(),
                Err(found) => return *found,
            }
        }
        if !is_tried {
            retrial.untried = Some("its symmetry is not there, or does not apply to all of it".into());
        }
        Ok(None)
    }

    fn record(&self, executor: &mut Executor<'_>, played: Played<'_>, recording: &mut Recording) {
        let Some(failure) = played.failure.filter(|_| played.fails_as(&[Kind::Asymmetry])) else { return };
        let (Some(mirrored), who) = (&failure.mirrored, failure.side.unwrap_or(Who::Engine)) else { return };
        let ((setup, steps), case) = (&**mirrored, legal_part(played.case));
        let own = Still::each(executor, who, &case.setup, &case.steps).0;
        let frames = own.into_iter().zip(Still::each(executor, who, setup, steps).0).map(|(own, its)| {
            let shot = Shot::of(Comparison::EXACT, [own, its]);
            Shot { position: shot.position.may_differ(true), ..shot }
        });
        let line = |(own, its)| Line { twin: Some(Box::new(Line::of(its))), ..Line::of(own) };
        let lines = case.steps.iter().zip(steps).map(line).collect();
        recording.others.push(Run {
            title: "Under the symmetry".into(),
            columns: ["Game", "Mirrored"],
            fails: true,
            setup: Some(Columns::of_views(Comparison::EXACT, [Value::Null, setup.written()])),
            ..Run::from_the_start(lines, frames.collect(), played.most)
        });
    }

    fn conclude(&self, game: DynGame<'_>, memories: &Memories, report: &mut Report) {
        let Some(Memory { cases, compared }) = memories.get() else { return };
        for (_, Mirror { who, name, .. }) in
            Mirror::all(game).iter().enumerate().filter(|(at, _)| !compared.contains(at))
        {
            let why = "it did not apply, the game declined its setups, or no case got past its first play; \
                check that it maps a setup to one that the game accepts";
            report.tell(
                *cases < TRIES_IN_VAIN,
                format!("no play was compared under the {who}'s symmetry `{name}`: {why}"),
            );
        }
    }

    fn tested(&self, _: DynGame<'_>, _: &Memories, report: &Report) -> Vec<&'static str> {
        Vec::from_iter((report.mirrored > 0).then_some("symmetries"))
    }
}

/// A made-up play may have no image.
fn legal_part(case: &Case) -> Case {
    Case::new(case.setup.clone(), case.steps.iter().filter(|step| !step.illegal).cloned().collect())
}

impl Side<'_> {
    /// Of its present state. A program was told the number of the symmetry as its game started.
    pub(crate) fn image(&self, game: DynGame<'_>, number: usize, cause: Cause<'_>) -> Result<Mapped, Stop> {
        self.ask(|rules| match game.program(self.who) {
            Some(_) => rules.image(),
            None => game.native.image(number, cause, &rules.view(), &*rules.plays().0),
        })
    }
}

impl Mirror {
    fn all(game: DynGame<'_>) -> Vec<Self> {
        let of = |who| {
            let names = game.symmetries_of(who).into_iter().enumerate();
            names.map(move |(number, name)| Self { who, number, name })
        };
        game.sides_that_play_alone().flat_map(of).collect()
    }

    fn cause(&self, symptom: &str) -> String {
        format!("`{}`{symptom}", self.name)
    }

    /// The number of plays that were compared, or else what was found.
    fn compare(&self, executor: &mut Executor<'_>, case: &Case) -> Result<usize, Box<Found>> {
        let (game, Self { who, name, .. }) = (executor.game, self);
        let Mirrored { setup: Some(setup), steps, due } = self.mirrored(executor, case)? else {
            return Ok(0);
        };
        let mut changes = Vec::new();
        let trace =
            executor.execute(&setup, &mut Fixed(&steps), Options::alone(*who), &mut |pair, so_far| {
                let whole_view = || self.last_view(&mut Executor::new(game), &case.beginning(so_far.len()));
                let side = pair.leader();
                changes =
                    due.all[so_far.len()].changes(&Observation::of(side)?, game, Some(side), whole_view)?;
                if changes.is_empty() { Ok(()) } else { Err(Stop::Unsupported(String::new())) }
            });
        let (played, circumstance) = (trace.steps.len(), format!("under the symmetry `{name}`"));
        let failure = match (changes.first(), trace.outcome) {
            (Some(first), _) => {
                let summary = match first.is_about(ONLY_ONE_LISTS) {
                    true => format!("the {who} lists other plays {circumstance}"),
                    false => format!("the {who} is not the same {circumstance}{}", first.whereabouts()),
                };
                Failure::new(Kind::Asymmetry, summary).differences(["mapped", "mirrored"], changes).detail(
                    "`mapped` is the first game, put through the symmetry; either game may be the wrong one",
                )
            }
            (_, Err(Stop::Failed(symptom))) => {
                Failure::shown_by(Kind::Asymmetry, &format!("only {circumstance}"), *symptom)
            }
            (_, outcome) => return failure_of(outcome).map(|_| played).map_err(|error| Err(error).into()),
        };
        let failure = Failure {
            cause: self.cause(&failure.cause),
            mirrored: Some((setup, steps[..played].to_vec()).into()),
            ..failure.by(*who)
        };
        Err(Ok(Some(signed(case.beginning(played), failure.of_a_follow_up(game)))).into())
    }

    fn mirrored(&self, executor: &mut Executor<'_>, case: &Case) -> Result<Mirrored, Box<Found>> {
        let (game, mut mirrored) = (executor.game, Mirrored::default());
        self.each_image(executor, case, &mut |side, Image { setup, play, view, plays }| {
            mirrored.setup = mirrored.setup.take().or(setup.filter(|it| game.native.check_setup(it).is_ok()));
            mirrored.steps.extend(play.map(Step::legal));
            mirrored.due.keep(game, side, Observation { view, plays, ..Observation::of(side)? })
        })?;
        Ok(mirrored)
    }

    fn last_view(&self, executor: &mut Executor<'_>, case: &Case) -> Option<Snapshot> {
        let mut view = None;
        self.each_image(executor, case, &mut |_, image| {
            view = Some(image.view);
            Ok(())
        })
        .ok()?;
        view
    }

    /// It stops where the symmetry no longer applies. A failure of the side's own is the business of other checks.
    fn each_image(
        &self,
        executor: &mut Executor<'_>,
        case: &Case,
        take: &mut dyn FnMut(&Side<'_>, Image) -> Result<(), Stop>,
    ) -> Result<(), Box<Found>> {
        let (game, mut error) = (executor.game, None);
        let options = Options { symmetry: Some(self.number), ..Options::alone(self.who) };
        let trace = executor.execute(&case.setup, &mut Fixed(&case.steps), options, &mut |pair, so_far| {
            let cause = so_far.last().map_or(Cause::Start(&case.setup), |step| Cause::Play(&step.play));
            match pair.leader().image(game, self.number, cause)? {
                Ok(Some(image)) => return take(pair.leader(), image),
                other => error = other.err(),
            }
            Err(Stop::Unsupported(String::new()))
        });
        trace.found().map_err(|error| Box::new(Err(error)))?;
        let Some(error) = error else { return Ok(()) };
        Err(Ok(Some(signed(trace.case(), own_error("symmetry", &self.name, &error).of_a_follow_up(game))))
            .into())
    }
}
