//! The control run: before a difference is blamed on anything, each side is compared with itself.
//!
//! A side that varies by process, by hash order or by a fresh id differs from the other side, from its twin and from
//! its own detours, and no rule is at fault.

use serde_json::json;

use super::{seen_only_once, unrepeatable};
use crate::case::Case;
use crate::checks::observation::{Observation, Observations};
use crate::executor::{Executor, Options, Unjudged};
use crate::failure::{Difference, Failure, Kind};
use crate::game::{Allowance, DIGEST, DynGame, Play, Refusal, Snapshot, Who};

const ADVICE: &str = "all chance must follow from the setup: look for an unseeded generator, a clock, a fresh id, or \
                      the order of a hash table, as with a PYTHONHASHSEED that is random";

/// What each side showed as it played a case by itself: the engine, and then the model.
pub(crate) struct Control([Run; 2]);

#[derive(Default)]
struct Run {
    seen: Observations,
    /// Its answer to each play, and for a case with a twin what it sends each seat.
    answers: Vec<(Option<String>, Snapshot)>,
    /// Whether a list of plays that is not complete is the same each time.
    has_steady_samples: bool,
}

/// Whether this check only compares two things, so that a side which varies would fail it.
pub(crate) fn is_a_difference(failure: &Failure) -> bool {
    failure.is_a_wrong_answer() || failure.kind == Kind::Unrepeatable || !failure.differences.is_empty()
}

/// Plays the case in so many fresh processes. If a side then differs from itself in a way that would explain the
/// `failure`, returns that, with the steps that it takes.
pub(crate) fn control(
    executor: &mut Executor<'_>,
    case: &Case,
    failure: Option<&Failure>,
    runs: usize,
) -> Option<(usize, Failure)> {
    let game = executor.game;
    let mut fresh = (0..runs).map(|_| executor.afresh(|executor| Control::of(executor, case)));
    let first = fresh.next()?;
    fresh.find_map(|again| first.what_varies(&again, game, case, failure))
}

impl Control {
    pub(crate) fn of(executor: &mut Executor<'_>, case: &Case) -> Self {
        let game = executor.game;
        Self([Who::Engine, Who::Model].map(|who| {
            let mut run = || executor.as_a_whole(|| case.clone(), |executor| Run::of(executor, who, case));
            let first = if game.sides_that_play_alone().any(|it| it == who) { run() } else { Run::default() };
            let has_steady_samples =
                first.samples().any(|it| !it.is_empty()) && first.samples().eq(run().samples());
            Run { has_steady_samples, ..first }
        }))
    }

    pub(crate) fn what_varies(
        &self,
        again: &Self,
        game: DynGame<'_>,
        case: &Case,
        failure: Option<&Failure>,
    ) -> Option<(usize, Failure)> {
        let failure = failure.filter(|it| is_a_difference(it) && it.kind != Kind::Unrepeatable);
        let is_partial = failure.is_some() && game.between_sides().partial.contains(&true);
        for (who, (ours, theirs)) in [Who::Engine, Who::Model].into_iter().zip(self.0.iter().zip(&again.0)) {
            for steps in 0..ours.answers.len().min(theirs.answers.len()) {
                let mut found = ours.changes(theirs, game, case, steps);
                // What has changed a digest may be a key that the other side lacks.
                found.retain(|varying| {
                    !(is_partial && varying.is_about(DIGEST))
                        && failure.is_none_or(|it| {
                            explains(varying, it) || !game.has_a_model && it.is_a_wrong_answer()
                        })
                });
                let Some(first) = found.first() else { continue };
                let detail = format!(
                    "the {who} differs from itself{}, although each run had a fresh start\n{ADVICE}",
                    first.whereabouts()
                );
                let varies =
                    unrepeatable().cause(if who == Who::Model { who.name() } else { "" }).detail(detail);
                return Some((steps, seen_only_once(varies.differences(["one run", "another"], found))));
            }
        }
        None
    }
}

impl Run {
    /// How it ends is the business of the case. What it showed up to there still counts.
    fn of(executor: &mut Executor<'_>, who: Who, case: &Case) -> Self {
        let (game, mut run, mut allowance) = (executor.game, Self::default(), Allowance::default());
        executor.execute(&case.setup, &mut Unjudged(&case.steps), Options::alone(who), &mut |pair, _| {
            let side = pair.leader();
            run.seen.note(game, side)?;
            side.ask(|rules| {
                let shown = if case.twin.is_some() { rules.shown() } else { Vec::new() };
                let mut shown =
                    Snapshot::of_json(json!({"shown": Vec::from_iter(shown.iter().map(Snapshot::json))}));
                allowance.fit(&mut shown, game.within_a_side());
                run.answers.push((side.refusal.as_ref().map(Refusal::why), shown));
            })
        });
        run
    }

    fn samples(&self) -> impl Iterator<Item = Vec<String>> {
        self.seen.all.iter().map(sample)
    }

    fn changes(&self, other: &Self, game: DynGame<'_>, case: &Case, steps: usize) -> Vec<Difference> {
        let (ours, theirs) = (&self.seen.all[steps], &other.seen.all[steps]);
        let mut found = ours.view.differences(&theirs.view, game.within_a_side());
        // A view that varies where nobody compares it must not hide the rest.
        let ((refusal, shown), (its_refusal, its_shown)) = (&self.answers[steps], &other.answers[steps]);
        found.extend(shown.differences(its_shown, game.within_a_side()));
        if refusal.is_some() != its_refusal.is_some() || case.twin.is_some() && refusal != its_refusal {
            found.push(Difference::beside_the_views("reason", refusal.clone(), its_refusal.clone()));
        }
        let are_comparable =
            ours.lists_all() && theirs.lists_all() || self.has_steady_samples && other.has_steady_samples;
        let [own, its] = [ours, theirs].map(|it| sorted(&it.plays));
        found.extend((are_comparable && own != its).then(|| Difference::beside_the_views("plays", own, its)));
        found
    }
}

fn sample(observation: &Observation) -> Vec<String> {
    if observation.lists_all() { Vec::new() } else { sorted(&observation.plays) }
}

fn sorted(plays: &[Play]) -> Vec<String> {
    let mut texts: Vec<_> = plays.iter().map(ToString::to_string).collect();
    texts.sort_unstable();
    texts
}

/// A timestamp that nobody compares does not explain a wrong score.
fn explains(varying: &Difference, failure: &Failure) -> bool {
    let in_views = || failure.differences.iter().filter(|it| !it.segments.is_empty());
    let overlaps = |own: &Difference| {
        let (ours, theirs) = (own.place(), varying.place());
        ours.is_empty() || theirs.is_empty() || ours.split('.').zip(theirs.split('.')).all(|(a, b)| a == b)
    };
    varying.topic.is_some()
        || in_views().any(overlaps)
        || in_views().next().is_none() && varying.path.is_empty()
}
