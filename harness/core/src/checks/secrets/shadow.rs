//! The plays of the two games.

use std::cell::RefCell;

use arbitrary::Unstructured;

use super::seat_log::{Owner, SeatLog};
use super::twins::Twins;
use crate::case::Step;
use crate::executor::{Claim, Next, Pair, Source, near_miss};
use crate::failure::Stop;
use crate::game::{DynGame, Listing, Play};
use crate::policy::{Parts, Sort};
use crate::random::Dice;

/// The plays that a second game makes in the place of the first's, each after so many steps.
pub(super) type Forks = Vec<(usize, Play)>;

/// The first game: a case's legal plays, and between them plays that one seat should be refused. Those of the other
/// seats are left out, since one that is legal in the second game would end the pair.
pub(super) struct Probing<'p> {
    game: DynGame<'p>,
    steps: &'p [Step],
    log: &'p RefCell<SeatLog>,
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

impl<'p> Probing<'p> {
    pub(super) fn new(
        game: DynGame<'p>,
        steps: &'p [Step],
        log: &'p RefCell<SeatLog>,
        words: Vec<String>,
        dice: &'p mut Dice,
    ) -> Self {
        let (asker, odds_of_a_probe) = (dice.below(1 << 16), dice.among([0.0, 0.3, 0.7]));
        Self {
            game,
            steps,
            log,
            words,
            asker,
            odds_of_a_probe,
            has_probed: false,
            may_be_malformed: false,
            dice,
        }
    }

    fn is_the_askers(&self, play: &Play) -> bool {
        let log = self.log.borrow();
        let now = log.moments.last().filter(|now| !now.knows.is_empty());
        now.is_some_and(|now| now.owner(self.game, play) == Owner::Seat(self.asker % now.knows.len()))
    }

    fn probe(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let probe = match self.reworded(lead).filter(|_| self.dice.chance(0.7)) {
            Some(play) if lead.listing == Listing::All => Some((play, Claim::Illegal)),
            Some(play) => lead.can_be_probed().then_some((play, Claim::Probe)),
            None => {
                self.may_be_malformed = false;
                near_miss(self.game, lead, so_far, &mut Unstructured::new(&self.dice.bytes::<256>()))?.0
            }
        };
        let Some((play, claim)) = probe.filter(|(play, _)| self.is_the_askers(play)) else { return Ok(None) };
        Ok((!lead.may_list(self.game, &play)?).then_some((play, claim)))
    }

    /// A legal play, with one of the words in the place of an argument.
    fn reworded(&mut self, lead: &Pair<'_>) -> Option<Play> {
        let (play, word) = (&lead.plays().any(self.dice)?, self.dice.any(&self.words)?);
        let parts = Parts::new(play.to_string(), self.game.describe(play));
        let slot = self.dice.any(&parts.shape().slots)?;
        let (text, own) = (parts.replaced(slot, word), &parts.text[slot.clone()]);
        let is_an_item = Sort::of(own) == Sort::Number || self.words.iter().any(|item| item == own);
        self.may_be_malformed = !is_an_item || Sort::of(own) != Sort::of(word);
        self.game.read_made_up_play(&self.log.borrow().setup, &text)
    }
}

impl Source for Probing<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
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
pub(super) struct Shadow<'s, 't> {
    pub(super) game: DynGame<'s>,
    pub(super) first: &'s SeatLog,
    pub(super) twins: &'s RefCell<Twins<'t>>,
    pub(super) forks: &'s [(usize, Play)],
    pub(super) dice: &'s mut Dice,
}

impl Shadow<'_, '_> {
    /// A play that only this game offers is likely the first game's own, with the item that was swapped in.
    fn stand_in(&mut self, lead: &Pair<'_>, at: usize, (wanted, owner): (&Play, Owner)) -> Option<Play> {
        let (twins, verb) = (self.twins.borrow(), self.game.describe(wanted).verb);
        let now = twins.second.moments.last()?;
        let own = lead.plays().iter().filter(|play| now.owner(self.game, play) == owner);
        let rank = |play: &Play| {
            (self.game.describe(play).verb == verb, !self.first.moments[at].offered.contains(play))
        };
        own.map(|play| (rank(&play), self.dice.number(), play)).max_by_key(|it| (it.0, it.1)).map(|it| it.2)
    }

    /// After an edit of the case, a fork's play may be gone, or be the first game's own.
    fn most_like(&self, lead: &Pair<'_>, wanted: &Play, (own, owner): (&Play, Owner)) -> Option<Play> {
        let (twins, described) = (self.twins.borrow(), self.game.describe(wanted));
        let now = twins.second.moments.last()?;
        let others = lead.plays().iter().filter(|play| play != own && now.owner(self.game, play) == owner);
        others.min_by_key(|play| {
            let distance = described.distance(&self.game.describe(play));
            (play != wanted, distance.is_none(), distance)
        })
    }

    fn choose(&mut self, lead: &Pair<'_>, at: usize) -> Result<Option<(Play, Claim)>, Stop> {
        let Some((step, owner)) = self.first.moments.get(at + 1).and_then(|next| next.step.as_ref()) else {
            return Ok(None);
        };
        let fork = self.forks.iter().find(|(after, _)| *after == at).filter(|_| !step.illegal);
        let fork = fork.and_then(|(_, wanted)| self.most_like(lead, wanted, (&step.play, *owner)));
        let play = fork.as_ref().unwrap_or(&step.play);
        let is_a_twins = self.twins.borrow().seats.iter().any(|&seat| owner.may_be(seat));
        // A play that was legal and not listed in the first game may well be so here.
        let may_be_legal = step.illegal || is_a_twins || !self.first.moments[at].offered.contains(play);
        Ok(match lead.listing {
            _ if lead.lists(play)? => Some((play.clone(), Claim::Legal)),
            Listing::All if step.illegal && !lead.may_list(self.game, play)? => {
                Some((play.clone(), Claim::Illegal))
            }
            Listing::Sample if may_be_legal && lead.can_be_probed() => Some((play.clone(), Claim::Probe)),
            _ if step.illegal => None,
            _ => self.stand_in(lead, at, (play, *owner)).map(|play| (play, Claim::Legal)),
        })
    }
}

impl Source for Shadow<'_, '_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if self.twins.borrow().seats.is_empty() {
            return Ok(None);
        }
        self.choose(lead, so_far.len())
    }
}
