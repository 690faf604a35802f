//! The engine does what a simplified model allows, wherever that has an opinion.
//!
//! The engine leads, and every other check sees a game with no model. The model hears only of accepted plays. It may allow several
//! outcomes, and goes on with all that the engine matches, since they may differ in what no view shows.

mod verdict;

use super::visit::{Memories, Visit};
use super::{Check, Found, refusals};
use crate::executor::Pair;
use crate::failure::{Kind, Signature, Stop};
use crate::game::{DynGame, DynSimplified, Followed, Opinion, Outcome, Play, Question, Setup, Snapshot, Who};
use crate::search::{Modelled, Report};

/// A model whose outcomes keep multiplying out of sight adopts the view anew.
const MOST_OUTCOMES_KEPT: usize = 64;

pub(super) struct Simplified;

/// A simplified model beside the engine, in one game.
pub(crate) struct Follower<'s> {
    model: Box<dyn DynSimplified + 's>,
    follows_chance: bool,
    /// Until the model has been told it.
    setup: Option<Setup>,
    /// Which of its last outcomes the engine matched. With none, it has no opinion.
    kept: Vec<usize>,
    /// The first of those, or else the one that was nearest.
    pub(crate) outcome: Option<Outcome>,
    pub(crate) compared: Compared,
}

/// How much of a run a simplified model had an opinion on.
#[derive(Default)]
pub(crate) struct Compared {
    /// For each accepted play.
    plays: Vec<bool>,
    /// Whether it said of any play that it must be offered, or must not be.
    any_list: bool,
    /// The keys at the top of its latest view. `None` if it has no opinion there.
    keys: Option<Vec<String>>,
}

#[derive(Default)]
struct Memory {
    has_compared: bool,
}

impl Check for Simplified {
    #[inline]
    fn at_rest(&self, game: DynGame<'_>, pair: &mut Pair<'_>, _: Option<&Play>) -> Result<(), Stop> {
        let Some(setup) = pair.simplified.as_mut().and_then(|it| it.setup.take()) else { return Ok(()) };
        follow(pair, |follower, pair| follower.advance(game, pair, Question::Start(&setup)))
    }

    #[inline]
    fn after_a_play(&self, game: DynGame<'_>, pair: &mut Pair<'_>, play: &Play) -> Result<(), Stop> {
        follow(pair, |follower, pair| {
            let from = std::mem::take(&mut follower.kept);
            follower.advance(game, pair, Question::Play(play, &from))
        })
    }

    fn observe(&self, visit: &mut Visit<'_, '_>) -> Found {
        let (game, trace) = (visit.executor.game, visit.trace);
        if game.has_a_simplified_model() {
            let verbs = trace.legal_steps().map(|step| game.describe(&step.play).verb);
            let plays: Vec<_> = verbs.zip(trace.compared.plays.iter().copied()).collect();
            let any_list = trace.compared.any_list;
            visit.teach(move |memory: &mut Memory, report| {
                memory.has_compared |= any_list || plays.iter().any(|(_, is_compared)| *is_compared);
                for (verb, is_compared) in plays {
                    let Modelled { plays, compared } = report.modelled.entry(verb).or_default();
                    (*plays, *compared) = (*plays + 1, *compared + u64::from(is_compared));
                }
            });
        }
        Ok(None)
    }

    fn conclude(&self, _: DynGame<'_>, memories: &Memories, report: &mut Report) {
        if memories.get().is_some_and(|it: &Memory| !it.has_compared) {
            let why = "nothing was compared: the simplified model had no opinion on any play, or its view \
                holds no value; check its `view`, and what it assumes";
            report.tell(false, why.into());
        }
    }

    fn tested(&self, _: DynGame<'_>, _: &Memories, report: &Report) -> Vec<&'static str> {
        Vec::from_iter(report.modelled.values().any(|it| it.compared > 0).then_some("simplified"))
    }
}

#[inline]
fn follow<'s>(
    pair: &mut Pair<'s>,
    advance: impl FnOnce(&mut Follower<'s>, &Pair<'s>) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let Some(mut follower) = pair.simplified.take() else { return Ok(()) };
    let outcome = advance(&mut follower, pair);
    pair.met.extend(follower.outcome.iter_mut().flat_map(|it| std::mem::take(&mut it.reached)));
    pair.simplified = Some(follower);
    outcome
}

impl<'s> Follower<'s> {
    pub(crate) fn new(game: DynGame<'_>, model: Box<dyn DynSimplified + 's>, setup: &Setup) -> Box<Self> {
        let (follows_chance, setup) = (game.offers_of(Who::Model).follows_chance, Some(setup.clone()));
        Box::new(Self {
            model,
            follows_chance,
            setup,
            kept: Vec::new(),
            outcome: None,
            compared: Compared::default(),
        })
    }

    /// Holds the engine to the model's answer, or else to what the model makes of the engine's view.
    fn advance(&mut self, game: DynGame<'_>, pair: &Pair<'_>, question: Question<'_>) -> Result<(), Stop> {
        let Some(engine) = &pair.engine else { return Ok(()) };
        let (view, json) = engine.ask(|rules| {
            let view = rules.view();
            let json = Snapshot::of_json(view.json().into_owned());
            (view, json)
        })?;
        let followed = self
            .follows_chance
            .then(|| Followed { view: json.json().into_owned(), drew: engine.drew.clone() });
        (self.outcome, self.compared.keys) = (None, None);
        let opinion = match question {
            Question::Play(_, []) => Opinion::Unmodelled,
            _ => Who::Model.guard(|| self.model.answer(question, followed.clone()))?,
        };
        let judged = match (opinion, question) {
            (Opinion::Refused(why), Question::Play(play, _)) => {
                return Err(refusals::refused_by_a_follower(&game.describe(play), &why));
            }
            (Opinion::AnyOf(outcomes), _) => self.judge(game, pair, &json, outcomes),
            _ => Ok(false),
        };
        self.compared.plays.extend(matches!(question, Question::Play(..)).then_some(judged != Ok(false)));
        judged?;
        if self.kept.is_empty() || self.kept.len() > MOST_OUTCOMES_KEPT {
            self.kept.clear();
            if let Opinion::AnyOf(outcomes) =
                Who::Model.guard(|| self.model.answer(Question::Adopt(&view), followed))?
            {
                let hint = "the model has just adopted the engine's view";
                self.judge(game, pair, &json, outcomes).map_err(|stop| stop.map(|it| it.noting(hint)))?;
            }
        }
        Ok(())
    }

    /// Keeps the outcomes that the engine matches, and says whether that took any comparing.
    fn judge(
        &mut self,
        game: DynGame<'_>,
        pair: &Pair<'_>,
        view: &Snapshot,
        mut outcomes: Vec<Outcome>,
    ) -> Result<bool, Stop> {
        let verdicts = outcomes.iter().map(|outcome| verdict::of(game, pair, &view.json(), outcome));
        let mut verdicts = verdicts.collect::<Result<Vec<_>, _>>()?;
        self.kept = (0..verdicts.len()).filter(|&at| verdicts[at].failure.is_none()).collect();
        let Some(nearest) = (0..verdicts.len()).min_by_key(|&at| verdicts[at].distance()) else {
            return Ok(false);
        };
        let (allowed, verdict) = (outcomes.len(), verdicts.swap_remove(nearest));
        let outcome = self.outcome.insert(outcomes.swap_remove(nearest));
        self.compared.keys =
            Some(outcome.view.as_object().into_iter().flat_map(|view| view.keys().cloned()).collect());
        self.compared.any_list |= verdict.compared_a_list;
        match verdict.failure {
            None => Ok(verdict.compared_a_value || verdict.compared_a_list),
            Some(failure) if allowed == 1 || failure.kind != Kind::ViewsDiffer => Err(failure.into()),
            Some(failure) => Err(failure
                .noting(format_args!("the model allows {allowed} outcomes, and this is the nearest"))
                .into()),
        }
    }
}

impl Compared {
    pub(crate) fn take_from(&mut self, later: &mut Self) {
        self.plays.append(&mut later.plays);
        self.any_list |= later.any_list;
        self.keys.clone_from(&later.keys);
    }

    /// Whether the model spoke, at the end of the run, of what a case had failed at.
    pub(crate) fn could_show(&self, failure: Option<&Signature>) -> bool {
        let Some((keys, failure)) = self.keys.as_ref().zip(failure) else { return false };
        let is_seen = |place: &String| {
            let mut rests = keys.iter().filter_map(|key| place.strip_prefix(key));
            keys.is_empty()
                || place.starts_with('(')
                || rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '#']) || rest.starts_with(" ("))
        };
        match failure.is(Kind::PlaysDiffer) {
            true => self.any_list,
            false => self.plays.last() != Some(&false) && failure.places.iter().any(is_seen),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_could_show_only_what_lies_under_its_own_keys() {
        let compared = Compared { keys: Some(["hand".to_owned()].into()), ..Compared::default() };
        let shows = |place: &str| {
            compared.could_show(Some(&Signature { places: [place.into()].into(), ..Signature::default() }))
        };
        assert_eq!(["hand", "hand.suit", "hand (lost)", "hand#2"].map(shows), [true; 4]);
        assert_eq!(["hand_size", "hand size", "deck"].map(shows), [false; 3]);
    }
}
