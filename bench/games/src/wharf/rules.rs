//! What the plays and the cards do.

use std::cmp::Reverse;

use super::cards::{Card, count, take};
use super::{Action, CARGO, Game, HAND, MARKET, Mistake, PLOTS, RATS, TARGET, Town, WALLS};

impl Town {
    pub(super) fn cards(&self) -> impl Iterator<Item = Card> {
        [&self.hand, &self.deck, &self.discard, &self.played].into_iter().flatten().copied()
    }

    fn built(&self, building: Card) -> u32 {
        count(&self.buildings, building)
    }

    pub(super) fn store(&self) -> u32 {
        5 + 3 * self.built(Card::Warehouse)
    }

    /// Sells what does not fit, and says how much that was.
    fn stow(&mut self, goods: u32) -> u32 {
        let spare = (self.goods + goods).saturating_sub(self.store());
        self.goods = self.goods + goods - spare;
        self.coins += spare;
        spare
    }

    fn batter(&mut self, force: u32) {
        self.walls = self.walls.saturating_sub(force.saturating_sub(self.built(Card::Tower)));
    }
}

impl Game {
    pub(super) fn act(&mut self, action: Action) {
        let (seat, rival) = (self.turn, 1 - self.turn);
        let effect = self.pending.pop();
        let town = &mut self.towns[seat];
        match (action, effect) {
            (Action::Play(card), _) => {
                town.played.push(take(&mut town.hand, card));
                self.pending.push(card);
            }
            (Action::Repeat(card), _) => {
                town.played.push(take(&mut town.hand, card));
                let once = card == Card::Foreman && self.has(Mistake::ForemenDoNotNest);
                self.pending.extend(&[card; 2][usize::from(once)..]);
            }
            (Action::Scrap(card), _) => {
                town.coins += take(&mut town.hand, card).cost();
                if card == Card::Rat {
                    self.rats = RATS.min(self.rats + 1);
                }
                if self.pending.contains(&card) && self.has(Mistake::ScrapCancelsNamesake) {
                    self.pending.retain(|&waiting| waiting != card);
                }
            }
            (Action::React(Card::Guard), _) => {
                let bare = self.towns[rival].deck.is_empty() && self.towns[rival].discard.is_empty();
                if !(bare && self.has(Mistake::GuardStaysWithoutDraw)) {
                    let guard = take(&mut self.towns[rival].hand, Card::Guard);
                    self.draw(rival, 1);
                    self.towns[rival].discard.push(guard);
                }
            }
            (Action::React(card), Some(attack)) => {
                take(&mut self.towns[rival].hand, card);
                self.strike(attack, rival);
            }
            (Action::Allow, Some(attack)) => self.strike(attack, seat),
            (Action::Trade, _) => {
                town.coins += count(&town.hand, Card::Penny) + 2 * count(&town.hand, Card::Ingot);
                self.trading = true;
            }
            (Action::Buy(card), _) => self.buy(card),
            (Action::Ship, _) => {
                town.goods -= CARGO;
                town.renown += 3;
            }
            _ => self.end_turn(),
        }
        self.judge();
        while let Some(&effect) = self.pending.last()
            && self.result.is_none()
            && self.choices(effect).is_empty()
        {
            self.pending.pop();
            self.work(effect);
            self.judge();
        }
    }

    pub(super) fn draw(&mut self, seat: usize, cards: u32) {
        for _ in 0..cards {
            let town = &mut self.towns[seat];
            if town.deck.is_empty() && !town.discard.is_empty() {
                self.shuffles = self.shuffles.wrapping_add(1);
                town.deck.append(&mut town.discard);
                let seed = (u64::from(self.shuffles) << 32) | u64::from(self.seed);
                fastrand::Rng::with_seed(seed).shuffle(&mut town.deck);
            }
            town.hand.extend(town.deck.pop());
        }
        self.towns[seat].hand.sort_unstable();
    }

    fn work(&mut self, card: Card) {
        let seat = self.turn;
        let town = &mut self.towns[seat];
        match card {
            Card::Porter => {
                town.stow(1);
                self.draw(seat, 1);
            }
            Card::Scribe => self.draw(seat, 2),
            Card::Broker => town.coins += 2 * std::mem::take(&mut town.goods),
            Card::Bard => town.renown += 2,
            Card::Mason => town.walls = WALLS.min(town.walls + 2 + town.built(Card::Tower)),
            Card::Galleon => town.voyages += 1,
            Card::Guard | Card::Turncoat => town.coins += 1,
            _ if card.is_attack() => self.strike(card, seat),
            _ => {}
        }
    }

    /// A turncoat makes the seat that is not on turn the attacker.
    fn strike(&mut self, attack: Card, attacker: usize) {
        let (victim, turned) = (1 - attacker, attacker != self.turn);
        let town = &mut self.towns[victim];
        match attack {
            Card::Smuggler => {
                let loot = town.goods.min(2);
                town.goods -= loot;
                let sold = self.towns[attacker].stow(loot);
                if turned && sold > 0 && self.has(Mistake::TurnedLootPaysTurn) {
                    self.towns[attacker].coins -= sold;
                    self.towns[self.turn].coins += sold;
                }
            }
            Card::Piper if self.rats > 0 => {
                self.rats -= 1;
                town.discard.push(Card::Rat);
            }
            Card::Raider => town.batter(2),
            Card::Bombard => {
                town.batter(4);
                let astray = turned && self.has(Mistake::TurnedBombardRazesRival);
                if !(self.pending.last() == Some(&attack) && self.has(Mistake::RepeatedBombardRazesOnce)) {
                    self.raze(if astray { attacker } else { victim });
                }
            }
            _ => {}
        }
    }

    /// The dearest building falls, and of equals the oldest.
    fn raze(&mut self, seat: usize) {
        let spared = |card| card == Card::Cathedral && self.has(Mistake::CathedralIsNoTarget);
        let targets = self.towns[seat].buildings.iter().filter(|&&card| !spared(card));
        let Some(&dearest) = targets.min_by_key(|card| Reverse(card.cost())) else { return };
        take(&mut self.towns[seat].buildings, dearest);
        self.towns[seat].stow(0);
    }

    fn buy(&mut self, card: Card) {
        let seat = self.turn;
        self.towns[seat].coins -= take(&mut self.market, card).cost();
        self.market.extend(self.stock.pop());
        if card.cost() >= 5 {
            self.towns[1 - seat].coins += self.towns[1 - seat].built(Card::Customs);
        }
        if card.is_building() {
            let town = &mut self.towns[seat];
            let old = (town.buildings.len() == PLOTS).then(|| town.buildings.remove(0));
            let cramped = town.goods > town.store();
            if cramped && old == Some(card) && self.has(Mistake::SellsBetweenWarehouses) {
                self.towns[seat].stow(0);
            }
            self.towns[seat].buildings.push(card);
            if cramped && !self.has(Mistake::ReplacedWarehouseKeepsGoods) {
                self.towns[seat].stow(0);
            }
        } else {
            self.towns[seat].discard.push(card);
        }
        if self.market.is_empty() && self.has(Mistake::BareMarketEndsAtOnce) {
            self.close_market();
        }
    }

    fn end_turn(&mut self) {
        let town = &mut self.towns[self.turn];
        town.coins = town.coins.min(4 * town.built(Card::Vault));
        town.discard.append(&mut town.hand);
        town.discard.extend(town.played.extract_if(.., |card| *card != Card::Galleon));
        self.draw(self.turn, HAND);
        (self.turn, self.trading) = (1 - self.turn, false);
        if self.turn == 0 {
            self.market.drain(..self.market.len().min(1));
            self.market.extend(self.stock.pop());
            if self.market.len() < MARKET {
                return self.close_market();
            }
        }
        let town = &mut self.towns[self.turn];
        town.renown += 2 * town.built(Card::Cathedral);
        let voyages = std::mem::take(&mut town.voyages);
        town.stow(3 * voyages);
        self.draw(self.turn, voyages);
        let late = self.towns[self.turn].played.len() > 1 && self.has(Mistake::OneGalleonReturns);
        let town = &mut self.towns[self.turn];
        town.discard.extend(town.played.drain(usize::from(late)..));
    }

    fn close_market(&mut self) {
        let scores = self.scores();
        let standing = |seat: usize| (scores[seat], self.towns[seat].walls);
        let winner = (0..2).find(|&seat| standing(seat) > standing(1 - seat));
        let winner = winner.filter(|&seat| !(scores[seat] < 0 && self.has(Mistake::BestScoreStartsAtZero)));
        self.result = Some(("market", winner));
    }

    fn judge(&mut self) {
        for seat in 0..2 {
            if self.towns[1 - seat].walls == 0 {
                let astray = seat != self.turn && self.has(Mistake::SiegeGoesToTurn);
                self.result = Some(("siege", Some(if astray { self.turn } else { seat })));
            } else if self.towns[seat].renown >= TARGET
                && (self.pending.is_empty() || !self.has(Mistake::RepeatOutlastsWin))
            {
                self.result = Some(("renown", Some(seat)));
            }
        }
    }

    /// Renown, a point for each building and galleon, and one off for each rat.
    pub(super) fn scores(&self) -> [i64; 2] {
        self.towns.each_ref().map(|town| {
            let cards =
                town.cards().map(|card| i64::from(card == Card::Galleon) - i64::from(card == Card::Rat));
            i64::from(town.renown) + town.buildings.len() as i64 + cards.sum::<i64>()
        })
    }
}
