//! Plays what is left of a case after an edit: just as it stands, or as closely as the new position allows.

use arbitrary::Unstructured;

use crate::case::{Case, Step};
use crate::executor::{Claim, Executor, Next, Pair, Source};
use crate::failure::Stop;
use crate::game::{DynGame, Listing, Play, PlayList, Setup};
use crate::policy::Parts;
use crate::random::Dice;

/// What to do when no legal play resembles the next one wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gap {
    /// It answered a question that is no longer asked.
    Skip,
    /// Something else is asked first. Lists tend to end on the play that passes.
    PlayLast,
    PlayFirst,
}

impl Gap {
    pub(crate) const ALL: [Self; 3] = [Self::Skip, Self::PlayLast, Self::PlayFirst];
}

pub(crate) struct Repair<'s> {
    game: DynGame<'s>,
    wanted: &'s [Step],
    gap: Gap,
    most_steps: usize,
    /// How many steps there were when the first wanted play was offered as it stands.
    attempted_at: Option<usize>,
    /// So many of the wanted steps are known to need no repair.
    intact: &'s [Step],
    pub(crate) met_a_gap: bool,
}

impl<'s> Repair<'s> {
    pub(crate) fn new(game: DynGame<'s>, wanted: &'s [Step], gap: Gap, most_steps: usize) -> Self {
        Self { game, wanted, gap, most_steps, attempted_at: None, intact: &[], met_a_gap: false }
    }

    /// Notes how far it begins as a case that can be played from the same setup does.
    pub(crate) fn beginning_as(self, playable: &[Step]) -> Self {
        let shared = self.wanted.iter().zip(playable).take_while(|(a, b)| a == b).count();
        Self { intact: &self.wanted[..shared.min(self.most_steps)], ..self }
    }

    fn advance(&mut self) {
        self.wanted = &self.wanted[1..];
        self.attempted_at = None;
    }
}

impl Source for Repair<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if self.attempted_at.is_some_and(|steps| steps < so_far.len()) {
            self.advance();
        }
        while let Some(Step { play, illegal }) =
            self.wanted.first().filter(|_| so_far.len() < self.most_steps)
        {
            let next = if lead.plays().contains(play) {
                Some((play.clone(), Claim::Legal))
            } else if *illegal {
                // A deletion may have passed the turn, and out of turn a play is refused for that alone.
                let in_turn = in_turn(self.game, lead.plays(), play).filter(|_| self.wanted.len() == 1);
                self.met_a_gap |= in_turn.is_some();
                match in_turn.filter(|_| self.gap != Gap::Skip) {
                    Some(play) if lead.lists(&play)? => None,
                    Some(play) => still_illegal(self.game, lead, &play)?.map(|claim| (play, claim)),
                    None => still_illegal(self.game, lead, play)?.map(|claim| (play.clone(), claim)),
                }
            } else if lead.can_judge()
                && self.attempted_at.is_none()
                && (lead.listing != Listing::All || lead.lists(play)?)
            {
                // It may be legal and not listed: the list is a sample, or spells it in another order.
                self.attempted_at = Some(so_far.len());
                return Ok(Some((play.clone(), Claim::Attempt)));
            } else if let Some(closest) = closest(self.game, lead.plays().iter(), play) {
                Some((closest, Claim::Legal))
            } else {
                self.met_a_gap = true;
                let filler = match self.gap {
                    Gap::Skip => None,
                    Gap::PlayLast => lead.plays().iter().next_back(),
                    Gap::PlayFirst => lead.plays().iter().next(),
                };
                if let Some(filler) = filler {
                    return Ok(Some((filler, Claim::Legal)));
                }
                None
            };
            self.advance();
            if next.is_some() {
                return Ok(next);
            }
        }
        Ok(None)
    }

    fn beginning(&self) -> &[Step] {
        self.intact
    }
}

/// With no model to judge, a play stays in the case as illegal only on the word of the leader or of a simplified model.
fn still_illegal(game: DynGame<'_>, lead: &Pair<'_>, play: &Play) -> Result<Option<Claim>, Stop> {
    if lead.can_judge() {
        return Ok(Some(Claim::Probe));
    }
    let near_misses = lead.ask(|leader| leader.near_misses(&mut Unstructured::new(&[])))?;
    let is_unlisted = lead.listing == Listing::All && !lead.may_list(game, play)?;
    let is_ruled_out = lead.ruled_out().is_some_and(|plays| plays.contains(play));
    Ok((is_unlisted || is_ruled_out || near_misses.contains(play)).then_some(Claim::Illegal))
}

/// The same play by the seat that is to play, if that is another.
fn in_turn(game: DynGame<'_>, legal: &dyn PlayList, play: &Play) -> Option<Play> {
    let text =
        Parts::new(play.to_string(), game.describe(play)).seated(game.describe(&legal.iter().next()?).seat);
    game.parse_play(&text).ok().filter(|own| own != play)
}

/// Of several that are as close, the first.
pub(crate) fn closest(
    game: DynGame<'_>,
    legal: impl IntoIterator<Item = Play>,
    wanted: &Play,
) -> Option<Play> {
    let wanted = game.describe(wanted);
    let alike = legal.into_iter().filter_map(|play| Some((wanted.distance(&game.describe(&play))?, play)));
    alike.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, play)| play)
}

/// The steps as far as the leader agrees with how they are marked. Nothing is repaired, since a fact is about these.
pub(crate) struct AsWritten<'s>(pub(crate) &'s [Step]);

impl Source for AsWritten<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        // A probe may have turned out otherwise.
        let is_on_course = so_far.last().is_none_or(|last| last.illegal == self.0[so_far.len() - 1].illegal);
        let Some(Step { play, illegal }) = self.0.get(so_far.len()).filter(|_| is_on_course) else {
            return Ok(None);
        };
        let claim = match (lead.lists(play)?, lead.listing == Listing::All) {
            (true, _) => (!illegal).then_some(Claim::Legal),
            (false, true) => illegal.then_some(Claim::Illegal),
            (false, false) => lead.can_judge().then_some(Claim::Probe),
        };
        Ok(claim.map(|claim| (play.clone(), claim)))
    }
}

/// Whether the leader answers each step as it is marked. What fails on the way may be the very fault.
pub(crate) fn plays_as_written(executor: &mut Executor<'_>, setup: &Setup, steps: &[Step]) -> bool {
    executor.lead(setup, &mut AsWritten(steps), &mut |_, _| Ok(())).steps == steps
}

/// The case with each legal play that `fits` in the place of its last.
pub(crate) fn with_other_last_plays<'c>(
    executor: &mut Executor<'_>,
    case: &'c Case,
    fits: &'c dyn Fn(&Play) -> bool,
) -> impl Iterator<Item = Case> + use<'c> {
    let before = &case.steps[..case.steps.len().saturating_sub(1)];
    let plays = executor.plays_after(&case.setup, before).into_iter().filter(fits);
    plays.map(move |play| Case::new(case.setup.clone(), [before, &[Step::legal(play)]].concat()))
}

/// Where each decision of the `old` steps is among the `new`: counted from the start as far as the two agree, and
/// else from the end. Where plays repeat, those are two guesses, unless they agree on the `wanted` decisions.
pub(crate) fn places(old: &[Step], new: &[Step], wanted: &[usize]) -> Vec<Vec<usize>> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let from_the_end = |at: usize| (at + new.len()).saturating_sub(old.len());
    let first: Vec<_> =
        (0..=old.len()).map(|at| if at <= start { at } else { from_the_end(at).max(start) }).collect();
    let second = wanted
        .iter()
        .any(|&at| first[at] != from_the_end(at))
        .then(|| (0..=old.len()).map(from_the_end).collect());
    [first].into_iter().chain(second).collect()
}

/// Plays the wanted steps as closely as the game allows, and any legal play where none is close.
pub(crate) struct Mimic<'m> {
    pub(super) game: DynGame<'m>,
    pub(super) wanted: Vec<Step>,
    /// The step at which it makes another play than the wanted one.
    pub(super) strays_at: Option<usize>,
    pub(super) most_steps: usize,
    pub(super) dice: Dice,
}

impl<'m> Mimic<'m> {
    pub(crate) fn at_random(game: DynGame<'m>, most_steps: usize, dice: Dice) -> Self {
        Self { game, wanted: Vec::new(), strays_at: None, most_steps, dice }
    }
}

impl Source for Mimic<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let at = so_far.len();
        if at >= self.most_steps {
            return Ok(None);
        } else if let Some(play) = lead.chosen.get(at) {
            return Ok(Some((play.clone(), Claim::Legal)));
        }
        let (wanted, strays) = (self.wanted.get(at), self.strays_at == Some(at));
        let mut plays: Vec<_> = lead.plays().to_vec();
        self.dice.shuffle(&mut plays);
        let play = match wanted {
            None => None,
            Some(Step { play, .. }) if !strays && lead.plays().contains(play) => Some(play.clone()),
            Some(Step { play, illegal }) => {
                if *illegal && !strays && lead.can_judge() {
                    return Ok(Some((play.clone(), Claim::Probe)));
                } else if *illegal && !strays && lead.listing == Listing::All && !lead.lists(play)? {
                    return Ok(Some((play.clone(), Claim::Illegal)));
                }
                plays.retain(|other| other != play);
                let is_close = !strays || self.dice.chance(0.5);
                is_close.then(|| closest(self.game, plays.iter().cloned(), play)).flatten()
            }
        };
        Ok(play.or(plays.first().cloned()).map(|play| (play, Claim::Legal)))
    }
}
