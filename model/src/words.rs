//! The words that cards are written in: gain, draw, pick, choose, ask, attack.

use std::ops::RangeInclusive;

use crate::player::Pile;
use crate::table::Table;
use crate::{Card, Cards, Label, Labels, Note, Notes, Player, Question, Verb};

/// No upper bound on a pick.
pub(crate) const ANY: usize = usize::MAX;

/// The first question that has no answer yet, and who is asked. A card stops here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Asked {
    pub(crate) seat: usize,
    pub(crate) question: Question,
}

pub(crate) type Step<T = ()> = Result<T, Asked>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Zone {
    Hand,
    Deck,
    Discard,
    InPlay,
    Aside,
    Trash,
    Supply,
}

/// One run of a play over the table, with the answers given so far.
pub(crate) struct Run<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) notes: Notes,
    answers: &'a [Verb],
    /// Cards still to be followed, the next one last.
    owed: Cards,
}

impl<'a> Run<'a> {
    pub(crate) fn new(table: &'a mut Table, answers: &'a [Verb]) -> Run<'a> {
        Run { table, notes: Notes::default(), answers, owed: Cards::new() }
    }

    /// Follows `card` and every card that it plays.
    pub(crate) fn follow_through(&mut self, card: Card) -> Step {
        self.notes.add_followed(card);
        self.follow(card)?;
        while let Some(card) = self.owed.pop() {
            self.notes.add(Note::PlayedByCard);
            self.notes.add_followed(card);
            self.follow(card)?;
        }
        Ok(())
    }

    /// Follows `card` as soon as the current card ends, so this must be that card's last instruction.
    /// Calling `follow` instead would let a long chain of Throne Rooms and Vassals overflow the call stack.
    pub(crate) fn then_follow(&mut self, card: Card, times: usize) {
        self.owed.extend(std::iter::repeat_n(card, times));
    }

    pub(crate) fn player(&mut self, who: usize) -> &mut Player {
        &mut self.table.players[who]
    }

    pub(crate) fn holds(&self, who: usize, card: Card) -> bool {
        self.table.players[who].hand.contains(&card)
    }

    /// Every other seat, starting left of the player whose turn it is.
    pub(crate) fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.table.turn + 1..self.table.players.len()).chain(0..self.table.turn)
    }

    pub(crate) fn flip(&mut self, who: usize) -> bool {
        let heads = self.table.players[who].next_event(self.table.seed, who).heads();
        self.notes.add(if heads { Note::Heads } else { Note::Tails });
        heads
    }

    // "+N ..."

    pub(crate) fn cards(&mut self, n: u32) -> &mut Self {
        self.cards_or_coins(n, true)
    }

    pub(crate) fn coins(&mut self, n: u32) -> &mut Self {
        self.cards_or_coins(n, false)
    }

    fn cards_or_coins(&mut self, n: u32, says_cards: bool) -> &mut Self {
        let swapped = self.table.lasting.chameleon;
        self.notes.add_if(swapped && n > 0, Note::ChameleonSwap);
        if says_cards != swapped {
            self.draw(self.table.turn, n as usize);
        } else {
            self.table.coins = self.table.coins.saturating_add(n);
        }
        self
    }

    pub(crate) fn actions(&mut self, n: u32) -> &mut Self {
        if !self.notes.add_if(self.table.lasting.snowy_village, Note::ActionsLost) {
            self.table.actions = self.table.actions.saturating_add(n);
        }
        self
    }

    pub(crate) fn buys(&mut self, n: u32) -> &mut Self {
        self.table.buys = self.table.buys.saturating_add(n);
        self
    }

    // Moving cards

    fn pile(&mut self, who: usize, zone: Zone) -> &mut Pile {
        let player = &mut self.table.players[who];
        match zone {
            Zone::Hand => &mut player.hand,
            Zone::Discard => &mut player.discard,
            Zone::InPlay => &mut player.in_play,
            Zone::Aside => &mut player.aside,
            Zone::Trash => &mut self.table.trash,
            Zone::Deck | Zone::Supply => unreachable!("the deck has an order and the supply has counts"),
        }
    }

    fn put(&mut self, who: usize, card: Card, to: Zone) {
        if self.notes.add_if(to == Zone::Deck, Note::PutOnDeck) {
            self.player(who).deck.push(card);
        } else {
            self.pile(who, to).add(card);
        }
    }

    pub(crate) fn shift(&mut self, who: usize, card: Card, from: Zone, to: Zone) {
        if from == Zone::Supply {
            return self.gain(who, card, to);
        }
        self.pile(who, from).remove(card);
        self.put(who, card, to);
    }

    pub(crate) fn discard_all(&mut self, who: usize, from: Zone) {
        for card in self.pile(who, from).take_all() {
            self.put(who, card, Zone::Discard);
        }
    }

    pub(crate) fn gain(&mut self, who: usize, card: Card, to: Zone) {
        match self.table.supply.iter_mut().find(|pile| pile.0 == card) {
            None => {}
            Some((_, 0)) => self.notes.add(Note::GainFromEmptyPile),
            Some((_, left)) => {
                *left -= 1;
                self.notes.add_if(*left == 0, Note::PileRunsOut);
                self.put(who, card, to);
            }
        }
    }

    /// Moves the top card of the deck, if there is one even after a shuffle.
    pub(crate) fn top_card(&mut self, who: usize, to: Zone) -> Option<Card> {
        self.notes.add_if(self.table.players[who].must_shuffle(), Note::Reshuffle);
        let card = self.table.players[who].take_top(self.table.seed, who);
        self.notes.add_if(card.is_none(), Note::NothingToDraw);
        self.put(who, card?, to);
        card
    }

    pub(crate) fn top_cards(&mut self, who: usize, n: usize, to: Zone) {
        for _ in 0..n {
            self.top_card(who, to);
        }
    }

    pub(crate) fn draw(&mut self, who: usize, n: usize) {
        self.top_cards(who, n, Zone::Hand);
    }

    // Questions

    /// The next answer given, which was checked against this same question when it was played.
    fn answer(&mut self, seat: usize, question: Question) -> Step<&'a Verb> {
        let answer = self.answers.split_off_first().ok_or(Asked { seat, question })?;
        // All that came before this answer was noted by an earlier play.
        self.notes = Notes::default();
        Ok(answer)
    }

    pub(crate) fn ask(&mut self, who: usize) -> Step<bool> {
        Ok(*self.answer(who, Question::YesNo)? == Verb::Yes)
    }

    /// With `card` in hand, asks whether to move it. Returns whether it moved.
    pub(crate) fn may_give_up(&mut self, who: usize, card: Card, to: Zone) -> Step<bool> {
        let yes = self.holds(who, card) && self.ask(who)?;
        if yes {
            self.shift(who, card, Zone::Hand, to);
        }
        Ok(yes)
    }

    /// Returns the chosen options in the order of `options`.
    pub(crate) fn choose_several(&mut self, who: usize, count: usize, options: &[Label]) -> Step<Labels> {
        let mut labels = Labels::from_slice(options);
        labels.sort_unstable();
        let Verb::Choose(chosen) = self.answer(who, Question::Choose { labels, count })? else {
            unreachable!("only `choose` answers a choice")
        };
        Ok(options.iter().copied().filter(|option| chosen.contains(option)).collect())
    }

    pub(crate) fn choose(&mut self, who: usize, options: &[Label]) -> Step<Label> {
        Ok(self.choose_several(who, 1, options)?[0])
    }

    /// Has `who` name some of `from`, unless there is only one way to.
    fn name(&mut self, who: usize, count: RangeInclusive<usize>, from: Cards, in_order: bool) -> Step<Cards> {
        let (min, max) = (from.len().min(*count.start()), from.len().min(*count.end()));
        self.notes.add_if(*count.end() != ANY && max < *count.end(), Note::ShrunkPick);
        let all_alike = from.first() == from.last();
        if min == max && (max == 0 || all_alike || (max == from.len() && !in_order)) {
            self.notes.add_if(max > 0, Note::ForcedPick);
            return Ok(Cards::from_slice(&from[..max]));
        }
        let Verb::Pick(cards) = self.answer(who, Question::Pick { from, min, max, in_order })? else {
            unreachable!("only `pick` answers a pick")
        };
        Ok(cards.clone())
    }

    /// Picks among the cards in `from` that pass `which`, moves them, and returns them.
    pub(crate) fn pick_among(
        &mut self,
        who: usize,
        count: RangeInclusive<usize>,
        which: impl Fn(Card) -> bool,
        from: Zone,
        to: Zone,
    ) -> Step<Cards> {
        let candidates = match from {
            Zone::Supply => self.table.on_offer().filter(|&card| which(card)).collect(),
            _ => self.pile(who, from).only(which).take_all(),
        };
        let picked = self.name(who, count, candidates, false)?;
        picked.iter().for_each(|&card| self.shift(who, card, from, to));
        Ok(picked)
    }

    /// Picks any cards of the hand and moves them.
    pub(crate) fn pick(&mut self, who: usize, count: RangeInclusive<usize>, to: Zone) -> Step<Cards> {
        self.pick_among(who, count, |_| true, Zone::Hand, to)
    }

    /// Picks 0–1 card of the hand that passes `which` and moves it.
    pub(crate) fn may_pick(&mut self, who: usize, which: fn(Card) -> bool, to: Zone) -> Step<Option<Card>> {
        Ok(self.pick_among(who, 0..=1, which, Zone::Hand, to)?.pop())
    }

    /// Picks `n` in order and puts them on the deck, the first named on top.
    pub(crate) fn pick_in_order(&mut self, who: usize, n: usize, from: Zone) -> Step {
        let candidates = Cards::from_slice(self.pile(who, from));
        for card in self.name(who, n..=n, candidates, true)?.into_iter().rev() {
            self.shift(who, card, from, Zone::Deck);
        }
        Ok(())
    }

    pub(crate) fn gain_one(&mut self, which: impl Fn(Card) -> bool, to: Zone) -> Step {
        let gained = self.pick_among(self.table.turn, 1..=1, which, Zone::Supply, to)?;
        self.notes.add_if(gained.is_empty(), Note::NothingToGain);
        Ok(())
    }

    pub(crate) fn gain_up_to(&mut self, cost: u32, to: Zone) -> Step {
        self.gain_one(|card| card.cost() <= cost, to)
    }

    pub(crate) fn discard_down_to(&mut self, who: usize, keep: usize) -> Step {
        let above = self.player(who).hand.len().saturating_sub(keep);
        self.pick(who, above..=above, Zone::Discard).map(drop)
    }

    // Attacks

    /// Lands an attack, and carries `harm` out on each victim who does not block it.
    pub(crate) fn attack(&mut self, harm: impl Fn(&mut Self, usize) -> Step) -> Step {
        for victim in self.others() {
            let window = self.player(victim).hand.only(Card::is_reaction);
            self.notes.add(Note::AttackLands);
            self.notes.add_if(window.len() >= 2, Note::TwoEntries);
            self.player(victim).reactions = window;
        }
        for victim in self.others() {
            if !self.blocks(victim)? {
                harm(self, victim)?;
            }
        }
        Ok(())
    }

    /// Lets a victim react until the window is empty. Returns whether they blocked.
    fn blocks(&mut self, victim: usize) -> Step<bool> {
        let mut blocked = false;
        while !blocked && !self.player(victim).reactions.is_empty() {
            let &Verb::React(card) = self.answer(victim, Question::React)? else { break };
            self.player(victim).reactions.remove(card);
            blocked = self.react(victim, card)?;
            let Player { reactions, hand, .. } = &mut self.table.players[victim];
            for entry in reactions.take_all() {
                if !self.notes.add_if(reactions.count(entry) == hand.count(entry), Note::EntryLost) {
                    reactions.add(entry);
                }
            }
        }
        self.player(victim).reactions = Pile::default();
        Ok(self.notes.add_if(blocked, Note::Block))
    }
}
