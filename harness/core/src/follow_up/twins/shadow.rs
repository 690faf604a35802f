//! The plays of the two games.

use std::cell::RefCell;

use arbitrary::Unstructured;

use crate::failure::{Stop, guard};
use crate::game::{Game, Listing, Step};
use crate::lockstep::{Claim, Lead, Next, Owner, Sitting, Source, Twins, near_miss};
use crate::player::{Parts, Sort};
use crate::random::Dice;

/// The plays that a second game makes in the place of the first's, each after so many steps.
pub(crate) type Forks<P> = Vec<(usize, P)>;

/// The first game: a case's legal plays, and between them plays that one seat should be refused. Those of the other
/// seats are left out, since one that is legal in the second game would end the pair.
pub(super) struct Probing<'p, G: Game> {
    game: &'p G,
    steps: &'p [Step<G::Play>],
    sitting: &'p RefCell<Sitting<G>>,
    /// The items that second games have elsewhere. A refusal that tells where one is must name it.
    words: Vec<String>,
    /// It picks the seat, once their number is known.
    asker: usize,
    odds_of_a_probe: f64,
    /// Whether the last play was one that nobody listed as legal.
    pub(super) has_probed: bool,
    /// Whether it had a word in a place where its like may never stand, so that it proves nothing by failing.
    pub(super) may_be_malformed: bool,
    dice: &'p mut Dice,
}

impl<'p, G: Game> Probing<'p, G> {
    pub(super) fn new(
        game: &'p G,
        steps: &'p [Step<G::Play>],
        sitting: &'p RefCell<Sitting<G>>,
        words: Vec<String>,
        dice: &'p mut Dice,
    ) -> Self {
        let (asker, odds_of_a_probe) = (dice.below(1 << 16), dice.among([0.0, 0.3, 0.7]));
        Self {
            game,
            steps,
            sitting,
            words,
            asker,
            odds_of_a_probe,
            has_probed: false,
            may_be_malformed: false,
            dice,
        }
    }

    fn is_the_askers(&self, play: &G::Play) -> bool {
        let sitting = self.sitting.borrow();
        let now = sitting.moments.last().filter(|now| !now.knows.is_empty());
        now.is_some_and(|now| now.owner(self.game, play) == Owner::Seat(self.asker % now.knows.len()))
    }

    fn probe(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let probe = match self.reworded(lead).filter(|_| self.dice.chance(0.7)) {
            Some(play) if lead.listing == Listing::All => Some((play, Claim::Illegal)),
            Some(play) => lead.can_be_probed().then_some((play, Claim::Probe)),
            None => {
                self.may_be_malformed = false;
                near_miss(lead, so_far, &mut Unstructured::new(&self.dice.bytes::<256>()), &mut Vec::new())?
            }
        };
        let Some((play, claim)) = probe.filter(|(play, _)| self.is_the_askers(play)) else { return Ok(None) };
        Ok((!lead.may_list(&play)?).then_some((play, claim)))
    }

    /// A legal play, with one of the words in the place of an argument.
    fn reworded(&mut self, lead: &Lead<'_, G>) -> Option<G::Play> {
        let (play, word) = (self.dice.any(lead.plays)?, self.dice.any(&self.words)?);
        let parts = Parts::new(play.to_string(), self.game.describe(play));
        let slot = self.dice.any(&parts.shape().slots)?;
        let (text, own) = (parts.replaced(slot, word), &parts.text[slot.clone()]);
        let is_an_item = Sort::of(own) == Sort::Number || self.words.iter().any(|item| item == own);
        self.may_be_malformed = !is_an_item || Sort::of(own) != Sort::of(word);
        // A game may describe only the plays that it knows.
        let read = || {
            self.game.read_play(&self.sitting.borrow().setup, &text).inspect(|it| _ = self.game.describe(it))
        };
        guard("game", read).ok()?.ok()
    }
}

impl<G: Game> Source<G> for Probing<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let after_a_probe = std::mem::take(&mut self.has_probed);
        if after_a_probe && so_far.last().is_some_and(|step| !step.illegal) {
            return Ok(None);
        }
        if !after_a_probe
            && self.dice.chance(self.odds_of_a_probe)
            && let probe @ Some(_) = self.probe(lead, so_far)?
        {
            self.has_probed = true;
            return Ok(probe);
        }
        while let Some(Step { play, illegal }) = self.steps.split_off_first() {
            if !illegal || self.is_the_askers(play) {
                return Ok(Some((play.clone(), if *illegal { Claim::Illegal } else { Claim::Legal })));
            }
        }
        Ok(None)
    }
}

/// A second game: the first one's steps, as far as they can be made and some seat cannot tell.
pub(super) struct Shadow<'s, 't, G: Game> {
    pub(super) game: &'s G,
    pub(super) first: &'s Sitting<G>,
    pub(super) twins: &'s RefCell<Twins<'t, G>>,
    pub(super) forks: &'s [(usize, G::Play)],
    pub(super) dice: &'s mut Dice,
}

impl<G: Game> Shadow<'_, '_, G> {
    /// A play that only this game offers is likely the first game's own, with the item that was swapped in.
    fn stand_in(
        &mut self,
        lead: &Lead<'_, G>,
        at: usize,
        (wanted, owner): (&G::Play, Owner),
    ) -> Option<G::Play> {
        let (twins, verb) = (self.twins.borrow(), self.game.describe(wanted).verb);
        let now = twins.second.moments.last()?;
        let own = lead.plays.iter().filter(|play| now.owner(self.game, play) == owner);
        let rank = |play: &G::Play| {
            (self.game.describe(play).verb == verb, !self.first.moments[at].offered.contains(play))
        };
        own.map(|play| (rank(play), self.dice.number(), play))
            .max_by_key(|it| (it.0, it.1))
            .map(|it| it.2.clone())
    }

    /// After an edit of the case, a fork's play may be gone, or be the first game's own.
    fn most_like<'l>(
        &self,
        lead: &Lead<'l, G>,
        wanted: &G::Play,
        (own, owner): (&G::Play, Owner),
    ) -> Option<&'l G::Play> {
        let (twins, described) = (self.twins.borrow(), self.game.describe(wanted));
        let now = twins.second.moments.last()?;
        let others = lead.plays.iter().filter(|play| *play != own && now.owner(self.game, play) == owner);
        others.min_by_key(|play| {
            let distance = described.distance(&self.game.describe(play));
            (*play != wanted, distance.is_none(), distance)
        })
    }

    fn choose(&mut self, lead: &Lead<'_, G>, at: usize) -> Result<Option<(G::Play, Claim)>, Stop> {
        let Some((step, owner)) = self.first.moments.get(at + 1).and_then(|next| next.step.as_ref()) else {
            return Ok(None);
        };
        let fork = self.forks.iter().find(|(after, _)| *after == at).filter(|_| !step.illegal);
        let fork = fork.and_then(|(_, wanted)| self.most_like(lead, wanted, (&step.play, *owner)));
        let play = fork.unwrap_or(&step.play);
        let is_a_twins = self.twins.borrow().seats.iter().any(|&seat| owner.may_be(seat));
        // A play that was legal and not listed in the first game may well be so here.
        let may_be_legal = step.illegal || is_a_twins || !self.first.moments[at].offered.contains(play);
        Ok(match lead.listing {
            _ if lead.lists(play)? => Some((play.clone(), Claim::Legal)),
            Listing::All if step.illegal && !lead.may_list(play)? => Some((play.clone(), Claim::Illegal)),
            Listing::Sample if may_be_legal && lead.can_be_probed() => Some((play.clone(), Claim::Probe)),
            _ if step.illegal => None,
            _ => self.stand_in(lead, at, (play, *owner)).map(|play| (play, Claim::Legal)),
        })
    }
}

impl<G: Game> Source<G> for Shadow<'_, '_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        if self.twins.borrow().seats.is_empty() {
            return Ok(None);
        }
        self.choose(lead, so_far.len())
    }
}
