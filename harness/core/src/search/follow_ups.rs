//! Which cases of a search are followed up, and what the follow-ups came to.

use super::Report;
use super::worker::Provenance;
use crate::follow_up::{Due, Lore, Notes};
use crate::game::{Detours, Game};
use crate::lockstep::{Ending, Runner, Secrets};

/// In a search that learns its game, so many cases are all followed up, and then one in so many.
const FIRST_CASES: u64 = 200;
const CASES_TO_A_FOLLOW_UP: u64 = 4;
/// A guided search reads no view, so beside its cases a follow-up is dear.
const GUIDED_CASES_TO_A_DETOUR: u64 = 64;
const GUIDED_CASES_TO_A_TWIN: u64 = 256;

/// A check that got nowhere in so many tries cannot run. With fewer, the run was only short.
const TRIES_IN_VAIN: u64 = 20;

pub(super) struct FollowUps<G: Game> {
    learns: bool,
    pub(super) lore: Lore<G>,
    offered: Option<Detours<bool>>,
    planned: Detours<u64>,
    taken: Detours<u64>,
    loads_damaged_saves: Option<bool>,
    secrets: Secrets,
    setups_vary: bool,
    cases_with_twins_due: u64,
    twins_of_two_setups: u64,
    /// How many walks came to each ending.
    walks: Vec<(Ending, u64)>,
}

impl<G: Game> FollowUps<G> {
    pub(super) fn new(learns: bool) -> Self {
        let (lore, offered, planned, taken, secrets, walks) = Default::default();
        Self {
            learns,
            lore,
            offered,
            planned,
            taken,
            loads_damaged_saves: None,
            secrets,
            setups_vary: false,
            cases_with_twins_due: 0,
            twins_of_two_setups: 0,
            walks,
        }
    }

    fn is_due(&self, ordinal: u64, when_guided: u64) -> bool {
        match self.learns {
            true => ordinal < FIRST_CASES || ordinal % CASES_TO_A_FOLLOW_UP == 3,
            // Late in each stretch, so that a plain fault is met first.
            false => ordinal % when_guided == when_guided - 13,
        }
    }

    /// Whether this case should see if the game has secrets.
    pub(super) fn peeks(&self, ordinal: u64) -> bool {
        ordinal == 0 || self.is_due(ordinal, GUIDED_CASES_TO_A_TWIN)
    }

    pub(super) fn may_follow_up(&self, ordinal: u64) -> bool {
        self.is_due(ordinal, GUIDED_CASES_TO_A_DETOUR)
    }

    /// For the case that the runner has just passed. `None` if it gets none.
    pub(super) fn due(&self, runner: &Runner<'_, G>, provenance: Provenance, ordinal: u64) -> Option<Due> {
        let is_due = self.may_follow_up(ordinal);
        let due = Due {
            detours: is_due && self.offered != Some(Detours::default()),
            twins: self.is_due(ordinal, GUIDED_CASES_TO_A_TWIN) && runner.secrets.call_for_twins(runner.game),
            damage: if is_due { self.loads_damaged_saves } else { Some(false) },
            ending: is_due && runner.goes_on == Some(true) && runner.game.must_end(),
            may_edit_the_setup: provenance != Provenance::Revisited,
        };
        let any = due.detours || due.twins || due.damage != Some(false) || due.ending;
        (provenance != Provenance::Spoilt && any).then_some(due)
    }

    pub(super) fn note_secrets(&mut self, secrets: Secrets) {
        let Secrets { known, shown } = secrets;
        self.secrets = Secrets { known: self.secrets.known.max(known), shown: self.secrets.shown.max(shown) };
    }

    pub(super) fn learn(&mut self, notes: Notes<G>, report: &mut Report<G>) {
        self.offered = self.offered.or(notes.offered);
        self.loads_damaged_saves = self.loads_damaged_saves.or(notes.loads_damaged_saves);
        self.planned += notes.planned;
        self.taken += notes.taken;
        report.detours += notes.taken.named().iter().map(|(_, count)| count).sum::<u64>();
        report.twins += notes.twins.compared;
        self.cases_with_twins_due += u64::from(notes.sought_twins);
        self.twins_of_two_setups += notes.twins.of_two_setups;
        self.setups_vary |= notes.twins.setups_vary;
        self.lore.learn(notes.twins);
        if let Some(ending) = notes.ending {
            match self.walks.iter_mut().find(|(its, _)| *its == ending) {
                Some((_, count)) => *count += 1,
                None => self.walks.push((ending, 1)),
            }
        }
    }

    /// Tells the report which checks could not run, and which ran only in part.
    pub(super) fn finish(&self, game: &G, report: &mut Report<G>) {
        let mut tell = |check: &str, (could_run, why): (bool, String)| {
            let is_excused = could_run || game.hosting().programs.is_some_and(|it| it.merely_tries(check));
            if is_excused { report.warnings.push(why) } else { report.untested.push(why) }
        };
        for ((name, planned), (_, taken)) in self.planned.named().into_iter().zip(self.taken.named()) {
            if planned >= TRIES_IN_VAIN && taken == 0 {
                tell(name, (false, format!("the engine declined every `{name}`, so none was tested")));
            }
        }
        self.of_secrets(game, report.twins).into_iter().for_each(|it| tell("knows", it));
        self.of_endings().into_iter().for_each(|it| tell("must_end", it));
    }

    /// Whether the check could run, and what it left out.
    fn of_secrets(&self, game: &G, twins: u64) -> Option<(bool, String)> {
        let (could_run, why) = match self.secrets {
            Secrets { shown: 1.., known: 0 } => (
                // The game has a model of its own, and whoever left that out has left out its `knows`.
                game.hosting().programs.is_some() && !game.hosting().lacks_generator,
                "the engine gives `shown` and no side gives `knows`, so no secret was tested",
            ),
            secrets if !secrets.call_for_twins(game) => return None,
            _ if twins == 0 => (
                self.cases_with_twins_due < TRIES_IN_VAIN,
                "no twins were compared, so no secret was tested; they need more cases, a deal that the setup or \
                 a `position` lists, or hidden plays whose seat is known",
            ),
            Secrets { known, shown: shown @ 1.. } if known != shown => (
                false,
                "`knows` and `shown` list different numbers of seats, so the last were not checked for secrets",
            ),
            _ if self.setups_vary && self.twins_of_two_setups == 0 => (
                true,
                "no two setups looked alike to any seat, so a secret of the deal was not tested; list the deal in \
                 the setup or in a `position`",
            ),
            Secrets { shown: 0, .. } => (
                true,
                "the engine gives no `shown`, so only its legal plays and refusals were checked for secrets",
            ),
            _ => return None,
        };
        Some((could_run, why.into()))
    }

    /// As [`Self::of_secrets`].
    fn of_endings(&self) -> Option<(bool, String)> {
        let count = |ending| self.walks.iter().find(|(its, _)| *its == ending).map_or(0, |(_, count)| *count);
        let (all, reached) = (self.walks.iter().map(|(_, count)| count).sum::<u64>(), count(Ending::Reached));
        let (count, could_run, why) = [
            (
                count(Ending::StateIsNotWhole),
                false,
                "one play led from one state to two, so `position` or the view is not the whole state",
            ),
            (count(Ending::Unlisted), false, "a list of plays was not complete (`all_plays`)"),
            (count(Ending::UpToChance), false, "each line that was left draws chance"),
            // A long game outlasts the shorter walks.
            (
                if 2 * reached < all { count(Ending::OutOfPlays) } else { 0 },
                reached > 0 || all < TRIES_IN_VAIN,
                "there were too many states to follow",
            ),
        ]
        .into_iter()
        .find(|(count, ..)| *count > 0)?;
        Some((could_run, format!("`must_end` was left unproved from {count} of {all} positions: {why}")))
    }
}
