//! Plays a case that passed again: with detours, beside a twin, with damaged saves, and on in search of an ending.
//!
//! This room makes such cases up. What must hold in them is a check of [`lockstep`](crate::lockstep).

mod detours;
mod twins;

pub(crate) use self::twins::{Lore, Sighting, transplant};
use crate::game::{Case, Detours, Game};
use crate::lockstep::{Apart, Ending, Found, Runner, detours_offered, loads_damaged_saves};
use crate::random::Dice;

/// Half of the walks get the least, a quarter twice that, and so on.
const PLAYS_OF_A_WALK: usize = 500;
const MOST_DOUBLINGS: u32 = 5;

/// Which follow-ups a case gets, of those that its game offers.
#[derive(Clone, Copy)]
pub(crate) struct Due {
    pub(crate) detours: bool,
    pub(crate) twins: bool,
    /// `None` if it is due, but nobody has asked yet whether the engine loads damaged saves.
    pub(crate) damage: Option<bool>,
    pub(crate) ending: bool,
    /// Only a setup from the generator is edited: in a saved position, `knows` need not say what a seat has seen.
    pub(crate) may_edit_the_setup: bool,
}

/// What the follow-ups of one case did.
pub(crate) struct Notes<G: Game> {
    pub(crate) offered: Option<Detours<bool>>,
    pub(crate) planned: Detours<u64>,
    pub(crate) taken: Detours<u64>,
    pub(crate) sought_twins: bool,
    pub(crate) twins: Sighting<G>,
    pub(crate) loads_damaged_saves: Option<bool>,
    pub(crate) ending: Option<Ending>,
}

impl Due {
    /// One at a time, so that a failure in one does not keep the others from running.
    pub(crate) fn each(self) -> [Self; 4] {
        let none = Self { detours: false, twins: false, damage: Some(false), ending: false, ..self };
        let Self { detours, twins, damage, ending, .. } = self;
        [Self { detours, ..none }, Self { twins, ..none }, Self { damage, ..none }, Self { ending, ..none }]
    }
}

impl<G: Game> Default for Notes<G> {
    fn default() -> Self {
        let (offered, planned, taken, twins, loads_damaged_saves, ending) = Default::default();
        Self { offered, planned, taken, sought_twins: false, twins, loads_damaged_saves, ending }
    }
}

/// Stops at the first failure. The runner's last run is then the one that failed, if its own steps did.
pub(crate) fn run<G: Game>(
    runner: &mut Runner<'_, G>,
    case: &Case<G>,
    (due, lore): (Due, &Lore<G>),
    dice: &mut Dice,
    notes: &mut Notes<G>,
) -> Found<G> {
    if due.detours {
        let offered = *notes.offered.insert(detours_offered(runner.game, &case.setup));
        let planned = detours::plan(runner, case, offered, dice);
        notes.planned = Detours::among(planned.detours.iter().map(|(_, one)| one));
        if let found @ Some(_) = runner.check_detours(&planned, Apart::No, &mut notes.taken)? {
            return Ok(found);
        }
    }
    notes.sought_twins |= due.twins;
    if due.twins
        && let found @ Some(_) = lore.look(runner, case, due.may_edit_the_setup, dice, &mut notes.twins)?
    {
        return Ok(found);
    }
    let ask = || *notes.loads_damaged_saves.insert(loads_damaged_saves(runner.game, &case.setup));
    if due.damage.unwrap_or_else(ask)
        && let found @ Some(_) = runner.sample_damaged_saves(case, dice)
    {
        return Ok(found);
    }
    if !due.ending {
        return Ok(None);
    }
    let plays = PLAYS_OF_A_WALK << dice.number().trailing_zeros().min(MOST_DOUBLINGS);
    let (ending, found) = runner.look_for_an_ending(case, plays, dice.number());
    notes.ending = Some(ending);
    found
}
