//! The control run: before a difference is blamed on anything, each side is compared with itself.
//!
//! A side that varies by process, by hash order or by a fresh id differs from the other side, from its twin and from
//! its own detours, and no rule is at fault.

use serde_json::{Value, json};

use super::repeats::{seen_only_once, unrepeatable};
use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard, to_json};
use crate::game::{Case, Game, Listing, Rules, afresh};
use crate::lockstep::{Allowance, Kept, Runner, Side};

const ADVICE: &str = "all chance must follow from the setup: look for an unseeded generator, a clock, a fresh id, or \
                      the order of a hash table, as with a PYTHONHASHSEED that is random";

/// What each side showed as it played a case by itself: the engine, and then the model.
pub(crate) struct Observed([Vec<Moment>; 2]);

struct Moment {
    view: Kept<Value>,
    /// Its answer to the last play, its complete list of plays, and for a case with a twin what it sends each seat.
    answers: Kept<Value>,
    /// A list of plays that is not complete, unless it is drawn anew each time.
    sample: Option<Vec<String>>,
}

/// Whether this check only compares two things, so that a side which varies would fail it.
pub(crate) fn is_a_difference(failure: &Failure) -> bool {
    use Kind::*;
    matches!(failure.kind, ViewsDiffer | PlaysDiffer | RefusedLegal | AcceptedIllegal | Leak | Unrepeatable)
        || matches!(failure.kind, Undo | RoundTrip | Copy | RefusalChangedState | Expectation)
            && !failure.differences.is_empty()
}

impl<G: Game> Runner<'_, G> {
    /// Plays the case in so many fresh processes. If a side then differs from itself in a way that would explain the
    /// `failure`, returns that, with the steps that it takes.
    pub(crate) fn control(
        &self,
        case: &Case<G>,
        failure: Option<&Failure>,
        runs: usize,
    ) -> Option<(usize, Failure)> {
        let mut fresh = (0..runs).map(|_| afresh(self.game, || self.observe(case)));
        let first = fresh.next()?;
        fresh.find_map(|again| self.what_varies([&first, &again], failure))
    }

    pub(crate) fn observe(&self, case: &Case<G>) -> Observed {
        let game = self.game;
        let model = || if game.follows_chance() { None } else { game.model(&case.setup) };
        Observed([
            self.observe_side(case, "engine", || Some(game.engine(&case.setup))),
            self.observe_side(case, "model", model),
        ])
    }

    pub(crate) fn what_varies(
        &self,
        runs: [&Observed; 2],
        failure: Option<&Failure>,
    ) -> Option<(usize, Failure)> {
        let comparison = Comparison::of_one_side(self.game);
        let changes = |ours: &Kept<Value>, theirs| ours.changes(theirs, comparison, || None);
        let failure = failure.filter(|it| is_a_difference(it) && it.kind != Kind::Unrepeatable);
        let is_partial = failure.is_some() && self.game.hosting().partial.contains(&true);
        for (side, who) in ["engine", "model"].into_iter().enumerate() {
            for (steps, (ours, theirs)) in runs[0].0[side].iter().zip(&runs[1].0[side]).enumerate() {
                let mut found = changes(&ours.view, &theirs.view);
                found.extend(changes(&ours.answers, &theirs.answers));
                if let Some((ours, theirs)) =
                    ours.sample.clone().zip(theirs.sample.clone()).filter(|(a, b)| a != b)
                {
                    found.push(Difference::beside_the_views("plays", ours, theirs));
                }
                // What has changed a digest may be a key that the other side lacks.
                found.retain(|varying| !(is_partial && varying.path.contains("digest")));
                found.retain(|varying| failure.is_none_or(|failure| explains(varying, failure)));
                if let Some(first) = found.first() {
                    let place =
                        if first.path.is_empty() { String::new() } else { format!(" at {}", first.path) };
                    let varies = unrepeatable()
                        .cause(if side == 0 { "" } else { who })
                        .detail(format!(
                            "the {who} differs from itself{place}, each time in a fresh start\n{ADVICE}"
                        ))
                        .differences(["one run", "another"], found);
                    return Some((steps, seen_only_once(varies)));
                }
            }
        }
        None
    }

    fn observe_side<R: Rules<G>>(
        &self,
        case: &Case<G>,
        who: &'static str,
        start: impl Fn() -> Option<R>,
    ) -> Vec<Moment> {
        let run = || {
            let mut moments = Vec::new();
            self.journal.inspect(|journal| journal.start_whole(case.clone()));
            // How it ends is the business of the case. What it showed up to there still counts.
            if let Ok(Some(rules)) = guard(who, &start) {
                let _ = self.play_alone(Side { rules, who }, case, &mut moments);
            }
            self.journal.inspect(|journal| journal.end());
            moments
        };
        let mut moments = run();
        if moments.iter().any(|it| it.sample.is_some())
            && !run().iter().map(|it| &it.sample).eq(moments.iter().map(|it| &it.sample))
        {
            moments.iter_mut().for_each(|moment| moment.sample = None);
        }
        moments
    }

    fn play_alone<R: Rules<G>>(
        &self,
        mut side: Side<R>,
        case: &Case<G>,
        moments: &mut Vec<Moment>,
    ) -> Result<(), Stop> {
        let (game, mut allowance) = (self.game, Allowance::default());
        let (comparison, mut steps, mut refusal) =
            (Comparison::of_one_side(game), case.steps.iter(), None::<String>);
        while !self.halt.is_due() {
            side.settle(game.small_step_limit(&case.setup))?;
            moments.push(guard(side.who, || {
                let mut plays = Vec::new();
                let is_complete = side.rules.plays(&mut plays) == Listing::All;
                let mut plays: Vec<_> = plays.iter().map(ToString::to_string).collect();
                plays.sort_unstable();
                let mut answers =
                    json!({"(refused)": refusal.is_some(), "(plays)": is_complete.then_some(&plays)});
                if case.twin.is_some() {
                    (answers["shown"], answers["(reason)"]) = (json!(side.rules.shown()), json!(refusal));
                }
                let [view, answers] =
                    [to_json(&side.rules.view()), answers].map(|it| allowance.keep(comparison, it));
                Moment { view, answers, sample: (!is_complete && !plays.is_empty()).then_some(plays) }
            })?);
            let Some(step) = steps.next() else { break };
            if !step.illegal || side.rules.refuses_illegal() {
                refusal = side.try_play(game, &step.play, false)?.map(|refusal| refusal.why());
            }
        }
        Ok(())
    }
}

/// A timestamp that nobody compares does not explain a wrong score.
fn explains(varying: &Difference, failure: &Failure) -> bool {
    let in_views = || failure.differences.iter().filter(|it| !it.segments.is_empty());
    let overlaps = |own: &Difference| {
        let (ours, theirs) = (own.place(), varying.place());
        ours.is_empty() || theirs.is_empty() || ours.split('.').zip(theirs.split('.')).all(|(a, b)| a == b)
    };
    varying.path.starts_with('(')
        || in_views().any(overlaps)
        || in_views().next().is_none() && varying.path.is_empty()
}
