//! A damaged save is refused, or is safe to play on.
//!
//! There is a fixed number of damages, each a string of bytes for the engine to read. A search tries a few at each
//! case. A case that has failed so is given them all, so its file need name none, and it can shrink to a position
//! where another one does the harm.

use arbitrary::Unstructured;

use super::refusals;
use crate::failure::{Comparison, Failure, Kind, Stop, guard};
use crate::game::{Case, Game, Listing, Rules, Signature, Step, is_overridden};
use crate::lockstep::{Apart, Runner, Side};
use crate::random::{self, Dice};

const DAMAGES: u64 = 2_048;
/// Along a case of a search, and at the end of a replay that has not failed so.
const DAMAGES_OF_A_SAMPLE: usize = 4;
const DAMAGES_OF_A_GLANCE: u64 = 32;
const PLAYS_AFTER_LOADING: usize = 3;
/// A damaged count may ask for more work than the setup could.
const LEAST_SMALL_STEP_LIMIT: u64 = 100_000;
const MOST_CHANGES_TOLD: usize = 4;

type Harm<G> = Option<(Case<G>, Failure)>;

pub(crate) fn loads_damaged_saves<G: Game>(game: &G, setup: &G::Setup) -> bool {
    let is_a_program = game.hosting().detours.is_some();
    let load = |engine: &G::Engine| is_overridden(|| _ = engine.load_damaged(&mut Unstructured::new(&[])));
    // A panic is not the default's.
    !is_a_program
        && Side::engine(game, setup).is_ok_and(|side| guard(side.who, || load(&side.rules)).unwrap_or(true))
}

impl<G: Game> Runner<'_, G> {
    /// Damages the save of a few positions of a case, whose steps must have passed.
    pub(crate) fn sample_damaged_saves(&self, case: &Case<G>, dice: &mut Dice) -> Harm<G> {
        let mut stops = [(); DAMAGES_OF_A_SAMPLE].map(|()| dice.below(case.steps.len() + 1));
        stops.sort_unstable();
        self.as_a_whole(case, || {
            let (mut engine, mut played) = (self.started(&case.setup).ok()?, 0);
            for stop in stops {
                self.advance(&mut engine, &case.setup, &case.steps[played..stop]).ok()?;
                played = stop;
                if let Some(failure) = self.harm(&engine, &case.setup, dice.number() % DAMAGES) {
                    return Some(signed(case, stop, failure));
                }
            }
            None
        })
    }

    /// Damages the save of the position where a case stops. Its steps must have passed.
    pub(crate) fn check_damaged_saves(&mut self, case: &Case<G>, apart: Apart) -> Harm<G> {
        let own = case.signature.as_ref().filter(|_| case.has_failed_as(Kind::DamagedSave));
        let is_shrinking_another = apart == Apart::No && case.signature.is_some() && own.is_none();
        if is_shrinking_another || !loads_damaged_saves(self.game, &case.setup) {
            if own.is_some() {
                self.untried = Some("the engine has no `load_damaged`".into());
            }
            return None;
        }
        let failure = self.as_a_whole(case, || {
            let mut engine = self.started(&case.setup).ok()?;
            self.advance(&mut engine, &case.setup, &case.steps).ok()?;
            let damages = 0..if own.is_some() { DAMAGES } else { DAMAGES_OF_A_GLANCE };
            let mut another = None;
            for failure in damages.filter_map(|damage| self.harm(&engine, &case.setup, damage)) {
                if own.is_none_or(|own| own.covers(&failure.signature())) {
                    return Some(failure);
                }
                another.get_or_insert(failure);
            }
            another
        })?;
        Some(signed(case, case.steps.len(), failure))
    }

    /// If `run` never returns, the case is told with a signature that has its replay try every damage.
    fn as_a_whole<T>(&self, case: &Case<G>, run: impl FnOnce() -> T) -> T {
        if let Some(journal) = self.journal {
            let signature = Signature { kind: Kind::DamagedSave.to_string(), ..Signature::default() };
            journal.start_whole(Case { signature: Some(signature), ..case.clone() });
        }
        let outcome = run();
        self.journal.inspect(|journal| journal.end());
        outcome
    }

    fn started(&self, setup: &G::Setup) -> Result<Side<G::Engine>, Stop> {
        let mut engine = Side::engine(self.game, setup)?;
        engine.settle(self.game.small_step_limit(setup))?;
        Ok(engine)
    }

    fn advance(
        &self,
        engine: &mut Side<G::Engine>,
        setup: &G::Setup,
        steps: &[Step<G::Play>],
    ) -> Result<(), Stop> {
        let limit = self.game.small_step_limit(setup);
        steps.iter().filter(|step| !step.illegal).try_for_each(|step| self.make(engine, &step.play, limit))
    }

    fn make(&self, engine: &mut Side<G::Engine>, play: &G::Play, limit: u64) -> Result<(), Stop> {
        let refusal = engine.try_play(self.game, play, false)?;
        refusals::check(self.game, engine.who, play, Some(true), refusal.as_ref()).map_err(Stop::Failed)?;
        engine.settle(limit).map(drop)
    }

    /// How the damage of this number fails, if it does.
    fn harm(&self, engine: &Side<G::Engine>, setup: &G::Setup, damage: u64) -> Option<Failure> {
        if self.halt.is_due() {
            return None;
        }
        let bytes: [u8; 64] = random::bytes(damage, 0);
        let load = || guard(engine.who, || engine.rules.load_damaged(&mut Unstructured::new(&bytes)));
        let mut made = Vec::new();
        let outcome = load().and_then(|loaded| {
            let Some(rules) = loaded else { return Ok(()) };
            self.play_on(Side { rules, who: engine.who }, setup, &mut Dice::new(damage, 1), &mut made)
        });
        let Err(Stop::Failed(symptom)) = outcome else { return None };
        let mut story = Vec::from_iter((!symptom.detail.is_empty()).then(|| symptom.detail.clone()));
        if let Ok(Some(loaded)) = load() {
            story.extend(guard(engine.who, || self.changes(&engine.rules, &loaded)).unwrap_or_default());
        }
        story.extend(made.iter().map(|play| format!("then came `{play}`")));
        let failure = Failure::new(Kind::DamagedSave, format!("with a damaged save, {}", symptom.summary))
            .cause(format!("{} {}", symptom.kind, symptom.cause))
            .site(symptom.site)
            .detail(story.join("\n"));
        Some(failure.of_a_follow_up(self.game))
    }

    fn play_on(
        &self,
        mut engine: Side<G::Engine>,
        setup: &G::Setup,
        dice: &mut Dice,
        made: &mut Vec<G::Play>,
    ) -> Result<(), Stop> {
        let (limit, mut plays) = (self.game.small_step_limit(setup).max(LEAST_SMALL_STEP_LIMIT), Vec::new());
        engine.settle(limit)?;
        guard(engine.who, || engine.rules.view())?;
        for _ in 0..PLAYS_AFTER_LOADING {
            // An engine that follows a model need not list its plays.
            plays.clear();
            if guard(engine.who, || engine.rules.plays(&mut plays))? == Listing::All && plays.is_empty() {
                engine.list(&mut plays)?;
            }
            let Some(play) = dice.any(&plays) else { break };
            made.push(play.clone());
            self.make(&mut engine, play, limit)?;
        }
        engine.round_trip()
    }

    /// What the damage did to the view. These are no differences of the failure, since one fault has many.
    fn changes(&self, saved: &G::Engine, loaded: &G::Engine) -> Vec<String> {
        let changes = Comparison::of_one_side(self.game).view_differences(&saved.view(), &loaded.view());
        let told = changes.iter().take(MOST_CHANGES_TOLD).map(|change| {
            let place = if change.path.is_empty() { "the view" } else { &change.path };
            format!("{place} was saved as {} and loads as {}", change.expected, change.actual)
        });
        told.chain(changes.is_empty().then(|| "the view does not show the damage".to_owned())).collect()
    }
}

fn signed<G: Game>(case: &Case<G>, steps: usize, failure: Failure) -> (Case<G>, Failure) {
    let shorter = Case::new(case.setup.clone(), case.steps[..steps].to_vec());
    (Case { signature: Some(failure.signature()), ..shorter }, failure)
}
