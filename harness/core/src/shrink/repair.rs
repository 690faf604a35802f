//! Plays what is left of a case after an edit, as closely as the new position allows.

use std::cmp::Reverse;

use arbitrary::Unstructured;

use crate::source::{Next, Offer, Source};
use crate::{Game, Listing, Lockstep, Step, Stop, text};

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

pub(super) struct Repair<'s, P> {
    wanted: &'s [Step<P>],
    gap: Gap,
    most_steps: usize,
    /// How many steps there were when the first wanted play was offered as it stands.
    attempted_at: Option<usize>,
    pub(super) met_a_gap: bool,
}

impl<'s, P> Repair<'s, P> {
    pub(super) fn new(wanted: &'s [Step<P>], gap: Gap, most_steps: usize) -> Self {
        Self { wanted, gap, most_steps, attempted_at: None, met_a_gap: false }
    }

    fn advance(&mut self) {
        self.wanted = &self.wanted[1..];
        self.attempted_at = None;
    }
}

impl<G: Game> Source<G> for Repair<'_, G::Play> {
    fn next(&mut self, pair: &Lockstep<G>, so_far: &[Step<G::Play>]) -> Next<G> {
        if self.attempted_at.is_some_and(|steps| steps < so_far.len()) {
            self.advance();
        }
        while let Some(Step { play, illegal }) =
            self.wanted.first().filter(|_| so_far.len() < self.most_steps)
        {
            let offer = if pair.plays().contains(play) {
                Some((play.clone(), Offer::Legal))
            } else if *illegal {
                still_illegal(pair, play)?.map(|offer| (play.clone(), offer))
            } else if pair.has_judge() && self.attempted_at.is_none() {
                // It may be legal and not listed: the list is a sample, or spells it in another order.
                self.attempted_at = Some(so_far.len());
                return Ok(Some((play.clone(), Offer::Attempt)));
            } else if let Some(closest) = closest(pair.plays(), play) {
                Some((closest.clone(), Offer::Legal))
            } else {
                self.met_a_gap = true;
                let filler = match self.gap {
                    Gap::Skip => None,
                    Gap::PlayLast => pair.plays().last(),
                    Gap::PlayFirst => pair.plays().first(),
                };
                if let Some(filler) = filler {
                    return Ok(Some((filler.clone(), Offer::Legal)));
                }
                None
            };
            self.advance();
            if offer.is_some() {
                return Ok(offer);
            }
        }
        Ok(None)
    }
}

/// With no model to judge, a play stays in the case as illegal only on the leader's own word.
fn still_illegal<G: Game>(pair: &Lockstep<G>, play: &G::Play) -> Result<Option<Offer>, Stop> {
    if pair.has_judge() {
        return Ok(Some(Offer::Probe));
    }
    let mut near_misses = Vec::new();
    let _ = pair.ask(|leader| leader.near_misses(&mut Unstructured::new(&[]), &mut near_misses))?;
    Ok((pair.listing() == Listing::All || near_misses.contains(play)).then_some(Offer::Illegal))
}

/// The legal play with the most words of `wanted` and the fewest others. A shared seat alone is no likeness.
fn closest<'p, P: ToString>(legal: &'p [P], wanted: &P) -> Option<&'p P> {
    let wanted = wanted.to_string();
    let likeness = |play: &P| {
        let play = play.to_string();
        let mut unmatched: Vec<_> = text::words(&wanted).collect();
        let (mut names, mut numbers, mut others) = (0, 0, 0);
        for word in text::words(&play) {
            match unmatched.iter().position(|other| *other == word).map(|at| unmatched.swap_remove(at)) {
                Some(word) if text::is_number(word) => numbers += 1,
                Some(_) => names += 1,
                None => others += 1,
            }
        }
        (names > 0).then_some((Reverse(names), Reverse(numbers), others))
    };
    let alike = legal.iter().filter_map(|play| Some((likeness(play)?, play)));
    alike.min_by_key(|(likeness, _)| *likeness).map(|(_, play)| play)
}
