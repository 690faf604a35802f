//! Simpler setups for the shrinker to try: fewer players, cards and piles, and plainer numbers.

use domination_model::{Card, Ending, Model, Play, Players, Seat, Setup, Verb};
use misplay::{Case, Step};

use crate::Domination;

/// A longer zone loses runs of cards before it loses single ones.
const MOST_PIECES: usize = 16;
/// A case this short keeps its Actions: another card in their place might have a fault of its own.
const SHORT: usize = 4;

struct Variants<'c> {
    original: &'c Case<Domination>,
    found: Vec<Case<Domination>>,
}

pub(crate) fn variants(case: &Case<Domination>) -> Vec<Case<Domination>> {
    let mut variants = Variants { original: case, found: Vec::new() };
    variants.fewer_players();
    variants.plainer_numbers();
    variants.fewer_piles();
    variants.fewer_cards();
    variants.plainer_cards();
    variants.cards_at_hand();
    if case.steps.len() > SHORT {
        variants.quieter_actions();
    }
    variants.found
}

impl Variants<'_> {
    fn offer(&mut self, edit: impl FnOnce(&mut Setup)) {
        self.offer_with_plays(edit, |_| true);
    }

    /// `edit_play` may change a play, and says whether it stays.
    fn offer_with_plays(
        &mut self,
        edit: impl FnOnce(&mut Setup),
        mut edit_play: impl FnMut(&mut Play) -> bool,
    ) {
        let mut setup = self.original.setup.clone();
        edit(&mut setup);
        if setup != self.original.setup {
            let mut steps: Vec<Step<Play>> = self.original.steps.clone();
            steps.retain_mut(|step| edit_play(&mut step.play));
            self.found.push(Case::new(setup, steps));
        }
    }

    fn fewer_players(&mut self) {
        let setup = &self.original.setup;
        let (count, turn) = (setup.players.count(), setup.turn);
        if let Players::Deal(_) = setup.players
            && let Some(dealt) = Model::new(setup).ok().and_then(|model| model.position())
        {
            self.offer(|setup| *setup = dealt);
        }
        for gone in (0..count).rev().filter(|_| count > 1) {
            let renumber = move |seat: usize| (seat - usize::from(seat > gone)) % (count - 1);
            let remove = |setup: &mut Setup| {
                match &mut setup.players {
                    Players::Deal(count) => *count -= 1,
                    Players::Seats(seats) => drop(seats.remove(gone)),
                }
                setup.turn = renumber(turn);
            };
            self.offer_with_plays(remove, |play| {
                let stays = play.seat != gone;
                play.seat = renumber(play.seat);
                stays
            });
        }
        let rotate = |setup: &mut Setup| {
            if let Players::Seats(seats) = &mut setup.players {
                seats.rotate_left(turn);
            }
            setup.turn = 0;
        };
        self.offer_with_plays(rotate, |play| {
            play.seat = (play.seat + count - turn) % count;
            true
        });
    }

    fn plainer_numbers(&mut self) {
        let setup = &self.original.setup;
        self.offer(|setup| setup.ending = Ending::Short);
        self.offer(|setup| setup.seed = 0);
        for seed in (1..8).filter(|_| setup.seed >= 8) {
            self.offer(|setup| setup.seed = seed);
        }
        self.lower(1, |setup| &mut setup.actions);
        self.lower(1, |setup| &mut setup.buys);
        self.lower(0, |setup| &mut setup.coins);
        // A tie survives only if everyone loses the same.
        self.offer(|setup| {
            let fewest = seats(setup).iter().map(|seat| seat.tokens).min().unwrap_or(0);
            seats(setup).iter_mut().for_each(|seat| seat.tokens -= fewest);
        });
        for seat in 0..seats(&mut setup.clone()).len() {
            self.lower(0, |setup| &mut seats(setup)[seat].tokens);
            self.lower(0, |setup| &mut seats(setup)[seat].chance);
        }
    }

    /// Moves a number to its default, or part of the way there.
    fn lower(&mut self, default: u32, number: impl Fn(&mut Setup) -> &mut u32) {
        let now = *number(&mut self.original.setup.clone());
        let mut targets = vec![default, now / 2, now - if now <= 16 { now.min(1) } else { now / 8 }];
        targets.dedup();
        for target in targets.into_iter().filter(|&target| target >= default) {
            self.offer(|setup| *number(setup) = target);
        }
    }

    fn fewer_piles(&mut self) {
        let setup = &self.original.setup;
        self.offer(|setup| {
            setup.kingdom.clear();
            setup.supply.retain(|card, _| Card::BASIC.contains(card));
        });
        self.offer(|setup| setup.supply.clear());
        for card in &setup.kingdom {
            self.offer(|setup| {
                setup.kingdom.retain(|kind| kind != card);
                setup.supply.remove(card);
            });
        }
        for card in setup.supply.keys() {
            self.offer(|setup| _ = setup.supply.remove(card));
            self.lower(0, |setup| setup.supply.entry(*card).or_default());
        }
    }

    fn fewer_cards(&mut self) {
        let mut setup = self.original.setup.clone();
        // Scores that must stay level can only all go at once.
        self.offer(|setup| seats(setup).fill(Seat::default()));
        for kind in kinds(&mut setup) {
            let remove = |setup: &mut Setup| zones(setup).for_each(|zone| zone.retain(|&card| card != kind));
            self.offer(remove);
        }
        for (index, zone) in zones(&mut setup).enumerate() {
            let sizes = std::iter::successors(Some(zone.len()), |&size| (size > 1).then_some(size / 2));
            for size in sizes.take_while(|&size| size > 0 && zone.len() / size <= MOST_PIECES) {
                for start in (0..zone.len()).step_by(size) {
                    let gone = start..zone.len().min(start + size);
                    let remove = |setup: &mut Setup| drop(nth_zone(setup, index).drain(gone.clone()));
                    self.offer(remove);
                    self.offer_unpicked(remove, &zone[gone.clone()]);
                }
            }
        }
    }

    /// The shrinker repairs legal picks by itself, but an illegal one must be told what is gone.
    fn offer_unpicked(&mut self, remove: impl FnOnce(&mut Setup), gone: &[Card]) {
        let last = self.original.steps.last().filter(|step| step.illegal).map(|step| &step.play);
        let Some(last @ Play { verb: Verb::Pick(picked), .. }) = last else { return };
        let mut left = picked.clone();
        for card in gone {
            left.iter().position(|other| other == card).map(|at| left.remove(at));
        }
        if left != *picked {
            self.offer_with_plays(remove, |play| {
                if play == last {
                    play.verb = Verb::Pick(left.clone());
                }
                true
            });
        }
    }

    /// What is left of a card that is not Copper then matters for what it is.
    fn plainer_cards(&mut self) {
        let mut setup = self.original.setup.clone();
        for seat in 0..seats(&mut setup).len() {
            self.offer(|setup| {
                let Seat { deck, discard, .. } = &mut seats(setup)[seat];
                deck.append(discard);
            });
        }
        for (index, zone) in zones(&mut setup).enumerate() {
            for at in 0..zone.len().min(MOST_PIECES) {
                self.offer(|setup| nth_zone(setup, index)[at] = Card::Copper);
            }
        }
    }

    /// An Action that only has to be played may as well be one that asks nothing.
    fn quieter_actions(&mut self) {
        for kind in kinds(&mut self.original.setup.clone()).into_iter().filter(|card| card.is_action()) {
            let quiet = move |card: &mut Card| *card = if *card == kind { Card::Village } else { *card };
            let replace = |setup: &mut Setup| zones(setup).flatten().for_each(quiet);
            self.offer_with_plays(replace, |play| {
                match &mut play.verb {
                    Verb::Play(card) => quiet(card),
                    Verb::Pick(cards) => cards.iter_mut().for_each(quiet),
                    _ => {}
                }
                true
            });
        }
    }

    /// A card that is in the hand from the start needs no plays to draw it.
    fn cards_at_hand(&mut self) {
        let mut setup = self.original.setup.clone();
        let is_played = |card| self.original.steps.iter().any(|step| names(&step.play).contains(&card));
        for (at, seat) in seats(&mut setup).iter().enumerate() {
            let buried = seat.deck.iter().chain(&seat.discard).enumerate();
            for (depth, _) in buried.filter(|(_, card)| is_played(**card)).take(MOST_PIECES) {
                self.offer(|setup| {
                    let Seat { hand, deck, discard, .. } = &mut seats(setup)[at];
                    let below_deck = depth.checked_sub(deck.len());
                    hand.push(below_deck.map_or_else(|| deck.remove(depth), |depth| discard.remove(depth)));
                });
            }
        }
    }
}

fn names(play: &Play) -> &[Card] {
    match &play.verb {
        Verb::Play(card) | Verb::React(card) => std::slice::from_ref(card),
        Verb::Pick(cards) => cards,
        _ => &[],
    }
}

fn seats(setup: &mut Setup) -> &mut [Seat] {
    match &mut setup.players {
        Players::Deal(_) => &mut [],
        Players::Seats(seats) => seats,
    }
}

fn zones(setup: &mut Setup) -> impl Iterator<Item = &mut Vec<Card>> {
    let seats = match &mut setup.players {
        Players::Deal(_) => &mut [][..],
        Players::Seats(seats) => seats,
    };
    let held = seats
        .iter_mut()
        .flat_map(|seat| [&mut seat.in_play, &mut seat.discard, &mut seat.deck, &mut seat.hand]);
    held.chain([&mut setup.trash])
}

fn nth_zone(setup: &mut Setup, index: usize) -> &mut Vec<Card> {
    zones(setup).nth(index).expect("the variant has the original's zones")
}

fn kinds(setup: &mut Setup) -> std::collections::BTreeSet<Card> {
    zones(setup).flat_map(|zone| zone.iter().copied()).collect()
}
