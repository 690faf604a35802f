//! Plays what is left of a case after an edit, as closely as the new position allows.

use arbitrary::Unstructured;

use crate::failure::Stop;
use crate::game::{Game, Listing, Step};
use crate::lockstep::{Claim, Lead, Next, Source};
use crate::player::Parts;

/// What to do when no legal play resembles the next one wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    /// It answered a question that is no longer asked.
    Skip,
    /// Something else is asked first. Lists tend to end on the play that passes.
    PlayLast,
    PlayFirst,
}

impl Gap {
    pub(super) const ALL: [Self; 3] = [Self::Skip, Self::PlayLast, Self::PlayFirst];
}

pub(super) struct Repair<'s, G: Game> {
    game: &'s G,
    wanted: &'s [Step<G::Play>],
    gap: Gap,
    most_steps: usize,
    /// How many steps there were when the first wanted play was offered as it stands.
    attempted_at: Option<usize>,
    pub(super) met_a_gap: bool,
}

impl<'s, G: Game> Repair<'s, G> {
    pub(super) fn new(game: &'s G, wanted: &'s [Step<G::Play>], gap: Gap, most_steps: usize) -> Self {
        Self { game, wanted, gap, most_steps, attempted_at: None, met_a_gap: false }
    }

    fn advance(&mut self) {
        self.wanted = &self.wanted[1..];
        self.attempted_at = None;
    }
}

impl<G: Game> Source<G> for Repair<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        if self.attempted_at.is_some_and(|steps| steps < so_far.len()) {
            self.advance();
        }
        while let Some(Step { play, illegal }) =
            self.wanted.first().filter(|_| so_far.len() < self.most_steps)
        {
            let next = if lead.plays.contains(play) {
                Some((play.clone(), Claim::Legal))
            } else if *illegal {
                // A deletion may have passed the turn, and out of turn a play is refused for that alone.
                let in_turn = in_turn(self.game, lead.plays, play).filter(|_| self.wanted.len() == 1);
                self.met_a_gap |= in_turn.is_some();
                match in_turn.filter(|_| self.gap != Gap::Skip) {
                    Some(play) if lead.lists(&play)? => None,
                    Some(play) => still_illegal(lead, &play)?.map(|claim| (play, claim)),
                    None => still_illegal(lead, play)?.map(|claim| (play.clone(), claim)),
                }
            } else if lead.can_judge()
                && self.attempted_at.is_none()
                && (lead.listing != Listing::All || lead.lists(play)?)
            {
                // It may be legal and not listed: the list is a sample, or spells it in another order.
                self.attempted_at = Some(so_far.len());
                return Ok(Some((play.clone(), Claim::Attempt)));
            } else if let Some(closest) = closest(self.game, lead.plays, play) {
                Some((closest.clone(), Claim::Legal))
            } else {
                self.met_a_gap = true;
                let filler = match self.gap {
                    Gap::Skip => None,
                    Gap::PlayLast => lead.plays.last(),
                    Gap::PlayFirst => lead.plays.first(),
                };
                if let Some(filler) = filler {
                    return Ok(Some((filler.clone(), Claim::Legal)));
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
}

/// With no model to judge, a play stays in the case as illegal only on the leader's own word.
fn still_illegal<G: Game>(lead: &Lead<'_, G>, play: &G::Play) -> Result<Option<Claim>, Stop> {
    if lead.can_judge() {
        return Ok(Some(Claim::Probe));
    }
    let mut near_misses = Vec::new();
    let _ = lead.ask(|leader| leader.near_misses(&mut Unstructured::new(&[]), &mut near_misses))?;
    let is_unlisted = lead.listing == Listing::All && !lead.may_list(play)?;
    Ok((is_unlisted || near_misses.contains(play)).then_some(Claim::Illegal))
}

/// The same play by the seat that is to play, if that is another.
fn in_turn<G: Game>(game: &G, legal: &[G::Play], play: &G::Play) -> Option<G::Play> {
    let text = Parts::new(play.to_string(), game.describe(play)).seated(game.describe(legal.first()?).seat);
    text.parse().ok().filter(|own| own != play)
}

/// Of several that are as close, the first.
pub(crate) fn closest<'p, G: Game>(
    game: &G,
    legal: impl IntoIterator<Item = &'p G::Play>,
    wanted: &G::Play,
) -> Option<&'p G::Play> {
    let wanted = game.describe(wanted);
    let alike = legal.into_iter().filter_map(|play| Some((wanted.distance(&game.describe(play))?, play)));
    alike.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, play)| play)
}
