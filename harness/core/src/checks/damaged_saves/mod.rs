//! A damaged save is refused, or is safe to play on.
//!
//! There is a fixed number of damages, each a string of bytes for the engine to read. A search tries a few at each
//! case. A case that has failed so is given them all, so its file need name none, and it can shrink to a position
//! where another one does the harm.

use arbitrary::Unstructured;

use super::visit::Visit;
use super::{Check, Found, Occasion, Retrial, signed};
use crate::case::{Case, Step};
use crate::executor::{Executor, Side};
use crate::failure::{Failure, Kind, Signature, Stop, failure_of, kinds};
use crate::game::{DynGame, DynRules, Listing, Play, Who};
use crate::random;
use crate::random::Dice;

const DAMAGES: u64 = 2_048;
/// Along a case of a search, and at the end of a replay that has not failed so.
const DAMAGES_OF_A_SAMPLE: usize = 4;
const DAMAGES_OF_A_GLANCE: u64 = 32;
const PLAYS_AFTER_LOADING: usize = 3;
/// A damaged count may ask for more work than the setup could.
const LEAST_SMALL_STEP_LIMIT: u64 = 100_000;
const MOST_CHANGES_TOLD: usize = 4;

kinds! {
    /// A [damaged save](crate::Rules::load_damaged) is neither refused nor safe to play on.
    DamagedSave = "damaged-save";
}

pub(super) struct DamagedSaves;

/// Set once the engine has been seen to damage nothing.
#[derive(Default)]
struct HasNone(bool);

impl Check for DamagedSaves {
    /// Damages the save of a few positions of the case.
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        if !visit.turn.is_due() || visit.memory().is_some_and(|HasNone(has_none)| *has_none) {
            return Ok(None);
        }
        let case = visit.trace.case();
        let mut tries = [(); DAMAGES_OF_A_SAMPLE]
            .map(|()| (visit.dice.below(case.steps.len() + 1), visit.dice.number() % DAMAGES));
        tries.sort_unstable();
        let harm = first_harm(visit.executor, &case, &mut tries.into_iter(), None);
        if harm.is_none() {
            visit.teach(|HasNone(has_none), _| *has_none = true);
        }
        let Some((mut case, failure)) = harm.flatten() else { return Ok(None) };
        // As a replay will find it. A file does not keep the line of a panic, so that may be by another damage.
        case.signature.iter_mut().for_each(|own| own.site.clear());
        Ok(self.verify(visit.executor, &case, &mut Retrial::new(Occasion::Replay))?.or(Some((case, failure))))
    }

    /// Damages the save of the position where the case stops.
    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let own = case.signature.as_ref().filter(|_| case.has_failed_as(Kind::DamagedSave));
        if retrial.occasion != Occasion::Replay && case.signature.is_some() && own.is_none() {
            return Ok(None);
        }
        let damages = 0..if own.is_some() { DAMAGES } else { DAMAGES_OF_A_GLANCE };
        let harm = first_harm(executor, case, &mut damages.map(|damage| (case.steps.len(), damage)), own);
        if harm.is_none() && own.is_some() {
            retrial.untried = Some("the engine has no `load_damaged`".into());
        }
        Ok(harm.flatten())
    }

    fn is_costly(&self) -> bool {
        true
    }
}

/// Tries each damage after its number of steps, and prefers a failure that `own` covers. `None` if the engine damages nothing.
fn first_harm(
    executor: &mut Executor<'_>,
    case: &Case,
    tries: &mut dyn Iterator<Item = (usize, u64)>,
    own: Option<&Signature>,
) -> Option<Option<(Case, Failure)>> {
    let game = executor.game;
    game.program(Who::Engine).is_none().then_some(())?;
    // If it never returns, the case is told with a signature that has its replay try every damage.
    let signature = Some(Signature { kind: Kind::DamagedSave.to_string(), ..Signature::default() });
    executor.as_a_whole(
        || Case { signature, ..case.clone() },
        |executor| {
            let Ok(mut engine) = executor.start_alone(Who::Engine, &case.setup, &[]) else {
                return Some(None);
            };
            damages_anything(&engine).then_some(())?;
            let (mut played, mut another) = (0, None);
            for (steps, damage) in tries.take_while(|_| !executor.halt.is_due()) {
                if case.steps[played..steps].iter().any(|step| engine.take(game, step).is_err()) {
                    break;
                }
                played = steps;
                let Some(failure) = harm(game, &engine, damage) else { continue };
                let is_its_own = own.is_none_or(|own| own.covers(&failure.signature()));
                let found = signed(case.beginning(steps), failure);
                if is_its_own {
                    return Some(Some(found));
                }
                another.get_or_insert(found);
            }
            Some(another)
        },
    )
}

/// An engine that reads none of the bytes has no damage to do.
fn damages_anything(engine: &Side<'_>) -> bool {
    let bytes: [u8; 64] = random::bytes(0, 0);
    let u = &mut Unstructured::new(&bytes);
    engine.ask(|rules| rules.load_damaged(u).is_some()) != Ok(false) || u.len() < bytes.len()
}

/// How the damage of this number fails, if it does.
fn harm(game: DynGame<'_>, engine: &Side<'_>, damage: u64) -> Option<Failure> {
    let (bytes, mut made) = (random::bytes::<64>(damage, 0), Vec::new());
    let limit = engine.small_step_limit.max(LEAST_SMALL_STEP_LIMIT);
    let load = || {
        engine.who.guard(|| {
            Some(Side::new(engine.who, engine.rules.load_damaged(&mut Unstructured::new(&bytes))?, limit))
        })
    };
    let outcome = load().and_then(|loaded| {
        loaded.map_or(Ok(()), |it| play_on(game, it, &mut Dice::new(damage, 1), &mut made))
    });
    let mut failure = Failure::shown_by(Kind::DamagedSave, "with a damaged save", failure_of(outcome).ok()??);
    let changes = load()
        .ok()
        .flatten()
        .and_then(|loaded| engine.ask(|saved| changes(game, saved, &*loaded.rules)).ok());
    for line in changes.into_iter().flatten().chain(made.iter().map(|play| format!("then came `{play}`"))) {
        failure = failure.noting(line);
    }
    Some(failure.of_a_follow_up(game))
}

fn play_on(
    game: DynGame<'_>,
    mut engine: Side<'_>,
    dice: &mut Dice,
    made: &mut Vec<Play>,
) -> Result<(), Stop> {
    engine.settle()?;
    engine.ask(|rules| rules.view())?;
    for _ in 0..PLAYS_AFTER_LOADING {
        // An engine that follows a model need not list its plays.
        let (mut plays, listing) = engine.ask(|rules| rules.plays())?;
        if listing == Listing::All && plays.is_empty() {
            engine.list(&mut plays)?;
        }
        let Some(play) = plays.any(dice) else { break };
        made.push(play.clone());
        engine.take(game, &Step::legal(play))?;
    }
    engine.round_trip()
}

/// What the damage did to the view. These are no differences of the failure, since one fault has many.
fn changes(game: DynGame<'_>, saved: &dyn DynRules, loaded: &dyn DynRules) -> Vec<String> {
    let changes = saved.view().differences(&loaded.view(), game.within_a_side());
    let told = changes.iter().take(MOST_CHANGES_TOLD).map(|change| {
        let place = if change.path.is_empty() { "the view" } else { &change.path };
        format!("{place} was saved as {} and loads as {}", change.expected, change.actual)
    });
    told.chain(changes.is_empty().then(|| "the view does not show the damage".to_owned())).collect()
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_replay_damages_the_save_of_its_last_position() {
        assert_eq!(Flaw::LoadsNonsense.fails(&case(0, &["earn"])), Some((Kind::DamagedSave, 1)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::LoadsNonsense.is_always_found_as(Kind::DamagedSave);
    }
}
