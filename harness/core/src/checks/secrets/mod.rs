//! A seat cannot tell two games apart in which it has always known the same, and has made the same plays.
//!
//! Two such games are *twins* for that seat. [`seek`] makes up second games, and [`twins`] compares one with the first.

mod grafts;
mod items;
mod recording;
mod seat_log;
mod seek;
mod shadow;
mod swaps;
mod twins;

use serde_json::Value;

use self::seek::{Hints, Notes};
use super::visit::{Memories, Provenance, Visit};
use super::{Check, Found, Occasion, Retrial, TRIES_IN_VAIN};
use crate::case::{Case, Played, Recording};
use crate::executor::{Executor, Fixed, Options};
use crate::failure::kinds;
use crate::game::{DynGame, Setup};
use crate::search::Report;
use crate::variation::{places, plays_as_written};

kinds! {
    /// A seat can tell two games apart that it should not be able to.
    Leak = "leak";
}

/// A game that gives no `knows` as so many cases start is asked no more.
const MOST_PEEKS: u64 = 8;
/// Twins cost more than other follow-ups, so a guided search gets them once in so many times.
const FOLLOW_UPS_TO_A_TWIN: u64 = 4;

pub(super) struct Secrets;

#[derive(Default)]
struct Memory {
    peeks: u64,
    /// For how many seats there is a `knows`, and a `shown`.
    known: usize,
    shown: usize,
    cases: u64,
    twins_of_two_setups: u64,
    setups_vary: bool,
    hints: Hints,
}

impl Check for Secrets {
    fn explore(&self, visit: &mut Visit<'_, '_>) -> Found {
        let is_due = visit.turn.is_one_in(FOLLOW_UPS_TO_A_TWIN);
        if !is_due && visit.turn.number > 0 {
            return Ok(None);
        }
        let blank = Memory::default();
        let memory = visit.memory().unwrap_or(&blank);
        let (mut known, mut shown) = (memory.known, memory.shown);
        if known == 0 && memory.peeks < MOST_PEEKS {
            (known, shown) = peek(visit.executor, &visit.trace.setup);
            visit.teach(move |it: &mut Memory, _| {
                (it.peeks, it.known, it.shown) = (it.peeks + 1, it.known.max(known), it.shown.max(shown))
            });
        }
        if !is_due || !calls_for_twins(visit.executor.game, known, shown) {
            return Ok(None);
        }
        // In a saved position, `knows` need not say what a seat has seen, so only a setup from the generator is edited.
        let (may_edit, mut notes) = (visit.provenance != Provenance::Revisited, Notes::default());
        let found =
            memory.hints.look(visit.executor, &visit.trace.case(), may_edit, &mut visit.dice, &mut notes);
        visit.teach(|memory: &mut Memory, report| {
            report.twins += notes.compared;
            memory.cases += 1;
            memory.twins_of_two_setups += notes.of_two_setups;
            memory.setups_vary |= notes.setups_vary;
            memory.hints.learn(notes);
        });
        found
    }

    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let Some((setup, steps)) = case.twin.as_deref() else { return Ok(None) };
        if retrial.occasion == Occasion::Variant
            && (setup.written() == case.setup.written() && *steps == case.steps
                || !plays_as_written(executor, setup, steps))
        {
            retrial.untried = Some("its twin is no longer another game".into());
            return Ok(None);
        }
        twins::verify(executor, case, &mut retrial.untried)
    }

    /// The twin's setup differs from the new one as it did from the old, and it makes other plays at the same steps.
    fn carry(&self, executor: &mut Executor<'_>, like: &Case, edited: Case) -> Found {
        let Some((_, steps)) = like.twin.as_deref() else { return Ok(None) };
        let Some(setup) = twin_setup(executor.game, like, edited.setup.json()) else { return Ok(None) };
        let forks: Vec<_> = (0..steps.len()).filter(|&at| like.steps[at] != steps[at]).collect();
        for place in places(&like.steps, &edited.steps, &forks) {
            let forks = forks.iter().map(|&at| (place[at], steps[at].play.clone())).collect();
            if let found @ Some(_) = seek::shadow(executor, &edited, setup.clone(), forks)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn record(&self, executor: &mut Executor<'_>, played: Played<'_>, recording: &mut Recording) {
        if let Some(twin) = played.case.twin().filter(|_| played.passes) {
            recording::beside_its_twin(executor, played, &twin, recording);
        }
    }

    fn conclude(&self, game: DynGame<'_>, memories: &Memories, report: &mut Report) {
        let Some(memory @ &Memory { known, shown, .. }) = memories.get() else { return };
        let (could_run, why) = match (known, shown) {
            // The game has a model of its own, and whoever left that out has left out its `knows`.
            (0, 1..) => (
                (game.programs.is_some() || !game.has_a_model) && game.has_a_generator(),
                "the engine gives `shown` and no side gives `knows`, so no secret was tested; add \
                 `knows`, which says what each seat may know",
            ),
            _ if !calls_for_twins(game, known, shown) => return,
            _ if report.twins == 0 => (
                memory.cases < TRIES_IN_VAIN,
                "no twins were compared, so no secret was tested; they need more cases, a deal that the setup or \
                 a `position` lists, or hidden plays whose seat is known",
            ),
            (_, 1..) if known != shown => (
                false,
                "`knows` and `shown` list different numbers of seats, so the last were not checked \
                 for secrets; give each an item for every seat",
            ),
            _ if memory.setups_vary && memory.twins_of_two_setups == 0 => (
                true,
                "no two setups looked alike to any seat, so a secret of the deal was not tested; list the deal in \
                 the setup or in a `position`",
            ),
            (_, 0) => (
                true,
                "the engine gives no `shown`, so only its legal plays and refusals were checked for \
                 secrets; add `shown`, which says what each seat is sent",
            ),
            _ => return,
        };
        let is_unasked = game
            .programs
            .is_some_and(|programs| programs.all().any(|it| it.handshake().merely_tries("knows")));
        report.tell(could_run || is_unasked, why.into());
    }

    fn tested(&self, _: DynGame<'_>, _: &Memories, report: &Report) -> Vec<&'static str> {
        Vec::from_iter((report.twins > 0).then_some("secrets"))
    }
}

/// For how many seats a game that starts has a `knows`, and a `shown`. A panic counts as an answer, so that twins will report it.
fn peek(executor: &mut Executor<'_>, setup: &Setup) -> (usize, usize) {
    let mut seats = (0, 0);
    executor.execute(setup, &mut Fixed(&[]), Options::default(), &mut |pair, _| {
        let shown = pair.engine.as_ref().map_or(0, |engine| engine.ask(|it| it.shown().len()).unwrap_or(1));
        seats = (seat_log::knows(pair).map_or(1, |seats| seats.len()), shown);
        Ok(())
    });
    seats
}

/// A built-in model's `knows` says nothing of a program that has not asked for the check.
fn calls_for_twins(game: DynGame<'_>, known: usize, shown: usize) -> bool {
    known > 0 && (shown > 0 || !game.leads_a_program())
}

/// The setup of a case's twin, for a case that starts from `edited` in the place of its own.
pub(crate) fn twin_setup(game: DynGame<'_>, case: &Case, edited: Value) -> Option<Setup> {
    let edited = game.read_edited_setup(&edited)?.json();
    game.read_edited_setup(&swaps::transplant(&case.setup.json(), &case.twin.as_ref()?.0.json(), edited)?)
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_twin_counts_only_if_the_seat_knows_the_same_in_it() {
        let beside = |coins| {
            let (mut own, mut twin) = (case(1, &[]), case(coins, &[]));
            (own.setup.deck, twin.setup.deck) = (vec!["Ace".into()], vec!["King".into()]);
            own.twin = Some(Box::new((twin.erased().setup, Vec::new())));
            Flaw::ShowsTheDeck.fails(&own)
        };
        assert_eq!([beside(1), beside(2)], [Some((Kind::Leak, 0)), None]);
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::ShowsTheDeck.is_always_found_as(Kind::Leak);
    }
}
