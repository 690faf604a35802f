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

pub(super) struct FollowUps<G: Game> {
    learns: bool,
    pub(super) lore: Lore<G>,
    offered: Option<Detours<bool>>,
    planned: Detours<u64>,
    taken: Detours<u64>,
    loads_damaged_saves: Option<bool>,
    secrets: Secrets,
    setups_vary: bool,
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

    /// For the case that the runner has just passed. `None` if it gets none.
    pub(super) fn due(&self, runner: &Runner<'_, G>, provenance: Provenance, ordinal: u64) -> Option<Due> {
        let is_due = self.is_due(ordinal, GUIDED_CASES_TO_A_DETOUR);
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

    pub(super) fn warnings(&self, game: &G, report: &Report<G>) -> Vec<String> {
        let mut warnings = Vec::new();
        for ((name, planned), (_, taken)) in self.planned.named().into_iter().zip(self.taken.named()) {
            if planned >= 20 && taken == 0 {
                warnings.push(format!("the engine declined every `{name}`, so none was tested"));
            }
        }
        warnings.extend(self.of_secrets(game, report.twins).map(str::to_owned));
        warnings.extend(self.of_endings());
        warnings
    }

    fn of_secrets(&self, game: &G, twins: u64) -> Option<&'static str> {
        Some(match self.secrets {
            Secrets { shown: 1.., known: 0 } => {
                "the engine gives `shown` and the leader no `knows`, so no secret was tested"
            }
            secrets if !secrets.call_for_twins(game) => return None,
            _ if twins == 0 => {
                "no twins were compared, so no secret was tested; they need more cases, a deal that the setup or \
                 a `position` lists, or hidden plays whose seat is known"
            }
            _ if self.setups_vary && self.twins_of_two_setups == 0 => {
                "no two setups looked alike to any seat, so a secret of the deal was not tested; list the deal in \
                 the setup or in a `position`"
            }
            Secrets { shown: 0, .. } => {
                "the engine gives no `shown`, so only its legal plays and refusals were checked for secrets"
            }
            Secrets { known, shown } if known != shown => {
                "`knows` and `shown` list different numbers of seats, so the last were not checked for secrets"
            }
            _ => return None,
        })
    }

    fn of_endings(&self) -> Option<String> {
        let count = |ending| self.walks.iter().find(|(its, _)| *its == ending).map_or(0, |(_, count)| *count);
        let (all, reached) = (self.walks.iter().map(|(_, count)| count).sum::<u64>(), count(Ending::Reached));
        let (count, why) = [
            (
                count(Ending::StateIsNotWhole),
                "one play led from one state to two, so `position` or the view is not the whole state",
            ),
            (count(Ending::Unlisted), "a list of plays was not complete (`all_plays`)"),
            (count(Ending::UpToChance), "each line that was left draws chance"),
            // A long game outlasts the shorter walks.
            (
                if 2 * reached < all { count(Ending::OutOfPlays) } else { 0 },
                "there were too many states to follow",
            ),
        ]
        .into_iter()
        .find(|(count, _)| *count > 0)?;
        Some(format!("`must_end` was left unproved from {count} of {all} positions: {why}"))
    }
}
